"""Bringing lessons back: unasked after a new entry, and on /recall."""

from datetime import timedelta

from journal_bot import capture
from journal_bot.capture import cues
from journal_bot.chat import views
from journal_bot.chat.acknowledgement import understood
from journal_bot.chat.commands import browse
from journal_bot.chat.commands.undo import undo
from journal_bot.chat.routes import button, command, job
from journal_bot.chat.turn import Chat, Line
from journal_bot.chat.work import Finish, Work
from journal_bot.journal import entries
from journal_bot.llm import may_use_model
from journal_bot.recall.reminders import fitting, is_cooling_down
from journal_bot.recall.search import Found, Hit
from journal_bot.store import Journal
from journal_bot.store.messages import Button
from journal_bot.store.models import Card, Entry, Query, Reminder
from journal_bot.texts import recorder as texts
from journal_bot.words import is_question

_QUERIES_KEPT_FOR = timedelta(days=7)


def look_for_reminder(chat: Chat, entry: Entry) -> None:
    if entry.text:
        remind.later(chat, entry.id)


@job("remind", lane="remind")
async def remind(work: Work, entry_id: int) -> Finish | None:
    await work.lull()
    entry = work.journal.entries.get(entry_id)
    if not entry or work.journal.entries.first() == work.journal.entries.last():
        return None
    found = await work.recall.find(work.journal, entry.text, exclude=entry.id)
    hit = await work.recall.reminder(work.journal, entry.text, found)

    def finish(chat: Chat) -> None:
        journal = chat.journal
        if not journal.entries.get(entry.id):
            return
        if earlier := _entry_it_reports_on(journal, entry, found):
            journal.entries.update(entry, result_of=earlier.id)
        card = journal.cards.get(hit.entry_id) if hit else None
        already_shown = journal.reminders.first(entry_id=entry.id)
        if (
            hit
            and card
            and card.reminds
            and not (already_shown or is_cooling_down(journal, card.id))
        ):
            _show_reminder(chat, entry, card, hit)
        elif is_question(entry.text) and (hits := [h for h in fitting(found) if h.score > 0]):
            _show_results(chat, hits)  # it may be a decision, so loose matches stay unsaid
        if not found.by_meaning and journal.first_time("by keyword", within_days=7):
            chat.say(texts.BY_KEYWORD)

    return finish


def _entry_it_reports_on(journal: Journal, entry: Entry, found: Found) -> Entry | None:
    """An open entry that this one resembles, if this one reads as a result and not a decision."""
    looks_ahead = entry.due_on or entry.confidence is not None or cues.CHOOSING.search(entry.text)
    if looks_ahead or not cues.reports_a_result(entry.text):
        return None
    for hit in fitting(found):
        earlier = journal.entries.get(hit.entry_id)
        if earlier and earlier.status == "open" and earlier.id < entry.id:
            return earlier
    return None


def _show_reminder(chat: Chat, entry: Entry, card: Card, hit: Hit) -> None:
    shown = Reminder(
        entry_id=entry.id, card_id=card.id, at=chat.journal.now, score=hit.score, why=hit.why
    )
    chat.journal.reminders.add(shown)
    votes = [
        vote.button(chat, texts.HELPFUL, shown, True),
        vote.button(chat, texts.NOT_RELEVANT, shown, False),
    ]
    chat.say(*_reminder_lines(chat, card), buttons=[votes], entry_id=entry.id)


def _reminder_lines(chat: Chat, card: Card) -> list[Line]:
    old = chat.entry(card.id)
    resembles = texts.RESEMBLES(day=old.decided_on, title=views.title(chat, old))
    return [resembles, *views.lesson_lines(chat, card)]


@button("vote")
def vote(chat: Chat, reminder: Reminder, helpful: bool) -> None:
    chat.journal.reminders.update(reminder, helpful=helpful)
    chat.replace(
        *_reminder_lines(chat, chat.card(reminder.card_id)) if chat.tapped else (),
        texts.VOTED_HELPFUL if reminder.helpful else texts.VOTED_NOT_RELEVANT,
    )


@command("recall")
def recall_command(chat: Chat, query: str) -> None:
    journal = chat.journal
    if not query:
        chat.say(texts.RECALL_WHAT)
        return
    journal.queries.delete_before(journal.now - _QUERIES_KEPT_FOR)
    recall.later(chat, query=journal.queries.add(Query(text=query, at=journal.now)).id)


def answer_question(chat: Chat, entry: Entry) -> None:
    """A question to the journal that came as plain text."""
    recall.later(chat, entry=entry.id)


@job("recall", lane="recall")
async def recall(work: Work, query: int | None = None, entry: int | None = None) -> Finish | None:
    journal = work.journal
    asked = journal.queries.get(query) or journal.entries.get(entry)
    if not asked:
        return None
    asks_journal = capture.asks_journal(asked.text)
    found = await work.recall.look_up(journal, asked.text)
    hits, answer = fitting(found), None
    cards = [card for hit in hits if (card := journal.cards.get(hit.entry_id))]
    if (asks_journal or is_question(asked.text)) and cards and may_use_model(journal):
        async with work.typing():
            answer = await work.recall.answer(journal, asked.text, cards)

    def finish(chat: Chat) -> None:
        offer = None
        if isinstance(asked, Entry):
            offer = browse.reopen.button(chat, texts.IT_IS_A_DECISION, asked)
        elif not asks_journal and _could_be_a_plan(asked.text):
            offer = record_plan.button(chat, texts.RECORD_PLAN, asked)
        opening = texts.NO_CARD_ANSWERS if answer == "" else answer
        closing = None if found.by_meaning else texts.BY_KEYWORD
        # An answer may draw on any of the cards, so it goes if one has been forgotten meanwhile.
        intact = all(chat.journal.entries.get(hit.entry_id) for hit in hits)
        _show_results(chat, hits, opening if intact else None, closing, offer)

    return finish


def _could_be_a_plan(query: str) -> bool:
    """More than a topic: "movers" is none, "take the cheaper mover" is one."""
    return len(query.split()) >= 3 or (not query.isascii() and len(query) >= 6)


def _show_results(
    chat: Chat,
    hits: list[Hit],
    opening: Line = None,
    closing: Line = None,
    offer: Button | None = None,
) -> None:
    text, headings, found = views.results(chat, hits)
    chat.say(
        chat.words(opening, text, closing, between="\n\n"),
        buttons=[*browse.number_buttons(chat, browse.show_card_or_entry, found), [offer]],
        headings=headings,
    )


@button("record plan")
def record_plan(chat: Chat, query: Query) -> None:
    chat.journal.queries.delete(id=query.id)
    entry = entries.record(chat.journal, query.text, query.at)
    back = undo.button(chat, texts.UNDO, entry)
    chat.say(understood(chat.journal, entry, texts.NOTED), buttons=[[back]], entry_id=entry.id)
