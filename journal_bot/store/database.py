"""The SQLite database, which is the truth. Everything else can be rebuilt from it."""

import errno
import sqlite3
import stat
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from pathlib import Path
from typing import Literal

from sqlite_utils import Database

from journal_bot.clock import Clock, system_clock
from journal_bot.errors import JournalError
from journal_bot.settings import Settings
from journal_bot.store import snapshots
from journal_bot.store.guests import Users
from journal_bot.store.journal import Journal
from journal_bot.store.messages import Received
from journal_bot.store.migrations import UNREAD, migrations
from journal_bot.store.models import Job, Share, User
from journal_bot.store.queues import Inbox, Jobs
from journal_bot.store.table import Table

OWNER = 1
DATABASE_FILE = "journal.db"
_LOCK_WAIT_SECONDS = 60
_CHECKPOINT_TRIES = 100


def outgoing(settings: Settings) -> Path:
    """The folder for charts, reports, exports and imports on their way. Forgetting clears it."""
    folder = settings.data_dir / "outgoing"
    folder.mkdir(mode=0o700, exist_ok=True)
    return folder


def connect(path: Path) -> Database:
    db = Database(sqlite3.connect(path, timeout=_LOCK_WAIT_SECONDS), execute_plugins=False)
    for pragma in ("synchronous = FULL", "foreign_keys = ON", "secure_delete = ON"):
        db.execute(f"PRAGMA {pragma}")
    return db


def is_from_newer_version(db: Database) -> bool:
    known = {migration.name for migration in migrations.pending(Database(memory=True))}
    return any(migration.name not in known for migration in migrations.applied(db))


def refuse_if_newer(db: Database, path: Path) -> None:
    if is_from_newer_version(db):
        raise JournalError(f"{path} is from a newer journal-bot. Upgrade to open it.")


def is_damage(error: BaseException) -> bool:
    """SQLite reports a corrupt file, and nothing else, with the bare class."""
    return type(error) in (sqlite3.DatabaseError, Damaged)


def is_storage_trouble(error: BaseException) -> bool:
    """A full, failing or locked disk: no fault of the work at hand, and worth waiting out."""
    if isinstance(error, OSError):
        return error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EIO, errno.EROFS)
    primary_code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    return primary_code in (
        sqlite3.SQLITE_FULL,
        sqlite3.SQLITE_IOERR,
        sqlite3.SQLITE_BUSY,
        sqlite3.SQLITE_CANTOPEN,
        sqlite3.SQLITE_READONLY,
    )


class Damaged(JournalError):
    """The database cannot even be opened."""


class StillBeingRead(JournalError):
    """An open read keeps SQLite from emptying its log."""


class Store:
    """One connection, for one thread."""

    def __init__(self, settings: Settings, clock: Clock = system_clock) -> None:
        self.settings, self.clock = settings, clock
        self.on_damage: Callable[[], None] = lambda: None  # when a transaction runs into any
        self.path = settings.data_dir / DATABASE_FILE
        try:
            settings.data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
            mode = settings.data_dir.stat().st_mode
            if mode & stat.S_ISVTX:  # such as /tmp, which must not be made private
                raise PermissionError(errno.EACCES, "it is a shared folder")
            if mode & 0o077:
                settings.data_dir.chmod(0o700)
            if not self.path.exists():
                self.path.touch(mode=0o600)
            self._open()
        except (OSError, sqlite3.DatabaseError) as error:
            if is_damage(error):
                raise Damaged(
                    f"{self.path} is damaged: {error}. `journal-bot restore` lists the backups."
                ) from None
            reason = error.strerror if isinstance(error, OSError) else error
            raise JournalError(
                f"Cannot use the data directory {settings.data_dir}: {reason}. "
                "JOURNAL_DATA_DIR chooses another."
            ) from None
        self.users = Users(self.db, User, settings)
        self.shares = Table(self.db, "shares", Share)
        self.inbox = Inbox(self.db, "inbox", Received)
        self.jobs = Jobs(self.db, "jobs", Job)

    def _open(self) -> None:
        # Closing a connection that may write folds a leftover log into the file.
        if self.path.with_name(f"{DATABASE_FILE}-wal").exists():
            with snapshots.open_to_read(self.path) as reader:
                refuse_if_newer(Database(reader, execute_plugins=False), self.path)
        self.db = connect(self.path)
        try:
            refuse_if_newer(self.db, self.path)
            if migrations.pending(self.db):
                self._migrate()
        except BaseException:
            self.db.close()
            raise

    def _migrate(self) -> None:
        # The lock also keeps two first starts from both trying to switch the journal mode.
        with snapshots.lock(self.settings):
            if migrations.applied(self.db) and migrations.pending(self.db):
                snapshots.take(self.db.conn, self.settings, "before-upgrade", self.clock())
            self.db.execute("PRAGMA journal_mode = WAL")
            with self.transaction():
                migrations.apply(self.db)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All or nothing. Never `await` inside: another task's writes would join it."""
        if self.db.conn.in_transaction:
            with self.db.atomic():
                yield
            return
        # A deferred BEGIN fails at once if another process writes between our read and write.
        self.db.execute("BEGIN IMMEDIATE")
        try:
            yield
            self.db.commit()
        except BaseException as error:
            self.db.rollback()
            if is_damage(error):
                self.on_damage()
            raise

    @contextmanager
    def unsynced(self) -> Iterator[None]:
        """Commits inside do not wait for the disk. A power cut may undo them; a crash cannot."""
        self.db.execute("PRAGMA synchronous = NORMAL")
        try:
            yield
        finally:
            self.db.execute("PRAGMA synchronous = FULL")

    @contextmanager
    def bulk_transaction(self) -> Iterator[None]:
        # Triggers give each row an undo log of its own. On disk, that lengthens the lock by half.
        self.db.execute("PRAGMA temp_store = MEMORY")
        with self.transaction():
            yield

    @contextmanager
    def one_moment(self) -> Iterator[None]:
        """Reads inside see the database as of the first of them, and hold up no writer."""
        self.db.execute("BEGIN")
        try:
            yield
        finally:
            self.db.rollback()

    def rewrite(self) -> None:
        """Leave nothing that was deleted in the file or in its log."""
        self._empty_log()  # first too, or behind a long read each attempt would lengthen it
        # `secure_delete` is not enough: moving a row between pages can leave a copy behind.
        self.db.execute("VACUUM")
        self._empty_log()

    def _empty_log(self) -> None:
        with closing(connect(self.path)) as db:
            # A checkpoint that waits for readers holds up writers, so it waits in short turns.
            db.execute("PRAGMA busy_timeout = 50")
            for _ in range(_CHECKPOINT_TRIES):
                busy, *_ = db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
                if not busy:
                    return
                time.sleep(0.1)
        raise StillBeingRead("Another program is in the middle of reading the journal. Close it.")

    def journal(self, user_id: int = OWNER) -> Journal:
        user = self.users.get(user_id)
        if user is None:
            raise LookupError(f"no user {user_id}")
        return Journal(self.db, self.settings, user, self.clock())

    def fact(self, name: str) -> str | None:
        """A small thing that the installation as a whole remembers."""
        row = self.db.execute("SELECT value FROM facts WHERE name = ?", [name]).fetchone()
        return str(row[0]) if row else None

    def set_fact(self, name: str, value: str) -> None:
        self.db.execute("INSERT OR REPLACE INTO facts VALUES (?, ?)", [name, value])

    def next_unread(self, after: int = 0) -> tuple[int, int] | None:
        """The user and the id of the next entry that waits to be read."""
        waiting = f"SELECT user_id, id FROM entries WHERE {UNREAD} AND id > ? ORDER BY id LIMIT 1"
        found: tuple[int, int] | None = self.db.execute(waiting, [after]).fetchone()
        return found

    def add_invitation(self, digest: str, for_owner: bool, expires_at: datetime) -> None:
        values = [digest, for_owner, expires_at.isoformat()]
        self.db.execute("INSERT INTO invitations VALUES (?, ?, ?)", values)

    def use_invitation(self, digest: str) -> Literal["owner", "guest"] | None:
        """Whom it lets in, if it is valid. Every pairing link ends with the first use of any."""
        valid = "SELECT for_owner FROM invitations WHERE digest = ? AND expires_at > ?"
        if not (found := self.db.execute(valid, [digest, self.clock().isoformat()]).fetchone()):
            return None
        used = "DELETE FROM invitations WHERE digest = ? OR (? AND for_owner)"
        self.db.execute(used, [digest, found[0]])
        return "owner" if found[0] else "guest"

    def close(self) -> None:
        self.db.close()
