"""Hybrid search over a journal. Importing this is light; LanceDB loads on first use."""

from journal_bot.recall.search.engine import Search
from journal_bot.recall.search.files import discard_index
from journal_bot.recall.search.results import Fit, Found, Hit

__all__ = ["Fit", "Found", "Hit", "Search", "discard_index"]
