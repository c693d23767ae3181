"""Commands that bring entries into the owner's journal, and take them out."""

from pathlib import Path

import click

from journal_bot.cli.console import open_store, show

commands = click.Group()


@commands.command("import")
@click.argument("file", type=click.Path(exists=True, path_type=Path))
def import_file(file: Path) -> None:
    """Add the cards in a .jsonl file."""
    from journal_bot.store import OWNER
    from journal_bot.texts import render
    from journal_bot.transfer import contents, items, storing
    from journal_bot.transfer.formats import card_lines

    store = open_store()
    journal = store.journal()
    found = card_lines.read(file.read_text("utf-8-sig"), items.Options())
    summary = storing.add(store, OWNER, contents.compose(found, journal, iter))
    show("\n".join(render(line, journal.language, journal.today) for line in summary.lines(True)))
