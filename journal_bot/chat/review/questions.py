"""Asking about an entry, and taking the answer."""

import asyncio
from collections.abc import Sequence

from journal_bot.background import surviving
from journal_bot.cards import changes, guided, model_question
from journal_bot.chat import attachments, views
from journal_bot.chat.commands import amend
from journal_bot.chat.reread import reread
from journal_bot.chat.review import detours, draft, model_wait
from journal_bot.chat.review.restatement import restated
from journal_bot.chat.routes import job
from journal_bot.chat.turn import Chat
from journal_bot.chat.work import Finish, Work
from journal_bot.journal import entries, moves
from journal_bot.journal.sitting import Sitting
from journal_bot.journal.story import said_about, tell
from journal_bot.store.messages import Button, Incoming
from journal_bot.store.models import Card, Entry, Note, Topic
from journal_bot.texts import recorder
from journal_bot.texts import review as texts

_MOST_RELATED = 3
_LONGEST_EMPTY_ANSWER_BYTES = 40  # "no more free jobs till the summer is over" is no wish to stop


def ask(chat: Chat, entry: Entry, topic: Topic, restate: bool) -> None:
    if len(model_question.result_answers(chat.journal, entry)) > 1:
        draft.write(chat, entry, restate)  # the second question went on the figure
    elif not _asked_before(chat, entry, topic) and model_wait.model_helps(chat):
        (sitting := Sitting(chat.journal)).think()
        write_question.later(chat, sitting.turn, topic, restate)
    else:
        _put(chat, entry, topic, restate)


@job("question", lane="review")
async def write_question(work: Work, turn: int, topic: Topic, restate: bool) -> Finish:
    journal, entry, written = work.journal, model_wait.entry_waiting(work, turn), None
    related: list[Card] = []
    if entry:
        async with work.typing():
            related = await _related(work, entry)
            with surviving("Writing a question"):
                written = await model_question.ask_about(work.model, journal, entry, topic, related)

    def then(chat: Chat, entry: Entry) -> None:
        if written and all(chat.journal.cards.get(card.id) for card in related):
            _put(chat, entry, written.topic, restate, written.words, related)
        else:
            _put(chat, entry, topic, restate)

    return model_wait.if_still_waiting(turn, entry, then)


async def _related(work: Work, entry: Entry) -> list[Card]:
    """The card that this entry was reminded of, then any that plausibly bear on it."""
    journal = work.journal
    shown = journal.reminders.where(entry_id=entry.id)
    ids = [reminder.card_id for reminder in shown]
    if journal.cards.first(state="saved"):
        with surviving("Finding related cards"):
            search = work.recall.find(journal, entry.text, exclude=entry.id)
            found = await asyncio.wait_for(search, model_wait.SEARCH_WAIT_SECONDS)
            ids += [hit.entry_id for hit in found.lessons if hit.fit != "none"]
    refused = {reminder.card_id for reminder in shown if reminder.helpful is False}
    cards = (journal.cards.get(id) for id in dict.fromkeys(ids) if id not in refused)
    return [card for card in cards if card and card.reminds][:_MOST_RELATED]


def _asked_before(chat: Chat, entry: Entry, topic: Topic) -> Note | None:
    """Unless the user has said more of it since."""
    since = max((note.at for note in said_about(chat.journal, entry)), default=entry.written_at)
    unanswered = chat.journal.notes.unanswered(entry)
    return next((note for note in unanswered if note.topic == topic and note.at >= since), None)


def _put(
    chat: Chat,
    entry: Entry,
    topic: Topic,
    restate: bool,
    wording: str | None = None,
    draws_on: Sequence[Card] = (),
) -> None:
    journal = chat.journal
    note = _asked_before(chat, entry, topic) or journal.notes.add(
        Note(
            entry_id=entry.id,
            at=journal.now,
            topic=topic,
            question=wording or chat.words(guided.question(journal, entry, topic)),
            draws_on=[card.id for card in draws_on],
        )
    )
    Sitting(journal).ask(note)
    lines, buttons = [], list[list[Button | None]]()
    if restate:
        lines, buttons = restated(chat, entry), _ways_out(chat, entry, topic)
    chat.say(*lines, note.question, buttons=buttons, entry_id=entry.id, note_id=note.id)


def _ways_out(chat: Chat, entry: Entry, topic: Topic) -> list[list[Button | None]]:
    parts, story = len(moves.decisions_in(entry)), tell(entry)
    is_plainly_one = story["expected"] or entry.due_on or entry.confidence is not None
    ways = [
        detours.too_early.button(chat, texts.TOO_EARLY, entry) if topic == "outcome" else None,
        detours.skip.button(chat, texts.SKIP, entry),
        None if is_plainly_one else amend.not_a_decision.button(chat, texts.NOT_A_DECISION, entry),
    ]
    return [[detours.split.button(chat, texts.SPLIT(n=parts), entry)] if parts > 1 else [], ways]


def answer(chat: Chat, message: Incoming, note: Note) -> None:
    sitting, entry = Sitting(chat.journal), chat.entry(note.entry_id)
    if sitting.is_at(entry) and _took_detour(chat, message, entry, note):
        return
    attachments.keep(chat, message, entry, note)
    if not message.text:
        chat.say(recorder.NOTED, entry_id=entry.id, note_id=note.id)
        return  # a voice note answers once it is written out
    _write_down(chat, entry, note, message)
    open_question = sitting.question if sitting.step == "question" else None
    if sitting.is_at(entry) and not (open_question and open_question.id != note.id):
        sitting.go_on()
        return
    if not note.reading:
        reread.later(chat, entry.id)
    if message.reply_to:
        chat.say(recorder.ADDED_TO(title=views.title(chat, entry)), entry_id=entry.id)


def _took_detour(chat: Chat, message: Incoming, entry: Entry, question: Note) -> bool:
    """Words that mean "too early" or "skip". They are kept, but answer nothing."""
    reading = message.reading
    if message.origin or (question.topic in guided.BEFORE_THE_RESULT and reading.says != "skip"):
        return False
    names_a_day = reading.says == "values" and reading.due_on and reading.confidence is None
    if reading.says == "not-yet" or names_a_day:
        named = reading.due_on if reading.due_on and reading.due_on > chat.journal.today else None
        day, heard = (
            named or detours.next_day(chat, entry),
            amend.add_to(chat, message, entry, "interim"),
        )
        detours.bring_back(chat, entry, day, None if names_a_day else heard)
    elif reading.says == "skip" and not entries.has_result(chat.journal, entry):
        amend.add_to(chat, message, entry, "remark")
        detours.skip(chat, entry)
    else:
        return False
    return True


def _write_down(chat: Chat, entry: Entry, note: Note, message: Incoming) -> None:
    journal, reading = chat.journal, message.reading
    entries.follow_language(journal, message.text)
    beforehand = note.topic in guided.BEFORE_THE_RESULT and guided.not_due_until(journal, entry)
    if beforehand and entry.confidence is None and not message.origin:
        entries.correct(journal, entry, message.at, confidence=reading.confidence)
    if note.topic == "outcome" and (reading.says == "yes" or reading.says == "no"):
        # It is the result, but too curt to show a pattern, or whether the forecast came true.
        reading = reading.model_copy(update={"says": "result", "verdicts": {}, "patterns": {}})
    elif reading.says_nothing and len(message.text.encode()) > _LONGEST_EMPTY_ANSWER_BYTES:
        reading = reading.model_copy(update={"says": None})
    if note.text and not note.says_nothing:
        entries.extend_note(journal, note, message.text)
    else:
        entries.revise_note(journal, note, message.text, message.at)
        journal.notes.update(note, reading=entries.learned(reading))
    journal.entries.update(entry, offered_on=None)
    changes.refresh_draft(journal, entry)
