"""Everything that speaks to LanceDB."""

import warnings
from collections.abc import Iterable, Iterator, Sequence
from datetime import timedelta
from pathlib import Path
from typing import Any, TypedDict

import lancedb
import pyarrow as pa
from lancedb.index import FTS
from lancedb.query import MatchQuery

from journal_bot.embedder.vectors import Vectors
from journal_bot.search.documents import Document
from journal_bot.search.terms import terms

_CANDIDATES = 32  # from each half of the hybrid
_FEWEST_ENTRIES = 12
_OPEN_TABLES = 8
_CACHE_BYTES = 8 << 20
_COLUMNS = {
    "id": pa.int64(),
    "teaches": pa.bool_(),
    "tags": pa.list_(pa.string()),
    "terms": pa.string(),
}
_AS_GIVEN = FTS(
    base_tokenizer="whitespace",
    lower_case=False,
    stem=False,
    remove_stop_words=False,
    ascii_folding=False,
    max_token_length=None,
    num_workers=1,
)


class Row(TypedDict):
    id: int
    teaches: bool
    tags: Sequence[str]
    terms: str | None  # on an entry's first row only
    vector: Vectors


def rows_of(document: Document, vectors: Vectors) -> Iterator[Row]:
    """A row for each of an entry's vectors."""
    text: str | None = f" {' '.join(terms(document.text))} "
    for vector in vectors:
        yield Row(
            id=document.id, teaches=document.teaches, tags=document.tags, terms=text, vector=vector
        )
        text = None


def _listed(ids: Iterable[int]) -> str:
    return ", ".join(map(str, ids))


class UserTable:
    def __init__(self, table: Any, change: int) -> None:
        self._table, self.change = table, change

    def search(
        self,
        terms: Sequence[str],
        vectors: Vectors | None,
        tag: str | None,
        only_lessons: bool,
    ) -> dict[int, str]:
        """The terms of the entries nearest by meaning and of the best by keyword."""
        conditions = ["teaches"] if only_lessons else []
        if tag is not None:
            conditions.append("array_has(tags, '{}')".format(tag.replace("'", "''")))
        found: dict[int, str] = {}

        def collect(search: Any, rank: str, conditions: list[str]) -> list[int]:
            if conditions:
                search = search.where(" AND ".join(conditions))
            rows = search.select(["id", "terms", rank]).limit(_CANDIDATES).to_arrow()
            ids: list[int] = rows["id"].to_pylist()
            for id, text in zip(ids, rows["terms"].to_pylist(), strict=True):
                found[id] = text or found.get(id, "")
            return ids

        for vector in () if vectors is None else vectors:
            near: set[int] = set()
            # The passages of one long entry can fill a page of results.
            while len(near) < _FEWEST_ENTRIES:
                others = [f"id NOT IN ({_listed(near)})"] if near else []
                nearest = self._table.search(vector).distance_type("dot")
                ids = collect(nearest, "_distance", conditions + others)
                near.update(ids)
                if len(ids) < _CANDIDATES:
                    break
        if terms:
            collect(self._table.search(MatchQuery(" ".join(terms), "terms")), "_score", conditions)
        return found

    def replace(self, ids: Sequence[int], batches: Iterable[list[Row]], change: int) -> None:
        if ids:
            self._table.delete(f"id IN ({_listed(ids)})")
        self.add(batches)
        self.change = change

    def add(self, batches: Iterable[list[Row]]) -> None:
        for rows in filter(None, batches):
            self._table.add(pa.Table.from_pylist(rows, self._table.schema))

    def compact(self) -> None:
        # Removing old versions is safe because every reader holds the index's lock.
        with warnings.catch_warnings(action="ignore", category=UserWarning):
            self._table.optimize(cleanup_older_than=timedelta(0), delete_unverified=True)

    def counts(self) -> tuple[int, int]:
        """How many entries there are, and how many of them teach."""
        count = self._table.count_rows
        return count("terms IS NOT NULL"), count("terms IS NOT NULL AND teaches")


class Tables:
    """The tables used last, sharing one small cache, so memory is the same for any crowd."""

    def __init__(self) -> None:
        self._session = lancedb.Session(_CACHE_BYTES, _CACHE_BYTES)
        self._open: dict[str, UserTable] = {}

    def open(self, folder: Path, name: str, change: int) -> UserTable:
        table = self._open.pop(name, None)
        if table is None or table.change != change:  # another process has written to it
            table = UserTable(self._connect(folder).open_table(name), change)
        return self._keep(name, table)

    def create(
        self, folder: Path, name: str, change: int, dimensions: int, batches: Iterable[list[Row]]
    ) -> UserTable:
        schema = pa.schema(_COLUMNS | {"vector": pa.list_(pa.float32(), dimensions)})
        created = self._connect(folder).create_table(name, schema=schema)
        table = UserTable(created, change)
        table.add(batches)
        created.create_index("terms", config=_AS_GIVEN)
        return self._keep(name, table)

    def _connect(self, folder: Path) -> Any:
        return lancedb.connect(folder, session=self._session)

    def _keep(self, name: str, table: UserTable) -> UserTable:
        self._open[name] = table
        if len(self._open) > _OPEN_TABLES:
            del self._open[next(iter(self._open))]
        return table
