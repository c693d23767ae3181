"""When the database is damaged: messages that go past the queue, which is in that database."""

import asyncio
import logging
import sqlite3

from journal_bot.background import surviving
from journal_bot.chat.frontend import FrontEnd
from journal_bot.store import OWNER, Store
from journal_bot.store.messages import Reply
from journal_bot.store.models import Bot, User
from journal_bot.texts import Text, render
from journal_bot.texts import damage as texts

log = logging.getLogger(__name__)
_TIME_TO_HANDLE_SECONDS = 0.5  # for messages that the damage does not hold up
WAY_OUT = texts.DAMAGED.en


async def tell_owner(store: Store, front_end: FrontEnd) -> None:
    """Once a day, however often the process starts. If it cannot be sent, the next call tries."""
    told, today = store.settings.data_dir / "damage-reported", f"{store.clock():%Y-%m-%d}"
    with surviving("Telling the owner of the damage"):
        if not (told.exists() and told.read_text() == today):
            log.error(WAY_OUT)
            await _say(store, front_end, OWNER, "recorder", texts.DAMAGED)
            told.write_text(today)


async def watch(store: Store, front_end: FrontEnd) -> None:
    """A message that runs into damage waits in the inbox for the restore. Its sender is told."""
    met, last_told = asyncio.Event(), 0
    store.on_damage = met.set
    while await met.wait():
        await asyncio.sleep(_TIME_TO_HANDLE_SECONDS)
        met.clear()
        await tell_owner(store, front_end)
        with surviving("Reading the inbox"):
            kept = [one for one in store.inbox.unhandled() if one.id > last_told]
            last_told = kept[-1].id if kept else last_told
            for user_id, bot in {(one.user_id, one.message.bot) for one in kept if one.message}:
                with surviving("Saying that a message is kept"):
                    await _say(store, front_end, user_id, bot, texts.KEPT)


async def _say(store: Store, front_end: FrontEnd, user_id: int, bot: Bot, text: Text) -> None:
    try:
        journal = store.journal(user_id)
        user, words = journal.user, render(text, journal.language, journal.today)
    except sqlite3.DatabaseError:
        if user_id != OWNER or not store.settings.allowed_users:
            raise
        user, words = User(telegram_id=store.settings.allowed_users[0]), text.en
    await front_end.send(user, Reply(bot=bot, text=words), 0)
