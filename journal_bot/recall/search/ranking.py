"""Gives each candidate the chance that it is right. training/ fits the weights."""

import json
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np
from sqlite_utils import Database

from journal_bot.reading.tokens import Floats
from journal_bot.recall.search.overlap import overlap
from journal_bot.recall.search.query import SearchText
from journal_bot.recall.search.results import Fit, Hit
from journal_bot.recall.search.space import PARTS, Placed
from journal_bot.recall.weights import Features, weigh, weights

REMIND = 0.53  # the chance from which a card is shown unasked
PLAUSIBLE = {"remind": 0.3, "answer": 0.15}  # and from which an entry is worth listing
LARGEST_FITTED = 70  # cards in a journal
_SHARED_TAG = 0.3  # added to a score. The corpus has too few tags to fit it.


def features(
    words: Mapping[str, float],
    placed: Placed | None,
    terms: Sequence[Sequence[str]],
    vectors: Sequence[Floats],
) -> Features:
    """Of a text against each candidate. Of a candidate's vectors, the closest counts."""
    found = {**overlap(words, terms), "one": 1}
    if placed:
        rows, starts = np.concatenate(vectors), np.cumsum([0, *map(len, vectors[:-1])])
        for name, part in PARTS.items():
            closest = (rows[:, part] @ placed.vectors[:, part].T).max(axis=1)
            found[name] = np.maximum.reduceat(closest, starts)
        found |= {"pattern": np.sqrt(found["pattern"]), "familiarity": placed.familiarity}
        # The catalogue says less about a card whose trap is not in it.
        found |= {f"own {name}": found["own"] * found[name] for name in ("theme", "pattern")}
    return found


def _basis(placed: Placed | None) -> str:
    """Each has weights of its own."""
    return "words" if not placed else "all" if placed.has_patterns else "theme"


def probes(placed: Placed, job: str) -> Floats:
    """Vectors whose dot products rank about as the whole model does."""
    model, vectors = weights()[f"{job} by {_basis(placed)}"], placed.vectors.copy()
    for name, part in PARTS.items():
        vectors[:, part] *= (
            model.get(name, 0) + model.get(f"own {name}", 0) / 2 if name != "own" else 0
        )
    return vectors


def chance_features(score: float, among: int) -> Features:
    """The best of many unrelated cards scores higher than the best of a few."""
    crowd, fitted = (math.sqrt(math.log(max(n, 3))) for n in (among, min(among, LARGEST_FITTED)))
    return {"score": score, "crowd": fitted, "beyond": crowd - fitted, "one": 1}


@lru_cache(16)
def _calibration(job: str, basis: str, among: int) -> tuple[float, float]:
    model = f"{job} by {basis}: chance"
    return weights()[model]["score"], weigh(model, chance_features(0, among))


@dataclass(frozen=True)
class Match:
    entry_id: int
    scores: dict[str, float]  # for each job: to "remind", and to "answer" someone who asked
    basis: str
    features: dict[str, float]
    votes: float = 0

    def chance(self, job: str, among: int) -> float:
        slope, offset = _calibration(job, self.basis, among)
        return 1 / (1 + math.exp(-(slope * self.scores[job] + offset + self.votes)))

    def with_votes(self, card_id: int, votes: float) -> "Match":
        return replace(self, entry_id=card_id, votes=votes)

    def hit(self, job: str, among: int) -> Hit:
        chance = self.chance(job, among)
        fit: Fit = "none"
        if max(chance, self.chance("answer", among)) >= PLAUSIBLE[job]:
            fit = "remind" if min(chance, self.chance("remind", among)) >= REMIND else "plausible"
        parts = {"chance": chance, **self.features, "votes": self.votes}
        why = ", ".join(f"{name} {value:.2f}" for name, value in parts.items() if round(value, 2))
        return Hit(self.entry_id, chance, fit, why)


def score(
    db: Database, user_id: int, query: SearchText, terms: dict[int, str], vectors: dict[int, Floats]
) -> list[Match]:
    """The candidates that SQLite still has."""
    tags = dict(
        db.execute(
            "SELECT e.id, e.tags FROM json_each(?) wanted CROSS JOIN entries e"
            " ON e.id = wanted.value WHERE e.user_id = ? AND e.status != 'question'",
            [json.dumps(list(terms)), user_id],
        ).fetchall()
    )
    if not tags:
        return []
    own_terms = [terms[id].split() for id in tags]  # while the query is still being embedded
    placed = query.placed
    absent = np.zeros_like(placed.vectors[:1]) if placed else np.zeros(0, np.float32)
    found = features(query.weights, placed, own_terms, [vectors.get(id, absent) for id in tags])
    bases = [_basis(placed if id in vectors else None) for id in tags]
    scores = {
        basis: {job: weigh(f"{job} by {basis}", found).tolist() for job in ("remind", "answer")}
        for basis in set(bases)
    }
    told = {name: found[name].tolist() for name in (*PARTS, "share") if name in found}
    matches = []
    for at, (id, basis) in enumerate(zip(tags, bases, strict=True)):
        tag = _SHARED_TAG * bool(query.tags and query.tags.intersection(json.loads(tags[id])))
        own = {job: values[at] + tag for job, values in scores[basis].items()}
        matches.append(Match(id, own, basis, {name: values[at] for name, values in told.items()}))
    return matches


def best_first(matches: list[Match], job: str, among: int) -> list[Match]:
    """Of two that are equal, the newer."""
    return sorted(matches, key=lambda each: (each.chance(job, among), each.entry_id), reverse=True)
