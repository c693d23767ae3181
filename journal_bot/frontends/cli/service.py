"""`journal-bot install-service`: the shipped unit, with this user's paths and environment."""

import getpass
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import platformdirs

from journal_bot.errors import JournalError
from journal_bot.frontends.cli import settings_file as file
from journal_bot.frontends.terminal.console import progress, show
from journal_bot.settings import (
    APP,
    NETWORK_VARIABLES,
    Settings,
    cache_dir,
    load_settings,
    settings_file,
)
from journal_bot.shipped import SYSTEMD
from journal_bot.store import Store

_UNIT = f"{APP}.service"
_PATH_VARIABLES = ("HF_HOME", "HF_HUB_CACHE", "HF_XET_CACHE", "SSL_CERT_FILE", "SSL_CERT_DIR")
_PLAIN_VARIABLES = ("TZ", "HF_HUB_OFFLINE", "HF_HUB_DISABLE_XET")


def install() -> None:
    if sys.platform != "linux":
        raise JournalError(
            "This needs Linux with systemd. Elsewhere, keep `journal-bot run` going."
        )
    shell = dict(os.environ)  # before the settings file adds to it
    settings = load_settings()
    if not (settings.recorder_token and settings.reviewer_token):
        raise JournalError("The service needs both bots' tokens. Run `journal-bot setup` first.")
    Store(settings).close()  # makes the data directory, or says why the service could not use it

    network = {k: v for k, v in shell.items() if v and k.upper() in NETWORK_VARIABLES}
    secret = {k: v for k, v in network.items() if "@" in v or k == "HF_TOKEN"}
    public = {k: v for k, v in network.items() if k not in secret}
    writable = [settings.data_dir, *_caches()]
    unit = _unit(_environment(settings) | public, writable)

    _save_settings(settings, {name.upper(): value for name, value in secret.items()})
    path = platformdirs.user_config_path() / "systemd" / "user" / _UNIT
    for folder in (*writable, path.parent):  # the sandbox cannot open a folder that is not there
        folder.mkdir(parents=True, exist_ok=True)
    path.write_text(unit, encoding="utf-8")
    show(f"Wrote {path}")
    _start(path)


def _caches() -> list[Path]:
    from huggingface_hub import constants as hub

    folders = {Path(f).absolute() for f in (hub.HF_HOME, hub.HF_HUB_CACHE, hub.HF_XET_CACHE)}
    outermost = [folder for folder in folders if folders.isdisjoint(folder.parents)]
    return [cache_dir(), *sorted(outermost)]


def _environment(settings: Settings) -> dict[str, str | Path]:
    """A service does not get the shell's variables."""
    variables: dict[str, str | Path] = {
        "XDG_CONFIG_HOME": platformdirs.user_config_path(),
        "XDG_DATA_HOME": platformdirs.user_data_path(),
        "XDG_CACHE_HOME": platformdirs.user_cache_path(),
    }
    # One that the settings file names in full is left to it, so that a change there counts.
    if str(settings.data_dir) != file.values_in(file.read()).get("JOURNAL_DATA_DIR"):
        variables["JOURNAL_DATA_DIR"] = settings.data_dir
    for name in (*_PATH_VARIABLES, *_PLAIN_VARIABLES):
        if value := os.environ.get(name):
            is_path = name in _PATH_VARIABLES
            variables[name] = Path(value).expanduser().absolute() if is_path else value
    return variables


def _save_settings(settings: Settings, secrets: dict[str, str]) -> None:
    """Settings go in the private file: `systemctl show` prints whatever a unit holds."""
    wanted = file.from_environment() | secrets
    wanted.pop("JOURNAL_DATA_DIR", None)
    if not (settings.model or settings.embedding_model):  # then they are some other program's
        wanted = {name: value for name, value in wanted.items() if not name.startswith("OPENAI_")}
    text = file.read()
    saved = file.values_in(text)
    if changes := {name: value for name, value in wanted.items() if value != saved.get(name, "")}:
        file.save(text, changes)
        show(f"Saved from the environment in {settings_file()}: {', '.join(sorted(changes))}")


def _unit(environment: dict[str, str | Path], writable: list[Path]) -> str:
    lines = {
        "ExecStart": [f"{_quoted(sys.executable)} -P -m journal_bot run"],
        "Environment": [_quoted(f"{name}={value}") for name, value in environment.items()],
        "ReadWritePaths": [_quoted(str(folder)) for folder in writable],
    }
    return re.sub(
        rf"(?m)^({'|'.join(lines)})=.*",
        lambda line: "\n".join(f"{line[1]}={value}" for value in lines[line[1]]),
        (SYSTEMD / _UNIT).read_text(encoding="utf-8"),
    )


def _quoted(word: str) -> str:
    if re.search(r"[\x00-\x1f]", word):
        raise JournalError(f"A unit cannot hold the control character in {word!r}.")
    return '"{}"'.format(word.replace("\\", "\\\\").replace('"', '\\"').replace("%", "%%"))


def _start(path: Path) -> None:
    # By its path, since the service manager may not share this shell's XDG_CONFIG_HOME.
    steps = [["daemon-reload"], ["enable", str(path)], ["restart", _UNIT]]
    commands = [["systemctl", "--user", *step] for step in steps]
    if _run(commands[0]).returncode:
        progress("systemd cannot be reached from here. In a login session of this user, run:")
        for command in commands:
            show(f"  {shlex.join(command)}")
    else:
        for command in commands[1:]:
            if (done := _run(command)).returncode:
                raise JournalError(
                    f"`{shlex.join(command)}` failed: {done.stderr.strip()}\n"
                    f"`journalctl --user -u {APP}` says more."
                )
        show("The service is enabled and started. Stop any `journal-bot run` of your own.")
    show(f"Its log, with the pairing link if you need one: journalctl --user -u {APP} -f")
    _outlive_the_login()


def _outlive_the_login() -> None:
    """Unless a user "lingers", systemd stops their services when they log out."""
    user = getpass.getuser()
    lingers = _run(["loginctl", "show-user", user, "--property=Linger"]).stdout == "Linger=yes\n"
    # Users may ask for it themselves only where polkit is installed.
    if lingers or _run(["loginctl", "--no-ask-password", "enable-linger", user]).returncode == 0:
        show("It keeps running when you log out, and starts at boot.")
    else:
        show("\nOne step is left. Without it, the bots stop whenever you log out:")
        show(f"  sudo loginctl enable-linger {shlex.quote(user)}")


def _run(command: list[str]) -> subprocess.CompletedProcess[str]:
    if not shutil.which(command[0]):
        return subprocess.CompletedProcess(command, 127, "", "")
    return subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True)
