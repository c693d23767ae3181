"""What people type where a button was offered, and what must not be lost when they do."""

from datetime import date, timedelta

import pytest

from tests.support.stories import MOVER, MOVER_AGAIN

SURE_MOVER = "Took the cheaper mover, expect to be done by noon, 70% sure"
LOGO = "told marco the logo is done by thursday, 80% sure"


def at_a_draft(diary, entry=MOVER[0]):
    diary.write(entry)
    diary.answer("/review")
    diary.answer(MOVER[1])
    diary.answer(MOVER[2])


def card(diary):
    return diary.journal.cards.get(1)


@pytest.mark.parametrize("words", ["yep looks right, save that", "all good", "行 就这么存"])
def test_approving_a_draft_saves_it(diary, words):
    at_a_draft(diary)
    diary.answer(words)
    assert (card(diary).state, card(diary).lesson) == ("saved", "A phone quote isn't a price")


def test_one_message_can_score_the_forecast_and_save(diary):
    at_a_draft(diary, SURE_MOVER)
    diary.answer("no it didnt come true, save it")
    assert (diary.journal.entries.get(1).outcome, card(diary).state) == ("no", "saved")


def test_a_card_can_be_refused_in_words(diary):
    at_a_draft(diary)
    assert "No card" in diary.answer("nah dont bother with a card for this one")


def test_a_complaint_about_the_draft_opens_edit(diary):
    at_a_draft(diary)
    diary.answer("the pattern is wrong, should be rushing")
    assert "Pattern" in diary.labels


def test_a_chinese_edit_replaces_its_field(diary):
    at_a_draft(diary)
    diary.answer("行动改成 先要书面报价")
    assert card(diary).action == "先要书面报价"


def test_the_guess_at_better_or_worse_follows_the_users_yes_or_no(diary):
    diary.write("trying the four day week, expect the same output, 70% sure")
    diary.answer("/review")
    diary.answer("it was a strange month")
    diary.answer("idk")
    assert "Worse than expected" in diary.tap("Didn't")


@pytest.mark.parametrize(
    ("words", "outcome"),
    [
        ("no, took nearly twice that", "no"),
        ("nope hes still asking for changes, another week at least", "no"),
        ("yes! sent it over on the tuesday", "yes"),
    ],
)
def test_a_yes_or_no_with_its_story_answers_did_it_come_true(diary, words, outcome):
    diary.write(LOGO)
    assert "Did it come true?" in diary.wait(days=3)
    diary.answer(words)
    entry = diary.journal.entries.get(1)
    assert (entry.outcome, entry.revisit_on) == (outcome, None)
    assert words in [note.text for note in diary.journal.notes.on(entry)]


def test_a_long_answer_that_sounds_like_stopping_still_reaches_the_card(diary):
    diary.write("said id do the allotment logo for free, shouldnt take long")
    diary.answer("/review")
    diary.answer("9 hours so far. thats it, im done, no more free jobs this year")
    diary.answer("idk")
    assert "9 hours" in " ".join(filter(None, card(diary).fields().values()))


def test_the_length_of_a_pause_moves_no_entry(diary):
    diary.write(MOVER[0])
    diary.answer("/review")
    diary.tap("Too early")
    back_on = diary.journal.entries.get(1).revisit_on
    diary.answer("/pause")
    diary.answer("3 weeks")
    assert diary.journal.user.paused_until == date(2027, 1, 25)
    assert diary.journal.entries.get(1).revisit_on == back_on


def test_a_correction_added_to_an_entry_leaves_its_date_and_is_no_result(diary):
    diary.write("quoted the dentist 500 for the site. check in 2 weeks")
    diary.write("oops i meant 650 not 500")
    assert "Added to “Quoted the dentist" in diary.tap("Add to previous")
    entry = diary.journal.entries.get(1)
    assert (entry.due_on, entry.confidence) == (date(2027, 1, 18), None)
    assert "650" in diary.answer("/review") and "The result isn't in yet" in diary.last.text


def test_an_entry_is_not_parked_before_it_is_due(diary):
    diary.write("putting 2k in the index fund. check in 6 months")
    diary.answer("/review")
    for _ in range(5):
        assert "Parked" not in diary.wait(days=7)
    assert diary.journal.entries.get(1).status == "open"


def test_once_the_choice_is_made_the_dithering_is_not_reviewed(diary):
    diary.write("cant decide if i should renew the coworking desk")
    diary.write("cant decide whether to get a dog")
    diary.wait(hours=5)
    diary.write("ok not renewing the coworking desk")
    assert [each.status for each in diary.journal.entries.where()] == ["note", "open", "open"]


def test_a_question_does_not_become_a_stop_rule(diary):
    diary.write("cant decide whether to take the 3 year lease")
    assert "3 year lease" in diary.tap("Think it through")
    diary.write("stay month to month")
    diary.write("what did i learn about leases")
    assert diary.journal.notes.first(topic="stop rule").text == ""


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ("表妹要借一万 说年底还 借了", "表妹要借一万"),
        ("gallery wants a piece by june, said yes", "allery wants a piece"),
    ],
)
def test_a_title_keeps_its_subject(diary, text, title):
    diary.write(text)
    diary.write("what did i decide last week")
    assert title in diary.write("/entries") and "week" in diary.last.text


def test_each_reminder_counts_as_one_more_time(diary):
    diary.keep_card(*MOVER)
    said = []
    for _ in range(3):
        diary.now += timedelta(days=4)
        said.append(diary.write(MOVER_AGAIN))
    assert ["time." in said[0], "Third time." in said[1], "Fourth time." in said[2]] == [
        False,
        True,
        True,
    ]


def test_a_summary_early_in_the_month_covers_the_last_thirty_days(diary):
    diary.write(MOVER[0], at=diary.now - timedelta(days=10))
    assert "1 decision" in diary.write("summarise my month")


def test_a_picture_added_by_an_edit_is_kept(diary):
    diary.write("going with the green tiles")
    edit = {"edited": True, "message_id": diary.last_sent, "file_kind": "photo", "file_id": "tiles"}
    diary.write("going with the green tiles", **edit)
    diary.write("going with these green tiles", **edit)
    [file] = diary.journal.attachments.where()
    assert (diary.settings.data_dir / file.path).read_bytes() == b"tiles"
