"""Every format that was ever released opens. Each has a dump, named for its last migration."""

import shutil
import sqlite3
from contextlib import closing
from datetime import UTC, date, datetime
from pathlib import Path

import pytest
from sqlite_utils import Database

from journal_bot.errors import JournalError
from journal_bot.runtime import inbox
from journal_bot.settings import Settings
from journal_bot.store import Store, snapshots
from journal_bot.store.migrations import migrations
from tests.support.traces import texts_in

FORMATS = sorted((Path(__file__).parents[1] / "fixtures/formats").glob("*.sql"))


def load(dump, data_dir):
    data_dir.mkdir()
    with closing(sqlite3.connect(data_dir / "journal.db")) as db:
        db.executescript(dump.read_text(encoding="utf-8"))
        db.execute("PRAGMA journal_mode = WAL")
    return Settings(data_dir=data_dir, timezone="UTC")


def schema(db):
    return {"".join(sql.split()) for (sql,) in db.execute("SELECT sql FROM sqlite_master") if sql}


@pytest.fixture
def next_release(monkeypatch):
    """Adds a migration for the length of one test."""
    monkeypatch.setattr(migrations, "_migrations", [*migrations._migrations])
    return migrations(name="m999_next")


def test_the_present_format_has_a_dump():
    assert FORMATS[-1].stem == migrations.pending(Database(memory=True))[-1].name


@pytest.mark.parametrize("dump", FORMATS, ids=lambda path: path.stem)
def test_it_opens_with_all_that_it_held(dump, tmp_path, open_diary):
    load(dump, tmp_path / "data")
    diary = open_diary()
    diary.now = datetime(2027, 1, 17, 20, 5, tzinfo=UTC)
    journal = diary.journal
    with closing(Store(Settings(data_dir=tmp_path / "new"))) as new:
        assert schema(diary.store.db) == schema(new.db)

    tiles = journal.entries.get(4)
    assert (tiles.confidence, tiles.due_on) == (0.7, date(2027, 1, 26))
    assert journal.attachments.first().path == "attachments/1/1.jpg"
    assert journal.entries.get(3).tags == ["work"] and journal.reminders.first(helpful=True)
    first, second = journal.cards.where()
    assert (first.lesson, first.merged_into, second.state) == (
        "A phone quote is a guess",
        2,
        "saved",
    )
    assert journal.revisions.first().content["lesson"] == "A phone quote isn't a price"
    guest = diary.store.journal(2)
    assert guest.entries.first().text == "决定先不换工作，八成把握年底会加薪"
    assert guest.language == "zh" and guest.queries.first().text == "工作"

    # The message and the reply that were waiting go through, and the review goes on.
    inbox.drain(diary.store, diary.channel, diary.store.inbox.waiting(100))
    said = diary.wait(minutes=1)
    assert "Chose these tiles" in said and "Noted" in said and "Your week" not in said
    assert "What did the mover charge for the stairs this time?" in diary.answer("/review")
    assert "A quote on the phone isn't a price" in diary.write("/recall van quote")


def test_a_migration_is_preceded_by_a_snapshot_that_can_be_restored(tmp_path, next_release, home):
    settings = load(FORMATS[-1], home.data_dir)
    next_release(lambda db: db.execute("UPDATE entries SET text = 'spoilt'"))
    for _ in range(2):
        with closing(Store(settings)) as store:
            assert store.journal().entries.first().text == "spoilt"
    (before,) = snapshots.newest_first(settings)
    assert before.kind == "before-upgrade" and "spoilt" not in texts_in(before.path)

    assert "newer journal-bot" in home.command("list", check=False).stderr
    home.command("restore", before.path)
    assert home.texts()[0].startswith("Took the cheaper mover")


def test_without_its_snapshot_a_migration_does_not_run(tmp_path, next_release):
    settings = load(FORMATS[-1], tmp_path / "data")
    next_release(lambda db: db.execute("UPDATE entries SET text = 'spoilt'"))
    snapshots.folder(settings).write_text("in the way")
    with pytest.raises(JournalError):
        Store(settings)
    assert "spoilt" not in texts_in(settings.data_dir / "journal.db")


@pytest.mark.parametrize("crashed", [False, True])
def test_a_newer_database_is_refused_untouched(home, tmp_path, crashed):
    newer = load(FORMATS[-1], tmp_path / "newer").data_dir
    with closing(sqlite3.connect(newer / "journal.db")) as db:
        db.execute("INSERT INTO _sqlite_migrations VALUES (NULL, 'journal', 'm999_next', '')")
        db.commit()
        if crashed:  # the change is only in the log
            shutil.copytree(newer, home.data_dir)
    if not crashed:
        shutil.copytree(newer, home.data_dir)

    def contents():  # the -shm file is scratch memory
        return {p.name: p.read_bytes() for p in home.data_dir.iterdir() if "-shm" not in p.name}

    before = contents()
    for command in (["add", "Sold the car"], ["backup"], ["forget", 1, "--yes"]):
        assert "newer journal-bot" in home.command(*command, check=False).stderr
    assert contents() == before
    elsewhere = {"JOURNAL_DATA_DIR": str(tmp_path / "other")}
    refusal = home.command("restore", newer / "journal.db", check=False, **elsewhere)
    assert "newer journal-bot" in refusal.stderr
