"""Words typed at a draft."""

from journal_bot.cards import changes, cues
from journal_bot.chat import attachments
from journal_bot.chat.commands import amend, browse
from journal_bot.chat.messages import Incoming
from journal_bot.chat.review import choices, drafts, flow, screens, strays
from journal_bot.chat.routes import Routes
from journal_bot.chat.turn import Chat, StaleButton, Tap
from journal_bot.journal import entries
from journal_bot.store.models import Card, Entry
from journal_bot.texts import cards as card_texts
from journal_bot.texts import review as texts

routes = Routes()


def apply(chat: Chat, card: Card, typed: dict[str, str]) -> None:
    journal = chat.journal
    changes.edit(journal, card, typed)
    journal.reviews.update(flow.state(journal), editing_id=None, editing_field=None)
    if card.state == "draft":
        drafts.show_after_change(chat, card)
    else:
        journal.cards.update(card, checked_on=journal.today)
        browse.show_card(chat, card)


def take_remark(chat: Chat, message: Incoming, entry: Entry) -> None:
    """Words that name no field."""
    if cues.says_too_early(message.text):
        choices.too_early(chat, Tap("too early", entry.id))
    elif message.file_kind:
        amend.add_to(chat, message, entry)
    elif cues.says_nothing(message.text):
        screens.draft(chat, entry, chat.card(entry.id))
    else:
        # As grounds, the words stay with the entry but go on no field until one is chosen.
        note = entries.add_note(chat.journal, entry, message.text, message.at, topic="grounds")
        attachments.keep(chat, message, entry, note)
        places = [
            chat.button(card_texts.FIELDS[name], "place", note.id, name)
            for name in ("actual", "lesson", "action")
        ]
        others = [
            chat.button(texts.A_NEW_ENTRY, "place", note.id, "entry"),
            chat.button(card_texts.SAVE, "save", entry.id),
        ]
        chat.say(card_texts.WHICH_FIELD, buttons=[places, others], entry_id=entry.id)


@routes.button("place")
def place(chat: Chat, tap: Tap) -> None:
    journal, note = chat.journal, chat.journal.notes.get(tap.id)
    if not note or tap.value not in ("actual", "lesson", "action", "entry"):
        raise StaleButton
    if tap.value == "entry":
        entry = entries.record(journal, note.text, note.at)
        for link in journal.links.where("note_id = ?", note.id):
            journal.links.update(link, entry_id=entry.id, note_id=None)
        journal.notes.delete("id = ?", note.id)
        strays.confirm_entry(chat, tap._replace(id=entry.id))
        return
    card = chat.card(note.entry_id)
    so_far = getattr(card, tap.value) if tap.value not in card.suggested else None
    if note.text not in (so_far or ""):
        apply(chat, card, {tap.value: f"{so_far}; {note.text}" if so_far else note.text})
