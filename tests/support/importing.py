"""Importing a file, as the command does."""

from journal_bot.store import OWNER
from journal_bot.transfer import imports, merge
from journal_bot.transfer.items import Options


def import_file(store, path, user=OWNER, progress=iter, limit=None, **options):
    journal = store.journal(user)
    with imports.opened(journal, path, Options(**options), progress, limit) as contents:
        return merge.add(store, user, contents)
