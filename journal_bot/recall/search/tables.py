"""Everything that speaks to LanceDB."""

import warnings
from collections.abc import Callable, Iterable, Sequence
from copy import copy
from datetime import timedelta
from itertools import islice
from pathlib import Path
from typing import Any

import lancedb
import numpy as np
import pyarrow as pa
from lancedb.index import FTS
from lancedb.query import MatchQuery

from journal_bot.reading.tokens import Floats
from journal_bot.recall.search.documents import Document
from journal_bot.recall.search.terms import terms

# Entries to index, each with its vectors if it has any yet.
Batch = list[tuple[Document, Floats | None]]

_PAGE = 24  # rows, from each half of the hybrid
_FEWEST = 12  # entries, and lessons among them, that each half must find if there are so many
_BATCHES_PER_FILE = 10
_OPEN_TABLES = 8
_CACHE_BYTES = 8 << 20
# An entry has a row for each of its vectors. Only the first has its terms.
_COLUMNS = {
    "id": pa.int64(),
    "teaches": pa.bool_(),
    "tags": pa.list_(pa.string()),
    "terms": pa.string(),
}
_TERMS_AS_GIVEN = FTS(
    base_tokenizer="whitespace",
    lower_case=False,
    stem=False,
    remove_stop_words=False,
    ascii_folding=False,
    max_token_length=None,
    num_workers=1,
)


class UserTable:
    def __init__(self, table: Any) -> None:
        self._table = table
        self.version: int = table.version
        self._everything: tuple[int, dict[int, str]] = -1, {}

    @property
    def everything(self) -> dict[int, str]:
        """The terms of each entry."""
        if self._everything[0] != self.version:
            rows = self._table.search().select(["id", "terms"]).where("terms IS NOT NULL")
            found = rows.limit(None).to_arrow().to_pydict()
            self._everything = self.version, dict(zip(found["id"], found["terms"], strict=True))
        return self._everything[1]

    def search(
        self, keywords: Sequence[str], vectors: Callable[[], Floats], tag: str | None
    ) -> dict[int, str]:
        """The terms of the best entries by keyword and of the nearest by meaning."""
        tagged = [] if tag is None else ["array_has(tags, '{}')".format(tag.replace("'", "''"))]
        found: dict[int, str] = {}
        if keywords:  # first, while the query is still being embedded
            match = MatchQuery(" ".join(keywords), "terms")  # type: ignore[call-arg]
            _gather(self._table.search(match, query_type="fts"), "_score", tagged, found)
        for vector in vectors():
            nearest = self._table.search(vector, vector_column_name="vector", query_type="vector")
            _gather(nearest.distance_type("dot"), "_distance", tagged, found)
        return found

    def replace(self, ids: Sequence[int], batches: Iterable[Batch]) -> None:
        if ids:
            self._table.delete(f"id IN ({_listed(ids)})")
        schema = self._table.schema
        rows = (_rows(batch, schema) for batch in batches if batch)
        while many := list(islice(rows, _BATCHES_PER_FILE)):
            self._table.add(pa.concat_tables(many))
        self.version = self._table.version

    def index_terms(self) -> None:
        self._table.create_index("terms", config=_TERMS_AS_GIVEN)
        self.version = self._table.version

    def compact(self) -> None:
        # It warns that another reader may need the old versions, but readers hold the index's lock.
        with warnings.catch_warnings(action="ignore", category=UserWarning):
            self._table.optimize(cleanup_older_than=timedelta(0), delete_unverified=True)
        self.version = self._table.version


class Tables:
    """The tables used last, sharing one small cache, so memory is the same for any crowd."""

    def __init__(self) -> None:
        pa.set_memory_pool(pa.system_memory_pool())  # Arrow's own would keep a second peak
        self._session = lancedb.Session(_CACHE_BYTES, _CACHE_BYTES)
        self._open: dict[str, UserTable] = {}

    def open(self, folder: Path, name: str, version: int) -> UserTable:
        table = self._open.pop(name, None)
        if table is None or table.version != version:  # another process has written to it
            table = UserTable(lancedb.connect(folder, session=self._session).open_table(name))
        return self._keep(name, table)

    def create(self, folder: Path, name: str, dimensions: int) -> UserTable:
        schema = pa.schema(_COLUMNS | {"vector": pa.list_(pa.float32(), dimensions)})
        table = lancedb.connect(folder, session=self._session).create_table(name, schema=schema)
        return self._keep(name, UserTable(table))

    def _keep(self, name: str, table: UserTable) -> UserTable:
        self._open[name] = table
        if len(self._open) > _OPEN_TABLES:
            del self._open[next(iter(self._open))]
        return table


def _gather(search: Any, rank: str, conditions: list[str], found: dict[int, str]) -> None:
    """One page is usually enough, but a long entry's rows, or entries with no card, can fill it."""
    entries: set[int] = set()
    lessons: set[int] = set()
    while len(lessons) < _FEWEST:
        wanted = list(conditions)
        if entries:
            wanted.append(f"id NOT IN ({_listed(entries)})")
        if len(entries) >= _FEWEST:
            wanted.append("teaches")
        page = copy(search).select(["id", "teaches", "terms", rank]).limit(_PAGE)
        rows = (page.where(" AND ".join(wanted)) if wanted else page).to_arrow().to_pydict()
        for id, teaches, text in zip(rows["id"], rows["teaches"], rows["terms"], strict=True):
            found[id] = text or found.get(id, "")
            entries.add(id)
            if teaches:
                lessons.add(id)
        if len(rows["id"]) < _PAGE:
            return


def _rows(batch: Batch, schema: Any) -> Any:
    not_embedded = np.zeros((1, schema.field("vector").type.list_size), np.float32)
    rows = [
        {
            "id": document.id,
            "teaches": document.teaches,
            "tags": document.tags,
            "terms": None if number else " ".join(terms(document.text)),
            "vector": vector,
        }
        for document, vectors in batch
        for number, vector in enumerate(not_embedded if vectors is None else vectors)
    ]
    return pa.Table.from_pylist(rows, schema)


def _listed(ids: Iterable[int]) -> str:
    return ", ".join(map(str, ids))
