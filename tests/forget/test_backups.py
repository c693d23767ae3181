"""Forgetting takes one entry out of each backup, and nothing else."""

import shutil
import sqlite3
from contextlib import closing

from journal_bot.backup import rotation
from journal_bot.cards import team
from journal_bot.journal import moves
from journal_bot.store import OWNER
from journal_bot.store.models import Card, User
from tests.support.backups import restore
from tests.support.traces import SECRET, holders, texts_in


def forget(diary, id, **who):
    diary.write(f"/forget {id}", **who)
    return diary.tap("Forget it", **who)


def left(diary):
    return holders(diary.settings.data_dir, "Quillon")


def test_entries_that_only_a_backup_has_stay_with_their_files(diary):
    diary.write(SECRET, file_kind="photo", file_id="Quillon")
    manual = rotation.back_up(diary.store)
    diary.write("Chose these tiles", file_kind="photo", file_id="tiles")
    set_aside = restore(diary, manual).set_aside
    renamed = shutil.copy(set_aside, manual.with_name("keep.bak"))

    assert "copy may remain" not in forget(diary, 1)
    assert left(diary) == [] and texts_in(manual) == []
    assert texts_in(set_aside) == texts_in(renamed) == ["Chose these tiles"]
    assert restore(diary, set_aside).missing_attachments == 0


def test_a_file_that_cannot_be_cleaned_stays_and_is_named_to_the_owner_alone(diary):
    guest = diary.store.users.add(User(invited=True)).id
    diary.write(SECRET, user=guest)
    backup = rotation.back_up(diary.store)
    content = b"damage" + backup.read_bytes()[6:]
    broken = backup.with_name("20270101T000000Z-unreadable.db")
    broken.write_bytes(content)

    forget(diary, 1, user=guest)
    said = {user: reply.text for user, _, reply in diary.shown}
    assert "copy may remain" in said[guest] and broken.name not in said[guest]
    assert str(broken) in said[OWNER] and "Quillon" not in said[OWNER]
    assert broken.read_bytes() == content and left(diary) == [broken.name]


def test_one_from_a_newer_version_is_cleaned_as_far_as_is_known(diary):
    diary.write(SECRET, "Sold the car")
    backup = rotation.back_up(diary.store)
    with closing(sqlite3.connect(backup)) as db:
        db.execute("PRAGMA journal_mode = WAL")
        db.execute("INSERT INTO _sqlite_migrations VALUES (NULL, 'journal', 'm999_next', '')")
        db.commit()
    assert backup.name in forget(diary, 1)
    assert texts_in(backup) == ["Sold the car"] and left(diary) == []


def test_the_same_number_in_a_lost_databases_backup_is_another_entry(diary):
    diary.write("Sold the car")
    backup = rotation.back_up(diary.store)
    diary._stop()
    for file in diary.settings.data_dir.glob("journal.db*"):
        file.unlink()
    diary._start()
    diary.wait(days=1)
    diary.write(SECRET)
    forget(diary, 1)
    assert texts_in(backup) == ["Sold the car"]


def test_words_that_were_in_other_rows_then(diary):
    diary.write("Sold the car")
    diary.wait(minutes=20)
    diary.write(SECRET, reply_to=diary.last_sent)
    as_a_note = rotation.back_up(diary.store)
    with diary.store.transaction():
        moves.detach(diary.journal, diary.journal.notes.first())
    diary.wait(minutes=1)
    diary.write("Quillon signed nothing")
    apart = rotation.back_up(diary.store)
    diary.press("recorder", "join:3:2")

    assert "now part of #2" in diary.write("/forget 3")
    forget(diary, 2)
    assert left(diary) == [] and texts_in(as_a_note) == texts_in(apart) == ["Sold the car"]


def test_an_entry_that_is_left_only_in_backups_can_be_forgotten_or_erased(diary):
    diary.write(SECRET, "Sold the car")
    backup = rotation.back_up(diary.store)
    diary.journal.entries.delete()  # as Undo did in the first release
    guest = diary.store.users.add(User(invited=True)).id
    assert "no entry 1" in diary.write("/forget 1", user=guest)

    forget(diary, 1)
    assert left(diary) == [] and texts_in(backup) == ["Sold the car"]
    assert "no entry 1" in diary.write("/forget 1")
    diary.write("/forget all")
    diary.tap("Erase everything")
    assert texts_in(backup) == []


def test_a_shared_lesson_goes_from_the_teams_backup_too(diary):
    diary.write(SECRET)
    card = diary.journal.cards.add(Card(id=1, state="saved", lesson="Never lend to Quillon"))
    team.share(diary.store, diary.journal, card)
    rotation.back_up(diary.store)
    forget(diary, 1)
    assert left(diary) == []
