"""The named patterns and areas of life, and which of them a text suggests."""

import re
import tomllib
from dataclasses import dataclass
from functools import cache

from journal_bot.reading.reading import Verdict
from journal_bot.shipped import DATA
from journal_bot.store.models import Language


@dataclass(frozen=True)
class Label:
    key: str
    en: str
    zh: str
    cues: str
    good: bool = False

    def name(self, language: Language) -> str:
        return self.zh if language == "zh" else self.en

    def cues_in(self, text: str) -> int:
        cues = "|".join(map(re.escape, self.cues.split(", ")))
        return len(set(re.findall(rf"(?<![a-z])(?:{cues})", text.lower())))


def _load(file: str) -> dict[str, Label]:
    tables = tomllib.loads((DATA / file).read_text(encoding="utf-8"))
    return {key: Label(key, **table) for key, table in tables.items()}


@cache
def patterns() -> dict[str, Label]:
    return _load("patterns.toml")


@cache
def areas() -> dict[str, Label]:
    return _load("areas.toml")


@cache
def _patterns_by_name() -> dict[str, Label]:
    return {name.lower(): p for p in patterns().values() for name in (p.key, p.en, p.zh)}


def pattern_named(name: str) -> Label | None:
    """The catalogue's pattern for a card's `pattern` field, in either language."""
    return _patterns_by_name().get(name.strip(" .。").lower())


def likeliest_patterns(text: str, verdict: Verdict | None) -> list[Label]:
    """The whole catalogue, best guess first."""

    def likelihood(pattern: Label) -> float:
        suits_the_result = pattern.good == (verdict != "worse")
        return pattern.cues_in(text) + (1.5 if verdict and suits_the_result else 0)

    return sorted(patterns().values(), key=likelihood, reverse=True)


def plain_area(text: str) -> Label | None:
    """The area of life, where one stands out."""
    counted = sorted(((area.cues_in(text), key) for key, area in areas().items()), reverse=True)
    (most, key), (next_most, _) = counted[:2]
    return areas()[key] if most > next_most else None
