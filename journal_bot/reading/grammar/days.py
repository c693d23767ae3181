"""Time phrases, and the days that they name. One that is only partly understood names none."""

import re
from collections.abc import Iterator
from datetime import date
from functools import cache
from typing import NamedTuple

from journal_bot.reading.reading import Span

from .points import POINT, locate
from .spans import around, fold, meant
from .stretches import DAY, Stretch, days, shift, whole
from .tokens import Token, tokenize

# The letters are those of `tokens`.
_AMOUNT = "(?:[nN](?:&ah|h)?|a?ha?|a)u(?:&ah(?!u)|h(?!u)|t)?"
_LENGTH = f"{_AMOUNT}(?:&?{_AMOUNT}){{0,2}}"
_FORMS = (
    # two days before March 15; the Friday after Easter; a week on Sunday
    f"(?P<step>{_LENGTH}|o?[uw])(?P<link>[AP]|(?<=u)I(?=w)|(?<=u)(?=d))(?P<point>{POINT})",
    # 春节后两周; Monday week
    f"(?P<point>{POINT})(?P<link>[LG])(?P<step>{_LENGTH}|o[uw])J?",
    "(?P<point>w)(?P<link>)(?P<step>u)(?!z)",
    # Friday in two weeks; 两周后的周五
    f"(?P<point>w)I(?P<length>{_LENGTH})",
    f"(?P<length>{_LENGTH})(?P<tail>[LG])(?P<point>w)",
    # in 2 weeks; the past month; the first 10 days
    f"(?P<recent>[rpG](?!a)|o(?=[nN]))?(?P<length>{_LENGTH}|(?<=p)u|ou(?![IrmsyuAP]))z?(?P<tail>[LGJ])?",
    f"T?I?(?P<point>{POINT})T?(?P<tail>[LGJ])?",
    "(?P<point>T)",
)
# A length or a weekday may be counted from something that is no date: "2 days before the trip".
_COUNTED_FROM = re.compile(r" ?(?:after|before|from|ahead of|prior to|into|following|post|pre)\b")
_LONGEST_LOOK_BACK = 183 * DAY  # further back, "March 15" is more likely the coming one


class _Phrase(NamedTuple):
    span: Span
    parts: dict[str, list[Token]]  # empty if it is only partly understood

    def kinds(self, *names: str) -> str:
        return "".join(token.kind for name in names for token in self.parts.get(name, ()))


def time_phrases(text: str) -> list[Span]:
    folded = fold(text)
    return [phrase.span for phrase in _phrases(folded, tokenize(folded))]


def due_day(text: str, span: Span, today: date) -> date | None:
    """The day on which to ask."""
    read = _read(text, span, today, ahead=True)
    found = [_day_to_ask(*each, today) for each in read if _side(each[0]) != "since"]
    return max(found) if found and max(found) >= today else None


def past_day(text: str, span: Span, today: date) -> date | None:
    """The day on which something was decided."""
    found = _read(text, span, today, ahead=False)
    if len(found) != 1:
        return None
    phrase, stretch = found[0]
    if phrase.kinds("length") and phrase.kinds("tail") != "G":
        return None
    is_stale = today - stretch.last > _LONGEST_LOOK_BACK
    if stretch.first > today or (
        is_stale and not set(phrase.kinds("point", "length")) & set("yrusf")
    ):
        return None
    return min(stretch.on, today)


def period(text: str, span: Span, today: date) -> tuple[date, date] | None:
    """The days that a question about the past covers."""
    found = _read(text, span, today, ahead=False)
    if not found:
        return None
    (phrase, start), (_, end) = found[0], found[-1]
    first, last = start.first, min(end.last, today)
    side = _side(phrase)
    if side == "after":
        first = start.last + DAY
    if side == "since" or (side == "after" and len(found) == 1):
        last = today
    return (first, last) if first <= last and side != "before" else None


def only_day(text: str, today: date) -> date | None:
    """The day of a text that is nothing but a coming day or a length of time."""
    if len(text) > 80:
        return None
    folded = fold(text).strip(" \n.!。")
    tokens = tokenize(folded)
    spans = [phrase.span for phrase in _phrases(folded, tokens)]
    others = {t.kind for t in tokens if not any(a <= t.start < b for a, b in spans)}
    return due_day(folded, (0, len(folded)), today) if others <= set("I-") else None


@cache
def _forms() -> list[re.Pattern[str]]:
    return [re.compile(f"(?P<lead>[IKPAS]{{0,2}}){form}") for form in _FORMS]


def _phrases(folded: str, tokens: list[Token]) -> Iterator[_Phrase]:
    kinds = "".join(token.kind for token in tokens)
    position = 0
    while position < len(kinds):
        matches = () if kinds[position] == "x" else (f.match(kinds, position) for f in _forms())
        found = next(filter(None, matches), None)
        if not found:
            position += 1
            continue
        start, position = found.span()
        span = tokens[start].start, tokens[position - 1].end
        parts = {name: tokens[slice(*found.span(name))] for name in found.groupdict()}
        phrase = _Phrase(span, {"tail": []} | parts)
        is_partial = _is_partial(phrase, kinds[start - 1 : start], folded[span[1] : span[1] + 12])
        yield _Phrase(span, {}) if is_partial else phrase


def _is_partial(phrase: _Phrase, kind_before: str, text_after: str) -> bool:
    if kind_before == "?" and not phrase.kinds("lead"):
        return True
    shape = phrase.kinds("length", "point")
    if text_after.startswith(" of ") and (
        shape[0] == "o" or phrase.kinds("lead") + shape[-1] == "Ku"
    ):
        return True
    if shape == "ou" and phrase.kinds("length") and phrase.parts["length"][0].value > 1:
        return True  # the second week of what?
    if not phrase.kinds("length") and shape + kind_before != "cG" and shape not in ("w", "ow"):
        return False
    follows_event = kind_before in ("L", "G") and not phrase.kinds("lead")
    return follows_event or (not phrase.kinds("tail") and bool(_COUNTED_FROM.match(text_after)))


def _read(text: str, span: Span, today: date, ahead: bool) -> list[tuple[_Phrase, Stretch]]:
    """The phrase that a span overlaps, or both ends of "Thursday or Friday"."""
    folded, (start, end) = around(text, span)
    tokens = tokenize(folded)
    phrases = {phrase.span: phrase for phrase in _phrases(folded, tokens)}
    spans = meant(phrases, (start, end))
    if not 0 < len(spans) <= 2:
        return []
    left_out = [t for t in tokens if not any(a <= t.start < b for a, b in spans)]
    if any(t.kind in "u?" and start <= t.start and t.end <= end for t in left_out):
        return []
    is_ordinal = phrases[spans[-1]].kinds("point") == "o"
    if is_ordinal and re.match(" [a-z]{4}", folded[spans[-1][1] : end]):  # "my 17th birthday"
        return []
    try:
        found = [(phrases[each], _stretch(phrases[each], today, ahead)) for each in spans]
    except (ValueError, OverflowError):
        return []
    if any(abs(stretch.last.year - today.year) > 100 for _, stretch in found):
        return []
    between = "".join(t.kind for t in left_out if spans[0][1] <= t.start < spans[-1][0])
    if between in ("-", "&"):
        return found
    return found[:1] if found[0][1].on == found[-1][1].on else []


def _stretch(phrase: _Phrase, today: date, ahead: bool) -> Stretch:
    parts = phrase.parts
    if not parts:
        raise ValueError("only partly understood")
    if "step" in parts:
        return _counted_from(phrase, today, ahead)
    if "length" not in parts:
        is_today = phrase.kinds("point") == "T"
        return days(today) if is_today else locate(parts["point"], today, ahead)
    is_ago = phrase.kinds("tail") == "G"
    step = next((t.value if t.kind in "ro" else -1 for t in parts.get("recent", ())), 0)
    looks_back, looks_ahead = step < 0, step > 0 or phrase.kinds("tail") == "L"
    if (is_ago or looks_back) if ahead else looks_ahead:
        raise ValueError("on the other side of today")
    day = _moved(today, parts["length"], 1 if ahead else -1)
    if "point" in parts:
        return locate(parts["point"], whole(day, "week").first - DAY, ahead=True)
    if is_ago:
        unit = next(t.value for t in reversed(parts["length"]) if t.kind == "u")
        return whole(day, unit)._replace(on=day)
    return days(day) if ahead else Stretch(day, today, day, day)


def _counted_from(phrase: _Phrase, today: date, ahead: bool) -> Stretch:
    step, point = phrase.parts["step"], phrase.parts["point"]
    sign = -1 if phrase.kinds("link") in ("P", "G") else 1
    # On 28 December, "two weeks after Christmas" is in January.
    is_yearly = sign > 0 and ahead and not set(phrase.kinds("point")) & set("rdwyu")
    anchor = locate(point, _moved(today, step, -1) if is_yearly else today, ahead)
    is_long = anchor.last - anchor.first > DAY
    day = anchor.last if is_long and (sign > 0 or "z" in phrase.kinds("point")) else anchor.first
    if step[-1].kind != "w":
        return days(_moved(day, step, sign))
    weeks = step[0].value - 1 if len(step) > 1 else 0
    return locate(step[-1:], shift(day, sign * weeks, "week"), ahead=sign > 0)


def _moved(day: date, length: list[Token], sign: int) -> date:
    count, unit = 0.0, "day"
    for token in length:
        if token.kind == "u":
            unit = token.value
            day, count = shift(day, sign * (count or 1), unit), 0
        elif token.kind in "nNoht":
            if not token.value:
                raise ValueError("no time at all")
            count += token.value
    return shift(day, sign * count, unit) if count else day  # the half in 一年半


def _side(phrase: _Phrase) -> str | None:
    """By, before, after or since. A length has none: "within a week" is in a week."""
    words = phrase.parts["lead"] + phrase.parts["tail"]
    sides = (token.value for token in reversed(words) if token.value)
    side = next(sides, None)
    return side if side == "since" or not phrase.kinds("length", "step") else None


def _day_to_ask(phrase: _Phrase, stretch: Stretch, today: date) -> date:
    side, has_edge = _side(phrase), set(phrase.kinds("point")) & set("ez")
    if side == "after":
        return stretch.last + DAY
    day = stretch.by if side else stretch.on
    if side == "before" and not has_edge:
        day = stretch.first
    # "In January", said in January, is by its end.
    return day if day > today or (day == today and has_edge) else stretch.last
