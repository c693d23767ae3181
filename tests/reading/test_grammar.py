"""The worth of a phrase. Everything is written on Wednesday 6 January 2027."""

from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from journal_bot.cards.quantities import gap_in_numbers
from journal_bot.clock import WeeklyTime
from journal_bot.reading import grammar
from journal_bot.reading.grammar.numerals import number

TODAY = date(2027, 1, 6)


def cases(table):
    """Each line is a value, a colon, and the phrases that give it."""
    rows = (line.strip().split(": ", 1) for line in table.strip().splitlines())
    return [(phrase, value) for value, phrases in rows for phrase in phrases.split(" · ")]


def marked(text):
    """The text without its [brackets], and the span that they mark: all of it if none."""
    plain = text.replace("[", "").replace("]", "")
    return plain, (text.index("["), text.index("]") - 1) if "[" in text else (0, len(text))


def day(written):
    if written != "none":
        return date.fromisoformat(written if len(written) == 10 else f"2027-{written}")
    return None


DUE = """
    01-06: tonight · eod · by end of day · 今晚
    01-07: tmrw · tomorrow at 5pm · 明天中午前 · [tomorrow] after lunch
    01-08: by Friday · this friday · eow · eod friday · 周五 · in 48 hours · thursday or friday
    01-08: it comes back [friday] · [friday] second opinion · 赚了两万 [周五]看 · 这周五之前
    01-09: 3日后 · 三天内 · 大后天
    01-10: this weekend · 这周末 · 這禮拜天 · this week
    01-11: til monday · 下周一 · 下周一下午
    01-13: next week · nextweek · wednesday · 下周 · [下周]一定搞定 · a week
    01-15: next Friday · 下周五 · 下个星期五 · 月中 · a week on friday · friday next week
    01-20: in 2 weeks · in2weeks · 两周后 · a fortnight · a couple of weeks · a week or two
    01-20: by the 20th · 10 business days · 下下周三 · check in [2] weeks · should last [2 weeks]
    01-21: 半个月 · half a month
    01-27: 2-3 weeks · two to three weeks · 两三周 · 腊月二十
    01-31: eom · at the end of the month · 月底 · in January · last day of the month
    01-31: 投五万[月底]看
    01-22: the 22nd of the month
    02-01: first of the month · 1 Feb
    02-06: next month · 春节 · 过年 · 年前 · in the first month
    02-10: 下个月10号 · 下个月十号
    02-15: mid feb · mid-February · 下个月十五 · Feb. 15
    02-17: 6wks · six weeks from now
    02-20: in 1 month and 2 weeks · 20th of next month · 20th of [next month]
    02-21: 一个半月 · a month and a half · one and a half months
    03-01: in March · the first Monday of March · the first [Monday] of March · 三月的第一个周一
    03-13: two days before March 15 · two days before [March 15] · 3月15日前两天
    03-15: on March 15 · 2027-03-15 · 15/03/2027 · 3/15/27 · 3/15 · ３月１５日
    03-15: Monday, March 15, 2027
    03-15: on [March] 15 · 15th of march · 二〇二七年三月十五日
    03-26: last Friday of March
    03-28: easter
    03-31: by March · by end of march · by [end of mar]ch · 三月底 · eoq · 一季度 · through march
    03-31: 100 users [by March] 70% · [by march] 4 to 1
    04-02: the friday after easter
    04-05: early april · 清明
    04-06: 仨月 · next quarter · 三個月後
    05-06: 五一之后
    06-09: 端午
    06-18: 618
    06-21: by summer
    06-30: Q2 · 上半年
    09-15: 中秋
    10-01: 国庆前 · 十一之前
    10-31: halloween
    11-11: 双十一
    11-25: thanksgiving
    12-25: by christmas
    12-31: eoy · 年底 · year-end · 年内
    2028-01-01: new year · 元旦
    2028-01-06: next year · this time next year
    2028-07-06: 一年半 · 18 months
    2029-03-01: 后年三月
    2032-01-06: in like 5 years
    none: 03/04 · 03/04/2027 · February 30 · 31/02/2027 · in a few weeks · 十几天 · every [friday]
    none: two days before the wedding · [two days] before the wedding · the [friday] after the exam
    none: within [3 days] of the launch · 婚礼前[两天] · the first week of term
    none: a few days after easter
    none: yesterday · last friday · 2 weeks ago · 2026-03-15 · since march · in 0 days
    none: in 9000 years
    none: by my 17th birthday · by end of the tax year · the sixth Monday of March · spring break
"""


@pytest.mark.parametrize(("text", "meant"), cases(DUE))
def test_the_day_to_ask(text, meant):
    assert grammar.due_day(*marked(text), TODAY) == day(meant)


@pytest.mark.parametrize(
    ("today", "text", "meant"),
    [
        ("2026-12-28", "two weeks after christmas", "01-08"),
        ("01-31", "the 30th", "03-30"),
        ("01-31", "end of the month", "01-31"),
        ("01-09", "this weekend", "01-10"),
        ("01-09", "end of the week", "01-10"),
        ("01-09", "5 business days", "01-15"),
        ("01-20", "月初", "02-04"),
        ("03-10", "next march", "2028-03-01"),
    ],
)
def test_the_day_to_ask_depends_on_today(today, text, meant):
    assert grammar.due_day(*marked(text), day(today)) == day(meant)


PAST = """
    01-06: this morning
    01-05: Yesterday · last night · 昨天
    01-04: Last Monday · on monday · 前天 · the day before yesterday
    2026-12-28: 上周一 · on Dec 28
    2026-12-30: 上周三 · a week ago · last week
    2024-01-06: 3 years ago · 三年前
    none: tomorrow · in 2 weeks · on March 15 · a few days ago
"""


@pytest.mark.parametrize(("text", "meant"), cases(PAST))
def test_the_day_of_a_decision(text, meant):
    assert grammar.past_day(*marked(text), TODAY) == day(meant)


PERIODS = """
    2026-03-01 2026-03-31: last March · in march · 去年三月
    2024-07-01 2024-07-31: 2024年7月 · July 2024 · [July 2024] may be
    01-01 01-06: this year · my month · 今年
    2026-12-28 01-03: 上周 · last week
    2026-12-16 01-06: past 3 weeks · the last three weeks · 最近三周
    2026-11-01 01-06: since november · 11月以来 · after october
    2026-03-01 2026-05-31: from march to may · 3月到5月 · last spring
    none: next month · before march · last term
"""


@pytest.mark.parametrize(("text", "meant"), cases(PERIODS))
def test_the_period_of_a_question(text, meant):
    expected = None if meant == "none" else tuple(map(day, meant.split()))
    assert grammar.period(*marked(text), TODAY) == expected


FIGURES = """
    0.75: 75% · [75] percent · seventy [five] percent · ７５％ · 3 to 1 · 七八成 · 七[八成] · 70-80%
    0.8: 80 · 8成 · eighty · 挣四万[八成]
    0.6: 60/40 · [60]/40 · 六四开 · 六四開 · sixty forty
    0.7: 70-30 · 7/10 · p=0.7 · 七成 · 百分之七十 · [七成]两边都行
    0.5: fifty fifty · coin flip · 五五开 · 一半一半 · 40-60%
    0.9: 9 times out of 10
    0.25: 1 in 4 · 3:1 against
    0.95: 九成五
    0.85: 八九成 · 十有八九 · 八成半
    0.65: 六到七成 · 60 to 70 percent
    none: 150% · [150]% · 7 · $80 · 15/03/2027 · 12/10 · pretty sure · 1 in 0
"""


@pytest.mark.parametrize(("text", "meant"), cases(FIGURES))
def test_how_sure(text, meant):
    assert grammar.confidence(*marked(text)) == (None if meant == "none" else float(meant))


def test_every_candidate_is_offered():
    text = "Should have gone in October. 20% off, 60/40 it lasts til next Friday"
    assert [text[a:b] for a, b in grammar.time_phrases(text)] == ["in October", "til next Friday"]
    assert [text[a:b] for a, b in grammar.figures(text)] == ["20%", "60/40"]


NUMERALS = """
    23000: 2万3 · 2.3万 · 两万三 · 23k · 23,000 · twenty-three thousand
    3500: 三千五 · 三千五百 · three thousand five hundred
    3005: 三千零五
    3: 仨
    115: 一百一十五 · a hundred and fifteen
    120000: 十二万
"""


@pytest.mark.parametrize(("text", "meant"), cases(NUMERALS))
def test_numerals(text, meant):
    assert number(text) == int(meant)


@pytest.mark.parametrize(
    ("text", "tags"),
    [
        ("Took it #Work (#side-project)", ["work", "side-project"]),
        ("＃生活 #话题#内容，买了基金#投資", ["生活", "话题", "投資"]),
        ("Fixed issue #12 in C#, see https://example.com/#usage, colour #ff0000", []),
        ("`#define` [[#Budget]] [why](#reasons)\n```\n#include\n```\n#kept", ["kept"]),
    ],
)
def test_tags(text, tags):
    assert [name for name, _ in grammar.find_tags(text)] == tags


EXPLICIT = """
    01-20 0.7 -: Took it, 70% sure. Check in 2 weeks · 换了，七成把握，两周后复盘
    01-20 0.7 -: Took it (confidence 7/10). In 2 weeks remind me · took it p=0.7 revisit in 2 weeks
    01-31 none -: 先不买，月底回顾 · Kept it, review at the end of the month
    03-01 none -: Sold it, check in March
    none none -: Flight on March 15, 70% off · not 100% sure · he's 90% sure
    none none -: Sold it, check #friday
    none none -: My performance review on March 15 · 70% sure, no, 80% sure · ok · 03/04/2027
    none 0.8 values: 80% · 80 · 8/10 · 八成 · 80% sure #work
    01-27 none values: in 3 weeks · Jan 27 · ask me in 3 weeks.
    01-15 0.6 values: 60/40, next friday · 下周五再问，六成把握
    none none values: #work
"""


@pytest.mark.parametrize(("text", "meant"), cases(EXPLICIT))
def test_explicit_forms_need_no_encoder(text, meant):
    due, sure, says = meant.split()
    reading = grammar.explicit(text, TODAY)
    assert reading.due_on == day(due)
    assert reading.confidence == (None if sure == "none" else float(sure))
    assert (reading.says or "-") == says


ONLY = """
    01-20: 2 weeks · for two weeks
    03-01: until March
    01-31: 到月底
    none: 2 weeks of rest · forever · yesterday · 2 · 3 days ago
"""


@pytest.mark.parametrize(("text", "meant"), cases(ONLY))
def test_a_text_that_is_only_a_day(text, meant):
    assert grammar.only_day(text, TODAY) == day(meant)


PIECES = (
    "in|by|before|after|of|the|next|last|first|half|a|and|or|to|end|mid|week|month|year|weekend|"
    "business days|friday|march|easter|today|eod|ago|0|2|15|31|2027|99999999999|1.5|3/15|0/0|%|-|,"
    "|下|上|个|周|月|年|底|前|后|半|十|三|七八|万|第|号|腊月|初|春节|清明|成|开|分之|check|sure|#"
)


@settings(max_examples=400, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PIECES.split("|")), max_size=7), st.sampled_from(["", " "]))
def test_any_mix_of_words_gives_a_sound_value_or_none(pieces, gap):
    text = gap.join(pieces)
    for span in [(0, len(text)), *grammar.time_phrases(text), *grammar.figures(text)]:
        assert (grammar.due_day(text, span, TODAY) or TODAY) >= TODAY
        assert (grammar.past_day(text, span, TODAY) or TODAY) <= TODAY
        first, last = grammar.period(text, span, TODAY) or (TODAY, TODAY)
        assert first <= last <= TODAY
        assert 0 <= (grammar.confidence(text, span) or 0) <= 1
    assert (grammar.explicit(text, TODAY).due_on or TODAY) >= TODAY


@pytest.mark.parametrize(
    ("expected", "actual", "gap"),
    [
        ("2 weeks of work", "It took 5 weeks.", "2 weeks → 5 weeks"),
        ("预计八百块", "花了一千一百块", "八百块 → 一千一百块"),
        ("to save $200", "I save $50", "$200 → $50"),
        ("done in 3 weeks", "It was 2 weeks late", None),
        ("done in 3 weeks", "Slipped by 2 weeks", None),
        ("done in 3 weeks", "Gave up, 2 weeks in", None),
        ("about $400", "They refunded $50", None),
        ("to save $200", "It cost $500", None),
        ("预计800块", "多花了200块", None),
    ],
)
def test_a_gap_is_only_between_two_figures_for_one_thing(expected, actual, gap):
    assert gap_in_numbers(expected, actual) == gap


def test_midnight_on_sunday_night_is_the_start_of_monday():
    assert str(WeeklyTime.parse("周日晚上12点")) == "mon 00:00"
    assert str(WeeklyTime.parse("周日下午12点")) == "sun 12:00"
