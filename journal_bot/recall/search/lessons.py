"""From matching entries to the cards that may remind, with the user's votes counted."""

import json
from collections.abc import Iterator

from sqlite_utils import Database

from journal_bot.recall.search.meaning import Meaning
from journal_bot.recall.search.query import SearchText
from journal_bot.recall.search.ranking import Match, best_first

# What votes add to the logarithm of a card's odds.
_APPROVAL, _MOST_RAISED = 0.15, 0.45
_REJECTION, _MOST_LOWERED = -0.3, -1.2
# When two texts are about the same thing: by their cosine, or by the share of their terms.
_ALIKE_IN_MEANING = 0.55
_ALIKE_IN_WORDS = 0.5

# UNION, not UNION ALL, so that cards merged in a circle end the walk.
_CARDS = """
WITH RECURSIVE merges (matched, card) AS (
    SELECT value, value FROM json_each(?)
    UNION SELECT matched, merged_into FROM merges CROSS JOIN cards ON id = card
    WHERE state = 'merged'
)
SELECT matched, c.id, total(r.helpful) + total(r.followed), total(r.helpful = 0)
FROM merges CROSS JOIN cards c ON c.id = card LEFT JOIN reminders r ON r.card_id = c.id
WHERE c.user_id = ? AND c.id IS NOT ? AND c.reminds GROUP BY matched, c.id
"""
_REJECTED_FOR = """
SELECT DISTINCT e.text FROM reminders r JOIN entries e ON e.id = r.entry_id WHERE r.helpful = 0
AND r.card_id IN (SELECT ?1 UNION SELECT id FROM cards WHERE merged_into = ?1)
"""


def lessons(
    db: Database,
    user_id: int,
    query: SearchText,
    matches: list[Match],
    meaning: Meaning,
    exclude: int | None,
    among: int,
) -> Iterator[Match]:
    """Best first, each card once."""
    by_id = {match.entry_id: match for match in matches}
    voted = [
        by_id[matched].with_votes(
            card_id,
            min(approvals * _APPROVAL, _MOST_RAISED) + max(rejections * _REJECTION, _MOST_LOWERED),
        )
        for matched, card_id, approvals, rejections in db.execute(
            _CARDS, [json.dumps(list(by_id)), user_id, exclude]
        )
    ]
    seen = set()
    for match in best_first(voted, "remind", among):
        if match.entry_id not in seen:
            seen.add(match.entry_id)
            rejected_for = db.execute(_REJECTED_FOR, [match.entry_id]).fetchall()
            if not any(_alike(query, SearchText.of(text, meaning)) for (text,) in rejected_for):
                yield match


def _alike(query: SearchText, other: SearchText) -> bool:
    shared = sum(value for term, value in query.weights.items() if term in other.weights)
    if shared >= _ALIKE_IN_WORDS * max(sum(query.weights.values()), sum(other.weights.values())):
        return True
    if query.placed is None or other.placed is None:
        return False
    return float(query.placed.direction @ other.placed.direction) >= _ALIKE_IN_MEANING
