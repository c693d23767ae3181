"""What is read with no encoder: tags, and the few forms that can mean nothing else."""

import re
from collections.abc import Callable, Iterator
from datetime import date
from typing import TypeVar

from journal_bot.reading.reading import Reading, Span

from .days import due_day, only_day, time_phrases
from .odds import confidence, figures
from .spans import around, fold
from .tags import find_tags

_Value = TypeVar("_Value")
# Each gives words that stand before their value, and words that stand after it.
_SURE = re.compile(
    r"(?P<before>confidence\b:? ?|(?<![a-z])(?=p ?=))|(?:sure|confident|certain)\b|(?P<either>的?把握:? ?)"
)
_CHECK = re.compile(
    r"(?P<either>(?:remind|ask) me(?: again)?,? ?|再?(?:复盘|回顾|提醒我):? ?)|再[看问]"
    r"|(?P<before>(?:check(?: back)?|review|revisit)(?: again| this| it)?\b:? ?)"
)
_NOT_MINE = re.compile(r"(?:\b(?:not|never|is|are|was|says|said)|n't|'s|'re|[他她不没].?.?) ?$")
_NOUN = re.compile(r"(?<!will)(?<!'ll)(?<!then)(?<!and)(?<=[a-z]) (?:check|review)(?! in \d)")
_MOST_CUES = 8
_LONGEST_REPLY = 80


def explicit(text: str, today: date) -> Reading:
    tags = find_tags(text)
    letters = list(fold(text))
    for _, (start, end) in tags:
        letters[start:end] = "\n" * (end - start)
    rest = "".join(letters)
    sure: dict[Span, float | None] = {}
    due: dict[Span, date | None] = {}
    for cue in _cues(_SURE, rest):
        for value, both in _beside(cue, figures):
            if not _NOT_MINE.search(rest[max(both[0] - 8, 0) : both[0]]):
                sure[both] = confidence(rest, value)
    for cue in _cues(_CHECK, rest):
        if not (cue.start() and _NOUN.match(rest, cue.start() - 1)):
            due |= {both: due_day(rest, value, today) for value, both in _beside(cue, time_phrases)}
    for start, end in (*sure, *due):
        letters[start:end] = "\n" * (end - start)

    shares, days = list(sure.values()), list(due.values())
    left = [piece.strip(" .!。") for piece in re.split("[,;、\n]", "".join(letters))]
    bare = (
        [_bare(piece, today) for piece in left if piece] if len(text) <= _LONGEST_REPLY else [None]
    )
    if is_values := None not in bare:
        shares += [value for value in bare if isinstance(value, float)]
        days += [value for value in bare if isinstance(value, date)]
    share, day = _agreed(shares), _agreed(days)
    is_values = is_values and (share is None) == (not shares) and (day is None) == (not days)
    return Reading(
        says="values" if is_values and (tags or shares or days) else None,
        due_on=day,
        confidence=share,
        tags=tuple(dict.fromkeys(name for name, _ in tags)),
    )


def _cues(pattern: re.Pattern[str], text: str) -> list[re.Match[str]]:
    found = list(pattern.finditer(text))
    return found if len(found) <= _MOST_CUES else []


def _beside(cue: re.Match[str], find: Callable[[str], list[Span]]) -> Iterator[tuple[Span, Span]]:
    """The value that touches a cue, and the span of both."""
    near, (start, end) = around(cue.string, cue.span())
    offset = cue.start() - start
    for a, b in find(near):
        if cue.lastgroup and a >= end and near[end:a] in ("", "the ", "in ", "~", "about "):
            yield (a + offset, b + offset), (cue.start(), b + offset)
        elif cue.lastgroup != "before" and b <= start and near[b:start] in ("", " "):
            yield (a + offset, b + offset), (a + offset, cue.end())


def _bare(piece: str, today: date) -> float | date | None:
    if not piece.endswith("/10") and (day := only_day(piece, today)):
        return day
    everything = (0, len(piece))
    return confidence(piece, everything) if figures(piece) == [everything] else None


def _agreed(values: list[_Value]) -> _Value | None:
    return values[0] if len(set(values)) == 1 else None
