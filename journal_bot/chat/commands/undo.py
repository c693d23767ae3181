"""Taking back an entry that was just written."""

from journal_bot.chat.routes import button, command
from journal_bot.chat.turn import Chat
from journal_bot.journal import entries
from journal_bot.store.models import Entry
from journal_bot.texts import recorder as texts


@command("undo")
def undo_latest(chat: Chat, _: str) -> None:
    entry = chat.journal.entries.latest()
    # Unlike the button, the command does not show what it would remove, so it keeps to today.
    if entry and entry.written_at.astimezone(chat.journal.zone).date() == chat.journal.today:
        undo(chat, entry)
    else:
        chat.say(texts.NOTHING_TO_UNDO)


@button("undo")
def undo(chat: Chat, entry: Entry) -> None:
    if not entries.is_untouched(chat.journal, entry):
        chat.say(texts.TOO_LATE_TO_UNDO(id=entry.id))
        return
    entries.remove(chat.journal, entry)
    chat.replace(texts.UNDONE)
