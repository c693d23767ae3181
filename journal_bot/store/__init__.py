"""SQLite: the schema, the connection, and each user's view of it."""

from journal_bot.store.database import OWNER, Store, is_storage_trouble, outgoing
from journal_bot.store.journal import NEWEST_FIRST, OLDEST_FIRST, Journal

__all__ = [
    "NEWEST_FIRST",
    "OLDEST_FIRST",
    "OWNER",
    "Journal",
    "Store",
    "is_storage_trouble",
    "outgoing",
]
