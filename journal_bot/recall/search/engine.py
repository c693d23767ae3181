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
        self,
        user_id: int,
        query: str,
        *,
        tag: str | None = None,
        exclude: int | None = None,
        asking: bool = False,
        subject: str | None = None,
    ) -> Found:
        """For someone who is `asking`, `hits` go by what the words say and not by the trap."""
        from journal_bot.recall.search.lessons import lessons
        from journal_bot.recall.search.query import SearchText
        from journal_bot.recall.search.ranking import best_first, score

        db, meaning, job = self._store.db, self._meaning, "answer" if asking else "remind"
        deadline = time.monotonic() + _EMBEDDING_SECONDS
        meaning.embed_waiting(_EMBEDDED_PER_SEARCH, user_id=user_id, deadline=deadline)
        text = SearchText.of(query, meaning, subject)
        found = self._index.candidates(user_id, text, tag, job, exclude)
        terms = {id: each for id, each in found.terms.items() if id != exclude}
        matches = score(db, user_id, text, terms, meaning.stored(list(terms)))
        best = best_first(matches, job, found.entries)[:_BEST]
        cards = islice(lessons(db, user_id, text, matches, meaning, exclude, found.lessons), _BEST)
        return Found(
            hits=[match.hit(job, found.entries) for match in best],
            lessons=[match.hit("remind", found.lessons) for match in cards],
            by_meaning=text.placed is not None,
        )

    def same_lesson(self, user_id: int, card_id: int) -> int | None:
        """Another saved card that teaches the same rule."""
        from journal_bot.recall.search.documents import read_documents
        from journal_bot.recall.search.twins import find_twin

        db, space = self._store.db, self._meaning.space()
        if not space or not (own := read_documents(db, [card_id])):
            return None
        near = self.find(user_id, own[0].views[2], exclude=card_id).lessons
        stored = self._meaning.stored([card_id, *(hit.entry_id for hit in near)])
        others = read_documents(db, list(stored.keys() - {card_id}))
        return find_twin(space, [*own, *others], stored) if others and card_id in stored else None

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
