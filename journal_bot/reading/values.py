"""Days and figures: the network says which words they are, and the grammar what they are worth."""

from collections.abc import Callable
from itertools import groupby
from typing import TypeVar

from journal_bot.reading.labels import VALUES
from journal_bot.reading.parts import pieces
from journal_bot.reading.reading import Span
from journal_bot.reading.tokens import Floats, Tokens

_Value = TypeVar("_Value")
# How likely the words must be. A value that was not meant is worse than one missed.
ENOUGH = {"due": 0.5, "confidence": 0.5, "decided": 0.6, "topic": 0.3, "period": 0.3}
_PART_OF_IT = 0.2
_AS_LIKELY = 0.3


def find_spans(tokens: Tokens, shares: Floats, name: str) -> list[tuple[float, Span]]:
    """The runs of words that may be this value, each with how likely it is, the likeliest first."""
    own = shares[:, VALUES.index(name)] * ~tokens.is_mark
    found = []
    for is_part, group in groupby(range(len(own)), lambda at: own[at] >= _PART_OF_IT):
        run = list(group)
        likelihood = float(own[run].max() + own[run].mean()) / 2
        if is_part and likelihood >= ENOUGH[name]:
            span = tokens.whole_words((tokens.spans[run[0]][0], tokens.spans[run[-1]][1]))
            found += [(likelihood, piece) for piece in pieces(tokens.text, span, [])]
    return sorted(found, reverse=True)


def find_value(
    tokens: Tokens, shares: Floats, name: str, worth: Callable[[Span], _Value | None]
) -> tuple[_Value | None, list[Span]]:
    """The likeliest value, and where it is. Words that the grammar cannot read give none."""
    spans = find_spans(tokens, shares, name)
    for likelihood, span in spans:
        if likelihood >= spans[0][0] - _AS_LIKELY and (value := worth(span)) is not None:
            return value, [span]
    return None, []
