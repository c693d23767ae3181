"""A backup of any format, opened as journals. It keeps its format, for the version that made it."""

import sqlite3
from datetime import datetime

from sqlite_utils import Database

from journal_bot.settings import Settings
from journal_bot.store.database import OWNER
from journal_bot.store.journal import Journal
from journal_bot.store.models import User
from journal_bot.store.table import Table

_LATER_TABLES = {"undone": "id, user_id, parts", "forgotten": "user_id, digest"}


class Copy:
    def __init__(self, connection: sqlite3.Connection, settings: Settings, now: datetime) -> None:
        self.db, self._settings, self._now = (
            Database(connection, execute_plugins=False),
            settings,
            now,
        )
        self.users = Table(self.db, "users", User)
        self.db.execute("PRAGMA foreign_keys = ON")
        for name in _LATER_TABLES.keys() - self.db.table_names():
            self.db.execute(f"CREATE TEMP TABLE IF NOT EXISTS {name} ({_LATER_TABLES[name]})")

    def journal_of(self, user: User) -> Journal | None:
        """After a database was lost, a guest's number may have gone to someone else."""
        by_number = user.id == OWNER or user.telegram_id is None
        then = (
            self.users.get(user.id) if by_number else self.users.first(telegram_id=user.telegram_id)
        )
        return Journal(self.db, self._settings, then, self._now) if then else None
