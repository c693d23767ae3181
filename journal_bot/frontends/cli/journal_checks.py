"""`doctor`'s checks of the data directory. They print counts and dates, never text."""

import logging
import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from datetime import datetime, time, timedelta
from logging.handlers import BufferingHandler
from pathlib import Path

from journal_bot.backup.rotation import latest_backup
from journal_bot.errors import JournalError
from journal_bot.frontends.cli.findings import Finding, note, ok, problem
from journal_bot.journal import access, schedule
from journal_bot.recall.search import Search
from journal_bot.recall.search.files import index_dir
from journal_bot.settings import Settings
from journal_bot.store import Store, health, snapshots
from journal_bot.store.database import DATABASE_FILE, is_damage
from journal_bot.store.instance import only_instance
from journal_bot.store.removals import unfinished

_BACKUP_DUE_AFTER = timedelta(days=2)
_STUCK_AFTER = timedelta(hours=1)
_RESTORE = "Stop the bots. `journal-bot restore` then lists the backups to go back to."
_START = "Start the bots: `journal-bot run`, or `journal-bot install-service`."
_LOG = "The bots' log says why (as a service: journalctl --user -u journal-bot)."


def database(settings: Settings) -> Iterator[Finding]:
    path = settings.data_dir / DATABASE_FILE
    nearest = next(place for place in (path.parent, *path.parents) if os.path.lexists(place))
    if not (nearest.is_dir() and os.access(nearest, os.W_OK | os.X_OK)):
        fix = "Fix its permissions, or choose another with JOURNAL_DATA_DIR."
        yield problem(f"Cannot write to the data directory {settings.data_dir}.", fix)
    elif not (path.exists() and path.stat().st_size):
        if latest_backup(settings):
            yield problem(f"{path} is gone or empty, but it has backups.", _RESTORE)
        else:
            yield ok(f"No journal yet; it will be {path}")
    elif not _is_whole(path):
        yield problem(f"{path} is damaged.", _RESTORE)
    else:
        with closing(Store(settings)) as store:
            yield ok(f"{path} is sound. Entries: {health.count_entries(store.db):,}.")


def _is_whole(path: Path) -> bool:
    try:
        with snapshots.open_to_read(path) as connection:
            snapshots.verify(connection)
    except sqlite3.DatabaseError as error:
        if is_damage(error):
            return False
        raise JournalError(f"Cannot read {path}: {error}. Check the disk and its owner.") from None
    return True


def index(store: Store) -> Iterator[Finding]:
    """A real search, which like any other rebuilds an index that it finds damaged."""
    writers = health.writers(store.db)
    search, warnings = Search(store), BufferingHandler(capacity=len(writers) + 1)
    logging.getLogger("journal_bot.recall.search.index").addHandler(warnings)
    try:
        for user_id in writers:
            search.find(user_id, "hello")
    except JournalError as error:
        yield problem("Search cannot run.", str(error))
        return
    except Exception as error:  # LanceDB reports trouble under many names
        fix = f"Check the free space, and delete {index_dir(store.settings)}; it is rebuilt."
        yield problem(f"A trial search failed ({type(error).__name__}).", fix)
        return
    if warnings.buffer:
        yield note("It was damaged, and has been rebuilt from the database.")
    else:
        yield ok("It answers a trial search." if writers else "Nothing to index yet.")
    if waiting := health.count_without_vectors(store.db):
        fix = "The running bots catch up, as does any `journal-bot recall`."
        yield note(f"Entries found only by keyword so far: {waiting:,}.", fix)


def backup(store: Store) -> Iterator[Finding]:
    latest, fix = latest_backup(store.settings), "Run `journal-bot backup`."
    # Judged by what is at stake: a journal that has not grown needs no new backup.
    at_risk = health.any_written(store.db, latest, store.clock() - _BACKUP_DUE_AFTER)
    if latest is None:
        fix += " The running bots take one a day."
        yield (problem if at_risk else note)("There is none yet.", fix)
        return
    path = next(s.path for s in snapshots.newest_first(store.settings) if s.taken_at == latest)
    last = f"The last is from {latest.astimezone(store.journal().zone):%Y-%m-%d %H:%M}"
    if not _is_whole(path):
        yield problem(f"{last}, and is damaged.", f"{fix} Then delete {path}")
    elif at_risk:
        yield problem(f"{last}; entries since then are in none.", fix)
    else:
        yield ok(f"{last}, and is sound.")


def work(store: Store, retry: bool) -> Iterator[Finding]:
    if retry:
        yield note(f"Queued again: {_retry(store)}. The bots, or `chat`, take it from here.")
    stuck = list(_stuck(store))
    yield from stuck or [ok("Nothing is stuck.")]


def _retry(store: Store) -> int:
    with store.transaction():
        return store.jobs.retry(store.clock()) + store.inbox.retry()


def _stuck(store: Store) -> Iterator[Finding]:
    def listed(kinds: dict[str, int]) -> str:
        return ", ".join(f"{count} {kind}" for kind, count in kinds.items())

    long_ago = store.clock() - _STUCK_AFTER
    again = f"{_LOG} Then run `journal-bot doctor --retry`."
    if failed := listed(health.failed_jobs(store.db)):
        yield problem(f"Jobs set aside after failing: {failed}.", again)
    if count := store.inbox.count(failed=True):
        yield problem(f"Messages kept but not handled: {count}.", again)
    if waiting := listed(health.waiting_jobs(store.db, "telegram", long_ago)):
        fix = _LOG if _is_running(store.settings) else _START
        yield problem(f"Jobs waiting for over an hour: {waiting}.", fix)
    if waiting := listed(health.waiting_jobs(store.db, "terminal", long_ago)):
        yield note(
            f"Jobs left by the terminal chat: {waiting}.", "`journal-bot chat` resumes them."
        )
    if unfinished(store.db):
        fix = "Run `journal-bot backup`, which first finishes removing it."
        yield problem("Forgotten text may still be in some files.", fix)


def review(store: Store) -> Iterator[Finding]:
    journal = store.journal()
    waiting = f"Entries waiting: {journal.entries.count_waiting(journal.today):,}."
    if not (store.settings.recorder_token or store.settings.reviewer_token):
        yield ok(f"Whenever you send /review in `journal-bot chat`. {waiting}")
        return
    after = journal.now
    if (until := journal.user.paused_until) and schedule.is_paused(journal):
        after = datetime.combine(until, time.min, journal.zone) - timedelta(seconds=1)
        yield note(f"Paused until {until}.")
    when = journal.review_time.next(after, journal.zone)
    yield ok(f"The next is on {when:%a %Y-%m-%d at %H:%M}, {journal.zone} time. {waiting}")
    if access.needs_pairing(store):
        yield note("Nobody is paired to get it.", "`journal-bot setup` ends with a pairing link.")
    if not _is_running(store.settings):
        yield note("The bots are not running.", _START)


def _is_running(settings: Settings) -> bool:
    try:
        with only_instance(settings):
            return False
    except JournalError:
        return True
