import json
import subprocess
import sys

import pytest

from tests.support.process import environment
from tests.support.stories import MOVER, MOVER_AGAIN


def test_add_prints_the_entry_and_list_puts_the_oldest_first(home):
    home.settings["JOURNAL_TIMEZONE"] = "Asia/Shanghai"
    assert home.command("add", "Took", "the", "bus").stdout == "Noted\n"
    text = "Yesterday I pushed the launch back, 70% sure. Check in 2 weeks #work"
    entry = home.json("add", text, "--at", "2021-01-06T10:00")
    assert entry == {
        "id": 2,
        "text": text,
        "written_at": "2021-01-06T10:00:00+08:00",
        "decided_on": "2021-01-05",
        "due_on": "2021-01-20",
        "confidence": 0.7,
        "tags": ["work"],
        "kind": "decision",
        "about": None,
        "status": "open",
        "outcome": None,
        "card": None,
    }
    assert home.json("list")[0] == entry
    assert home.command("list").stdout.startswith(f"   2  2021-01-06  {text}\n")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["add", " "], "empty"),
        (["add", "x" * 50_001], "50,000"),
        (["add", "x", "--at", "last week"], "--at needs"),
    ],
    ids=["empty", "long", "date"],
)
def test_bad_input_gets_a_clear_error(home, arguments, words):
    done = home.command(*arguments, check=False)
    assert done.returncode == 1 and words in done.stderr and not done.stdout
    assert home.texts() == []


def test_add_loads_nothing_heavy(home):
    entry = "Ship in 2 weeks, review on 15 March 2099"
    command = [sys.executable, "-X", "importtime", "-m", "journal_bot", "add", entry]
    imports = subprocess.run(command, env=environment(home.settings), capture_output=True).stderr
    assert b"sqlite_utils" in imports
    for heavy in (b"lancedb", b"openai", b"ctranslate2", b"torch", b"telegram", b"dateparser"):
        assert b" " + heavy + b"\n" not in imports


def test_the_whole_loop_runs_on_piped_lines_and_recall_finds_the_card(home):
    lines = [MOVER[0], "/review", *MOVER[1:], "Save", MOVER_AGAIN, "/quit", "Lost"]
    done = home.command(input="\n".join(lines))
    assert "journal-bot setup" in done.stderr
    assert "You learned: A phone quote isn't a price" in done.stdout
    assert home.texts() == [MOVER[0], MOVER_AGAIN]

    queries = ["找一家报价便宜的搬家公司", "", 'a "quoted" AND (odd) query']
    answers = home.command("recall", "-", "--json", input="\n".join(queries)).stdout.splitlines()
    chinese, empty, odd = map(json.loads, answers)
    assert chinese["remind"] and chinese["results"][0]["card"]["pattern"] == "Hidden costs"
    assert empty == {"query": "", "remind": False, "results": []}
    assert odd["query"] == queries[2]
    assert "Get stairs and start time" in home.command("recall", "stairs").stdout


@pytest.mark.parametrize(
    ("language", "reminder", "review"),
    [("en", "You learned: A vague worry", "What happened"), ("zh", "笼统的担心", "本周复盘")],
)
def test_the_demo_shows_a_reminder_and_a_review_and_keeps_nothing(home, language, reminder, review):
    shown = home.command("demo", "--language", language).stdout
    assert reminder in shown and review in shown
    assert not home.data_dir.exists()


def test_a_path_whose_backslash_became_a_line_break_is_refused(home):
    done = home.command("list", check=False, JOURNAL_DATA_DIR=f"{home.data_dir}\new")
    assert done.returncode == 1 and "single quotes" in done.stderr


def test_stored_text_cannot_drive_the_terminal(home):
    home.command("add", "-", input="red \x1b]0;title\x07 alert")
    assert "\x1b" not in home.command("list").stdout
    assert home.texts() == ["red \x1b]0;title\x07 alert"]


def test_the_environment_wins_over_the_settings_file(home, tmp_path):
    file = tmp_path / "config" / "journal-bot" / "settings.env"
    file.parent.mkdir(parents=True)
    file.write_text("JOURNAL_TIMEZONE=Asia/Tokyo\n")
    assert home.json("add", "One")["written_at"].endswith("+00:00")
    del home.settings["JOURNAL_TIMEZONE"]
    assert home.json("add", "Two")["written_at"].endswith("+09:00")


def test_a_shared_folder_is_refused_and_left_as_it_is(home):
    home.data_dir.mkdir()
    home.data_dir.chmod(0o1777)
    assert "shared folder" in home.command("chat", check=False).stderr
    assert home.data_dir.stat().st_mode & 0o777 == 0o777


def test_the_terminal_chat_opens_by_asking_about_what_fell_due(home):
    home.command("add", "Took the bus, 60% sure. Check in 2 days", "--at", "2021-01-06T10:00")
    assert "Did it come true?" in home.command("chat", input="Yes").stdout
    assert home.json("stats")["brier"] == pytest.approx(0.16)
    assert "come true" not in home.command("chat", input="Bought a hat").stdout
    assert home.texts()[-1] == "Bought a hat"
