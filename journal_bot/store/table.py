"""Rows in and out of SQLite as models."""

import json
from collections.abc import Iterable, Iterator
from datetime import date
from operator import attrgetter
from typing import Any, Generic, TypeVar

from sqlite_utils import Database

from journal_bot.store.models import Row

R = TypeVar("R", bound=Row)

_as_json = json.JSONEncoder(ensure_ascii=False).encode


def stored(value: Any) -> Any:
    if value is None or isinstance(value, str):
        return value
    if isinstance(value, date):
        return value.isoformat()
    if isinstance(value, list | dict):
        return _as_json(value)
    return value


class Table(Generic[R]):
    """One table or, given a user, that user's rows of it and no others.

    Conditions and orders are SQL written in the source; values always go in as parameters.
    """

    def __init__(self, db: Database, name: str, model: type[R], user_id: int | None = None):
        self._db, self._name, self._model = db, name, model
        self._owner = {} if user_id is None else {"user_id": user_id}
        self._scope = "1" if user_id is None else f"user_id = {user_id:d}"

    def add(self, row: R) -> R:
        values = {**vars(row), **self._owner, "id": row.id or None}
        columns, marks = '", "'.join(values), ", ".join("?" * len(values))
        sql = f'INSERT INTO {self._name} ("{columns}") VALUES ({marks})'
        row.id = self._run(sql, *values.values()).lastrowid
        return row

    def add_all(self, rows: Iterable[R]) -> None:
        """Many rows in one statement. Each brings its own id: see `next_id`."""
        names = list(self._model.model_fields)
        columns, values_of = [*names, *self._owner], attrgetter(*names)
        quoted, marks = '", "'.join(columns), ", ".join("?" * len(columns))
        self._db.conn.executemany(
            f'INSERT INTO {self._name} ("{quoted}") VALUES ({marks})',
            ((*map(stored, values_of(row)), *self._owner.values()) for row in rows),
        )

    def next_id(self) -> int:
        """The lowest id that no row has ever had. It stays free until the transaction ends."""
        last = self._run("SELECT seq FROM sqlite_sequence WHERE name = ?", self._name).fetchone()
        return int(last[0]) + 1 if last else 1

    def update(self, row: R, /, **changes: Any) -> R:
        """Change the given columns, in the database and on `row`."""
        for name, value in changes.items():
            setattr(row, name, value)
        if changes:
            columns = ", ".join(f'"{name}" = ?' for name in changes)
            sql = f"UPDATE {self._name} SET {columns} WHERE {self._scope} AND id = ?"
            self._run(sql, *changes.values(), row.id)
        return row

    def delete(self, condition: str, *values: Any) -> None:
        self._run(f"DELETE FROM {self._name} WHERE {self._scope} AND ({condition})", *values)

    def each(
        self, condition: str = "1", *values: Any, order: str = "id", limit: int = -1, skip: int = 0
    ) -> Iterator[R]:
        clauses = f"{self._scope} AND ({condition}) ORDER BY {order} LIMIT ? OFFSET ?"
        return self._select(clauses, *values, limit, skip)

    def among(self, column: str, ids: list[int]) -> Iterator[R]:
        # The + has SQLite look each id up, not scan all of the user's rows for them.
        listed = f"{column} IN (SELECT value FROM json_each(?))"
        return self._select(f"+{self._scope} AND {listed} ORDER BY id", ids)

    def where(
        self, condition: str = "1", *values: Any, order: str = "id", limit: int = -1, skip: int = 0
    ) -> list[R]:
        return list(self.each(condition, *values, order=order, limit=limit, skip=skip))

    def ids(self, condition: str = "1", *values: Any, order: str = "id") -> list[int]:
        sql = f"SELECT id FROM {self._name} WHERE {self._scope} AND ({condition}) ORDER BY {order}"
        return [id for (id,) in self._run(sql, *values)]

    def first(self, condition: str = "1", *values: Any, order: str = "id") -> R | None:
        return next(iter(self.where(condition, *values, order=order, limit=1)), None)

    def get(self, id: int | None) -> R | None:
        return self.first("id = ?", id) if id and 0 < id < 2**63 else None

    def count(self, condition: str = "1", *values: Any) -> int:
        sql = f"SELECT count(*) FROM {self._name} WHERE {self._scope} AND ({condition})"
        return int(self._run(sql, *values).fetchone()[0])

    def _select(self, clauses: str, *values: Any) -> Iterator[R]:
        cursor = self._run(f"SELECT * FROM {self._name} WHERE {clauses}", *values)
        columns = [column[0] for column in cursor.description]
        for row in cursor:
            yield self._model.model_validate(dict(zip(columns, row, strict=True)))

    def _run(self, sql: str, *values: Any) -> Any:
        return self._db.execute(sql, [stored(value) for value in values])
