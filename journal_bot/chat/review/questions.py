"""Asking about an entry, and taking the answer."""

import asyncio
from collections.abc import Sequence

from journal_bot import capture
from journal_bot.background import surviving
from journal_bot.capture import cues
from journal_bot.cards import changes, guided, model_question
from journal_bot.chat import attachments, views
from journal_bot.chat.review import detours, model_wait
from journal_bot.chat.review.restatement import restated
from journal_bot.chat.routes import job
from journal_bot.chat.turn import Buttons, Chat
from journal_bot.chat.work import Finish, Work
from journal_bot.journal import entries
from journal_bot.journal.sitting import Sitting
from journal_bot.store.messages import Button, Incoming
from journal_bot.store.models import Card, Entry, Note, Topic
from journal_bot.texts import recorder
from journal_bot.texts import review as texts
from journal_bot.words import clip


def ask(chat: Chat, entry: Entry, topic: Topic, restate: bool) -> None:
    if not _asked_before(chat, entry, topic) and model_wait.model_helps(chat):
        (sitting := Sitting(chat.journal)).think()
        write_question.later(chat, sitting.turn, topic, restate)
    else:
        _put(chat, entry, topic, restate)


@job("question", lane="review")
async def write_question(work: Work, turn: int, topic: Topic, restate: bool) -> Finish:
    entry, wording, related = model_wait.entry_waiting(work, turn), None, list[Card]()
    if entry:
        async with work.typing():
            with surviving("Finding related cards"):
                search = _related(work, entry)
                related = await asyncio.wait_for(search, model_wait.SEARCH_WAIT_SECONDS)
            with surviving("Writing a question"):
                wording = await model_question.ask_about(
                    work.model, work.journal, entry, topic, related
                )

    def then(chat: Chat, entry: Entry) -> None:
        if wording and all(chat.journal.cards.get(card.id) for card in related):
            _put(chat, entry, topic, restate, wording, related)
        else:
            _put(chat, entry, topic, restate)

    return model_wait.if_still_waiting(turn, entry, then)


async def _related(work: Work, entry: Entry) -> list[Card]:
    if not work.journal.cards.first(state="saved"):
        return []
    found = await work.recall.find(work.journal, entry.text, exclude=entry.id)
    close = [hit for hit in found.lessons[:2] if hit.fit == "remind"]
    return [card for hit in close if (card := work.journal.cards.get(hit.entry_id))]


def _asked_before(chat: Chat, entry: Entry, topic: Topic) -> Note | None:
    return next((n for n in chat.journal.notes.unanswered(entry) if n.topic == topic), None)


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
    if not restate:
        chat.say(note.question, entry_id=entry.id, note_id=note.id)
        return
    lines, offers = restated(chat, entry), list[Button]()
    if later := journal.entries.first(status="open", result_of=entry.id):
        lines.insert(-1, texts.MAYBE_THE_RESULT(text=clip(later.text, 300)))
        offers.append(detours.attach_result.button(chat, texts.THAT_IS_THE_RESULT, later))
    if (earlier := journal.entries.get(entry.result_of)) and earlier.status == "open":
        label = texts.RESULT_OF(title=views.title(chat, earlier, 24))
        offers.append(detours.attach_result.button(chat, label, entry))
    if (parts := len(capture.split_decisions(entry.text))) > 1:
        offers.append(detours.split.button(chat, texts.SPLIT(n=parts), entry))
    asks_for_result = topic not in guided.BEFORE_THE_RESULT
    ways_out = [
        detours.too_early.button(chat, texts.TOO_EARLY, entry) if asks_for_result else None,
        detours.skip.button(chat, texts.SKIP, entry),
        detours.not_a_decision.button(chat, texts.NOT_A_DECISION, entry),
    ]
    buttons: Buttons = [*([offer] for offer in offers), ways_out]
    chat.say(*lines, note.question, buttons=buttons, entry_id=entry.id, note_id=note.id)


def answer(chat: Chat, message: Incoming, note: Note) -> None:
    sitting, entry = Sitting(chat.journal), chat.entry(note.entry_id)
    if sitting.is_at(entry) and cues.says_too_early(message.text):
        detours.too_early(chat, entry)
        return
    attachments.keep(chat, message, entry, note)
    if not message.text:
        chat.say(recorder.NOTED, entry_id=entry.id, note_id=note.id)
        return  # a voice note answers once it is written out
    _write_down(chat, entry, note, message)
    another_is_open = sitting.step == "question" and sitting.question != note
    if sitting.is_at(entry) and not another_is_open:
        sitting.go_on()
    elif message.reply_to:
        chat.say(recorder.ADDED_TO(title=views.title(chat, entry)), entry_id=entry.id)


def _write_down(chat: Chat, entry: Entry, note: Note, message: Incoming) -> None:
    journal = chat.journal
    entries.follow_language(journal, message.text)
    beforehand = note.topic in guided.BEFORE_THE_RESULT and guided.not_due_until(journal, entry)
    if beforehand and entry.confidence is None:
        confidence = capture.read_confidence(message.text)
        journal.entries.update(entry, confidence=confidence, forecast=confidence)
    earlier = "" if cues.says_nothing(note.text) else note.text
    journal.notes.update(note, text=f"{earlier}\n{message.text}".strip(), at=message.at)
    journal.entries.update(entry, offered_on=None)
    changes.refresh_draft(journal, entry)
