import pytest

from journal_bot.cards import catalogue, checks, quality
from journal_bot.llm import excerpt
from journal_bot.llm.redaction import Redactor
from journal_bot.store.models import CardFields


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
