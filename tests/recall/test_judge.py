"""A chat model's say in a reminder."""

import pytest

from tests.support.stories import MOVER, MOVER_AGAIN, SECOND

WHY = "The price is again only a quote on the phone."
LESSON = "A phone quote isn't a price"


@pytest.mark.parametrize(("verdict", "reminds"), [({"card": None}, False), (503, True)])
def test_a_good_judge_may_silence_a_reminder_but_its_absence_does_not(
    assisted, model, verdict, reminds
):
    assisted.keep_card(*MOVER)
    model.script["judge"] = [verdict] * 2
    assert (LESSON in assisted.write(MOVER_AGAIN)) == reminds
    assert model.asked("judge")[0]["model"] == "small"


def test_two_fitting_cards_give_one_reminder_that_says_why(assisted, model):
    assisted.keep_card(*MOVER)
    model.script["judge"] = [{"card": None}]
    assisted.keep_card(*SECOND)
    calls = len(model.asked("judge"))
    model.script["judge"] = [{"card": 2, "why": WHY}, {"card": 1, "why": WHY}]
    assert assisted.write(MOVER_AGAIN).endswith(f"\nWhy now: {WHY}")
    assert len(model.asked("judge")) == calls + 1 and len(model.sent("judge")["cards"]) == 2
    assert "phone" not in assisted.journal.reminders.first(entry_id=3).why  # it is logged


@pytest.mark.parametrize("why", [None, "Last time Marco overcharged you by $900.", "又是电话报价"])
def test_an_unsound_reason_is_left_out(assisted, model, why):
    assisted.keep_card(*MOVER)
    model.script["judge"] = [{"card": 1, "why": why}]
    said = assisted.write(MOVER_AGAIN)
    assert LESSON in said and "Why now" not in said


def test_a_weak_judge_has_no_say_until_it_does_better_a_week_later(assisted, model):
    model.weak = {"small"}
    assisted.keep_card(*MOVER)
    model.script["judge"] = [{"card": 1, "why": WHY}]
    said = assisted.write(MOVER_AGAIN)
    assert LESSON in said and WHY not in said and not model.asked("judge")
    model.weak = set()
    assisted.wait(days=7)
    assert WHY in assisted.write(MOVER_AGAIN)


def test_a_model_is_tried_once_even_across_a_restart(assisted, model):
    assisted.keep_card(*MOVER)
    for _ in range(2):
        assisted.write(MOVER_AGAIN)
        assisted.restart()
    assert [request["prompt"] for request in model.trials].count("judge") == 3
    assert len(model.asked("judge")) == 2
