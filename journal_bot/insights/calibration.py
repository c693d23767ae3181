"""How well stated confidence matched what happened. Arithmetic only."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from math import sqrt
from typing import Literal, NamedTuple

ENOUGH_FORECASTS = 10
_Z_95 = 1.96

Lean = Literal["over", "under", "neither"]


class Tally(NamedTuple):
    """The resolved forecasts that gave one probability."""

    said: float
    total: int
    came_true: int


def wilson(hits: int, total: int) -> tuple[float, float]:
    """The 95% interval for a rate. Unlike the normal one, it stays honest at 3 out of 3."""
    centre = hits + _Z_95**2 / 2
    margin = _Z_95 * sqrt(hits * (total - hits) / total + _Z_95**2 / 4)
    scale = total + _Z_95**2
    # Rounded, so that 10 out of 10 reaches 1 exactly.
    return abs(round((centre - margin) / scale, 9)), round((centre + margin) / scale, 9)


@dataclass(frozen=True)
class Band:
    """The forecasts within one step of ten points, such as 70% to 79%."""

    lowest: float
    highest: float
    said: float  # on average
    total: int
    came_true: int

    @property
    def rate(self) -> float:
        return self.came_true / self.total

    @property
    def interval(self) -> tuple[float, float]:
        return wilson(self.came_true, self.total)


class Calibration:
    def __init__(self, tallies: Iterable[Tally]) -> None:
        self._tallies = sorted(tallies)
        self.resolved = sum(tally.total for tally in self._tallies)

    @property
    def is_telling(self) -> bool:
        return self.resolved >= ENOUGH_FORECASTS

    @property
    def brier(self) -> float | None:
        error = sum(
            came_true * (1 - said) ** 2 + (total - came_true) * said**2
            for said, total, came_true in self._tallies
        )
        return error / self.resolved if self.resolved else None

    @property
    def bands(self) -> list[Band]:
        steps: dict[int, list[Tally]] = defaultdict(list)
        for tally in self._tallies:
            steps[min(int(round(tally.said * 10, 6)), 9)].append(tally)
        return [_band(tallies) for tallies in steps.values()]

    # "20% that it rains" is "80% that it stays dry". Without turning such forecasts round,
    # overconfidence at the two ends would cancel out.

    @property
    def sureness(self) -> float:
        return sum(max(t.said, 1 - t.said) * t.total for t in self._tallies) / self.resolved

    @property
    def times_right(self) -> int:
        return sum(t.came_true if t.said >= 0.5 else t.total - t.came_true for t in self._tallies)

    @property
    def lean(self) -> Lean | None:
        """Over- or underconfident, only where chance is a poor explanation. None with too few."""
        if not self.is_telling:
            return None
        low, high = wilson(self.times_right, self.resolved)
        return "over" if self.sureness > high else "under" if self.sureness < low else "neither"


def _band(tallies: list[Tally]) -> Band:
    total = sum(tally.total for tally in tallies)
    return Band(
        lowest=tallies[0].said,
        highest=tallies[-1].said,
        said=sum(tally.said * tally.total for tally in tallies) / total,
        total=total,
        came_true=sum(tally.came_true for tally in tallies),
    )
