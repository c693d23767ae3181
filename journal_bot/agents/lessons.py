"""What leaves an agent's journal: approved lessons as when / do / unless, and better answers."""

import asyncio
from collections.abc import Iterator
from datetime import timedelta
from typing import Any, Literal

from journal_bot.encoder import download
from journal_bot.errors import JournalError
from journal_bot.recall.reminders import BEST, Recall
from journal_bot.store.agents import AgentJournal, Happening, LessonEvent
from journal_bot.store.models import Card
from journal_bot.words import storable

PARTS = {"when": "scene", "do": "action", "unless": "unless"}  # and the card's field for each
IDLE_AFTER = timedelta(days=30)
_LONGEST_QUERY = 2000
_REPEATS_COMPARED = 10
_ON_TOPIC = 0.3  # a little more than what makes one group of failures


def parts(card: Card) -> dict[str, str]:
    """All of a card that is ever served. The rest of it may quote a customer."""
    return {part: text for part, field in PARTS.items() if (text := getattr(card, field))}


def approved(journal: AgentJournal) -> list[Card]:
    return journal.cards.where(state="saved")


async def close_to(
    recall: Recall, journal: AgentJournal, text: str, exclude: int | None = None
) -> list[Card]:
    if not (text.strip() and journal.cards.first(state="saved")):
        return []
    text = storable(text[:_LONGEST_QUERY])
    found = await recall.find(journal, text, exclude=exclude)
    can_tell = download.is_done()  # the topic. Until then, only the search can be strict.
    fits = ("remind", "plausible") if can_tell else ("remind",)
    close = (journal.cards.get(hit.entry_id) for hit in found.lessons if hit.fit in fits)
    cards = [card for card in close if card and card.reminds and card.action]
    return [card for card in cards if not can_tell or await _is_on_topic(journal, card, text)]


async def _is_on_topic(journal: AgentJournal, card: Card, text: str) -> bool:
    """The search is made for a whole life, in which all questions to a shop are much alike."""
    from journal_bot.agents.reactions import subject_of
    from journal_bot.agents.topics import unit

    ids = [card.id, *journal.cards.ids(merged_into=card.id)[:_REPEATS_COMPARED]]
    asked = [entry.text for entry in journal.entries.of_entries(ids)]

    def is_alike() -> bool:
        when = subject_of(card.scene) if card.scene else 0
        return any(unit(subject_of(each) + when) @ subject_of(text) >= _ON_TOPIC for each in asked)

    return await asyncio.to_thread(is_alike)


async def serve(recall: Recall, journal: AgentJournal, query: str, most: int = BEST) -> list[Card]:
    """That a lesson was served is logged. The query is not."""
    cards = (await close_to(recall, journal, query))[:most]
    if cards:
        with journal.store.unsynced(), journal.store.transaction():
            for card in cards:
                note(journal, card, "served")
    return cards


def rate(journal: AgentJournal, lesson_id: int, effect: Literal["helped", "harmed"]) -> None:
    card = journal.cards.get(lesson_id)
    if not (card and card.reminds):
        raise JournalError(f"{journal.name} has no lesson {lesson_id}.")
    note(journal, card, effect)


def note(journal: AgentJournal, card: Card, kind: Happening) -> None:
    journal.events.add(LessonEvent(entry_id=card.id, at=journal.now, kind=kind))


def doubt(journal: AgentJournal, card: Card) -> Literal["harmed", "worse", "idle"] | None:
    """Why the owner should look at a lesson again, going by what happened since they last did."""
    events, recently = journal.events, journal.now - IDLE_AFTER
    kept = events.last(entry_id=card.id, kind="kept")
    if events.count_after(card.id, "harmed", kept) > events.count_after(card.id, "helped", kept):
        return "harmed"
    if events.count_after(card.id, "worse", kept):
        return "worse"
    looked_at = kept.at if kept else card.saved_at
    is_old = looked_at and looked_at < recently
    return "idle" if is_old and not events.any_since(card.id, "served", recently) else None


def for_fine_tuning(journal: AgentJournal) -> Iterator[dict[str, Any]]:
    for card in approved(journal):
        entry, failure = journal.entries.get(card.id), journal.failures.get(card.id)
        if entry and failure and failure.better_answer:
            asked = {"role": "user", "content": entry.text}
            yield {"messages": [asked, {"role": "assistant", "content": failure.better_answer}]}
