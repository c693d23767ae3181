"""What the journal understands of a message. The sentences in cases/ are model-written."""

import json
from datetime import date, datetime
from pathlib import Path

import pytest

from journal_bot.capture import (
    Reading,
    asks_journal,
    read,
    read_confidence,
    read_correction,
    read_date,
    split_decisions,
    without_bookkeeping,
)

WEDNESDAY = date(2027, 1, 6)
CASES = [
    json.loads(line)
    for path in sorted((Path(__file__).parents[1] / "cases").glob("capture*.jsonl"))
    for line in path.read_text(encoding="utf-8").splitlines()
]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["text"])
def test_an_entry_gives_only_the_dates_and_confidence_that_were_meant(case):
    reading = read(case["text"], datetime.fromisoformat(case["at"]).date())
    assert reading.decided_on.isoformat() == case["decided_on"]
    assert (reading.due_on and reading.due_on.isoformat()) == case["due_on"]
    assert reading.confidence == case["confidence"]


@pytest.mark.parametrize(
    ("text", "today", "due_on"),
    [
        ("check in a month", date(2027, 1, 31), date(2027, 2, 28)),
        ("月底复盘", date(2028, 2, 3), date(2028, 2, 29)),
        ("review on Jan 5", date(2027, 12, 20), date(2028, 1, 5)),
        ("check on Wednesday", WEDNESDAY, date(2027, 1, 13)),
        ("下周一再看", date(2027, 1, 10), date(2027, 1, 11)),
        ("review on 2026-06-30", WEDNESDAY, None),
        ("check in 5 years", date(9999, 1, 1), None),
    ],
)
def test_dates_hold_at_the_edges_of_the_calendar(text, today, due_on):
    assert read(text, today).due_on == due_on


@pytest.mark.parametrize(
    ("text", "tags"),
    [
        ("Took it #Work #work #side-project", ("work", "side-project")),
        ("＃生活 #话题#内容，买了基金#投资", ("生活", "话题", "投资")),
        ("#café #हिन्दी #401k", ("café", "हिन्दी", "401k")),
        ("Fixed issue #12 in C#, see https://example.com/#usage, colour #ff0000", ()),
    ],
)
def test_tags(text, tags):
    assert read(text, WEDNESDAY).tags == tags


def test_a_tag_is_no_date():
    assert read("Sold it, check #friday", WEDNESDAY) == Reading(WEDNESDAY, None, None, ("friday",))


@pytest.mark.parametrize(
    ("text", "decisions"),
    [
        ("1. Took the job\n2. Sold the car", ["Took the job", "Sold the car"]),
        ("- buy the bike\n- cancel the gym", ["buy the bike", "cancel the gym"]),
        ("Sold the car. Also decided to move.", ["Sold the car.", "Also decided to move."]),
        ("Sold the car\nHired Dana\n70% sure", ["Sold the car", "Hired Dana\n70% sure"]),
        ("决定换工作。另外决定卖车", ["决定换工作。", "另外决定卖车"]),
        ("今天三个决定：1. 换工作 2. 卖车 3. 早睡", ["换工作", "卖车", "早睡"]),
    ],
)
def test_several_decisions_come_apart(text, decisions):
    assert split_decisions(text) == decisions


@pytest.mark.parametrize(
    "text",
    [
        "Took the job because:\n- pays more\n- cut my commute",
        "Options:\n1. take the job\n2. stay",
        "Took the job. Also it pays more",
        "Decided to quit\nTold my boss\n70% sure",
        "决定搬家\n原因：\n1. 换了工作\n2. 租金高",
        "决定换工作，另外工资也高",
    ],
)
def test_reasons_options_and_steps_stay_with_their_decision(text):
    assert split_decisions(text) == [text]


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("Expect fewer incidents, 70% sure. Check in 2 weeks #work", "Expect fewer incidents."),
        ("#work Took the job (80% sure), starts Monday", "Took the job, starts Monday"),
        ("Took it and will check in 2 weeks.", "Took it."),
        ("Sold. Confidence: 60%. Expect calm.", "Sold. Expect calm."),
        ("Moving to #Berlin soon", "Moving to Berlin soon"),
        ("决定先不换工作，三个月后回顾，七成把握。#工作#", "决定先不换工作。"),
        ("expect 100 users by March", "expect 100 users by March"),
        ("30% chance it works", "30% chance it works"),
    ],
)
def test_a_card_gets_the_words_without_the_bookkeeping(text, kept):
    assert without_bookkeeping(text) == kept


@pytest.mark.parametrize(
    ("reply", "changes"),
    [
        ("80%", {"confidence": 0.8}),
        ("actually 60% sure", {"confidence": 0.6}),
        ("不是七成，是八成", {"confidence": 0.8}),
        ("no confidence", {"confidence": None}),
        ("check on Friday", {"due_on": date(2027, 1, 8)}),
        ("March 15", {"due_on": date(2027, 3, 15)}),
        ("下周五再问", {"due_on": date(2027, 1, 15)}),
        ("不用提醒", {"due_on": None}),
        ("decided yesterday", {"decided_on": date(2027, 1, 5)}),
        ("no date, 90% #work", {"due_on": None, "confidence": 0.9, "tags": ("work",)}),
        ("they came at 3pm and charged 20% more", None),
        ("20% more", None),
        ("made it in 3 days", None),
        ("check on Feb 30", None),
        ("03/04", None),
        ("ok", None),
    ],
)
def test_a_reply_corrects_the_entry_only_if_it_does_nothing_else(reply, changes):
    assert read_correction(reply, WEDNESDAY) == changes


@pytest.mark.parametrize(
    ("answer", "confidence"),
    [
        ("done by noon, 70%", 0.7),
        ("七成", 0.7),
        ("about 80% I think", 0.8),
        ("sales up 20%, 60%", 0.6),
        ("50/50", 0.5),
        ("sales up 20%", None),
        ("八成新", None),
        ("not 100% sure", None),
    ],
)
def test_an_answer_to_how_sure_needs_no_cue(answer, confidence):
    assert read_confidence(answer) == confidence


@pytest.mark.parametrize(
    ("text", "day"),
    [
        ("2 weeks", date(2027, 1, 20)),
        ("until March 3", date(2027, 3, 3)),
        ("两周", date(2027, 1, 20)),
        ("到月底", date(2027, 1, 31)),
        ("13/03/27", date(2027, 3, 13)),
        ("Fri, March 5th, 2027", date(2027, 3, 5)),
        ("March 45, 2027", None),
        ("31/02/2027", None),
        ("yesterday", None),
        ("2 weeks of rain", None),
    ],
)
def test_a_pause_takes_a_date_or_a_length(text, day):
    assert read_date(text, WEDNESDAY) == day


@pytest.mark.parametrize(
    ("text", "asks"),
    [
        ("what did I learn about movers?", True),
        ("have I hired a friend before?", True),
        ("any lessons on hiring?", True),
        ("我之前搬家学到了什么", True),
        ("我以前借过钱给朋友吗", True),
        ("Should I take the offer?", False),
        ("bard or druid?", False),
        ("What I learned: get it in writing", False),
        ("Why did I buy this? Decided to return it", False),
        ("要不要换工作？", False),
        ("上次没学到什么", False),
    ],
)
def test_a_question_to_the_journal_is_no_decision(text, asks):
    assert asks_journal(text) is asks
