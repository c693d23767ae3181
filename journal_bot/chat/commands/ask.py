"""The journal answers: by topic, by time, by habit, by what is open, or with a summary."""

import asyncio
import re
from datetime import timedelta

from journal_bot.chat import sharing, talk, views
from journal_bot.chat.commands import amend, browse, insights
from journal_bot.chat.reread import reread
from journal_bot.chat.review import due
from journal_bot.chat.routes import button, command, job
from journal_bot.chat.turn import Chat
from journal_bot.chat.work import Finish, Work
from journal_bot.insights import letter
from journal_bot.journal import entries
from journal_bot.reading import reader
from journal_bot.reading.reading import Reading
from journal_bot.recall import answers
from journal_bot.recall.reminders import fitting, nearest
from journal_bot.recall.search import Hit
from journal_bot.store import Journal
from journal_bot.store.messages import Button
from journal_bot.store.models import REPLY_JOB, Entry, Query
from journal_bot.texts import recorder as texts
from journal_bot.words import is_question

_LISTED = 12
_A_MONTH = timedelta(days=30)


@command("recall")
def recall_command(chat: Chat, query: str) -> None:
    journal = chat.journal
    if not query:
        chat.say(texts.RECALL_WHAT)
        return
    journal.queries.delete_before(journal.now - talk.QUERIES_KEPT_FOR)
    look_up.later(chat, query=journal.queries.add(Query(text=query, at=journal.now)).id)


def follows_up(journal: Journal, entry: Entry) -> bool:
    """By itself, "and the second one?" reads as a note."""
    return entry.kind == "other" and is_question(entry.text) and bool(talk.turns(journal))


def answer(chat: Chat, question: Entry) -> None:
    """One that came as a plain message."""
    look_up.later(chat, entry=question.id)


@job("recall", lane="recall")
async def look_up(work: Work, query: int | None = None, entry: int | None = None) -> Finish | None:
    journal = work.journal
    if not (asked := journal.queries.get(query) or journal.entries.get(entry)):
        return None
    reading = asked.current_reading if isinstance(asked, Entry) else None
    reading = reading or await asyncio.to_thread(reader.read, asked.text, journal.today)
    earlier = talk.turns(journal)

    def finish_without_search(chat: Chat) -> None:
        _answer_without_search(chat, reading, _offer(chat, asked, reading))
        turn = talk.remember(chat.journal, asked.text, None, _just_listed(chat))
        if turn and not earlier:
            talk.add_to_answer.later(chat, turn.id)

    if _needs_no_search(reading) and not earlier:
        return finish_without_search
    is_asking = reading.kind == "question" or is_question(asked.text) or isinstance(asked, Entry)
    answer = await talk.answer(work, asked.text, earlier) if is_asking else None
    if _needs_no_search(reading) and not answer:
        return finish_without_search
    found = await work.recall.look_up(journal, asked.text, reading)
    shared = await sharing.find(work, asked.text[slice(*reading.topic or (None,))])

    def finish(chat: Chat) -> None:
        said = answer if answer and talk.still_holds(chat, answer) else None
        cited = [Hit(id, 0, "plausible", "cited") for id in answers.cited(said or "")]
        hits = cited[:_LISTED] if said else fitting(found)
        faint = [] if hits or said else nearest(found)
        text, headings, listed = views.results(chat, hits or faint)
        caveat = texts.NO_CARD_ANSWERS if answer == "" else texts.NOTHING_FITS_WELL
        opening = caveat if listed and (faint or answer == "") else said
        closing = None if found.by_meaning else texts.BY_KEYWORD
        others = sharing.listed(chat, shared)
        own = text if listed or not (others or said) else None
        chat.say(
            chat.words(opening, own, others, closing, between="\n\n"),
            buttons=[
                *browse.number_buttons(chat, browse.show_card_or_entry, listed),
                [_offer(chat, asked, reading)],
            ],
            headings=headings,
        )
        talk.remember(chat.journal, asked.text, said, [each.id for each in listed])

    return finish


def _just_listed(chat: Chat) -> list[int]:
    reply = chat.journal.jobs.last(kind=REPLY_JOB)
    text = reply.payload["reply"]["text"] if reply else ""
    return [int(number) for number in re.findall(r"#(\d{1,18})\b", text)]


def _needs_no_search(reading: Reading) -> bool:
    if reading.kind != "question" or reading.asks in (None, "topic"):
        return False
    return bool(reading.period) if reading.asks == "period" else not reading.topic


def _answer_without_search(chat: Chat, reading: Reading, offer: Button | None) -> None:
    journal = chat.journal
    first, last = reading.period or (journal.today - _A_MONTH, journal.today)
    if reading.asks == "period":
        decisions, total = journal.entries.decided_between(first, last, _LISTED)
        chat.say(
            (texts.DECIDED_BETWEEN if total else texts.NOTHING_BETWEEN)(
                n=total, first=first, last=last
            ),
            *(views.list_line(chat, each, each.decided_on) for each in decisions),
            texts.AND_MORE(n=total - len(decisions)) if total > len(decisions) else None,
            buttons=[*browse.number_buttons(chat, browse.show_card_or_entry, decisions), [offer]],
        )
    elif reading.asks == "summary":
        lines = letter.about(journal, first, last)
        if not lines and first == journal.today.replace(day=1):  # the month has hardly begun
            lines = letter.about(journal, journal.today - _A_MONTH, journal.today)
        chat.say(*lines or [texts.NOTHING_BETWEEN(first=first, last=last)], buttons=[[offer]])
    elif reading.asks == "open":
        due.show_open(chat, offer)
    elif reading.asks == "habit":
        insights.show_patterns(chat, "", offer)
    else:
        insights.show_stats(chat, next(iter(reading.tags), ""), offer)


def _offer(chat: Chat, asked: Entry | Query, reading: Reading) -> Button | None:
    if isinstance(asked, Entry):
        return amend.it_is_a_decision.button(chat, texts.IT_IS_A_DECISION, asked)
    # More than a topic: "movers" is none, "take the cheaper mover" is one.
    is_long = len(asked.text.split()) >= 3 or (not asked.text.isascii() and len(asked.text) >= 6)
    could_be_a_plan = is_long and reading.kind != "question"
    return record_plan.button(chat, texts.RECORD_PLAN, asked) if could_be_a_plan else None


@button("record plan")
def record_plan(chat: Chat, query: Query) -> None:
    chat.journal.queries.delete(id=query.id)
    entry = entries.record(chat.journal, query.text, query.at, kind="decision")
    reread.later(chat, entry.id, "noted")
