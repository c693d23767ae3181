"""What becomes of each field of a model's draft."""

import pytest

from tests.support.stories import DRAFT, MOVER, to_the_draft

OWN_ACTUAL = f"Actual: {MOVER[1]}\n"
OWN_ACTION = "Action: Get stairs and start time in writing first\n"
THE_REST = "Scene: Choosing a mover*"


def test_a_rewording_passes_first_time_and_the_users_words_are_behind_edit(assisted, model):
    reworded = "The crew turned up at 3pm and billed an extra $180 because of the stairs"
    model.script["draft"] = [DRAFT | {"actual": reworded}]
    assert f"Actual: {reworded}*" in to_the_draft(assisted)
    assert len(model.asked("draft")) == 1 and "Use my words" not in assisted.labels
    assisted.tap("Edit")
    shown = assisted.tap("Use my words")
    assert OWN_ACTUAL in shown and OWN_ACTION in shown and THE_REST in shown
    assisted.tap("Edit")
    assert "Use my words" not in assisted.labels


@pytest.mark.parametrize(
    ("change", "told"),
    [
        ({"actual_quote": "they broke the piano"}, "actual needs a quote"),
        ({"actual": "They came at 3pm and charged $275 more"}, "has $275"),
        ({"actual": "They came at 3pm and charged $650 more"}, "unlike its quote"),
        ({"actual": "They came at 3pm and Marco charged $180 more"}, "has Marco"),
        ({"actual": "Done by noon", "actual_quote": "done by noon"}, "must quote what happened"),
        ({"actual": "搬家公司下午才到，还加收了楼梯费"}, "language"),
    ],
)
def test_a_fact_that_code_finds_false_is_sent_back_and_then_falls_alone(
    assisted, model, change, told
):
    model.script["draft"] = [DRAFT | change] * 2
    shown = to_the_draft(assisted)
    assert told in model.asked("draft")[1]["messages"][-1]["content"]
    assert OWN_ACTUAL in shown and THE_REST in shown


def test_the_result_cannot_become_the_expectation(assisted, model):
    late = {"expected": "They would come at 3pm", "expected_quote": "They came at 3pm"}
    model.script["draft"] = [DRAFT | late] * 2
    shown = to_the_draft(assisted)
    assert "would come" not in shown and "one by noon\n" in shown


@pytest.mark.parametrize(
    "action",
    [
        "Be more careful",
        "When the tomatoes flower, water them every morning",
        "Before giving a date, list every outside review and add its time",  # the prompt's example
    ],
)
def test_vague_or_unrelated_advice_falls_without_the_second_call(assisted, model, action):
    model.script["draft"] = [DRAFT | {"action": action}] * 2
    shown = to_the_draft(assisted)
    assert OWN_ACTION in shown and THE_REST in shown
    assert "action" not in model.sent("check")["card"]


def test_a_field_that_the_second_call_finds_false_falls_alone(assisted, model):
    false = "They came at 3pm and did not charge $180 more for the stairs"
    model.script.update(draft=[DRAFT | {"actual": false}], check=[{"wrong": ["actual"]}])
    shown = to_the_draft(assisted)
    assert model.sent("check")["card"]["actual"] == false
    assert OWN_ACTUAL in shown and THE_REST in shown


def test_nothing_stands_unchecked(assisted, model):
    model.script.update(draft=[DRAFT], check=[503, 503])
    shown = to_the_draft(assisted)
    assert "not answering" in shown and OWN_ACTUAL in shown and THE_REST not in shown


def test_the_main_model_checks_if_the_fast_one_cannot(assisted, model):
    model.weak = {"small"}
    model.script["draft"] = [DRAFT]
    assert THE_REST in to_the_draft(assisted)
    assert [request["model"] for request in model.asked("check")] == ["big"]


def test_a_model_that_approves_of_everything_writes_no_card_and_is_asked_no_more(assisted, model):
    model.weak = {"small", "big"}
    model.script["draft"] = [DRAFT] * 2
    shown = to_the_draft(assisted)
    assert "could not tell a false card" in shown and THE_REST not in shown
    assisted.tap("No lesson")
    calls = len(model.requests)
    assert OWN_ACTUAL in to_the_draft(assisted)
    assert len(model.requests) == calls


def test_the_model_may_spell_out_a_curt_result(assisted, model):
    found = {"actual_quote": "nope", "actual": "Not done by noon", "gap": None}
    model.script["draft"] = [DRAFT | found]
    assert "Actual: Not done by noon*" in to_the_draft(assisted, result="nope")


def test_an_expectation_told_with_the_result_is_marked_so(assisted, model):
    told = {"expected_quote": "I thought they'd be done by noon"}
    model.script["draft"] = [DRAFT | told]
    entry = "Took the cheaper mover, $400 instead of $650"
    shown = to_the_draft(assisted, entry, f"I thought they'd be done by noon. {MOVER[1]}")
    assert "Expected: To be done by noon (said afterwards)" in shown


def test_another_pattern_takes_the_insight_with_it(assisted, model):
    model.script["draft"] = [DRAFT]
    to_the_draft(assisted)
    assisted.tap("Edit")
    assisted.tap("Pattern")
    assert "Insight" not in assisted.tap("Sunk cost")
