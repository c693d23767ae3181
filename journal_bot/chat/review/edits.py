"""Words typed at a draft."""

from datetime import timedelta
from typing import Literal

from journal_bot.cards import changes
from journal_bot.chat.commands import amend, browse
from journal_bot.chat.review import detours, draft
from journal_bot.chat.routes import button
from journal_bot.chat.turn import Chat
from journal_bot.journal.sitting import Sitting
from journal_bot.journal.story import story_of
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
    says = message.reading.says
    if says == "not-yet":
        heard = amend.add_to(chat, message, entry, "interim")
        day = message.reading.due_on or detours.next_day(chat, entry)
        detours.bring_back(chat, entry, max(day, chat.journal.today + timedelta(days=1)), heard)
    elif message.file_kind:
        amend.take_reply(chat, message, entry)
    elif message.reading.says_nothing:
        amend.add_to(chat, message, entry, "remark")
        if (says == "yes" or says == "no") and entry.confidence is not None and not entry.outcome:
            chat.journal.entries.update(entry, outcome=says)
        if says == "skip":
            detours.skip(chat, entry)
        else:
            draft.show(chat, chat.card(card.id))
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
    is_users = where not in card.suggested
    so_far = (
        getattr(card, where) if is_users else story_of(chat.journal, chat.entry(card.id))[where]
    )
    if note.text not in (so_far or ""):
        apply(chat, card, {where: f"{so_far}; {note.text}" if so_far else note.text})
