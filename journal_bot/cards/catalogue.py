"""The named patterns and areas of life."""

import tomllib
from dataclasses import dataclass
from functools import cache

from journal_bot.journal.story import Story
from journal_bot.shipped import DATA
from journal_bot.store.models import Language


@dataclass(frozen=True)
class Label:
    key: str
    en: str
    zh: str
    good: bool = False

    def name(self, language: Language) -> str:
        return self.zh if language == "zh" else self.en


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


def likeliest_patterns(story: Story) -> list[Label]:
    """The whole catalogue, best guess first."""
    keys = dict.fromkeys([*story.patterns, *patterns()])
    return [patterns()[key] for key in keys if key in patterns()]
