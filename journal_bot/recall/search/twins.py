"""Whether two cards teach the same rule."""

from collections.abc import Sequence

import numpy as np

from journal_bot.reading.tokens import Floats
from journal_bot.recall.search.documents import Document
from journal_bot.recall.search.ranking import features
from journal_bot.recall.search.rarity import weigh_terms
from journal_bot.recall.search.space import PARTS, Space
from journal_bot.recall.search.terms import terms
from journal_bot.recall.weights import Features, weigh

SAME = 0.5  # the chance from which two cards are offered as one


def twin_features(advice: Sequence[str], vectors: Sequence[tuple[Floats, Floats]]) -> Features:
    """Of the first card against each other: by their advice alone, and by their whole stories."""
    alone, whole = (np.stack(each) for each in zip(*vectors, strict=True))
    found = dict(features(weigh_terms(advice[0]), None, [*map(terms, advice[1:])], []))
    # The last two columns of a theme are corrections that suit only a query.
    for name, part in (PARTS | {"theme": slice(PARTS["theme"].stop - 2)}).items():
        for view, rows in ("advice", alone), ("story", whole):
            alike = rows[1:, part] @ rows[0, part]
            found[f"{view} {name}"] = np.sqrt(alike) if name == "pattern" else alike
    return found


def twin_vectors(space: Space, cards: Sequence[Document]) -> list[tuple[Floats, Floats]]:
    """The two share their texts, so the advice is embedded once."""
    made = space.of_documents([*(each.advice_alone for each in cards), *cards])
    return [(alone[0], whole[0]) for alone, whole in zip(made, made[len(cards) :], strict=False)]


def find_twin(space: Space, card: Document, others: Sequence[Document]) -> int | None:
    cards = [card, *others]
    vectors = twin_vectors(space, cards)
    if not vectors[0][0][PARTS["pattern"]].any():
        return None
    odds = np.exp(weigh("twin", twin_features([each.views[2] for each in cards], vectors)))
    return others[odds.argmax()].id if odds.max() / (1 + odds.max()) >= SAME else None
