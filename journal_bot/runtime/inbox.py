"""Every message passes through here, so that it is handled once, and kept if that fails."""

from datetime import timedelta

from journal_bot.background import log_failure
from journal_bot.chat import dispatch
from journal_bot.chat.frontend import Channel
from journal_bot.chat.turn import Chat
from journal_bot.store import Store, is_storage_trouble
from journal_bot.store.messages import Incoming, Received

# Telegram repeats an unconfirmed update for a day at most.
_KEYS_KEPT_FOR = timedelta(days=3)


def drain(store: Store, channel: Channel, batch: list[Received]) -> None:
    """Handle these, in one commit. One that was changed meanwhile is left for the next batch."""
    with store.transaction():
        for received in batch:
            now = store.inbox.get(received.id)
            if (
                now
                and now.message
                and received.message
                and now.message.text == received.message.text
            ):
                if _is_kept(store, received.user_id, channel, received.message):
                    store.inbox.update(received, message=None)
                else:
                    store.inbox.update(received, failed=True)


def _is_kept(store: Store, user_id: int, channel: Channel, message: Incoming) -> bool:
    try:
        handle(store, user_id, channel, message)
    except Exception as error:
        if is_storage_trouble(error):
            raise
        log_failure("Keeping a message", error)
        return False
    return True


def handle(store: Store, user_id: int, channel: Channel, message: Incoming) -> None:
    """One message, whole or not at all. After a fault, it is kept with nothing read from it."""
    try:
        with store.transaction():
            dispatch.handle(Chat(store, user_id, message.bot, channel), message)
    except Exception as error:
        if is_storage_trouble(error):
            raise
        log_failure("Handling a message", error)
        with store.transaction():
            dispatch.keep_after_fault(Chat(store, user_id, message.bot, channel), message)


def prune(store: Store) -> None:
    store.inbox.drop_keys_before(store.clock() - _KEYS_KEPT_FOR)
