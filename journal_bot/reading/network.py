"""The trained heads, in numpy. training/network.py is the same network, in torch."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from journal_bot.reading.labels import CHOICES, EVIDENCE, PLACES
from journal_bot.reading.reading import Place
from journal_bot.reading.tokens import Floats, Tokens
from journal_bot.shipped import DATA

WEIGHTS = DATA / "reader" / "network.npz"


@dataclass(frozen=True)
class Scores:
    """Probabilities, in the order of labels.py."""

    choices: dict[str, dict[str, float]]
    evidence: dict[str, dict[str, float]]  # logarithms, so that they add up
    fields: dict[Place, Floats]  # a row for each token
    values: Floats


class Network:
    def __init__(self, weights: Mapping[str, Floats]) -> None:
        self._weights = {name: array.astype(np.float32) for name, array in weights.items()}

    @classmethod
    def load(cls) -> "Network":
        with np.load(WEIGHTS) as weights:
            return cls(weights)

    def score(self, tokens: Tokens) -> Scores:
        weights = self._weights
        states = (tokens.states - weights["mean"]) / weights["spread"]
        words = self._linear("project", states) + np.outer(tokens.starts_line, weights["line"])
        words = np.maximum(words, 0)
        context = np.hstack([self._lstm(words, ""), self._lstm(words[::-1], "_reverse")[::-1]])

        attention = _softmax(self._linear("attend", context).T)
        gist = np.maximum(self._linear("gist", states.mean(axis=0)), 0)
        whole = np.concatenate([(attention @ context).ravel(), context.max(axis=0), gist])
        choices = {}
        for name, labels in CHOICES.items():
            shares = _softmax(self._linear(f"choose.{name}", whole))
            choices[name] = dict(zip(labels, shares.tolist(), strict=True))

        story = np.concatenate([whole, states.mean(axis=0) / 2])
        evidence = {
            name: dict(zip(labels, self._linear(f"weigh.{name}", story).tolist(), strict=True))
            for name, labels in EVIDENCE.items()
        }

        both = np.hstack([context, words])
        hidden = self._linear("field_hidden", both)
        fields = {
            place: _softmax(self._linear("field", np.maximum(hidden + shift, 0)))
            for place, shift in zip(PLACES, weights["places"], strict=True)
        }
        values = self._linear("value", np.maximum(self._linear("value_hidden", both), 0))
        return Scores(choices, evidence, fields, _softmax(values))

    def _linear(self, name: str, inputs: Floats) -> Floats:
        return inputs @ self._weights[f"{name}.weight"].T + self._weights[f"{name}.bias"]

    def _lstm(self, inputs: Floats, direction: str) -> Floats:
        given, recurrent, bias, more_bias = (
            self._weights[f"lstm.{name}_l0{direction}"]
            for name in ("weight_ih", "weight_hh", "bias_ih", "bias_hh")
        )
        state = cell = np.zeros(recurrent.shape[1], np.float32)
        states = []
        for row in inputs @ given.T + bias + more_bias:
            gates = (row + recurrent @ state).reshape(4, -1)
            take, keep, _, show = np.tanh(gates / 2) / 2 + 0.5  # a sigmoid that cannot overflow
            cell = keep * cell + take * np.tanh(gates[2])
            state = show * np.tanh(cell)
            states.append(state)
        return np.stack(states)


def _softmax(scores: Floats) -> Floats:
    raised = np.exp(scores - scores.max(axis=-1, keepdims=True))
    shares: Floats = raised / raised.sum(axis=-1, keepdims=True)
    return shares
