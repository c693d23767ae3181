"""How much of a text's wording each of some others has."""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from journal_bot.recall.weights import Features


def overlap(weights: Mapping[str, float], others: Sequence[Iterable[str]]) -> Features:
    column = {term: at for at, term in enumerate(weights)}
    wanted = set(column)
    has = np.zeros((len(others), len(column)))
    for row, other in enumerate(others):
        for term in wanted.intersection(other):
            has[row, column[term]] = 1
    # A term that many of them have is part of the user's daily life.
    telling = np.array(list(weights.values())) / np.sqrt(np.maximum(has.sum(axis=0) / 2, 1))
    shared = has * telling
    share = shared.sum(axis=1) / (telling.sum() or 1)
    return {
        "share": share,
        "exact": share**4 * np.minimum(shared.sum(axis=1), 1),
        "words": np.sqrt(shared.sum(axis=1)),
    }
