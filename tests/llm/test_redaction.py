"""What is kept from a model server, and what has to reach it."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from journal_bot.llm.redaction import Redactor

AWS_SECRET = "q7Rt/Zk2LmW9xYb+Hc4VnP0sDf/8GjAe1UoKiT3w"


@pytest.mark.parametrize(
    "marked",
    [
        "Paid $1,200 into account number <31926819> on 2027-01-06",
        "Account: <000123456789>, opened in 2019",
        "acct no. <1234-5678-90> has 12000 in it",
        "My account number at the old bank is <3192 6819>.",
        "a/c <31926819> 2027-01-06",
        "<31926819> is my account number",
        "转了35000元到账号<6228480402>，1月6日到账",
        "ICBC账户：<６２２８４８０４>",
        "卡号是<622848040256>",
        "Sent it to <de89 3704 0044 0532 0130 00> last week",
        "<gb82west12345698765432>",
        "<be68 5390 0754 7034> will take more",
        "身份证<110105 19491231 002X>丢了",
        "<110105 1949 1231 002x>",
        "<1101 0519 4912 3100 21>",
        "It is <078 05 1120>.",
        "SSN <078051120>",
        "电话<138\u30001234\u30005678>",
        "<4111\u00a01111\u00a01111\u00a01111>",
        "<020\u202f7946\u202f0958>",
        "<415\u2011555\u20110132>",
        "Write to <josé@example.com> today",
        "<jose\u0301.o'neil@bücher.example>",
        "发给<иван@example.com>了",
        "邮箱：<张三@example.com>",
        f"The key was <{AWS_SECRET}>.",
        f"AWS_SECRET_ACCESS_KEY=<{AWS_SECRET}>",
        "password: <hunter2> and it cost $400 on 2027-01-06",
        "Password: <correct horse battery staple>. Paid $400",
        "password:\n<p@ss,w0rd!>\nCheck on 5 March",
        "**Password:** <tr0ub4dor&3>",
        '{"password": <"open sesame">}',
        "The password for the router is <hunter2>, I think",
        "My password is <swordfish>.",
        "passwords: <2fast 4you> $400",
        "account <31926819>,2027-01-06",
        "PIN: <4821>",
        "postgres://app:<s3cret>@localhost/shop",
        "密码是<abc123>，300元",
        "wifi密码是<abc123>然后花了300元",
        "密码：<芝麻开门>。明天再改",
        "银行卡密码<882211>",
    ],
)
def test_a_private_detail_is_hidden_whole_and_the_rest_is_sent(marked):
    redactor, text = Redactor(), re.sub("[<>]", "", marked)
    hidden = redactor.hide(text)
    assert re.sub(r"\[[A-Z]+_1\]", "<>", hidden) == re.sub("<.*>", "<>", marked)
    assert redactor.restore(hidden) == text


@pytest.mark.parametrize(
    "text",
    [
        "The flat costs 12000000, or 12\u00a0500\u00a0000 with the garage",
        "The account is $12000000 short, and the account balance is 25000000",
        "Opened the account 2027-01-06, closed the account 06-02-2027",
        "My account number changed on 2027-01-06",
        "账户里有12000000元，账号卖了15000000元，2027年1月6日",
        "From 2024-03-19 2024-03-20 10:00, order 20270106",
        "The fy24 plan will cost more than that",
        "The password is too short, so I bought a password manager for $36",
        "Changed my password 2027-01-06",
        "忘了密码，花了300元",
        "See projects/Garden/plans/spring/2027/budget",
    ],
)
def test_prices_dates_and_plain_words_are_sent(text):
    assert Redactor().hide(text) == text


PIECES = ["password: ", "密码是", "account ", "31926819", " ", "\n", "a", "é@b.co", '"', AWS_SECRET]


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.lists(st.sampled_from([*PIECES, "-----BEGIN PRIVATE KEY-----", "://a:", "@"])))
def test_whatever_is_hidden_comes_back(pieces):
    redactor, text = Redactor(), "".join(pieces)
    assert redactor.restore(redactor.hide(text)) == text
