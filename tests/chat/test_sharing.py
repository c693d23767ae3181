import pytest

from journal_bot.backup import rotation
from journal_bot.store.models import User
from tests.support.stories import MOVER, MOVER_AGAIN, SECOND
from tests.support.traces import holders


@pytest.fixture
def guest(diary):
    diary.store.users.update(diary.journal.user, name="Ana", invited=True)
    diary.keep_card(*MOVER)
    return diary.store.users.add(User(name="Bo", invited=True)).id


def share(diary):
    diary.write("/cards 1")
    shown = diary.tap("Share")
    diary.tap("Share it")
    return shown


def test_someone_alone_is_offered_nothing(diary):
    diary.keep_card(*MOVER)
    diary.write("/cards 1")
    assert "Share" not in diary.labels


def test_nothing_is_shared_until_the_second_tap(diary, guest):
    diary.write("/cards 1")
    diary.tap("Share")
    assert diary.write(MOVER_AGAIN, user=guest) == "Noted"
    diary.write("/note 1 lesson: Brannigan is a crook")
    assert "no longer applies" in diary.tap("Share it")


def test_the_others_get_exactly_what_was_shown_and_never_the_entry(diary, guest):
    _, lesson = share(diary).split("\n\n")
    assert lesson.startswith("Shared by Ana:") and "A phone quote" in lesson and "$" not in lesson
    assert diary.write(MOVER_AGAIN, user=guest) == f"Noted\n{lesson}"
    assert diary.write("/recall phone quote", user=guest).endswith(lesson)
    assert "Shared by" not in diary.write("/recall phone quote")
    diary.tap("Not relevant", user=guest)
    diary.wait(days=5)
    assert "Shared by" not in diary.write(MOVER_AGAIN, user=guest)


def test_ones_own_lesson_comes_first(diary, guest):
    share(diary)
    diary.write(SECOND[0], user=guest)
    for words in ("/review", *SECOND[1:], "save"):
        diary.answer(words, user=guest)
    said = diary.write(MOVER_AGAIN, user=guest)
    assert "You learned" in said and "Shared by" not in said
    said = diary.write("/recall phone quote", user=guest)
    assert said.index("You learned") < said.index("Shared by")


def test_unsharing_withdraws_it(diary, guest):
    share(diary)
    diary.tap("Stop sharing")
    assert "Shared by" not in diary.write("/recall phone quote", MOVER_AGAIN, user=guest)


def test_forgetting_withdraws_it_from_every_file(diary, guest):
    share(diary)
    assert "Shared by" in diary.write("/recall stairs", user=guest)
    rotation.back_up(diary.store)
    diary.write("/forget 1")
    diary.tap("Forget it")
    assert holders(diary.settings.data_dir, "isn't a price") == []
    assert "Shared by" not in diary.write("/recall stairs", user=guest)
