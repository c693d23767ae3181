"""What runs by itself beside a front end: the tick, the daily backup, and the local model."""

import asyncio
import logging
from datetime import UTC, datetime, timedelta

from apscheduler.job import Job
from apscheduler.schedulers.asyncio import AsyncIOScheduler

from journal_bot.background import in_own_thread, surviving
from journal_bot.journal import access
from journal_bot.reading import reader
from journal_bot.runtime import inbox
from journal_bot.runtime.engine import Engine

log = logging.getLogger(__name__)
_TICK_SECONDS = 15
_LOOK_AFTER_SECONDS = 300
# Loading the index slows everything else, so what waited while we were off goes first.
_WARM_UP_AFTER_SECONDS = 0.3
_RETRY_DOWNLOAD_AFTER = timedelta(hours=1)


async def run(engine: Engine) -> None:
    """Until it is cancelled."""
    scheduler = AsyncIOScheduler(timezone=UTC)
    # Late is fine: after a suspend, the tick that was missed must still run.
    ticker = scheduler.add_job(
        _tick, "interval", [engine], seconds=_TICK_SECONDS, misfire_grace_time=None, coalesce=True
    )
    scheduler.start()
    try:
        async with asyncio.TaskGroup() as parts:
            parts.create_task(engine.watch_for_damage())
            parts.create_task(_tick(engine))
            parts.create_task(_look_after(engine, ticker))
            parts.create_task(_keep_search_ready(engine))
    finally:
        scheduler.shutdown(wait=False)


async def _tick(engine: Engine) -> None:
    with surviving("The tick"):
        await engine.tick([user.id for user in access.allowed_users(engine.store)])
        with engine.receiving():  # also takes up what `doctor --retry` put back
            inbox.prune(engine.store)


async def _look_after(engine: Engine, ticker: Job) -> None:
    await asyncio.sleep(_WARM_UP_AFTER_SECONDS)
    while True:
        await engine.look_after()
        await asyncio.sleep(_LOOK_AFTER_SECONDS)
        # The scheduler waits for a wall-clock time, which is far off if the clock was set back.
        ticker.modify(next_run_time=datetime.now(UTC))


async def _keep_search_ready(engine: Engine) -> None:
    await asyncio.sleep(_WARM_UP_AFTER_SECONDS)
    while not await engine.recall.fetch_embedder(log.info):
        await asyncio.sleep(_RETRY_DOWNLOAD_AFTER.total_seconds())
    with surviving("Loading the search"):
        await in_own_thread(reader.warm_up)
        await engine.recall.run(lambda search: search.warm_up())
    while True:
        await engine.recall.catch_up(log.info)
        await asyncio.sleep(_TICK_SECONDS)
