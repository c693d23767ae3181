"""SQLite: the schema, the connection, and each user's view of it."""

from journal_bot.store.database import OUTGOING, OWNER, Store, is_storage_trouble
from journal_bot.store.journal import NEWEST_FIRST, OLDEST_FIRST, Journal

__all__ = [
    "NEWEST_FIRST",
    "OLDEST_FIRST",
    "OUTGOING",
    "OWNER",
    "Journal",
    "Store",
    "is_storage_trouble",
]
