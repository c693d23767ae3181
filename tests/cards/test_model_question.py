"""A model's review questions: what it is shown, and which of them are put."""

import pytest

from tests.support.stories import MOVER, MOVER_AGAIN, QUESTIONS

CONTRACT = "签了那个代理合同，希望能多带来些客户"
FOR_THE_FIGURE = {"for_figure": True, "question": "代理合同实际带来了多少客户？"}


def first_question(diary):
    diary.write(MOVER[0])
    return diary.answer("/review")


@pytest.mark.parametrize(
    "question", ["Which planet has the most moons?", "Did Marco the mover cost $900?", "Tell me."]
)
def test_a_poor_question_gives_way_to_the_guided_one(assisted, model, question):
    model.script["question"] = [{"question": question}] * 2
    assert "What happened, next to what you expected?" in first_question(assisted)


def test_the_card_that_was_shown_as_a_reminder_is_held_against_the_decision(assisted, model):
    assisted.keep_card(*MOVER)
    model.script["judge"] = [{"card": 1}]
    assert "A phone quote" in assisted.write("Picking a cheap plumber, he named a price by phone")
    question = "The mover's phone quote was $180 short, so what did the plumber cost?"
    model.script["question"] = [{"question": question}]
    assert question in assisted.answer("/review")
    [earlier] = model.sent("question")["earlier_cards"]
    assert earlier["reminded"] and earlier["lesson"] == "A phone quote isn't a price"


@pytest.mark.parametrize(("vote", "sent"), [(None, [False]), ("Not relevant", [])])
def test_a_plausible_card_is_sent_too_unless_the_user_ruled_it_out(assisted, model, vote, sent):
    assisted.keep_card(*MOVER)
    model.script["judge"] = [{"card": 1 if vote else None}]
    assisted.write(MOVER_AGAIN)
    if vote:
        assisted.tap(vote)
    assisted.answer("/review")
    assert [card["reminded"] for card in model.sent("question")["earlier_cards"]] == sent


@pytest.mark.parametrize(
    ("answer", "actual"),
    [("说不上来", "实际：不咋样（具体数字不详）*"), ("半年只来了2个客户", "半年只来了2个客户")],
)
def test_a_vague_result_gets_the_second_question_and_no_third(assisted, model, answer, actual):
    assisted.write(CONTRACT)
    assisted.answer("/review")
    model.script["question"] = [FOR_THE_FIGURE]
    assert assisted.answer("不咋样") == "代理合同实际带来了多少客户？下次怎么做？"
    assert model.sent("question")["later"] == ["不咋样"]
    shown = assisted.answer(answer)
    assert actual in shown and "保存" in assisted.labels
    assert ("不详" in shown) == (answer == "说不上来")


def test_a_result_with_figures_is_not_asked_for_again(assisted, model):
    first_question(assisted)
    model.script["question"] = [QUESTIONS[0] | {"for_figure": True}, QUESTIONS[1]]
    assert QUESTIONS[1]["question"] in assisted.answer(MOVER[1])
