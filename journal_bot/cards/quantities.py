"""The numbers in a text, and what follows from them."""

import re
import unicodedata
from itertools import permutations
from typing import NamedTuple

from journal_bot.capture.numerals import number

_WORDS = (
    "(?:twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety)"
    "(?:[- ](?:one|two|three|four|five|six|seven|eight|nine))?"
    "|(?:thir|four|fif|six|seven|eigh|nine)teen"
    "|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve"
)
_UNITS = (
    r"(?:minute|hour|day|week|month|year|dollar|euro|yuan|user|customer|km|kg|mile|time)s?\b|%"
    r"|分钟|个?小时|天|周|个?星期|个月|年|元|块|公里|公斤|斤|次|个?人|家|倍|成|单"
)
_QUANTITY = re.compile(
    r"(?P<currency>[$€£¥])?(?:(?P<digits>\d{1,3}(?:,\d{3})+|\d{1,15})(?P<decimals>\.\d{1,6})?"
    rf"|\b(?P<words>{_WORDS})\b"
    r"|(?P<chinese>[一二两三四五六七八九十]{1,3}[百千万][零一二两三四五六七八九十百千万]{0,9}"
    # Without a measure word, 十分 and 一样 are no numbers.
    rf"|[一二两三四五六七八九十]{{1,3}}(?={_UNITS}|[个点份套台件位名])))"
    r"(?: ?(?P<scale>k\b|m\b|hundred|thousand|million|千|万|亿))?"
    rf"[ -]?(?P<unit>{_UNITS}|[ap]m\b)?",
    re.IGNORECASE,
)
_SCALES = {"hundred": 100, "k": 1e3, "thousand": 1e3, "m": 1e6, "million": 1e6}
_SCALES |= {"十": 10, "百": 100, "千": 1e3, "万": 1e4, "亿": 1e8}
_UNSPOKEN = {"noon": 12, "中午": 12, "dozen": 12, "twice": 2, "doubl": 2, "half": 0.5, "半": 0.5}
_IN_SMALLER_UNITS = {"hour": 60, "小时": 60, "week": 7, "周": 7, "year": 12, "年": 12, "成": 10}
_CURRENCIES = set("$€£¥")
_MOST_TO_COMBINE = 12


class Quantity(NamedTuple):
    value: float
    unit: str
    written: str


def quantities(text: str) -> list[Quantity]:
    found = []
    for match in _QUANTITY.finditer(unicodedata.normalize("NFKC", text)):
        if match["digits"]:
            value = float(match["digits"].replace(",", "") + (match["decimals"] or ""))
        else:
            value = (
                _chinese(match["chinese"]) if match["chinese"] else number(match["words"].lower())
            )
        value *= _SCALES[match["scale"].lower()] if match["scale"] else 1
        unit = (match["currency"] or match["unit"] or "").lower().removesuffix("s")
        found.append(Quantity(value, unit, match[0].strip(" -")))
    return found


def _chinese(numeral: str) -> float:
    """三千五百, and its spoken form 三千五."""
    total, digit, last_scale = 0.0, 0.0, 10.0
    for character in numeral:
        if scale := _SCALES.get(character):
            total = (total + digit) * scale if character == "万" else total + (digit or 1) * scale
            digit, last_scale = 0, scale
        elif character == "零":
            last_scale = 10
        else:
            digit = number(character)
    return total + digit * last_scale / 10


def unfounded(text: str, source: str, may_calculate: bool) -> list[str]:
    """The numbers in `text` that `source` does not give, or let one work out."""
    given = quantities(source)
    given += [Quantity(n, "", word) for word, n in _UNSPOKEN.items() if word in source.lower()]
    given += [Quantity(value + 12, unit, "") for value, unit, _ in given if unit == "pm"]
    amounts = {(value, unit) for value, unit, _ in given}
    shares: set[float] = set()
    if may_calculate and len(amounts) <= _MOST_TO_COMBINE:
        for (a, unit), (b, other_unit) in permutations(amounts.copy(), 2):
            if b and (unit == other_unit or not unit or not other_unit):
                amounts |= {(a + b, unit), (abs(a - b), unit), (round(a / b, 1), "")}
                shares |= {100 * a / b, 100 * abs(a - b) / b}
    known = {1.0} | {value for value, _ in amounts}
    known |= {value * _IN_SMALLER_UNITS.get(unit, 1) for value, unit in amounts}

    currencies = {unit for _, unit in amounts} & _CURRENCIES

    def follows(quantity: Quantity) -> bool:
        if currencies and quantity.unit in _CURRENCIES - currencies:
            return False
        if quantity.unit == "%" and any(abs(quantity.value - share) < 1 for share in shares):
            return True
        return any(abs(quantity.value - value) < 0.005 for value in known)

    return [quantity.written for quantity in quantities(text) if not follows(quantity)]


def gap_in_numbers(expected: str, actual: str) -> str | None:
    """`3 weeks → 7 weeks`, where each side has exactly one such figure and it is no difference."""
    before, after = quantities(expected), quantities(actual)
    relative = re.search(
        r"\b(?:more|less|extra|over|under|late|later|early|earlier|longer|after|ago|another)\b"
        r"|多|少|超|晚了|提前|延|加|省|又|后",
        actual,
    )
    if len(before) != 1 or len(after) != 1 or relative:
        return None
    (was,), (now,) = before, after
    if not was.unit or was.unit != now.unit or was.value == now.value:
        return None
    return f"{was.written} → {now.written}"
