"""Which lesson to bring back, if any: the search, off the event loop, and a model's last word."""

import asyncio
import logging
import re
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import timedelta
from functools import cache
from typing import Any, TypeVar

from pydantic import BaseModel

from journal_bot.background import in_own_thread, surviving
from journal_bot.cards import checks
from journal_bot.errors import JournalError
from journal_bot.journal import entries
from journal_bot.llm import ChatModel, excerpt, may_use_model
from journal_bot.reading import reader
from journal_bot.recall import backlog, embedder
from journal_bot.recall.search import Found, Hit, Search
from journal_bot.recall.search.processor import NoSearch
from journal_bot.store import Journal, Store
from journal_bot.store.models import MAX_ENTRY_LENGTH, Card

Result = TypeVar("Result")

BEST = 4
_EMBEDDED_AT_A_TIME = 16
_NOTHING = Found([], [], by_meaning=False)
_warn_once = cache(logging.getLogger(__name__).error)
_COOL_DOWN = timedelta(days=3)
_CITATION = re.compile(r"\[(\d{1,18})\]")


class Choice(BaseModel):
    card: int | None


class Answer(BaseModel):
    answer: str | None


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

    async def look_up(self, journal: Journal, query: str) -> Found:
        """For someone who asked: a #tag in the query keeps to that tag."""
        user_id, today = journal.user.id, journal.today

        def look(search: Search) -> Found:
            reading = reader.read(query, today)
            subject = query[slice(*reading.topic)] if reading.topic else None
            asking, tag = not reading.is_plan, next(iter(reading.tags), None)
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
        verdict = await self._judge(journal, text, found.lessons)
        if verdict is None:
            return local
        if not verdict:
            return None
        [hit] = verdict
        # A weak model picks a card whatever it is shown, so its pick counts for more than the
        # ranking's only if it then declines all the rest.
        rest = [other for other in found.lessons if other is not hit]
        if hit is not local and rest and await self._judge(journal, text, rest) != []:
            return local
        return Hit(hit.entry_id, hit.score, "remind", f"{hit.why}; chosen by the model")

    async def _judge(self, journal: Journal, text: str, lessons: list[Hit]) -> list[Hit] | None:
        """The one that the model would show, or an empty list. None if it gave no verdict."""
        numbered = dict(enumerate(lessons, 1))
        cards = [
            {"number": number, **_gist(card)}
            for number, hit in numbered.items()
            if (card := journal.cards.get(hit.entry_id))
        ]
        choice = await self._model.ask(
            journal,
            "judge",
            {"entry": excerpt(text, 1500), "cards": cards},
            Choice,
            check=lambda c: [] if c.card in (None, *numbered) else ["there is no such card"],
            fast=True,
            patience=0.2,
        )
        if choice is None:
            return None
        return [hit for number, hit in numbered.items() if number == choice.card]

    async def as_json(self, journal: Journal, query: str) -> dict[str, Any]:
        """The best four, good or not, led by the lesson that a new entry would have brought."""
        query = query[:MAX_ENTRY_LENGTH]
        if not query.strip():
            return {"query": query, "remind": False, "results": []}
        found = await self.look_up(journal, query)
        reminder = None
        reading = await asyncio.to_thread(reader.read, query, journal.today)
        if reading.kind in ("decision", "undecided"):
            # To a new entry, a #tag is a hint and no filter.
            as_entry = (
                found if reading.is_plan and not reading.tags else await self.find(journal, query)
            )
            reminder = await self.reminder(journal, query, as_entry)
        others = [hit for hit in found.hits if not reminder or hit.entry_id != reminder.entry_id]
        results = [
            entries.as_json(entry, journal.cards.get(entry.id)) | {"score": round(hit.score, 4)}
            for hit in [*filter(None, [reminder]), *others][:BEST]
            if (entry := journal.entries.get(hit.entry_id))
        ]
        return {"query": query, "remind": reminder is not None, "results": results}

    async def answer(self, journal: Journal, question: str, cards: list[Card]) -> str | None:
        """A model's answer from these cards, each claim citing one. Empty if none bears on it."""
        gists = {card.id: _gist(card) for card in cards}

        def check(reply: Answer) -> list[str]:
            if not reply.answer:
                return []
            cited = {int(number) for number in _CITATION.findall(reply.answer)}
            if not cited or not cited <= gists.keys():
                return ["cite the cards by their numbers, as [12]"]
            claims = _CITATION.sub("", reply.answer)
            source = "\n".join([question, *(text for id in cited for text in gists[id].values())])
            if invented := checks.inventions(claims, source):
                return [f"{', '.join(invented)} is on no card that you cite"]
            return ["it is too long"] if checks.rambles(claims, 700) else []

        material = {
            "question": excerpt(question, 1000),
            "cards": [{"number": id, **gist} for id, gist in gists.items()],
        }
        reply = await self._model.ask(
            journal, "answer", material, Answer, check=check, patience=0.5
        )
        return (reply.answer or "") if reply else None

    def close(self) -> None:
        """Waits for the search under way: LanceDB fails in a process that is exiting."""
        self._thread.submit(lambda: self._search.close() if self._search else None)
        self._thread.shutdown()


def is_cooling_down(journal: Journal, card_id: int) -> bool:
    return journal.reminders.shown_since(card_id, journal.now - _COOL_DOWN)


def fitting(found: Found) -> list[Hit]:
    """What is worth showing to someone who asked."""
    return [hit for hit in found.hits if hit.fit != "none"][:BEST]


def _gist(card: Card) -> dict[str, Any]:
    told = {name: text for name, text in card.fields().items() if name not in ("expected", "gap")}
    return {name: excerpt(text, 240) for name, text in told.items() if text}
