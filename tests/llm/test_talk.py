"""Talking to the journal. The model's replies are model-written and replayed."""

import json

import pytest

from journal_bot.forget import rows
from tests.support.stories import MOVER

QUESTION = "what do I get wrong about movers?"
HIRE = (
    "招了小王，面试聊得很投缘，应该很能干",
    "结果他干了仨月就被辞退了",
    "聊得来不等于能干活",
)
BOTH = "Twice you took someone's word: the mover cost $580 [1], and 小王 took three months [2]."


@pytest.fixture
def kept(assisted, model):
    assisted.keep_card(*MOVER)
    assisted.write(HIRE[0])
    for words in ("/review", *HIRE[1:]):
        assisted.answer(words)
    assisted.tap(next(label for label in assisted.labels if label in ("Save", "保存")))
    return assisted


def test_it_sees_whole_cards_and_may_count_and_add(kept, model):
    model.script["answer"] = [{"look_up": "card", "what": 2}, {"answer": f"{BOTH} Be careful."}]
    assert kept.write(QUESTION).startswith(f"{BOTH}\n\n#1")
    mover = model.sent("answer")["found"][0]["entries"][0]
    assert mover["day"] == "4 January 2027" and "noon" in mover["expected"]
    assert kept.labels[:2] == ["#1", "#2"]


@pytest.mark.parametrize(
    ("source", "what", "seen"),
    [
        ("search", "招人 面试", "小王"),
        ("dates", "2027-01-01 to 2027-01-31", '"total": 2'),
        ("dates", "2027-13-45", '"entries": []'),
        ("rules", None, HIRE[2]),
        ("statistics", None, "2 decisions"),
        ("card", "#2", HIRE[1]),
        ("card", "99", '"entries": []'),
    ],
)
def test_what_it_can_look_up(kept, model, source, what, seen):
    model.script["answer"] = [{"look_up": source, "what": what}, {"answer": None}]
    kept.write(QUESTION)
    assert seen in json.dumps(model.sent("answer")["found"][-1], ensure_ascii=False)


def test_figures_from_the_statistics_cite_them(kept, model):
    answer = "You have made 2 decisions [stats]."
    model.script["answer"] = [{"look_up": "statistics"}, {"answer": answer}]
    assert kept.write(QUESTION) == answer


def test_looking_up_comes_to_an_end(kept, model):
    model.script["answer"] = [{"look_up": "rules"}] * 9
    assert kept.write(QUESTION).startswith("#1") and len(model.asked("answer")) == 5


def test_a_follow_up_has_the_last_eight_turns_and_stays_in_the_list(kept, model):
    model.script["answer"] = [{"look_up": "rules"}, {"answer": "You trust words [1][2]."}]
    kept.write(QUESTION)
    model.script["answer"] = [{"answer": "小王三个月就被辞退了 [2]。"}]
    model.script["read"] = [{"kind": "other"}]
    assert kept.write("那第二个呢？").startswith("小王三个月就被辞退了 [2]。\n\n#2")
    assert model.sent("answer")["earlier"][0]["asked"] == QUESTION
    assert kept.journal.entries.latest().status == "question"
    assert "那第二个呢" in kept.write("/entries")
    for _ in range(8):
        kept.write(QUESTION)
    assert len(model.sent("answer")["earlier"]) == 8
    kept.wait(hours=1)
    kept.write(QUESTION)
    assert model.sent("answer")["earlier"] == []


def test_a_follow_up_with_no_question_mark_is_found_by_the_models_reading(kept, model):
    kept.write(QUESTION)
    model.script.update(read=[{"kind": "question"}], answer=[{"answer": "It was late [1]."}])
    assert "Taken as a question.\nIt was late [1]." in kept.write("what about the other one")
    assert model.sent("read") == {"entry": "what about the other one", "follows_an_answer": True}


def test_a_list_goes_out_first_and_can_be_talked_about(kept, model):
    model.script["answer"] = [{"look_up": "card", "what": "1"}, {"answer": "One was a move [1]."}]
    said = kept.write("what did I decide this month?")
    assert "#2" in said and kept.last.text == "One was a move [1]."
    kept.write("and the second one?")
    assert model.sent("answer")["earlier"][0]["answer"].startswith("Listed: [1] [2]")


def test_a_reversed_answer_is_stopped_by_the_second_call(kept, model):
    model.script["answer"] = [{"answer": "You learned that a phone quote is a price [1]."}]
    model.script["check-answer"] = [{"why": "reversed", "sound": False}]
    assert kept.write(QUESTION).startswith("#1")
    assert "isn't a price" in model.sent("check-answer")["sources"]["1"]["lesson"]


def test_models_that_approve_of_everything_give_no_answer(kept, model):
    model.weak = {"small", "big"}
    assert kept.write(QUESTION).startswith("#1") and not model.asked("answer")


def test_help_with_a_decision_follows_the_question_and_writes_nothing(kept, model):
    kept.write("Should I take the cheap mover or the dear one?")
    model.script["answer"] = [{"answer": "Last time the stairs cost $180 more [1]. Go dear."}]
    said = kept.tap("Think it through").splitlines()
    assert "other option" in said[1]
    assert said[2:] == ["From your journal: Last time the stairs cost $180 more [1]."]
    assert not kept.journal.notes.on(kept.journal.entries.get(3))
    assert "six months on" in kept.write("The dear one is insured")


def test_the_monthly_letter_is_added_to_after_it_has_gone_out(kept, model):
    kept.now = kept.now.replace(month=2)
    kept.write("Took the early flight")
    model.script["answer"] = [{"answer": BOTH}]
    said = kept.answer("/review")
    assert said.index("2 decisions") < said.index(f"More on last month: {BOTH}")
    assert model.sent("answer")["letter"] == "2027-01-01 to 2027-01-31"
    kept.answer("It was delayed by two hours")
    assert kept.journal.notes.last(topic="outcome").text == "It was delayed by two hours"


def test_forgetting_ends_the_conversation(kept, model):
    model.script["answer"] = [{"answer": "You trusted a phone quote [1]."}]
    kept.write(QUESTION)
    assert "phone quote" in kept.journal.queries.last().answer
    with kept.store.transaction():
        rows.forget(kept.journal, kept.journal.entries.get(1))
    assert not kept.journal.queries.count()


def converse(diary):
    diary.write("Lent Bo the van, his number is +1 415 555 0132")
    diary.write("Should I lend Bo the van again or not? He is on +1 415 555 0132")
    diary.tap("Think it through")
    diary.write("what did I learn about lending the van to +1 415 555 0132?")
    diary.write("and the second one?")


def test_private_details_are_hidden_in_every_call(assisted, model):
    model.script["answer"] = [{"answer": "You lent the van [1]."}] * 3
    converse(assisted)
    assert {request["prompt"] for request in model.requests} == {"read", "answer", "check-answer"}
    assert "555" not in json.dumps(model.requests)


@pytest.mark.parametrize("settings", [{}, {"model": "big", "monthly_tokens": 100}])
def test_nothing_is_asked_with_no_model_or_no_budget(open_diary, model, settings):
    diary = open_diary(OPENAI_BASE_URL=model.url, fast_model="small", **settings)
    diary.journal.count_model_call(100)
    converse(diary)
    assert not model.requests and not model.trials and not diary.journal.queries.count()
