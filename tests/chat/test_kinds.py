"""Each kind of message to the recorder, typed as people type."""

from datetime import date

import pytest

from journal_bot.encoder import download
from tests.support.traces import holders

OFFER = (
    "making an offer to dan for head of sales. great in the room, skipping refs. "
    "75% hes closed 2 deals by end of march"
)
NANNY = "hired the nanny from the facebook group, starts monday. she should last the year"


def entry(diary, id=1):
    return diary.journal.entries.get(id)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (OFFER, "Noted · 75% · I'll ask on 31 Mar"),
        ("进了两百斤车厘子 七八成能卖完 月底看", "记下了 · 75% · 1月31日周日问你结果"),
        (
            "letting tom go tomorrow. should have done it in october. "
            "expect the team will be relieved",
            "Noted",
        ),
    ],
)
def test_a_decision_is_echoed_in_a_line(diary, text, said):
    assert diary.write(text) == said


def test_a_note_says_so_is_counted_and_is_one_tap_from_a_decision(diary):
    assert diary.write("need milk and wipes") == "Noted, but not as a decision"
    diary.wait(hours=1)
    diary.write(NANNY)
    assert "1 decision, about a minute. 1 note is left out." in diary.answer("/review")
    diary.answer("/stop")
    assert diary.tap("It's a decision") == "Noted"
    assert (entry(diary).kind, entry(diary).status) == ("decision", "open")


def test_the_review_lists_the_notes_that_it_left_out_once(diary):
    diary.write("need milk and wipes")
    assert "1 note is left out" in diary.answer("/review")
    assert "#1 · need milk and wipes" in diary.tap("See notes")
    assert "left out" not in diary.answer("/review")
    diary.tap("#1")
    assert "need milk and wipes" in diary.answer("/review")


def test_news_joins_its_decision_and_is_not_asked_for_again(diary):
    diary.write(OFFER)
    diary.wait(days=1)
    diary.write(NANNY)
    diary.wait(days=3)
    said = diary.write("dan hasnt closed a thing, letting him go")
    assert "Added to “Making an offer to dan" in said and "You were 75% sure: “" in said
    assert (entry(diary, 3).kind, entry(diary, 3).result_of) == ("result", 1)
    assert "did not come true" in diary.tap("Didn't")
    said = diary.answer("/review")
    assert "2 decisions" in said and "dan hasnt closed a thing" in said and "next time" in said
    assert "Actual: Dan hasnt closed a thing" in diary.answer("always ring the refs")


def test_news_in_the_wrong_place_moves_with_two_taps(diary):
    diary.write(OFFER, NANNY)
    diary.wait(days=3)
    assert "Added to “Hired the nanny" in diary.write("nanny quit by text")
    assert "Which decision" in diary.tap("Not about that")
    assert entry(diary, 3).result_of is None
    diary.tap("Making an offer")
    assert entry(diary, 3).result_of == 1


def test_news_also_finds_a_decision_that_has_its_card(diary):
    diary.keep_card(NANNY, "she is often late", "agree the hours in writing")
    diary.wait(days=3)
    assert "Added to “Hired the nanny" in diary.write("nanny quit by text")
    assert "nanny quit by text" in diary.write("/entries 1")
    assert "Nothing to review" in diary.answer("/review")


def test_forgotten_news_leaves_its_decisions_card_too(diary):
    diary.write(NANNY)
    diary.wait(days=3)
    diary.write("the nanny quit by text to join Quillon")
    diary.answer("/review")
    diary.answer("always ring the refs")
    diary.tap("Save")
    assert "Quillon" in diary.journal.cards.get(1).actual
    diary.write("/forget 2")
    diary.tap("Forget it")
    assert holders(diary.settings.data_dir, "Quillon") == [] and diary.journal.cards.get(1).decision


def test_news_with_no_decision_on_file_is_reviewed_by_itself(diary):
    assert diary.write("nanny quit by text").startswith("Noted")
    assert "nanny quit by text" in diary.answer("/review")


def test_change_offers_what_a_decision_lacks_as_taps(diary):
    diary.write("switching to the night shift")
    diary.tap("Change")
    diary.tap("70%")
    assert diary.tap("1 month") == "Corrected · 70% · I'll ask on Wed 3 Feb"
    assert entry(diary).forecast == 0.7


def test_a_reason_or_a_forecast_in_a_reply_is_no_result(diary):
    diary.write("Going with the smaller van, 60% sure it all fits")
    noted = diary.last_id
    diary.write("Reason: it is cheaper", reply_to=noted)
    diary.write("80%", reply_to=noted)
    assert entry(diary).forecast == 0.8
    assert "What happened" in diary.answer("/review")


def test_thinking_it_through_ends_in_a_whole_decision(diary):
    said = diary.write("cant decide whether to take the 3 year lease for the discount")
    assert said == "Kept as still undecided."
    assert "other option" in diary.tap("Think it through")
    assert "six months" in diary.write("stay month to month, costs more but i can walk away")
    assert "Your stop rule" in diary.write("trade drops. if i lose money 2 months running im out")
    diary.tap("70%")
    assert "Taking the one year lease" in diary.write("taking the one year lease")
    kept = entry(diary)
    assert (kept.kind, kept.forecast, kept.due_on) == ("decision", 0.7, date(2027, 7, 4))
    assert diary.journal.entries.count() == 1
    diary.write("/time mon 23:00")
    assert "2 months running" in diary.wait_until("2027-07-04T12:00Z")


def test_someone_still_deciding_is_shown_their_record(diary):
    for number, name in enumerate(["tesla shares", "an index fund", "bitcoin"], 1):
        diary.write(f"putting 2k of savings into {name}, 80% sure its up in a year")
        diary.journal.entries.update(entry(diary, number), outcome="yes" if number == 2 else "no")
    said = diary.write("not sure whether to put my savings into gold or leave them in the bank")
    assert "Your record on money: 80% sure on average, and right 1 times in 3." in said


def test_a_label_typed_to_the_recorder_acts_and_is_kept(diary):
    diary.write("need milk and wipes")
    assert diary.write("it's a decision") == "Noted"
    assert [each.kind for each in diary.journal.entries.where()] == ["decision", "other"]


def test_typing_forget_it_forgets_nothing(diary):
    diary.write(NANNY, "/forget 1")
    diary.write("forget it")
    assert entry(diary).text == NANNY


@pytest.mark.parametrize("words", ["决定辞职", "Atlantis"])
def test_the_question_about_the_city_swallows_nothing(diary, words):
    diary.write("/zone")
    diary.write(words)
    assert entry(diary).text == words


def test_what_came_before_the_encoder_is_read_when_it_arrives(diary, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(download, "is_done", lambda: False)
        assert diary.write("need milk and wipes") == diary.write(OFFER) == "Noted"
        assert diary.write("Took the bus, 70% sure. Check in 2 weeks").count("·") == 2
        diary.write(NANNY + ", 60% she stays til june")
        diary.write("90%", reply_to=diary.last_id)
        assert "4 decisions" in diary.answer("/review")
    diary.catch_up()
    read = [(each.kind, each.forecast) for each in diary.journal.entries.where()]
    assert read == [("other", None), ("decision", 0.75), ("decision", 0.7), ("decision", 0.9)]


def test_a_long_paste_is_one_entry(diary):
    diary.write(*["明天" * 2048] * 12)
    assert len(entry(diary).text) == 12 * 4096 and diary.journal.entries.count() == 1
