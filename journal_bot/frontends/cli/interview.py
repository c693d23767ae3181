"""Asking for settings one at a time. The answers stay in memory until `save`."""

import sys

import click

from journal_bot.frontends.cli import settings_file as file
from journal_bot.frontends.terminal.console import harmless, progress
from journal_bot.settings import Settings, export_network_variables, settings_file

NONE = "-"


def ask(question: str, default: str = "", secret: bool = False) -> str:
    """Enter gives the default, which may be empty."""
    typed = sys.stdin.isatty()
    if default:
        question += " [Enter keeps the present one]" if secret else f" [{harmless(default)}]"
    # Hidden input reads the terminal itself, past any pipe.
    answer: str = click.prompt(
        question, default="", show_default=False, hide_input=secret and typed, err=True
    )
    if not typed:
        progress("")
    return answer.strip() or default


def choose(question: str, options: tuple[str, ...], default: str) -> str:
    while True:
        answer = ask(f"{question} ({', '.join(options)})", default).lower()
        if chosen := [option for option in options if option.startswith(answer)]:
            return chosen[0]


class Interview:
    def __init__(self) -> None:
        self.environment = file.from_environment()
        self.answers: dict[str, str] = {}
        self._text, self._unreadable = "", False
        try:
            self._text = file.read()
            export_network_variables()
        except UnicodeDecodeError:
            self._unreadable = True
            progress(f"{settings_file()} is not UTF-8 text. It will be set aside for a new one.")
        self._saved = file.values_in(self._text)

    def present(self, name: str) -> str:
        """What Enter keeps. A passing value in the environment does not displace the file's."""
        if name in self.answers:
            return self.answers[name]
        return self._saved.get(name) or self.environment.get(name, "")

    @property
    def settings(self) -> Settings:
        return file.validate(self._saved | self.environment | self.answers)[0]

    def wrong_in_file(self) -> dict[str, str]:
        return file.validate(self._saved)[1]

    def accept(self, name: str, value: str) -> bool:
        """Take an answer, or say what is wrong with it."""
        if reason := file.validate({name: value})[1].get(name):
            progress(f"That will not do: {reason}.")
            return False
        self.answers[name] = value
        return True

    def save(self) -> None:
        if self._unreadable:
            aside = settings_file().replace(settings_file().with_suffix(".unreadable"))
            aside.chmod(0o600)
            progress(f"The old file is kept as {aside}")
        changed = {k: v for k, v in self.answers.items() if v != self._saved.get(k, "")}
        file.save(self._text, changed)

    def overridden(self) -> list[str]:
        """The settings for which the environment has something other than what is saved."""
        saved = self._saved | self.answers
        meant, _ = file.validate(saved)
        in_force, _ = file.validate(saved | self.environment)
        return [
            name
            for name, keyword in file.NAMES.items()
            if name in saved
            and getattr(meant, keyword.lower()) != getattr(in_force, keyword.lower())
        ]
