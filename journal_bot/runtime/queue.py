"""The durable queue. Each user's lanes run side by side, and each lane in order."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import nullcontext
from itertools import count

from journal_bot.background import log_failure
from journal_bot.chat.frontend import Channel, TryLater
from journal_bot.chat.reminder import remind
from journal_bot.chat.turn import Chat
from journal_bot.chat.work import Finish
from journal_bot.store import Store, is_storage_trouble
from journal_bot.store.models import REPLY_JOB, Job
from journal_bot.texts import general as texts

log = logging.getLogger(__name__)
_ATTEMPTS = 3
_LONGEST_WAIT_SECONDS = 30


def back_off(failures: int) -> float:
    return float(min(0.25 * 2 ** min(failures, 10), _LONGEST_WAIT_SECONDS))


class Queue:
    def __init__(
        self, store: Store, channel: Channel, run: Callable[[Job], Awaitable[Finish | None]]
    ) -> None:
        self._store, self._run = store, run
        self._channel = channel
        self._lanes: dict[tuple[int, str], asyncio.Task[None]] = {}
        self._last_seen = 0

    def wake(self, from_the_start: bool = False) -> None:
        """Start a worker for each lane that has new jobs and none."""
        after = 0 if from_the_start else self._last_seen
        for id, user_id, name in self._store.jobs.lanes(self._channel.name, after):
            self._last_seen = max(self._last_seen, id)
            if (user_id, name) not in self._lanes:
                self._lanes[user_id, name] = asyncio.create_task(self._work_off(user_id, name))

    async def drained(self) -> None:
        self.wake()
        while self._lanes:
            await asyncio.wait(self._lanes.values())

    async def stop(self, grace_seconds: float) -> None:
        """What is cut short stays in the queue, and runs at the next start."""
        sending = [task for (_, name), task in self._lanes.items() if name.startswith(REPLY_JOB)]
        if sending:
            await asyncio.wait(sending, timeout=grace_seconds)
        workers = list(self._lanes.values())
        for worker in workers:
            worker.cancel()
        await asyncio.gather(*workers, return_exceptions=True)

    async def _work_off(self, user_id: int, name: str) -> None:
        jobs, channel, waits = self._store.jobs, self._channel.name, 0
        try:
            while job := jobs.first(user_id=user_id, lane=name, channel=channel, failed=False):
                try:
                    await self._finish(job, await self._run(job))
                    waits = 0
                except Exception as error:
                    if not isinstance(error, TryLater) and not is_storage_trouble(error):
                        log_failure(f"Job {job.id} ({job.kind})", error)
                        self._count_failure(job)
                    asked = error.seconds if isinstance(error, TryLater) else None
                    await asyncio.sleep(asked or back_off(waits))
                    waits += 1
                self.wake()
        except Exception as error:
            log_failure("A worker", error)  # the next tick starts another
        finally:
            del self._lanes[user_id, name]

    async def _finish(self, job: Job, finish: Finish | None) -> None:
        # Only the commit is retried, or a full disk would send one reply over and over.
        for failures in count():
            # To lose the note that a reply was sent is only to send it again.
            syncing = self._store.unsynced() if job.kind == REPLY_JOB else nullcontext()
            try:
                with syncing, self._store.transaction():
                    if self._store.jobs.get(job.id):  # else its entry was forgotten meanwhile
                        self._store.jobs.delete(id=job.id)
                        if finish:
                            finish(self._chat(job))
                return
            except Exception as error:
                if not is_storage_trouble(error):
                    raise
                await asyncio.sleep(back_off(failures))

    def _count_failure(self, job: Job) -> None:
        with self._store.transaction():
            set_aside = job.attempts + 1 >= _ATTEMPTS
            self._store.jobs.update(job, attempts=job.attempts + 1, failed=set_aside)
            if set_aside:
                log.error("Job %d (%s) is set aside", job.id, job.kind)
                if job.kind not in (REPLY_JOB, remind.kind):  # nobody is waiting on these
                    self._chat(job).say(texts.FAULT)

    def _chat(self, job: Job) -> Chat:
        chat = Chat(self._store, job.user_id, job.bot, self._channel)
        chat.thread, chat.journal.spoken = job.thread, job.language
        return chat
