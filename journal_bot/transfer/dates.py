"""Dates as files have them. The order of day and month is settled once, for the whole file."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from functools import cache
from typing import TYPE_CHECKING, get_args

from dateutil import parser

from journal_bot.texts import Text
from journal_bot.texts import import_faults as faults
from journal_bot.texts.transfer import full_date
from journal_bot.transfer.items import DateOrder, ImportFault
from journal_bot.words import clip

if TYPE_CHECKING:
    from dateparser import DateDataParser

YEARS = range(1900, 2201)

_LONGEST = 64
_NUMERIC = re.compile(r"(?<![\d:])(\d{1,2})([/.-]) ?(\d{1,2})\2 ?(\d{4}|\d\d)(?![\d:])")
_CHINESE_DAY = re.compile(r"(\d{4})\s*年\s*(\d{1,2})\s*月\s*(\d{1,2})\s*[日号]?")
_CHINESE_WEEKDAY = re.compile(r"(?:星期|周)[一二三四五六日天]")
_CHINESE_TIME = re.compile(r"(\d\d?)[点时](?:(\d\d?)分?(?:(\d\d?)秒)?)?")
# 晚上12点 is left unread: it may belong to either day.
_CHINESE_HALF = re.compile(r"(?:(上午|早上|凌晨)|下午|晚上(?!\s*12))\s*([\d:]+)")
_NAMED_OFFSET = re.compile(r"(?:GMT|UTC)(?=[+-]\d)")
# dateutil would guess at any other order.
_PLAIN_ORDER = re.compile(
    r"(?<!\d)\d{4}[-/. ] ?(?:0?[1-9]|1[0-2])[-/. ]|jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec",
    re.IGNORECASE,
)
_DAY_WORD_YEAR = re.compile(
    r"(?<!\d)\d\d?(?:\.|er|º)? (?:de )?[^\W\d]{3,}\.?,? (?:de )?\d{4}(?!\d)"
)
# Not every language: listopad is November in Czech, and October in Croatian.
_OTHER_LANGUAGES = ["de", "es", "fr", "it", "nl", "pt", "ru"]
_UNIX_TIME = re.compile(r"(\d{9,10})(?:\d{3}|\.\d+)?")
_SPREADSHEET_DAYS = re.compile(r"([2-6]\d{4})(?:(?: 0)?(\.\d+)| (.*[:点时].*))?")
# Both are leap years in a long month, so that any real date fits either.
_DEFAULTS = (datetime.fromisoformat("2000-01-01"), datetime.fromisoformat("2004-03-03"))
_SPREADSHEET_EPOCH = datetime.fromisoformat("1899-12-30")


class AmbiguousDates(ImportFault):
    def __init__(self, where: Text | str, value: str, readings: dict[DateOrder, date]) -> None:
        self.value, self.readings = value, readings
        days = " or ".join(full_date(day).en for day in readings.values())
        options = " or ".join(f"--date-order {order}" for order in readings)
        super().__init__(
            faults.AMBIGUOUS_DATE(where=where, value=value, days=days, options=options)
        )


class Dates:
    def __init__(self, written: Iterable[str], order: DateOrder | None) -> None:
        """`written` is every date in the file: one 25/03/2024 settles all the others."""
        self._orders: list[DateOrder] = [order] if order else list(get_args(DateOrder))
        for value in written:
            if numeric := _NUMERIC.search(value[:_LONGEST]):
                self._orders = list(self._readings(numeric)) or self._orders

    def read(self, value: str, where: Text | str) -> datetime:
        plain = value.strip()
        if numeric := _NUMERIC.search(plain[:_LONGEST]):
            readings = self._readings(numeric)
            if len(set(readings.values())) > 1:
                raise AmbiguousDates(where, numeric[0], readings)
            if not readings:
                order = "/".join(self._orders)
                raise ImportFault(faults.WRONG_ORDER(where=where, value=numeric[0], order=order))
            plain = plain.replace(numeric[0], str(next(iter(readings.values()))), 1)
        if moment := _moment(plain):
            return moment
        raise ImportFault(faults.NOT_A_DATE(where=where, value=repr(clip(value, 40))))

    def _readings(self, numeric: re.Match[str]) -> dict[DateOrder, date]:
        readings = {}
        for order in self._orders:
            parts = dict(zip(order, map(int, numeric.group(1, 3, 4)), strict=True))
            if parts["y"] < 100:
                parts["y"] += 1900 if parts["y"] >= 69 else 2000
            with suppress(ValueError):
                readings[order] = date(parts["y"], parts["m"], parts["d"])
        return readings


def is_date(value: str) -> bool:
    """Whether it is a full date in any order of day and month."""
    if not any(map(str.isdigit, value[:_LONGEST])):
        return False
    try:
        Dates([], None).read(value, "")
    except ImportFault as error:
        return isinstance(error, AmbiguousDates)
    return True


def _moment(value: str) -> datetime | None:
    if len(value) > _LONGEST:
        return None
    try:
        moment = _parse(value)
        moment.utcoffset()  # raises for an offset of more than a day
    except (ValueError, OverflowError):
        return None
    return moment if moment.year in YEARS else None


def _parse(value: str) -> datetime:
    if unix := _UNIX_TIME.fullmatch(value):
        return datetime.fromtimestamp(int(unix[1]), UTC)
    if days := _SPREADSHEET_DAYS.fullmatch(value):  # its time may be from another column
        seconds = round(float(days[1] + (days[2] or "")) * 86_400)
        moment = _SPREADSHEET_EPOCH + timedelta(seconds=seconds)
        return _parse(f"{moment.date()} {days[3]}") if days[3] else moment
    with suppress(ValueError):
        return datetime.fromisoformat(value)
    value = _CHINESE_DAY.sub(r"\1-\2-\3 ", _CHINESE_WEEKDAY.sub(" ", value))
    value = _CHINESE_TIME.sub(lambda m: ":".join(n.zfill(2) for n in m.groups("0")), value)
    value = _CHINESE_HALF.sub(lambda m: f" {m[2]} {'AM' if m[1] else 'PM'}", value)
    value = _NAMED_OFFSET.sub("", value)  # dateutil reads GMT+8 as eight hours behind
    # dateutil fills in what is missing, so two different defaults expose a partial date.
    try:
        one, other = (parser.parse(value, default=day, tzinfos=_offset) for day in _DEFAULTS)
    except parser.ParserError:
        return _in_another_language(value)
    if one != other or not _PLAIN_ORDER.search(value):
        raise ValueError("partial date")
    return one.replace(tzinfo=UTC) if one.utcoffset() == timedelta() else one


def _in_another_language(value: str) -> datetime:
    """As a spreadsheet or a notes app writes it elsewhere: 25. März 2024, 25 de marzo de 2024."""
    found = _DAY_WORD_YEAR.search(value) and _many_languages().get_date_data(value).date_obj
    if not found:
        raise ValueError("no date")
    return found


@cache
def _many_languages() -> "DateDataParser":
    from dateparser import DateDataParser

    return DateDataParser(
        _OTHER_LANGUAGES, settings={"PARSERS": ["absolute-time"], "STRICT_PARSING": True}
    )


def _offset(name: str | None, seconds: int | None) -> int | None:
    """A name such as CST stands for several zones, so it is taken for the user's own."""
    return seconds
