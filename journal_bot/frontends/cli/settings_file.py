"""Reading the settings even when some are wrong, and changing the settings file."""

import io
import os
import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from dotenv import dotenv_values, set_key
from dotenv.parser import parse_stream
from pydantic import ValidationError

from journal_bot.settings import Settings, reasons, setting_name, settings_file

# Each setting's name, and the keyword by which `Settings` takes it.
NAMES = {
    setting_name(name): str(field.validation_alias or name)
    for name, field in Settings.model_fields.items()
}


def read() -> str:
    """Raises UnicodeDecodeError if it is not UTF-8."""
    path = settings_file()
    return path.read_text(encoding="utf-8-sig") if path.exists() else ""


def values_in(text: str) -> dict[str, str]:
    found = dotenv_values(stream=io.StringIO(text))
    return {name.upper(): (value or "").strip() for name, value in found.items()}


def from_environment() -> dict[str, str]:
    return {k.upper(): value.strip() for k, value in os.environ.items() if k.upper() in NAMES}


def validate(values: Mapping[str, str]) -> tuple[Settings, dict[str, str]]:
    """The settings with a default in place of each wrong value, and what was wrong."""
    given: dict[str, Any] = {keyword: values.get(name, "") for name, keyword in NAMES.items()}
    try:
        return Settings(**given), {}
    except ValidationError as invalid:
        wrong = reasons(invalid)
        given |= {NAMES[name]: "" for name in wrong}
        return Settings(**given), wrong


def save(text: str, changes: Mapping[str, str]) -> None:
    """Write `text` with these changes, whole or not at all. An empty value removes a setting."""
    path = settings_file().resolve()
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        draft = Path(folder, path.name)
        draft.touch(mode=0o600)
        draft.write_text(_ready_for(changes, text), encoding="utf-8")
        for name, value in changes.items():
            if value:
                # dotenv expands ${NAME} even in quotes, and has no escape; ${:-$} expands to $.
                set_key(draft, name, value.replace("${", "${:-$}{"))
        with draft.open("a") as written:
            os.fsync(written.fileno())
        draft.replace(path)


def _ready_for(changes: Mapping[str, str], text: str) -> str:
    kept = []
    for statement in parse_stream(io.StringIO(text)):
        key, lines = statement.key or "", statement.original.string
        if statement.error:  # an unclosed quote would swallow the settings that are added
            kept += [f"# {line}" if line.strip() else line for line in lines.splitlines(True)]
        elif key.upper() not in changes or changes.get(key):
            kept.append(lines)
    return "".join(kept)
