"""Scores the candidates, and says which are good enough to show. See docs/recall.md."""

import json
import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
from sqlite_utils import Database

from journal_bot.recall.embedder.vectors import Vectors
from journal_bot.recall.search.query import Query
from journal_bot.recall.search.rarity import is_rare
from journal_bot.recall.search.results import Fit, Hit
from journal_bot.recall.search.terms import names

_WORDS = 0.3  # times the share of the query's terms that an entry has
_EXACT = 0.7  # more, as that share nears the whole
_SHARED_TAG = 0.03
_NAMED_PATTERN = 0.15
_UNKNOWN_MEANING = -0.225  # stands in while either side has no vector
# One shared word finds an entry, but is little reason to bring it up unasked.
_MOST_FOR_WORDS_UNASKED = 0.06
_PLAUSIBLE_SHARE = 0.35
_LIKE_NO_DECISION = -0.09
_TELLING_WEIGHT = 0.25
_FEW_ENTRIES = 3  # a term in more than these is part of the user's daily life


def remind_threshold(cards: int) -> float:
    """The best of many unrelated cards scores higher than the best of a few."""
    return -0.16 + 0.16 * math.sqrt(math.log(max(cards, 5)))


def plausible_threshold(entries: int, familiarity: float) -> float:
    """Nonsense is unlike any decision and a little like every card, so it must come closer."""
    threshold = remind_threshold(entries) - 0.26
    return (max(threshold, -0.12) if familiarity < _LIKE_NO_DECISION else threshold) - familiarity


@dataclass(frozen=True)
class Match:
    entry_id: int
    parts: dict[str, float]  # they add up to the score
    fit_by_words: Fit  # what the shared terms alone establish
    familiarity: float  # of the query

    @property
    def score(self) -> float:
        return sum(self.parts.values())

    def with_votes(self, card_id: int, votes: float) -> "Match":
        return replace(self, entry_id=card_id, parts=self.parts | {"votes": votes})

    def hit(self, among: int) -> Hit:
        threshold, fit = remind_threshold(among), self.fit_by_words
        wording = self.parts["words"] + self.parts["exact"]
        unasked = self.score
        if fit != "remind":
            unasked -= max(wording - _MOST_FOR_WORDS_UNASKED, 0)
        if unasked >= threshold:
            fit = "remind"
        elif fit != "none" or self.score >= plausible_threshold(among, self.familiarity):
            fit = "plausible"
        parts = [f"{name} {value:+.2f}" for name, value in self.parts.items() if round(value, 2)]
        why = ", ".join([*parts, f"unasked {unasked:.2f} of {threshold:.2f}"])
        return Hit(self.entry_id, self.score, fit, why)


def score(
    db: Database, user_id: int, query: Query, terms: dict[int, str], vectors: dict[int, Vectors]
) -> list[Match]:
    """The candidates that SQLite still has, best first."""
    overlaps = dict(zip(terms, _overlaps(query, list(terms.values())), strict=True))
    is_named = names(query.text)
    matches = []
    for id, tags, pattern in _labels(db, user_id, list(terms)):
        meaning, familiarity = _UNKNOWN_MEANING, 0.0
        if query.placed and id in vectors:
            meaning = float((vectors[id] @ query.placed.vectors.T).max())
            familiarity = query.placed.familiarity
        share, fit = overlaps[id]
        parts = {
            "meaning": meaning,
            "words": _WORDS * share,
            "exact": _EXACT * share**4,
            "tag": _SHARED_TAG * bool(query.tags and query.tags.intersection(json.loads(tags))),
            "pattern": _NAMED_PATTERN * bool(pattern and is_named(pattern)),
        }
        matches.append(Match(id, parts, fit, familiarity))
    return best_first(matches)


def _overlaps(query: Query, texts: list[str]) -> Iterator[tuple[float, Fit]]:
    """For each entry: its share of the query's terms, by weight, and what that establishes."""
    column = {term: at for at, term in enumerate(query.weights)}
    wanted = set(column)
    has = np.zeros((len(texts), len(column)), int)
    for row, text in enumerate(texts):
        for term in wanted.intersection(text.split()):
            has[row, column[term]] = 1
    entries_with = has.sum(axis=0)
    weights = np.array(list(query.weights.values()))
    telling = has @ ((weights >= _TELLING_WEIGHT) & (entries_with <= _FEW_ENTRIES))
    rare = has @ (np.array([*map(is_rare, query.weights)], bool) & (entries_with <= _FEW_ENTRIES))
    weights /= np.sqrt(np.maximum(entries_with / _FEW_ENTRIES, 1))
    shares = has @ weights / (weights.sum() or 1)
    for share, telling_terms, rare_terms in zip(shares.tolist(), telling, rare, strict=True):
        if (share >= 0.95 and rare_terms) or (share >= 0.6 and telling_terms >= 2):
            yield share, "remind"
        else:
            yield share, "plausible" if share >= _PLAUSIBLE_SHARE else "none"


def best_first(matches: list[Match]) -> list[Match]:
    """Of two that are equal, the newer."""
    return sorted(matches, key=lambda match: (match.score, match.entry_id), reverse=True)


def _labels(db: Database, user_id: int, ids: list[int]) -> Iterator[tuple[int, str, str | None]]:
    yield from db.execute(
        "SELECT e.id, e.tags, c.pattern FROM json_each(?) wanted"
        " CROSS JOIN entries e ON e.id = wanted.value LEFT JOIN cards c ON c.id = e.id"
        " WHERE e.user_id = ? AND e.status != 'question'",
        [json.dumps(ids), user_id],
    )
