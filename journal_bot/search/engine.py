"""The way in: finds entries, and keeps what they are found by up to date."""

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING

from journal_bot.search.results import Found
from journal_bot.store import OWNER, Store

if TYPE_CHECKING:
    from journal_bot.search.index import Index
    from journal_bot.search.meaning import Meaning

# A search embeds this many waiting entries, the newest; `catch_up` does the rest.
_EMBEDDED_PER_SEARCH = 16


class Search:
    """For one thread, with a Store of its own. It never downloads the embedder."""

    def __init__(self, store: Store) -> None:
        self._store = store

    @cached_property
    def _meaning(self) -> "Meaning":
        from journal_bot.search.meaning import Meaning

        return Meaning(self._store)

    @cached_property
    def _index(self) -> "Index":
        from journal_bot.search.index import Index

        return Index(self._store, self._meaning.name)

    def find(
        self, user_id: int, query: str, *, tag: str | None = None, exclude: int | None = None
    ) -> Found:
        from journal_bot.search.ranking import Query, rank

        self._meaning.embed_waiting(_EMBEDDED_PER_SEARCH, user_id=user_id)
        asked = Query.of(query, self._meaning)
        candidates = self._index.candidates(user_id, asked.terms, asked.vectors, tag, exclude)
        return rank(self._store.journal(user_id), asked, candidates, self._meaning)

    def catch_up(
        self, limit: int | None = None, progress: Callable[[int, int], None] | None = None
    ) -> int:
        """Embed up to `limit` entries and index every change. `progress` gets (done, total).

        Returns how many entries another call could embed: none while there is no embedder.
        """
        waiting = self._meaning.embed_waiting(limit, progress=progress)
        self._index.catch_up()
        return waiting

    def warm_up(self) -> None:
        """Load now what the first search would have to wait for."""
        self.find(OWNER, "warm up")
