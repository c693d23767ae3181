"""`journal-bot recall`: it waits for the embedder and the index, then answers."""

import asyncio
from typing import Any, Self

from tqdm import tqdm

from journal_bot.chat import views
from journal_bot.chat.frontend import Channel
from journal_bot.chat.turn import Chat
from journal_bot.errors import JournalError
from journal_bot.frontends.terminal.console import progress
from journal_bot.llm import ChatModel
from journal_bot.recall import backlog, embedder
from journal_bot.recall.reminders import Recall, fitting
from journal_bot.recall.search import Search
from journal_bot.store import OWNER, Store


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


def catch_up(search: Search) -> None:
    with tqdm(desc="Indexing", unit=" entries", delay=1, leave=False) as bar:

        def advance(done: int, total: int) -> None:
            bar.total = total
            bar.update(done - bar.n)

        search.catch_up(progress=advance)
