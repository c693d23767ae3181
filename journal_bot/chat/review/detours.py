"""The ways to leave an entry without a card, or to reshape it."""

from datetime import date, timedelta

from journal_bot.cards import changes, guided
from journal_bot.chat import views
from journal_bot.chat.routes import button
from journal_bot.chat.turn import Chat, StaleButton
from journal_bot.journal import entries, moves
from journal_bot.journal.sitting import Sitting
from journal_bot.store.messages import Button
from journal_bot.store.models import Entry, Note
from journal_bot.texts import Text, general
from journal_bot.texts import review as texts

_SKIPS_BEFORE_PARKING = 2
_SPANS = (14, 30, 91)


def _sitting_at(chat: Chat, entry: Entry) -> Sitting:
    """These buttons act only on the entry at hand, so a second tap cannot hit the next one."""
    sitting = Sitting(chat.journal)
    if not sitting.points_at(entry) or entry.status != "open":
        raise StaleButton
    return sitting


@button("too early")
def too_early(chat: Chat, entry: Entry) -> None:
    _sitting_at(chat, entry)
    chat.tapped = None  # the question stays in view
    put_off(chat, entry, next_day(chat, entry))


def next_day(chat: Chat, entry: Entry) -> date:
    """Its own day if that is ahead. Else in two weeks, or a month if it was put off before."""
    wait = timedelta(days=_SPANS[bool(entry.revisit_on)])
    return guided.not_due_until(chat.journal, entry) or chat.journal.today + wait


def later_button(chat: Chat, label: Text | str, entry: Entry) -> Button:
    return put_off.button(chat, label, entry, next_day(chat, entry))


@button("put off")
def put_off(chat: Chat, entry: Entry, day: date) -> None:
    bring_back(chat, entry, day)


def bring_back(chat: Chat, entry: Entry, day: date, heard: Note | None = None) -> None:
    """`heard` holds the words that were taken for "not yet", which may be a mistake."""
    journal = chat.journal
    if entry.status != "open" or day <= journal.today:
        raise StaleButton
    entries.put_off(journal, entry, day)
    # What was said about the result so far stays, but the question will be asked afresh.
    for note in journal.notes.on(entry):
        if note.topic in ("outcome", "addition"):
            journal.notes.update(note, topic="interim")
    for news in journal.entries.where(result_of=entry.id, status="done"):
        journal.entries.update(news, status="note", offered_on=journal.today)
    journal.cards.delete(id=entry.id, state="draft", lesson=None, action=None)
    days = {journal.today + timedelta(days=span): general.SPANS[span] for span in _SPANS}
    others = [
        put_off.button(chat, label, entry, other).meaning("values")
        for other, label in days.items()
        if other != day
    ]
    back = it_was_the_result.button(chat, texts.THAT_WAS_THE_RESULT, heard) if heard else None
    chat.replace(texts.BACK_ON(day=day), buttons=[others[-2:], [back]], entry_id=entry.id)
    if (sitting := Sitting(journal)).is_at(entry):
        sitting.next_entry()


@button("the result")
def it_was_the_result(chat: Chat, heard: Note) -> None:
    journal, entry = chat.journal, chat.entry(heard.entry_id)
    if heard.topic != "interim" or entry.status != "open":
        raise StaleButton
    reading = heard.reading and heard.reading.model_copy(update={"says": "result"})
    for note in journal.notes.where(entry_id=entry.id, topic="interim", at=heard.at):
        journal.notes.update(note, topic="outcome")
    journal.notes.update(heard, reading=reading)
    entries.reopen(journal, entry)
    changes.refresh_draft(journal, entry)
    Sitting(journal).turn_to([entry])


@button("skip")
def skip(chat: Chat, entry: Entry) -> None:
    journal, sitting = chat.journal, _sitting_at(chat, entry)
    if day := guided.not_due_until(journal, entry):
        entries.put_off(journal, entry, day)
        back = texts.NOT_DUE(title=views.title(chat, entry, 40), day=day)
        chat.say(back, entry_id=entry.id)
    elif entry.skips + 1 >= _SKIPS_BEFORE_PARKING:
        journal.entries.update(entry, status="parked", skips=entry.skips + 1)
        chat.say(texts.PARKED, entry_id=entry.id)
    else:
        journal.entries.update(entry, skips=entry.skips + 1)
        chat.say(texts.SKIPPED, entry_id=entry.id)
    sitting.next_entry()


@button("split")
def split(chat: Chat, entry: Entry) -> None:
    journal, sitting = chat.journal, _sitting_at(chat, entry)
    if len(moves.decisions_in(entry)) < 2 or journal.cards.get(entry.id):
        raise StaleButton
    for question in journal.notes.unanswered(entry):
        journal.notes.delete(id=question.id)
    sitting.turn_to(moves.split(journal, entry))
