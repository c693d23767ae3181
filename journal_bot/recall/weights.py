"""The fitted weights of data/search/weights.json: for each model, one for each named feature."""

import json
from collections.abc import Mapping
from functools import cache
from typing import Any

from journal_bot.shipped import DATA

WEIGHTS = DATA / "search" / "weights.json"
Features = Mapping[str, Any]  # each a number, or an array with one for every candidate


@cache
def weights() -> dict[str, dict[str, float]]:
    fitted: dict[str, dict[str, float]] = json.loads(WEIGHTS.read_bytes())
    return fitted


def weigh(model: str, features: Features) -> Any:
    """Logarithms of odds."""
    return sum(weight * features[name] for name, weight in weights()[model].items())
