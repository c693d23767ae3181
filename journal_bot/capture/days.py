"""A phrase that names a day, and the calendar arithmetic that both languages share."""

import re
from collections.abc import Callable
from datetime import date, timedelta
from enum import Enum

from dateutil.relativedelta import relativedelta

from .clauses import Context


class Aim(Enum):
    """Which "Friday" or "March" is meant."""

    PAST = "the latest one"
    NEXT = "the coming one, from its first day"
    DEADLINE = "the coming one, at its last day"


class Kind(Enum):
    PAST = "yesterday, 3 days ago"
    FUTURE = "tomorrow, in 2 weeks"
    EITHER = "Friday, March 15"
    LENGTH = "2 weeks"


Resolver = Callable[[re.Match[str], date, Aim], date]

# Without a year, "March 15" further back than this is more likely the coming one.
_LONGEST_LOOK_BACK = timedelta(days=183)
_LOOKS_BACK = ("last", "yesterday", "昨", "前", "上")
_COUNTED_FROM = (" after ", " before ", " of ", " from ")
_NOT_THAT_DAY = ("every ", "each ", "since ", "not ", "from ", "每", "每个", "从", "不是")
_MONTHS_IN = {"month": 1, "quarter": 3, "year": 12}
_DAYS_IN = {"day": 1, "week": 7, "fortnight": 14}


class DatePhrase(Context):
    def __init__(self, found: re.Match[str], kind: Kind, resolver: Resolver) -> None:
        super().__init__(found.string, *found.span())
        self.text = found[0]
        self.kind = kind
        self._found = found
        self._resolver = resolver

    @property
    def may_lie_ahead(self) -> bool:
        """False for the past, for "every Friday", and for "2 days before the trip"."""
        if self.kind is Kind.PAST or self.text.startswith(_LOOKS_BACK):
            return False
        is_relative = self.kind is not Kind.EITHER and self.after.startswith(_COUNTED_FROM)
        return not is_relative and not self.before.endswith(_NOT_THAT_DAY)

    def day(self, today: date, aim: Aim) -> date | None:
        """None for a day that does not exist, or lies on the wrong side of today."""
        if self.kind in ((Kind.FUTURE, Kind.LENGTH) if aim is Aim.PAST else (Kind.PAST,)):
            return None
        try:
            day = self._resolver(self._found, today, aim)
        except (ValueError, OverflowError):
            return None
        return day if (day <= today if aim is Aim.PAST else day >= today) else None


def shift(today: date, count: float, unit: str) -> date:
    if unit in _DAYS_IN:
        return today + timedelta(days=int(count * _DAYS_IN[unit]))
    months = count * _MONTHS_IN[unit]
    return today + relativedelta(months=int(months), days=int((months - int(months)) * 30))


def weekday_of_week(today: date, weekday: int, weeks_ahead: int) -> date:
    return today + timedelta(days=weekday - today.weekday(), weeks=weeks_ahead)


def nearest_weekday(today: date, weekday: int, aim: Aim) -> date:
    if aim is Aim.PAST:
        return today - timedelta(days=(today.weekday() - weekday) % 7 or 7)
    return today + timedelta(days=(weekday - today.weekday()) % 7 or 7)


def end_of(today: date, unit: str, ahead: int = 0) -> date:
    if unit == "week":
        return weekday_of_week(today, 6, ahead)
    size = _MONTHS_IN[unit]
    return today + relativedelta(months=-today.month % size + ahead * size, day=31)


def day_of_year(today: date, month: int, day: int, aim: Aim) -> date:
    if aim is not Aim.PAST:
        return date(today.year + ((month, day) < (today.month, today.day)), month, day)
    found = date(today.year - ((month, day) > (today.month, today.day)), month, day)
    if today - found > _LONGEST_LOOK_BACK:
        raise ValueError("too long ago to go without a year")
    return found


def day_of_month(today: date, day: int, aim: Aim) -> date:
    months = -(day > today.day) if aim is Aim.PAST else int(day < today.day)
    return shift(today, months, "month").replace(day=day)


def part_of_month(today: date, year: int | None, month: int, day: int | None, aim: Aim) -> date:
    """A month, or its start, middle or end (day 1, 15 or 31)."""
    if aim is Aim.PAST:
        raise ValueError("a month does not date a decision")
    first = date(year or today.year + (month < today.month), month, 1)
    return first + relativedelta(day=day or (31 if aim is Aim.DEADLINE else 1))
