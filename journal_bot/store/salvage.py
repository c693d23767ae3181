"""Reading what can still be read of a damaged database, over a snapshot of it."""

import sqlite3
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from pydantic import ValidationError
from sqlite_utils import Database

from journal_bot.store.database import is_storage_trouble
from journal_bot.store.migrations import migrations
from journal_bot.store.models import Attachment, Card, Entry, Link, Note, Revision, Row, User
from journal_bot.store.table import stored

_MADE_AGAIN = ("_sqlite_migrations", "sqlite_sequence", "changes", "vectors")
_MODELS: dict[str, type[Row]] = {
    "users": User,
    "entries": Entry,
    "notes": Note,
    "cards": Card,
    "links": Link,
    "revisions": Revision,
    "attachments": Attachment,
}
# Where a table's own counter is lost too, this many ids past the last good row are tried.
_IDS_TRIED = 50_000


def readable(source: sqlite3.Connection | None, sql: str) -> list[Any]:
    """The rows, or none if the database or that part of it is lost."""
    try:
        return source.execute(sql).fetchall() if source else []
    except sqlite3.DatabaseError as error:
        if is_storage_trouble(error):
            raise
        return []


def counters(source: sqlite3.Connection | None) -> dict[str, int]:
    return dict(readable(source, "SELECT name, seq FROM sqlite_sequence"))


def is_same_journal(one: sqlite3.Connection | None, other: sqlite3.Connection) -> bool:
    """In a database that was started afresh, the same ids mean other things."""
    created = "SELECT applied_at FROM _sqlite_migrations ORDER BY id LIMIT 1"
    return readable(one, created) == readable(other, created)


def lay_over(damaged: sqlite3.Connection, copy: Database) -> bool:
    """Bring the snapshot as near to the present as can be. False if nothing could be used."""
    applied = {name for (name,) in readable(damaged, "SELECT name FROM _sqlite_migrations")}
    done = {migration.name for migration in migrations.applied(copy)}
    pending = [migration.name for migration in migrations.pending(copy)]
    if not (is_same_journal(damaged, copy.conn) and done <= applied <= {*done, *pending}):
        return False
    migrations.apply(copy, stop_before=next((n for n in pending if n not in applied), None))
    last_ids = counters(damaged)
    copy.execute("PRAGMA recursive_triggers = OFF")  # or replacing a row would count as deleting
    with copy.atomic():
        for table in copy.table_names():
            if table not in _MADE_AGAIN:
                _copy_table(damaged, copy, table, last_ids.get(table))
    return True


def _copy_table(damaged: sqlite3.Connection, copy: Database, table: str, last: int | None) -> None:
    # Only of a sound table is it known that a missing row was deleted.
    is_sound = readable(damaged, f"PRAGMA integrity_check({table})") == [("ok",)]
    columns = [name for _, name, *_ in copy.execute(f"PRAGMA table_info({table})")]
    if is_sound:
        ids = readable(damaged, f"SELECT id FROM {table}") if "id" in columns else []
        gone = f"DELETE FROM {table} WHERE rowid NOT IN (SELECT value FROM json_each(?))"
        copy.execute(gone, [stored([id for (id,) in ids])])
    names, marks = ", ".join(f'"{name}"' for name in columns), ", ".join("?" * len(columns))
    model = None if is_sound else _MODELS.get(table)
    for row in _rows(damaged, table, names, last):
        with suppress(ValidationError, sqlite3.IntegrityError):
            if model:
                model.model_validate(dict(zip(columns, row, strict=True)))
            copy.conn.execute(f"INSERT OR REPLACE INTO {table} ({names}) VALUES ({marks})", row)


def _rows(damaged: sqlite3.Connection, table: str, names: str, last: int | None) -> Iterator[Any]:
    """One at a time, since a cursor reads ahead and would lose the row before a bad page."""
    next_row = f"SELECT rowid, {names} FROM {table} WHERE rowid >= ? ORDER BY rowid LIMIT 1"
    at = good = 0
    while at <= max(last or 0, good + _IDS_TRIED):
        try:
            if not (found := damaged.execute(next_row, [at]).fetchone()):
                return
        except sqlite3.DatabaseError as error:
            if is_storage_trouble(error):
                raise
        else:
            at = good = max(at, found[0])
            yield found[1:]
        at += 1


def lost_entries(db: Database) -> list[tuple[int, int]]:
    """The user and id of each entry that is gone, though something that hung on it is not."""
    parts = [f"SELECT user_id, entry_id FROM {name}" for name in ("links", "notes", "attachments")]
    hanging = " UNION ".join([*parts, "SELECT user_id, id FROM cards"])
    known = "SELECT id FROM entries UNION ALL SELECT id FROM undone"
    sql = f"SELECT * FROM ({hanging}) WHERE entry_id NOT IN ({known})"
    return list(db.execute(sql).fetchall())


def tie_up(db: Database) -> None:
    """Rows from two moments may disagree. What is left refers only to what is there."""
    # Rather than lose a journal with its user's row.
    db.execute("INSERT OR IGNORE INTO users (id) SELECT DISTINCT user_id FROM entries")
    db.execute("DELETE FROM entries WHERE id IN (SELECT id FROM undone)")
    db.execute("UPDATE links SET note_id = NULL WHERE note_id NOT IN (SELECT id FROM notes)")
    db.execute(
        "UPDATE cards SET merged_into = NULL WHERE merged_into NOT IN (SELECT id FROM cards)"
    )
    while broken := db.execute("PRAGMA foreign_key_check").fetchall():
        for table, rowid, *_ in broken:
            db.execute(f"DELETE FROM {table} WHERE rowid = ?", [rowid])
