"""Figures that could be a probability, and their values: 70%, 60/40, 1 in 4, 七八成."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from statistics import fmean

from journal_bot.reading.reading import Span

from .numerals import NUMBER, bounds, number
from .spans import around, fold, meant

_SAYINGS = {
    r"\b(?:coin[ -]?(?:flip|toss)|toss[ -]?up|(?:flip|toss) of a coin|even (?:odds|money|chance)"
    r"|evens|half(?: and half)?)\b|一半一?半?|对半开?|半半|五五波|五十五十": 0.5,
    "十[有之]八九|八九不离十": 0.85,
    "十[有之]七八": 0.75,
    "十拿九稳": 0.9,
    "百分之?百": 1.0,
    r"\b(?:a|one)[ -]third\b": 1 / 3,
    r"\btwo[ -]thirds\b": 2 / 3,
    r"\bthree[ -]quarters\b": 0.75,
}


def _middle(*numerals: str) -> float:
    return fmean(value for numeral in numerals for value in bounds(numeral))


def _split(ours: str, theirs: str, total: int = 100) -> float:
    if number(ours) + number(theirs) != total:
        raise ValueError("no split")
    return number(ours) / total


def _range(low: str, high: str, whole: int = 100) -> float:
    if not number(high) / 4 <= number(low) < number(high):
        raise ValueError("no range")
    return _middle(low, high) / whole


def _odds(ours: str, theirs: str, against: str = "") -> float:
    if max(number(ours), number(theirs)) > 10 and number(theirs) != 1:
        raise ValueError("no odds")
    return number(theirs if against else ours) / (number(ours) + number(theirs))


def _tenths(tenths: str, hundredths: str) -> float:
    if hundredths in "一两俩":
        raise ValueError("a new word, as in 七成一定")
    return number(tenths) / 10 + number(hundredths) / 100


def _bare(numeral: str) -> float:
    """Alone, 7 could be 7% or 7 out of 10."""
    value = number(numeral)
    if not (0 < value < 1 or 10 < value <= 100):
        raise ValueError("no probability")
    return value if value < 1 else value / 100


# N stands for a numeral. The first form that gives a value takes the words.
_PERCENT = r"(?: ?(?:%|per ?cent\b|pct\b|pc\b))"
_TO = " ?(?:[-~到至]|to|or|and) ?"
_FORMS: dict[str, Callable[..., float]] = {
    f"N{_PERCENT}?{_TO}N(?:ish)?{_PERCENT}": _range,
    f"百分之N{_TO}(?:百分之)?N": _range,
    "N[次回成][里有中]{1,2}N[次回成]": lambda whole, part: _middle(part) / number(whole),
    f"N成?{_TO}N ?成": lambda low, high: _range(low, high, 10),
    f"N(?: ?[/:-] ?| | to |比)N{_PERCENT}?": _split,
    f"N(?:ish)?{_PERCENT}": lambda n: _middle(n) / 100,
    "百分之? ?N": lambda n: _middle(n) / 100,
    "N ?成半": lambda n: number(n) / 10 + 0.05,
    "N成N(?<!·)(?![个天周月年])": _tenths,
    "N ?成": lambda n: _middle(n) / 10,
    "N开": lambda n: _split(n[0], n[1:], 10),
    "N分之N": lambda whole, part: number(part) / number(whole),
    "N(?: ?/ ?|(?: times?| chances?)? (?:out of|outta|in|over|on) )N": lambda a, b: (
        number(a) / number(b)
    ),
    "N(?: to |-to-|:|比)N(?: on\\b| (against))?": _odds,
    f"N{_TO}N": _range,
    "N分(?!钟)": lambda n: _middle(n) / (10 if _middle(n) <= 10 else 100),
    r"(?:\bp ?[=:≈] ?)?N(?:ish)?(?![a-z年月日号天周个点块元岁])": _bare,
}


def figures(text: str) -> list[Span]:
    return sorted(span for span, value in _figures(fold(text)) if 0 <= value <= 1)


def confidence(text: str, span: Span) -> float | None:
    folded, span = around(text, span)
    found = dict(_figures(folded))
    values = {round(found[each], 4) for each in meant(found, span)}
    return value if len(values) == 1 and 0 <= (value := values.pop()) <= 1 else None


@cache
def _patterns() -> tuple[re.Pattern[str], list[re.Pattern[str]]]:
    # No figure is part of a price, a word, or a date such as 15/03/2027.
    before, after = "(?<![$£€¥#])(?<![N·][/.:-])", "(?!·|[/.:-]N)"
    forms = [re.compile(before + form.replace("N", "(N·*)") + after) for form in _FORMS]
    return re.compile(rf"{NUMBER}|(?<![\w.])\.\d\d?"), forms


def _figures(folded: str) -> Iterator[tuple[Span, float]]:
    numeral, forms = _patterns()
    taken = bytearray(len(folded))

    def take(found: re.Match[str]) -> Span:
        taken[found.start() : found.end()] = b"\1" * len(found[0])
        return found.span()

    for saying, value in _SAYINGS.items():
        for found in re.finditer(saying, folded):
            yield take(found), value
    folded = re.sub("[百千万](?=[一两三四五六七八九]{1,2}成)", ",", folded)  # 挣四万七八成
    shape = numeral.sub(lambda found: "N".ljust(len(found[0]), "·"), folded)
    for form, worth in zip(forms, _FORMS.values(), strict=True):
        position = 0
        while match := form.search(shape, position):
            position = match.start() + 1
            if any(taken[match.start() : match.end()]):
                continue
            words = (folded[slice(*match.span(n + 1))] for n in range(form.groups))
            try:
                value = worth(*words)
            except (ValueError, ZeroDivisionError):
                continue
            yield take(match), value
