"""Whether two cards teach the same rule."""

from collections.abc import Sequence

import numpy as np

from journal_bot.reading.tokens import Floats
from journal_bot.recall.search.documents import Document
from journal_bot.recall.search.space import PARTS, Space
from journal_bot.recall.weights import Features, weigh

SAME = 0.65  # the chance from which two cards are offered as one


def twin_features(vectors: Sequence[tuple[Floats, Floats]]) -> Features:
    """Of the first card against each other."""
    alone, whole = (np.stack(each) for each in zip(*vectors, strict=True))
    # The two columns left out are corrections that suit only a query.
    advice, story = (rows[:, PARTS["theme"]][:, :-2] for rows in (alone, whole))
    patterns = whole[:, PARTS["pattern"]]
    return {
        "advice": advice[1:] @ advice[0],
        "story": story[1:] @ story[0],
        "pattern": np.sqrt(patterns[1:] @ patterns[0]),
    }


def twin_vectors(space: Space, cards: Sequence[Document]) -> list[tuple[Floats, Floats]]:
    """The two share their texts, so the advice is embedded once."""
    made = space.of_documents([*(each.advice_alone for each in cards), *cards])
    return [(alone[0], whole[0]) for alone, whole in zip(made, made[len(cards) :], strict=False)]


def find_twin(space: Space, card: Document, others: Sequence[Document]) -> int | None:
    vectors = twin_vectors(space, [card, *others])
    if not vectors[0][0][PARTS["pattern"]].any():
        return None
    odds = np.exp(weigh("twin", {**twin_features(vectors), "one": 1}))
    return others[odds.argmax()].id if odds.max() / (1 + odds.max()) >= SAME else None
