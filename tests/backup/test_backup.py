"""Daily snapshots, and going back to one."""

from contextlib import closing
from datetime import timedelta

import pytest

from journal_bot.backup import recovery, rotation
from journal_bot.chat.turn import Chat
from journal_bot.clock import system_clock
from journal_bot.errors import JournalError
from journal_bot.forget import rows
from journal_bot.journal import access
from journal_bot.runtime import inbox
from journal_bot.settings import Settings
from journal_bot.store import OWNER, Store, snapshots
from journal_bot.store.messages import Incoming
from journal_bot.store.models import User
from tests.support.backups import damage, restore
from tests.support.stories import MOVER, MOVER_AGAIN
from tests.support.traces import killed_all_along, texts_in


def look_after(diary):
    rotation.look_after(diary.settings, diary.store.clock)
    return snapshots.newest_first(diary.settings)


def test_one_snapshot_a_day_thinned_to_one_a_week(diary):
    assert look_after(diary) == [] and rotation.latest_backup(diary.settings) is None
    diary.write("Sold the car")
    manual = rotation.back_up(diary.store)
    for _ in range(2 * 60):
        taken = look_after(diary)
        diary.now += timedelta(hours=12)
    days = [f"{found.taken_at:%m-%d}" for found in taken if found.kind == "daily"]
    assert days[:7] == ["03-04", "03-03", "03-02", "03-01", "02-28", "02-27", "02-26"]
    assert days[7:] == ["02-22", "02-15", "02-08", "02-01"]
    assert manual.exists() and texts_in(taken[0].path) == ["Sold the car"]
    assert rotation.latest_backup(diary.settings) == taken[0].taken_at
    assert all(found.path.stat().st_mode & 0o077 == 0 for found in taken)

    diary.now -= timedelta(days=400)
    assert look_after(diary)[-1].taken_at == diary.now


def test_a_damaged_database_never_becomes_a_backup(home):
    home.command("add", "Sold the car")
    good = home.command("backup").stdout.strip()
    damage(home.data_dir, "entries_by_status")
    assert home.command("backup", check=False).returncode
    assert [str(path) for path in (home.data_dir / "backups").iterdir()] == [good]
    home.command("restore", good)
    assert home.texts() == ["Sold the car"]


def test_a_restore_can_itself_be_undone_and_reuses_no_id(diary):
    diary.keep_card(*MOVER)
    diary.write("/recall movers")
    backup = rotation.back_up(diary.store)
    with snapshots.open_to_read(backup) as db:
        assert db.execute("SELECT count(*) FROM vectors").fetchone() == (0,)
    diary.write("Chose these tiles", file_kind="photo", file_id="tiles")

    done = restore(diary, backup)
    assert done.entries == 1 and not (diary.settings.data_dir / "index").exists()
    assert "A phone quote isn't a price" in diary.write(MOVER_AGAIN)
    diary.press("recorder", "undo:2:")
    assert [entry.id for entry in diary.journal.entries.where()] == [1, 3]

    assert restore(diary, done.set_aside).missing_attachments == 0
    assert "Chose these tiles" in diary.write("/entries 2")
    diary.write("Sold the car")
    assert [entry.id for entry in diary.journal.entries.where()] == [1, 2, 4]


def test_a_restore_sends_nothing_again_and_lets_nobody_back_in(diary):
    guest = diary.store.users.add(User(telegram_id=7, invited=True))
    diary.write("Pushing the launch back, 70% sure it helps. Check in 2 days")
    diary.wait(minutes=1)
    hello = Incoming(bot="recorder", at=diary.now, text="/help")
    with diary.store.transaction():
        Chat(diary.store, OWNER, "recorder", diary.channel).say("An old reply")
        diary.store.inbox.put(OWNER, "before", hello, diary.now)
    backup = rotation.back_up(diary.store)
    diary.store.inbox.put(OWNER, "after", hello, diary.now)
    inbox.drain(diary.store, diary.channel, diary.store.inbox.waiting(100))
    diary.press("recorder", f"remove:{guest.id}:")
    assert "Pushing the launch" in diary.wait(days=2)
    assert "Your week" in diary.wait_until("2027-01-10T20:00Z")

    restore(diary, backup)
    diary.store.inbox.put(OWNER, "after", hello, diary.now)
    inbox.drain(diary.store, diary.channel, diary.store.inbox.waiting(100))
    assert diary.wait(minutes=1) + diary.wait(days=1) == ""
    assert not diary.store.users.get(guest.id).invited
    assert "Your week" in diary.wait_until("2027-01-17T20:00Z")


@pytest.mark.parametrize("remains", [b"not a database, but all that is left", b"", None])
def test_when_the_database_is_damaged_or_gone(home, remains):
    home.command("add", "Sold the car")
    home.command("backup")
    home.command("add", "Bought a bike")
    path = home.data_dir / "journal.db"
    for file in home.data_dir.glob("journal.db*"):
        file.unlink()
    if remains is not None:
        path.write_bytes(remains)
    if remains:
        assert "journal-bot restore" in home.command("list", check=False).stderr

    home.command("restore", home.command("restore").stdout.split()[-1])
    assert home.texts() == ["Sold the car"] and home.json("add", "Walked")["id"] > 2
    kept = [file.read_bytes() for file in home.data_dir.glob("backups/*unreadable.db")]
    assert kept == ([] if remains is None else [remains])


def test_it_refuses_beside_the_bots_or_any_other_program(bots, recorder, diary):
    bots.start()
    recorder.send("Sold the car")
    recorder.sees("Noted")
    backup = bots.command("backup").stdout.strip()
    assert "already running" in bots.command("restore", backup, check=False).stderr
    bots.kill()
    assert diary.store.path == bots.data_dir / "journal.db"
    assert "Another program" in bots.command("restore", backup, check=False).stderr
    assert not list(bots.data_dir.glob("backups/*restor*"))


def test_what_is_no_sound_backup_changes_nothing(diary, tmp_path):
    diary.write("Sold the car")
    whole = rotation.back_up(diary.store).read_bytes()
    for content in (b"", b"dear diary" * 100, whole[: len(whole) // 2]):
        (tmp_path / "odd?#.db").write_bytes(content)
        with pytest.raises(JournalError, match="Nothing was changed"):
            restore(diary, tmp_path / "odd?#.db")
    assert diary.journal.entries.count() == 1


def test_a_restore_does_not_bring_back_what_was_being_forgotten(diary):
    diary.write("Sold the car")
    backup = rotation.back_up(diary.store)
    with diary.store.transaction():
        rows.forget(diary.journal, diary.journal.entries.get(1))
    restore(diary, backup)
    assert diary.journal.entries.count() == 0


def test_a_restore_killed_at_any_point_loses_nothing(diary):
    diary.write("Sold the car")
    backup = rotation.back_up(diary.store)
    diary.write("Bought a bike")
    both, outcomes = ["Sold the car", "Bought a bike"], set()
    for settings in killed_all_along(diary.settings.data_dir, "restore", backup.name):
        with closing(Store(settings, system_clock)) as store:
            now = [entry.text for entry in store.journal().entries.where()]
        set_aside = [texts_in(path) for path in settings.data_dir.glob("backups/*-restore.db")]
        assert now == both or (now == both[:1] and set_aside == [both])
        outcomes.add(len(now))
    assert outcomes == {1, 2}


@pytest.mark.parametrize("started_afresh", [False, True])
def test_a_removed_person_stays_out_when_the_database_is_lost(diary, started_afresh):
    gone, stays = (diary.store.users.add(User(telegram_id=id, invited=True)) for id in (7, 8))
    diary.write("Sold the car")
    backup = rotation.back_up(diary.store)
    diary.press("recorder", f"remove:{gone.id}:")

    def lose():
        for file in diary.settings.data_dir.glob("journal.db*"):
            file.unlink()
        if started_afresh:
            with closing(Store(diary.settings)) as store:
                store.users.add(User(telegram_id=9))

    restore(diary, backup, meanwhile=lose)
    assert not access.admit(diary.store, 7, "", None)
    assert access.admit(diary.store, 8, "", None).id == stays.id


def test_on_a_new_machine_guests_need_a_new_link(diary, tmp_path):
    diary.store.users.update(diary.journal.user, telegram_id=1, invited=True)
    diary.store.users.add(User(telegram_id=7, name="Mei", invited=True))
    elsewhere = Settings(data_dir=tmp_path / "elsewhere", timezone="UTC")
    done = recovery.restore(elsewhere, rotation.back_up(diary.store), system_clock)
    with closing(Store(elsewhere)) as store:
        assert [user.id for user in access.allowed_users(store)] == [OWNER]
    assert done.need_a_link == ["Mei"]
