"""The slow half of forgetting: the deleted words leave every file.

Each step can be repeated, and the word that asks for them is removed last. So after a crash at any
point, whoever comes next finishes the work.
"""

import sqlite3
import time
import uuid
from contextlib import closing
from datetime import UTC
from pathlib import Path

from pydantic import BaseModel
from sqlite_utils import Database

from journal_bot.clock import Clock
from journal_bot.errors import JournalError
from journal_bot.recall.search import discard_index
from journal_bot.settings import Settings
from journal_bot.store import Store, is_storage_trouble, outgoing, snapshots
from journal_bot.store.database import connect

_FACT = "forgetting "
_CHECKPOINT_TRIES = 100


class Forgotten(BaseModel):
    """Word that rows are deleted and files are yet to be cleared. It holds no text."""

    user_id: int
    entry_id: int | None  # None for a whole journal
    files: list[str]

    def note(self, db: Database) -> None:
        db.execute(
            "INSERT INTO facts VALUES (?, ?)", [_FACT + uuid.uuid4().hex, self.model_dump_json()]
        )


class StillBeingRead(JournalError):
    """An open read keeps SQLite from emptying its log."""


def unfinished(db: Database) -> dict[str, Forgotten]:
    rows = db.execute("SELECT name, value FROM facts WHERE name GLOB ?", [f"{_FACT}*"])
    return {name: Forgotten.model_validate_json(value) for name, value in rows.fetchall()}


def withdraw_word(db: Database) -> None:
    """For a snapshot being restored: it was itself taken after what it says was forgotten."""
    db.execute("DELETE FROM facts WHERE name GLOB ?", [f"{_FACT}*"])


def finish_forgetting(settings: Settings, clock: Clock) -> None:
    """Returns once no file holds what was forgotten. It blocks, on a connection of its own."""
    with closing(Store(settings, clock)) as store, snapshots.lock(settings):
        scrub(store)


def scrub(store: Store) -> None:
    """For whoever holds the snapshots' lock."""
    while forgotten := unfinished(store.db):
        user_ids = {one.user_id for one in forgotten.values()}
        for one in forgotten.values():
            for file in one.files:
                (store.settings.data_dir / file).unlink(missing_ok=True)
        for user_id in user_ids:
            _remove_stray_attachments(store, user_id)
            tidy_outgoing(store, user_id)
        _empty_log(store)  # first too, or behind a long read each attempt would lengthen it
        # `secure_delete` is not enough: moving a row between pages can leave a copy behind.
        store.db.execute("VACUUM")
        _empty_log(store)
        _replace_backups(store, user_ids)
        discard_index(store.settings)
        with store.transaction():
            for name in forgotten:
                store.db.execute("DELETE FROM facts WHERE name = ?", [name])


def _remove_stray_attachments(store: Store, user_id: int) -> None:
    """Those of entries that a restore set aside, and downloads that a crash cut short."""
    data_dir = store.settings.data_dir
    files = _files_under(data_dir / "attachments" / str(user_id))
    # Files are written under the write lock, so with it held, each one listed has its row.
    with store.transaction():
        rows = store.db.execute("SELECT path FROM attachments WHERE path IS NOT NULL").fetchall()
    for file in files - {data_dir / path for (path,) in rows}:
        file.unlink(missing_ok=True)


def tidy_outgoing(store: Store, user_id: int) -> None:
    """Remove generated charts, reports and exports, apart from those waiting to be sent."""
    data_dir = store.settings.data_dir
    files = _files_under(outgoing(store.settings))
    for file in files - {data_dir / file for file in store.jobs.files()}:
        file.unlink(missing_ok=True)


def _files_under(folder: Path) -> set[Path]:
    return {path for path in folder.rglob("*") if path.is_file()}


def _empty_log(store: Store) -> None:
    with closing(connect(store.path)) as db:
        # A checkpoint that waits for readers holds up writers, so it waits in short turns.
        db.execute("PRAGMA busy_timeout = 50")
        for _ in range(_CHECKPOINT_TRIES):
            busy, *_ = db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
            if not busy:
                return
            time.sleep(0.1)
    raise StillBeingRead("Another program is in the middle of reading the journal. Close it.")


def _replace_backups(store: Store, user_ids: set[int]) -> None:
    """A fresh snapshot stands in for the old ones, which live on only for other users' sake."""
    older, now = snapshots.newest_first(store.settings), store.clock().astimezone(UTC)
    fresh = snapshots.take(store.db.conn, store.settings, "daily", now)
    kept = {fresh}
    for found in older:
        is_todays = found.kind == "daily" and found.taken_at.date() == now.date()
        if found.kind == "unreadable" or is_todays:
            continue
        if _bring_up_to_date(found.path, fresh, user_ids):
            kept.add(found.path)
    for file in set(snapshots.folder(store.settings).glob("*.db*")) - kept:
        file.unlink()


def _bring_up_to_date(old: Path, fresh: Path, user_ids: set[int]) -> bool:
    """Give these users their present journals in an old snapshot, and leave the others' be.

    Deleting the one entry would not do: its words may have been in other rows at that time.
    False if nobody else has entries in the snapshot, or it is damaged or of another format.
    """
    ids = ", ".join(map(str, user_ids))
    theirs = f"user_id IN ({ids})"

    def change(copy: sqlite3.Connection) -> None:
        tables = _tables_by_user(copy)
        copy.execute("ATTACH ? AS fresh", [str(fresh)])
        copy.execute(f"INSERT OR IGNORE INTO users SELECT * FROM fresh.users WHERE id IN ({ids})")
        for table in tables:
            copy.execute(f"DELETE FROM main.{table} WHERE {theirs}")
            names = ", ".join(f'"{row[1]}"' for row in copy.execute(f"PRAGMA table_info({table})"))
            copy.execute(
                f"INSERT INTO main.{table} SELECT {names} FROM fresh.{table} WHERE {theirs}"
            )

    try:
        with snapshots.open_to_read(old) as source, snapshots.open_to_read(fresh) as present:
            if _schema(source) != _schema(present):
                return False
            if not source.execute(f"SELECT 1 FROM entries WHERE NOT {theirs} LIMIT 1").fetchone():
                return False
            snapshots.write(source, old, change)
    except sqlite3.DatabaseError as error:
        if is_storage_trouble(error):
            raise
        return False
    return True


def _schema(connection: sqlite3.Connection) -> list[tuple[str]]:
    return connection.execute("SELECT sql FROM sqlite_master ORDER BY name").fetchall()


def _tables_by_user(connection: sqlite3.Connection) -> list[str]:
    """Apart from `changes`, which triggers fill."""
    rows = connection.execute(
        "SELECT tables.name FROM sqlite_master AS tables, pragma_table_info(tables.name) AS columns"
        " WHERE tables.type = 'table' AND columns.name = 'user_id' AND tables.name != 'changes'"
    )
    return [name for (name,) in rows]
