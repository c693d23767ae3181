"""Commands that bring entries into the owner's journal, and take them out."""

import sys
from pathlib import Path
from typing import Any

import click

from journal_bot.errors import JournalError
from journal_bot.frontends.terminal.console import open_store, progress, show

commands = click.Group()

_FORMAT_BY_SUFFIX = {
    ".zip": "zip",
    ".md": "markdown",
    ".csv": "csv",
    ".jsonl": "jsonl",
    ".ics": "ics",
}


@commands.command("import")
@click.argument("file", type=click.Path(exists=True, path_type=Path))
@click.option("--dry-run", is_flag=True, help="Say what would be added, and add nothing.")
@click.option(
    "--date-order",
    type=click.Choice(["dmy", "mdy", "ymd"], case_sensitive=False),
    help="How to read a date such as 01/02/2024.",
)
@click.option("--encoding", metavar="NAME", help="For text that is not UTF-8, such as gb18030.")
@click.option("--chat", metavar="NAME", help="A Telegram chat other than Saved Messages.")
@click.option("--author", metavar="NAME", help="Who you are, in a group chat or on Fatebook.")
def import_file(file: Path, dry_run: bool, **given: Any) -> None:
    """Add the entries of a file, folder or zip archive.

    Reads a journal-bot export, .jsonl cards, Telegram's result.json, jrnl, Day One, dated notes,
    Fatebook's CSV, and a CSV of date and text, up to 500 MB of text and 500,000 entries.
    A file imports whole or not at all, and importing it again adds nothing.
    """
    from functools import partial

    from tqdm import tqdm

    from journal_bot.store import OWNER
    from journal_bot.texts import render
    from journal_bot.transfer import imports
    from journal_bot.transfer.items import Options

    store = open_store()
    # In a log, a line now and then; on a terminal, a moving bar.
    pace = 0.1 if sys.stderr.isatty() else 5
    bar = partial(tqdm, desc="Reading", unit=" entries", delay=1, mininterval=pace)
    try:
        summary = imports.run(store, OWNER, file, Options(**given), dry_run, bar)
    except JournalError as error:
        raise JournalError(f"{error} Nothing was imported.") from None
    journal = store.journal()  # the file may have brought a language
    lines = summary.lines(done=not dry_run)
    show("\n  ".join(render(line, journal.language, journal.today) for line in lines))
    if dry_run:
        progress("This was a dry run: nothing was imported.")


@commands.command()
@click.option(
    "--format",
    type=click.Choice(["json", *_FORMAT_BY_SUFFIX.values()], case_sensitive=False),
    help="Default: json, or what the name given to --output ends in.",
)
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write to this file instead of standard output.",
)
def export(format: str | None, output: Path | None) -> None:
    """Print the whole journal.

    json restores everything but the attachments, and zip has those too. markdown is for reading
    and for Obsidian, csv for a spreadsheet, jsonl has the saved cards, and ics is a calendar of
    what is due.
    """
    import shutil
    import tempfile

    from journal_bot.store import OWNER
    from journal_bot.transfer import exports

    format = format or _FORMAT_BY_SUFFIX.get(output.suffix.lower() if output else "", "json")
    if format == "zip" and not output and sys.stdout.isatty():
        raise JournalError("A zip archive needs a file: add --output journal.zip.")
    store = open_store()
    if output and output.resolve().is_relative_to(store.settings.data_dir.resolve()):
        raise JournalError("Export to a place outside the data directory.")
    # Finished first, so that a failure spoils no earlier export and a pager keeps no snapshot open.
    with tempfile.TemporaryFile(dir=store.settings.data_dir) as whole:
        exports.export(store, OWNER, format, whole)
        whole.seek(0)
        with click.open_file(output or "-", "wb") as out:
            shutil.copyfileobj(whole, out)
    if output:
        progress(f"Wrote {output}")
    if format == "json" and store.journal().attachments.any_on_disk():
        progress("Attachments are not in the JSON. --format zip includes them.")
