"""Which bot the journal's message ids belong to. With a new bot they start again."""

from journal_bot.store import Store
from journal_bot.store.models import REPLY_JOB, Bot


def note_username(store: Store, bot: Bot, username: str) -> None:
    # A journal from before ids were stored knows its bot by the username alone.
    if (old := store.fact(f"{bot}_username")) and not store.fact(f"{bot}_id"):
        store.set_fact(f"{bot}_id", f"@{old}")
    store.set_fact(f"{bot}_username", username)


def note_start(store: Store, bot: Bot, id: int, username: str) -> None:
    note_username(store, bot, username)
    if store.fact(f"{bot}_id") not in (None, str(id), f"@{username}"):
        _drop_message_ids(store, bot)
    store.set_fact(f"{bot}_id", str(id))


def _drop_message_ids(store: Store, bot: Bot) -> None:
    for user in store.users.where():
        links = store.journal(user.id).links
        for link in links.where(bot=bot):
            links.update(link, message_id=0)  # the row stays: it says which words came together
    for job in store.jobs.where(bot=bot, kind=REPLY_JOB):
        store.jobs.update(job, payload={"reply": job.payload["reply"] | {"replaces": None}})
    for received in store.inbox.unhandled():
        if (message := received.message) and message.bot == bot:
            message.message_id = message.reply_to = message.follows = None
            store.inbox.update(received, message=message)
