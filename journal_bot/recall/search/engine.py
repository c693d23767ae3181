"""The way in: finds entries, and keeps what they are found by up to date."""

import time
from collections.abc import Callable
from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING

from journal_bot.recall.search import heap
from journal_bot.recall.search.results import Found
from journal_bot.store import OWNER, Store

if TYPE_CHECKING:
    from journal_bot.recall.search.index import Index
    from journal_bot.recall.search.meaning import Meaning

_BEST = 8
# A search first embeds the newest entries that wait, within these limits; `catch_up` does the rest.
_EMBEDDED_PER_SEARCH = 32
_EMBEDDING_SECONDS = 2


class Search:
    """For one thread, with a Store of its own. It never downloads the embedder."""

    def __init__(self, store: Store) -> None:
        self._store = store
        heap.share_one_heap()

    @cached_property
    def _meaning(self) -> "Meaning":
        from journal_bot.recall.search.meaning import Meaning

        return Meaning(self._store)

    @cached_property
    def _index(self) -> "Index":
        from journal_bot.recall.search.index import Index

        return Index(self._store, self._meaning)

    def find(
        self, user_id: int, query: str, *, tag: str | None = None, exclude: int | None = None
    ) -> Found:
        from journal_bot.recall.search.lessons import lessons
        from journal_bot.recall.search.query import Query
        from journal_bot.recall.search.ranking import score

        db, meaning = self._store.db, self._meaning
        deadline = time.monotonic() + _EMBEDDING_SECONDS
        meaning.embed_waiting(_EMBEDDED_PER_SEARCH, user_id=user_id, deadline=deadline)
        asked = Query.of(query, meaning)
        found = self._index.candidates(user_id, asked, tag)
        terms = {id: text for id, text in found.terms.items() if id != exclude}
        matches = score(db, user_id, asked, terms, meaning.stored(list(terms)))
        cards = islice(lessons(db, user_id, asked, matches, meaning, exclude), _BEST)
        return Found(
            hits=[match.hit(among=found.entries) for match in matches[:_BEST]],
            lessons=[match.hit(among=found.lessons) for match in cards],
            by_meaning=asked.placed is not None,
        )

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

    def close(self) -> None:
        self._store.close()
