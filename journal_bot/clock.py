"""The time of day, and the weekly moment at which a review falls due."""

import re
from collections.abc import Callable
from datetime import UTC, datetime, time, timedelta
from typing import NamedTuple, Self
from zoneinfo import ZoneInfo

Clock = Callable[[], datetime]

_DAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_CHINESE_DAYS = dict(zip("一二三四五六日天", (0, 1, 2, 3, 4, 5, 6, 6), strict=True))
_WEEKLY_TIME = re.compile(
    r"(?:(?P<day>[a-z]{3,9}?)s?|每?(?:周|星期|礼拜)(?P<zh_day>[一二三四五六日天]))[\s,]*(?:at )?"
    r"(?P<zh_half>早上|上午|下午|晚上?)?\s*(?P<hour>\d{1,2})"
    r"(?:[:：.点](?P<minute>\d\d|半)?分?)?\s*(?P<half>am|pm)?"
)


def system_clock() -> datetime:
    return datetime.now(UTC).replace(microsecond=0)


class WeeklyTime(NamedTuple):
    weekday: int  # Monday is 0
    at: time

    @classmethod
    def parse(cls, text: str) -> Self:
        """Read `sun 20:00`, `Friday 6pm` or `周日晚上8点`."""
        problem = ValueError("expected a day and a time, such as 'sun 20:00'")
        match = _WEEKLY_TIME.fullmatch(text.strip().lower())
        if not match:
            raise problem
        days = [n for n, name in enumerate(_DAYS) if name.startswith(match["day"] or "-")]
        weekday = days[0] if days else _CHINESE_DAYS.get(match["zh_day"])
        hour = int(match["hour"])
        minute = 30 if match["minute"] == "半" else int(match["minute"] or 0)
        is_night = match["zh_half"] in ("晚", "晚上")
        if is_night and weekday is not None and (hour == 12 or hour < 5):
            weekday, hour = (weekday + 1) % 7, hour % 12  # Sunday's night runs into Monday
        elif hour < 12 and (match["half"] == "pm" or match["zh_half"] == "下午" or is_night):
            hour += 12
        elif hour == 12 and match["half"] == "am":
            hour = 0
        if weekday is None or hour > 23 or minute > 59:
            raise problem
        return cls(weekday, time(hour, minute))

    def __str__(self) -> str:
        return f"{_DAYS[self.weekday][:3]} {self.at:%H:%M}"

    def latest(self, now: datetime, zone: ZoneInfo) -> datetime:
        """The last time this came round. In a repeated hour it is the first pass."""
        today = now.astimezone(zone).date()
        day = today - timedelta(days=(today.weekday() - self.weekday) % 7)
        slot = datetime.combine(day, self.at, zone)
        # Times in one zone compare by the wall clock, which repeats; UTC does not.
        return slot if slot.astimezone(UTC) <= now else slot - timedelta(weeks=1)

    def next(self, now: datetime, zone: ZoneInfo) -> datetime:
        return self.latest(now, zone) + timedelta(weeks=1)
