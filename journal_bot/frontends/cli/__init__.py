"""The command line. Commands import what they need when they run, so that each starts quickly."""

import gc
import logging
import os
import sqlite3
import sys

import click

from journal_bot.errors import JournalError
from journal_bot.frontends.cli import admin, agents, backup, insights, journal, mcp, run, transfer


@click.group(invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="journal-bot")
@click.pass_context
def cli(context: click.Context) -> None:
    """A decision journal: record, review on Sunday, get the lesson back when it matters.

    With no command it runs the Telegram bots if their tokens are set, and otherwise the
    terminal chat.
    """
    if context.invoked_subcommand is None:
        run.bots_or_chat(context)


for module in (run, admin, journal, insights, transfer, backup, mcp, agents):
    for command in module.commands.commands.values():
        cli.add_command(command)


def main() -> None:
    os.umask(0o077)
    gc.set_threshold(30_000)  # the default rescans a large result many times while it is built
    # Libraries log addresses, which hold the tokens, and payloads, which hold the journal.
    logging.getLogger().addHandler(logging.NullHandler())
    try:
        cli(prog_name="journal-bot")
    except JournalError as error:
        sys.exit(f"Error: {error}")
    except sqlite3.DatabaseError as error:
        sys.exit(f"Error: cannot use the journal's database: {error}. Try `journal-bot doctor`.")
    except OSError as error:
        sys.exit(f"Error: {error.strerror or error}" + f": {error.filename}" * bool(error.filename))
