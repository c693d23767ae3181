"""Importing a file, as the command does."""

from journal_bot.store import OWNER
from journal_bot.transfer import imports
from journal_bot.transfer.items import Options
from journal_bot.transfer.source import ON_COMMAND_LINE


def import_file(store, path, user=OWNER, progress=iter, limits=ON_COMMAND_LINE, **options):
    return imports.run(store, user, path, Options(**options), progress=progress, limits=limits)
