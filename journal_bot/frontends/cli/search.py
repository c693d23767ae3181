"""`journal-bot recall`: it waits for the embedder and the index, then answers."""

import asyncio
from pathlib import Path
from typing import Any, Self

from tqdm import tqdm

from journal_bot.chat import views
from journal_bot.chat.frontend import Channel
from journal_bot.chat.turn import Chat
from journal_bot.errors import JournalError
from journal_bot.frontends.terminal.console import progress
from journal_bot.journal import entries
from journal_bot.llm import ChatModel
from journal_bot.recall import backlog, embedder
from journal_bot.recall.reminders import Recall, fitting
from journal_bot.recall.search import Search
from journal_bot.store import OWNER, Store
from journal_bot.store.models import Card
from journal_bot.texts import calendar as texts
from journal_bot.transfer.formats import calendar
from journal_bot.words import clip


class Searcher:
    def __init__(self, store: Store) -> None:
        self._store, self._model = store, ChatModel(store.settings)
        self._recall = Recall(store, self._model)
        self._runner = asyncio.Runner()

    def __enter__(self) -> Self:
        if self._store.journal().entries.first():
            try:
                embedder.prepare(self._store.settings, progress)
            except JournalError as error:
                progress(f"{error} Searching by keyword only.")
            backlog.read_all(self._store)
            self._runner.run(self._recall.run(catch_up))
        return self

    def __exit__(self, *_: object) -> None:
        self._recall.close()
        self._runner.run(self._model.close())
        self._runner.close()

    def as_json(self, query: str) -> dict[str, Any]:
        return self._runner.run(self._recall.as_json(self._store.journal(), query))

    def as_text(self, query: str) -> str:
        chat = Chat(self._store, OWNER, "recorder", Channel("terminal"))
        found = self._runner.run(self._recall.look_up(chat.journal, query))
        return views.results(chat, fitting(found)).text

    def calendar_as_json(self, path: Path) -> list[dict[str, Any]]:
        journal = self._store.journal()
        return [
            {
                "title": event.title,
                "day": event.day and event.day.isoformat(),
                "lessons": [
                    entries.as_json(entry, card)
                    for card in cards
                    if (entry := journal.entries.get(card.id))
                ],
            }
            for event, cards in self._lessons_for(path)
        ]

    def calendar_as_text(self, path: Path) -> str:
        chat, events = (
            Chat(self._store, OWNER, "recorder", Channel("terminal")),
            self._lessons_for(path),
        )
        blocks = [
            chat.words(
                chat.words(event.day, clip(event.title, 100)),
                *(line for card in cards for line in views.lesson_lines(chat, card)),
                between="\n",
            )
            for event, cards in events
            if cards
        ]
        if not blocks:
            return chat.words(texts.NONE_APPLY if events else texts.NOTHING_COMING)
        others = len(events) - len(blocks)
        return chat.words(*blocks, others > 0 and texts.NO_LESSONS(n=others), between="\n\n")

    def _lessons_for(self, path: Path) -> list[tuple[calendar.Coming, list[Card]]]:
        journal = self._store.journal()

        def lessons(event: calendar.Coming) -> list[Card]:
            search = self._recall.find(journal, f"{event.title}. {event.details}".rstrip(". "))
            hits = [hit for hit in self._runner.run(search).lessons[:2] if hit.fit != "none"]
            return [card for hit in hits if (card := journal.cards.get(hit.entry_id))]

        return [
            (each, lessons(each)) for each in calendar.coming(path, journal.today, journal.zone)
        ]


def catch_up(search: Search) -> None:
    with tqdm(desc="Indexing", unit=" entries", delay=1, leave=False) as bar:

        def advance(done: int, total: int) -> None:
            bar.total = total
            bar.update(done - bar.n)

        search.catch_up(progress=advance)
