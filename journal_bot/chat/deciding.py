"""Help before deciding: the user's own record, and two questions. It never says what to choose."""

import asyncio

from dateutil.relativedelta import relativedelta

from journal_bot.chat import attachments, talk, views
from journal_bot.chat.acknowledgement import understood
from journal_bot.chat.commands import amend
from journal_bot.chat.routes import button, job
from journal_bot.chat.turn import Chat, StaleButton
from journal_bot.chat.work import Finish, Work
from journal_bot.insights import track_record
from journal_bot.journal import entries
from journal_bot.llm import may_use_model
from journal_bot.recall import news
from journal_bot.store.messages import Incoming, Prompt
from journal_bot.store.models import Entry, Link, Note, Topic
from journal_bot.texts import Text
from journal_bot.texts import recorder as texts
from journal_bot.words import clip

_TOPICS = ("alternative", "stop rule", "choice")
_CHECKED_AFTER = relativedelta(months=6)


def offer_help(chat: Chat, entry: Entry) -> None:
    ways = [
        think_it_through.button(chat, texts.THINK_IT_THROUGH, entry),
        amend.it_is_a_decision.button(chat, texts.IT_IS_A_DECISION, entry),
    ]
    record = track_record.on_such_decisions(chat.journal, entry)
    chat.replace(texts.STILL_DECIDING, record, buttons=[ways], entry_id=entry.id)


def look_for_open_choice(chat: Chat, decision: Entry) -> None:
    if chat.journal.entries.first(kind="undecided", status="open"):
        settle_open_choice.later(chat, decision.id)


@job("settle", lane="remind")
async def settle_open_choice(work: Work, entry_id: int) -> Finish | None:
    """After "cant decide about the desk", "cancelling the desk" is the one to review."""
    if not (decision := work.journal.entries.get(entry_id)):
        return None
    choice = await asyncio.to_thread(
        news.settled_by, decision, news.candidates(work.journal, decision)
    )

    def finish(chat: Chat) -> None:
        journal = chat.journal
        now = (
            journal.entries.first(id=choice.id, kind="undecided", status="open") if choice else None
        )
        if now and journal.entries.get(entry_id) and entries.is_untouched(journal, now):
            journal.entries.update(now, status="note")

    return finish


@button("think")
def think_it_through(chat: Chat, entry: Entry) -> None:
    if entry.kind != "undecided" or chat.journal.cards.get(entry.id):
        raise StaleButton
    _ask(chat, entry, "alternative", texts.THE_OTHER_OPTION)
    if may_use_model(chat.journal):
        talk.help_to_decide.later(chat, entry.id)


def _ask(chat: Chat, entry: Entry, topic: Topic, question: Text) -> None:
    subject = topic == "alternative" and texts.ABOUT(title=clip(views.body(chat, entry), 100))
    note = _question(chat, entry, topic, question)
    chat.say(subject or None, question, entry_id=entry.id, note_id=note.id)


def _question(chat: Chat, entry: Entry, topic: Topic, question: Text) -> Note:
    journal = chat.journal
    return journal.notes.first(entry_id=entry.id, topic=topic, text="") or journal.notes.add(
        Note(entry_id=entry.id, at=journal.now, topic=topic, question=chat.words(question))
    )


def question_answered(
    chat: Chat, message: Incoming, replied: Link | None, prompt: Prompt | None
) -> Note | None:
    asked = replied or prompt
    note = chat.journal.notes.get(asked.note_id) if asked else None
    if not note or note.topic not in _TOPICS or note.text or message.origin:
        return None
    if not replied and (message.reading.says == "stop" or message.reading.kind == "question"):
        return None
    # The last one is optional, so a shopping list after it is still a shopping list.
    is_choice = message.reading.kind == "decision" or message.reading.says == "values"
    return note if replied or note.topic != "choice" or is_choice else None


def take_answer(chat: Chat, message: Incoming, note: Note) -> None:
    journal, entry = chat.journal, chat.entry(note.entry_id)
    attachments.keep(chat, message, entry, note)
    if not message.text:
        chat.say(texts.NOTED, entry_id=entry.id, note_id=note.id)
        return  # a voice note answers once it is written out
    journal.notes.update(note, text=message.text, reading=entries.learned(message.reading))
    if note.topic == "alternative":
        _ask(chat, entry, "stop rule", texts.IF_IT_FAILED)
    elif note.topic == "stop rule":
        _record(chat, entry, note)
    else:
        entries.correct(journal, entry, entry.written_at, **amend.values_in(message, entry))
        sure = amend.confidence_buttons(chat, entry) if entry.confidence is None else []
        chat.say(
            views.title(chat, entry),
            understood(journal, entry, texts.NOTED),
            buttons=[sure, [amend.note_is_an_entry.button(chat, texts.A_NEW_ENTRY, note)]],
            entry_id=entry.id,
        )


def _record(chat: Chat, entry: Entry, stop_rule: Note) -> None:
    journal = chat.journal
    entries.make_decision(journal, entry)
    named = stop_rule.reading and stop_rule.reading.due_on
    due_on = entry.due_on or named or journal.today + _CHECKED_AFTER
    entries.correct(journal, entry, journal.now, decided_on=journal.today, due_on=due_on)
    chat.say(
        understood(journal, entry, texts.NOTED),
        None if stop_rule.says_nothing else texts.STOP_RULE(text=clip(stop_rule.text, 300)),
        texts.WHAT_DO_YOU_CHOOSE,
        buttons=[amend.confidence_buttons(chat, entry), amend.day_buttons(chat, entry)[:2]],
        entry_id=entry.id,
        note_id=_question(chat, entry, "choice", texts.WHAT_DO_YOU_CHOOSE).id,
    )
