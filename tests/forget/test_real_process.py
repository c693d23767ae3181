"""Forgetting in the real process: beside the bots, and across a kill."""

from contextlib import closing

import lancedb
import pytest

from journal_bot.backup import rotation
from journal_bot.clock import system_clock
from journal_bot.settings import Settings
from journal_bot.store import Store, snapshots
from journal_bot.store.models import User
from tests.support.traces import SECRET, SECRET_ZH, holders, killed_all_along, texts_in


def ever_indexed(data_dir):
    """Compression hides the index's text from a search for bytes, so LanceDB is asked."""
    ids = set()
    for path in data_dir.glob("index/*/*.lance"):
        table = lancedb.connect(path.parent).open_table(path.stem)
        for version in table.list_versions():
            table.checkout(version["version"])
            ids.update(table.to_arrow()["id"].to_pylist())
    return ids


@pytest.mark.parametrize(
    ("text", "word", "noted", "button", "done"),
    [
        (SECRET, "Quillon", "Noted", "Forget it", "is forgotten"),
        (SECRET_ZH, "欧阳", "记", "彻底删除", "已彻底删除"),
    ],
    ids=["English", "Chinese"],
)
def test_while_the_bots_run_and_record(bots, telegram, recorder, text, word, noted, button, done):
    telegram.files = {"scan": text.encode()}
    bots.start()
    recorder.send(document={"file_id": "scan", "file_name": "iou.pdf"}, caption=text)
    recorder.sees(noted)
    recorder.send(f"/recall {word}")
    recorder.sees(word)
    bots.command("backup")
    assert {"1.pdf", "journal.db-wal"} <= set(holders(bots.data_dir, word))
    assert ever_indexed(bots.data_dir) == {1}
    old_index = set(bots.data_dir.glob("index/*/*.lance"))

    recorder.send("/forget 1")
    recorder.sees(word)
    with snapshots.lock(Settings(data_dir=bots.data_dir)):  # holds the slow part up
        recorder.tap(button)
        recorder.send("42")
        recorder.send("/entries")
        recorder.sees("42")
        assert not any(done in message.text for message in recorder.messages)
    recorder.sees(done)
    assert not any(path.exists() for path in old_index)
    recorder.send("/recall 42")
    recorder.sees("#2")
    bots.kill()
    assert holders(bots.data_dir, word) == [] and word not in "".join(bots.output)
    assert ever_indexed(bots.data_dir) == {2} and bots.texts() == ["42"]


def test_from_the_command_line_while_the_bots_cannot_send(bots, telegram, recorder):
    bots.start()
    recorder.send(SECRET, document={"file_id": "missing"})
    recorder.send(SECRET_ZH)
    recorder.send("Sold the car")
    recorder.send("/entries")
    recorder.sees("Sold the car")
    tries = []
    telegram.trouble = lambda method, _: method == "sendMessage" and (tries.append(1) or 502)
    recorder.send("/entries")
    telegram.until(lambda: not telegram.unconfirmed["recorder"])

    assert "Nothing was removed" in bots.command("forget", 1, input="n\n", check=False).stderr
    assert bots.command("forget", 1, check=False).returncode and len(bots.texts()) == 3
    assert "your exports" in bots.command("forget", 1, input="y\n").stdout
    bots.command("forget", 2, "--yes")
    assert tries and holders(bots.data_dir, "Quillon", "欧阳") == []
    telegram.trouble = lambda *_: None
    recorder.send("/entries")
    assert "Quillon" not in recorder.sees("Sold the car").text


def test_a_wrong_id_and_erasing_everything(home):
    home.command("add", SECRET)
    for id, said in (("7", "no entry 7"), ("x", "ID is"), ("9" * 30, "ID is")):
        assert said in home.command("forget", id, "--yes", check=False).stderr
    assert home.command("forget", "all", input="y\n", check=False).returncode
    assert "is erased" in home.command("forget", "all", input="erase\n").stdout
    assert holders(home.data_dir, "Quillon") == []


def test_what_a_restore_set_aside_is_cleared_or_else_named(home):
    home.command("add", SECRET)
    backup = home.command("backup").stdout.strip()
    home.command("restore", backup)
    with (home.data_dir / "journal.db").open("r+b") as file:
        file.write(b"damage")
    home.command("restore", backup)
    assert len(holders(home.data_dir / "backups", "Quillon")) == 3
    said = home.command("forget", 1, "--yes").stdout
    (unreadable,) = holders(home.data_dir, "Quillon")
    assert "unreadable" in unreadable and unreadable in said and "copy may remain" in said
    assert len(list(home.data_dir.glob("backups/*.db"))) == 3


def test_killed_at_any_point_it_has_not_begun_or_is_finished_by_the_next_comer(diary, home):
    guest = diary.store.users.add(User(invited=True)).id
    diary.write(f"{SECRET} {SECRET_ZH}", file_kind="photo", file_id=SECRET)
    diary.write("Sold the car", user=guest)
    diary.write("/recall Quillon")
    rotation.back_up(diary.store)

    half_done = []
    for settings in killed_all_along(diary.settings.data_dir, "forget", "1", "--yes"):
        with closing(Store(settings)) as store:
            untouched = store.journal().entries.get(1)
        if untouched:
            assert "1.jpg" in holders(settings.data_dir, "Quillon")
            continue
        if holders(settings.data_dir, "Quillon"):
            half_done.append(settings)
            again = {1: ["forget", 1, "--yes"], 2: ["backup"]}.get(len(half_done))
            if again:
                home.command(*again, JOURNAL_DATA_DIR=str(settings.data_dir))
                assert holders(settings.data_dir, "Quillon") == []
        rotation.look_after(settings, system_clock)
        assert holders(settings.data_dir, "Quillon", "欧阳") == []
        assert not (settings.data_dir / "index").exists()
        kept = [texts_in(found.path) for found in snapshots.newest_first(settings)]
        assert kept and all(texts == ["Sold the car"] for texts in kept)
    assert len(half_done) > 2
