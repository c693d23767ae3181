import pytest

from journal_bot.journal import entries
from journal_bot.journal.story import tell
from journal_bot.reading import reader
from journal_bot.store.models import Note
from tests.support.diary import MONDAY

pytestmark = pytest.mark.usefixtures("real_embedder")


def read(text):
    return reader.read(text, MONDAY.date())


@pytest.mark.parametrize(
    ("entry", "parts"),
    [
        (
            "Staying put because the rent is low. I expect to save $2,400.50 by June, 70% sure",
            {
                "decision": "Staying put",
                "expected": "Save $2,400.50 by June",
            },
        ),
        ("I thought about it all week. Staying.", {"expected": None, "actual": None}),
        ("Turns out the flat is sold, so I decided to move", {"actual": None}),
        ("买了咖啡机 觉得每天都会用", {"decision": "买了咖啡机", "expected": "每天都会用"}),
        ("决定换供应商，结果出来再说", {"actual": None}),
        (
            "没买延保，本来以为用不上，结果三个月就坏了。下次大件先看故障率",
            {
                "decision": "没买延保",
                "expected": "用不上",
                "actual": "三个月就坏了",
                "action": "大件先看故障率",
            },
        ),
    ],
)
def test_clauses_are_sorted_into_fields(entry, parts):
    story = tell(entries.compose(entry, MONDAY, read(entry)))
    assert {role: story[role] for role in parts} == parts


@pytest.mark.parametrize(
    ("answer", "lesson", "action"),
    [
        ("I was busy. I should check my calendar", "I was busy", "Check my calendar"),
        pytest.param(
            "It works. When I promise, block the hours",
            "It works",
            "When I promise, block the hours",
            marks=pytest.mark.xfail(reason="the reader takes the condition for part of the lesson"),
        ),
        ("When they quoted, I didn't ask", "When they quoted, I didn't ask", None),
        ("I should have asked", "I should have asked", None),
        ("先问价帮我省了。以后都比三家", "先问价帮我省了", "以后都比三家"),
        ("口头的不可靠。付款之前都先看合同", "口头的不可靠", "付款之前都先看合同"),
        ("报价不算数，签字前先看合同", "报价不算数", "签字前先看合同"),
    ],
)
def test_advice_to_oneself_is_the_action(answer, lesson, action):
    story = tell(
        None, [Note(entry_id=1, at=MONDAY, topic="lesson", text=answer, reading=read(answer))]
    )
    assert (story["lesson"], story["action"]) == (lesson, action)
