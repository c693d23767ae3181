"""Which earlier decision a piece of news is about."""

from typing import NamedTuple

from journal_bot.journal import entries
from journal_bot.recall.search.terms import terms
from journal_bot.store import Journal
from journal_bot.store.models import Entry

SURE = 0.5  # from here on, news joins its decision unasked
WORTH_OFFERING = 0.05
_MOST_CANDIDATES = 200


class Subject(NamedTuple):
    decision: Entry
    chance: float


def might_be_news(entry: Entry) -> bool:
    return entry.kind == "result"


def candidates(journal: Journal, news: Entry) -> list[Entry]:
    return journal.entries.awaiting_news(news, _MOST_CANDIDATES)


def subjects(news: Entry, decisions: list[Entry]) -> list[Subject]:
    """Likeliest first. It blocks, and needs no database."""
    words = set(terms(news.text))
    shared = [len(words.intersection(terms(each.text))) ** 2 for each in decisions]
    found = (
        Subject(each, n / (sum(shared) + 0.5)) for each, n in zip(decisions, shared, strict=True)
    )
    return sorted(found, key=lambda each: each.chance, reverse=True)


def place_news(journal: Journal, news: Entry, likely: list[Subject]) -> list[Entry]:
    """Join it to its decision if that is clear, and else note the best guess. Returns the guesses.

    News that fits nothing stays open, and is reviewed by itself.
    """
    guesses = [
        decision
        for each in likely[:3]
        if each.chance >= WORTH_OFFERING and (decision := journal.entries.get(each.decision.id))
    ]
    if guesses and guesses[0].id == likely[0].decision.id and likely[0].chance >= SURE:
        join(journal, news, guesses[0])
    elif guesses:
        journal.entries.update(news, status="note", result_of=guesses[0].id)
    return guesses


def join(journal: Journal, news: Entry, decision: Entry) -> None:
    journal.entries.update(news, kind="result", status="done", result_of=decision.id)
    if decision.status in ("open", "parked"):
        entries.reopen(journal, decision)
