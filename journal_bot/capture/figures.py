"""Finds the numbers that could be a probability: 70%, 七成, 7/10, 0.7, fifty-fifty."""

import re
from collections.abc import Iterator

from .clauses import Context
from .numerals import CHINESE, ENGLISH, number
from .patterns import Pattern

_PERCENTAGES = (
    Pattern(r"(?<![\d.$])(\d{1,3}(?:\.\d{1,2})?) ?(?:%|per ?cent\b|pct\b)", "% cent pct"),
    Pattern(rf"\b({ENGLISH}) per ?cent\b", "cent"),
    Pattern(r"(?:(?<=confidence: )|(?<=confidence ))([1-9]\d)(?=[ .,]*(?:\n|$))", "confidence"),
    Pattern(rf"百分之?({CHINESE}{{1,3}}|\d{{1,3}})", "百分"),
)
_TENTHS = Pattern(rf"(?<![\d.])({CHINESE}{{1,2}}|\d\d?)成([半一二三四五六七八九])?", "成")
_RATIO = Pattern(r"(?<![\d./])(\d\d?(?:\.5)?)(?:/| out of | in )(\d{1,3})(?![\d/])")
_DECIMAL = Pattern(r"(?<![\w.$])(0?\.\d\d?)(?![\d%]|\.\d)", "0. =.")
_EVEN = Pattern(r"\b50[/-]50\b|\bfifty[- ]fifty\b|五五开|一半(?=的?[把概几])", "50 fifty 五五 一半")
_RANGE_BEFORE = Pattern(r"[\d成]%?(?: ?[-~到至] ?| (?:to|or) )$", "- ~ 到 至 to or")
_RANGE_AFTER = Pattern(r"(?:[-~到至]| (?:to|or|-) )\d+ ?[%成]", "% 成")


class Figure(Context):
    """`value` is None for a range or an impossible number."""

    def __init__(self, found: re.Match[str], value: float | None) -> None:
        super().__init__(found.string, *found.span())
        is_range = _RANGE_BEFORE.search(self.earlier[-6:]) or _RANGE_AFTER.match(self.later)
        self.value = None if is_range or value is None or value > 1 else round(value, 4)
        # Alone, 3/25 is a date, though 7/10 is a score.
        self.may_be_date = found.re is _RATIO.compiled and found[2] != "10"


def figures(folded: str) -> Iterator[Figure]:
    for pattern in _PERCENTAGES:
        for found in pattern.finditer(folded):
            yield Figure(found, _share(found[1], "100"))
    for found in _TENTHS.finditer(folded):
        tenths = _share(found[1], "10")
        hundredths = _share((found[2] or "零").replace("半", "五"), "100") or 0
        yield Figure(found, None if tenths is None else tenths + hundredths)
    for found in _RATIO.finditer(folded):
        if found[0] != "50/50":
            yield Figure(found, _share(found[1], found[2]))
    for found in _DECIMAL.finditer(folded):
        yield Figure(found, float(found[1]))
    for found in _EVEN.finditer(folded):
        yield Figure(found, 0.5)


def _share(part: str, whole: str) -> float | None:
    try:
        return number(part) / number(whole)
    except (ValueError, ZeroDivisionError):
        return None
