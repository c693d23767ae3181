"""The Chinese ways to name a day."""

import re
from datetime import date

from . import days
from .days import Aim, Kind, Resolver
from .numerals import CHINESE, number
from .patterns import Pattern

_N = rf"(?:(?<![\d.])\d{{1,3}}|(?<!{CHINESE}){CHINESE}{{1,3}})"
_WEEK = "(?:周|週|星期|礼拜)"
_WHICH = "(?P<which>下下|上上|下|上|这|本)[个個]?"
_YEAR = r"(?:(?P<year>\d{4}) ?年 ?|(?P<which_year>今|明|去)年)?"
_AHEAD = {"下下": 2, "下": 1, "明": 1, "上": -1, "去": -1, "上上": -2}
_UNITS = {"天": "day", "日": "day", "月": "month", "季度": "quarter", "年": "year"}
_PARTS = {"初": 1, "中": 15, "中旬": 15, "底": 31, "末": 31}
_NAMED_DAYS = {"大前": -3, "前": -2, "昨": -1, "今": 0, "明": 1, "后": 2, "大后": 3}

LENGTH = Pattern(
    "(?P<lead>再?过 ?|未来)?(?<![第每周期拜])"
    rf"(?:(?P<count>{_N}) ?[个個]?(?P<half>半)?|半[个個]?) ?"
    r"(?P<unit>天|周|週|星期|礼拜|(?<=[个個半俩两])月|季度|年)(?P<plus>半)?(?:左右)?"
    r"(?P<tail>[之以]?[前后後内])?",
    "天 周 週 星期 礼拜 月 季度 年",
)


def length_kind(found: re.Match[str]) -> Kind:
    if (found["tail"] or "").endswith("前"):
        return Kind.PAST
    return Kind.FUTURE if found["lead"] or found["tail"] else Kind.LENGTH


def length(found: re.Match[str], today: date, aim: Aim) -> date:
    count = number(found["count"]) if found["count"] else 0.5
    count += 0.5 if found["half"] or found["plus"] else 0
    unit = _UNITS.get(found["unit"], "week")
    return days.shift(today, -count if aim is Aim.PAST else count, unit)


def _calendar(found: re.Match[str], today: date, aim: Aim) -> date:
    year = int(found["year"]) if found["year"] else None
    if found["which_year"]:
        year = today.year + _AHEAD.get(found["which_year"], 0)
    month = int(number(found["month"]))
    if not found["day"]:
        return days.part_of_month(today, year, month, _PARTS.get(found["part"]), aim)
    day = int(number(found["day"]))
    return date(year, month, day) if year else days.day_of_year(today, month, day, aim)


def _in_month(found: re.Match[str], today: date, aim: Aim) -> date:
    if not found["day"] and not found["which"] and aim is not Aim.PAST:
        part = _PARTS[found["part"]]
        return days.end_of(today, "month") if part == 31 else days.day_of_month(today, part, aim)
    month = days.shift(today, _AHEAD.get(found["which"], 0), "month")
    if found["day"]:
        return month.replace(day=int(number(found["day"])))
    return days.part_of_month(today, month.year, month.month, _PARTS[found["part"]], aim)


def _ordinal(found: re.Match[str], today: date, aim: Aim) -> date:
    return days.day_of_month(today, int(number(found[1])), aim)


def _weekday(found: re.Match[str], today: date, aim: Aim) -> date:
    name = found["name"]
    weekday = 6 if name in "日天末" else int(number(name)) - 1
    if found["which"]:
        return days.weekday_of_week(today, weekday, _AHEAD.get(found["which"], 0))
    if weekday == today.weekday() and aim is Aim.PAST:
        return today
    return days.nearest_weekday(today, weekday, aim)


def _end(found: re.Match[str], today: date, aim: Aim) -> date:
    return days.end_of(today, _UNITS[found[2]], _AHEAD.get(found[1], 0))


def _neighbour(found: re.Match[str], today: date, aim: Aim) -> date:
    ahead, unit = _AHEAD.get(found["which"], 0), _UNITS.get(found["unit"], "week")
    if aim is Aim.PAST and (ahead >= 0 or unit != "week"):
        raise ValueError("too vague to date a decision")
    return days.shift(today, ahead, unit) if ahead else days.end_of(today, unit)


def _named(found: re.Match[str], today: date, aim: Aim) -> date:
    return days.shift(today, _NAMED_DAYS[found[1]], "day")


# Of two that overlap, the earlier in this list wins.
FORMS: list[tuple[Pattern, Kind, Resolver]] = [
    (
        Pattern(
            rf"{_YEAR}(?P<month>{_N})(?<![两俩]) ?月份? ?"
            rf"(?:(?P<day>{_N}) ?[日号號]?|(?P<part>初|中旬?|底|末))?",
            "月",
        ),
        Kind.EITHER,
        _calendar,
    ),
    (
        Pattern(rf"(?:{_WHICH})?月 ?(?:(?P<day>{_N}) ?[日号號]|月?(?P<part>初|中旬?|底|末))", "月"),
        Kind.EITHER,
        _in_month,
    ),
    (Pattern(rf"({_N})[号號](?![线楼房院店位机])", "号 號"), Kind.EITHER, _ordinal),
    (
        Pattern(
            rf"(?:{_WHICH}|(?<![每\d一两二三四五六七八九十])){_WEEK}(?P<name>[一二三四五六日天末1-7])"
            r"(?![次个\d]|(?<=一)(?:[起直般]|定[^了]))",
            "周 週 星期 礼拜",
        ),
        Kind.EITHER,
        _weekday,
    ),
    (Pattern("(今|明|这个?|本|下个?)?(年|季度)年?[底末]", "年 季度"), Kind.FUTURE, _end),
    (
        Pattern(rf"{_WHICH}(?P<unit>{_WEEK}|月|季度)", "周 週 星期 礼拜 月 季度"),
        Kind.EITHER,
        _neighbour,
    ),
    (
        Pattern(
            "(?<![之以目提然最])(大前|大后|前|后|昨|今|明)(?:天|(?<!后)[日晚早])", "天 日 晚 早"
        ),
        Kind.EITHER,
        _named,
    ),
]
