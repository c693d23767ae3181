"""Whether two cards teach the same rule."""

from collections.abc import Mapping, Sequence

import numpy as np

from journal_bot.reading.tokens import Floats
from journal_bot.recall.search.documents import Document
from journal_bot.recall.search.space import PARTS, Space
from journal_bot.recall.weights import Features, weigh

SAME = 0.6  # the chance from which two cards are offered as one


def twin_features(advice: Sequence[Floats], stories: Sequence[Floats]) -> Features:
    """Of the first card against each other, from the vectors of their advice and of all of them."""
    alone, whole = (np.stack([rows[0] for rows in each]) for each in (advice, stories))
    # The two columns left out are corrections that suit only a query.
    said, told = (rows[:, PARTS["theme"]][:, :-2] for rows in (alone, whole))
    patterns = whole[:, PARTS["pattern"]]
    return {
        "advice": said[1:] @ said[0],
        "story": told[1:] @ told[0],
        "pattern": np.sqrt(patterns[1:] @ patterns[0]),
        "one": np.ones(len(whole) - 1),
    }


def find_twin(space: Space, cards: Sequence[Document], stored: Mapping[int, Floats]) -> int | None:
    """Of the first card, among the others."""
    advice = space.of_documents([card.advice_alone for card in cards])
    odds = np.exp(weigh("twin", twin_features(advice, [stored[card.id] for card in cards])))
    return cards[1 + odds.argmax()].id if odds.max() / (1 + odds.max()) >= SAME else None
