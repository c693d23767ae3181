"""Words typed at a draft."""

from typing import Literal

from journal_bot.capture import cues
from journal_bot.cards import changes
from journal_bot.chat import attachments
from journal_bot.chat.commands import amend, browse
from journal_bot.chat.review import draft, strays
from journal_bot.chat.routes import button
from journal_bot.chat.turn import Chat
from journal_bot.journal import entries
from journal_bot.journal.sitting import Sitting
from journal_bot.store.messages import Incoming
from journal_bot.store.models import Card, Entry, Note
from journal_bot.texts import cards as texts
from journal_bot.texts import review

Destination = Literal["actual", "lesson", "action", "entry"]


def apply(chat: Chat, card: Card, typed: dict[str, str]) -> None:
    changes.edit(chat.journal, card, typed)
    Sitting(chat.journal).end_edit()
    if card.state == "draft":
        draft.show(chat, card)
    else:
        chat.journal.cards.update(card, checked_on=chat.journal.today)
        browse.show_card(chat, card)


def take_remark(chat: Chat, message: Incoming, entry: Entry, card: Card) -> None:
    """Words that name no field."""
    if message.file_kind:
        amend.add_to(chat, message, entry)
    elif cues.says_nothing(message.text):
        draft.show(chat, card)
    else:
        note = entries.add_note(chat.journal, entry, message.text, message.at, "remark")
        attachments.keep(chat, message, entry, note)
        fields: tuple[Destination, ...] = ("actual", "lesson", "action")
        places = [place.button(chat, texts.FIELDS[name], note, name) for name in fields]
        others = [
            place.button(chat, review.A_NEW_ENTRY, note, "entry"),
            draft.save.button(chat, texts.SAVE, card),
        ]
        chat.say(texts.WHICH_FIELD, buttons=[places, others], entry_id=entry.id)


@button("place")
def place(chat: Chat, note: Note, where: Destination) -> None:
    if where == "entry":
        strays.confirm_entry(chat, entries.detach(chat.journal, note))
        return
    card = chat.card(note.entry_id)
    so_far = getattr(card, where) if where not in card.suggested else None
    if note.text not in (so_far or ""):
        apply(chat, card, {where: f"{so_far}; {note.text}" if so_far else note.text})
