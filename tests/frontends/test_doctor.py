import sqlite3
import threading
from contextlib import closing
from datetime import UTC, datetime, timedelta
from importlib.util import find_spec
from pathlib import Path

import pytest

from journal_bot.llm.deadlines import DEADLINES
from journal_bot.store.messages import Incoming
from tests.support.loopback import Loopback
from tests.support.telegram import TOKENS

PRIVATE = "Quit the quartet, secretly"


def doctor(home, *options, problems=0, **settings):
    done = home.command("doctor", *options, check=False, **settings)
    said = done.stdout + done.stderr
    assert (said.count("PROBLEM"), done.returncode) == (problems, min(problems, 1)), said
    assert not any(secret in said for secret in (*TOKENS.values(), "quartet", "hunter2"))
    return said


def change(home, sql, *values):
    with closing(sqlite3.connect(home.data_dir / "journal.db")) as db, db:
        db.execute(sql, values)


def write_settings(home, content, mode=0o600):
    file = Path(home.settings["XDG_CONFIG_HOME"], "journal-bot", "settings.env")
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(content)
    file.chmod(mode)


def test_a_new_installation_is_healthy_and_nothing_is_made_or_downloaded(home, tmp_path):
    cache = tmp_path / "cache"
    said = doctor(home, XDG_CACHE_HOME=str(cache), HF_HOME=str(cache), HF_HUB_OFFLINE="1")
    assert "Not used" in said and "Not downloaded yet" in said and "No journal yet" in said
    assert not home.data_dir.exists() and not cache.exists()


def test_beside_the_running_bots_everything_is_checked(bots, telegram, recorder, model):
    bots.settings |= model.settings | {"OPENAI_API_KEY": "hunter2"}
    model.script["other"] = [{"word": "hello"}]
    bots.start()
    recorder.send(PRIVATE)
    recorder.sees("Noted")
    bots.command("backup")
    said = doctor(bots)
    for words in ("@recorder_bot", "@reviewer_bot", "answers.", "trial search", "at 20:00, UTC"):
        assert words in said
    assert "not running" not in said
    recorder.send("Another one")
    recorder.sees("Noted")


def test_tokens_are_checked_without_fetching_messages(bots, telegram):
    said = doctor(bots, problems=1, JOURNAL_REVIEWER_TOKEN="222:hunter2")
    assert "rejected JOURNAL_REVIEWER_TOKEN" in said and "@BotFather" in said
    assert "same token" in doctor(bots, problems=1, JOURNAL_REVIEWER_TOKEN=TOKENS["recorder"])
    assert set(telegram.methods) == {"getMe"}
    telegram.trouble = lambda *_: "hang up"
    assert "takes a proxy" in doctor(bots, problems=1)


def test_a_model_that_is_missing_or_hangs(home, model):
    home.settings |= model.settings
    assert "no such model" in doctor(home, problems=1)
    model.script["other"] = [model.hang]
    assert "no answer within" in doctor(home, problems=1, JOURNAL_MODEL_TIMEOUT="0.5")


def test_the_job_that_a_model_is_too_slow_for_is_named(home, model):
    home.settings |= model.settings | {"JOURNAL_MODEL_TIMEOUT": "5"}
    model.script.update({prompt: [{}] for prompt in ("other", *DEADLINES)}, judge=[model.hang])
    said = doctor(home, problems=1)
    assert "too slow for choosing a reminder, which has 1 s" in said
    assert "Set JOURNAL_FAST_MODEL" in said
    assert [request["prompt"] for request in model.requests] == ["other", *DEADLINES]


class Transcriber(Loopback):
    status = 200

    def serve(self, request):
        assert b"WAVE" in request.body
        request.respond(self.status, {"text": ""})


def test_transcription_is_tried(home):
    with Transcriber() as server:
        home.settings |= {
            "JOURNAL_TRANSCRIPTION_URL": server.url,
            "JOURNAL_TRANSCRIPTION_KEY": "hunter2",
        }
        assert "transcribes." in doctor(home)
        server.status = 401
        assert "refused the key" in doctor(home, problems=1)


@pytest.mark.skipif(not find_spec("faster_whisper"), reason="no voice extra")
def test_a_damaged_speech_model_is_found(home, tmp_path):
    (tmp_path / "journal-bot" / "openai--whisper-small-int8").mkdir(parents=True)
    assert "Cannot load the speech model" in doctor(home, problems=1, XDG_CACHE_HOME=str(tmp_path))


def test_every_wrong_setting_is_named_and_the_journal_is_still_checked(bots, telegram):
    bots.command("add", PRIVATE)
    wrong = b"JOURNAL_REVIEW_AT=never\nJOURNAL_PROXY=me:hunter2@x\n\nhunter2 x\nJOURNAL_MODLE=x\n"
    write_settings(bots, wrong, mode=0o644)
    said = doctor(bots, problems=4)
    for words in ("JOURNAL_REVIEW_AT", "JOURNAL_PROXY", "Line 4", "chmod 600", "Entries: 1"):
        assert words in said
    assert "Did you mean JOURNAL_MODEL?" in said
    assert not telegram.methods  # nothing goes round the proxy that was meant

    write_settings(bots, b"\xff\xfe")
    assert "UTF-8" in doctor(bots, problems=1)


@pytest.mark.parametrize("kept", [0, 50, 20_000])
def test_a_damaged_database_is_left_alone_and_the_advice_fixes_it(home, kept):
    home.command("add", PRIVATE)
    backup = home.command("backup").stdout.strip()
    file = home.data_dir / "journal.db"
    damaged = file.read_bytes()[:kept].ljust(kept and file.stat().st_size, b"x")
    file.write_bytes(damaged)
    assert "journal-bot restore" in doctor(home, problems=1)
    assert file.read_bytes() == damaged
    home.command("restore", backup)
    doctor(home)


def test_a_damaged_index_is_rebuilt(home):
    home.command("add", PRIVATE)
    home.command("recall", "music")
    for file in (home.data_dir / "index").rglob("*.lance"):
        if file.is_file():
            file.write_bytes(b"x")
    assert "has been rebuilt" in doctor(home)


def test_old_entries_in_no_backup_and_a_damaged_backup(home):
    home.command("add", PRIVATE, "--at", datetime.now(UTC) - timedelta(days=5))
    assert "journal-bot backup" in doctor(home, problems=1)
    backup = Path(home.command("backup").stdout.strip())
    doctor(home)
    backup = backup.rename(backup.with_name("20200101T000000Z-manual.db"))
    assert "are in none" in doctor(home, problems=1)
    backup.write_bytes(b"x" * 5000)
    assert "is damaged" in doctor(home, problems=1)


def test_stuck_work_is_reported_and_goes_through_after_a_retry(bots, telegram, recorder):
    bots.start()
    tried = threading.Event()
    telegram.trouble = lambda method, _: (tried.set() or 502) if method == "sendMessage" else None
    recorder.send(PRIVATE)
    assert tried.wait(60)
    bots.kill()
    change(bots, "UPDATE jobs SET queued_at = '2020-01-01T00:00:00+00:00'")
    assert "waiting for over an hour" in doctor(bots, problems=1)

    change(bots, "UPDATE jobs SET failed = 1, attempts = 3")
    now = datetime.now(UTC)
    message = Incoming(bot="recorder", text="Sold the cello", at=now).model_dump_json()
    change(bots, "INSERT INTO inbox VALUES (NULL, 1, 'k', ?, ?, 1)", now.isoformat(), message)
    said = doctor(bots, problems=2)
    assert "1 send" in said and "doctor --retry" in said

    doctor(bots, "--retry")
    telegram.trouble = lambda *_: None
    bots.start()
    recorder.sees("Noted")
    recorder.sees("Noted")
    assert bots.texts() == [PRIVATE, "Sold the cello"]
