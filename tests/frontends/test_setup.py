import os
import pty
import re
import signal
import subprocess
from contextlib import suppress
from pathlib import Path

import pytest
from dotenv import dotenv_values
from hypothesis import given, settings
from hypothesis import strategies as st

from journal_bot.frontends.cli import settings_file
from tests.support.process import COMMAND, environment
from tests.support.telegram import TOKENS

BOTH = [TOKENS["recorder"], TOKENS["reviewer"]]
HELLO = {"word": "hello"}


@pytest.fixture
def fresh(home, telegram, model):
    """Nothing is set but where the stand-ins are."""
    del home.settings["JOURNAL_TIMEZONE"]
    home.settings |= {"JOURNAL_TELEGRAM_API_URL": telegram.url, "TZ": "Europe/Berlin"}
    home.file = Path(home.settings["XDG_CONFIG_HOME"], "journal-bot", "settings.env")
    home.file.parent.mkdir(parents=True)
    return home


def set_up(home, *answers, **more):
    return home.command("setup", input="".join(f"{answer}\n" for answer in answers), **more)


def test_from_nothing_to_a_first_entry(fresh, recorder, reviewer):
    done = set_up(fresh, *BOTH, "上海", "Friday 6pm", "")
    assert "/newbot" in done.stderr and "The reviewer is @reviewer_bot" in done.stderr
    assert not any(token in done.stdout + done.stderr for token in BOTH)
    assert fresh.file.stat().st_mode & 0o777 == 0o600
    assert "journal-bot run" in done.stdout and "https://t.me/reviewer_bot" in done.stdout

    fresh.start()
    recorder.send("/start " + re.search(r"t.me/recorder_bot\?start=(\S+)", done.stdout)[1])
    recorder.send("Took the cheaper mover")
    recorder.sees("Noted")
    reviewer.send("/start")
    welcome = reviewer.sees("Asia/Shanghai").text
    assert "18:00" in welcome
    assert fresh.texts() == ["Took the cheaper mover"]
    assert "?start=" not in set_up(fresh, *[""] * 5).stdout


def test_each_wrong_answer_is_explained_and_asked_again(fresh):
    tokens = ["", "111:wrong", "my token 是", BOTH[0], BOTH[0], BOTH[1]]
    said = set_up(fresh, *tokens, "Atlantis", "tokyo", "someday", "", "maybe", "n").stderr
    assert said.count("does not know that token") == 2
    assert "That is the recorder's token" in said
    assert "large city" in said and "a day and a time" in said
    assert dotenv_values(fresh.file) == {
        "JOURNAL_RECORDER_TOKEN": BOTH[0],
        "JOURNAL_REVIEWER_TOKEN": BOTH[1],
        "JOURNAL_TIMEZONE": "Asia/Tokyo",
        "JOURNAL_REVIEW_AT": "sun 20:00",
    }


def test_a_model_is_tried_and_a_second_run_of_enters_changes_nothing(fresh, model):
    fresh.file.write_text("# mine\nJOURNAL_MONTHLY_TOKENS=5  # thrifty\n")
    model.script["other"] = [401, HELLO, HELLO]
    key = "k$HOME${HOME} #'\"\\x"
    first_try = ["local", f"{model.url}/v1", "stale", "small", "no"]
    done = set_up(fresh, *BOTH, "", "", *first_try, "", "", key, "")
    assert "refused the key" in done.stderr and "It answers" in done.stderr
    assert dotenv_values(fresh.file)["OPENAI_API_KEY"] == key
    assert key not in done.stderr
    written = fresh.file.read_text()
    assert written.startswith("# mine\nJOURNAL_MONTHLY_TOKENS=5  # thrifty\n")

    assert "It answers" in set_up(fresh, *[""] * 8).stderr
    assert fresh.file.read_text() == written
    set_up(fresh, *[""] * 4, "none")
    assert "JOURNAL_MODEL" not in dotenv_values(fresh.file)


def test_a_new_server_gets_neither_the_old_key_nor_the_search(fresh, model):
    old = f"{model.url}/old"
    fresh.file.write_text(
        f"JOURNAL_MODEL=a\nJOURNAL_FAST_MODEL=b\nJOURNAL_EMBEDDING_MODEL=c\n"
        f"OPENAI_BASE_URL={old}\nOPENAI_API_KEY=old-key\n"
    )
    model.script["other"] = [HELLO]
    set_up(fresh, *BOTH, "", "", "", f"{model.url}/v1", "", "new")
    saved = dotenv_values(fresh.file)
    assert not {"OPENAI_API_KEY", "JOURNAL_FAST_MODEL"} & set(saved)
    assert (saved["JOURNAL_EMBEDDING_URL"], saved["JOURNAL_EMBEDDING_KEY"]) == (old, "old-key")


def test_an_invalid_file_is_mended(fresh):
    fresh.file.write_text("JOURNAL_TIMEZONE=Mars\njournal_allowed_users=me\nNOTE='unclosed")
    fresh.file.chmod(0o644)
    said = set_up(fresh, "you", "1001", *BOTH, "", "", "").stderr
    assert "JOURNAL_ALLOWED_USERS is wrong" in said
    assert dotenv_values(fresh.file)["JOURNAL_TIMEZONE"] == "Europe/Berlin"
    assert "# NOTE='unclosed" in fresh.file.read_text()
    fresh.command("doctor")


def test_a_file_that_is_not_text_is_set_aside(fresh):
    fresh.file.write_text("JOURNAL_MODEL=x", encoding="utf-16")
    set_up(fresh, *BOTH, "", "", "")
    assert fresh.file.with_suffix(".unreadable").read_text("utf-16") == "JOURNAL_MODEL=x"
    assert dotenv_values(fresh.file)["JOURNAL_RECORDER_TOKEN"] == BOTH[0]


def test_it_says_when_the_environment_overrides_an_answer(fresh):
    overrides = {"JOURNAL_TIMEZONE": "UTC", "JOURNAL_REVIEW_AT": "Sunday 8pm"}
    said = set_up(fresh, *BOTH, "Paris", "", "", **overrides).stderr
    assert re.findall(r"overrides (\w+)", said) == ["JOURNAL_TIMEZONE"]


def test_without_telegram_the_tokens_can_be_taken_unchecked(fresh, telegram):
    telegram.trouble = lambda *_: "hang up"
    done = set_up(fresh, BOTH[0], "", "skip", BOTH[1], "skip", "", "", "")
    assert done.stderr.count("Cannot reach") == 3
    assert "t.me" not in done.stdout and "pairing link" in done.stdout
    assert dotenv_values(fresh.file)["JOURNAL_REVIEWER_TOKEN"] == BOTH[1]


def test_answers_that_run_out_change_nothing(fresh):
    assert set_up(fresh, *BOTH, "Paris", check=False).returncode == 1
    assert not fresh.file.exists() and not fresh.data_dir.exists()


def test_at_a_terminal_tokens_are_hidden_and_ctrl_c_changes_nothing(fresh):
    fresh.file.write_text("JOURNAL_TIMEZONE=UTC\n")
    ours, theirs = pty.openpty()
    ends = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
    screen = b""
    with subprocess.Popen(
        [COMMAND, "setup"],
        env=environment(fresh.settings),
        start_new_session=True,
        # A shell's background jobs, and so their children, start with Ctrl-C ignored.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        **ends,
    ) as process:
        os.close(theirs)
        for prompt, answer in ("recorder's token:", BOTH[0]), ("reviewer's token:", BOTH[1]):
            while prompt.encode() not in screen:
                screen += os.read(ours, 4096)
            os.write(ours, f"{answer}\n".encode())
        while b"[UTC]" not in screen:
            screen += os.read(ours, 4096)
        # A signal that lands between the prompt and the read goes unnoticed, so press it again.
        for stop in (signal.SIGINT, signal.SIGINT, signal.SIGINT, signal.SIGKILL):
            process.send_signal(stop)
            with suppress(subprocess.TimeoutExpired):
                process.wait(10)
    os.close(ours)
    assert process.returncode == 1
    assert not any(token.encode() in screen for token in BOTH)
    assert fresh.file.read_text() == "JOURNAL_TIMEZONE=UTC\n"


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.lists(st.sampled_from([*"a$#{}:-'\"\\ =密", "${", "${HOME}"])).map("".join))
def test_any_value_is_read_back_as_it_was_given(tmp_path_factory, middle):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CONFIG_HOME", str(tmp_path_factory.mktemp("config")))
        settings_file.save("", {"OPENAI_API_KEY": f"<{middle}>"})
        assert settings_file.values_in(settings_file.read()) == {"OPENAI_API_KEY": f"<{middle}>"}
