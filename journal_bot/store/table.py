"""Rows in and out of SQLite as models."""

import json
from collections.abc import Callable, Iterable, Iterator
from datetime import date
from operator import attrgetter
from typing import Any, Generic, ParamSpec, TypeVar, cast

from pydantic import BaseModel
from pydantic_core import to_jsonable_python
from sqlite_utils import Database

from journal_bot.store.models import Row

R = TypeVar("R", bound=Row)
# The model's own keyword arguments, so that mypy knows each column's name and type.
Columns = ParamSpec("Columns")

_as_json = json.JSONEncoder(ensure_ascii=False, default=to_jsonable_python).encode


def stored(value: Any) -> Any:
    if value is None or isinstance(value, str):
        return value
    if isinstance(value, date):
        return value.isoformat()
    if isinstance(value, list | dict):
        return _as_json(value)
    if isinstance(value, BaseModel):
        return value.model_dump_json(exclude_defaults=True)
    return value


class Table(Generic[R, Columns]):
    """One table or, given a user, that user's rows of it and no others.

    Rows are picked by equal columns, as `where(status="open")`. Any other question is a method of
    a subclass. `seen` collects the entries whose words have passed through.
    """

    def __init__(
        self,
        db: Database,
        name: str,
        model: Callable[Columns, R],
        user_id: int | None = None,
        seen: set[int] | None = None,
    ) -> None:
        self._db, self._name, self.model, self._seen = db, name, cast(type[R], model), seen
        self._owner = {} if user_id is None else {"user_id": user_id}
        self._scope = "1" if user_id is None else f"user_id = {user_id:d}"

    def add(self, row: R) -> R:
        values = {**vars(row), **self._owner, "id": row.id or None}
        columns, marks = '", "'.join(values), ", ".join("?" * len(values))
        sql = f'INSERT INTO {self._name} ("{columns}") VALUES ({marks})'
        row.id = self._run(sql, *values.values()).lastrowid
        return self._see(row)

    def add_all(self, rows: Iterable[R]) -> None:
        """Many rows in one statement. Each brings its own id: see `next_id`."""
        names = list(self.model.model_fields)
        columns, values_of = [*names, *self._owner], attrgetter(*names)
        quoted, marks = '", "'.join(columns), ", ".join("?" * len(columns))
        # A row may refer to one that comes after it. The pragma ends with the transaction.
        self._run("PRAGMA defer_foreign_keys = ON")
        self._db.conn.executemany(
            f'INSERT INTO {self._name} ("{quoted}") VALUES ({marks})',
            ((*map(stored, values_of(row)), *self._owner.values()) for row in rows),
        )

    def next_id(self) -> int:
        """The lowest id that no row has ever had. It stays free until the transaction ends."""
        last = self._run("SELECT seq FROM sqlite_sequence WHERE name = ?", self._name).fetchone()
        return int(last[0]) + 1 if last else 1

    def update(self, row: R, /, *_: Columns.args, **changes: Columns.kwargs) -> R:
        """Change the given columns, in the database and on `row`."""
        for name, value in changes.items():
            setattr(row, name, value)
        if changes:
            columns = ", ".join(f'"{name}" = ?' for name in changes)
            sql = f"UPDATE {self._name} SET {columns} WHERE {self._scope} AND id = ?"
            self._run(sql, *changes.values(), row.id)
        return self._see(row)

    def updater(self, row: R) -> Callable[Columns, R]:
        return lambda *args, **changes: self.update(row, *args, **changes)

    def delete(self, *_: Columns.args, **equal: Columns.kwargs) -> None:
        self._delete(*_condition(equal))

    def get(self, id: int | None) -> R | None:
        return self._first("id = ?", id) if id and 0 < id < 2**63 else None

    def each(self, *_: Columns.args, **equal: Columns.kwargs) -> Iterator[R]:
        return self._each(*_condition(equal))

    def where(self, *_: Columns.args, **equal: Columns.kwargs) -> list[R]:
        return self._all(*_condition(equal))

    def first(self, *_: Columns.args, **equal: Columns.kwargs) -> R | None:
        return self._first(*_condition(equal))

    def last(self, *_: Columns.args, **equal: Columns.kwargs) -> R | None:
        return self._first(*_condition(equal), order="id DESC")

    def count(self, *_: Columns.args, **equal: Columns.kwargs) -> int:
        return self._count(*_condition(equal))

    def ids(self, *_: Columns.args, **equal: Columns.kwargs) -> list[int]:
        return [id for (id,) in self._columns("id", *_condition(equal))]

    def of_entries(self, ids: list[int]) -> Iterator[R]:
        column = "entry_id" if "entry_id" in self.model.model_fields else "id"
        # The + has SQLite look each id up, not scan all of the user's rows for them.
        listed = f"{column} IN (SELECT value FROM json_each(?))"
        return self._select(f"+{self._scope} AND {listed} ORDER BY id", ids)

    # Conditions and orders are SQL written in this package; values always go in as parameters.

    def _each(
        self, condition: str, *values: Any, order: str = "id", limit: int = -1, skip: int = 0
    ) -> Iterator[R]:
        clauses = f"{self._scope} AND ({condition}) ORDER BY {order} LIMIT ? OFFSET ?"
        return self._select(clauses, *values, limit, skip)

    def _all(
        self, condition: str, *values: Any, order: str = "id", limit: int = -1, skip: int = 0
    ) -> list[R]:
        return list(self._each(condition, *values, order=order, limit=limit, skip=skip))

    def _first(self, condition: str, *values: Any, order: str = "id") -> R | None:
        return next(iter(self._all(condition, *values, order=order, limit=1)), None)

    def _columns(self, names: str, condition: str, *values: Any, order: str = "NULL") -> Any:
        """Bare tuples, where building a model for each row would take several times as long."""
        clauses = f"{self._scope} AND ({condition}) ORDER BY {order}"
        return self._run(f"SELECT {names} FROM {self._name} WHERE {clauses}", *values)

    def _count(self, condition: str, *values: Any) -> int:
        return int(self._columns("count(*)", condition, *values).fetchone()[0])

    def _set(self, changes: str, condition: str, *values: Any) -> int:
        sql = f"UPDATE {self._name} SET {changes} WHERE {self._scope} AND ({condition})"
        return int(self._run(sql, *values).rowcount)

    def _delete(self, condition: str, *values: Any) -> None:
        self._run(f"DELETE FROM {self._name} WHERE {self._scope} AND ({condition})", *values)

    def _select(self, clauses: str, *values: Any) -> Iterator[R]:
        cursor = self._run(f"SELECT * FROM {self._name} WHERE {clauses}", *values)
        columns = [column[0] for column in cursor.description]
        for row in cursor:
            yield self._see(self.model.model_validate(dict(zip(columns, row, strict=True))))

    def _see(self, row: R) -> R:
        if self._seen is not None:
            self._seen.update(row.quotes)
        return row

    def _run(self, sql: str, *values: Any) -> Any:
        return self._db.execute(sql, [stored(value) for value in values])


def _condition(equal: dict[str, Any]) -> tuple[Any, ...]:
    # With IS, SQLite would pass over an index that leaves out the nulls.
    tests = (f'"{name}" {"IS" if value is None else "="} ?' for name, value in equal.items())
    return " AND ".join(tests) or "1", *equal.values()
