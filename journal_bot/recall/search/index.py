"""The LanceDB index, derived from SQLite. Each user has a table, so none moves another's ranks."""

import logging
import shutil
import uuid
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

import numpy as np
from pydantic import BaseModel

from journal_bot.reading.tokens import Floats
from journal_bot.recall.search import heap, processor
from journal_bot.recall.search.documents import count_documents, read_documents
from journal_bot.recall.search.files import index_dir, index_lock
from journal_bot.recall.search.meaning import Meaning
from journal_bot.recall.search.query import SearchText
from journal_bot.recall.search.ranking import probes
from journal_bot.store import Store

if TYPE_CHECKING:
    from journal_bot.recall.search.tables import Batch, Tables

log = logging.getLogger(__name__)
Result = TypeVar("Result")

_READ_AT_ONCE = 500
_FEW_ENTRIES = 128  # scoring them all is quicker than looking for the best
# Every write leaves a file that each search must scan, until the table is compacted.
_WRITES_BEFORE_UPKEEP = 8
_WRITES_BEFORE_A_SEARCH_COMPACTS = 32


class _State(BaseModel):
    """What a user's table holds. Its file is absent while the table is being changed."""

    table: str
    version: int
    space: str
    change: int  # the last one indexed
    writes: int  # since it was last compacted
    entries: int
    lessons: int


@dataclass(frozen=True)
class Candidates:
    terms: dict[int, str]  # of each entry found
    entries: int = 0  # how many the whole journal has
    lessons: int = 0


class Index:
    def __init__(self, store: Store, meaning: Meaning) -> None:
        self._db, self._meaning = store.db, meaning
        self._root, self._lock = index_dir(store.settings), index_lock(store.settings)
        self._caught_up_to = ("", 0)  # in which space, and to which change

    @cached_property
    def _tables(self) -> "Tables":
        from journal_bot.recall.search.tables import Tables

        return Tables()

    def candidates(
        self, user_id: int, query: SearchText, tag: str | None, job: str, exclude: int | None
    ) -> Candidates:
        def vectors() -> Floats:
            anywhere = np.zeros((1, self._meaning.dimensions), np.float32)
            return probes(query.placed, job) if query.placed else anywhere

        def search() -> Candidates:
            state = self._update(user_id, _WRITES_BEFORE_A_SEARCH_COMPACTS, exclude)
            if state is None:
                return Candidates({})
            table = self._tables.open(self._folder(user_id), state.table, state.version)
            if state.entries <= _FEW_ENTRIES and tag is None:
                found = table.everything
            else:
                found = table.search(query.keywords, vectors, tag)
            return Candidates(found, state.entries, state.lessons)

        return self._healing(user_id, search)

    def catch_up(self) -> None:
        space, change = self._caught_up_to
        if space != self._meaning.label or not self._root.exists():
            space, change = self._meaning.label, 0
        for user_id, latest in self._db.execute(
            "SELECT user_id, max(number) FROM changes NOT INDEXED"  # by number, not by user
            " WHERE number > ? AND user_id IN (SELECT id FROM users) GROUP BY user_id",
            [change],
        ).fetchall():
            self._healing(user_id, partial(self._update, user_id, _WRITES_BEFORE_UPKEEP))
            change = max(change, latest)
        self._caught_up_to = space, change

    def _healing(self, user_id: int, use: Callable[[], Result]) -> Result:
        processor.check()
        with self._lock:
            try:
                return use()
            except Exception as error:  # LanceDB reports damage under many names
                log.warning("Rebuilding the search index after a %s.", type(error).__name__)
                shutil.rmtree(self._folder(user_id), ignore_errors=True)
                return use()

    def _update(self, user_id: int, most_writes: int, may_wait: int | None = None) -> _State | None:
        """Bring a user's table up to date. None if they have never written anything."""
        (latest,) = self._db.execute(
            "SELECT max(number) FROM changes WHERE user_id = ?", [user_id]
        ).fetchone()
        if latest is None:
            return None
        folder, space = self._folder(user_id), self._meaning.label
        marker = folder / "state.json"
        state = _State.model_validate_json(marker.read_bytes()) if marker.exists() else None
        if state and (state.space != space or state.change > latest):
            state = None
        changed = self._changed(user_id, after=state.change) if state else []
        # A new entry's own reminder need not wait for it to be indexed.
        if state and changed in ([], [may_wait]) and state.writes < most_writes:
            return state

        marker.unlink(missing_ok=True)
        if state is None or len(changed) > max(100, state.entries // 10):
            shutil.rmtree(folder, ignore_errors=True)
            # A new name, so that no process takes its cached pages for this table's.
            name, writes = uuid.uuid4().hex, 0
            table = self._tables.create(folder, name, self._meaning.dimensions)
            table.replace([], self._batches(self._changed(user_id, after=0)))
            table.index_terms()
        else:
            name, writes = state.table, state.writes + 1
            table = self._tables.open(folder, name, state.version)
            table.replace(changed, self._batches(changed))
            if writes >= most_writes:
                table.compact()
                writes = 0
        heap.give_back_freed_memory()

        entries, lessons = count_documents(self._db, user_id)
        state = _State(
            table=name,
            version=table.version,
            space=space,
            change=latest,
            writes=writes,
            entries=entries,
            lessons=lessons,
        )
        marker.write_text(state.model_dump_json(), encoding="utf-8")
        return state

    def _changed(self, user_id: int, after: int) -> list[int]:
        sql = "SELECT entry_id FROM changes WHERE user_id = ? AND number > ?"
        return [id for (id,) in self._db.execute(sql, [user_id, after])]

    def _batches(self, ids: list[int]) -> Iterator["Batch"]:
        for start in range(0, len(ids), _READ_AT_ONCE):
            some = ids[start : start + _READ_AT_ONCE]
            vectors = self._meaning.stored(some)
            yield [(each, vectors.get(each.id)) for each in read_documents(self._db, some)]

    def _folder(self, user_id: int) -> Path:
        return self._root / str(user_id)
