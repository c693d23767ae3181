"""Which lesson to bring back, if any: the search, off the event loop, and a model's last word."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import timedelta
from functools import cache
from typing import Any, TypeVar

from journal_bot.background import in_own_thread, surviving
from journal_bot.errors import JournalError
from journal_bot.journal import entries
from journal_bot.llm import ChatModel, may_use_model
from journal_bot.reading import reader
from journal_bot.reading.reading import Reading
from journal_bot.recall import backlog, embedder, judge, news
from journal_bot.recall.search import Found, Hit, Search
from journal_bot.recall.search.processor import NoSearch
from journal_bot.store import Journal, Store
from journal_bot.store.models import MAX_ENTRY_LENGTH, Card

Result = TypeVar("Result")

BEST = 4
_FAINTEST_CHANCE = 0.03
_EMBEDDED_AT_A_TIME = 16
_LONGEST_KEYWORD_BYTES = 16
_NOTHING = Found([], [], by_meaning=False)
_warn_once = cache(logging.getLogger(__name__).error)
_COOL_DOWN = timedelta(days=3)


class Recall:
    def __init__(self, store: Store, model: ChatModel) -> None:
        self._store, self._model = store, model
        self._settings, self._clock = store.settings, store.clock
        self._search: Search | None = None
        # One thread, since a SQLite connection belongs to the thread that opened it.
        self._thread = ThreadPoolExecutor(1, "search")

    async def run(self, use: Callable[[Search], Result]) -> Result:
        def in_thread() -> Result:
            self._search = self._search or Search(Store(self._settings, self._clock))
            return use(self._search)

        return await asyncio.wrap_future(self._thread.submit(in_thread))

    async def fetch_embedder(self, progress: Callable[[str], None]) -> bool:
        try:
            await in_own_thread(lambda: embedder.prepare(self._settings, progress))
        except JournalError as error:
            progress(str(error))
            return False
        return True

    async def catch_up(self, progress: Callable[[str], None]) -> None:
        """Index what waits, a little at a time so that searches get their turn."""
        if self._store.next_unread():
            with surviving("Reading earlier entries"):
                await in_own_thread(self._read_backlog)
        with surviving("Indexing"):
            before = None
            while left := await self._if_able(lambda s: s.catch_up(_EMBEDDED_AT_A_TIME)):
                if left == before:
                    return
                if left >= 100 and (before is None or left // 1000 != before // 1000):
                    progress(f"Indexing: {left:,} entries to go")
                before = left

    def _read_backlog(self) -> None:
        with closing(Store(self._settings, self._clock)) as store:
            backlog.read_all(store)

    async def find(
        self, journal: Journal, text: str, *, tag: str | None = None, exclude: int | None = None
    ) -> Found:
        user_id = journal.user.id
        found = await self._if_able(lambda s: s.find(user_id, text, tag=tag, exclude=exclude))
        return found or _NOTHING

    async def look_up(self, journal: Journal, query: str, known: Reading | None = None) -> Found:
        """For someone who asked: a #tag in the query keeps to that tag."""
        user_id, today = journal.user.id, journal.today

        def look(search: Search) -> Found:
            reading = known or reader.read(query, today)
            subject = query[slice(*reading.topic)] if reading.topic else None
            asking = not reading.is_plan or len(query.encode()) <= _LONGEST_KEYWORD_BYTES
            tag = next(iter(reading.tags), None)
            return search.find(user_id, query, tag=tag, asking=asking, subject=subject)

        return await self._if_able(look) or _NOTHING

    async def same_lesson(self, journal: Journal, card: Card) -> int | None:
        """Another saved card that teaches the same rule, in any words and any area."""
        user_id = journal.user.id
        return await self._if_able(lambda search: search.same_lesson(user_id, card.id))

    async def _if_able(self, use: Callable[[Search], Result]) -> Result | None:
        try:
            return await self.run(use)
        except NoSearch as error:
            _warn_once(str(error))
            return None

    async def reminder(self, journal: Journal, text: str, found: Found) -> Hit | None:
        """The one lesson worth showing unasked. Without a model's verdict, the local one stands."""
        best = found.lessons[0] if found.lessons else None
        local = best if best and best.fit == "remind" else None
        any_chance = any(hit.fit != "none" for hit in found.lessons)
        if not any_chance or not may_use_model(journal):
            return local
        return await judge.choose(self._model, journal, text, found.lessons, otherwise=local)

    async def as_json(self, journal: Journal, query: str) -> dict[str, Any]:
        """The best four, good or not, led by the lesson that a new entry would have brought."""
        query = query[:MAX_ENTRY_LENGTH]
        if not query.strip():
            return {"query": query, "remind": False, "results": []}
        reading = await asyncio.to_thread(reader.read, query, journal.today)
        found, reminder = await self.look_up(journal, query, reading), None
        entry = entries.compose(query, journal.now, reading)
        among = news.candidates(journal, entry) if news.might_be_news(entry) else []
        if entry.kind != "question" and not await asyncio.to_thread(news.is_news, entry, among):
            # To a new entry, a #tag is a hint and no filter.
            as_entry = (
                found if reading.is_plan and not reading.tags else await self.find(journal, query)
            )
            reminder = await self.reminder(journal, query, as_entry)
        others = [hit for hit in found.hits if not reminder or hit.entry_id != reminder.entry_id]
        results = [
            entries.as_json(each, journal.cards.get(each.id)) | {"score": round(hit.score, 4)}
            for hit in [*filter(None, [reminder]), *others][:BEST]
            if (each := journal.entries.get(hit.entry_id))
        ]
        return {"query": query, "remind": reminder is not None, "results": results}

    def close(self) -> None:
        """Waits for the search under way: LanceDB fails in a process that is exiting."""
        self._thread.submit(lambda: self._search.close() if self._search else None)
        self._thread.shutdown()


def is_cooling_down(journal: Journal, card_id: int) -> bool:
    return journal.reminders.shown_since(card_id, journal.now - _COOL_DOWN)


def fitting(found: Found) -> list[Hit]:
    """What is worth showing to someone who asked."""
    return [hit for hit in found.hits if hit.fit != "none"][:BEST]


def nearest(found: Found) -> list[Hit]:
    """For when nothing fits: a question in another language shares no word with its answer."""
    return [hit for hit in found.hits[:1] if hit.score >= _FAINTEST_CHANCE]
