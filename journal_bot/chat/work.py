"""What a slow job has to work with."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, closing
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from journal_bot.background import in_own_thread
from journal_bot.chat.frontend import FrontEnd
from journal_bot.chat.turn import Chat
from journal_bot.llm import ChatModel
from journal_bot.recall.reminders import Recall
from journal_bot.store import Journal, Store
from journal_bot.store.models import ANY_ENTRY, Job

_TYPING_LASTS_SECONDS = 4
Result = TypeVar("Result")
# What a job returns. It runs in the transaction that marks the job done.
Finish = Callable[[Chat], None]


@dataclass
class Work:
    """A job may read the journal; its `Finish` does the writing."""

    job: Job
    store: Store
    journal: Journal
    front_end: FrontEnd
    recall: Recall
    model: ChatModel
    lull: Callable[[], Awaitable[None]]  # returns when messages have stopped coming for a moment

    @property
    def data_dir(self) -> Path:
        return self.store.settings.data_dir

    async def aside(self, task: Callable[[Store], Result]) -> Result:
        """Off the event loop, and so with a connection of its own."""
        self.journal.seen.add(ANY_ENTRY)

        def run() -> Result:
            with closing(Store(self.store.settings, self.store.clock)) as store:
                return task(store)

        return await in_own_thread(run)

    @asynccontextmanager
    async def typing(self) -> AsyncIterator[None]:
        async def keep_typing() -> None:
            while True:
                await self.front_end.show_typing(self.journal.user, self.job.bot)
                await asyncio.sleep(_TYPING_LASTS_SECONDS)

        task = asyncio.create_task(keep_typing())
        try:
            yield
        finally:
            task.cancel()
