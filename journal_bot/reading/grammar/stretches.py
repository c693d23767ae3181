"""Stretches of days, and calendar arithmetic."""

from datetime import date, timedelta
from typing import NamedTuple

from dateutil.relativedelta import relativedelta

DAY = timedelta(days=1)
MONTHS_IN = {"month": 1, "quarter": 3, "half": 6, "year": 12}
_DAYS_IN = {"minute": 1 / 1440, "hour": 1 / 24, "day": 1, "week": 7, "fortnight": 14}


class Stretch(NamedTuple):
    first: date
    last: date
    on: date  # the day that stands for it in "in March"
    by: date  # and in "by March"


def days(first: date, count: int = 1) -> Stretch:
    return Stretch(first, first + (count - 1) * DAY, first, first)


def months(year: int, month: int, count: int = 1) -> Stretch:
    first = date(year, month, 1)
    last = first + relativedelta(months=count, days=-1)
    return Stretch(first, last, first if count == 1 else last, last)


def shift(day: date, count: float, unit: str) -> date:
    if unit in MONTHS_IN:
        total = count * MONTHS_IN[unit]
        return day + relativedelta(months=int(total), days=int((total - int(total)) * 30))
    if unit != "workday":
        return day + round(count * _DAYS_IN[unit]) * DAY
    weeks, rest = divmod(int(abs(count)) - 1, 5)
    step = DAY if count > 0 else -DAY
    week = (day + step * (7 * weeks + n) for n in range(1, 8))
    return [each for each in week if each.weekday() < 5][rest]


def whole(day: date, unit: str) -> Stretch:
    """The week, month, quarter or year that a day is in."""
    if size := MONTHS_IN.get(unit):
        return months(day.year, day.month - (day.month - 1) % size, size)
    if unit not in ("week", "fortnight"):
        return days(day)
    week = days(day - day.weekday() * DAY, int(_DAYS_IN[unit]))
    return week._replace(by=week.last)


def edge(stretch: Stretch, name: str) -> Stretch:
    """The start, early part, middle, late part or end."""
    first, last = stretch.first, stretch.last
    length = (last - first).days
    third = length // 3 * DAY
    if name in ("start", "early"):
        day = first + round(length / 8) * DAY if name == "early" else first
        return Stretch(first, first + third, day, day)
    if name == "mid":
        day = first + (14 if 27 <= length <= 30 else length // 2) * DAY
        return Stretch(first + third, last - third, day, day)
    day = last - 2 * DAY if length == 6 and first.weekday() == 0 else last  # Friday ends a week
    return Stretch(last - third, last, day, day)


def nth(stretch: Stretch, place: int, what: int | str) -> Stretch:
    """The second Monday (weekday 0), the first "week" or the last (-1) "day" in a stretch."""
    first, last = stretch.first, stretch.last
    if isinstance(what, int):
        start = first if place > 0 else last - 6 * DAY
        found = days(start + ((what - start.weekday()) % 7 + 7 * max(place - 1, 0)) * DAY)
    elif what == "half":
        middle = first + (last - first) // 2
        middle = whole(middle - 5 * DAY, "half").last if (last - first).days > 360 else middle
        start, end = (first, middle) if place == 1 else (middle + DAY, last)
        found = Stretch(start, end, end, end)
    elif what == "workday":
        found = days(shift(first - DAY if place > 0 else last + DAY, place, what))
    else:
        start = shift(first, place - 1, what) if place > 0 else shift(last + DAY, -1, what)
        end = min(shift(start, 1, what) - DAY, last)
        found = Stretch(start, end, end, end)
    if not first <= found.first <= last:
        raise ValueError("no such day")
    return found
