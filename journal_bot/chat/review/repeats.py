"""After a card is saved: does it repeat or contradict an old one? Nothing changes unasked."""

import asyncio

from journal_bot.background import surviving
from journal_bot.cards import changes, model_draft
from journal_bot.chat import views
from journal_bot.chat.review.model_wait import SEARCH_WAIT_SECONDS
from journal_bot.chat.routes import button, job
from journal_bot.chat.turn import Chat, StaleButton
from journal_bot.chat.work import Finish, Work
from journal_bot.journal.sitting import Sitting
from journal_bot.llm import may_use_model
from journal_bot.store.models import Card
from journal_bot.texts import Text
from journal_bot.texts import cards as texts


def look_for(chat: Chat, card: Card) -> None:
    journal, sitting = chat.journal, Sitting(chat.journal)
    if card.reminds and not card.situations and may_use_model(journal):
        add_situations.later(chat, card.id)
    if not (card.reminds and journal.cards.any_saved_besides(card)):
        sitting.leave(card)
    elif sitting.is_at(card):
        sitting.compare()
        compare.later(chat, card.id, sitting.turn)
    else:
        compare.later(chat, card.id, None)


@job("situations", lane="upkeep")
async def add_situations(work: Work, card: int) -> Finish | None:
    if not (then := work.journal.cards.get(card)):
        return None
    situations = await model_draft.situations_for(work.model, work.journal, then)

    def finish(chat: Chat) -> None:
        if (now := chat.journal.cards.get(card)) and now.fields() == then.fields():
            chat.journal.cards.update(now, situations=situations)

    return finish


@job("compare", lane="upkeep now")
async def compare(work: Work, card: int, turn: int | None) -> Finish:
    twin = None
    if saved := work.journal.cards.get(card):
        with surviving("Comparing a card with older ones"):
            search = work.recall.same_lesson(work.journal, saved)
            twin = await asyncio.wait_for(search, SEARCH_WAIT_SECONDS)

    def finish(chat: Chat) -> None:
        new, old = chat.journal.cards.get(card), chat.journal.cards.get(twin)
        if new and old and new.reminds and old.reminds:
            _offer(chat, new, old)
        if (sitting := Sitting(chat.journal)).turn == turn:
            sitting.next_entry()

    return finish


def _offer(chat: Chat, new: Card, old: Card) -> None:
    journal = chat.journal
    days = sorted(changes.occasions(journal, old) + changes.occasions(journal, new))
    listed = chat.listed(*(texts.TODAY if day == journal.today else day for day in days))
    ways = [
        merge.button(chat, texts.MERGE, new, old),
        keep_both.button(chat, texts.KEEP_BOTH),
        they_disagree.button(chat, texts.THEY_DISAGREE, new, old),
    ]
    chat.say(texts.REPEATS(n=len(days), days=listed), *_both(chat, new, old), buttons=[ways])


def _both(chat: Chat, new: Card, old: Card) -> list[Text]:
    return [
        texts.THEN(text=chat.words(old.lesson, old.action, between=" → ")),
        texts.NOW(text=chat.words(new.lesson, new.action, between=" → ")),
    ]


@button("disagree")
def they_disagree(chat: Chat, new: Card, old: Card) -> None:
    _check_both_saved(new, old)
    ways = [
        one_stands.button(chat, texts.NEW_STANDS, new, old),
        one_stands.button(chat, texts.OLD_STANDS, old, new),
    ]
    chat.replace(texts.WHICH_STANDS, *_both(chat, new, old), buttons=[ways])


def _check_both_saved(one: Card, other: Card) -> None:
    if one.id == other.id or {one.state, other.state} != {"saved"}:
        raise StaleButton


@button("merge")
def merge(chat: Chat, new: Card, old: Card) -> None:
    _check_both_saved(new, old)
    changes.merge(chat.journal, old, new)
    merged = texts.MERGED(n=len(changes.occasions(chat.journal, new)), text=views.gist(new))
    chat.replace(merged, *views.rule_record(chat, new))


@button("stands")
def one_stands(chat: Chat, winner: Card, loser: Card) -> None:
    _check_both_saved(winner, loser)
    chat.journal.revise_card(loser, state="archived")
    chat.replace(texts.ONE_STANDS(text=views.gist(winner)))


@button("keep both")
def keep_both(chat: Chat) -> None:
    chat.replace(texts.KEPT_BOTH)
