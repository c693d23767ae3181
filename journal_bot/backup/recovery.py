"""Going back to a snapshot, without losing the present or repeating the past."""

import sqlite3
from contextlib import ExitStack, closing
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from sqlite_utils import Database

from journal_bot.clock import Clock
from journal_bot.errors import JournalError
from journal_bot.forget import files as forget_files
from journal_bot.recall.search import discard_index
from journal_bot.settings import Settings
from journal_bot.store import Journal, is_storage_trouble, snapshots
from journal_bot.store.database import DATABASE_FILE, is_from_newer_version, refuse_if_newer
from journal_bot.store.instance import only_instance
from journal_bot.store.migrations import migrations
from journal_bot.store.models import User
from journal_bot.store.table import Table

# Left unused where it cannot be told which ids were given out after the snapshot.
_IDS_SKIPPED = 10_000


@dataclass(frozen=True)
class Restored:
    entries: int
    missing_attachments: int
    set_aside: Path | None


def restore(settings: Settings, backup: Path, clock: Clock) -> Restored:
    settings.data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
    path = settings.data_dir / DATABASE_FILE
    with only_instance(settings), ExitStack() as stack:
        _check(backup)
        if _is_usable(path):
            # Or the snapshot would bring back what was being forgotten.
            forget_files.finish_forgetting(settings, clock)
            if not backup.exists():
                raise JournalError(
                    f"Finishing an interrupted `forget` has replaced {backup.name}. "
                    "`journal-bot restore` lists the backups."
                )
            current = stack.enter_context(closing(sqlite3.connect(path, timeout=2)))
        else:
            current = None
        stack.enter_context(snapshots.lock(settings))
        if current:
            _shut_others_out(current)

        kind: snapshots.Kind = "before-restore" if current else "unreadable"
        set_aside = snapshots.new_path(settings, kind, clock())
        staged = snapshots.folder(settings) / "restoring.db"
        stack.callback(staged.unlink, missing_ok=True)
        with snapshots.open_to_read(backup) as source:
            snapshots.write(source, staged, lambda copy: _prepare(copy, current, settings, clock()))
        discard_index(settings)
        if current:
            set_aside = snapshots.take(current, settings, kind, clock())
        else:
            _move_with_its_log(path, set_aside)
            path.touch(mode=0o600)
            current = stack.enter_context(closing(sqlite3.connect(path)))
            current.execute("PRAGMA journal_mode = WAL")
        with snapshots.open_to_read(staged) as source:
            source.backup(current)  # one transaction

        files = current.execute("SELECT path FROM attachments WHERE path IS NOT NULL").fetchall()
        return Restored(
            entries=current.execute("SELECT count(*) FROM entries").fetchone()[0],
            missing_attachments=sum(not (settings.data_dir / file).exists() for (file,) in files),
            set_aside=set_aside if set_aside.exists() else None,
        )


def _check(backup: Path) -> None:
    try:
        with snapshots.open_to_read(backup) as connection:
            db = Database(connection, execute_plugins=False)
            refuse_if_newer(db, backup)
            if not migrations.applied(db):
                raise JournalError(f"{backup} is not a journal-bot backup. Nothing was changed.")
            snapshots.verify(connection)
    except sqlite3.DatabaseError as error:
        raise JournalError(f"Cannot restore {backup}: {error}. Nothing was changed.") from None


def _is_usable(path: Path) -> bool:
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


def _shut_others_out(current: sqlite3.Connection) -> None:
    """Until it closes, so that nothing is written between the setting aside and the replacing."""
    try:
        current.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT")
    except sqlite3.OperationalError:
        raise JournalError(
            "Another program has the journal open, such as the terminal chat or `journal-bot mcp`. "
            "Close it first."
        ) from None


def _move_with_its_log(path: Path, to: Path) -> None:
    for suffix in ("", "-wal"):
        if Path(f"{path}{suffix}").exists():
            Path(f"{path}{suffix}").rename(f"{to}{suffix}")
    Path(f"{path}-shm").unlink(missing_ok=True)


def _prepare(
    copy: sqlite3.Connection, current: sqlite3.Connection | None, settings: Settings, now: datetime
) -> None:
    db = Database(copy, execute_plugins=False)
    migrations.apply(db)
    forget_files.withdraw_word(db)
    _keep_ids_unused(db, current)
    _drop_old_work(db, settings, now)
    # Access that was withdrawn, or a link that was used, since the snapshot stays so.
    db.execute("DELETE FROM invitations")
    if current:
        shown_out = "SELECT telegram_id FROM users WHERE NOT invited"
        copy.executemany(
            "UPDATE users SET invited = 0 WHERE telegram_id = ?", current.execute(shown_out)
        )
        # Telegram repeats an update that it has not seen confirmed; its key shows it was handled.
        copy.executemany(
            "INSERT OR IGNORE INTO inbox (id, key, received_at, user_id)"
            " SELECT ?, ?, ?, id FROM users WHERE id = ?",
            current.execute(
                "SELECT id, key, received_at, user_id FROM inbox WHERE message IS NULL"
            ),
        )


def _keep_ids_unused(db: Database, current: sqlite3.Connection | None) -> None:
    """Old buttons carry ids, and attachments are named by them."""
    counters = "SELECT name, seq FROM sqlite_sequence"
    then = dict(db.execute(counters).fetchall())
    since = dict(current.execute(counters).fetchall()) if current else {}
    # Only the snapshot's own successor knows; a database started afresh has lower counters.
    is_known = all(since.get(name, 0) >= last for name, last in then.items())
    db.execute("DELETE FROM sqlite_sequence")
    for table in db.tables:
        if "AUTOINCREMENT" in table.schema:
            last = max(then.get(table.name, 0), since.get(table.name, 0))
            unused = last if is_known else last + _IDS_SKIPPED
            db.execute("INSERT INTO sqlite_sequence VALUES (?, ?)", [table.name, unused])


def _drop_old_work(db: Database, settings: Settings, now: datetime) -> None:
    """What was waiting then, or has fallen due since, was sent by the database being replaced."""
    db.execute("DELETE FROM jobs")
    db.execute("UPDATE inbox SET message = NULL WHERE NOT failed")
    db.execute("DELETE FROM facts WHERE name = 'last_online'")
    db.execute("UPDATE reviews SET step = 'idle', editing_id = NULL, editing_field = NULL")
    for user in Table(db, "users", User).where():
        journal = Journal(db, settings, user, now)
        journal.update_user(slot_seen=now)
        journal.entries.mark_prompted_by(journal.today)
