"""Regular expressions that are compiled only once a text might match them."""

import re
from collections.abc import Iterator
from functools import cached_property


class Pattern:
    """A lazy regex. `hints` lists substrings, one of which every match contains."""

    def __init__(self, source: str, hints: str = "") -> None:
        self._source = source
        self._hints = hints.split()
        _ALL.append(self)

    @cached_property
    def compiled(self) -> re.Pattern[str]:
        # ASCII, so that \b also falls between a Chinese character and an English word.
        return re.compile(self._source, re.ASCII)

    def _may_match(self, text: str) -> bool:
        return not self._hints or any(map(text.__contains__, self._hints))

    def search(self, text: str) -> re.Match[str] | None:
        return self.compiled.search(text) if self._may_match(text) else None

    def match(self, text: str) -> re.Match[str] | None:
        return self.compiled.match(text) if self._may_match(text) else None

    def fullmatch(self, text: str) -> re.Match[str] | None:
        return self.compiled.fullmatch(text) if self._may_match(text) else None

    def finditer(self, text: str) -> Iterator[re.Match[str]]:
        return self.compiled.finditer(text) if self._may_match(text) else iter(())


class Cue:
    """One idea in both languages. The Chinese half is never compiled for English text."""

    def __init__(self, english: str, chinese: str, hints: str = "") -> None:
        self._english = Pattern(english, hints)
        self._chinese = Pattern(chinese)

    def search(self, text: str) -> re.Match[str] | None:
        found = self._english.search(text) if text else None
        return found or (None if text.isascii() else self._chinese.search(text))


_ALL: list[Pattern] = []


def warm_up() -> None:
    """Compile every pattern, so that no message has to wait for one."""
    for pattern in _ALL:
        pattern.compiled  # noqa: B018


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())
