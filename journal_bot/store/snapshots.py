"""Verified copies of the database, in `backups/`. A file's name says when and why it was made."""

import os
import re
import sqlite3
from collections.abc import Callable
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import TYPE_CHECKING, Literal, NamedTuple

from journal_bot.settings import Settings

if TYPE_CHECKING:
    from filelock import BaseFileLock

# The last two are what a restore set aside: as a snapshot if it could, and otherwise as it was.
Kind = Literal["daily", "manual", "before-upgrade", "before-restore", "unreadable"]
Change = Callable[[sqlite3.Connection], None]

STAGED = "restoring.db"
_PARTIAL = "partial"
_NAME = re.compile(r"(\d{8}T\d{6}Z)-([a-z-]+)\.db")


class Snapshot(NamedTuple):
    taken_at: datetime
    kind: str
    path: Path


def folder(settings: Settings) -> Path:
    return settings.data_dir / "backups"


def lock(settings: Settings) -> "BaseFileLock":
    """Held while writing to the folder, so no copy begun before a forgetting lands after it."""
    from filelock import FileLock

    return FileLock(settings.data_dir / "backups.lock")


def newest_first(settings: Settings) -> list[Snapshot]:
    found = [
        Snapshot(datetime.fromisoformat(name[1]), name[2], path)
        for path in folder(settings).glob("*.db")
        if (name := _NAME.fullmatch(path.name))
    ]
    return sorted(found, reverse=True)


def all_files(settings: Settings) -> list[Path]:
    """Renamed ones too. A database's log counts as part of it."""
    files = {path for path in folder(settings).rglob("*") if path.is_file()}
    logs = {Path(f"{path}{suffix}") for path in files for suffix in ("-wal", "-shm")}
    return sorted(files - logs, reverse=True)


def drop_leftovers(settings: Settings) -> None:
    """Our own half-made copies, which a crash left. For whoever holds the lock."""
    for name in (_PARTIAL, STAGED):
        (folder(settings) / name).unlink(missing_ok=True)


def new_path(settings: Settings, kind: Kind, now: datetime) -> Path:
    """Names are a second apart at least, so that they sort in the order they were made."""
    folder(settings).mkdir(mode=0o700, parents=True, exist_ok=True)
    while any(folder(settings).glob(f"{now.astimezone(UTC):%Y%m%dT%H%M%SZ}-*")):
        now += timedelta(seconds=1)
    return folder(settings) / f"{now.astimezone(UTC):%Y%m%dT%H%M%SZ}-{kind}.db"


def take(source: sqlite3.Connection, settings: Settings, kind: Kind, now: datetime) -> Path:
    path = new_path(settings, kind, now)
    write(source, path, _drop_vectors)
    return path


def _drop_vectors(copy: sqlite3.Connection) -> None:
    """They outweigh the text, and are made again from it."""
    copy.execute("DELETE FROM vectors")
    copy.execute("UPDATE changes SET embedded = 0")


def write(source: sqlite3.Connection, path: Path, change: Change) -> None:
    """Copy a database as of one moment. The file appears changed, verified and whole, or not."""
    partial = path.with_name(_PARTIAL)
    partial.unlink(missing_ok=True)
    partial.touch(mode=0o600)
    try:
        with closing(sqlite3.connect(partial)) as copy:
            copy.execute("PRAGMA journal_mode = OFF")
            source.backup(copy)
            copy.execute("PRAGMA journal_mode = OFF")  # the copy took the source's mode
            verify(copy)
            change(copy)
            copy.commit()
            copy.execute("VACUUM")
            verify(copy)
        _flush(partial)
        partial.replace(path)
        if os.name == "posix":
            _flush(path.parent)  # before any older copy is removed on the strength of this one
    finally:
        partial.unlink(missing_ok=True)


def rewrite(path: Path, change: Change) -> None:
    if Path(f"{path}-wal").exists():
        with open_to_read(path) as source:
            verify(source)
        # Or the log would be taken for that of the new file.
        with closing(sqlite3.connect(path)) as source:
            source.execute("PRAGMA journal_mode = DELETE")
    with open_to_read(path) as source:
        write(source, path, change)
    for suffix in ("-wal", "-shm"):  # empty ones, which reading may have made
        Path(f"{path}{suffix}").unlink(missing_ok=True)


def _flush(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY if path.is_dir() else os.O_RDWR)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def verify(connection: sqlite3.Connection) -> None:
    if connection.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
        raise sqlite3.DatabaseError("it fails its integrity check")


def open_to_read(path: Path) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro", uri=True))
