"""A review from step to step.

What comes next for an entry is worked out from its stored notes and draft, never remembered, so a
review can stop anywhere and go on days later.
"""

import asyncio
from collections.abc import Callable
from datetime import timedelta
from typing import Any

from journal_bot.background import surviving
from journal_bot.cards import changes as keeping
from journal_bot.cards import guided, model_draft, model_question
from journal_bot.chat.review import screens
from journal_bot.chat.routes import Finish, Routes, Work
from journal_bot.chat.turn import Chat, Tap
from journal_bot.journal import access, entries, schedule
from journal_bot.llm import may_use_model
from journal_bot.store import Journal
from journal_bot.store.models import Card, Entry, Note, Review, Topic
from journal_bot.texts import cards as card_texts
from journal_bot.texts import general
from journal_bot.texts import review as texts

routes = Routes()
_STILL_AT_IT_WITHIN = timedelta(minutes=30)
SEARCH_WAIT_SECONDS = 10


def state(journal: Journal) -> Review:
    return journal.reviews.first() or journal.reviews.add(Review())


def move(chat: Chat, review: Review, step: str, **changes: Any) -> None:
    changes |= {"step": step, "turn": review.turn + 1, "asked_at": chat.journal.now}
    chat.journal.reviews.update(review, **changes, editing_id=None, editing_field=None)


def is_under_way(journal: Journal) -> bool:
    review = journal.reviews.first("step != 'idle'")
    return bool(review and review.asked_at and journal.now - review.asked_at < _STILL_AT_IT_WITHIN)


@routes.command("review")
def review_command(chat: Chat, _: str) -> None:
    if chat.bot == "recorder" and chat.channel == "telegram":
        chat.say(texts.REVIEW_IS_THERE(link=access.start_link(chat.store, "reviewer")))
    chat = chat.with_bot("reviewer")
    review = state(chat.journal)
    if _open_entry(chat, review):
        take_up(chat, review)
    else:
        begin(chat)


@routes.button("continue")
def continue_review(chat: Chat, _: Tap) -> None:
    review = state(chat.journal)
    if _open_entry(chat, review):
        take_up(chat, review)
    else:
        begin(chat, schedule.next_sitting(chat.journal, except_ids=review.queue))


@routes.command("stop")
def stop(chat: Chat, _: str) -> None:
    review = state(chat.journal)
    chat.say(texts.NO_REVIEW_OPEN if review.step == "idle" else texts.STOPPED)
    move(chat, review, "idle")


def begin(chat: Chat, sitting: list[Entry] | None = None, announce: bool = True) -> None:
    journal = chat.journal
    sitting = sitting or schedule.next_sitting(journal)
    review = state(journal)
    if not sitting:
        move(chat, review, "idle")
        chat.say(texts.NOTHING_TO_REVIEW, screens.whats_next(chat), about=screens.next_ids(chat))
        return
    if announce:
        schedule.mark_offered(journal)
        screens.overview(chat, sitting)
    move(chat, review, "idle", queue=[entry.id for entry in sitting], position=0, saved=[])
    take_up(chat, review)


def _open_entry(chat: Chat, review: Review) -> Entry | None:
    """The entry to be at, passing over any that were settled or removed in the meantime."""
    journal = chat.journal
    while review.entry_id is not None:
        entry = journal.entries.get(review.entry_id)
        if (
            entry
            and entry.status == "open"
            and (entry.revisit_on or journal.today) <= journal.today
        ):
            return entry
        journal.reviews.update(review, position=review.position + 1)
    return None


def take_up(chat: Chat, review: Review) -> None:
    """Restate the current entry and go on with it, or close the sitting."""
    if entry := _open_entry(chat, review):
        chat.journal.reviews.update(review, note_id=None)
        proceed(chat, review, entry, restate=True)
    else:
        screens.digest(chat, review)
        move(chat, review, "idle", note_id=None, saved=[])


def next_entry(chat: Chat, review: Review) -> None:
    chat.journal.reviews.update(review, position=review.position + 1)
    take_up(chat, review)


def proceed(chat: Chat, review: Review, entry: Entry, restate: bool = False) -> None:
    journal = chat.journal
    if card := journal.cards.get(entry.id):
        move(chat, review, "draft")
        screens.draft(chat, entry, card, restated=review if restate else None)
    elif topic := guided.next_topic(journal, entry):
        if not _unanswered(journal, entry, topic) and _model_helps(chat):
            _think(chat, review, "question", topic=topic, restate=restate)
        else:
            _ask(chat, review, entry, topic, restate)
    elif day := guided.not_due_until(journal, entry):
        entries.put_off(journal, entry, day)
        chat.say(texts.BACK_ON(day=day), entry_id=entry.id)
        next_entry(chat, review)
    elif _model_helps(chat):
        _think(chat, review, "draft", restate=restate)
    else:
        keeping.put_draft(journal, guided.draft(journal, entry))
        proceed(chat, review, entry, restate)


def redraft(chat: Chat, review: Review) -> None:
    _think(chat, review, "draft", restate=False)


def _model_helps(chat: Chat) -> bool:
    journal = chat.journal
    if may_use_model(journal):
        return True
    if journal.settings.model and journal.first_time("budget spent", within_days=20):
        chat.say(general.BUDGET_SPENT)
    return False


def _think(chat: Chat, review: Review, job: str, **payload: Any) -> None:
    move(chat, review, "thinking")
    chat.later(job, "review", turn=review.turn, **payload)


def _unanswered(journal: Journal, entry: Entry, topic: Topic) -> Note | None:
    asked = "entry_id = ? AND topic = ? AND text = '' AND question IS NOT NULL"
    return journal.notes.first(asked, entry.id, topic)


def _ask(
    chat: Chat, review: Review, entry: Entry, topic: Topic, restate: bool, **by_model: Any
) -> None:
    journal = chat.journal
    wording = by_model or {"question": chat.words(guided.question(journal, entry, topic))}
    note = _unanswered(journal, entry, topic) or journal.notes.add(
        Note(entry_id=entry.id, at=journal.now, topic=topic, **wording)
    )
    move(chat, review, "question", note_id=note.id)
    screens.question(chat, review, entry, note, restate)


def still_waiting(journal: Journal, work: Work) -> Review | None:
    """The review, if it is still at the step that queued this job."""
    return journal.reviews.first("turn = ?", work.job.payload["turn"])


def _resuming(
    work: Work, entry: Entry | None, go_on: Callable[[Chat, Review, Entry], None]
) -> Finish:
    """Goes on with the entry, unless the review has moved on or the entry is gone."""

    def finish(chat: Chat) -> None:
        if review := still_waiting(chat.journal, work):
            current = _open_entry(chat, review)
            if current and entry and current.id == entry.id:
                go_on(chat, review, current)
            else:
                take_up(chat, review)

    return finish


def _entry_waited_for(work: Work) -> Entry | None:
    review = still_waiting(work.journal, work)
    return work.journal.entries.get(review.entry_id) if review else None


@routes.job("question")
async def write_question(work: Work) -> Finish:
    topic, entry = work.job.payload["topic"], _entry_waited_for(work)
    question, related = None, list[Card]()
    if entry:
        async with work.typing():
            with surviving("Finding related cards"):
                related = await asyncio.wait_for(_related(work, entry), SEARCH_WAIT_SECONDS)
            with surviving("Writing a question"):
                question = await model_question.ask_about(
                    work.model, work.journal, entry, topic, related
                )

    def go_on(chat: Chat, review: Review, entry: Entry) -> None:
        sources = [card.id for card in related]
        usable = question and all(chat.journal.cards.get(id) for id in sources)
        by_model = {"question": question, "draws_on": sources} if usable else {}
        _ask(chat, review, entry, topic, work.job.payload["restate"], **by_model)

    return _resuming(work, entry, go_on)


async def _related(work: Work, entry: Entry) -> list[Card]:
    if not work.journal.cards.first("state = 'saved'"):
        return []
    found = await work.recall.find(work.journal, entry.text, exclude=entry.id)
    close = [hit for hit in found.lessons[:2] if hit.fit == "remind"]
    return [card for hit in close if (card := work.journal.cards.get(hit.entry_id))]


@routes.job("draft")
async def write_draft(work: Work) -> Finish:
    entry, card, health = _entry_waited_for(work), None, work.model.health
    if entry:
        if work.journal.cards.get(entry.id):  # a Redraft is worth the wait
            health.clear("draft")
        async with work.typing():
            with surviving("Drafting a card"):
                card = await model_draft.draft_card(work.model, work.journal, entry)

    def go_on(chat: Chat, review: Review, entry: Entry) -> None:
        journal = chat.journal
        trouble = None if card else health.trouble.get("draft")
        if not card and journal.cards.get(entry.id):
            chat.say(general.MODEL_TROUBLE[trouble] if trouble else card_texts.REDO_FAILED)
        else:
            if trouble and journal.first_time("model trouble", within_days=6):
                chat.say(general.MODEL_TROUBLE[trouble])
            keeping.put_draft(journal, card or guided.draft(journal, entry))
        proceed(chat, review, entry, work.job.payload["restate"])

    return _resuming(work, entry, go_on)
