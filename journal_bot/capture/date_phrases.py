"""Finds the phrases that name a day, whatever they are there for."""

import re
from collections.abc import Iterator

from . import chinese_dates, english_dates
from .days import DatePhrase, Kind, Resolver


def date_phrases(folded: str) -> list[DatePhrase]:
    taken = bytearray(len(folded))
    phrases = []
    for found, kind, resolver in _candidates(folded):
        start, end = found.span()
        if not any(taken[start:end]):
            taken[start:end] = b"\1" * (end - start)
            # "Friday's meeting" and 昨天的会 describe a thing.
            if not folded.startswith(("'s", "的"), end):
                phrases.append(DatePhrase(found, kind, resolver))
    return sorted(phrases, key=lambda phrase: phrase.start)


def _candidates(folded: str) -> Iterator[tuple[re.Match[str], Kind, Resolver]]:
    for language in (english_dates,) if folded.isascii() else (english_dates, chinese_dates):
        for pattern, kind, resolver in language.FORMS:
            for found in pattern.finditer(folded):
                yield found, kind, resolver
        for found in language.LENGTH.finditer(folded):
            if length_kind := language.length_kind(found):
                yield found, length_kind, language.length
