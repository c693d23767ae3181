"""Every fixed text, in English and Simplified Chinese, one module per subject."""

from dataclasses import dataclass, field
from datetime import date
from typing import Any

from journal_bot.store.models import Language

_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")
_WEEKDAY_HELPS_WITHIN_DAYS = 45


@dataclass(frozen=True)
class Text:
    """Call it to fill its blanks. Dates and other texts among the values follow its language."""

    en: str
    zh: str
    one: str | None = None  # the English when `n` is 1
    values: dict[str, Any] = field(default_factory=dict)

    def __call__(self, **values: Any) -> "Text":
        return Text(self.en, self.zh, self.one, values)


WEEKDAYS = [
    Text("Monday", "周一"),
    Text("Tuesday", "周二"),
    Text("Wednesday", "周三"),
    Text("Thursday", "周四"),
    Text("Friday", "周五"),
    Text("Saturday", "周六"),
    Text("Sunday", "周日"),
]


def render(words: Any, language: Language, today: date) -> str:
    if isinstance(words, date):
        return _day(words, language, today)
    if not isinstance(words, Text):
        return str(words)
    english = words.one if words.one and words.values.get("n") == 1 else words.en
    values = {name: render(value, language, today) for name, value in words.values.items()}
    return (words.zh if language == "zh" else english).format(**values)


def _day(day: date, language: Language, today: date) -> str:
    near = abs((day - today).days) <= _WEEKDAY_HELPS_WITHIN_DAYS
    with_year = not near and day.year != today.year
    weekday = WEEKDAYS[day.weekday()]
    if language == "zh":
        return f"{day.year}年" * with_year + f"{day.month}月{day.day}日" + weekday.zh * near
    short = f"{day.day} {_MONTHS[day.month - 1]}"
    return f"{weekday.en[:3]} " * near + short + f" {day.year}" * with_year
