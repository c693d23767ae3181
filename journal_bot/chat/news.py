"""A result that comes as a new message joins its decision, and is then not asked for again."""

import asyncio

from journal_bot.background import surviving
from journal_bot.cards import changes
from journal_bot.chat import views
from journal_bot.chat.commands import amend
from journal_bot.chat.commands.undo import undo
from journal_bot.chat.routes import button, job
from journal_bot.chat.turn import Chat, StaleButton
from journal_bot.chat.work import Finish, Work
from journal_bot.journal.story import story_of
from journal_bot.recall import news
from journal_bot.store.models import Entry
from journal_bot.texts import recorder as texts
from journal_bot.words import clip


async def subjects_of(work: Work, entry_id: int, but: int | None = None) -> list[news.Subject]:
    if entry := work.journal.entries.get(entry_id):
        others = [each for each in news.candidates(work.journal, entry) if each.decision.id != but]
        with surviving("Finding what news is about"):
            return await asyncio.to_thread(news.subjects, entry, others)
    return []


def acknowledge(chat: Chat, entry: Entry, guesses: list[Entry]) -> None:
    if entry.status == "done":
        _say_joined(chat, entry, guesses[0])
    elif guesses:
        _ask_which(chat, entry, guesses)
    else:
        ways = [
            undo.button(chat, texts.UNDO, entry),
            amend.change.button(chat, texts.CHANGE, entry),
        ]
        chat.replace(texts.NEWS_BY_ITSELF, buttons=[ways], entry_id=entry.id)


def _ask_which(chat: Chat, entry: Entry, decisions: list[Entry]) -> None:
    chat.replace(
        texts.NEWS_OF_WHICH if decisions else texts.KEPT_AS_NOTE,
        buttons=[
            *([join.button(chat, views.title(chat, each, 40), entry, each)] for each in decisions),
            [amend.it_is_a_decision.button(chat, texts.IT_IS_A_DECISION, entry)],
        ],
        entry_id=entry.id,
    )


@button("news of")
def join(chat: Chat, entry: Entry, decision: Entry) -> None:
    if entry.status != "note" or not decision.is_decision:
        raise StaleButton
    news.join(chat.journal, entry, decision)
    _say_joined(chat, entry, decision)


def _say_joined(chat: Chat, entry: Entry, decision: Entry) -> None:
    story = story_of(chat.journal, decision)
    changes.refresh_draft(chat.journal, decision)
    expected = None if story.hindsight else story["expected"]
    is_open = (expected or decision.confidence is not None) and not decision.outcome
    others = [
        not_about_that.button(chat, texts.NOT_ABOUT_THAT, entry),
        amend.it_is_a_decision.button(chat, texts.IT_IS_A_DECISION, entry),
    ]
    chat.replace(
        texts.ADDED_TO(title=views.title(chat, decision)),
        views.expectation(decision, clip(expected or "", 200)),
        buttons=[amend.outcome_buttons(chat, decision) if is_open else [], others],
        entry_id=decision.id,
    )


@button("other news")
def not_about_that(chat: Chat, entry: Entry) -> None:
    if entry.kind != "result" or entry.status != "done":
        raise StaleButton
    decision = chat.journal.entries.get(entry.result_of)
    chat.journal.entries.update(entry, status="note", result_of=None)
    if decision:
        changes.refresh_draft(chat.journal, decision)
    offer_others.later(chat, entry.id, decision.id if decision else None, chat.tapped)


@job("other news", lane="read")
async def offer_others(work: Work, entry_id: int, but: int | None, replaces: int | None) -> Finish:
    likely = await subjects_of(work, entry_id, but)

    def finish(chat: Chat) -> None:
        table, chat.tapped = chat.journal.entries, replaces
        if entry := table.get(entry_id):
            _ask_which(chat, entry, [each for each, _ in likely if table.get(each.id)])

    return finish
