"""The named parts of a year: holidays, seasons and quarters. Seasons are the northern ones."""

from collections.abc import Callable
from datetime import date

from dateutil.easter import easter

from .stretches import DAY, Stretch, days, months, nth

Yearly = Callable[[int], Stretch]


def fixed(month: int, day: int, length: int = 1) -> Yearly:
    return lambda year: days(date(year, month, day), length)


def lunar(month: int, day: int, length: int = 1) -> Yearly:
    def find(year: int) -> Stretch:
        from lunar_python import Lunar

        first = Lunar.fromYmd(year, month, 1).getSolar()
        return days(date.fromisoformat(first.toYmd()) + (day - 1) * DAY, length)

    return find


def _solar_term(name: str) -> Yearly:
    def find(year: int) -> Stretch:
        from lunar_python import Lunar

        # A year's table starts with the winter solstice before it.
        table = Lunar.fromYmd(year + (name == "冬至"), 6, 1).getJieQiTable()
        return days(date.fromisoformat(table[name].toYmd()))

    return find


def _months(first: int, count: int) -> Yearly:
    return lambda year: months(year, first, count)


def _season(month: int) -> Yearly:
    """One that is promised "by summer" is due once summer has begun by any reckoning."""
    return lambda year: months(year, month, 3)._replace(
        on=date(year, month, 21), by=date(year, month, 21)
    )


def _weekday(place: int, weekday: int, month: int, later: int = 0) -> Yearly:
    return lambda year: days(nth(months(year, month), place, weekday).first + later * DAY)


_TERMS = (
    "小寒 大寒 立春 雨水 惊蛰 春分 清明 谷雨 立夏 小满 芒种 夏至"
    " 小暑 大暑 立秋 处暑 白露 秋分 寒露 霜降 立冬 小雪 大雪 冬至"
)
SPRING_FESTIVAL = lunar(1, 1, 7)
NAMED: dict[str, Yearly] = {
    "(?:christmas|xmas) eve|平安夜": fixed(12, 24),
    "(?:christmas|xmas)(?: day| time)?|圣诞节?": fixed(12, 25, 2),
    "boxing day": fixed(12, 26),
    "new year'?s? eve|nye|跨年": fixed(12, 31),
    "(?:chinese|lunar) new year|cny|spring festival": SPRING_FESTIVAL,
    "春节|过年(?![底中末])|农历新?年": SPRING_FESTIVAL,
    "new (?:year|yr)'?s?(?: day)?|元旦|阳历年|新年": fixed(1, 1),
    "valentine'?s?(?: day)?|情人节": fixed(2, 14),
    "hallowe'?en|万圣节": fixed(10, 31),
    "good friday": lambda year: days(easter(year) - 2 * DAY),
    "easter monday": lambda year: days(easter(year) + DAY),
    "easter(?: sunday| weekend)?|复活节": lambda year: days(easter(year), 2),
    "memorial day(?: weekend)?": _weekday(-1, 0, 5),
    "labor day(?: weekend)?": _weekday(1, 0, 9),
    "thanksgiving|感恩节": _weekday(4, 3, 11),
    "black friday|黑五": _weekday(4, 3, 11, later=1),
    "五一节?|劳动节": fixed(5, 1, 5),
    "六一(?:儿童节)?|儿童节": fixed(6, 1),
    r"618(?!\d)": fixed(6, 18),
    "国庆节?|(?<!月)十一(?=[之以过]?[前后]|长?假|期间|黄金|$)": fixed(10, 1, 7),
    "双(?:十一|11)": fixed(11, 11),
    "双(?:十二|12)": fixed(12, 12),
    "除夕|大?年三十": lambda year: days(SPRING_FESTIVAL(year).first - DAY),
    "小年": lunar(12, 23),
    "元宵节?": lunar(1, 15),
    "端午节?": lunar(5, 5),
    "七夕节?": lunar(7, 7),
    "中秋节?|八月十五(?![号日])|mid autumn(?: festival)?": lunar(8, 15),
    "重阳节?": lunar(9, 9),
    "腊八节?": lunar(12, 8),
    **{f"{name}节?": _solar_term(name) for name in _TERMS.split()},
    "spring|春[天季]|开春": _season(3),
    "summer|夏[天季]": _season(6),
    "autumn|fall|秋[天季]": _season(9),
    "winter|冬[天季]": _season(12),
    "暑假": _months(7, 2),
    "h1|上半年": _months(1, 6),
    "h2|下半年": _months(7, 6),
    **{
        f"q{n}|{place} quarter|第?[{n}{digit}]季度": _months(3 * n - 2, 3)
        for n, digit, place in zip(
            (1, 2, 3, 4), "一二三四", ("first", "second", "third", "fourth"), strict=True
        )
    },
}
