"""A data directory that the first release wrote, and was killed in: five users in mid-review."""

import asyncio
import json
import shutil
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

import pytest
from sqlite_utils import Database

from journal_bot.insights import render
from journal_bot.runtime import inbox
from journal_bot.settings import Settings
from journal_bot.store import Store, snapshots
from journal_bot.store.migrations import migrations
from tests.support.backups import damage, load_dump, restore
from tests.support.importing import import_file
from tests.support.traces import holders, texts_in

RELEASED = Path(__file__).parents[1] / "fixtures/formats/first-release"
SNAPSHOT = "backups/20270106T102000Z-manual.db"
MEI, ANA, BO, CY = 2, 3, 4, 5


@pytest.fixture
def data_dir(tmp_path):
    data_dir = shutil.copytree(RELEASED / "files", tmp_path / "data")
    load_dump(RELEASED / "journal.sql", data_dir / "journal.db")
    load_dump(RELEASED / "snapshot.sql", data_dir / SNAPSHOT)
    return data_dir


@pytest.fixture
def upgraded(data_dir, open_diary, monkeypatch):
    monkeypatch.setattr(render, "_one_at_a_time", asyncio.Lock())  # each diary has its own loop
    diary = open_diary()
    diary.now = datetime(2027, 1, 9, 10, 50, tzinfo=UTC)
    diary._last_id.update({(b, user): 1000 for b in ("recorder", "reviewer") for user in range(6)})
    return diary


def catch_up(diary):
    inbox.drain(diary.store, diary.channel, diary.store.inbox.waiting(100))
    return diary.wait(minutes=1)


def texts(journal):
    return [entry.text for entry in journal.entries.where()]


def test_every_row_is_as_it_was(data_dir):
    def words(db):
        columns = {
            "entries": "id, text, written_at, due_on, confidence, forecast, tags, status, outcome",
            "cards": "id, decision, expected, actual, lesson, action, state",
            "notes": "id, entry_id, question, text",
            "attachments": "id, entry_id, path",
            "links": "id, entry_id, message_id, text",
        }
        return [sorted(db.execute(f"SELECT {c} FROM {t}")) for t, c in columns.items()]

    with snapshots.open_to_read(data_dir / "journal.db") as released:
        before = words(released)
    with closing(Store(Settings(data_dir=data_dir))) as store:
        assert words(store.db) == before and all(before)


def test_all_that_was_queued_is_done(upgraded):
    store = upgraded.store
    replies = [job.payload["reply"]["text"] for job in store.jobs.where(kind="send")]
    assert len({job.kind for job in store.jobs.where()}) == 15
    catch_up(upgraded)
    assert store.jobs.count() == 0 and store.inbox.unhandled() == []
    assert set(replies) <= {reply.text for _, _, reply in upgraded.shown}

    assert {"Signed the lease", "Renewed the passport"} <= set(texts(upgraded.journal))
    assert holders(upgraded.settings.data_dir, "old bike") == []
    assert all(store.journal(user).attachments.last().path for user in (1, MEI))
    sent = {(user, Path(reply.file).suffix) for user, _, reply in upgraded.shown if reply.file}
    assert sent >= {(1, ".html"), (1, ".zip"), (ANA, ".png")}
    upgraded.tap("Import")
    assert "Joined the choir" in texts(upgraded.journal)


def test_a_file_that_was_waiting_to_be_sent_is_sent(data_dir, upgraded, monkeypatch):
    send, found = upgraded.send, []

    async def look(user, reply, job_id):
        if reply.file and user.id == MEI:
            found.append((data_dir / reply.file).read_text(encoding="utf-8"))
        return await send(user, reply, job_id)

    monkeypatch.setattr(upgraded, "send", look)
    catch_up(upgraded)
    assert "决定先不换工作" in found[0]


def test_each_review_goes_on(upgraded):
    catch_up(upgraded)
    asked = {user for user, _, reply in upgraded.shown if reply.bot == "reviewer" and reply.buttons}
    assert asked >= {1, ANA, BO}
    for user in (ANA, CY):
        upgraded.answer("I slept badly, it was loud", user=user)
        journal = upgraded.store.journal(user)
        answered = journal.notes.first(text="I slept badly, it was loud")
        assert "night train" in journal.entries.get(answered.entry_id).text
    upgraded.tap("Save", user=BO)
    assert "book a cabin" in str(upgraded.store.journal(BO).cards.first(state="saved")).lower()


def test_each_old_button_works_or_is_refused_in_words(upgraded):
    catch_up(upgraded)
    buttons = json.loads((RELEASED / "buttons.json").read_text())
    before = {text for user in range(1, 6) for text in texts(upgraded.store.journal(user))}
    for user, bot, data in buttons:
        # A second tap on Save has nothing to add.
        assert upgraded.press(bot, data, 1, user) or data.startswith("save"), data
    after = "\n".join(text for user in range(1, 6) for text in texts(upgraded.store.journal(user)))
    assert {text for text in before if text not in after} == {"Chose these tiles"}  # "forget:5:"
    assert upgraded.store.journal(CY).entries.count() == 0  # "undo:13:"
    assert upgraded.store.jobs.count() == 0


def test_its_snapshots_restore(data_dir, upgraded):
    (before_upgrade,) = data_dir.glob("backups/*before-upgrade.db")
    assert restore(upgraded, data_dir / SNAPSHOT).entries == 6
    assert "Quillon" in upgraded.write("/recall savings")
    restore(upgraded, before_upgrade)
    assert "Picked the green door" in texts(upgraded.journal)


def test_what_it_undid_is_forgotten_from_snapshots_that_keep_their_format(data_dir, upgraded):
    others = [text for text in texts_in(data_dir / SNAPSHOT) if "Quillon" not in text]
    catch_up(upgraded)
    assert "Quillon" in upgraded.write("/forget 3")
    assert "copy may remain" not in upgraded.tap("Forget it")
    assert holders(data_dir, "Quillon") == [] and texts_in(data_dir / SNAPSHOT) == others

    for command, button in (("/forget 1", "Forget it"), ("/forget all", "Erase everything")):
        upgraded.write(command)
        assert "copy may remain" not in upgraded.tap(button)
        assert holders(data_dir, "$650") == []
    assert texts_in(data_dir / SNAPSHOT) == others[-1:]
    with snapshots.open_to_read(data_dir / SNAPSHOT) as db:
        assert [one.name for one in migrations.applied(Database(db))] == ["m001_initial"]


def test_it_is_salvaged_if_it_was_damaged_before_the_upgrade(data_dir, home):
    damage(data_dir, "entries_by_status")
    assert "journal-bot restore" in home.command("list", check=False).stderr
    home.command("restore", data_dir / SNAPSHOT)
    assert "Picked the green door" in home.texts()


def test_its_export_imports(upgraded, tmp_path):
    before = texts(upgraded.journal)
    import_file(upgraded.store, RELEASED / "export.json")
    # That release kept nothing to know a forgotten entry by.
    assert texts(upgraded.journal) == [*before, "Sold the old bike"]
    with closing(Store(Settings(data_dir=tmp_path / "new", timezone="UTC"))) as new:
        done = import_file(new, RELEASED / "export.json")
        assert (done.entries, done.cards) == (8, 2)
        assert new.journal().entries.first(confidence=0.7).tags == ["work"]
