"""The slow half of forgetting: the deleted words leave every file.

Each step can be repeated, and the record that asks for them is removed last. So after a crash at
any point, whoever comes next finishes the work.
"""

import json
from contextlib import closing
from pathlib import Path

from journal_bot.clock import Clock
from journal_bot.forget import backups
from journal_bot.recall.search import discard_index
from journal_bot.settings import Settings
from journal_bot.store import Store, outgoing, removals, snapshots
from journal_bot.store.removals import Forgetting

_NOT_CLEANED = "backups not cleaned"


def finish_forgetting(settings: Settings, clock: Clock) -> None:
    """Returns once every file that can be is clean. It blocks, on a connection of its own."""
    with closing(Store(settings, clock)) as store, snapshots.lock(settings):
        scrub(store)


def scrub(store: Store) -> None:
    """For whoever holds the snapshots' lock."""
    while begun := removals.unfinished(store.db):
        for one in begun.values():
            _delete_attachments(store, one)
        tidy_outgoing(store)
        _clean_backups(store, {name: one for name, one in begun.items() if not one.backups_done})
        store.rewrite()
        discard_index(store.settings)
        with store.transaction():
            for name in begun:
                removals.drop_unfinished(store.db, name)


def not_cleaned(store: Store) -> list[str]:
    """The files in `backups/` that may still hold what was last forgotten."""
    paths = (store.settings.data_dir / n for n in json.loads(store.fact(_NOT_CLEANED) or "[]"))
    return [str(path) for path in paths if path.exists()]


def _delete_attachments(store: Store, forgetting: Forgetting) -> None:
    data_dir, paths = store.settings.data_dir, forgetting.files
    if forgetting.entry_id is None:
        files = _files_under(data_dir / "attachments" / str(forgetting.user_id))
        paths = [file.relative_to(data_dir).as_posix() for file in files]
    backups.delete_files(store, store.journal(forgetting.user_id), paths)


def _clean_backups(store: Store, begun: dict[str, Forgetting]) -> None:
    if not begun:
        return
    snapshots.drop_leftovers(store.settings)
    left = [
        str(path.relative_to(store.settings.data_dir))
        for path in snapshots.all_files(store.settings)
        if not backups.clean(store, path, list(begun.values()))
    ]
    with store.transaction():
        store.set_fact(_NOT_CLEANED, json.dumps(left))
        for name, one in begun.items():
            one.trace, one.backups_done = None, True
            removals.save(store.db, name, one)


def tidy_outgoing(store: Store) -> None:
    """Remove generated charts, reports and exports, apart from those waiting to be sent."""
    data_dir = store.settings.data_dir
    files = _files_under(outgoing(store.settings))
    for file in files - {data_dir / file for file in store.jobs.files()}:
        file.unlink(missing_ok=True)


def _files_under(folder: Path) -> set[Path]:
    return {path for path in folder.rglob("*") if path.is_file()}
