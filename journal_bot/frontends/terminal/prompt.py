"""The terminal front end: both conversations at one prompt, with numbered buttons."""

import asyncio
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Self

import click
from anyio.from_thread import BlockingPortal, start_blocking_portal

from journal_bot.chat.frontend import Channel, Refused
from journal_bot.frontends.terminal.console import harmless, progress
from journal_bot.journal.sitting import Sitting
from journal_bot.runtime import Engine
from journal_bot.settings import Settings
from journal_bot.store import OWNER, Store
from journal_bot.store.messages import Button, Incoming, Reply
from journal_bot.store.models import Bot, User
from journal_bot.texts import Text, render
from journal_bot.texts import terminal as texts
from journal_bot.words import storable, wrap

_YOU, _BOT, _INDENT = "you  ", "bot  ", "     "
_WIDEST = 100


class Terminal:
    """The engine lives on a loop in another thread, so it works on while the prompt waits."""

    channel = Channel("terminal")

    def __init__(self, settings: Settings, portal: BlockingPortal) -> None:
        self._portal = portal
        self._store = Store(settings)
        self._engine = Engine(self._store, self)
        self._buttons: list[tuple[Bot, Button]] = []
        self._talking_to: Bot = "recorder"
        self._news: list[str] = []
        self._chores = asyncio.gather(self._prepare_search(), self._engine.look_after())

    @classmethod
    @contextmanager
    def open(cls, settings: Settings) -> Iterator[Self]:
        with start_blocking_portal() as portal:
            terminal = portal.call(cls, settings, portal)
            try:
                yield terminal
            finally:
                portal.call(terminal._close)

    def greet(self) -> None:
        self._portal.call(self._greet)

    def converse(self) -> None:
        with suppress(KeyboardInterrupt):
            for line in _typed_lines() if sys.stdin.isatty() else _piped_lines():
                if line.strip().lower() in ("/quit", "/exit"):
                    break
                if line.strip():
                    self._portal.call(self._turn, storable(line))

    def type(self, line: str) -> None:
        """As if the user had."""
        _print(_YOU, line)
        self._portal.call(self._turn, line)

    async def _greet(self) -> None:
        journal = self._store.journal()
        waiting = journal.entries.count_waiting(journal.today)
        self._say(texts.PROMPT_HELP if journal.entries.first() else texts.WELCOME)
        if waiting:
            self._say(texts.WAITING(n=waiting))
        await self._engine.tick([OWNER])
        await self._engine.queue.drained()
        self._talking_to = "recorder"
        self._tell_news()

    def _say(self, text: Text) -> None:
        journal = self._store.journal()
        _print(_BOT, render(text, journal.language, journal.today))

    async def _turn(self, line: str) -> None:
        message = Incoming(bot=self._talking_to, at=self._store.clock(), text=line)
        for number, (bot, button) in enumerate(self._buttons, 1):
            if line.strip().lower() in (str(number), button.label.lower()):
                message = Incoming(bot=bot, at=message.at, button=button.data)
        self._buttons = []
        await self._engine.handle(OWNER, message)
        await self._engine.queue.drained()
        sitting = Sitting(self._store.journal())
        if not (sitting.is_open or sitting.edit):
            self._talking_to = "recorder"
        self._tell_news()

    def _tell_news(self) -> None:
        """Between turns, where it does not run through what is being typed."""
        while self._news:
            progress(self._news.pop(0))

    async def _prepare_search(self) -> None:
        if not await self._engine.recall.fetch_embedder(self._news.append):
            return
        self._news.clear()  # what has not been told of the download is over
        if sys.stdin.isatty():
            await self._engine.recall.catch_up(self._news.append)

    async def _close(self) -> None:
        self._chores.cancel()
        await self._engine.close()
        self._store.close()

    async def send(self, user: User, reply: Reply, job_id: int) -> list[int]:
        if reply.bot == "reviewer":
            self._talking_to = "reviewer"
        file = reply.file and str(self._store.settings.data_dir / reply.file)
        _print(_BOT, "\n".join(filter(None, (reply.text, file))), reply.headings)
        for row in reply.buttons:
            labels = [f"[{n} {b.label}]" for n, b in enumerate(row, len(self._buttons) + 1)]
            self._buttons += [(reply.bot, button) for button in row]
            click.secho(_INDENT + harmless(" ".join(labels)), fg="cyan")
        return []

    async def show_typing(self, user: User, bot: Bot) -> None:
        if sys.stdout.isatty():
            click.echo(f"{_BOT}…\r", nl=False)

    async def download(self, bot: Bot, file_id: str) -> bytes:
        raise Refused("the terminal sends no files")


def _typed_lines() -> Iterator[str]:
    with suppress(ImportError):  # Windows has line editing of its own
        import readline  # noqa: F401
    while True:
        try:
            yield input(_YOU)
        except (KeyboardInterrupt, EOFError):
            click.echo()
            return


def _piped_lines() -> Iterator[str]:
    for line in click.open_file("-", errors="replace"):
        if line.strip():
            _print(_YOU, line.rstrip("\r\n"))
        yield line.rstrip("\r\n")


def _print(speaker: str, text: str, headings: list[str] | None = None) -> None:
    lines = harmless(text).split("\n")
    if sys.stdout.isatty():
        width = min(shutil.get_terminal_size().columns, _WIDEST) - len(_INDENT)
        lines = [part for line in lines for part in wrap(line, width)]
    for number, line in enumerate(lines):
        heading = next((heading for heading in headings or () if line.startswith(heading)), "")
        lead = _INDENT if number else click.style(speaker, dim=True)
        click.echo((lead + click.style(heading, bold=True) + line[len(heading) :]).rstrip(" "))
