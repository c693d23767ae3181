"""What `run` does for agents: the timer over their folders and, if a port is set, HTTP.

It has a thread and a search of its own, so a busy agent holds up no one's chat, and the lessons
are served while Telegram is out of reach.
"""

import asyncio
import logging
import signal
import socket
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress

from anyio.from_thread import start_blocking_portal

from journal_bot.agents.watch import Watcher
from journal_bot.background import in_own_thread, surviving
from journal_bot.backup import rotation
from journal_bot.llm import ChatModel
from journal_bot.recall.reminders import Recall
from journal_bot.runtime import damage
from journal_bot.store import Store
from journal_bot.store.agents import agent_table
from journal_bot.store.instance import only_instance

log = logging.getLogger(__name__)
_LOOK_SECONDS = 600
_INDEX_SECONDS = 15
_BACKUP_SECONDS = 300


def is_wanted(store: Store) -> bool:
    return bool(store.settings.http_port) or any(a.folder for a in agent_table(store).where())


@contextmanager
def beside_the_bots(store: Store) -> Iterator[None]:
    with start_blocking_portal() as portal:
        tasks = [portal.start_task_soon(_watch, Watcher(store.settings, store.clock))]
        try:
            if store.settings.http_port:
                from journal_bot.frontends.http.server import listen

                tasks.append(portal.start_task_soon(_serve_http, store, listen(store.settings)))
            yield
        finally:
            for task in tasks:
                task.cancel()


def run_alone(store: Store) -> None:
    """Until SIGTERM or SIGINT. With no bots to do it, this takes the daily backup."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt), only_instance(store.settings), beside_the_bots(store):
        log.info("Running for agents only: no Telegram token is set.")
        while True:
            with surviving("Backing up"):
                if not rotation.look_after(store.settings, store.clock):
                    log.error(damage.WAY_OUT)
            time.sleep(_BACKUP_SECONDS)
    log.info("Stopped.")


async def _watch(watcher: Watcher) -> None:
    await asyncio.sleep(1)  # a second `run` has been turned away by now
    while True:
        with surviving("Looking at agents' folders"):
            await in_own_thread(watcher.look)
        await asyncio.sleep(_LOOK_SECONDS)


async def _serve_http(main: Store, listener: socket.socket) -> None:
    from journal_bot.frontends.http.server import new_server

    with (
        surviving("Serving HTTP"),
        closing(Store(main.settings, main.clock)) as store,
        closing(Recall(store, ChatModel(store.settings))) as recall,
    ):
        log.info("Serving lessons on %s, port %d.", *listener.getsockname()[:2])
        async with asyncio.TaskGroup() as parts:
            parts.create_task(new_server(store, recall).serve([listener]))
            await recall.fetch_embedder(log.info)
            with surviving("Loading the search"):
                await recall.run(lambda search: search.warm_up())
            while True:
                await recall.catch_up(log.info)
                await asyncio.sleep(_INDEX_SECONDS)
