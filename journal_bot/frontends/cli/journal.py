"""Commands that write to, list and search the owner's journal."""

import sys
from datetime import datetime
from pathlib import Path

import click

from journal_bot.errors import JournalError
from journal_bot.frontends.terminal.console import (
    json_option,
    open_store,
    progress,
    show,
    show_json,
)

commands = click.Group()


@commands.command()
@click.argument("text", nargs=-1, required=True)
@click.option("--at", metavar="ISO", help="When it was written, as 2027-01-06T10:00, in your zone.")
@json_option
def add(text: tuple[str, ...], at: str | None, as_json: bool) -> None:
    """Record an entry. With -, the text is standard input."""
    from journal_bot.journal import entries
    from journal_bot.recall import backlog

    words = entries.checked(sys.stdin.read().rstrip() if text == ("-",) else " ".join(text))
    store = open_store()
    with store.transaction():
        journal = store.journal()
        written_at = _moment(at) if at else journal.now
        in_zone = written_at if written_at.tzinfo else written_at.replace(tzinfo=journal.zone)
        entry = entries.record(journal, words, in_zone)
    entry = backlog.read_entry(store, journal.user.id, entry) or entry  # once it is safe
    if as_json:
        show_json(entries.as_json(entry, None))
    else:
        from journal_bot.chat.acknowledgement import as_kept

        journal.answer_in_language_of(entry.text)
        show(as_kept(journal, entry))


def _moment(iso: str) -> datetime:
    try:
        moment = datetime.fromisoformat(iso.strip())
        if 1900 <= moment.year <= 2200:
            return moment
    except ValueError:
        pass
    raise JournalError(f"--at needs a date and time such as 2027-01-06T10:00, not {iso!r}.")


@commands.command("list")
@json_option
def list_entries(as_json: bool) -> None:
    """Print every entry, oldest first."""
    from journal_bot.journal import entries
    from journal_bot.words import clip

    journal = open_store().journal()
    cards = {card.id: card for card in journal.cards.approved()}
    everything = journal.entries.oldest_first()
    if as_json:
        show_json([entries.as_json(entry, cards.get(entry.id)) for entry in everything])
        return
    lines = []
    for entry in everything:
        text = " ".join(entry.text.split()) or "(file)"
        lines.append(f"{entry.id:>4}  {entry.written_at:%Y-%m-%d}  {text}")
        if (card := cards.get(entry.id)) and (advice := card.lesson or card.action):
            lines.append(f"{'→':>16}  {clip(advice, 200)}")
    if lines:
        show("\n".join(lines))
    else:
        progress('No entries yet. Try: journal-bot add "Took the job, 70% sure it will suit me"')


@commands.command()
@click.argument("query", nargs=-1, required=True)
@json_option
def recall(query: tuple[str, ...], as_json: bool) -> None:
    """Find the best four entries for a topic, a plan or a #tag.

    With -, each line of standard input is a query, answered as one line of JSON. With an .ics
    file, it gives the lessons for each coming event or task.
    """
    from journal_bot.frontends.cli.search import Searcher
    from journal_bot.journal import entries

    piped = query == ("-",)
    text = "" if piped else entries.checked(" ".join(query))
    is_calendar = len(query) == 1 and text.lower().endswith(".ics")
    with Searcher(open_store()) as searcher:
        if piped:
            for line in click.open_file("-", errors="replace"):
                show_json(searcher.as_json(line.rstrip("\r\n")))
        elif is_calendar and as_json:
            show_json(searcher.calendar_as_json(Path(text)))
        elif is_calendar:
            show(searcher.calendar_as_text(Path(text)))
        elif as_json:
            show_json(searcher.as_json(text))
        else:
            show(searcher.as_text(text))
