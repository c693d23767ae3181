"""The examples in docs/reference.md, and more like them, read by the real encoder."""

from collections import Counter
from datetime import date

import pytest

from journal_bot.reading.reader import read

pytestmark = pytest.mark.usefixtures("real_embedder")
WEDNESDAY = date(2027, 1, 6)
DAN = (
    "making an offer to dan for head of sales. great in the room, skipping refs "
    "bc he has another offer. 75% hes closed 2 deals by end of march"
)
TOM = "letting tom go tomorrow. should have done it in october. expect the team will be relieved"


def each(table):
    """One case for each text of a row, as the page sets them apart."""
    return [(text, value) for texts, value in table.items() for text in texts.split(" · ")]


def day(month, number):
    return date(2027, month, number)


def parts(text, place):
    return [(role, text[start:end]) for role, start, end in read(text, WEDNESDAY).parts[place]]


KINDS = {
    f"{DAN} · {TOM} · no more uber eats · 决定不续约了": "decision",
    "cant decide whether to take the 3 year lease for the discount · 要不要换工作呢": "undecided",
    "the roof came to 2k more than quoted · 面试没过": "result",
    "what did i learn about hiring · 我在招人上老犯什么错": "question",
    "need milk and wipes · 早上好 · 下周三去看医生": "other",
}
DUE = {
    "check in 2 weeks · giving it two weeks · 两周后复盘 · In 2 weeks remind me": day(1, 20),
    "will know by Friday · 周五出结果": day(1, 8),
    "check next Friday · 下周五看结果": day(1, 15),
    "revisit at the end of the month · 月底回顾": day(1, 31),
    "review on March 15 · review 2027-03-15 · review 15/03/2027 · 3月15日再看": day(3, 15),
    "check in March · check on the first Monday of March": day(3, 1),
    "expect 100 users by March · 预计三月底能回本 · 75% hes closed 2 deals by end of march": day(
        3, 31
    ),
    "giving him til monday": day(1, 11),
    "check two days before March 15": day(3, 13),
    "check in 1 month and 2 weeks · review on the 20th of next month": day(2, 20),
    "will know in like 5 years": date(2032, 1, 6),
    "五一之后再看": day(5, 6),
    "后年三月再看": date(2029, 3, 1),
    "周日晚上12点出结果": day(1, 10),
    "Expect 100 users by March. Check in 2 weeks": day(1, 20),
    f"flight on March 15 · will see the dentist on Friday · {TOM}": None,
    "review 03/04 · check on February 30 · check in a few weeks": None,
}
DECIDED = {
    "Yesterday I turned down the offer · 昨天决定不续约": day(1, 5),
    "Last Monday we chose the cheaper supplier": day(1, 4),
    "上周三答应了房东续租": date(2026, 12, 30),
    f"The car I bought 3 years ago broke · 昨天老板骂了我，决定辞职 · {TOM}": None,
}
SURE = {
    "70% sure · confidence 7/10 · p=0.7 · expect it to hold (70%) · 七成把握": 0.7,
    f"{DAN} · 75% hes closed 2 deals by end of march · 七八成能过": 0.75,
    "60/40 it works": 0.6,
    "60-70% sure": 0.65,
    "1 in 4 chance": 0.25,
    "70% off · 20% chance of rain · 八成新": None,
    "not 100% sure · he's 90% sure · pretty sure": None,
}
CORRECTIONS = {
    "80% · 改成八成": {"says": "values", "confidence": 0.8},
    "actually 60% sure": {"says": "values", "confidence": 0.6},
    "in 3 weeks": {"says": "values", "due_on": day(1, 27)},
    "March 15": {"says": "values", "due_on": day(3, 15)},
    "下周五再问": {"says": "values", "due_on": day(1, 15)},
    "decided yesterday · 是昨天决定的": {"says": "values", "decided_on": day(1, 5)},
    "no date · 不用提醒": {"says": "no-date"},
    "no confidence": {"says": "no-confidence"},
    "#work": {"says": "values", "tags": ("work",)},
    "80%, in 3 weeks #work": {
        "says": "values",
        "confidence": 0.8,
        "due_on": day(1, 27),
        "tags": ("work",),
    },
}
ANSWERS = {
    "he hasnt even started yet, i said end of march · no idea yet, ask me in march": "not-yet",
    "成绩下个月才出": "not-yet",
    "ugh they rolled up at 3 and wanted 180 more for the stairs": "result",
    "a phone quote isnt a price get stairs and start time in writing first": "lesson",
    "idk · 没啥": "unknown",
    "yep · 成了": "yes",
    "nope": "no",
    "skip this one": "skip",
    "thats enough for today": "stop",
}


@pytest.mark.parametrize(("text", "kind"), each(KINDS))
def test_the_kind_of_a_message(text, kind):
    assert read(text, WEDNESDAY).kind == kind


@pytest.mark.parametrize(("text", "due_on"), each(DUE))
def test_when_to_check(text, due_on):
    assert read(text, WEDNESDAY).due_on == due_on


@pytest.mark.parametrize(("text", "decided_on"), each(DECIDED))
def test_when_it_was_decided(text, decided_on):
    assert read(text, WEDNESDAY).decided_on == decided_on


@pytest.mark.parametrize(("text", "confidence"), each(SURE))
def test_how_sure(text, confidence):
    assert read(text, WEDNESDAY).confidence == confidence


@pytest.mark.parametrize(("text", "changes"), each(CORRECTIONS))
def test_a_correction_says_only_what_it_changes(text, changes):
    fields = {"says", "confidence", "due_on", "decided_on", "tags"}
    assert read(text, WEDNESDAY).model_dump(include=fields, exclude_defaults=True) == changes


@pytest.mark.parametrize(("text", "says"), each(ANSWERS))
def test_what_an_answer_says(text, says):
    assert read(text, WEDNESDAY).says == says


def test_an_answer_with_no_result_yet_can_say_when_to_ask_again():
    assert read("no idea yet, ask me in march", WEDNESDAY).due_on == day(3, 1)
    late = read("he hasnt even started yet, i said end of march", WEDNESDAY)
    assert late.due_on == day(3, 31)


def test_tags():
    assert read("Quit #Work ＃生活 #话题#", WEDNESDAY).tags == ("work", "生活", "话题")
    assert read("Fix issue #12 in C#, see https://a.example/b#c", WEDNESDAY).tags == ()


@pytest.mark.parametrize(
    ("text", "decisions"),
    [
        ("- Sell the car\n- Cancel the gym", ["Sell the car", "Cancel the gym"]),
        ("Selling the car\nMoving to Leeds", ["Selling the car", "Moving to Leeds"]),
        (
            "Taking the job, 70% sure. Also decided to sell the car",
            ["Taking the job, 70% sure", "Also decided to sell the car"],
        ),
        ("决定辞职。另外决定把车卖了", ["决定辞职", "另外决定把车卖了"]),
        ("Taking the job because:\n- better pay\n- shorter commute", []),
    ],
)
def test_several_decisions_get_no_date_or_confidence(text, decisions):
    reading = read(text, WEDNESDAY)
    assert [text[start:end] for start, end in reading.decisions] == decisions
    assert (reading.confidence, reading.due_on) == (None, None)


def test_an_entry_and_two_answers_fill_a_card():
    entry = "Took the cheaper mover, $400 instead of $650. Expect to be done by noon"
    outcome = "ugh they rolled up at 3 and wanted 180 more for the stairs"
    lesson = "a phone quote isnt a price get stairs and start time in writing first"

    (_, decision), (_, expected) = parts(entry, "entry")
    assert decision.startswith("Took the cheaper mover")
    assert expected.endswith("done by noon")
    assert parts(outcome, "outcome") == [("actual", outcome.removeprefix("ugh "))]
    assert parts(lesson, "lesson") == [
        ("lesson", "a phone quote isnt a price"),
        ("action", "get stairs and start time in writing first"),
    ]

    def ranked(name):
        evidence = [getattr(read(text, WEDNESDAY), name) for text in (entry, outcome, lesson)]
        return [label for label, _ in sum(map(Counter, evidence), Counter()).most_common()]

    assert (ranked("patterns")[0], ranked("verdicts")[0]) == ("hidden-costs", "worse")
    assert "home" in ranked("areas")[:3]  # hiring a mover is shopping too


def test_what_a_question_is_after():
    text = "what did i learn about hiring"
    reading = read(text, WEDNESDAY)
    assert (reading.asks, text[slice(*reading.topic)]) == ("topic", "hiring")
    reading = read("what did i decide last month", WEDNESDAY)
    assert (reading.asks, reading.period) == ("period", (date(2026, 12, 1), date(2026, 12, 31)))
