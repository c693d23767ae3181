"""What holds for any message at all."""

from datetime import date, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from journal_bot import capture

seeded = settings(derandomize=True, deadline=None, max_examples=300, database=None)
FRAGMENTS = (
    "check in |review on |expect |by |decided |Also |I |not |yesterday|tomorrow|next |last |Friday"
    "|March |Feb 29| weeks| years| ago|end of |the 31st|0|2|13|999|9999|/|-|.|, |\n|1. |2. |%| sure"
    "|confidence |(|)|#|＃|work"
    "|决定|昨天|下周|五|十|两|百|半|个月|后|月|号|底|复盘|成|把握|。|İ|\ud800| "
)
messages = st.lists(st.sampled_from(FRAGMENTS.split("|")), max_size=14).map("".join) | st.text()
ordinary_days = st.dates(date(2000, 1, 1), date(2100, 1, 1))


@seeded
@given(messages, st.dates())
def test_any_text_on_any_day_gives_a_sensible_reading(text, today):
    reading = capture.read(text, today)
    assert reading.decided_on <= today <= (reading.due_on or today)
    assert 0 <= (reading.confidence or 0) <= 1
    assert len(set(reading.tags)) == len(reading.tags)
    assert 0 <= (capture.read_confidence(text) or 0) <= 1
    assert (capture.read_date(text, today) or today) >= today
    assert set(capture.read_correction(text, today) or ()) <= set(vars(reading))
    assert capture.asks_journal(text) in (True, False)


@seeded
@given(messages)
def test_split_decisions_are_verbatim_and_in_order(text):
    position = 0
    for decision in capture.split_decisions(text):
        assert decision in text[position:]
        position = text.index(decision, position) + len(decision)


@seeded
@given(messages)
def test_dropping_the_bookkeeping_adds_no_words(text):
    original = iter(text)
    assert all(letter in original for letter in capture.without_bookkeeping(text).replace(" ", ""))


@seeded
@given(ordinary_days, st.integers(1, 999), st.integers(0, 100))
def test_both_languages_agree(today, days, percent):
    meant = capture.Reading(today, today + timedelta(days), percent / 100, ())
    assert capture.read(f"Sold it, {percent}% sure, check in {days} days", today) == meant
    assert capture.read(f"卖了，{percent}%把握，{days}天后复盘", today) == meant


@pytest.mark.parametrize(
    "repeated", ["a", " ", "1", "#", "一", "and i " * 20 + "go tomorrow ", "昨天" + "想" * 99]
)
def test_a_very_long_message_is_still_read(repeated):
    text = (repeated * 100_000)[:100_000] + ". Sold it, 70% sure"
    assert capture.read(text, date(2027, 1, 6)).confidence == 0.7
