"""Every message passes through here, so that it is handled once, and kept if that fails."""

from datetime import timedelta

from journal_bot.background import log_failure
from journal_bot.chat import dispatch
from journal_bot.chat.frontend import Channel
from journal_bot.chat.turn import Chat
from journal_bot.store import Store, is_storage_trouble
from journal_bot.store.messages import Incoming
from journal_bot.store.models import Entry
from journal_bot.texts import general as texts

# Telegram repeats an unconfirmed update for a day at most.
_KEYS_KEPT_FOR = timedelta(days=3)


def drain(store: Store, channel: Channel) -> int:
    """Handle what waits, oldest first, and say how many."""
    handled = 0
    while waiting := store.inbox.waiting(limit=1):
        [received] = waiting
        assert received.message
        with store.transaction():
            try:
                kept = handle(store, received.user_id, channel, received.message)
            except Exception as error:
                if is_storage_trouble(error):
                    raise
                log_failure(f"Keeping message {received.id}", error)
                kept = False
            if kept:
                store.inbox.update(received, message=None)
            else:
                store.inbox.update(received, failed=True)
        handled += 1
    return handled


def handle(store: Store, user_id: int, channel: Channel, message: Incoming) -> bool:
    """One message, whole or not at all. False if a fault left its content nowhere else."""
    try:
        with store.transaction():
            dispatch.handle(Chat(store, user_id, message.bot, channel), message)
        return True
    except Exception as error:
        if is_storage_trouble(error):
            raise
        log_failure("Handling a message", error)
    with store.transaction():
        chat = Chat(store, user_id, message.bot, channel)
        if message.text and not message.command:
            # With nothing read from it, since reading may be what failed.
            at = message.at.astimezone(chat.journal.zone)
            entry = Entry(text=message.text, written_at=at, decided_on=at.date())
            chat.say(texts.KEPT_AFTER_FAULT(id=chat.journal.entries.add(entry).id))
        else:
            chat.say(texts.FAULT)
    return not message.file_kind


def prune(store: Store) -> None:
    store.inbox.drop_keys_before(store.clock() - _KEYS_KEPT_FOR)
