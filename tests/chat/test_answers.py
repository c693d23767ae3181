"""The journal answers questions, and writes a letter each month."""

import pytest

from tests.support.stories import MOVER, MOVER_AGAIN


@pytest.fixture
def diary(diary):
    diary.keep_card(*MOVER)
    diary.wait(days=5)
    diary.write(f"{MOVER_AGAIN}. 80% sure it stays under 500, check in 2 days")
    diary.wait(days=2)
    diary.journal.entries.update(diary.journal.entries.get(2), outcome="no")
    return diary


@pytest.mark.parametrize("question", ["what did i decide in january", "2027年1月做了什么决定"])
def test_by_time(diary, question):
    diary.wait_until("2027-03-03T10:00Z")
    diary.write("taking the train to the wedding")
    said = diary.write(question)
    assert "#1" in said and "#2" in said and "train" not in said
    assert diary.write(f"/recall {question}") == said


def test_by_habit_by_what_is_open_and_by_record(diary):
    assert diary.write("what am i getting wrong most") == diary.write("/patterns")
    assert diary.write("whats still open") == diary.write("/open")
    assert diary.write("how good are my predictions") == diary.write("/stats")


def test_a_summary_has_decisions_forecasts_and_the_rule_that_came_up_most(diary):
    said = diary.write("summarise my month")
    assert "2 decisions, 1 of them reviewed" in said and "80% sure, and 0 of 1 came true" in said
    assert "2 times: Hidden costs. Your latest lesson on it: “A phone quote" in said


def test_the_letter_comes_with_the_first_review_of_a_month_and_not_for_an_empty_one(diary):
    diary.answer("/stop")
    diary.journal.reviews.delete()
    diary.now = diary.now.replace(month=2, day=2)
    assert "Fri 1 Jan to Sun 31 Jan: 2 decisions" in diary.answer("/review")
    diary.tap("Skip")
    assert "31 Jan" not in diary.answer("/review")
    diary.tap("Skip")
    diary.now = diary.now.replace(month=3, day=2)
    diary.write("taking the train to the wedding")
    assert diary.answer("/review").startswith("Your week")
