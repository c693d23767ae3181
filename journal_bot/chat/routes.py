"""How commands, buttons and slow jobs find the function that handles them."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, closing
from dataclasses import dataclass, field
from pathlib import Path
from typing import Protocol, TypeVar

from journal_bot.background import in_own_thread
from journal_bot.chat.messages import Reply
from journal_bot.chat.turn import Chat, Tap
from journal_bot.llm import ChatModel
from journal_bot.recall.reminders import Recall
from journal_bot.store import Journal, Store
from journal_bot.store.models import Bot, Channel, Job, User

_TYPING_LASTS_SECONDS = 4
Result = TypeVar("Result")


class TryLater(Exception):
    """The outside world is busy or away. The job waits, however long, and keeps its place."""

    def __init__(self, seconds: float | None = None) -> None:
        self.seconds = seconds


class Refused(Exception):
    """Refused for good, so trying again would only hold up what is behind it."""


class NeverStarted(Refused):
    """The user has not pressed Start on this bot."""


class FrontEnd(Protocol):
    channel: Channel

    async def send(self, user: User, reply: Reply, job_id: int) -> list[int]:
        """Deliver a reply. Returns the ids of the new messages, where messages have ids."""

    async def show_typing(self, user: User, bot: Bot) -> None: ...

    async def download(self, bot: Bot, file_id: str) -> bytes: ...


@dataclass
class Work:
    """What a slow job has to work with. It may read the journal; its `Finish` does the writing."""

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

        def run() -> Result:
            with closing(Store(self.store.settings, self.store.clock)) as store:
                return task(store)

        return await in_own_thread(run)

    @asynccontextmanager
    async def typing(self) -> AsyncIterator[None]:
        async def keep_typing() -> None:
            while True:
                await self.front_end.show_typing(self.journal.user, self.job.payload["bot"])
                await asyncio.sleep(_TYPING_LASTS_SECONDS)

        task = asyncio.create_task(keep_typing())
        try:
            yield
        finally:
            task.cancel()


# Runs in the transaction that marks the job done.
Finish = Callable[[Chat], None]
OnCommand = Callable[[Chat, str], None]
OnTap = Callable[[Chat, Tap], None]
OnJob = Callable[[Work], Awaitable[Finish | None]]
Handler = TypeVar("Handler")


@dataclass
class Routes:
    """Each module of a conversation fills one of these; `|` joins them."""

    commands: dict[str, OnCommand] = field(default_factory=dict)
    buttons: dict[str, OnTap] = field(default_factory=dict)
    jobs: dict[str, OnJob] = field(default_factory=dict)

    def command(self, name: str) -> Callable[[OnCommand], OnCommand]:
        return _register(self.commands, name)

    def button(self, action: str) -> Callable[[OnTap], OnTap]:
        return _register(self.buttons, action)

    def job(self, kind: str) -> Callable[[OnJob], OnJob]:
        return _register(self.jobs, kind)

    def __or__(self, other: "Routes") -> "Routes":
        return Routes(
            self.commands | other.commands, self.buttons | other.buttons, self.jobs | other.jobs
        )


def _register(table: dict[str, Handler], name: str) -> Callable[[Handler], Handler]:
    return lambda handler: table.setdefault(name, handler)
