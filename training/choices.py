"""Fits the weights by which one of several options is chosen: a conditional logit."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from journal_bot.recall.weights import Features


class Choice(NamedTuple):
    features: Features
    right: np.ndarray  # for each option. If none is, the right choice is to take none.
    weight: float = 1


def fit_choices(
    choices: Sequence[Choice],
    names: Sequence[str],
    may_decline: bool = True,
    shrink: float = 0.05,
) -> dict[str, float]:
    """By Newton's method. Declining scores zero, and several right options share the credit."""
    tables, wanted = [], []
    for features, right, _ in choices:
        table = np.zeros((len(right) + may_decline, len(names)))
        for column, name in enumerate(names):
            table[: len(right), column] = features[name]
        tables.append(table)
        marks = np.append(right, not right.any())[: len(table)]
        wanted.append(marks / marks.sum())
    sizes = [len(table) for table in tables]
    starts, rows, target = np.cumsum([0, *sizes[:-1]]), np.vstack(tables), np.concatenate(wanted)
    each = np.array([choice.weight for choice in choices])
    counts, weights = np.repeat(each, sizes), np.zeros(len(names))
    for _ in range(40):
        odds = np.exp(rows @ weights)
        chances = odds / np.repeat(np.add.reduceat(odds, starts), sizes)
        slope = rows.T @ (counts * (chances - target)) + shrink * weights
        means = np.add.reduceat(rows * chances[:, None], starts)
        curve = (rows.T * counts * chances) @ rows - (means.T * each) @ means
        step = np.linalg.solve(curve + shrink * np.eye(len(names)), slope)
        weights -= step / max(1, np.abs(rows @ step).max() / 4)  # a full step can overshoot
        if np.abs(step).max() < 1e-3:
            break
    return dict(zip(names, weights.round(3).tolist(), strict=True))
