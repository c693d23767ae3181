"""The numbers in a text, and the gap between two of them."""

import re
import unicodedata
from typing import NamedTuple

from journal_bot.reading.grammar.numerals import NUMBER, number

_UNITS = (
    r"(?:minute|hour|day|week|month|year|dollar|euro|yuan|user|customer|km|kg|mile|time)s?\b|%"
    r"|分钟|个?小时|天|周|个?星期|个月|(?<=[俩仨])月|年|元|块|公里|公斤|斤|次|个?人|家|倍|成|单"
)
_QUANTITY = re.compile(
    rf"(?P<currency>[$€£¥])?(?P<number>{NUMBER})(?P<millions> ?m\b|-million\b)?"
    rf"(?P<half>个半| and a half)?(?:[ -]?(?P<unit>{_UNITS}|(?<=半)月|[ap]m\b))?"
    r"(?P<and_half>(?<=[月年成天])半)?",
    re.IGNORECASE,
)
# Without a measure word, 十分, 一样 and 千万 are no numbers.
_PLAIN_WORD = re.compile("[一二两俩仨三四五六七八九十]+|[零〇百千万亿].*")
_MEASURES = tuple("个点份套台件位名")
# "Took 5 weeks" is a total, where "5 weeks late" and 多花了200块 are differences.
_TOTAL = re.compile(
    r"(?:^|\b(?:took|costs?|was|were|paid|spent|came to)(?: me| us)? "
    r"|(?<![多少又再还外])[花用]了|实际是?|结果是?)(?:about |only )?$"
)
_CHANGE = re.compile(r"\b(?:sav(?:e|ing)|more|less|extra|late|early)\b|[省赚多少]|提前")
_BREAK = re.compile(r"[,.;!?。\n]")


class Quantity(NamedTuple):
    value: float
    unit: str
    written: str


def quantities(text: str) -> list[Quantity]:
    found = []
    for match in _QUANTITY.finditer(unicodedata.normalize("NFKC", text)):
        is_measured = match["unit"] or match.string.startswith(_MEASURES, match.end())
        if _PLAIN_WORD.fullmatch(match["number"]) and not is_measured:
            continue
        try:
            value = number(match["number"].lower()) * (1e6 if match["millions"] else 1)
        except ValueError:
            continue  # 七八 is no single number
        unit = (match["currency"] or match["unit"] or "").lower().removesuffix("s")
        half = 0.5 if match["half"] or match["and_half"] else 0
        found.append(Quantity(float(value + half), unit, match[0]))
    return found


def gap_in_numbers(expected: str, actual: str) -> str | None:
    """`3 weeks → 7 weeks`, where each side has one figure and both plainly measure one thing."""
    before, after = quantities(expected), quantities(actual)
    if len(before) != 1 or len(after) != 1:
        return None
    (was,), (now,) = before, after
    if not was.unit or was.unit != now.unit or was.value == now.value:
        return None
    (hoped, of_what), (lead, rest) = _beside(was, expected), _beside(now, actual)
    is_alike = bool(lead) and hoped.endswith(lead[-4:]) and of_what == rest
    is_total = _TOTAL.search(lead) and rest in ("", of_what) and not _CHANGE.search(hoped + of_what)
    return f"{was.written} → {now.written}" if is_alike or is_total else None


def _beside(quantity: Quantity, text: str) -> tuple[str, str]:
    """The words of its clause, before it and after it."""
    lead, _, rest = unicodedata.normalize("NFKC", text).partition(quantity.written)
    return _BREAK.split(lead)[-1].lower().lstrip(), _BREAK.split(rest)[0].lower().strip()
