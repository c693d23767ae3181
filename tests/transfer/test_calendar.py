import io
import json
from datetime import UTC, date

import pytest
from icalendar import Calendar

from journal_bot.errors import JournalError
from journal_bot.transfer import exports
from journal_bot.transfer.formats import calendar
from tests.support.stories import MOVER


def exported(diary):
    exports.export(diary.store, 1, "ics", out := io.BytesIO())
    return {str(event["uid"]): event for event in Calendar.from_ical(out.getvalue()).events}


def ics(path, *parts):
    blocks = [f"BEGIN:{kind}\n{lines}\nEND:{kind}\n" for kind, lines in parts]
    path.write_text(f"BEGIN:VCALENDAR\nVERSION:2.0\n{''.join(blocks)}END:VCALENDAR\n")
    return path


def test_importing_again_updates_the_same_events(diary):
    diary.write("/zone Lisbon", "Took the bus", "Selling the car; it rusts, check in 2 weeks")
    before = exported(diary)
    review, check = before.values()
    assert f"{review.start:%a %H:%M} {review.start.tzinfo}" == "Sun 20:00 Europe/Lisbon"
    assert review["rrule"]["freq"] == ["WEEKLY"]
    assert check.start == date(2027, 1, 18) and "Selling the car" in check["summary"]

    diary.wait(hours=1)
    diary.write("/note 2 check in 3 weeks")
    after = exported(diary)
    moved = after[check["uid"]]
    assert after.keys() == before.keys()
    assert moved.start == date(2027, 1, 25) and moved["sequence"] > check["sequence"]


def test_only_what_is_coming_is_read(tmp_path):
    file = ics(
        tmp_path / "a.ics",
        ("VEVENT", "SUMMARY:Past\nDTSTART:20260101T100000Z"),
        ("VEVENT", "SUMMARY:Called off\nDTSTART:20270301T100000Z\nSTATUS:CANCELLED"),
        (
            "VEVENT",
            "SUMMARY:Ended\nDTSTART:20260101T100000Z\nRRULE:FREQ=DAILY;UNTIL=20260301T000000Z",
        ),
        ("VEVENT", "SUMMARY:搬家\nDTSTART;VALUE=DATE:20270301"),
        ("VEVENT", "SUMMARY:Weekly\nDTSTART:20260106T100000Z\nRRULE:FREQ=WEEKLY;BYDAY=TU,FR"),
        ("VTODO", "SUMMARY:Done\nSTATUS:COMPLETED"),
        ("VTODO", "SUMMARY:Some day\\, soon"),
    )
    found = [(each.title, each.day) for each in calendar.coming(file, date(2027, 1, 4), UTC)]
    assert found == [
        ("Weekly", date(2027, 1, 5)),
        ("搬家", date(2027, 3, 1)),
        ("Some day, soon", None),
    ]


@pytest.mark.parametrize("content", [b"", b"just words", b"\xff\xfe\x00", b"BEGIN:VCALENDAR\n"])
def test_what_is_no_calendar_is_refused(tmp_path, content):
    (tmp_path / "a.ics").write_bytes(content)
    with pytest.raises(JournalError, match="calendar"):
        calendar.coming(tmp_path / "a.ics", date(2027, 1, 4), UTC)


def test_recall_gives_the_lessons_for_each(diary, home, tmp_path):
    diary.keep_card(*MOVER)
    file = ics(
        tmp_path / "work.ics",
        ("VEVENT", "SUMMARY:Ring movers for a quote\nDTSTART;VALUE=DATE:21000301"),
        ("VTODO", "SUMMARY:Piano lesson"),
    )
    said = home.command("recall", file).stdout
    assert "Ring movers for a quote\nYou learned: A phone quote" in said and "1 more has no" in said
    found = json.loads(home.command("recall", file, "--json").stdout)
    assert [len(event["lessons"]) for event in found] == [1, 0]
