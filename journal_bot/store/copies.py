"""A backup of any format, opened as journals. It keeps its format, for the version that made it."""

import sqlite3

from sqlite_utils import Database

from journal_bot.store.database import OWNER, Store
from journal_bot.store.journal import Journal
from journal_bot.store.models import User
from journal_bot.store.table import Table


class Copy:
    def __init__(self, connection: sqlite3.Connection, store: Store) -> None:
        self.db, self._store = Database(connection, execute_plugins=False), store
        self._users = Table(self.db, "users", User)
        self.db.execute("PRAGMA foreign_keys = ON")
        # Tables of a later format are there and empty, until the connection closes.
        for name in set(store.db.table_names()) - {*self.db.table_names(), "sqlite_sequence"}:
            columns = '", "'.join(column.name for column in store.db.table(name).columns)
            self.db.execute(f'CREATE TEMP TABLE {name} ("{columns}")')

    def journal_of(self, user: User) -> Journal | None:
        """After a database was lost, a guest's number may have gone to someone else."""
        if user.id == OWNER or user.telegram_id is None:
            then = self._users.get(user.id)
        else:
            then = self._users.first(telegram_id=user.telegram_id)
        return Journal(self.db, self._store.settings, then, self._store.clock()) if then else None
