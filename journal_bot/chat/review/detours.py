"""The ways to leave an entry without a card, or to reshape it."""

from datetime import timedelta

from journal_bot import capture
from journal_bot.cards import changes, guided
from journal_bot.chat.routes import button
from journal_bot.chat.turn import Chat, StaleButton
from journal_bot.journal import entries
from journal_bot.journal.sitting import Sitting
from journal_bot.store.models import Entry
from journal_bot.texts import general
from journal_bot.texts import review as texts

_SKIPS_BEFORE_PARKING = 2


def _sitting_at(chat: Chat, entry: Entry) -> Sitting:
    """These buttons act only on the entry at hand, so a second tap cannot hit the next one."""
    sitting = Sitting(chat.journal)
    if not sitting.points_at(entry) or entry.status != "open":
        raise StaleButton
    return sitting


@button("too early")
def too_early(chat: Chat, entry: Entry) -> None:
    _sitting_at(chat, entry)
    if guided.not_due_until(chat.journal, entry):
        skip(chat, entry)
    else:
        ask_when(chat, entry)


@button("later")
def ask_when(chat: Chat, entry: Entry) -> None:
    spans = [put_off.button(chat, general.SPANS[days], entry, days) for days in (14, 30, 91)]
    chat.say(texts.BACK_WHEN, buttons=[spans])


@button("put off")
def put_off(chat: Chat, entry: Entry, days: int) -> None:
    journal = chat.journal
    if entry.status != "open" or days not in general.SPANS:
        raise StaleButton
    day = journal.today + timedelta(days=days)
    entries.put_off(journal, entry, day)
    # What was said about the result so far stays, but the question will be asked afresh.
    for note in journal.notes.on(entry):
        if note.topic in ("outcome", "addition"):
            journal.notes.update(note, topic="interim")
    journal.cards.delete(id=entry.id, state="draft", lesson=None, action=None)
    chat.replace(texts.BACK_ON(day=day), entry_id=entry.id)
    Sitting(journal).leave(entry)


@button("skip")
def skip(chat: Chat, entry: Entry) -> None:
    journal, sitting = chat.journal, _sitting_at(chat, entry)
    if day := guided.not_due_until(journal, entry):
        entries.put_off(journal, entry, day)
        chat.say(texts.BACK_ON(day=day), entry_id=entry.id)
    elif entry.skips + 1 >= _SKIPS_BEFORE_PARKING:
        journal.entries.update(entry, status="parked", skips=entry.skips + 1)
        chat.say(texts.PARKED, entry_id=entry.id)
    else:
        journal.entries.update(entry, skips=entry.skips + 1)
        chat.say(texts.SKIPPED, entry_id=entry.id)
    sitting.next_entry()


@button("not a decision")
def not_a_decision(chat: Chat, entry: Entry) -> None:
    sitting = _sitting_at(chat, entry)
    changes.drop(chat.journal, entry)
    chat.journal.entries.update(entry, status="note")
    chat.say(texts.KEPT_AS_NOTE, entry_id=entry.id)
    sitting.next_entry()


@button("split")
def split(chat: Chat, entry: Entry) -> None:
    journal, sitting = chat.journal, _sitting_at(chat, entry)
    if len(capture.split_decisions(entry.text)) < 2 or journal.cards.get(entry.id):
        raise StaleButton
    for question in journal.notes.unanswered(entry):
        journal.notes.delete(id=question.id)
    sitting.turn_to(entries.split(journal, entry), instead_of=entry)


@button("attach")
def attach_result(chat: Chat, result: Entry) -> None:
    """An entry that was really the result of an earlier one becomes a note on that."""
    journal, sitting, earlier = chat.journal, Sitting(chat.journal), chat.entry(result.result_of)
    at_hand = sitting.points_at(result) or sitting.points_at(earlier)
    if not at_hand or not entries.is_untouched(journal, result):
        raise StaleButton
    note = entries.add_note(journal, earlier, result.text, result.written_at)
    entries.absorb(journal, result, into=earlier, note=note)
    changes.refresh_draft(journal, earlier)
    sitting.turn_to([earlier], instead_of=result)
