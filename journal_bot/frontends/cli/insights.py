"""Commands that look at the owner's journal as a whole."""

from pathlib import Path

import click

from journal_bot.errors import JournalError
from journal_bot.frontends.terminal.console import json_option, open_store, show, show_json

commands = click.Group()


@commands.command("stats")
@click.argument("tag", default="")
@json_option
def show_stats(tag: str, as_json: bool) -> None:
    """Show how well you predict, overall or for one tag."""
    from journal_bot.insights import sentences
    from journal_bot.insights.stats import stats, tag_named
    from journal_bot.words import storable

    journal = open_store().journal()
    numbers = stats(journal, tag_named(storable(tag)))
    if as_json:
        show_json(numbers.as_json())
    else:
        show(sentences.of_stats(journal, numbers).text)


@commands.command("patterns")
def show_patterns() -> None:
    """Show the patterns and scenes that recur."""
    from journal_bot.insights import sentences

    show(sentences.of_habits(open_store().journal()).text)


@commands.command("report")
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Where to write it. By default, outgoing/ in the data directory.",
)
def write_report(output: Path | None) -> None:
    """Write the journal as one HTML file, and print its path."""
    from journal_bot.insights import report
    from journal_bot.store import outgoing

    journal = open_store().journal()
    path = output or outgoing(journal.settings) / f"journal-{journal.today}.html"
    if path.suffix.lower() not in (".html", ".htm") and path.exists() and path.stat().st_size:
        raise JournalError(f"{path} exists and is not a web page. Choose a name ending in .html.")
    with path.open("wb") as file:
        report.write(journal, file)
    show(str(path.absolute()))
