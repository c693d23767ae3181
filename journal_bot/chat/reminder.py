"""Bringing a lesson back, unasked, after a new entry."""

from journal_bot.chat import sharing, views
from journal_bot.chat.routes import button, job
from journal_bot.chat.turn import Chat, Line
from journal_bot.chat.work import Finish, Work
from journal_bot.recall.judge import Chosen
from journal_bot.recall.reminders import is_cooling_down
from journal_bot.recall.search import Hit
from journal_bot.store.models import Card, Entry, Reminder
from journal_bot.texts import recorder as texts
from journal_bot.texts.model import WHY_NOW
from journal_bot.words import clip


def look_for_reminder(chat: Chat, entry: Entry) -> None:
    """Also after a note, which may be a plan that was misread."""
    if entry.text and entry.kind != "question" and not entry.result_of:
        remind.later(chat, entry.id)


@job("remind", lane="remind")
async def remind(work: Work, entry_id: int) -> Finish | None:
    await work.lull()
    entry = work.journal.entries.get(entry_id)
    if not entry:
        return None
    if not work.journal.cards.first(state="saved"):
        return await _from_the_team(work, entry)
    found = await work.recall.find(work.journal, entry.text, exclude=entry.id)
    hit = await work.recall.reminder(work.journal, entry.text, found)

    if not hit and (shared := await _from_the_team(work, entry)):
        return shared

    def finish(chat: Chat) -> None:
        journal = chat.journal
        if not journal.entries.get(entry.id) or journal.reminders.first(entry_id=entry.id):
            return
        card = journal.cards.get(hit.entry_id) if hit else None
        # Someone who is still deciding has as good as asked.
        rests = card and entry.kind != "undecided" and is_cooling_down(journal, card.id)
        if hit and card and card.reminds and not rests:
            _show_reminder(chat, entry, card, hit)
        if not found.by_meaning and journal.first_time("by keyword", within_days=7):
            chat.say(texts.BY_KEYWORD)

    return finish


async def _from_the_team(work: Work, entry: Entry) -> Finish | None:
    hits = await sharing.find(work, entry.text)
    return (lambda chat: sharing.remind(chat, entry, hits)) if hits else None


def _show_reminder(chat: Chat, entry: Entry, card: Card, hit: Hit) -> None:
    shown = Reminder(
        entry_id=entry.id, card_id=card.id, at=chat.journal.now, score=hit.score, why=hit.why
    )
    chat.journal.reminders.add(shown)
    votes = [
        vote.button(chat, texts.HELPFUL, shown, True),
        vote.button(chat, texts.NOT_RELEVANT, shown, False),
    ]
    why = WHY_NOW(why=hit.reason) if isinstance(hit, Chosen) and hit.reason else None
    chat.say(*_reminder_lines(chat, card), why, buttons=[votes], entry_id=entry.id)


def _reminder_lines(chat: Chat, card: Card) -> list[Line]:
    """The lesson, and what it cost the last time that it went wrong."""
    occasions = [card, *chat.journal.cards.merged_into(card)]
    last = next((each for each in occasions if each.verdict == "worse" and each.actual), card)
    shown = chat.journal.reminders.where(card_id=card.id)
    met = {each.id for each in occasions} | {r.entry_id for r in shown if r.helpful is not False}
    old, times = chat.entry(last.id), len(met)
    resembles = texts.RESEMBLES(day=old.decided_on, title=views.title(chat, old))
    again = texts.ORDINAL_TIMES.get(times, texts.NTH_TIME(n=times)) if times > 2 else None
    return [
        chat.words(again, resembles, between=" "),
        last.actual and texts.IT_ENDED(actual=clip(last.actual, 160)),
        *views.advice_lines(card),
    ]


@button("vote")
def vote(chat: Chat, reminder: Reminder, helpful: bool) -> None:
    chat.journal.reminders.update(reminder, helpful=helpful)
    chat.replace(
        *_reminder_lines(chat, chat.card(reminder.card_id)) if chat.tapped else (),
        texts.VOTED_HELPFUL if helpful else texts.VOTED_NOT_RELEVANT,
    )
