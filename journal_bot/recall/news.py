"""Whether a message is news of a result, and of which earlier decision."""

import math
from collections.abc import Mapping
from datetime import date
from typing import TYPE_CHECKING, NamedTuple

from journal_bot.journal import entries
from journal_bot.reading import reader
from journal_bot.reading.labels import EVIDENCE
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
_WEAK_MATCH = 0.25  # what stands in while the journal has nothing to compare with


class Candidate(NamedTuple):
    decision: Entry
    is_told: bool  # how it turned out


class Subject(NamedTuple):
    decision: Entry
    chance: float  # that the text is about this one, if it is news


def might_be_news(entry: Entry) -> bool:
    """Also a decision or a note that a good match would show to be news."""
    if entry.kind == "result":
        return not entry.kind_is_set
    if entry.reading and entry.reading.says in ("reason", "correction"):
        return False  # it goes on from the message before
    return _is_in_doubt(entry) and _kind(entry, _GOOD_MATCH) == "result"


def candidates(journal: Journal, news: Entry) -> list[Candidate]:
    found = journal.entries.awaiting_news(news, _MOST_CANDIDATES)
    with_news = journal.entries.with_news([each.id for each in found], but=news)
    return [
        Candidate(each, each.id in with_news or each.status == "done" or bool(each.outcome))
        for each in found
        if each.id != news.id
    ]


def subjects(news: Entry, among: list[Candidate]) -> list[Subject]:
    """The best three at most, likeliest first. It blocks, and needs no database."""
    if not among:
        return []
    import numpy as np

    odds = np.exp(weigh("news", match_features(news, among)))
    found = map(Subject, (each.decision for each in among), (odds / (1 + odds.sum())).tolist())
    best = sorted(found, key=lambda each: each.chance, reverse=True)[:3]
    return [each for each in best if each.chance >= WORTH_OFFERING]


def settled_by(decision: Entry, among: list[Candidate]) -> Entry | None:
    """The open choice that this decision clearly settles. It blocks."""
    choices = {each.id: each for each, _ in among if each.kind == "undecided"}
    made = [Candidate(each.model_copy(update={"kind": "decision"}), told) for each, told in among]
    clear = [each.id for each, chance in subjects(decision, made) if chance >= SURE]
    return choices.get(clear[0]) if clear else None


def match_features(news: Entry, among: list[Candidate]) -> Features:
    import numpy as np

    from journal_bot.recall.search.overlap import overlap
    from journal_bot.recall.search.rarity import weigh_terms
    from journal_bot.recall.search.terms import terms

    decisions = [each.decision for each in among]
    own, *topics = _topics([news, *decisions])
    others = [terms(each.text[:_COMPARED_CHARACTERS]) for each in decisions]
    awaited = [_awaited(each, news.written_at.date()) for each in among]
    return {
        **overlap(weigh_terms(news.text[:_COMPARED_CHARACTERS]), others),
        **{name: np.array([each[name] for each in awaited], float) for name in awaited[0]},
        "topic": np.stack(topics) @ own,
        "area": np.log(np.stack([*map(_areas, decisions)]) @ _areas(news)),
        "crowd": math.log(len(among)),
        "one": 1,
    }


def _areas(entry: Entry) -> "Floats":
    """The chance of each area of life."""
    import numpy as np

    evidence = entry.reading.areas if entry.reading else {}
    odds = np.exp([evidence.get(area, 0) for area in EVIDENCE["areas"]], dtype=np.float32)
    shares: Floats = odds / odds.sum()
    return shares


def _awaited(candidate: Candidate, today: date) -> dict[str, float]:
    """News mostly comes soon after the day it was due, or else soon after the decision."""
    decision, due = candidate.decision, candidate.decision.check_day
    age = max((today - decision.written_at.date()).days, 0)
    late = (today - due).days if due else age
    parts = decision.reading.parts.get("entry", ()) if decision.reading else ()
    return {
        "forecast": decision.confidence is not None or any(p.role == "expected" for p in parts),
        "told": candidate.is_told,
        "undecided": decision.kind == "undecided",
        "dated": bool(due),
        "early": min(max(-late, 0) / 14, 1),
        "just due": bool(due) / (1 + abs(late) / 7),
        "stale": math.log2(1 + max(late, 0) / 14),
    }


def _topics(rows: list[Entry]) -> list["Floats"]:
    """After a refit their readings have none, so the first few open ones are read again."""
    import numpy as np

    from journal_bot.reading.gist import axes

    topics, read_again = [], 0
    for entry in rows:
        topic = axes().unpack(entry.current_reading.gist) if entry.current_reading else None
        if topic is None and entry.status != "done" and read_again < _MOST_READ_AGAIN:
            topic = axes().unpack(reader.read(entry.text, entry.decided_on).gist)
            read_again += 1
        topics.append(np.zeros(axes().topics.shape[1], np.float32) if topic is None else topic)
    return topics


def kind_features(shares: Mapping[Kind, float], kind: Kind, match: float) -> Features:
    """`match` is the chance of the likeliest decision."""
    share = shares.get(kind, 0) + (shares.get("undecided", 0) if kind == "decision" else 0)
    return {
        "reader": math.log(share + 1e-4),
        "match": math.log((match + 0.1) / (1.1 - match)) * (kind == "result"),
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
    likely = [
        Subject(now, chance) for was, chance in likely if (now := journal.entries.get(was.id))
    ]
    if _is_in_doubt(news) and entries.is_untouched(journal, news):
        kind = _kind(news, likely[0].chance if likely else _WEAK_MATCH)
        if kind != news.kind and "result" in (kind, news.kind):
            _change_kind(journal, news, kind)
    if news.kind != "result" or not likely:
        return []
    if likely[0].chance >= SURE:
        join(journal, news, likely[0].decision)
    else:
        journal.entries.update(news, status="note", result_of=likely[0].decision.id)
    return [each.decision for each in likely]


def is_news(entry: Entry, among: list[Candidate]) -> bool:
    """Whether `place_news` would join it to a decision, or offer one. It blocks."""
    if not (might_be_news(entry) and (likely := subjects(entry, among))):
        return False
    return (_kind(entry, likely[0].chance) if _is_in_doubt(entry) else entry.kind) == "result"


def _change_kind(journal: Journal, entry: Entry, kind: Kind) -> None:
    """It is then as if it had been read so at first."""
    new = entries.compose(entry.text, entry.written_at, entry.reading, kind=kind)
    changed = ("kind", "status", "decided_on", "due_on", "confidence", "forecast")
    journal.entries.update(entry, **{name: getattr(new, name) for name in changed})


def join(journal: Journal, news: Entry, decision: Entry) -> None:
    journal.entries.update(news, kind="result", status="done", result_of=decision.id)
    if decision.status in ("open", "parked"):
        entries.reopen(journal, decision)
