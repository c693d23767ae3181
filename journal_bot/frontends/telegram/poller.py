"""Long polling that loses nothing: an update is confirmed only after it is committed.

The library's own Updater confirms an update once it is in memory, where a crash loses it.
"""

import asyncio
import logging
from collections.abc import Coroutine
from contextlib import suppress
from datetime import datetime, timedelta
from typing import Any

from telegram import error as errors

from journal_bot.chat.turn import Chat
from journal_bot.frontends.telegram import updates
from journal_bot.frontends.telegram.bots import Bots, rejected
from journal_bot.frontends.telegram.content import Json
from journal_bot.journal import access
from journal_bot.runtime import Engine
from journal_bot.runtime.queue import back_off
from journal_bot.store import is_storage_trouble
from journal_bot.store.models import Bot
from journal_bot.texts import general as texts
from journal_bot.texts import render

log = logging.getLogger(__name__)
_POLL_SECONDS = 25
_TELEGRAM_KEEPS_UPDATES_FOR = timedelta(hours=24)
_NOTE_BEING_ONLINE_EVERY = timedelta(minutes=5)
_LONGEST_WAIT_SECONDS = 8


class Poller:
    def __init__(self, name: Bot, bots: Bots, engine: Engine) -> None:
        self._name: Bot = name
        self._bots, self._engine, self._store = bots, engine, engine.store
        self._errands: set[asyncio.Task[None]] = set()
        self._told_it_is_private: set[int] = set()

    async def run(self) -> None:
        # No offset is stored: without one Telegram repeats what is unconfirmed, and keys dedupe.
        offset, failures = None, 0
        while True:
            try:
                batch = await self._fetch(offset)
                self._receive(batch)
                offset, failures = (batch[-1]["update_id"] + 1 if batch else None), 0
                # The replies go out before the next poll takes its share of the processor.
                await asyncio.sleep(0)
            except (errors.InvalidToken, errors.EndPointNotFound):
                raise rejected(self._name) from None
            except Exception as error:
                if not isinstance(error, errors.TelegramError) and not is_storage_trouble(error):
                    raise
                if failures % 20 == 0:
                    log.warning("The %s %s; trying again.", self._name, _trouble(error))
                await asyncio.sleep(min(back_off(failures), _LONGEST_WAIT_SECONDS))
                # By the time a poll works, ids may have started again below the offset, which
                # would then confirm what was never read.
                offset, failures = None, failures + 1

    async def _fetch(self, offset: int | None) -> list[Json]:
        asked = {"offset": offset, "timeout": _POLL_SECONDS, "allowed_updates": updates.KINDS}
        batch: list[Json] = await self._bots[self._name].do_api_request(
            "getUpdates", asked, read_timeout=_POLL_SECONDS + 10
        )
        return batch

    def _receive(self, batch: list[Json]) -> None:
        store, now = self._store, self._store.clock()
        with self._engine.receiving():
            if self._name == "recorder":
                self._note_being_online(now)
            for update in filter(None, (updates.read(self._name, raw, now) for raw in batch)):
                if user := access.admit(store, update.sender, update.name, update.start_code):
                    store.inbox.put(user.id, update.key, update.message, now)
                elif update.start_code is not None:
                    self._in_background(self._turn_away(update))
                if update.tap_id:
                    self._in_background(self._bots.confirm_tap(self._name, update.tap_id))

    def _note_being_online(self, now: datetime) -> None:
        stored = self._store.fact("last_online")
        last = datetime.fromisoformat(stored) if stored else None
        if last and abs(now - last) < _NOTE_BEING_ONLINE_EVERY:
            return
        self._store.set_fact("last_online", now.isoformat())
        if last and now - last > _TELEGRAM_KEEPS_UPDATES_FOR:
            for user in access.allowed_users(self._store):
                chat = Chat(self._store, user.id, "recorder", self._bots.channel)
                start, end = (moment.astimezone(chat.journal.zone).date() for moment in (last, now))
                chat.say(texts.WAS_OFFLINE(start=start, end=end))

    async def _turn_away(self, stranger: updates.Update) -> None:
        """Once each, and past the outbox, since nothing of a stranger's is stored."""
        told = self._told_it_is_private
        if stranger.sender in told or len(told) >= 1000:
            return
        told.add(stranger.sender)
        language, today = stranger.message.app_language or "en", stranger.message.at.date()
        with suppress(errors.TelegramError):
            text = render(texts.PRIVATE(id=stranger.sender), language, today)
            await self._bots[self._name].send_message(
                stranger.sender, text, message_thread_id=stranger.message.thread
            )

    def _in_background(self, errand: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(errand)
        self._errands.add(task)
        task.add_done_callback(self._errands.discard)


def _trouble(error: Exception) -> str:
    if isinstance(error, errors.Conflict):
        return "token is in use by another program"
    if isinstance(error, errors.TelegramError):
        return "cannot reach Telegram"
    return "cannot write to the data directory (is the disk full?), so its messages wait"
