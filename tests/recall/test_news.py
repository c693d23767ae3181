"""Which decision a result is about, and whether a message is a result at all."""

import pytest

from journal_bot.journal import entries
from journal_bot.reading import reader
from journal_bot.recall import news

DECISIONS = [
    "hired the nanny from the facebook group, starts monday",
    "offering 310k on the flat in Leith, think they'll take it",
    "switching our coffee beans to Hartwell's, they're 15% cheaper",
    "报了周六的驾照路考，应该能过",
]


@pytest.fixture
def diary(diary, real_embedder):
    for text in DECISIONS:
        diary.write(text)
        diary.wait(hours=5)
    return diary


def record(diary, text, kind, **shares):
    """As if the reader had been this unsure."""
    reading = reader.read(text, diary.now.date())
    reading = reading.model_copy(update={"kind": kind, "kinds": shares, "confidence": 0.7})
    return entries.record(diary.journal, text, diary.now, reading)


def settle(diary, entry):
    likely = news.subjects(entry, news.candidates(diary.journal, entry))
    news.place_news(diary.journal, entry, likely)
    return diary.journal.entries.get(entry.id)


@pytest.mark.parametrize(
    ("text", "about"),
    [
        ("the babysitter quit by text", 1),
        ("they accepted 310k!!", 2),
        ("hartwells turned out bitter, two complaints already", 3),
        ("路考挂了，倒车压线", 4),
    ],
)
def test_a_result_finds_its_decision_by_meaning_name_or_figure(diary, text, about):
    assert settle(diary, record(diary, text, "result", result=1)).result_of == about


def test_of_two_alike_the_one_that_is_due_is_offered_first_and_neither_is_joined(diary):
    diary.write("applied for the grant. check in 9 days")
    diary.write("applied for the grant. check in 12 days")
    diary.wait(days=9)
    entry = settle(diary, record(diary, "got the grant", "result", result=1))
    assert (entry.result_of, entry.status) == (5, "note")


def test_a_good_match_makes_a_doubtful_decision_a_result(diary):
    text = "Hartwell's coffee beans are working out, 15% cheaper"
    entry = record(diary, text, "decision", decision=0.3, result=0.7)
    assert news.might_be_news(entry)
    entry = settle(diary, entry)
    assert (entry.kind, entry.result_of, entry.status) == ("result", 3, "done")
    assert entry.confidence is entry.forecast is None


@pytest.mark.parametrize(("kind", "status"), [("other", "note"), ("decision", "open")])
def test_a_doubtful_result_that_fits_nothing_is_what_else_it_might_be(diary, kind, status):
    entry = record(diary, "the moon is huge tonight", "result", result=0.55, **{kind: 0.45})
    weak_match = news.Subject(diary.journal.entries.get(1), 0.1)
    assert news.place_news(diary.journal, entry, [weak_match]) == []
    assert (entry.kind, entry.status, entry.result_of) == (kind, status, None)


def test_a_plain_decision_and_one_that_the_user_named_are_not_compared(diary):
    assert not any(map(news.might_be_news, diary.journal.entries.where()))
    entry = record(diary, "Hartwell's beans again", "decision", decision=0.3, result=0.7)
    entries.make_decision(diary.journal, entry)
    assert not news.might_be_news(entry)


def test_an_unmistakable_form_makes_a_decision(diary):
    diary.write("the nanny quit by text. 70% sure. check in 2 days")
    entry = diary.journal.entries.last()
    assert (entry.kind, entry.confidence) == ("decision", 0.7)
    assert (entry.due_on - diary.now.date()).days == 2


def test_a_decision_read_by_an_earlier_release_is_still_found_by_meaning(diary):
    for entry in diary.journal.entries.where():
        diary.journal.entries.update(entry, reading=entry.reading.model_copy(update={"gist": ""}))
    assert settle(diary, record(diary, "the babysitter quit", "result", result=1)).result_of == 1
