"""A whole entry: its dates, confidence and tags, and its text without them."""

from dataclasses import dataclass
from datetime import date

from .checks import request_span
from .clauses import REACH, Span, fold, overwrite
from .confidence import confidence_spans, stated_confidence
from .date_phrases import date_phrases
from .decided import decision_date
from .due import due_date
from .splitting import split_decisions
from .tags import find_tags, tag_names

_PAUSES = " \t,;:，；：、-–—·|"
_STOPS = ".!?。！？"
# After one of these a tag is a word of the sentence: "moving to #Berlin".
_NEEDS_A_NOUN = tuple(
    f" {word} " for word in ("the", "a", "my", "our", "to", "of", "for", "with", "at")
)


@dataclass(frozen=True)
class Reading:
    decided_on: date
    due_on: date | None
    confidence: float | None
    tags: tuple[str, ...]


def read(text: str, today: date) -> Reading:
    """`today` is the day of writing, in the writer's time zone."""
    tags = find_tags(text)
    if len(split_decisions(text)) > 1:
        return Reading(today, None, None, tag_names(tags))
    folded = _fold_without(text, tags)
    phrases = date_phrases(folded)
    return Reading(
        decision_date(phrases, today),
        due_date(phrases, today),
        stated_confidence(folded),
        tag_names(tags),
    )


def without_bookkeeping(text: str) -> str:
    """The text less its tags, its confidence and its request to check."""
    tags = find_tags(text)
    folded = _fold_without(text, tags)
    spans: list[Span | None] = [
        (start, start + 1) if text.endswith(_NEEDS_A_NOUN, 0, start) else (start, end)
        for _, (start, end) in tags
    ]
    spans += [request_span(phrase) for phrase in date_phrases(folded)]
    spans += confidence_spans(folded)
    return _cut(text, sorted(span for span in spans if span))


def _fold_without(text: str, tags: list[tuple[str, Span]]) -> str:
    return overwrite(fold(text), (span for _, span in tags), "|")


def _cut(text: str, spans: list[Span]) -> str:
    pieces, position = [], 0
    for start, end in [*spans, (len(text), len(text))]:
        if start >= position:
            pieces.append(text[position:start])
        position = max(position, end)
    kept, tail = [], pieces[0]
    for piece in pieces[1:]:
        # Only the end of what came before can change, so the rest is not copied again.
        kept.append(tail[:-REACH])
        tail = _join(tail[-REACH:], piece)
    joined = ("".join(kept) + tail).strip()
    return joined.rstrip(_PAUSES) if spans else joined


def _join(left: str, right: str) -> str:
    """The two sides of a cut, with the punctuation that it stranded taken away."""
    spaced = left.endswith(" ") or right.startswith(" ")
    left, right = left.rstrip(" \t"), right.lstrip(" \t")
    if left.endswith(("(", "（")) and right.startswith((")", "）")):
        left, right = left[:-1].rstrip(" \t"), right[1:]
        spaced = right.startswith(" ")
        right = right.lstrip(" \t")
    if not left or left[-1] in _STOPS + "\n":
        right = right.lstrip(_PAUSES + _STOPS)
        if left.endswith("\n"):
            right = right.removeprefix("\n")
        spaced = left[-1:] in (".", "!", "?")
    elif right and right[0] in _PAUSES + _STOPS + "\n)）":
        left, spaced = left.rstrip(_PAUSES), right[0] in "-–—·|"
    return left + " " * (spaced and not right.startswith("\n")) + right
