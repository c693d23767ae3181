import pytest

from journal_bot.cards import catalogue, checks, quality
from journal_bot.journal.story import tell
from journal_bot.llm import excerpt
from journal_bot.llm.redaction import Redactor
from journal_bot.store.models import CardFields, Note
from tests.support.diary import MONDAY


@pytest.mark.parametrize(
    ("entry", "parts"),
    [
        (
            "Staying put because the rent is low. I expect to save $2,400.50 by June, 70% sure",
            {
                "decision": "Staying put because the rent is low",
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
def test_clauses_are_sorted_by_their_cues(entry, parts):
    story = tell(entry)
    assert {role: story[role] for role in parts} == parts


@pytest.mark.parametrize(
    ("answer", "lesson", "action"),
    [
        ("I was busy. I should check my calendar", "I was busy", "Check my calendar"),
        (
            "It works. When I promise, block the hours",
            "It works",
            "When I promise, block the hours",
        ),
        ("When they quoted, I didn't ask", "When they quoted, I didn't ask", None),
        ("I should have asked", "I should have asked", None),
        ("先问价帮我省了。以后都比三家", "先问价帮我省了", "都比三家"),
        ("口头的不可靠。付款之前都先看合同", "口头的不可靠", "付款之前都先看合同"),
        ("报价不算数，签字前先看合同", "报价不算数", "签字前先看合同"),
    ],
)
def test_advice_to_oneself_is_the_action(answer, lesson, action):
    story = tell("", [Note(entry_id=1, at=MONDAY, topic="lesson", text=answer)])
    assert (story["lesson"], story["action"]) == (lesson, action)


@pytest.mark.parametrize(
    ("text", "source", "invented"),
    [
        ("3 weeks late", "expected two weeks, took 5 weeks", []),
        ("A $100 fine", "fined £100", ["$100"]),
        ("Cost $2,000", "it cost 2k", []),
        ("多花了1500元", "预算三千五，花了5000", []),
        ("Took 9 weeks", "expected 2 weeks, took 5 weeks", ["9 weeks"]),
        ("多花了八百块", "预算3500，花了5000", ["八百块"]),
        ("听了老王的建议", "听了同事的建议", ["老王"]),
        ("Asked Dana at Acme", "asked dana about it", ["Acme"]),
        ("十分担心，万一出事", "很担心", []),
    ],
)
def test_numbers_and_names_must_come_from_the_user(text, source, invented):
    assert checks.inventions(text, source, may_calculate=True) == invented


@pytest.mark.parametrize(
    ("changes", "kind"),
    [
        ({}, None),
        ({"action": "Be more careful"}, "vague"),
        ({"action": "Be more disciplined"}, "vague"),
        ({"action": "要提高沟通"}, "vague"),
        ({"action": "签合同之前先问清楼层费"}, None),
        ({"actual": "He never paid"}, "leaning"),
        ({"decision": "Lent money to Sam", "actual": "He never paid"}, None),
        ({"decision": "Bought that thing"}, "leaning"),
        ({"actual": None}, "lacking"),
        ({"action": None}, "silent"),
    ],
)
def test_a_card_that_will_not_read_on_its_own_is_marked(changes, kind):
    sound = {"decision": "Lent money", "actual": "Not repaid", "action": "Agree a date first"}
    found = quality.shortcoming(CardFields(**sound | changes))
    assert (found and found[0]) == kind


def test_a_pattern_is_the_same_in_either_language():
    assert catalogue.pattern_named("沉没成本") is catalogue.pattern_named("sunk cost")


@pytest.mark.parametrize(
    "secret",
    [
        "13812345678",
        "１３８１２３４５６７８",
        "010-65529988",
        "+49 30 901820",
        "(415) 555-0132",
        "020 7946 0958",
        "li.na+x@example.com.cn",
        "6222 0202 0011 2233 445",
        "3782 822463 10005",
        "DE89 3704 0044 0532 0130 00",
        "11010519491231002X",
        "078-05-1120",
        "ghp_" + "a" * 36,
        "AKIA" + "B" * 16,
    ],
)
@pytest.mark.parametrize("sentence", ["Use {} for this", "就用{}吧"])
def test_private_details_are_hidden_and_restored(secret, sentence):
    redactor, text = Redactor(), sentence.format(secret)
    hidden = redactor.hide(text)
    assert hidden.rpartition("_")[0].partition("[")[0] == sentence.partition("{")[0]
    assert hidden.endswith("_1]" + sentence.partition("}")[2])
    assert redactor.restore(hidden) == text


def test_ordinary_numbers_are_left_alone():
    text = "On 2027-01-06 at 10:00 I paid $1,200,000, 70% sure, for 2019-2024 v3.11.2, 花了35000元"
    assert Redactor().hide(text) == text


def test_an_excerpt_never_cuts_through_a_private_detail():
    for shift in range(30):
        text = "字" * (40 + shift) + "4111 1111 1111 1111" + "字" * 200
        assert "1111" not in Redactor().hide(excerpt(text, 100))


def test_a_pet_name_explains_a_pronoun():
    lesson = "早上他精神好"
    assert quality.leans_on(CardFields(decision="改到早上", lesson=lesson)) == "他"
    assert not quality.leans_on(CardFields(decision="带豆豆早上去", lesson=lesson))
