"""When the database is damaged: messages that go past the queue, which is in that database."""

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
WAY_OUT = texts.DAMAGED.en


async def tell_owner(store: Store, front_end: FrontEnd) -> None:
    """Once a day, however often the process starts. If it cannot be sent, the next call tries."""
    told, today = store.settings.data_dir / "damage-reported", f"{store.clock():%Y-%m-%d}"
    with surviving("Telling the owner of the damage"):
        if not (told.exists() and told.read_text() == today):
            log.error(WAY_OUT)
            await say(store, front_end, OWNER, "recorder", texts.DAMAGED)
            told.write_text(today)


async def say(store: Store, front_end: FrontEnd, user_id: int, bot: Bot, text: Text) -> None:
    try:
        journal = store.journal(user_id)
        user, words = journal.user, render(text, journal.language, journal.today)
    except sqlite3.DatabaseError:
        if user_id != OWNER or not store.settings.allowed_users:
            raise
        user, words = User(telegram_id=store.settings.allowed_users[0]), text.en
    await front_end.send(user, Reply(bot=bot, text=words), 0)
