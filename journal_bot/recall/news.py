"""Whether a message is news of a result, and of which earlier decision. See docs/recall.md."""

import math
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from journal_bot.journal import entries
from journal_bot.reading import reader
from journal_bot.reading.reading import Kind
from journal_bot.recall.weights import Features, weigh
from journal_bot.store import Journal
from journal_bot.store.models import Entry

if TYPE_CHECKING:
    from journal_bot.reading.tokens import Floats

SURE = 0.75  # from here on, news joins its decision unasked
WORTH_OFFERING = 0.04
KINDS: tuple[Kind, ...] = ("decision", "result", "other")
_MOST_CANDIDATES = 200
_MOST_READ_AGAIN = 24
_COMPARED_CHARACTERS = 1000
_GOOD_MATCH = 0.99
# The corpus has no days and one result to a decision, so these are set by hand.
# All are logarithms of odds.
_FOR_EACH_DOUBLING_OF_AGE = -0.4
_WHEN_JUST_DUE = 1.5
_WHEN_FORECAST = 0.7
_WHEN_NOT_AWAITED = -1.5  # it is not made yet, or its result is known


class Subject(NamedTuple):
    decision: Entry
    chance: float  # that the text is about this one, if it is news


def might_be_news(entry: Entry) -> bool:
    """Also a decision or a note that a good match would show to be news."""
    if entry.kind == "result":
        return not entry.kind_is_set
    return _is_in_doubt(entry) and _kind(entry, _GOOD_MATCH) == "result"


def candidates(journal: Journal, news: Entry) -> list[Entry]:
    found = journal.entries.awaiting_news(news, _MOST_CANDIDATES)
    return [each for each in found if each.id != news.id]


def subjects(news: Entry, decisions: list[Entry]) -> list[Subject]:
    """Likeliest first. It blocks, and needs no database."""
    if not decisions:
        return []
    import numpy as np

    own, *topics = _topics([news, *decisions])
    features = match_features(news.text, [each.text for each in decisions], np.stack(topics) @ own)
    timing = np.exp([_timing(news, each) + _awaited(each) for each in decisions])
    odds = np.exp(weigh("news", features)) * timing / timing.mean()
    found = map(Subject, decisions, (odds / (1 + odds.sum())).tolist())
    return sorted(found, key=lambda each: each.chance, reverse=True)


def match_features(news: str, decisions: Sequence[str], topics: "Floats") -> Features:
    from journal_bot.recall.search.overlap import overlap
    from journal_bot.recall.search.rarity import weigh_terms
    from journal_bot.recall.search.terms import terms

    others = [terms(text[:_COMPARED_CHARACTERS]) for text in decisions]
    return {
        **overlap(weigh_terms(news[:_COMPARED_CHARACTERS]), others),
        "topic": topics,
        "crowd": math.log(len(decisions)),
        "one": 1,
    }


def _topics(rows: list[Entry]) -> list["Floats"]:
    """Of those whose readings have none, the first few are read again."""
    import numpy as np

    from journal_bot.reading.gist import axes

    topics, read_again = [], 0
    for entry in rows:
        topic = axes().unpack(entry.current_reading.gist) if entry.current_reading else None
        if topic is None and read_again < _MOST_READ_AGAIN:
            topic = axes().unpack(reader.read(entry.text, entry.decided_on).gist)
            read_again += 1
        topics.append(np.zeros(axes().topics.shape[1], np.float32) if topic is None else topic)
    return topics


def _timing(news: Entry, decision: Entry) -> float:
    """News mostly comes soon after the day it was due, or else soon after the decision."""
    today = news.written_at.date()
    age = max((today - decision.written_at.date()).days, 0)
    if not decision.check_day:
        return _FOR_EACH_DOUBLING_OF_AGE * math.log2(1 + age / 14)
    days = abs((today - decision.check_day).days)
    return _FOR_EACH_DOUBLING_OF_AGE * math.log2(1 + days / 7) + _WHEN_JUST_DUE / (1 + days / 7)


def _awaited(decision: Entry) -> float:
    roles = (
        {part.role for part in decision.reading.parts.get("entry", ())} if decision.reading else ()
    )
    if decision.kind == "undecided" or decision.outcome:
        return _WHEN_NOT_AWAITED
    return _WHEN_FORECAST * ("expected" in roles or decision.confidence is not None)


def _as_it_stands(journal: Journal, news: Entry, likely: list[Subject]) -> list[Subject]:
    """The best three that are still there, allowing for the news that each already has."""
    found, total = [], 1.0
    for each in likely[:8]:
        if decision := journal.entries.get(each.decision.id):
            has_news = any(
                other.id != news.id
                for other in journal.entries.where(result_of=decision.id, status="done")
            )
            found.append(Subject(decision, each.chance * math.exp(_WHEN_NOT_AWAITED * has_news)))
            total -= each.chance - found[-1].chance
    best = sorted(found, key=lambda each: each.chance, reverse=True)[:3]
    return [
        Subject(each, chance / total) for each, chance in best if chance / total >= WORTH_OFFERING
    ]


def kind_features(shares: Mapping[Kind, float], kind: Kind, match: float) -> Features:
    """`match` is the chance of the three likeliest decisions together."""
    share = shares.get(kind, 0) + (shares.get("undecided", 0) if kind == "decision" else 0)
    return {
        "reader": math.log(share + 1e-4),
        "match": match * (kind == "result"),
        **{name: kind == name for name in KINDS},
    }


def _is_in_doubt(entry: Entry) -> bool:
    reading = entry.current_reading
    is_plain = entry.source == "user" and not (entry.origin or entry.kind_is_set or entry.corrected)
    is_new = entry.status in ("open", "note") and entry.kind in KINDS
    return bool(is_plain and is_new and reading and reading.kinds)


def _kind(entry: Entry, match: float) -> Kind:
    shares = entry.reading.kinds if entry.reading else {}
    return max(KINDS, key=lambda kind: weigh("kind", kind_features(shares, kind, match)))


def place_news(journal: Journal, news: Entry, likely: list[Subject]) -> list[Entry]:
    """Settle its kind. Join news to its decision if that is clear, and else note the best guess.

    Returns the guesses. News that fits nothing stays open, and is reviewed by itself.
    """
    likely = _as_it_stands(journal, news, likely)
    if _is_in_doubt(news) and entries.is_untouched(journal, news):
        kind = _kind(news, sum(each.chance for each in likely))
        if kind != news.kind and "result" in (kind, news.kind):
            _change_kind(journal, news, kind)
    if news.kind != "result" or not likely:
        return []
    if likely[0].chance >= SURE:
        join(journal, news, likely[0].decision)
    else:
        journal.entries.update(news, status="note", result_of=likely[0].decision.id)
    return [each.decision for each in likely]


def _change_kind(journal: Journal, entry: Entry, kind: Kind) -> None:
    """It is then as if it had been read so at first."""
    new = entries.compose(entry.text, entry.written_at, entry.reading, kind=kind)
    changed = ("kind", "status", "decided_on", "due_on", "confidence", "forecast")
    journal.entries.update(entry, **{name: getattr(new, name) for name in changed})


def join(journal: Journal, news: Entry, decision: Entry) -> None:
    journal.entries.update(news, kind="result", status="done", result_of=decision.id)
    if decision.status in ("open", "parked"):
        entries.reopen(journal, decision)
