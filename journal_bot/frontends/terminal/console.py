"""What every command shares: opening the journal, and writing to the terminal."""

import json
from typing import TYPE_CHECKING, Any

import click

if TYPE_CHECKING:
    from journal_bot.store import Store

# Control characters in a forwarded or imported text must not drive the terminal.
_HARMLESS = {code: "\ufffd" for code in (*range(32), *range(127, 160)) if chr(code) not in "\n\t"}
_HARMLESS[ord("\r")] = ""

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


def open_store() -> "Store":
    from journal_bot.settings import load_settings
    from journal_bot.store import Store

    return Store(load_settings())


def harmless(text: str) -> str:
    return text.translate(_HARMLESS)


def show(text: str) -> None:
    click.echo(harmless(text))


def show_json(value: Any) -> None:
    click.echo(json.dumps(value, ensure_ascii=False))


def progress(text: str) -> None:
    click.echo(text, err=True)
