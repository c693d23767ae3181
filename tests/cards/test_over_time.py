import pytest

from tests.support.stories import MOVER, MOVER_AGAIN, SECOND

CONTRARY = (
    "Decided to spend a week getting movers to quote in writing",
    "The price was the same as on the phone",
    "A phone quote is a fair price. Don't get stairs and start time in writing",
)


@pytest.fixture
def diary(diary):
    diary.keep_card(*MOVER)
    diary.wait(days=5)
    return diary


def states(diary):
    return [card.state for card in diary.journal.cards.where()]


def test_a_repeat_is_offered_as_a_merge_that_keeps_every_entry(diary):
    assert "2 times: Mon 4 Jan, today" in diary.keep_card(*SECOND)
    assert states(diary) == ["saved", "saved"]
    diary.tap("Merge")
    diary.wait(days=5)
    assert "3 times: Mon 4 Jan, Sat 9 Jan, today" in diary.keep_card(*MOVER)
    diary.tap("Merge")
    assert states(diary) == ["merged", "merged", "saved"]
    diary.wait(days=5)
    assert (said := diary.write(MOVER_AGAIN)).count("Fourth time.") == 1
    assert "What happened: They came at 3pm" in said


def test_an_unrelated_card_is_not(diary):
    said = diary.keep_card(
        "Ran in new shoes", "Got blisters", "Always break shoes in before a race"
    )
    assert "already have" not in said


def test_of_two_contrary_cards_the_user_chooses_and_the_archived_one_never_reminds(diary):
    diary.keep_card(*CONTRARY)
    assert "Which stands?" in diary.tap("They disagree")
    diary.tap("New one stands")
    assert states(diary) == ["archived", "saved"]
    diary.wait(days=5)
    assert "isn't a price" not in diary.write(MOVER_AGAIN)
    assert "archived" in diary.write("/recall stairs")


def test_every_change_can_be_viewed_and_restored(diary):
    assert "Lesson: Movers vary" in diary.write("/note 1 lesson: Movers vary")
    assert "Lesson: A phone quote isn't a price" in diary.tap("History")
    diary.tap("Restore")
    assert diary.journal.cards.get(1).lesson == "A phone quote isn't a price"
    assert "Lesson: Movers vary" in diary.tap("History")


def test_the_review_asks_whether_a_lesson_that_was_shown_was_followed(diary):
    diary.write(MOVER_AGAIN)
    diary.answer("/review")
    diary.answer("It went fine")
    assert "I reminded you then: Get stairs and start time" in diary.answer("idk")
    diary.tap("Followed the lesson")
    assert diary.journal.reminders.get(1).followed is True
    diary.tap("Save")
    assert "Times you followed it: 1. Went worse: 0." in diary.write("/cards 1")


def test_a_lesson_that_was_ignored_is_not_offered_for_archiving(diary):
    diary.write(MOVER_AGAIN)
    diary.answer("/review")
    diary.answer("They doubled the price on the day")
    diary.answer("idk")
    diary.tap("Didn't follow")
    assert "Still worth keeping?" not in diary.tap("Save")
    assert "Times you didn't: 1. Went worse: 1." in diary.write("/cards 1")


def test_a_merge_does_not_turn_a_failure_into_a_good_habit(diary):
    diary.keep_card(*SECOND)
    diary.write("/note 1 pattern: -", "/note 2 pattern: Checked first")
    diary.tap("Merge")
    assert "Checked first" not in diary.write("/patterns")


def test_once_a_quarter_a_stale_or_rejected_card_is_offered_for_a_clean_up(diary):
    def finish_a_review():
        diary.write("Bought a hat")
        diary.answer("/review")
        while "Done" not in (said := diary.tap("Skip")):
            pass
        return said

    assert "Still worth keeping?" not in finish_a_review()
    diary.write(MOVER_AGAIN)
    diary.tap("Not relevant")
    assert "Still worth keeping?" in finish_a_review()
    assert "Still worth keeping?" not in finish_a_review()
    diary.wait(days=1)
    diary.tap("Rewrite")
    assert "Lesson: Quotes drift" in diary.answer("Quotes drift")
    diary.wait(days=100)
    assert "Still worth keeping?" not in finish_a_review()
    diary.wait(days=300)
    assert "Still worth keeping?" in finish_a_review()
    diary.tap("Archive")
    assert states(diary) == ["archived"]
