"""One damaged page: the owner hears of it, nothing that arrives is lost, and restore salvages."""

from contextlib import closing

import pytest

from journal_bot.backup import rotation
from journal_bot.cards import team
from journal_bot.forget import rows
from journal_bot.journal import entries
from journal_bot.settings import Settings
from journal_bot.store import Store
from journal_bot.store.models import Card
from tests.support.backups import damage, restore
from tests.support.stories import MOVER
from tests.support.traces import SECRET


def texts(diary):
    return [entry.text for entry in diary.journal.entries.where()]


def restore_after_damage(diary, backup, *where, **more):
    return restore(diary, backup, lambda: damage(diary.settings.data_dir, *where, **more))


def test_the_owner_is_told_once_a_day_that_backups_have_stopped(diary):
    diary.write("Sold the car")
    diary._stop()
    damage(diary.settings.data_dir, "reviewed_weeks")
    diary._start()
    for hours in (0, 1, 24):
        diary.wait(hours=hours)
        diary._runner.run(diary.engine.look_after())
        diary.restart()
    assert sum("journal-bot restore" in reply.text for _, _, reply in diary.shown) == 2


@pytest.mark.parametrize(
    "part", ["entries", "entries_by_status", "links", "users", "facts", "jobs"]
)
def test_restore_keeps_what_is_newer(diary, part):
    diary.write("Sold the car")
    diary.write("Oops")
    backup = rotation.back_up(diary.store)
    diary.press("recorder", "undo:2")
    diary.wait(days=1)
    diary.write(MOVER[0], file_kind="photo", file_id="van")
    diary.write("They came on time", reply_to=diary.last_sent)

    done = restore_after_damage(diary, backup, part)
    assert done.salvaged and "unreadable" in done.set_aside.name and not done.missing_attachments
    assert texts(diary) == ["Sold the car", MOVER[0]]
    assert diary.journal.notes.last().text == "They came on time"
    assert diary.journal.attachments.first().entry_id == 3
    assert MOVER[0][:20] in diary.write("/recall mover")
    diary.press("recorder", "bring back:2")
    assert "Oops" in texts(diary) and rotation.back_up(diary.store)


def test_only_the_rows_of_the_damaged_page_come_from_the_backup(diary):
    def add(numbers):
        with diary.store.transaction():
            for n in numbers:
                entries.record(diary.journal, f"<{n}> " + "x" * 900, diary.now)

    add(range(20))
    backup = rotation.back_up(diary.store)
    add(range(20, 40))
    before = texts(diary)
    diary.store.rewrite()
    restore_after_damage(diary, backup, holding="<10> ")
    assert texts(diary) == before


def test_salvage_does_not_bring_back_what_was_being_forgotten(diary):
    diary.write(SECRET)
    diary.write("Sold the car")
    backup = rotation.back_up(diary.store)
    with diary.store.transaction():
        rows.forget(diary.journal, diary.journal.entries.get(1))
    restore_after_damage(diary, backup, "entries")
    assert texts(diary) == ["Sold the car"]


def test_a_shared_lesson_stays_shared(diary):
    diary.write("Sold the car")
    card = diary.journal.cards.add(Card(id=1, state="saved", lesson="Ask for cash"))
    team.share(diary.store, diary.journal, card)
    restore_after_damage(diary, rotation.back_up(diary.store), "links")
    assert team.journal_of(diary.store).cards.first().lesson == "Ask for cash"


def test_another_journals_rows_are_not_mixed_in(diary, tmp_path):
    with closing(Store(Settings(data_dir=tmp_path / "other", timezone="UTC"))) as other:
        entries.record(other.journal(), "Sold the car", diary.now)
        backup = rotation.back_up(other)
    diary.write("Bought a bike")
    assert not restore_after_damage(diary, backup, "links").salvaged
    assert texts(diary) == ["Sold the car"]


def test_what_arrives_meanwhile_is_kept_and_handled_after_the_restore(bots, telegram, recorder):
    bots.start()
    recorder.send("Sold the car")
    recorder.sees("Noted")
    backup = bots.command("backup").stdout.strip()
    recorder.send("Bought a bike")
    recorder.sees("Noted")
    bots.kill()
    damage(bots.data_dir, "entries")

    for text in ("Quit choir", "Took the job"):
        bots.start()
        recorder.send(text)
        recorder.sees("is kept")
        telegram.until(lambda: any("journal-bot restore" in m.text for m in recorder.messages))
        assert bots.process.poll() is None
        bots.kill()

    assert "could still be read" in bots.command("restore", backup).stdout
    recorder.catch_up()
    bots.start()
    recorder.sees("Noted")
    recorder.sees("Noted")
    assert sorted(bots.texts()) == ["Bought a bike", "Quit choir", "Sold the car", "Took the job"]


def test_without_an_inbox_it_stops_and_leaves_the_messages_at_telegram(bots, telegram, recorder):
    bots.command("add", "Sold the car")
    damage(bots.data_dir, "inbox")
    recorder.send("Quit choir")
    bots.start()
    recorder.sees("journal-bot restore")
    assert bots.wait() and "journal-bot restore" in bots.output[-1]
    assert telegram.unconfirmed["recorder"]
