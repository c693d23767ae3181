"""How much a term tells, from how often the background corpus uses it."""

import json
import math
from functools import cache

from journal_bot.recall.search.terms import is_unspaced, terms
from journal_bot.shipped import DATA

COMMON_TERMS = DATA / "search" / "common-terms.json"
COUNTED_IN = 2000  # texts
_EVERYWHERE = 180  # a term in this many of them tells nothing
_MOST_TERMS = 96
_LEAST = 0.01  # but it can still be searched for


@cache
def _counts() -> dict[str, float]:
    counts: dict[str, float] = json.loads(COMMON_TERMS.read_bytes())
    return counts


def _rarity(term: str) -> float:
    return max(0, 1 - math.log(_counts().get(term, 1), _EVERYWHERE))


def weight(term: str) -> float:
    """From almost nothing for "the" to 1 for a name."""
    rarity = _rarity(term)
    if is_unspaced(term):
        # A word counts as its characters and their pair. A pair with 的 or 我 in it is no word.
        return _LEAST + rarity * min(map(_rarity, term)) * (0.3 if len(term) == 1 else 1)
    if term.isdigit() and len(term) < 3:  # "70% sure", "in 2 weeks"
        return _LEAST + rarity**2 * 0.3
    return _LEAST + rarity**2


def weigh_terms(text: str) -> dict[str, float]:
    """The most telling first."""
    weights = {term: weight(term) for term in terms(text)}
    return dict(sorted(weights.items(), key=lambda each: -each[1])[:_MOST_TERMS])
