"""What is read with no encoder: tags, and the few forms that can mean nothing else."""

import re
from collections.abc import Callable, Iterator
from datetime import date
from functools import partial
from typing import TypeVar

from journal_bot.reading.reading import Reading, Span

from .days import due_day, only_day, time_phrases
from .odds import confidence, figures
from .spans import fold
from .tags import find_tags

_Value = TypeVar("_Value")
# Words stand after their value, unless their group says otherwise.
_SURE = re.compile(
    r"(?P<before>confidence\b:? ?|(?<![a-z])(?=p ?=))|(?P<either>的?把握:? ?)"
    r"|(?:sure|confident|certain)\b"
)
_CHECK = re.compile(
    r"(?P<either>(?:remind|ask) me(?: again)?,? ?|再?(?:复盘|回顾|提醒我):? ?)|再[看问]"
    r"|(?P<before>(?:check(?: back)?|review|revisit)(?: again| this| it)?\b:? ?)"
)
_NOT_MINE = re.compile(
    r"(?:\b(?:not|never|be|is|are|was|says|said)|n't|'s|'re|[他她不没说].?.?) ?$"
)
# A performance review and a hotel's check-in are only events.
_EVENT = re.compile(
    r"(?<=[a-z])(?<!will)(?<!'ll)(?<!then)(?<!and) (?:check|review)(?! in (?:\d|an? ))"
    r"|.check in (?:on|at)"
)
_MOST_CUES = 8
_REACH = 48
_LONGEST_REPLY = 80


def explicit(text: str, today: date) -> Reading:
    tags = find_tags(text)
    letters = list(fold(text))
    for _, (start, end) in tags:
        letters[start:end] = "\n" * (end - start)
    rest = "".join(letters)
    sure = {
        span: share
        for span, share in _cued(rest, _SURE, figures, confidence)
        if not _NOT_MINE.search(rest[max(span[0] - 8, 0) : span[0]])
    }
    due = {
        span: day
        for span, day in _cued(rest, _CHECK, time_phrases, partial(due_day, today=today))
        if not (span[0] and _EVENT.match(rest, span[0] - 1))
    }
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


def _cued(
    text: str,
    pattern: re.Pattern[str],
    find: Callable[[str], list[Span]],
    worth: Callable[[str, Span], _Value],
) -> Iterator[tuple[Span, _Value]]:
    """Each value that touches a cue, with the span of both."""
    cues = list(pattern.finditer(text))
    for cue in cues if len(cues) <= _MOST_CUES else ():
        start, end = cue.span()
        before = text[max(start - _REACH, 0) : start] if cue.lastgroup != "before" else ""
        after = text[end : end + _REACH] if cue.lastgroup else ""
        for a, b in find(before)[-1:]:
            if before[b:] in ("", " "):
                yield (start - len(before) + a, end), worth(before, (a, b))
        for a, b in find(after)[:1]:
            if after[:a] in ("", "the ", "in ", "~", "about "):
                yield (start, end + b), worth(after, (a, b))


def _bare(piece: str, today: date) -> float | date | None:
    if not piece.endswith("/10") and (day := only_day(piece, today)):
        return day
    everything = (0, len(piece))
    return confidence(piece, everything) if figures(piece) == [everything] else None


def _agreed(values: list[_Value]) -> _Value | None:
    return values[0] if len(set(values)) == 1 else None
