"""The unit, its installation, and stopping. `systemctl` is a script that notes its arguments."""

import os
import shlex
import shutil
import subprocess
import sys
import threading
from pathlib import Path

import pytest
from dotenv import dotenv_values

from journal_bot.shipped import SYSTEMD
from tests.support.telegram import TOKENS

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="systemd is Linux's")


@pytest.fixture
def machine(bots, tmp_path):
    (tmp_path / "bin").mkdir()
    bots.data_dir = tmp_path / '100% "my" 日记 %h'
    bots.settings |= {"PATH": str(tmp_path / "bin"), "JOURNAL_DATA_DIR": str(bots.data_dir)}
    bots.unit = tmp_path / "config/systemd/user/journal-bot.service"
    bots.file = tmp_path / "config/journal-bot/settings.env"
    return bots


def give_systemctl(tmp_path, failing="nothing"):
    script, calls = tmp_path / "bin/systemctl", tmp_path / "calls"
    script.write_text(f'#!/bin/sh\necho "$@" >> "{calls}"\n[ "$2" != {failing} ]\n')
    script.chmod(0o755)
    return calls


def words_of(unit, key):
    lines = [line.partition("=") for line in unit.read_text().splitlines()]
    values = " ".join(value for name, _, value in lines if name == key)
    return shlex.split(values.replace("%%", "%"))


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="needs systemd-analyze")
def test_systemd_accepts_the_shipped_and_the_installed_unit(machine, tmp_path):
    machine.command("install-service")
    for unit in (SYSTEMD / "journal-bot.service", machine.unit):
        done = subprocess.run(
            ["systemd-analyze", "--user", "verify", unit],
            env=os.environ | {"XDG_RUNTIME_DIR": str(tmp_path)},
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0 and "journal-bot" not in done.stderr, done.stderr


def test_the_bots_run_on_what_the_unit_gives_them_and_nothing_else(machine, recorder):
    done = machine.command("install-service")
    assert "systemctl --user enable" in done.stdout and "enable-linger" in done.stdout
    writable = [Path(word) for word in words_of(machine.unit, "ReadWritePaths")]
    assert writable[0] == machine.data_dir and all(folder.is_dir() for folder in writable)
    assert '100%% \\"my\\" 日记 %%h' in machine.unit.read_text()

    variables = dict(word.split("=", 1) for word in words_of(machine.unit, "Environment"))
    with subprocess.Popen(words_of(machine.unit, "ExecStart"), env=variables, cwd="/") as service:
        try:
            recorder.send("Took the cheaper mover")
            recorder.sees("Noted")
        finally:
            service.terminate()
    assert service.returncode == 0
    assert machine.texts() == ["Took the cheaper mover"]


def test_secrets_go_in_the_settings_file_alone(machine):
    with_password = "http://me:hunter2@127.0.0.1:1"
    shell = {"ALL_PROXY": with_password, "HTTP_PROXY": "http://127.0.0.1:2", "OPENAI_API_KEY": "sk"}
    done = machine.command("install-service", **shell)
    public = machine.unit.read_text() + done.stdout + done.stderr
    assert not any(secret in public for secret in ("hunter2", *TOKENS.values()))
    assert "HTTP_PROXY=http://127.0.0.1:2" in words_of(machine.unit, "Environment")
    saved = dotenv_values(machine.file)
    assert saved["ALL_PROXY"] == with_password
    assert saved["JOURNAL_RECORDER_TOKEN"] == TOKENS["recorder"]
    assert "OPENAI_API_KEY" not in saved  # no model is set, so it is another program's
    assert machine.file.stat().st_mode & 0o777 == 0o600


def test_where_systemctl_works_the_service_is_enabled_and_started(machine, tmp_path):
    calls = give_systemctl(tmp_path)
    assert "enabled and started" in machine.command("install-service").stdout
    assert calls.read_text().splitlines() == [
        "--user daemon-reload",
        f"--user enable {machine.unit}",
        "--user restart journal-bot.service",
    ]
    give_systemctl(tmp_path, failing="daemon-reload")
    assert "systemctl --user enable" in machine.command("install-service").stdout
    give_systemctl(tmp_path, failing="restart")
    done = machine.command("install-service", check=False)
    assert done.returncode == 1 and "journalctl" in done.stderr


@pytest.mark.parametrize(
    ("loginctl", "is_done"),
    [
        ('[ "$1" = show-user ] && echo Linger=yes', True),
        ('[ "$2" = enable-linger ] || echo Linger=no', True),
        ('[ "$1" = show-user ] && echo Linger=no', False),
    ],
)
def test_it_outlives_the_login_or_says_what_is_left(machine, tmp_path, loginctl, is_done):
    give_systemctl(tmp_path)
    (tmp_path / "bin/loginctl").write_text(f"#!/bin/sh\n{loginctl}\n")
    (tmp_path / "bin/loginctl").chmod(0o755)
    said = machine.command("install-service").stdout
    assert ("starts at boot" in said) == is_done
    assert ("sudo loginctl enable-linger" in said) != is_done


def test_nothing_is_installed_before_setup(machine):
    done = machine.command("install-service", check=False, JOURNAL_REVIEWER_TOKEN="")
    assert done.returncode == 1 and "journal-bot setup" in done.stderr
    assert not machine.unit.exists()


def test_sigterm_does_not_wait_for_a_hanging_model_and_the_review_resumes(bots, reviewer, model):
    asked = threading.Event()
    model.script["question"] = [lambda request: (asked.set(), model.hang(request))]
    bots.settings |= model.settings | {"JOURNAL_MODEL_TIMEOUT": "600"}
    bots.command("add", "Took the cheaper mover")
    bots.start()
    reviewer.send("/review")
    assert asked.wait(60)
    bots.process.terminate()
    assert bots.process.wait(20) == 0  # the unit's TimeoutStopSec
    bots.wait()
    assert "Stopped." in "".join(bots.output)

    bots.start()
    reviewer.sees("What happened")
