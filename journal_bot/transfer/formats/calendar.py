"""iCalendar: due checks and the weekly review going out, and coming events and tasks coming in."""

import hashlib
from datetime import date, datetime, time, timedelta, tzinfo
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, TextIO

from journal_bot.errors import JournalError
from journal_bot.journal.story import tell
from journal_bot.store import Journal
from journal_bot.texts import Text, render
from journal_bot.texts import calendar as texts
from journal_bot.words import clip

if TYPE_CHECKING:
    from icalendar import Component

_OURS = "@journal-bot"
_LARGEST_FILE = 20_000_000
_MOST_COMING = 1000
_REVIEW_TAKES = timedelta(minutes=15)
_FIRST_REVISION = date(2020, 1, 1)


class Coming(NamedTuple):
    day: date | None
    title: str
    details: str


def write(journal: Journal, out: TextIO) -> None:
    from icalendar import Calendar, Event

    calendar = Calendar(version="2.0", prodid="-//journal-bot//EN")
    # A calendar replaces an event only by a later revision of it.
    revision = (journal.now - datetime.combine(_FIRST_REVISION, time(), journal.zone)) // timedelta(
        minutes=1
    )

    def add(name: str, summary: Text, **more: object) -> None:
        event = Event()
        uid = hashlib.sha256(f"{journal.user.id} {name}".encode()).hexdigest()[:24] + _OURS
        words = render(summary, journal.language, journal.today)
        fields = {"uid": uid, "dtstamp": journal.now, "sequence": revision, "summary": words}
        for field, value in (fields | {"class": "PRIVATE", "transp": "TRANSPARENT"} | more).items():
            event.add(field, value)
        calendar.add_component(event)

    start = journal.review_time.next(journal.now, journal.zone)
    add("review", texts.REVIEW, dtstart=start, duration=_REVIEW_TAKES, rrule={"freq": "weekly"})
    for entry in journal.entries.each(status="open", outcome=None):
        if day := entry.check_day:
            title = texts.CHECK(title=clip(tell(entry)["decision"] or f"#{entry.id}", 80))
            add(f"{entry.id} {entry.written_at}", title, dtstart=day, dtend=day + timedelta(days=1))
    calendar.add_missing_timezones()
    out.write(calendar.to_ical().decode())


def coming(path: Path, today: date, zone: tzinfo) -> list[Coming]:
    """Events from today on and tasks not yet done, soonest first."""
    from icalendar import Calendar

    if path.stat().st_size > _LARGEST_FILE:
        raise JournalError(f"{path} is over {_LARGEST_FILE // 10**6} MB. Export a shorter period.")
    try:
        calendars = Calendar.from_ical(path.read_text(encoding="utf-8-sig").strip(), multiple=True)
        parts = [
            part for each in calendars for part in each.walk() if part.name in ("VEVENT", "VTODO")
        ]
        found = [each for part in parts if (each := _if_coming(part, today, zone))]
    except (ValueError, TypeError, AttributeError) as error:
        raise JournalError(
            f"{path} is not a calendar that I can read: {clip(str(error), 200)}"
        ) from None
    if not calendars:
        raise JournalError(f"{path} holds no calendar.")
    if len(found) > _MOST_COMING:
        raise JournalError(
            f"{path} has over {_MOST_COMING:,} coming events. Export a shorter period."
        )
    return sorted(dict.fromkeys(found), key=lambda each: each.day or date.max)


def _if_coming(part: "Component", today: date, zone: tzinfo) -> Coming | None:
    is_over = (
        str(part.get("status", "")).upper() in ("CANCELLED", "COMPLETED") or "completed" in part
    )
    title = str(part.get("summary", "")).strip()
    if is_over or not title or str(part.get("uid", "")).endswith(_OURS):
        return None
    start = part.get("due") or part.get("dtstart")
    day = start and _day(start.dt, zone)
    if day and day < today and "rrule" in part:
        day = _next_time(part, day, today, zone)
    if part.name == "VEVENT" and not (day and day >= today):
        return None
    return Coming(day, title, clip(str(part.get("description", "")), 300))


def _next_time(part: "Component", first: date, today: date, zone: tzinfo) -> date | None:
    from dateutil.rrule import rrulestr
    from icalendar import vRecur

    rule = vRecur(part["rrule"][0] if isinstance(part["rrule"], list) else part["rrule"])
    until = _day(rule.pop("until")[0], zone) if "until" in rule else date.max
    if rule["freq"][0] in ("SECONDLY", "MINUTELY", "HOURLY"):  # too many to count through
        return today if until >= today else None
    written = ";".join(f"{name}={','.join(map(str, values))}" for name, values in rule.items())
    times = rrulestr(written, dtstart=datetime.combine(first, time()))
    found: datetime | None = times.after(datetime.combine(today, time()), inc=True)
    return found.date() if found and found.date() <= until else None


def _day(moment: date, zone: tzinfo) -> date:
    if isinstance(moment, datetime):
        return (moment.astimezone(zone) if moment.tzinfo else moment).date()
    return moment
