"""The embedder while it is there, and the vectors that it has made, kept in SQLite."""

import hashlib
import json
import logging
from collections.abc import Callable, Sequence
from datetime import datetime, timedelta

import numpy as np
from sqlite_utils import Database

from journal_bot import embedder
from journal_bot.embedder.vectors import Vectors
from journal_bot.errors import JournalError
from journal_bot.search.documents import Document, read_documents
from journal_bot.search.space import DIMENSIONS, Space, open_space, space_name
from journal_bot.store import Store

log = logging.getLogger(__name__)

_BATCH = 16
_RETRY_AFTER = timedelta(seconds=30)
_EMBEDDED_WITH = "embedded with"


class Meaning:
    def __init__(self, store: Store) -> None:
        self._store, self._db = store, store.db
        self.name = space_name(store.settings)
        self._space: Space | None = None
        self._failed_at: datetime | None = None

    @property
    def space(self) -> Space | None:
        """None until the embedder is there, and for a while after it has failed."""
        if self._failed_at and abs(self._store.clock() - self._failed_at) < _RETRY_AFTER:
            return None
        if self._space is None and embedder.is_ready(self._store.settings):
            try:
                self._space = open_space(self._store.settings)
            except JournalError as error:
                self._rest(error)
        return self._space

    def of_query(self, texts: Sequence[str]) -> Vectors | None:
        if not texts or (space := self.space) is None:
            return None
        try:
            return space.of_queries(texts)
        except JournalError as error:
            self._rest(error)
            return None

    def embed_waiting(
        self,
        limit: int | None,
        user_id: int | None = None,
        progress: Callable[[int, int], None] | None = None,
    ) -> int:
        """Embed changed entries, newest first. Returns how many more could be embedded now."""
        self._notice_new_embedder()
        waiting = "FROM changes WHERE NOT embedded" + (" AND user_id = ?" if user_id else "")
        whose = [user_id] if user_id else []
        (count,) = self._db.execute(f"SELECT count(*) {waiting}", whose).fetchone()
        if not count or (space := self.space) is None:
            return 0
        total: int = count if limit is None else min(count, limit)
        for done in range(0, total, _BATCH):
            size = min(_BATCH, total - done)
            newest = f"SELECT entry_id, number {waiting} ORDER BY number DESC LIMIT ?"
            try:
                self._embed(space, dict(self._db.execute(newest, [*whose, size]).fetchall()))
            except JournalError as error:
                self._rest(error)
                return 0
            if progress:
                progress(done + size, total)
        return int(count - total)

    def _embed(self, space: Space, changes: dict[int, int]) -> None:
        known = dict(
            self._db.execute(
                "SELECT entry_id, digest FROM vectors"
                " WHERE space = ? AND entry_id IN (SELECT value FROM json_each(?))",
                [self.name, json.dumps(list(changes))],
            ).fetchall()
        )
        made = {
            document.id: (digest, space.of_document(document).astype(np.float16).tobytes())
            for document in read_documents(self._db, list(changes))
            if (digest := _digest(document)) != known.get(document.id)
        }
        with self._store.transaction():
            for entry_id, number in changes.items():
                mark = "UPDATE changes SET embedded = 1 WHERE number = ?"
                # An entry that changed or was forgotten meanwhile has a new number, and waits.
                if self._db.execute(mark, [number]).rowcount and entry_id in made:
                    self._db.execute(
                        "REPLACE INTO vectors VALUES (?, ?, ?, ?)",
                        [entry_id, self.name, *made[entry_id]],
                    )
                    # A new number tells the index.
                    self._db.execute(
                        "REPLACE INTO changes (entry_id, user_id, embedded)"
                        " SELECT entry_id, user_id, 1 FROM changes WHERE number = ?",
                        [number],
                    )

    def _notice_new_embedder(self) -> None:
        if self._store.fact(_EMBEDDED_WITH) != self.name:
            with self._store.transaction():
                self._db.execute("UPDATE changes SET embedded = 0 WHERE embedded")
                self._store.set_fact(_EMBEDDED_WITH, self.name)

    def _rest(self, error: JournalError) -> None:
        log.warning("%s Searching by keyword for now.", error)
        self._failed_at = self._store.clock()


def stored_vectors(db: Database, space: str, ids: Sequence[int]) -> dict[int, Vectors]:
    rows = db.execute(
        "SELECT entry_id, vectors FROM vectors"
        " WHERE space = ? AND entry_id IN (SELECT value FROM json_each(?))",
        [space, json.dumps(list(ids))],
    )
    return {
        id: np.frombuffer(blob, np.float16).astype(np.float32).reshape(-1, DIMENSIONS)
        for id, blob in rows
    }


def _digest(document: Document) -> str:
    embedded = [document.entry, document.notes, document.card, document.situations]
    return hashlib.sha256(json.dumps(embedded).encode()).hexdigest()[:32]
