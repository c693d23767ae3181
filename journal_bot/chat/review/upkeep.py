"""After a card is saved: does it repeat or contradict an old one? Nothing changes unasked."""

import asyncio

from journal_bot.background import surviving
from journal_bot.cards import changes, model_draft, quality
from journal_bot.chat import views
from journal_bot.chat.review import flow
from journal_bot.chat.routes import Finish, Routes, Work
from journal_bot.chat.turn import Chat, StaleButton, Tap
from journal_bot.store.models import Card
from journal_bot.texts import cards as texts

routes = Routes()
# Two lessons on one subject can be close enough for a reminder, and still be two lessons.
_SAME_LESSON = 0.18


@routes.job("situations")
async def add_situations(work: Work) -> Finish | None:
    card = work.journal.cards.get(work.job.payload["card"])
    if not card:
        return None
    situations = await model_draft.situations_for(work.model, work.journal, card)

    def finish(chat: Chat) -> None:
        now = chat.journal.cards.get(card.id)
        if now and now.fields() == card.fields():
            chat.journal.cards.update(now, situations=situations)

    return finish


@routes.job("compare")
async def compare(work: Work) -> Finish:
    card_id, twin_id = work.job.payload["card"], None
    if card := work.journal.cards.get(card_id):
        with surviving("Comparing a card with older ones"):
            advice = "\n".join(filter(None, (card.lesson, card.action)))
            search = work.recall.find(work.journal, advice, exclude=card.id)
            found = await asyncio.wait_for(search, flow.SEARCH_WAIT_SECONDS)
            close = [hit for hit in found.lessons if hit.fit == "remind"]
            twin_id = next((hit.entry_id for hit in close if hit.score >= _SAME_LESSON), None)

    def finish(chat: Chat) -> None:
        new, old = chat.journal.cards.get(card_id), chat.journal.cards.get(twin_id)
        if new and old and new.reminds and old.reminds:
            _offer(chat, new, old)
        if review := flow.still_waiting(chat.journal, work):
            flow.next_entry(chat, review)

    return finish


def _offer(chat: Chat, new: Card, old: Card) -> None:
    journal = chat.journal
    days = sorted(changes.occasions(journal, old) + changes.occasions(journal, new))
    listed = chat.listed(*(texts.TODAY if day == journal.today else day for day in days))
    alike = [
        chat.button(texts.MERGE, "merge", new.id, old.id),
        chat.button(texts.KEEP_BOTH, "keep both", new.id),
    ]
    at_odds = [
        chat.button(texts.NEW_STANDS, "stands", new.id, old.id),
        chat.button(texts.OLD_STANDS, "stands", old.id, new.id),
    ]
    opposed = quality.opposed(new, old)
    chat.say(
        texts.CONTRADICTS(day=chat.entry(old.id).decided_on)
        if opposed
        else texts.REPEATS(n=len(days), days=listed),
        texts.THEN(text=_advice(chat, old)),
        texts.NOW(text=_advice(chat, new)),
        buttons=[at_odds, alike] if opposed else [alike, at_odds],
        about=[new.id, old.id],
    )


def _advice(chat: Chat, card: Card) -> str:
    return chat.words(card.lesson, card.action, between=" → ")


def _saved_pair(chat: Chat, tap: Tap) -> tuple[Card, Card]:
    one, other = chat.card(tap.id), chat.card(int(tap.value) if tap.value.isdecimal() else None)
    if one.id == other.id or {one.state, other.state} != {"saved"}:
        raise StaleButton
    return one, other


@routes.button("merge")
def merge(chat: Chat, tap: Tap) -> None:
    new, old = _saved_pair(chat, tap)
    changes.merge(chat.journal, old, new)
    times = len(changes.occasions(chat.journal, new))
    chat.say(texts.MERGED(n=times), replaces=tap.message_id)


@routes.button("stands")
def one_stands(chat: Chat, tap: Tap) -> None:
    winner, loser = _saved_pair(chat, tap)
    changes.change(chat.journal, loser, state="archived")
    chat.say(texts.ONE_STANDS(text=views.gist(winner)), about=[winner.id], replaces=tap.message_id)


@routes.button("keep both")
def keep_both(chat: Chat, tap: Tap) -> None:
    chat.say(texts.KEPT_BOTH, replaces=tap.message_id)


@routes.button("keep")
def keep(chat: Chat, tap: Tap) -> None:
    card = chat.journal.cards.update(chat.card(tap.id), checked_on=chat.journal.today)
    chat.say(views.gist(card), texts.KEPT, about=[card.id], replaces=tap.message_id)
