from datetime import timedelta

import pytest

from tests.support.stories import MOVER, MOVER_AGAIN

ENTRY, RESULT, LESSON = MOVER


@pytest.fixture
def asked(diary):
    """A review at its first question."""
    diary.write(ENTRY)
    diary.answer("/review")
    return diary


@pytest.fixture
def drafted(asked):
    asked.answer(RESULT)
    asked.answer(LESSON)
    return asked


def card(diary, id=1):
    return diary.journal.cards.get(id)


def test_the_draft_is_filled_in_by_taps_and_edits(drafted):
    assert "Gap: Worse than expected" in drafted.tap("Worse")
    assert "Pattern: Hidden costs" in drafted.tap("Hidden costs")
    drafted.tap("Poor call")
    drafted.tap("Edit")
    drafted.tap("Scene")
    assert "Scene: Moving flat" in drafted.answer("Moving flat")
    assert "Lesson: Quotes lie\nAction: —" in drafted.answer("教训：Quotes lie\nAction: -")
    assert "1 card saved" in drafted.tap("Save", times=2)
    assert (card(drafted).state, card(drafted).good_call) == ("saved", False)
    assert all(
        len(reply.buttons) <= 3 for _, _, reply in drafted.shown if "No lesson" in str(reply)
    )


def test_no_lesson_leaves_no_card_and_keeps_the_answers(drafted):
    drafted.tap("No lesson")
    assert card(drafted) is None
    assert RESULT in drafted.write("/entries 1")


def test_a_result_jotted_down_midweek_is_not_asked_for_again(diary):
    diary.write(ENTRY)
    diary.write(RESULT, reply_to=diary.last_id)
    said = diary.answer("/review")
    assert RESULT in said and "What happened" not in said
    assert f"Actual: {RESULT}" in diary.answer(LESSON)


def test_an_entry_that_says_it_all_goes_straight_to_its_draft(diary):
    diary.write(
        "Skipped the survey. I expected 2 weeks of work, but it took 5 weeks. "
        "Lesson: old houses hide things. Next time, pay for the survey"
    )
    said = diary.answer("/review")
    assert "?" not in said
    assert "Expected: 2 weeks of work (said afterwards)" in said
    assert "Gap: 2 weeks → 5 weeks" in said and "Action: Pay for the survey" in said


def test_an_entry_not_yet_due_gets_one_question_and_comes_back_with_the_answer(diary):
    diary.write("Switching to the night shift. Check in 3 weeks")
    assert "how sure" in diary.answer("/review")
    assert "back on Mon 25 Jan" in diary.answer("More time with the kids, 80%")
    assert diary.wait(weeks=1) == ""
    assert "More time with the kids" in diary.wait(weeks=3)
    diary.answer("I mostly slept")
    assert "Expected: More time with the kids" in diary.answer("idk")
    assert diary.journal.entries.get(1).forecast == 0.8 and not card(diary).hindsight


def test_an_expectation_told_after_the_result_is_marked_and_never_scored(diary):
    diary.write("Took the night bus")
    diary.answer("/review")
    diary.answer("Arrived exhausted. I thought I would sleep, 90% sure")
    assert "(said afterwards)" in diary.answer("I cannot sleep sitting up")
    assert diary.journal.entries.get(1).forecast is None


@pytest.mark.parametrize("shrug", ["idk", "不知道", "ok"])
def test_a_shrug_leaves_the_field_empty_and_such_a_card_never_reminds(asked, shrug):
    asked.answer(RESULT)
    assert "Lesson: —\nAction: —" in asked.answer(shrug)
    asked.tap("Save")
    assert asked.write(MOVER_AGAIN) == "Noted"


@pytest.mark.parametrize("words", ["too early", "还没结果"])
def test_too_early_brings_the_entry_back_later(asked, words):
    asked.answer(words)
    assert asked.labels == ["2 weeks", "1 month", "3 months"]
    assert "Mon 18 Jan" in asked.tap("2 weeks")
    assert asked.wait(days=13) == ""
    assert ENTRY in asked.wait(days=1)


def test_two_messages_before_the_next_question_are_one_answer(asked):
    said = asked.answer("They came at 3pm", "and charged $180 more")
    assert "Lesson:" not in said
    assert "Actual: They came at 3pm and charged $180 more" in asked.answer(LESSON)


def test_a_draft_never_saved_stays_findable_and_is_offered_again(drafted):
    assert "draft" in drafted.write("/recall phone quote")
    drafted.restart()
    assert "Lesson: A phone quote isn't a price" in drafted.wait(days=7)
    assert "1 card saved" in drafted.tap("Save")


def test_loose_words_at_a_draft_are_kept_and_placed_by_the_user(drafted):
    assert "Where on the card" in drafted.answer("and photograph the furniture")
    assert "writing first; and photograph the furniture" in drafted.tap("Action")


@pytest.mark.parametrize(("choice", "entries"), [("An answer", 1), ("A new entry", 2)])
def test_words_hours_after_the_question_may_be_an_answer_or_an_entry(asked, choice, entries):
    asked.wait(hours=5)
    assert "or a new entry?" in asked.answer(RESULT)
    assert ("next time?" in asked.tap(choice)) == (entries == 1)
    assert asked.journal.entries.count() == entries


def test_a_reply_binds_to_its_question_however_late(asked):
    question = asked.last_id
    asked.wait(days=2)
    assert "next time?" in asked.answer(RESULT, reply_to=question)


def test_an_edited_answer_changes_the_draft(asked):
    asked.answer("They came at 2pm")
    answer = asked.last_sent
    asked.answer(LESSON)
    asked.answer("They came at 3pm", message_id=answer, edited=True)
    assert card(asked).actual == "They came at 3pm"


def test_a_result_sent_as_a_new_message_can_be_attached(diary):
    diary.write(ENTRY)
    diary.wait(days=2)
    diary.write("The movers came late and charged $180 more")
    assert "Later you wrote" in diary.answer("/review")
    diary.tap("That's the result")
    assert "Actual: The movers came late" in diary.answer(LESSON)
    assert diary.journal.entries.count() == 1


def test_three_decisions_in_one_message_can_be_split(diary):
    said = diary.write(
        "1. Taking the Lisbon job, 80% sure\n2. Selling the car, check in 2 weeks\n3. Quit choir"
    )
    assert said == "Noted"
    diary.answer("/review")
    assert "1/3" in diary.tap("Split into 3")
    assert [(e.forecast, bool(e.due_on)) for e in diary.journal.entries.where()] == [
        (0.8, False),
        (None, True),
        (None, False),
    ]


def test_the_zone_changes_from_the_reviews_first_message(asked):
    asked.tap("Change time zone")
    assert "Asia/Shanghai" in asked.answer("成都")
    assert "next time?" in asked.answer(RESULT)
    assert "Which of these" in asked.answer("/zone portland")
    assert "don't know “Atlantis”" in asked.answer("/zone Atlantis")


def test_sittings_are_short_and_take_this_week_before_older_entries(diary):
    diary.write(*(f"Old decision {n}" for n in range(4)))
    diary.now += timedelta(days=11)
    diary.write(*(f"New decision {n}" for n in range(4)))
    said = diary.answer("/review")
    assert "5 decisions" in said and all(f"New decision {n}" in said for n in range(4))
    for _ in range(5):
        said = diary.tap("Not a decision")
    assert "3 more" in said
    assert "3 decisions" in diary.tap("Continue")


def test_a_double_tap_on_skip_does_not_skip_the_next_entry(diary):
    diary.write("Took the bus", "Bought a hat")
    diary.answer("/review")
    diary.tap("Skip", times=2)
    assert [entry.skips for entry in diary.journal.entries.where()] == [1, 0]


def test_an_entry_skipped_twice_is_parked_and_stays_searchable(asked):
    asked.tap("Skip")
    asked.wait(weeks=1)
    assert "Parked" in asked.tap("Skip")
    assert asked.wait(weeks=1) == ""
    assert ENTRY in asked.write("/recall mover")


def test_an_entry_unanswered_for_three_weeks_is_parked(diary):
    diary.write(ENTRY)
    assert [bool(diary.wait(weeks=1)) for _ in range(5)] == [True, True, True, False, False]


def test_stop_and_review_pick_up_at_the_same_question(asked):
    question = asked.answer(RESULT)
    asked.answer("/stop")
    assert question in asked.answer("/review")
