"""Whether a figure follows from the user's own."""

import re
from contextlib import suppress
from functools import cache, partial
from itertools import permutations

from journal_bot.cards.quantities import Quantity, quantities
from journal_bot.reading.grammar.numerals import NUMBER, bounds

_MINUTES = {
    unit: minutes
    for units, minutes in {
        "minute 分钟": (1,),
        "hour 小时 个小时": (60,),
        "day 天": (1440,),
        "week 周 星期 个星期": (10_080,),
        "month 月 个月": (40_320, 43_200, 43_800),  # 4 weeks, 30 days, a twelfth of a year
        "year 年": (525_600,),
    }.items()
    for unit in units.split()
}
# Numerals that name no digit.
_UNSPOKEN = {
    r"\bnoon|中午|\bdozen": 12,
    r"\btwice|\bdoubl|\bcouple|\bboth|\bsecond\b|翻一?[倍番]": 2,
    r"\btripl|\bthird\b": 3,
    r"\bhalf|\bhalv|半": 0.5,
}
_SCALES = {"万": 1e4, "k": 1e3}
_SCALE = re.compile(r"万|(?<=\d)k\b")
_CURRENCIES = set("$€£¥")
_MOST_TO_COMBINE = 16


def unfounded(text: str, source: str, may_calculate: bool) -> list[str]:
    """The figures in `text` that `source` does not give, or let one work out in a step."""
    given = figures(source)
    currencies = {each.unit for each in given} & _CURRENCIES

    results = cache(partial(_results, given))

    def follows(figure: Quantity) -> bool:
        if currencies and figure.unit in _CURRENCIES - currencies:
            return False
        # "One" is as often an article, and 0 is how "none" is written.
        if figure.value in (0, 1) or is_among(figure, given):
            return True
        return may_calculate and any(_rounds_to(v, figure) for v in results(figure.unit))

    return [each.written for each in _spoken(text) if not follows(each)]


def figures(text: str) -> list[Quantity]:
    """All that the text could be giving. Those that are only possible have no `written` form."""
    spoken = _spoken(text)
    possible = [value for words, value in _UNSPOKEN.items() if re.search(words, text, re.I)]
    for numeral in re.findall(NUMBER, text.lower()):  # also with a measure word that we lack
        with suppress(ValueError):
            possible += bounds(numeral)
    known = {each.value for each in spoken}
    possible = [value for value in possible if value not in known]
    # After 280万 or 280k, a bare 260 is as large.
    for scale in {_SCALES[mark] for each in spoken for mark in _SCALE.findall(each.written)}:
        possible += [each.value * scale for each in spoken if each.written.isdecimal()]
    return spoken + [Quantity(float(value), "", "") for value in possible]


def is_among(figure: Quantity, others: list[Quantity]) -> bool:
    return any(_rounds_to(v, figure) for other in others for v in _as(other, figure.unit))


def _spoken(text: str) -> list[Quantity]:
    return [
        Quantity(each.value * 10, "%", each.written)
        if each.unit == "成" and each.value <= 10
        else each
        for each in quantities(text)
    ]


def _as(figure: Quantity, unit: str) -> set[float]:
    """Its number as written, and in the other unit."""
    values = {figure.value}
    if figure.unit in _MINUTES and unit in _MINUTES:
        values |= {figure.value * a / b for a in _MINUTES[figure.unit] for b in _MINUTES[unit]}
    if figure.unit == "pm":
        values.add(figure.value + 12)
    if unit == "%" and not figure.unit and figure.value < 1:
        values.add(figure.value * 100)
    return values


def _results(given: list[Quantity], unit: str) -> set[float]:
    distinct = list({each[:2]: each for each in given}.values())[:_MOST_TO_COMBINE]
    found: set[float] = {100} if unit == "%" else set()
    for first, second in permutations(distinct, 2):
        is_time = [each.unit in _MINUTES for each in (first, second) if each.unit]
        is_alike = len(set(is_time)) < 2
        for a in _as(first, unit):
            for b in filter(None, _as(second, unit)):
                if second.unit == "%" and first.unit != "%":
                    found |= {a * b / 100, a * (1 + b / 100), a * (1 - b / 100)}
                elif unit == "%" and is_alike and first.unit != "%":
                    found |= {100 * a / b, 100 * abs(a - b) / b, a + b, abs(a - b)}
                else:
                    found |= {a * b, a / b} | ({a + b, abs(a - b)} if is_alike else set())
                    if first.unit == "%" == unit:
                        found.add(100 * abs(a - b) / b)
    return found


def _rounds_to(value: float, figure: Quantity) -> bool:
    """$84 stands for 84.21, and 2.3 times for 2.33."""
    slack = 0.5 if figure.value >= 10 and figure.value.is_integer() else 0.05
    return abs(value - figure.value) <= slack
