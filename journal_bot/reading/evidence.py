"""A text's evidence for each pattern, area of life and verdict. It adds up over texts."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from journal_bot.reading.tokens import Floats, Tokens
from journal_bot.shipped import DATA

WEIGHTS = DATA / "reader" / "evidence.npz"
_MOST_LABELS = 8


def features(tokens: Tokens) -> Floats:
    states = tokens.states.astype(np.float32, copy=False)
    mean = tokens.weights @ states / tokens.weights.sum()
    words = states if tokens.is_mark.all() else states[~tokens.is_mark]
    return np.concatenate([mean, words.max(axis=0)])


class Evidence:
    def __init__(self, weights: Mapping[str, NDArray[Any]]) -> None:
        self._weights = dict(weights)

    def weigh(self, tokens: Tokens) -> dict[str, dict[str, float]]:
        """For "patterns", "areas" and "verdicts": how far the best labels are ahead of the rest."""
        weights, found = self._weights, {}
        inputs = (features(tokens) - weights["mean"]) / weights["spread"]
        for name in ("patterns", "areas", "verdicts"):
            *scores, telling = inputs @ weights[f"{name}.weight"] + weights[f"{name}.bias"]
            # The last output is how much this text tells: a lesson says more than "not sure".
            leads = np.array(scores, float) * (1 + np.tanh(telling))
            order = np.argsort(-leads)[: _MOST_LABELS + 1]
            leads = np.round(leads - leads[order[-1]], 2)
            labels = weights[f"{name}.labels"]
            found[name] = {str(labels[at]): float(leads[at]) for at in order if leads[at] > 0}
        return found
