from datetime import datetime

import pytest

from journal_bot.clock import WeeklyTime


def reviews_while(diary, **span):
    """Ticks through the span, and returns when each review began, in UTC."""
    began = []
    for _ in range(span.pop("ticks")):
        if "Your week" in diary.wait(**span):
            began.append(f"{diary.now:%a %d %H:%M}")
    return began


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("sun 20:00", "sun 20:00"),
        ("Friday 6pm", "fri 18:00"),
        ("Tues at 9:30", "tue 09:30"),
        ("周日晚上8点半", "sun 20:30"),
    ],
)
def test_review_times_are_read_as_people_write_them(text, meant):
    assert str(WeeklyTime.parse(text)) == meant


def test_the_review_comes_on_sunday_evening_in_the_users_zone(diary):
    diary.write("/zone Shanghai", "Took the bus")
    assert reviews_while(diary, ticks=7 * 24, hours=1) == ["Sun 10 12:00"]


def test_a_week_with_nothing_to_review_sends_nothing(diary):
    assert diary.wait(weeks=1) == ""
    diary.write("Took the bus")
    assert diary.wait(hours=1) == ""


def test_missed_weeks_collapse_into_one_review(diary):
    diary.write("Took the bus")
    diary.wait(minutes=1)
    assert diary.wait(weeks=5).count("Your week") == 1
    diary.restart()
    assert diary.wait(hours=1) == ""


@pytest.mark.parametrize(
    ("start", "when", "expected"),
    [
        ("2027-03-27T23:00Z", "sun 02:30", "Sun 28 01:30"),  # an hour that does not exist
        ("2027-10-30T23:00Z", "sun 02:30", "Sun 31 00:30"),  # an hour that comes twice
    ],
)
def test_a_change_of_the_clocks_neither_skips_nor_doubles_it(open_diary, start, when, expected):
    diary = open_diary(timezone="Europe/Berlin", review_at=when)
    diary.now = datetime.fromisoformat(start)
    diary.write("Took the bus")
    assert reviews_while(diary, ticks=30, minutes=15) == [expected]


@pytest.mark.parametrize("change", ["/time sun 23:00", "/zone Los Angeles"])
def test_a_later_time_or_zone_does_not_double_it(diary, change):
    diary.write("Took the bus")
    assert "Your week" in diary.wait_until("2027-01-10T20:00Z")
    diary.answer(change)
    assert reviews_while(diary, ticks=48, hours=1) == []


@pytest.mark.parametrize("change", ["/time sun 09:00", "/zone Tokyo"])
def test_an_earlier_time_or_zone_does_not_skip_it(diary, change):
    diary.write("Took the bus")
    diary.wait(minutes=1)
    diary.wait_until("2027-01-10T15:00Z")
    diary.answer(change)
    assert len(reviews_while(diary, ticks=48, hours=1)) == 1


def test_a_clock_that_jumps_ahead_and_back_does_not_silence_it(diary):
    diary.wait(days=400)
    diary.wait(days=-400)
    diary.write("Took the bus")
    assert reviews_while(diary, ticks=7, days=1) == ["Mon 11 10:00"]


def test_one_start_with_the_clock_years_ahead_uses_nothing_up(diary):
    diary.write("Took the bus", "Selling the car, check in 10 days")
    assert "Your week" in diary.wait(weeks=1)
    for hours in (24 * 1500, 1):
        diary.wait(hours=hours)
    diary.wait(hours=-24 * 1500)
    said = "\n".join(diary.wait(days=1) for _ in range(7))
    assert "Did it come true?" in said and "Your week: 2 decisions" in said


@pytest.mark.parametrize(("typed", "outcome"), [("nope", "no"), ("成了", "yes"), ("Unclear",) * 2])
def test_whether_it_came_true_can_be_typed(diary, typed, outcome):
    diary.write("Pushing the launch back. Expect no incidents, 70% sure. Check in 2 days")
    diary.wait(days=2)
    diary.answer(typed)
    assert [entry.outcome for entry in diary.journal.entries.where()] == [outcome.lower()]
    diary.tap("Came true" if outcome == "no" else "Didn't")
    assert diary.journal.entries.get(1).outcome == ("yes" if outcome == "no" else "no")


def test_what_happened_can_be_typed_at_the_prompt(diary):
    diary.write("Pushing the launch back. Expect no incidents, 70% sure. Check in 2 days")
    diary.wait(days=2)
    assert "Added to “Pushing" in diary.answer("the database fell over twice on day one")
    diary.answer("no")
    assert diary.journal.entries.get(1).outcome == "no" and diary.journal.entries.count() == 1


def test_a_due_forecast_is_asked_about_once_at_a_civil_hour(diary):
    diary.write("Pushing the launch back. Expect no incidents, 70% sure. Check in 2 days")
    assert diary.wait_until("2027-01-06T03:00Z") == ""
    assert "o incidents” (70%)" in diary.wait_until("2027-01-06T09:00Z")
    assert diary.wait(days=1) == ""
    assert "did not come true" in diary.tap("No")
    assert diary.journal.entries.get(1).outcome == "no"
    assert "Pushing the launch back" in diary.tap("Review now")


@pytest.mark.parametrize(
    ("entry", "answer", "quoted"),
    [
        ("Took the bus", "It will be quicker, 70% sure", "“It will be quicker” (70%)"),
        (
            "Took the bus. Expect it to be quicker",
            "70%, and I stop if it is late twice",
            "uicker” (70%)",
        ),
    ],
)
def test_the_prompt_quotes_an_expectation_that_came_later(diary, entry, answer, quoted):
    diary.write(f"{entry}. Check in 2 days")
    diary.answer("/review")
    diary.answer(answer)
    prompt = diary.wait(days=2)
    assert "come true?" in prompt
    assert quoted in prompt


def test_several_due_on_one_day_come_as_one_message(diary):
    diary.write("Took the bus, check in 2 days", "Bought a hat, check in 2 days")
    before = len(diary.shown)
    assert "2 results are due" in diary.wait(days=2)
    assert len(diary.shown) == before + 1
    assert "Bought a hat" in diary.tap("#1 Yes")
    diary.tap("Later")
    diary.tap("1 month")
    assert "Waiting for a result:\n#2 · Fri 5 Feb" in diary.answer("/open")


def test_ignored_prompts_back_off(diary):
    diary.write(*(f"Betting on horse number {n}, check in {n} days" for n in range(2, 19)))
    days = [day for day in range(1, 19) if "come true?" in diary.wait(days=1)]
    assert days == [2, 4, 8, 16]


def test_a_pause_silences_everything_until_it_ends(diary):
    diary.write("Took the bus, check in 2 days")
    diary.answer("/pause")
    diary.tap("2 weeks")
    assert not any(diary.wait(days=1) for _ in range(13))
    assert "Took the bus" in diary.wait(days=1)


def test_a_forecast_with_no_date_gets_its_tap_in_the_review(diary):
    diary.write("Taking the bus, 60% sure it is quicker")
    diary.answer("/review")
    diary.answer("It was quicker")
    diary.answer("The bus lane matters")
    diary.tap("Came true")
    assert diary.journal.entries.get(1).outcome == "yes"


def test_a_review_that_falls_due_during_a_sitting_waits_for_it(diary):
    diary.write("Took the bus")
    diary.wait_until("2027-01-10T19:55Z")
    diary.answer("/review")
    assert diary.wait(minutes=10) == ""
    assert len(reviews_while(diary, ticks=4, hours=1)) == 1
