"""What comes with a message besides its words: its place in the chat, and its file."""

from journal_bot.chat.turn import Chat
from journal_bot.store.messages import Incoming
from journal_bot.store.models import Attachment, Entry, Link, Note


def keep(chat: Chat, message: Incoming, entry: Entry, note: Note | None = None) -> None:
    """Tie a user's message, and its file, to the entry or note that it went into."""
    if message.message_id is not None:
        chat.journal.links.add(
            Link(
                bot=chat.bot,
                message_id=message.message_id,
                entry_id=entry.id,
                note_id=note.id if note else None,
                text=message.text,
                album=message.album,
                at=message.at,
            )
        )
    for file in message.files:
        chat.journal.attachments.add(Attachment(entry_id=entry.id, kind=file.kind, file_id=file.id))
