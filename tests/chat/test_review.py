from datetime import date, timedelta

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


def test_one_tap_gives_a_whole_card_whose_guesses_were_marked(drafted):
    scene, decision, *others = drafted.last.text.split("\n")
    assert scene in ("Scene: Home*", "Scene: Shopping*")
    assert decision.startswith("Decision: Took the cheaper mover")
    assert others == [
        "Expected: Done by noon",
        "Actual: They came at 3pm and charged $180 more for the stairs",
        "Gap: Worse than expected*",
        "Pattern: Hidden costs*",
        "Lesson: A phone quote isn't a price",
        "Action: Get stairs and start time in writing first",
        "* my guess or wording",
    ]
    assert drafted.labels == ["Save", "Edit", "No lesson"]
    assert "*" not in drafted.tap("Save")


def test_everything_else_is_behind_edit(drafted):
    drafted.tap("Edit")
    assert "Gap: As expected\n" in drafted.tap("As expected")
    drafted.tap("Edit")
    drafted.tap("Pattern")
    assert "Pattern: Unchecked claim\n" in drafted.tap("Unchecked claim")
    drafted.tap("Edit")
    drafted.tap("Poor call")
    drafted.answer("edit")
    drafted.answer("Scene")
    assert "Scene: Moving flat" in drafted.answer("Moving flat")
    said = drafted.answer("教训：Quotes lie\nAction: -")
    assert "Lesson: Quotes lie" in said and "Action" not in said
    assert "1 card saved" in drafted.tap("Save", times=2)
    assert (card(drafted).state, card(drafted).good_call) == ("saved", False)


def test_the_entry_is_restated_in_a_sentence(asked):
    assert asked.last.text.startswith("Today you decided “Took the cheaper mover")
    assert "”, with the forecast “Done by noon”." in asked.last.text
    assert asked.labels == ["Too early", "Skip"]


def test_a_card_keeps_its_own_language_for_its_labels(diary):
    diary.write("决定先不换工作，再观察一阵", "决定报个游泳班", "/language zh")
    diary.answer("/review")
    diary.tap("不是决定")
    diary.tap("不是决定")
    diary.keep_card(*MOVER)
    assert "Lesson: A phone quote" in diary.write("/cards 3")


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
    asked.answer(shrug)
    assert "will never remind you" in asked.last.text
    asked.tap("Save")
    assert (card(asked).lesson, card(asked).action) == (None, None)
    assert asked.write(MOVER_AGAIN) == "Noted"


@pytest.mark.parametrize("words", ["too early", "还没结果", "they havent even come yet"])
def test_too_early_brings_the_entry_back_later(asked, words):
    asked.answer(words)
    assert asked.journal.entries.get(1).revisit_on == date(2027, 1, 18)
    assert asked.wait(days=13) == ""
    assert "Took the cheaper mover" in asked.wait(days=1)


@pytest.mark.parametrize(
    "typed",
    [["he hasnt even started yet, i said end of march"], ["too early", "end of march"]],
)
def test_the_day_to_ask_again_can_be_typed(asked, typed):
    for words in typed:
        said = asked.answer(words)
    assert "back on 31 Mar" in said and asked.journal.entries.count() == 1


def test_words_taken_for_not_yet_can_be_made_the_result_on_the_spot(asked):
    asked.answer("still waiting for them")
    assert "next time?" in asked.tap("That was the result")
    assert "Actual: Still waiting for them" in asked.answer(LESSON)


@pytest.mark.parametrize("words", ["nope", "不咋样"])
def test_a_curt_answer_is_the_result_and_scores_no_forecast(asked, words):
    asked.answer(words)
    asked.answer(LESSON)
    assert card(asked).actual.lower() == words and asked.journal.entries.get(1).outcome is None


def test_not_yet_at_the_second_question_is_no_lesson(asked):
    asked.answer(RESULT)
    assert "back on" in asked.answer("no idea yet, ask me in march")
    assert card(asked) is None


def test_someone_elses_forward_lends_no_confidence(diary):
    diary.write("Switching to the night shift. Check in 3 weeks")
    diary.answer("/review")
    diary.answer("You will love it, 90% sure", origin="Sam")
    diary.answer("Selling my flat, 80% sure it goes by June", origin="Sam")
    assert [entry.confidence for entry in diary.journal.entries.where()] == [None, None]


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


def test_a_result_sent_as_a_new_message_reaches_the_card(diary):
    diary.write(ENTRY)
    diary.wait(days=2)
    diary.write("The movers came late and charged $180 more")
    assert "1 decision" in diary.answer("/review")
    assert "Actual: The movers came late" in diary.answer(LESSON)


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
    diary.write(*(f"Selling old chair {n}" for n in range(4)))
    diary.now += timedelta(days=11)
    diary.write(*(f"Buying new lamp {n}" for n in range(4)))
    said = diary.answer("/review")
    assert "5 decisions" in said and all(f"Buying new lamp {n}" in said for n in range(4))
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
    weeks = [diary.wait(weeks=1)[:9] for _ in range(5)]
    assert weeks == ["Your week", "Your week", "Your week", "Parked af", ""]


def test_an_entry_that_no_sitting_showed_is_not_parked(diary):
    diary.write(*(f"Buying lamp number {n}" for n in range(8)))
    for _ in range(4):
        diary.wait(weeks=1)
    assert [diary.journal.entries.count(status=s) for s in ("parked", "open")] == [5, 3]


def test_a_sitting_starts_with_what_is_due_and_then_what_mattered(diary):
    diary.write("Bought a hat", "Selling the car, 70% sure it goes", "Took the bus, check tomorrow")
    diary.now += timedelta(days=2)
    diary.answer("/review")
    assert diary.journal.reviews.first().queue == [3, 2, 1]


def test_stop_and_review_pick_up_at_the_same_question(asked):
    question = asked.answer(RESULT)
    asked.answer("/stop")
    assert question in asked.answer("/review")
