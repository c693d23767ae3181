"""Sharing a card's lesson with the team, and bringing the others' lessons back."""

import zlib

from journal_bot.cards import team
from journal_bot.chat import views
from journal_bot.chat.routes import button
from journal_bot.chat.turn import Chat, Line, StaleButton
from journal_bot.chat.work import Work
from journal_bot.recall.search import Hit
from journal_bot.store.messages import Button
from journal_bot.store.models import CARD_FIELDS, Card, CardFields, Entry
from journal_bot.texts import forget, recorder
from journal_bot.texts import team as texts

_RESTS_DAYS = 3
_FOR_GOOD = 100_000
_MOST_LISTED = 2


def offer(chat: Chat, card: Card) -> Button | None:
    if chat.journal.shares.get(card.id):
        return withdraw.button(chat, texts.STOP_SHARING, card)
    worth_it = card.reminds and team.has_others(chat.store, chat.journal.user)
    return preview.button(chat, texts.SHARE, card) if worth_it else None


@button("share")
def preview(chat: Chat, card: Card) -> None:
    ways = [
        share.button(chat, texts.SHARE_IT, card, _checksum(card)),
        cancel.button(chat, forget.CANCEL),
    ]
    shown = _lines(chat, team.name_of(chat.journal.user), team.what_goes(card))
    chat.say(texts.WHAT_WILL_GO, "", *shown, buttons=[ways])


@button("share it", typed=False)
def share(chat: Chat, card: Card, as_shown: int) -> None:
    if not card.reminds or as_shown != _checksum(card):
        raise StaleButton
    team.share(chat.store, chat.journal, card)
    chat.replace(texts.SHARED, buttons=[[offer(chat, card)]])


@button("share nothing")
def cancel(chat: Chat) -> None:
    chat.replace(texts.NOT_SHARED)


@button("unshare")
def withdraw(chat: Chat, card: Card) -> None:
    chat.journal.shares.delete(id=card.id)
    chat.say(texts.WITHDRAWN)


def _checksum(card: Card) -> int:
    """So that a card which was edited after the preview does not go unseen."""
    return zlib.crc32(team.what_goes(card).model_dump_json().encode())


async def find(work: Work, text: str) -> list[Hit]:
    journal = team.journal_of(work.store)
    if not (journal and journal.cards.first()):
        return []
    return [hit for hit in (await work.recall.find(journal, text)).lessons if hit.fit != "none"]


def remind(chat: Chat, entry: Entry, hits: list[Hit]) -> None:
    """For when none of the user's own lessons applies."""
    journal = chat.journal
    for hit in hits:
        if hit.fit == "remind" and (lines := _shared(chat, hit)):
            is_muted = journal.was_told(f"muted {hit.entry_id}", _FOR_GOOD)
            if not is_muted and journal.first_time(f"shared {hit.entry_id}", _RESTS_DAYS):
                buttons = [[mute.button(chat, recorder.NOT_RELEVANT, hit.entry_id)]]
                chat.say(*lines, buttons=buttons, entry_id=entry.id)
            return


def listed(chat: Chat, hits: list[Hit]) -> str | None:
    """To stand below the user's own results."""
    blocks = [chat.words(*lines, between="\n") for hit in hits if (lines := _shared(chat, hit))]
    return "\n\n".join(blocks[:_MOST_LISTED]) or None


@button("mute")
def mute(chat: Chat, copy_id: int) -> None:
    chat.journal.mark_told(f"muted {copy_id}")
    chat.replace(texts.MUTED)


def _shared(chat: Chat, hit: Hit) -> list[Line]:
    found = team.for_reader(chat.store, chat.journal, hit.entry_id)
    return _lines(chat, *found) if found else []


def _lines(chat: Chat, name: str, fields: CardFields) -> list[Line]:
    return [
        texts.FROM(name=name),
        *views.card_lines(chat, Card(**fields.model_dump(include={*CARD_FIELDS}))),
    ]
