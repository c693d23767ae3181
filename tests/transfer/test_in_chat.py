"""Sending the recorder a journal, and asking for one's own."""

import io
import json
import tracemalloc
import zipfile
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from journal_bot.forget import files, rows
from journal_bot.store import Store
from journal_bot.store.models import User
from journal_bot.transfer import exports, worker

FIXTURES = Path(__file__).parents[1] / "fixtures" / "imports"
TABLE = "date,text\n2024-03-05,Took the cheaper mover\n2024-03-25,Left the flat\n"


def send(diary, name, content, caption=""):
    """The diary's stand-in for Telegram gives a file's id as its content."""
    return diary.write(caption, file_kind="document", file_name=name, file_id=content)


def texts(diary):
    return [entry.text for entry in diary.journal.entries.each()]


def files_in(diary, folder):
    return [path for path in (diary.settings.data_dir / folder).rglob("*") if path.is_file()]


def test_a_file_is_imported_after_one_tap_and_leaves_no_placeholder(diary):
    assert "Found 2 new entries" in send(diary, "old.csv", TABLE)
    assert texts(diary) == [""]
    assert "Imported 2 entries" in diary.tap("Import")
    assert texts(diary) == ["Took the cheaper mover", "Left the flat"]
    assert files_in(diary, "attachments") == []
    assert diary.wait(days=7) == ""  # no review of old entries


def test_a_caption_keeps_its_entry_and_file(diary):
    send(diary, "old.csv", TABLE, caption="Moving my journal here")
    assert "Nothing new" not in diary.tap("Import", times=2)
    assert texts(diary) == ["Moving my journal here", "Took the cheaper mover", "Left the flat"]
    assert len(files_in(diary, "attachments")) == 1


def test_declining_keeps_the_file_and_nobody_else_can_accept(diary):
    send(diary, "old.csv", TABLE)
    guest = diary.store.users.add(User()).id
    diary.press("recorder", diary.last.buttons[0][0].data, user=guest)
    assert "Nothing was imported" in diary.tap("Just keep the file")
    assert texts(diary) == [""]
    assert diary.store.journal(guest).entries.count() == 0


def test_an_ambiguous_date_is_settled_by_a_tap(diary):
    assert "which day is 01/02/2024" in send(diary, "old.csv", "date,text\n01/02/2024,Quit\n")
    diary.tap("1 February 2024")
    diary.tap("Import")
    assert str(diary.journal.entries.first().decided_on) == "2024-02-01"


def test_an_ordinary_document_passes_unremarked_and_a_faulty_journal_does_not(diary):
    assert "import" not in send(diary, "prices.csv", "item,price\nsofa,400\n").lower()
    assert "Line 4" in send(diary, "old.csv", TABLE + "someday,Retire\n")
    assert len(files_in(diary, "attachments")) == 2


def test_a_chinese_chat_hears_of_a_fault_in_chinese(diary):
    diary.journal.update_user(language="zh")
    assert "第 4 行：'someday' 不是完整的日期" in send(diary, "old.csv", TABLE + "someday,Retire\n")


def test_a_first_import_sets_the_language(diary):
    send(diary, "old.csv", "2024-03-05,决定不续租，搬去公司附近\n")
    assert "已导入 1 条记录" in diary.tap("Import")


def test_export_sends_a_file_and_offers_other_forms(diary):
    assert "nothing to export" in diary.write("/export")
    diary.write("Took the cheaper mover")
    diary.write("/export")
    assert diary.shown[-2][2].file.endswith(".json")
    diary.tap("Spreadsheet")
    assert diary.last.file.endswith(".csv")
    assert "no cards" in diary.tap("Cards")
    assert files_in(diary, "outgoing") == []


def test_an_export_keeps_within_what_telegram_takes(diary, monkeypatch):
    diary.write("Signed this", file_kind="photo", file_id="x" * 9000)
    diary.channel = replace(diary.channel, largest_file=5000)
    assert "they are left out" in diary.write("/export zip")
    assert diary.last.file.endswith(".json")
    diary.channel = replace(diary.channel, largest_file=10)
    assert "over Telegram's 50 MB" in diary.write("/export csv")
    assert files_in(diary, "outgoing") == []


@pytest.mark.parametrize("command", ["/export json", "/export csv", "/export markdown", "/report"])
def test_a_file_that_is_too_large_comes_zipped(diary, received, monkeypatch, command):
    diary.write("Took the cheaper mover. " * 2000)
    diary.channel = replace(diary.channel, largest_file=20_000)
    diary.write(command)
    with zipfile.ZipFile(io.BytesIO(*received)) as archive:
        assert archive.read(*archive.namelist()).count(b"cheaper mover") >= 2000
    diary.channel = replace(diary.channel, largest_file=100)
    assert "50 MB" in diary.write(command)
    assert len(received) == 1 and files_in(diary, "outgoing") == []


def elsewhere(diary, act):
    """As a command in another process would."""
    with closing(Store(diary.settings)) as store, store.transaction():
        act(store.journal())
    files.finish_forgetting(diary.settings, diary.store.clock)


def test_what_is_forgotten_during_an_export_is_not_in_it(diary, received, monkeypatch):
    diary.write("A secret", "Took the cheaper mover")
    export = exports.export

    def export_and_forget(store, *arguments):
        export(store, *arguments)
        if secret := store.journal().entries.get(1):
            elsewhere(diary, lambda journal: rows.forget(journal, secret))

    monkeypatch.setattr(exports, "export", export_and_forget)
    diary.write("/export csv")
    [table] = received
    assert b"mover" in table and b"secret" not in table
    assert files_in(diary, "outgoing") == []


def test_erasing_the_journal_calls_off_an_import_under_way(diary, monkeypatch):
    send(diary, "old.csv", TABLE)
    run = worker.run

    def erase_and_run(*arguments):
        with closing(Store(diary.settings)) as store, store.transaction():
            rows.erase(store.journal(), keep_unread_messages=False)
        return run(*arguments)

    monkeypatch.setattr(worker, "run", erase_and_run)
    assert diary.tap("Import") == ""
    assert texts(diary) == []


def test_in_the_terminal_the_file_stays_where_it_is_said_to_be(home):
    said = home.command("chat", input="Took the cheaper mover\n/export markdown\n").stdout
    [page] = (home.data_dir / "outgoing").iterdir()
    assert page.name in said and "Took the cheaper mover" in page.read_text("utf-8")


def test_a_file_is_not_parsed_in_the_bots_own_memory(diary):
    lists = "[" + "[]," * 1_000_000 + "[]]"  # 3 MB, and over 60 MB once parsed
    tracemalloc.start()
    try:
        send(diary, "result.json", lists)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < 40_000_000


def test_on_telegram_a_small_zip_of_too_many_values_is_refused(bots, telegram, recorder):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("result.json", "[" + "[]," * 16_000_000 + "[]]")
    telegram.files["lists"] = packed.getvalue()
    bots.start()
    recorder.send(document={"file_id": "lists", "file_name": "lists.zip"})
    recorder.sees("over 4,000,000 values")


def test_on_telegram_a_journal_goes_in_and_comes_out(bots, telegram, recorder):
    telegram.files["export"] = (FIXTURES / "day-one.json").read_bytes()
    bots.start()
    recorder.send(document={"file_id": "export", "file_name": "Journal.json"})
    recorder.sees("Found 2 new entries in a Day One export")
    recorder.tap("Import")
    recorder.sees("Imported 2 entries")
    recorder.send("/export")
    assert json.loads(recorder.sees("restores it").file)["entries"][1]["text"] == "决定不续租"
