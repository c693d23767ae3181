"""From each token's scores to the parts of a text, cut so that they read well on a card."""

import re
from collections.abc import Iterable, Iterator

import numpy as np

from journal_bot.reading.labels import AFTER, FIELD_TAGS, ROLES
from journal_bot.reading.reading import Part, Span
from journal_bot.reading.tokens import Floats, Tokens

_NEVER = -1e4
_NEW_PART_COST = 1.5
_DECISION_BONUSES = (1, 2)  # tried in turn, while an entry has no decision
_LOOSE_BEFORE = " \t\r\n\u3000.,;:!?…-–—•*>=)]，。；：！？、）】"
_LOOSE_AFTER = " \t\r\n\u3000.,;:!?…-–—•*=([，。；：！？、（【"
_PAIRS = tuple(zip('(（[【“「《"', ')）]】”」》"', strict=True))
_CLAUSE_END = re.compile(r"[.,;:!?](?!\d)|[\n，。；：！？]")
_CHINESE_CLAUSE_END = re.compile(rf"{_CLAUSE_END.pattern}|\s")
_SENTENCE_END = re.compile(r"[.;:!?](?!\d)|[\n。；：！？]")
_BULLET = re.compile(r"(?:^|(?<=[\s,;:，；：]))\(?\d\d?[.)、）](?!\d)")
_MOST_BYTES_LEFT_OVER = 20
_MOST_BYTES_BESIDE_A_VALUE = 24  # "check back", "大概有……的把握"


def _steps() -> tuple[Floats, Floats]:
    """The score of going from one tag to another: between words, and inside a word."""
    inside = np.full((FIELD_TAGS, FIELD_TAGS), _NEVER, np.float32)
    inside[[0, AFTER], 0] = 0
    for first in range(1, AFTER, 2):
        inside[first : first + 2, first + 1] = 0
    between = inside.copy()
    between[1:AFTER, AFTER], between[:, 1:AFTER:2] = 0, -_NEW_PART_COST
    return between, inside


_BETWEEN, _INSIDE = _steps()


def find_parts(tokens: Tokens, shares: Floats, decision_bonus: float = 0) -> list[Part]:
    """The best run of tags (Viterbi)."""
    scores = np.log(shares + 1e-6)
    scores[:, 1:3] += decision_bonus
    scores[tokens.is_mark, 1:AFTER] = _NEVER
    best, came_from = scores[0], []
    for row, inside in zip(scores[1:], tokens.continues_word[1:], strict=True):
        ways = best[:, None] + (_INSIDE if inside else _BETWEEN)
        came_from.append(ways.argmax(axis=0))
        best = ways.max(axis=0) + row
    path = [int(best.argmax())]
    for step in reversed(came_from):
        path.append(int(step[path[-1]]))

    parts: list[Part] = []
    for tag, (start, end) in zip(reversed(path), tokens.spans, strict=True):
        if tag == AFTER:
            continue
        if tag % 2:
            parts.append(Part(ROLES[tag // 2], start, end))
        elif tag:
            parts[-1] = parts[-1]._replace(end=end)
    return parts


def for_card(tokens: Tokens, parts: Iterable[Part], without: list[Span]) -> tuple[Part, ...]:
    """Neighbours of one role joined, these spans cut out, and the ends trimmed."""
    joined: list[Part] = []
    for part in parts:
        last = joined[-1] if joined else None
        if last and _belong_together(tokens.text, last, part):
            joined[-1] = last._replace(end=part.end)
        else:
            joined.append(part)
    stops = [*(part.start for part in joined), *(start for start, _ in without)]
    joined = [_to_its_clause_end(tokens.text, part, stops) for part in joined]
    return tuple(
        Part(role, *span)
        for role, start, end in joined
        for span in pieces(tokens.text, tokens.whole_words((start, end)), without)
    )


def _belong_together(text: str, first: Part, second: Part) -> bool:
    """Advice cut in mid-clause can be reversed: 越催越不能 | 当天交钱."""
    between = text[first.end - 1 : second.start + 1]
    if not _is_blank(text[first.end : second.start]):
        return False
    if {first.role, second.role} != {"lesson", "action"}:
        return first.role == second.role
    # Someone who marks no clauses at all leaves it to the network.
    marks = _CLAUSE_END if between.isascii() else _CHINESE_CLAUSE_END
    return bool(marks.search(text.rstrip(_LOOSE_AFTER))) and not marks.search(between)


def _to_its_clause_end(text: str, part: Part, stops: list[int]) -> Part:
    """A part that breaks off just before its clause ends may say something else: "fine if i"."""
    rest = _CLAUSE_END.split(text[part.end : part.end + _MOST_BYTES_LEFT_OVER + 1], maxsplit=1)[0]
    rest = rest if rest.isascii() else rest.partition(" ")[0]  # in Chinese, a space ends a clause
    end = part.end + len(rest)
    is_short = _size(rest) <= _MOST_BYTES_LEFT_OVER
    is_cut_off = (
        is_short and not _CLAUSE_END.match(text, part.end - 1) and any(map(str.isalnum, rest))
    )
    return (
        part._replace(end=end)
        if is_cut_off and not any(part.end <= at < end for at in stops)
        else part
    )


def with_a_decision(
    tokens: Tokens, shares: Floats, parts: tuple[Part, ...], without: list[Span]
) -> tuple[Part, ...]:
    """A bare forecast is its own decision. Where nothing else is found, the whole text is."""
    found = parts
    for bonus in _DECISION_BONUSES:
        if not has_decision(found):
            found = for_card(tokens, find_parts(tokens, shares, bonus), without)
    if has_decision(found) and {part.role for part in parts} <= {part.role for part in found}:
        return found
    first_window_end = tokens.spans[tokens.is_mark.tolist().index(True, 1)][1]
    whole = tokens.whole_words((0, first_window_end))
    spans = [(part.start, part.end) for part in parts] or list(pieces(tokens.text, whole, without))
    spans = spans or list(pieces(tokens.text, whole, []))
    # But a decision is not its own result.
    others = [part for part in parts if part.role != "actual" or part is not parts[0]]
    return (*(Part("decision", *span) for span in spans[:1]), *others)


def _size(text: str) -> int:
    return len(text.encode(errors="replace"))


def has_decision(parts: Iterable[Part]) -> bool:
    return any(part.role == "decision" for part in parts)


def several_decisions(tokens: Tokens, shares: Floats) -> tuple[Span, ...]:
    """For a text known to hold several, so one that is less sure counts too."""
    tries = (find_parts(tokens, shares, bonus) for bonus in (0, *_DECISION_BONUSES))
    return next(filter(None, (_separate_decisions(tokens.text, parts) for parts in tries)), ())


def _separate_decisions(text: str, parts: list[Part]) -> tuple[Span, ...]:
    """Each decision with the words around it: from its sentence's start to the next one's."""
    decisions = [part for part in parts if part.role == "decision"]
    if len(decisions) == 1:  # the network ran them together, so each line is one
        whole = decisions[0].start, decisions[0].end
        breaks = [match.span() for match in re.finditer("\n", text)]
        parts = [Part("decision", *span) for span in pieces(text, whole, breaks)]
    starts, before = [], 0
    for part in parts:
        if part.role == "decision":
            lead = text[before : part.start]
            ends = [*_SENTENCE_END.finditer(lead), *_BULLET.finditer(lead)]
            if last := max(ends, key=lambda end: (end.end(), -end.start()), default=None):
                starts.append((before + last.start(), before + last.end()))
            else:
                starts.append((before, before))
        before = part.end
    stops = [*(stop for stop, _ in starts[1:]), len(text)]
    spans = zip((start for _, start in starts), stops, strict=False)
    found = tuple(piece for span in spans for piece in pieces(text, span, []))
    return found if len(found) > 1 else ()


def with_its_words(text: str, value: Span, parts: Iterable[Part]) -> Span:
    """A value with the few words of its clause that are in no part: "about 70% sure"."""
    start, end = value
    first = max([0, *(min(part.end, start) for part in parts if part.start < start)])
    last = min([len(text), *(max(part.start, end) for part in parts if part.end > end)])
    before = _CLAUSE_END.split(text[first:start])[-1]
    after = _CLAUSE_END.split(text[end:last], maxsplit=1)[0]
    if _size(before) <= _MOST_BYTES_BESIDE_A_VALUE:
        start -= len(before)
    if _size(after) <= _MOST_BYTES_BESIDE_A_VALUE:
        end += len(after)
    return start, end


def pieces(text: str, span: Span, without: list[Span]) -> Iterator[Span]:
    """What is left of a span without these others, each piece trimmed."""
    start, end = span
    cuts = sorted(cut for cut in without if cut[0] < end and cut[1] > start)
    for cut_start, cut_end in [*cuts, (end, end)]:
        first, last = _trimmed(text, start, max(start, cut_start))
        if first < last:
            yield first, last
        start = max(start, cut_end)


def _trimmed(text: str, start: int, end: int) -> Span:
    words = text[start:end].lstrip(_LOOSE_BEFORE)
    first = end - len(words)
    if first > start and text[first - 1] in "-." and words[:1].isdigit():  # -5, .5
        is_sign = first == 1 or text[first - 2].isspace()
        first -= is_sign
    last = first + len(text[first:end].rstrip(_LOOSE_AFTER))
    for opening, closing in _PAIRS:
        words = text[first:last]
        count = words.count(opening) + words.count(closing) * (opening != closing)
        if count % 2 == 0:
            continue
        if words[0] == opening:
            return _trimmed(text, first + 1, last)
        if text[last : last + 1] == closing:
            last += 1
        elif words[-1] == closing and text[first - 1 : first] != opening:
            return _trimmed(text, first, last - 1)
        elif text[first - 1 : first] == opening:
            first -= 1
    return first, last


def _is_blank(text: str) -> bool:
    return not text.strip(_LOOSE_AFTER)
