"""Undo says what it took, hides it everywhere, and can be taken back or made final."""

import io

import pytest

from journal_bot.backup import rotation
from journal_bot.store import OWNER
from journal_bot.store.messages import Incoming
from journal_bot.store.models import User
from journal_bot.transfer.exports import export
from tests.support.traces import SECRET, holders


def test_an_old_voice_note_comes_back_whole(diary):
    diary.write(f"{SECRET}, 70% sure #money", file_kind="voice", file_id="audio")
    sent, before = diary.last_sent, diary.journal.entries.where()
    diary.now = diary.now.replace(month=3)
    said = diary.tap("Undo")
    assert "#1" in said and SECRET in said and "voice" in said

    diary.write("Sold the car")
    diary.write("/forget 2")
    diary.tap("Forget it")
    diary.press("recorder", "bring back:1", user=diary.store.users.add(User(invited=True)).id)
    assert diary.journal.entries.count() == 0

    diary.tap("Bring it back", times=2)
    assert diary.journal.entries.where() == before
    assert (diary.settings.data_dir / diary.journal.attachments.first().path).read_text() == "audio"
    assert SECRET in diary.write("/recall savings")
    diary.write("He paid", reply_to=sent)
    assert diary.journal.notes.first().entry_id == 1


def test_a_file_that_was_not_fetched_yet_is_fetched_when_it_comes_back(diary):
    photo = Incoming(bot="recorder", at=diary.now, file_kind="photo", file_id="tiles")
    diary._run(OWNER, [photo, Incoming(bot="recorder", at=diary.now, text="/undo")])
    diary.tap("Bring it back")
    assert (diary.settings.data_dir / diary.journal.attachments.first().path).read_text() == "tiles"


def test_it_names_each_message_that_was_added(diary):
    diary.write("Taking the Lisbon job. " + "It pays well. " * 30)
    diary.write("And selling the car")
    diary.press("recorder", "join:2:1")
    said = diary.write("/undo")
    assert "2 of its messages" in said and "Lisbon" in said and "selling the car" in said


def test_an_undone_entry_is_nowhere_to_be_seen(diary):
    diary.write(f"{SECRET}, 70% sure. Check in 2 days", file_kind="photo", file_id="Quillon")
    diary.write("/recall savings")
    diary.tap("Undo")
    said = [diary.write(command) for command in ("/entries", "/open", "/stats", "/recall savings")]
    said += [diary.wait(days=3), diary.answer("/review")]
    assert "Quillon" not in "".join(said)
    for format in ("json", "csv"):
        export(diary.store, OWNER, format, out := io.BytesIO())
        assert b"Quillon" not in out.getvalue()


@pytest.mark.parametrize(("which", "button"), [("1", "Forget it"), ("all", "Erase everything")])
def test_an_undone_entry_can_be_forgotten(diary, which, button):
    diary.write(SECRET, file_kind="photo", file_id="Quillon")
    rotation.back_up(diary.store)
    diary.tap("Undo")
    rotation.back_up(diary.store)
    diary.write(f"/forget {which}")
    diary.tap(button)
    diary.tap("Bring it back")
    assert holders(diary.settings.data_dir, "Quillon") == []
