"""The embedder while it is there, and the vectors that it has made, kept in SQLite."""

import hashlib
import json
import logging
import math
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from datetime import datetime, timedelta
from typing import Any

import numpy as np

from journal_bot.errors import JournalError
from journal_bot.recall import embedder
from journal_bot.recall.embedder.vectors import Vectors
from journal_bot.recall.search.documents import Document, read_documents
from journal_bot.recall.search.space import Placed, Space, space_name
from journal_bot.store import Store

log = logging.getLogger(__name__)

_BESIDE = ThreadPoolExecutor(1, "embedding")
_BATCH = 4
_RETRY_AFTER = timedelta(seconds=30)
_EMBEDDED_WITH = "embedded with"


class Meaning:
    def __init__(self, store: Store) -> None:
        self._store, self._db = store, store.db
        self._name = space_name(store.settings)
        self._opened: Space | None = None
        self._failed_at: datetime | None = None

    @property
    def label(self) -> str:
        """Names the vectors in use, as "name/dimensions", also while the embedder is away."""
        if self._opened:
            return f"{self._name}/{self._opened.dimensions}"
        known = self._store.fact(_EMBEDDED_WITH) or ""
        return known if known.startswith(self._name) else f"{self._name}/1"

    @property
    def dimensions(self) -> int:
        return int(self.label.partition("/")[2])

    def stored(self, ids: Sequence[int]) -> dict[int, Vectors]:
        dimensions = self.dimensions
        return {
            id: np.frombuffer(blob, np.float16).astype(np.float32).reshape(-1, dimensions)
            for id, blob in self._select("vectors", ids)
        }

    def of_query(self, text: str) -> Future[Placed | None]:
        """Embedded in another thread, so that the keyword half of a search need not wait."""
        space = self._space()

        def place() -> Placed | None:
            try:
                return space.of_query(text) if space else None
            except JournalError as error:
                self._rest(error)
                return None

        return _BESIDE.submit(place)

    def embed_waiting(
        self,
        limit: int | None,
        progress: Callable[[int, int], None] | None = None,
        user_id: int | None = None,
        deadline: float = math.inf,
    ) -> int:
        """Embed changed entries, newest first. Returns how many more could be embedded now."""
        whose = [user_id] if user_id else []
        waiting = "FROM changes WHERE NOT embedded" + (" AND user_id = ?" if user_id else "")
        any_wait = self._db.execute(f"SELECT 1 {waiting} LIMIT 1", whose).fetchone()
        is_new = self._store.fact(_EMBEDDED_WITH) != self.label
        if not (any_wait or is_new) or (space := self._space()) is None:
            return 0
        if self._store.fact(_EMBEDDED_WITH) != self.label:
            with self._store.transaction():
                self._db.execute("UPDATE changes SET embedded = 0 WHERE embedded")
                self._store.set_fact(_EMBEDDED_WITH, self.label)

        newest = f"SELECT entry_id, number {waiting} ORDER BY number DESC"
        changes = self._db.execute(f"{newest} LIMIT ?", [*whose, -1 if limit is None else limit])
        todo = changes.fetchall()
        for done in range(0, len(todo), _BATCH):
            if done and time.monotonic() > deadline:
                break
            try:
                self._embed(space, dict(todo[done : done + _BATCH]))
            except JournalError as error:
                self._rest(error)
                return 0
            if progress:
                progress(min(done + _BATCH, len(todo)), len(todo))
        return int(self._db.execute(f"SELECT count(*) {waiting}", whose).fetchone()[0])

    def _embed(self, space: Space, changes: dict[int, int]) -> None:
        known = dict(self._select("digest", list(changes)))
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
                        [entry_id, self.label, *made[entry_id]],
                    )
                    # A new number tells the index.
                    self._db.execute(
                        "REPLACE INTO changes (entry_id, user_id, embedded)"
                        " SELECT entry_id, user_id, 1 FROM changes WHERE number = ?",
                        [number],
                    )

    def _select(self, column: str, ids: Sequence[int]) -> list[tuple[int, Any]]:
        return self._db.execute(
            f"SELECT entry_id, {column} FROM vectors"
            " WHERE space = ? AND entry_id IN (SELECT value FROM json_each(?))",
            [self.label, json.dumps(list(ids))],
        ).fetchall()

    def _space(self) -> Space | None:
        """None until the embedder is there, and for a while after it has failed."""
        if self._failed_at and abs(self._store.clock() - self._failed_at) < _RETRY_AFTER:
            return None
        if self._opened is None and embedder.is_ready(self._store.settings):
            try:
                self._opened = Space(self._store.settings)
            except JournalError as error:
                self._rest(error)
        return self._opened

    def _rest(self, error: JournalError) -> None:
        log.warning("%s Searching by keyword for now.", error)
        self._opened, self._failed_at = None, self._store.clock()


def _digest(document: Document) -> str:
    embedded = [document.entry, document.notes, document.summaries, document.situations]
    return hashlib.sha256(json.dumps(embedded).encode()).hexdigest()[:32]
