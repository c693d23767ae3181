import pytest

from journal_bot.cards import catalogue, checks
from journal_bot.llm import excerpt
from journal_bot.llm.redaction import Redactor


@pytest.mark.parametrize(
    ("text", "source", "invented"),
    [
        ("3 weeks late", "expected two weeks, took 5 weeks", []),
        ("A $100 fine", "fined £100", ["$100"]),
        ("Cost $2,000", "it cost 2k", []),
        ("多花了1500元", "预算三千五，花了5000", []),
        ("Took 9 weeks", "expected 2 weeks, took 5 weeks", ["9 weeks"]),
        ("多花了八百块", "预算3500，花了5000", ["八百块"]),
        ("三个月还没上手", "仨月了还不行", []),
        ("从2万涨到2.3万，只多15%，目标是4万", "从2万到2万3，本想翻一倍", []),
        ("About $84 an hour instead of $200", "$8k for 40 hours, took 95", []),
        ("About $120 an hour", "$8k for 40 hours, took 95", ["$120"]),
        ("用了约6周", "拖了一个半月", []),
        ("多了15%", "多了一成半", []),
        ("本想赚6000元", "买了3万，说能涨20%", []),
        ("最后48万", "挂牌52万，最后48", []),
        ("订了4箱", "订了四箱", []),
        ("Due in February", "due in feb", []),
        ("听了Dana的建议", "听了同事的建议", ["Dana"]),
        ("Asked Dana at Acme", "asked dana about it", ["Acme"]),
        ("十分担心，万一出事", "很担心", []),
    ],
)
def test_numbers_and_names_must_come_from_the_user(text, source, invented):
    assert checks.inventions(text, source, may_calculate=True) == invented


def test_a_quote_may_differ_in_punctuation_but_not_in_a_decimal_point():
    assert checks.is_quoted("Took 1.5 weeks, sadly", "it took 1.5 weeks... sadly")
    assert not checks.is_quoted("took 15 weeks", "it took 1.5 weeks")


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
