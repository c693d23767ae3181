"""The English and numeric ways to name a day."""

import re
from datetime import date

from . import days
from .days import Aim, Kind, Resolver
from .numerals import ENGLISH, number
from .patterns import Pattern

_MONTH_HINTS = "jan feb mar apr may jun jul aug sep oct nov dec"
_WEEKDAY_HINTS = "mon tue wed thu fri sat sun"
_DIGITS = "0 1 2 3 4 5 6 7 8 9"
_MONTH = (
    "(?P<month>jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\b"
)
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th)?\b"
_YEAR = r"(?:,? (?P<year>[12]\d{3})\b)?"
_NAMED_WEEKDAY = r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]{0,6},? )?"
_UNITS = {"d": "day", "w": "week", "f": "fortnight", "m": "month", "q": "quarter", "y": "year"}
_WEEKS_AHEAD = {"this": 0, "next": 1, "last": -1}
_NAMED_DAYS = {"day before": -2, "day after": 2, "yesterday": -1, "last": -1, "tom": 1, "tm": 1}
_PARTS = {"end": 31, "late": 31, "mid": 15, "middle": 15, "early": 1, "start": 1, "beginning": 1}

# Groups: lead ("in"), count, unit, tail ("ago"). Together they decide the kind.
LENGTH = Pattern(
    r"\b(?:(?P<lead>in|within|after|over) (?:about |around |roughly |another |the next |~)?)?"
    r"(?:(?P<half>half an?) |(?:a )?(?P<couple>couple) (?:of )?"
    rf"|(?<![.,/$-])(?P<digits>\d{{1,3}}(?:\.5)?) ?|(?P<word>{ENGLISH}) )(?:more )?"
    r"(?P<unit>day|week|wk|fortnight|month|mo|quarter|year|yr|(?<=\d)[dw])s?\b"
    r"(?P<plus> and a half)?(?:'s? time|'| time)?"
    r"(?: (?P<tail>ago|back|later|from now|from today))?",
    "day week wk fortnight mo quarter year yr "
    + " ".join(digit + unit for digit in _DIGITS.split() for unit in "dw"),
)


def length_kind(found: re.Match[str]) -> Kind | None:
    if found["word"]:
        try:
            number(found["word"])
        except ValueError:
            return None
    if found["tail"] in ("ago", "back"):
        return Kind.PAST
    return Kind.FUTURE if found["lead"] or found["tail"] else Kind.LENGTH


def length(found: re.Match[str], today: date, aim: Aim) -> date:
    count = number(found["digits"] or found["word"] or found["couple"] or "0")
    count += 0.5 if found["half"] or found["plus"] else 0
    return days.shift(today, -count if aim is Aim.PAST else count, _UNITS[found["unit"][0]])


def _month(found: re.Match[str]) -> int:
    return _MONTH_HINTS.split().index(found["month"][:3]) + 1


def _iso(found: re.Match[str], today: date, aim: Aim) -> date:
    return date(int(found[1]), int(found[2]), int(found[3]))


def _numeric(found: re.Match[str], today: date, aim: Aim) -> date:
    month, day = sorted((int(found[1]), int(found[2])))
    if day <= 12 and day != month:
        raise ValueError("day and month could be either way round")
    if found[3]:
        return date(2000 + int(found[3][-2:]), month, day)
    return days.day_of_year(today, month, day, aim)


def _written(found: re.Match[str], today: date, aim: Aim) -> date:
    if found["year"]:
        return date(int(found["year"]), _month(found), int(found["day"]))
    return days.day_of_year(today, _month(found), int(found["day"]), aim)


def _whole_month(found: re.Match[str], today: date, aim: Aim) -> date:
    year = int(found["year"]) if found["year"] else None
    if found["next"] and _month(found) == today.month:
        year = today.year + 1
    return days.part_of_month(today, year, _month(found), _PARTS.get(found["part"]), aim)


def _ordinal(found: re.Match[str], today: date, aim: Aim) -> date:
    if found[2]:
        return days.shift(today, _WEEKS_AHEAD[found[2]], "month").replace(day=int(found[1]))
    return days.day_of_month(today, int(found[1]), aim)


def _weekday(found: re.Match[str], today: date, aim: Aim) -> date:
    weekday = _WEEKDAY_HINTS.split().index(found["name"][:3])
    which = found["which"]
    if which == ("next" if aim is Aim.PAST else "last"):
        raise ValueError("on the other side of today")
    if week := found["week"] or found["week_after"] or (which == "next" and which):
        return days.weekday_of_week(today, weekday, _WEEKS_AHEAD[week])
    if weekday == today.weekday() and (which == "this" or (aim is Aim.PAST and not which)):
        return today
    return days.nearest_weekday(today, weekday, aim)


def _end(found: re.Match[str], today: date, aim: Aim) -> date:
    if found["quarter"]:
        return days.part_of_month(today, None, int(found["quarter"]) * 3, 31, aim)
    unit = _UNITS[(found["unit"] or found["short"] or found["first"])[0]]
    return days.end_of(today, unit, int(found["which"] == "next"))


def _neighbour(found: re.Match[str], today: date, aim: Aim) -> date:
    ahead = _WEEKS_AHEAD[found[1]]
    if found[2] == "weekend":
        return days.weekday_of_week(today, 5 if ahead < 0 else 6, ahead)
    if aim is Aim.PAST and (ahead >= 0 or found[2] != "week"):
        raise ValueError("too vague to date a decision")
    return days.shift(today, ahead, found[2]) if ahead else days.end_of(today, found[2])


def _named(found: re.Match[str], today: date, aim: Aim) -> date:
    offset = next((n for word, n in _NAMED_DAYS.items() if word in found[0]), 0)
    return days.shift(today, offset, "day")


# Of two that overlap, the earlier in this list wins.
FORMS: list[tuple[Pattern, Kind, Resolver]] = [
    (Pattern(r"(?<![\w./-])(\d{4})[-/.](\d\d?)[-/.](\d\d?)\b", "20"), Kind.EITHER, _iso),
    (
        Pattern(
            r"(?<![\w./$-])(\d\d?)(?:/|[.-](?=\d\d?[.-]\d{4}))(\d\d?)([/.-](?:20)?\d\d)?\b",
            "/ .20 -20",
        ),
        Kind.EITHER,
        _numeric,
    ),
    (
        Pattern(rf"\b{_NAMED_WEEKDAY}(?:the )?{_DAY} (?:of )?{_MONTH}{_YEAR}", _MONTH_HINTS),
        Kind.EITHER,
        _written,
    ),
    (
        Pattern(rf"\b{_NAMED_WEEKDAY}{_MONTH}\.? (?:the )?{_DAY}(?![%:]){_YEAR}", _MONTH_HINTS),
        Kind.EITHER,
        _written,
    ),
    (
        Pattern(
            r"\b(?:(?:the )?(?P<part>end|late|mid|middle|early|start|beginning)(?: of |[ -])"
            r"|(?P<next>next )|(?<=\bby )|(?<=\bin )|(?<=til )|(?<=till )|(?<=before )|^(?=\w+$))"
            rf"{_MONTH}{_YEAR}",
            _MONTH_HINTS,
        ),
        Kind.FUTURE,
        _whole_month,
    ),
    (
        Pattern(
            r"\b(?:the )?(?:end of (?:(?P<which>the|this|next) )?(?P<unit>week|month|quarter|year)"
            r"|(?:end of )?q(?P<quarter>[1-4])|eo(?P<short>[wmqy])"
            r"|(?P<first>month|quarter|year)[ -]end)\b",
            "end eow eom eoq eoy q1 q2 q3 q4",
        ),
        Kind.FUTURE,
        _end,
    ),
    (
        Pattern(
            r"\bthe (\d\d?)(?:st|nd|rd|th)(?: of (this|next|last) month|\b(?! (?!i\b|we\b)[a-z]))",
            "1st 2nd 3rd " + " ".join(f"{digit}th" for digit in _DIGITS.split()),
        ),
        Kind.EITHER,
        _ordinal,
    ),
    (
        Pattern(
            r"\b(?:(?P<week>this|next|last) week (?:on )?|(?P<which>this|next|last) (?:coming )?)?"
            r"(?P<name>(?:mon|tues|wednes|thurs|fri|satur|sun)day|tues?|thu(?:rs?)?|fri"
            r"|(?:(?<=\bon )|(?<=\bby )|(?<=next )|(?<=last )|(?<=til )|^(?=...$))"
            r"(?:mon|wed|sat|sun))\b(?: (?P<week_after>this|next|last) week\b)?",
            "day tue thu fri wed sat sun mon",
        ),
        Kind.EITHER,
        _weekday,
    ),
    (
        Pattern(r"\b(this|next|last) (weekend|week|month|quarter|year)\b", "this next last"),
        Kind.EITHER,
        _neighbour,
    ),
    (
        Pattern(
            r"\b(?:(?:the )?day (?:before yesterday|after tomorrow)|yesterday|last night|tomorrow"
            r"|tmrw?|today|tonight|this (?:morning|afternoon|evening))\b",
            "yesterday night tomorrow tmr today this",
        ),
        Kind.EITHER,
        _named,
    ),
]
