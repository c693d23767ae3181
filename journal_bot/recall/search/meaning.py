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
from journal_bot.reading.tokens import Floats
from journal_bot.recall import embedder
from journal_bot.recall.search.documents import Document, read_documents
from journal_bot.recall.search.space import Placed, Space, space_name
from journal_bot.store import Store

log = logging.getLogger(__name__)

_BESIDE = ThreadPoolExecutor(1, "embedding")
_BATCH, _REMOTE_BATCH = 16, 3  # entries; three are one request
_RETRY_AFTER = timedelta(seconds=30)
_EMBEDDED_WITH = "embedded with"


class Meaning:
    def __init__(self, store: Store) -> None:
        self._store, self._db = store, store.db
        self._name = space_name(store.settings)
        self._opened: Space | None = None
        self._resting: tuple[datetime, timedelta] | None = None  # since when, and how long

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

    def stored(self, ids: Sequence[int]) -> dict[int, Floats]:
        dimensions = self.dimensions
        return {
            id: np.frombuffer(blob, np.float16).astype(np.float32).reshape(-1, dimensions)
            for id, blob in self._select("vectors", ids)
        }

    def of_query(self, text: str, subject: str | None) -> Future[Placed | None]:
        """Embedded in another thread, so that the keyword half of a search need not wait."""
        space = self.space()

        def place() -> Placed | None:
            try:
                return space.of_query(text, subject) if space else None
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
        if not (any_wait or is_new) or (space := self.space()) is None:
            return 0
        if self._store.fact(_EMBEDDED_WITH) != self.label:
            with self._store.transaction():
                self._db.execute("UPDATE changes SET embedded = 0 WHERE embedded")
                self._store.set_fact(_EMBEDDED_WITH, self.label)

        newest = f"SELECT entry_id, number {waiting} ORDER BY number DESC"
        changes = self._db.execute(f"{newest} LIMIT ?", [*whose, -1 if limit is None else limit])
        todo = changes.fetchall()
        batch = _REMOTE_BATCH if self._store.settings.embedding_model else _BATCH
        for done in range(0, len(todo), batch):
            if done and time.monotonic() > deadline:
                break
            try:
                self._embed(space, dict(todo[done : done + batch]))
            except JournalError as error:
                self._rest(error)
                return 0
            if progress:
                progress(min(done + batch, len(todo)), len(todo))
        return int(self._db.execute(f"SELECT count(*) {waiting}", whose).fetchone()[0])

    def _embed(self, space: Space, changes: dict[int, int]) -> None:
        known = dict(self._select("digest", list(changes)))
        documents = read_documents(self._db, list(changes))
        documents = [each for each in documents if _digest(each) != known.get(each.id)]
        made = {
            document.id: (_digest(document), vectors.astype(np.float16).tobytes())
            for document, vectors in zip(documents, space.of_documents(documents), strict=True)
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

    def space(self) -> Space | None:
        """None until the embedder is there, and for a while after it has failed."""
        if self._resting and abs(self._store.clock() - self._resting[0]) < self._resting[1]:
            return None
        if (name := space_name(self._store.settings)) != self._name:  # the encoder has arrived
            self._name, self._opened = name, None
        if self._opened is None and embedder.is_ready(self._store.settings):
            try:
                self._opened = Space.open(self._store.settings)
            except JournalError as error:
                self._rest(error)
        return self._opened

    def _rest(self, error: JournalError) -> None:
        log.warning("%s Searching by keyword for now.", error)
        asked = timedelta(seconds=error.seconds if isinstance(error, embedder.RateLimit) else 0)
        self._opened = self._opened if asked else None
        self._resting = self._store.clock(), max(asked, _RETRY_AFTER)


def _digest(document: Document) -> str:
    embedded = [document.views, document.pattern, document.notes, document.situations]
    return hashlib.sha256(json.dumps(embedded).encode()).hexdigest()[:32]
