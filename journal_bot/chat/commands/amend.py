"""Changing what is already there: an edited message, a reply, a correction."""

import re
from typing import Literal

from journal_bot import capture
from journal_bot.cards import changes
from journal_bot.chat import attachments, views
from journal_bot.chat.acknowledgement import understood
from journal_bot.chat.commands import browse
from journal_bot.chat.routes import button, command
from journal_bot.chat.turn import Chat
from journal_bot.journal import entries
from journal_bot.store.messages import Incoming
from journal_bot.store.models import Entry, Link
from journal_bot.texts import recorder as texts


def take_edit(chat: Chat, message: Incoming, link: Link) -> None:
    """The message's part of the entry, or of the note, is replaced. The old wording is kept."""
    journal, old = chat.journal, link.text or ""
    if message.text == old:
        return  # Telegram also reports edits that change nothing we keep
    entry, note = chat.entry(link.entry_id), journal.notes.get(link.note_id)
    whole = note.text if note else entry.text
    before, found, after = whole.rpartition(old) if old else ("", "", "")
    revised = before + message.text + after if found else f"{whole}\n{message.text}".strip()
    journal.links.update(link, text=message.text)
    if note:
        entries.revise_note(journal, note, revised, message.at)
    else:
        entries.revise(journal, entry, revised, message.at)
    changes.refresh_draft(journal, entry)
    chat.say(
        texts.REVISED if note else understood(chat.journal, entry, texts.REVISED), entry_id=entry.id
    )


def take_reply(chat: Chat, message: Incoming, entry: Entry) -> None:
    """A reply edits a card's field, corrects what was understood, or else adds to the entry."""
    journal = chat.journal
    card = journal.cards.get(entry.id)
    today = message.at.astimezone(journal.zone).date()
    if card and (typed := changes.typed_edits(message.text)):
        changes.edit(journal, card, typed)
        browse.show_card(chat, card)
    elif not message.file_kind and (corrections := capture.read_correction(message.text, today)):
        if isinstance(tags := corrections.get("tags"), tuple | list):
            corrections["tags"] = list(dict.fromkeys([*entry.tags, *tags]))
        entries.correct(journal, entry, corrections, message.at)
        chat.say(understood(chat.journal, entry, texts.CORRECTED), entry_id=entry.id)
    else:
        add_to(chat, message, entry)


def add_to(chat: Chat, message: Incoming, entry: Entry) -> None:
    note = entries.add_note(chat.journal, entry, message.text, message.at)
    attachments.keep(chat, message, entry, note)
    changes.refresh_draft(chat.journal, entry)
    chat.say(texts.ADDED_TO(title=views.title(chat, entry)), entry_id=entry.id)


@command("note")
def note(chat: Chat, argument: str) -> None:
    """A reply, for the terminal and for a message that has scrolled away."""
    numbered = re.fullmatch(r"#?(\d{1,18})\s+(.+)", argument, re.DOTALL)
    entry = (
        chat.journal.entries.get(int(numbered[1])) if numbered else chat.journal.entries.latest()
    )
    if not argument:
        chat.say(texts.NOTE_WHAT)
    elif not entry:
        chat.say(texts.NO_SUCH_ENTRY(id=numbered[1]) if numbered else texts.NO_ENTRIES)
    else:
        text = numbered[2] if numbered else argument
        take_reply(chat, Incoming(bot=chat.bot, at=chat.journal.now, text=text), entry)


@button("correct")
def offer_corrections(chat: Chat, entry: Entry) -> None:
    clearing = [
        clear.button(chat, texts.NO_DATE, entry, "due_on") if entry.due_on else None,
        clear.button(chat, texts.NO_CONFIDENCE, entry, "confidence")
        if entry.confidence is not None
        else None,
    ]
    chat.say(texts.HOW_TO_CORRECT(id=entry.id), buttons=[clearing], entry_id=entry.id)


@button("clear")
def clear(chat: Chat, entry: Entry, field: Literal["due_on", "confidence"]) -> None:
    entries.correct(chat.journal, entry, {field: None}, chat.journal.now)
    chat.say(understood(chat.journal, entry, texts.CORRECTED), entry_id=entry.id)
