"""Restoring under a diary, damaging a database, and loading one from a dump."""

import sqlite3
from contextlib import closing

from journal_bot.backup import recovery


def restore(diary, backup, meanwhile=lambda: None):
    diary._stop()
    del diary.engine
    try:
        meanwhile()
        return recovery.restore(diary.settings, backup, lambda: diary.now)
    finally:
        diary._start()


def damage(data_dir, table=None, holding=None):
    """Overwrites one page: the first of a table or index, or the first with these words."""
    path = data_dir / "journal.db"
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        root = db.execute("SELECT rootpage FROM sqlite_master WHERE name = ?", [table]).fetchone()
    page = root[0] - 1 if root else path.read_bytes().index(holding.encode()) // 4096
    with path.open("r+b") as file:
        file.seek(page * 4096)
        file.write(b"\xff" * 4096)


def load_dump(dump, path):
    path.parent.mkdir(parents=True, exist_ok=True)
    with closing(sqlite3.connect(path)) as db:
        db.executescript(dump.read_text(encoding="utf-8"))
    return path
