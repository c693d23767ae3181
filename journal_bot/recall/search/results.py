"""What a search returns."""

from dataclasses import dataclass
from typing import Literal

# Good enough to show unasked; worth showing to someone who asked; unrelated.
Fit = Literal["remind", "plausible", "none"]


@dataclass(frozen=True)
class Hit:
    entry_id: int
    score: float  # the chance that it is right
    fit: Fit
    why: str  # the parts of the score, for the log; never journal text


@dataclass(frozen=True)
class Found:
    hits: list[Hit]  # the best of everything, even if none is good
    lessons: list[Hit]  # the best of the cards that may remind, with the user's votes counted
    by_meaning: bool  # False while there is no embedder, and only keywords count
