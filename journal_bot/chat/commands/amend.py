"""Changing what is already there: an edited message, a reply, a correction."""

import re
from datetime import date, timedelta
from typing import Literal

from journal_bot.cards import changes
from journal_bot.chat import attachments, reminder, views
from journal_bot.chat.acknowledgement import understood
from journal_bot.chat.commands import browse
from journal_bot.chat.reread import reread
from journal_bot.chat.routes import button, command
from journal_bot.chat.turn import Chat, StaleButton
from journal_bot.journal import entries, moves
from journal_bot.journal.sitting import Sitting
from journal_bot.reading.reading import Says
from journal_bot.store.messages import Button, Incoming
from journal_bot.store.models import Entry, Link, Note, Outcome, Topic
from journal_bot.texts import Text, general, review
from journal_bot.texts import cards as card_texts
from journal_bot.texts import recorder as texts

# What a reply is kept as, by what it says. Anything else is about the result.
_TOPICS: dict[Says | None, Topic] = {
    "forecast": "expectation",
    "reason": "grounds",
    "not-yet": "interim",
    **dict.fromkeys(("unknown", "yes", "no", "skip", "stop", "save", "drop"), "remark"),
    **dict.fromkeys(("values", "no-date", "no-confidence", "correction"), "remark"),
}
_LONGEST_BARE_CORRECTION = 50  # a longer one may say more, so its words are kept too
YES_OR_NO: tuple[Literal["yes", "no"], ...] = ("yes", "no")
_PERCENTS, _DAYS = (50, 60, 70, 80, 90), (7, 30, 91)


def take_edit(chat: Chat, message: Incoming, link: Link) -> None:
    """The message's part of the entry, or of the note, is replaced. The old wording is kept."""
    journal, old = chat.journal, link.text or ""
    if message.text == old:
        return  # an edit may change nothing that we keep
    entry, note = chat.entry(link.entry_id), journal.notes.get(link.note_id)
    whole = note.text if note else entry.text
    before, found, after = whole.rpartition(old) if old else ("", "", "")
    revised = before + message.text + after if found else f"{whole}\n{message.text}".strip()
    journal.links.update(link, text=message.text)
    if note:
        entries.revise_note(journal, note, revised, message.at)
    else:
        entries.revise(journal, entry, revised, message.at)
    reread.later(chat, entry.id, "revised")


def take_reply(chat: Chat, message: Incoming, entry: Entry) -> None:
    """A reply edits a card's field, corrects what was understood, or else adds to the entry."""
    journal, says = chat.journal, None if message.origin else message.reading.says
    card, values = journal.cards.get(entry.id), values_in(message, entry)
    topic = _TOPICS.get(says, "addition")
    if card and (typed := changes.typed_edits(message.text)) and not message.file_kind:
        changes.edit(journal, card, typed)
        browse.show_card(chat, card)
    elif says == "yes" or says == "no":
        add_to(chat, message, entry, topic)
        set_outcome(chat, entry, says)
    elif card and says == "correction":
        add_to(chat, message, entry, topic)
        browse.show_card(chat, card)
    elif values and topic in ("remark", "expectation", "grounds", "interim"):
        if topic != "remark" or message.file_kind or len(message.text) > _LONGEST_BARE_CORRECTION:
            add_to(chat, message, entry, topic)
        if not entry.is_decision and values.keys() != {"tags"}:
            entries.make_decision(journal, entry)
        entries.correct(journal, entry, message.at, **values)
        chat.say(understood(journal, entry, texts.CORRECTED), entry_id=entry.id)
    else:
        add_to(chat, message, entry, topic)
        chat.say(texts.ADDED_TO(title=views.title(chat, entry)), entry_id=entry.id)


def values_in(message: Incoming, entry: Entry) -> entries.Values:
    reading, values = message.reading, entries.Values()
    if message.origin:
        return values
    if reading.decided_on:
        values["decided_on"] = reading.decided_on
    if reading.due_on or reading.says == "no-date":
        values["due_on"] = reading.due_on
    if reading.confidence is not None or reading.says == "no-confidence":
        values["confidence"] = reading.confidence
    if reading.tags:
        values["tags"] = list(dict.fromkeys([*entry.tags, *reading.tags]))
    return values


def add_to(chat: Chat, message: Incoming, entry: Entry, topic: Topic = "addition") -> Note:
    note = entries.add_note(chat.journal, entry, message.text, message.at, topic, message.reading)
    attachments.keep(chat, message, entry, note)
    changes.refresh_draft(chat.journal, entry)
    return note


def note_target(argument: str) -> tuple[str | None, str]:
    """The number and the words in `/note 12 it worked`."""
    numbered = re.fullmatch(r"#?(\d{1,18})\s+(.+)", argument, re.DOTALL)
    return (numbered[1], numbered[2]) if numbered else (None, argument)


@command("note")
def note(chat: Chat, argument: str) -> None:
    """A reply, for the terminal and for a message that has scrolled away."""
    (number, text), table = note_target(argument), chat.journal.entries
    if not argument:
        chat.say(texts.NOTE_WHAT)
    elif not (entry := table.get(int(number)) if number else table.latest()):
        chat.say(texts.NO_SUCH_ENTRY(id=number) if number else texts.NO_ENTRIES)
    else:
        message = Incoming(bot=chat.bot, at=chat.journal.now, text=text, reading=chat.reading)
        take_reply(chat, message, entry)


@button("correct")
def change(chat: Chat, entry: Entry) -> None:
    """Taps for what it lacks, and to clear what it has."""
    days = [each.meaning("values") for each in day_buttons(chat, entry)]
    sure, rows = entry.confidence is not None, list[list[Button]]()
    rows.append(
        [clear.button(chat, texts.NO_CONFIDENCE, entry, "confidence")]
        if sure
        else confidence_buttons(chat, entry)
    )
    rows.append([clear.button(chat, texts.NO_DATE, entry, "due_on")] if entry.due_on else days)
    rows.append([not_a_decision.button(chat, review.NOT_A_DECISION, entry)])
    chat.say(texts.HOW_TO_CORRECT(id=entry.id), buttons=rows, entry_id=entry.id)


def day_buttons(chat: Chat, entry: Entry) -> list[Button]:
    today = chat.journal.today
    return [set_day.button(chat, general.SPANS[n], entry, today + timedelta(n)) for n in _DAYS]


def confidence_buttons(chat: Chat, entry: Entry) -> list[Button]:
    return [set_confidence.button(chat, Text(f"{n}%", f"{n}%"), entry, n) for n in _PERCENTS]


def outcome_buttons(chat: Chat, entry: Entry) -> list[Button]:
    return [
        set_outcome.button(chat, card_texts.OUTCOMES[outcome], entry, outcome).meaning(outcome)
        for outcome in YES_OR_NO
    ]


@button("sure")
def set_confidence(chat: Chat, entry: Entry, percent: int) -> None:
    if percent > 100:
        raise StaleButton
    _correct(chat, entry, {"confidence": percent / 100})


@button("due")
def set_day(chat: Chat, entry: Entry, day: date) -> None:
    _correct(chat, entry, {"due_on": day})


@button("clear")
def clear(chat: Chat, entry: Entry, field: Literal["due_on", "confidence"]) -> None:
    _correct(chat, entry, {"due_on": None} if field == "due_on" else {"confidence": None})


def _correct(chat: Chat, entry: Entry, values: entries.Values) -> None:
    entries.correct(chat.journal, entry, chat.journal.now, **values)
    asked = chat.journal.notes.first(entry_id=entry.id, topic="choice", text="")
    corrected = understood(chat.journal, entry, texts.CORRECTED)
    chat.say(corrected, entry_id=entry.id, note_id=asked.id if asked else None)


@button("result")
def set_outcome(chat: Chat, entry: Entry, outcome: Outcome) -> None:
    changes.set_outcome(chat.journal, entry, outcome)
    was = card_texts.OUTCOME_WAS[outcome]
    # Typed words may have been misread.
    instead = [
        set_outcome.button(chat, label, entry, other)
        for other, label in card_texts.OUTCOMES.items()
        if other != outcome and not chat.tapped
    ]
    chat.replace(
        review.OUTCOME_NOTED(title=views.title(chat, entry), outcome=was),
        buttons=[instead],
        entry_id=entry.id,
    )


@button("decision")
def it_is_a_decision(chat: Chat, entry: Entry) -> None:
    journal, joined = chat.journal, chat.journal.entries.get(entry.result_of)
    if entry.kind == "decision" or journal.cards.get(entry.id):
        raise StaleButton
    entries.make_decision(journal, entry)
    if joined:
        changes.refresh_draft(journal, joined)
    buttons = [[change.button(chat, texts.CHANGE, entry)]]
    chat.replace(understood(journal, entry, texts.NOTED), buttons=buttons, entry_id=entry.id)
    reminder.look_for_reminder(chat, entry)


@button("not a decision")
def not_a_decision(chat: Chat, entry: Entry) -> None:
    if entry.status not in ("open", "parked"):
        raise StaleButton
    changes.drop(chat.journal, entry)
    entries.make_note(chat.journal, entry)
    chat.say(texts.KEPT_AS_NOTE, entry_id=entry.id)
    if (sitting := Sitting(chat.journal)).points_at(entry):
        sitting.next_entry()


@button("own entry")
def note_is_an_entry(chat: Chat, note: Note) -> None:
    owner, entry = chat.entry(note.entry_id), moves.detach(chat.journal, note)
    changes.refresh_draft(chat.journal, owner)
    buttons = [[change.button(chat, texts.CHANGE, entry)]]
    chat.replace(understood(chat.journal, entry, texts.NOTED), buttons=buttons, entry_id=entry.id)
    reminder.look_for_reminder(chat, entry)
