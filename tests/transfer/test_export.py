"""What leaves the journal, and that it all comes back."""

import csv
import io
import json
import zipfile
from contextlib import ExitStack, closing
from datetime import UTC, datetime

import pytest

from journal_bot.cards import changes
from journal_bot.errors import JournalError
from journal_bot.journal import entries
from journal_bot.settings import Settings
from journal_bot.store import OWNER, Store
from journal_bot.store.models import Attachment, Card, Reminder, User
from journal_bot.store.table import Table
from journal_bot.transfer import exports
from journal_bot.transfer.formats import native
from tests.support.importing import import_file

NOW = datetime(2027, 1, 4, 10, tzinfo=UTC)
FORMULA = '=HYPERLINK("https://example.com") 决定不续租'


@pytest.fixture
def new_store(tmp_path):
    def new_store(name):
        settings = Settings(data_dir=tmp_path / name, timezone="UTC")
        return stores.enter_context(closing(Store(settings, lambda: NOW)))

    with ExitStack() as stores:
        yield new_store


@pytest.fixture
def store(new_store):
    """A journal with some of everything, beside another user's."""
    store = new_store("first")
    with store.transaction():
        journal = store.journal()
        journal.update_user(telegram_id=777001, zone="Asia/Shanghai", review_at="fri 18:00")
        old = entries.record(journal, "Took the cheaper mover, 70% sure #home", NOW)
        new = entries.record(journal, "Took the cheaper painter", NOW)
        result = entries.record(journal, "It took a week", NOW)
        journal.entries.update(result, result_of=new.id)
        entries.revise(journal, result, FORMULA, NOW)
        journal.entries.update(old, outcome="no")
        note = entries.add_note(journal, new, "Two coats", NOW)
        journal.notes.update(note, question="And?", draws_on=[old.id])
        for entry, lesson in ((old, "A quote isn't a price"), (new, "Get it in writing")):
            changes.save(journal, entry, journal.cards.add(Card(id=entry.id, lesson=lesson)))
        journal.reminders.add(
            Reminder(entry_id=result.id, card_id=old.id, at=NOW, score=0.9, why="", helpful=True)
        )
        changes.merge(journal, journal.cards.get(old.id), journal.cards.get(new.id))
        photo = Attachment(entry_id=new.id, kind="photo", file_id="tg-handle", path="wall.jpg")
        journal.attachments.add(photo)
        (store.settings.data_dir / "wall.jpg").write_bytes(b"picture")
        entries.record(store.journal(store.users.add(User()).id), "Someone else's secret", NOW)
    return store


def exported(store, format, user=OWNER):
    exports.export(store, user, format, out := io.BytesIO())
    return out.getvalue()


def restore(store, content, format, user=OWNER):
    path = store.settings.data_dir.with_suffix(exports.SUFFIXES[format])
    path.write_bytes(content)
    return import_file(store, path, user)


def test_an_archive_restores_everything_into_an_empty_journal(store, new_store):
    other = new_store("second")
    assert restore(other, exported(store, "zip"), "zip").files == 1
    assert exported(other, "json") == exported(store, "json")
    assert all(json.loads(exported(other, "json"))[table] for table in native.TABLES)
    photo = other.journal().attachments.first()
    assert (other.settings.data_dir / photo.path).read_bytes() == b"picture"
    assert other.journal().user.review_at == "fri 18:00"


def test_every_table_of_a_journal_is_exported_or_known_to_be_passing_state(store):
    tables = {name for name, value in vars(store.journal()).items() if isinstance(value, Table)}
    passing = {"queries", "links", "reviews", "prompts", "shares", "inbox", "jobs"}
    assert tables - native.TABLES.keys() == passing


def test_preferences_hold_nothing_of_this_installation(store):
    preferences = json.loads(exported(store, "json"))["preferences"]
    assert preferences.keys() == {"zone", "review_at", "language", "chinese_share", "paused_until"}


def test_restored_rows_point_at_each_other_and_at_nobody_elses(store):
    guest = store.users.add(User()).id
    restore(store, exported(store, "zip"), "zip", guest)
    journal = store.journal(guest)
    old, new, result = journal.entries.where()
    assert journal.cards.get(old.id).merged_into == result.result_of == new.id > 4
    assert journal.notes.on(journal.entries.get(new.id))[0].draws_on == [old.id]
    vote = journal.reminders.first()
    assert (vote.entry_id, vote.card_id, vote.helpful) == (result.id, new.id, True)
    assert {revision.entry_id for revision in journal.revisions.each()} == {old.id, result.id}
    assert journal.attachments.first().entry_id == new.id


@pytest.mark.parametrize("format", ["json", "markdown", "csv", "jsonl"])
def test_no_export_holds_telegram_ids_or_another_users_words(store, format):
    text = exported(store, format).decode()
    assert "Get it in writing" in text
    assert not any(private in text for private in ("777001", "tg-handle", "secret"))


@pytest.mark.parametrize("format", ["json", "zip", "csv", "jsonl"])
def test_an_export_adds_nothing_to_the_journal_it_came_from(store, format):
    content, before = exported(store, format), exported(store, "json")
    assert not restore(store, content, format).adds_anything
    assert exported(store, "json") == before


def test_nor_after_its_entries_were_edited_or_continued(store):
    content, journal = exported(store, "json"), store.journal()
    entries.revise(journal, journal.entries.get(1), "Took the dearer mover", NOW)
    entries.extend(journal, journal.entries.get(2), "and paid up front", NOW)
    assert not restore(store, content, "json").adds_anything


def test_an_archive_supplies_the_files_that_json_alone_lacked(store, new_store):
    other = new_store("second")
    assert "--format zip" in restore(other, exported(store, "json"), "json").remarks[0].en
    summary = restore(other, exported(store, "zip"), "zip")
    assert (summary.entries, summary.files) == (0, 1)
    assert other.journal().attachments.first().path == "attachments/1/1.jpg"


@pytest.mark.parametrize(
    "name", ["../outside.jpg", "/outside.jpg", "attachments/../../outside.jpg"]
)
def test_names_in_an_archive_are_never_paths(store, new_store, tmp_path, name):
    data, other = json.loads(exported(store, "json")), new_store("second")
    data["attachments"][0] |= {"path": name, "file_id": "someone else's"}
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        archive.writestr("journal.json", json.dumps(data))
        archive.writestr(name, b"picture")
    restore(other, packed.getvalue(), "zip")
    photo = other.journal().attachments.first()
    assert (photo.path, photo.file_id) == (None, None)
    assert list(tmp_path.rglob("outside*")) == []


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda data: data.update(version=3), "Upgrade"),
        (lambda data: data["notes"][0].update(entry_id=99), "entry 99, which is missing"),
        (lambda data: data["entries"][1].update(id=1), "id is missing, or is another"),
        (lambda data: data["entries"][0].update(forecast=70), "forecast is out of range"),
        (lambda data: data["entries"][0].update(written_at="2024-03-05T10:00"), "no offset"),
        (lambda data: data["preferences"].update(zone="Mars/Olympus"), "preferences"),
    ],
)
def test_a_spoilt_export_is_refused_whole(store, new_store, spoil, message):
    data, other = json.loads(exported(store, "json")), new_store("second")
    spoil(data)
    with pytest.raises(JournalError, match=message):
        restore(other, json.dumps(data).encode(), "json")
    assert other.journal().entries.count() == 0


def test_an_export_is_of_one_moment(store, new_store, monkeypatch):
    before, bots, write = exported(store, "json"), new_store("first"), native.write

    def interrupted(journal, out):
        with bots.transaction():
            entries.record(bots.journal(), "Written meanwhile", NOW)
        write(journal, out)

    monkeypatch.setattr(native, "write", interrupted)
    assert zipfile.ZipFile(io.BytesIO(exported(store, "zip"))).read("journal.json") == before


def test_a_spreadsheet_gets_chinese_and_no_formula(store, new_store):
    content = exported(store, "csv")
    assert content.startswith(b"\xef\xbb\xbf")
    mover, _, formula = csv.DictReader(io.StringIO(content.decode("utf-8-sig")))
    assert (mover["forecast"], mover["outcome"], formula["text"]) == ("0.7", "no", f"'{FORMULA}")
    restore(other := new_store("second"), content, "csv")
    assert other.journal().entries.get(3).text == FORMULA


def test_markdown_shows_words_as_written(store):
    text = "![x](https://example.com/x.png) <b>\n# no heading\n---\n%%seen%% #tag"
    entries.record(store.journal(), text, NOW)
    page = exported(store, "markdown").decode()
    assert "*Entry 1 · 70% sure · did not come true* #home" in page
    assert "> - **Lesson**: Get it in writing" in page
    assert (
        "!\\[x\\](https://example.com/x.png) \\<b>\n\\# no heading\n\\---\n%\\%seen%\\% #tag"
        in page
    )


def test_the_commands_move_a_journal_to_another_machine(home, tmp_path):
    home.command("add", "决定不续租，70%把握 #home")
    assert json.loads(home.command("export").stdout)["entries"][0]["forecast"] == 0.7
    home.command("export", "-o", tmp_path / "journal.zip")
    elsewhere = {"JOURNAL_DATA_DIR": str(tmp_path / "elsewhere")}
    home.command("import", tmp_path / "journal.zip", **elsewhere)
    assert home.command("export", **elsewhere).stdout == home.command("export").stdout
