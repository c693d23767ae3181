"""What a front end drives: messages in, a tick of the clock, and slow work in the background."""

import asyncio
import math
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from journal_bot.background import in_own_thread, surviving
from journal_bot.backup import rotation
from journal_bot.chat import dispatch, routes
from journal_bot.chat.frontend import FrontEnd
from journal_bot.chat.turn import Chat
from journal_bot.chat.work import Finish, Work
from journal_bot.llm import ChatModel
from journal_bot.reading import reader
from journal_bot.recall.reminders import Recall
from journal_bot.runtime import damage, inbox
from journal_bot.runtime.queue import Queue, back_off
from journal_bot.store import Store, is_storage_trouble
from journal_bot.store.messages import Incoming
from journal_bot.store.models import Job

_READ_AT_A_TIME = 8
_LULL_SECONDS = 0.03
_LONGEST_WAIT_FOR_A_LULL = 1


class Engine:
    def __init__(self, store: Store, front_end: FrontEnd) -> None:
        self.store, self._front_end = store, front_end
        self._model = ChatModel(store.settings)
        self.recall = Recall(store, self._model)
        self._last_message_at = -math.inf
        self._reader = ThreadPoolExecutor(1, "reader")
        self._draining: asyncio.Task[None] | None = None
        self.queue = Queue(store, front_end.channel, self._run)

    async def handle(self, user_id: int, *messages: Incoming) -> None:
        """For a front end that needs no inbox, because nothing has been confirmed to anyone."""
        await self._read([(user_id, message) for message in messages])
        for message in messages:
            inbox.handle(self.store, user_id, self._front_end.channel, message)
        self.queue.wake()

    @contextmanager
    def receiving(self) -> Iterator[None]:
        """Fill the inbox inside. That commits at once; what it holds is then read and handled."""
        with self.store.transaction():
            yield
        if not self._draining or self._draining.done():
            self._draining = asyncio.create_task(self._drain())

    async def _drain(self) -> None:
        failures = 0
        with surviving("Handling the inbox"):  # the next tick starts it again
            while batch := self.store.inbox.waiting(_READ_AT_A_TIME):
                self._last_message_at = time.monotonic()
                await self._read([(each.user_id, each.message) for each in batch if each.message])
                try:
                    inbox.drain(self.store, self._front_end.channel, batch)
                except Exception as error:
                    if not is_storage_trouble(error):
                        raise
                    await asyncio.sleep(back_off(failures := failures + 1))
                self._last_message_at = time.monotonic()
                self.queue.wake()
        self.queue.wake()

    async def _read(self, messages: list[tuple[int, Incoming]]) -> None:
        """Give each its reading, as of its day in the writer's zone, off the event loop."""
        todo = [
            (message, words, message.at.astimezone(self.store.journal(user_id).zone).date())
            for user_id, message in messages
            if (words := dispatch.words_to_read(message))
        ]

        def read() -> None:
            for message, words, day in todo:
                with surviving("Reading a message"):
                    message.reading = reader.read(words, day)

        if todo:
            await asyncio.wrap_future(self._reader.submit(read))

    async def drained(self) -> None:
        """Returns once every message is handled, and every job is done."""
        if self._draining:
            await self._draining
        await self.queue.drained()

    async def _lull(self) -> None:
        """A search competes for the processor with acknowledgements, which must go first."""
        deadline = time.monotonic() + _LONGEST_WAIT_FOR_A_LULL
        while time.monotonic() < min(self._last_message_at + _LULL_SECONDS, deadline):
            await asyncio.sleep(_LULL_SECONDS / 2)

    async def tick(self, user_ids: list[int]) -> None:
        for user_id in user_ids:
            with surviving("Checking what is due"), self.store.transaction():
                dispatch.tick(Chat(self.store, user_id, "reviewer", self._front_end.channel))
            await asyncio.sleep(0)
        self.queue.wake(from_the_start=True)

    async def look_after(self) -> None:
        """The daily backup, and any forgetting that a crash cut short."""
        with surviving("Backing up"):
            settings, clock = self.store.settings, self.store.clock
            if not await in_own_thread(lambda: rotation.look_after(settings, clock)):
                await damage.tell_owner(self.store, self._front_end)

    async def watch_for_damage(self) -> None:
        await damage.watch(self.store, self._front_end)

    async def close(self) -> None:
        if self._draining:
            self._draining.cancel()  # what it has not handled stays in the inbox
        self._reader.shutdown(wait=False)
        await self.queue.stop(grace_seconds=2)
        self.recall.close()
        await self._model.close()

    async def _run(self, job: Job) -> Finish | None:
        journal = self.store.journal(job.user_id)
        journal.spoken = job.language
        work = Work(job, self.store, journal, self._front_end, self.recall, self._model, self._lull)
        if not (result := await routes.tasks[job.kind].run(work)):
            return None

        def finish(chat: Chat) -> None:
            chat.journal.seen |= journal.seen
            dispatch.finish(chat, result)

        return finish
