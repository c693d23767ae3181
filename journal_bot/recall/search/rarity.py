"""How much a term tells, from how often the background corpus uses it."""

import json
import math
from functools import cache

from journal_bot.recall.search.terms import is_unspaced
from journal_bot.shipped import DATA

COMMON_TERMS = DATA / "search" / "common-terms.json"
_EVERYWHERE = 180  # a term in this many background texts tells nothing
_LEAST = 0.01  # but it can still be searched for


@cache
def _counts() -> dict[str, int]:
    counts: dict[str, int] = json.loads(COMMON_TERMS.read_bytes())
    return counts


def is_rare(term: str) -> bool:
    return term not in _counts() and len(term) > (2 if term.isdigit() else 1)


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
