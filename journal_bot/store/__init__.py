"""SQLite: the schema, the connection, and each user's view of it. Only this package has SQL."""

from journal_bot.store.database import OWNER, Store, is_storage_trouble, outgoing
from journal_bot.store.journal import Journal

__all__ = ["OWNER", "Journal", "Store", "is_storage_trouble", "outgoing"]
