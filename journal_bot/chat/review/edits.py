"""Words typed at a draft."""

from datetime import timedelta
from typing import Literal

from journal_bot.cards import changes
from journal_bot.chat.commands import amend, browse
from journal_bot.chat.review import detours, draft
from journal_bot.chat.routes import button
from journal_bot.chat.turn import Chat
from journal_bot.journal.sitting import Sitting
from journal_bot.store.messages import Incoming
from journal_bot.store.models import Card, Entry, Note
from journal_bot.texts import cards as texts
from journal_bot.texts import recorder

Destination = Literal["actual", "lesson", "action"]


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
    says, came_true = message.reading.says, message.reading.came_true
    is_scored = bool(came_true) and draft.awaits_outcome(entry)
    if came_true and is_scored:
        changes.set_outcome(chat.journal, entry, came_true)
    if says == "not-yet" and not is_scored:
        heard = amend.add_to(chat, message, entry, "interim")
        day = message.reading.due_on or detours.next_day(chat, entry)
        detours.bring_back(chat, entry, max(day, chat.journal.today + timedelta(days=1)), heard)
    elif message.file_kind:
        amend.take_reply(chat, message, entry)
    elif message.reading.says_nothing or says == "correction":
        amend.add_to(chat, message, entry, "remark")
        card = chat.card(card.id)
        if says == "save" or (says == "yes" and not is_scored):
            draft.save(chat, card)
        elif says == "drop":
            draft.no_lesson(chat, card)
        elif says == "correction":
            draft.choose_field(chat, card)
        elif says == "skip":
            detours.skip(chat, entry)
        else:
            draft.show(chat, card)
    else:
        note = amend.add_to(chat, message, entry, "remark")
        fields: tuple[Destination, ...] = ("actual", "lesson", "action")
        places = [place.button(chat, texts.FIELDS[name], note, name) for name in fields]
        others = [
            amend.note_is_an_entry.button(chat, recorder.A_NEW_ENTRY, note),
            draft.save.button(chat, texts.SAVE, card),
        ]
        chat.say(texts.WHICH_FIELD, buttons=[places, others], entry_id=entry.id)


@button("place")
def place(chat: Chat, note: Note, where: Destination) -> None:
    card = chat.card(note.entry_id)
    so_far = getattr(card, where)
    if note.text not in (so_far or ""):
        apply(chat, card, {where: f"{so_far}; {note.text}" if so_far else note.text})
