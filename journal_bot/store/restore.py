"""The steps of a restore that are done in SQL. `backup/recovery.py` puts them in order."""

import sqlite3
from pathlib import Path

from sqlite_utils import Database

from journal_bot.errors import JournalError
from journal_bot.store import snapshots
from journal_bot.store.database import is_from_newer_version, is_storage_trouble, refuse_if_newer
from journal_bot.store.migrations import migrations
from journal_bot.store.removals import drop_unfinished
from journal_bot.store.salvage import counters, is_same_journal, readable

# Left unused where it cannot be told which ids were given out after the snapshot.
_IDS_SKIPPED = 10_000


def check(backup: Path) -> None:
    try:
        with snapshots.open_to_read(backup) as connection:
            db = Database(connection, execute_plugins=False)
            refuse_if_newer(db, backup)
            if not migrations.applied(db):
                raise JournalError(f"{backup} is not a journal-bot backup. Nothing was changed.")
            snapshots.verify(connection)
    except sqlite3.DatabaseError as error:
        raise JournalError(f"Cannot restore {backup}: {error}. Nothing was changed.") from None


def is_usable(path: Path) -> bool:
    if not path.exists():
        return False
    try:
        with snapshots.open_to_read(path) as connection:
            db = Database(connection, execute_plugins=False)
            snapshots.verify(connection)
            return bool(migrations.applied(db)) and not is_from_newer_version(db)
    except sqlite3.DatabaseError as error:
        if is_storage_trouble(error):
            raise
        return False


def shut_others_out(current: sqlite3.Connection) -> None:
    """Until it closes, so that nothing is written between the setting aside and the replacing."""
    try:
        current.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT")
    except sqlite3.OperationalError:
        raise JournalError(
            "Another program has the journal open, such as the terminal chat or `journal-bot mcp`. "
            "Close it first."
        ) from None


def create_empty(path: Path) -> sqlite3.Connection:
    path.touch(mode=0o600)
    connection = sqlite3.connect(path)
    connection.execute("PRAGMA journal_mode = WAL")
    return connection


def drop_old_work(db: Database) -> None:
    """What was waiting then was done by the database being replaced."""
    drop_unfinished(db)
    db.execute("DELETE FROM jobs")
    db.execute("UPDATE inbox SET message = NULL WHERE NOT failed")
    db.execute("DELETE FROM facts WHERE name = 'last_online'")
    db.execute("UPDATE reviews SET step = 'idle', editing_id = NULL, editing_field = NULL")


def access_now(current: sqlite3.Connection | None) -> dict[int | None, bool]:
    """Whether each person that the database knows is invited, by Telegram id."""
    return dict(readable(current, "SELECT telegram_id, invited FROM users"))


def carry_over(db: Database, current: sqlite3.Connection | None) -> None:
    """What has happened since the snapshot, and must not happen twice."""
    db.execute("DELETE FROM invitations")
    db.execute("DELETE FROM prompts")
    _keep_ids_unused(db, current)
    # Telegram repeats an update that it has not seen confirmed; its key shows it was handled.
    db.conn.executemany(
        "INSERT OR IGNORE INTO inbox (id, key, received_at, user_id)"
        " SELECT ?, ?, ?, id FROM users WHERE id = ?",
        readable(current, "SELECT id, key, received_at, user_id FROM inbox WHERE message IS NULL"),
    )
    db.conn.executemany(
        "INSERT OR IGNORE INTO forgotten SELECT id, ? FROM users WHERE id = ?",
        readable(current, "SELECT digest, user_id FROM forgotten"),
    )
    # A key that was replaced, or whose agent was removed, opens nothing again.
    keys = dict(readable(current, "SELECT user_id, key_digest FROM agents"))
    for (user_id,) in db.execute("SELECT user_id FROM agents").fetchall():
        digest = keys.get(user_id) or f"none {user_id}"
        db.execute("UPDATE agents SET key_digest = ? WHERE user_id = ?", [digest, user_id])
    db.conn.commit()


def _keep_ids_unused(db: Database, current: sqlite3.Connection | None) -> None:
    """Old buttons carry ids, and attachments are named by them."""
    then, since = counters(db.conn), counters(current)
    is_known = bool(since) and is_same_journal(current, db.conn)
    db.execute("DELETE FROM sqlite_sequence")
    for table in db.tables:
        if "AUTOINCREMENT" in table.schema:
            last = max(then.get(table.name, 0), since.get(table.name, 0))
            unused = last if is_known else last + _IDS_SKIPPED
            db.execute("INSERT INTO sqlite_sequence VALUES (?, ?)", [table.name, unused])
