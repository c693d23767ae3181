"""The LanceDB index, derived from SQLite. Each user has a table, so none moves another's ranks."""

import logging
import shutil
import uuid
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from pydantic import BaseModel

from journal_bot.embedder.vectors import Vectors
from journal_bot.search.documents import read_documents
from journal_bot.search.files import index_dir, index_lock
from journal_bot.search.meaning import Meaning
from journal_bot.store import Store

if TYPE_CHECKING:
    from journal_bot.search.tables import Row, Tables

log = logging.getLogger(__name__)

_READ_AT_ONCE = 500
# Every write leaves a fragment that each search must scan, until the table is compacted.
_WRITES_BEFORE_UPKEEP = 8
_WRITES_BEFORE_A_SEARCH_COMPACTS = 32


class _State(BaseModel):
    """What a user's table holds. It is absent while the table is being changed."""

    table: str
    space: str
    change: int  # the last one indexed
    writes: int = 0  # since it was last compacted
    lessons: int
    entries: int


@dataclass(frozen=True)
class Candidates:
    terms: dict[int, str]  # of each entry found, between spaces
    lessons: int = 0  # how many the whole journal has
    entries: int = 0


class Index:
    def __init__(self, store: Store, meaning: Meaning) -> None:
        self._db, self._meaning = store.db, meaning
        self._root, self._lock = index_dir(store.settings), index_lock(store.settings)
        self._opened: Tables | None = None

    @property
    def _tables(self) -> "Tables":
        if self._opened is None:
            from journal_bot.search.tables import Tables

            self._opened = Tables()
        return self._opened

    def candidates(
        self,
        user_id: int,
        terms: Sequence[str],
        vectors: Vectors | None,
        tag: str | None,
    ) -> Candidates:
        def search() -> Candidates:
            state = self._update(user_id, _WRITES_BEFORE_A_SEARCH_COMPACTS)
            if state is None:
                return Candidates({})
            table = self._tables.open(self._folder(user_id), state.table, state.change)
            found = table.search(terms, vectors, tag, only_lessons=False)
            if 0 < state.lessons < state.entries:
                found |= table.search(terms, vectors, tag, only_lessons=True)
            return Candidates(found, state.lessons, state.entries)

        with self._lock:
            try:
                return search()
            except Exception as error:  # LanceDB reports damage under many names
                self._discard(user_id, error)
                return search()

    def catch_up(self) -> None:
        for (user_id,) in self._db.execute("SELECT id FROM users").fetchall():
            with self._lock:
                try:
                    self._update(user_id, _WRITES_BEFORE_UPKEEP)
                except Exception as error:
                    self._discard(user_id, error)
                    self._update(user_id, _WRITES_BEFORE_UPKEEP)

    def _update(self, user_id: int, most_writes: int) -> _State | None:
        """Bring a user's table up to date. None if they have never written anything."""
        latest = self._db.execute(
            "SELECT max(number) FROM changes WHERE user_id = ?", [user_id]
        ).fetchone()[0]
        if latest is None:
            return None
        folder = self._folder(user_id)
        marker = folder / "state.json"
        state = _State.model_validate_json(marker.read_bytes()) if marker.exists() else None
        if state and (state.space != self._meaning.label or state.change > latest):
            state = None
        if state and state.change == latest and state.writes < most_writes:
            return state

        marker.unlink(missing_ok=True)
        changed = self._changed(user_id, after=state.change if state else 0)
        if state is None or len(changed) > max(_READ_AT_ONCE, state.entries // 2):
            shutil.rmtree(folder, ignore_errors=True)
            # A new name, so that no process takes its cached pages for this table's.
            name, writes = uuid.uuid4().hex, 0
            rows = self._rows(self._changed(user_id))
            table = self._tables.create(folder, name, latest, self._meaning.dimensions, rows)
        else:
            name, writes = state.table, state.writes + 1
            table = self._tables.open(folder, name, state.change)
            table.replace(changed, self._rows(changed), latest)
            if writes >= most_writes or len(changed) > 100:
                table.compact()
                writes = 0
        entries, lessons = table.counts()
        state = _State(
            table=name,
            space=self._meaning.label,
            change=latest,
            writes=writes,
            lessons=lessons,
            entries=entries,
        )
        marker.write_text(state.model_dump_json(), encoding="utf-8")
        return state

    def _changed(self, user_id: int, after: int = 0) -> list[int]:
        sql = "SELECT entry_id FROM changes WHERE user_id = ? AND number > ?"
        return [id for (id,) in self._db.execute(sql, [user_id, after])]

    def _rows(self, ids: list[int]) -> Iterator[list["Row"]]:
        from journal_bot.search.tables import rows_of

        not_embedded = np.zeros((1, self._meaning.dimensions), np.float32)
        for start in range(0, len(ids), _READ_AT_ONCE):
            batch = ids[start : start + _READ_AT_ONCE]
            vectors = self._meaning.stored(batch)
            yield [
                row
                for document in read_documents(self._db, batch)
                for row in rows_of(document, vectors.get(document.id, not_embedded))
            ]

    def _discard(self, user_id: int, error: Exception) -> None:
        log.warning("The search index is unusable (%s); rebuilding it.", type(error).__name__)
        shutil.rmtree(self._folder(user_id), ignore_errors=True)

    def _folder(self, user_id: int) -> Path:
        return self._root / str(user_id)
