"""The process in which the bots read a file, so that its memory never becomes theirs."""

import json
import os
import sys
from datetime import date, datetime
from pathlib import Path

from pydantic import BaseModel

from journal_bot.background import in_own_process
from journal_bot.errors import JournalError
from journal_bot.settings import Settings
from journal_bot.store import Journal, Store
from journal_bot.texts import Text, render
from journal_bot.texts import import_faults as faults
from journal_bot.transfer import imports
from journal_bot.transfer.dates import AmbiguousDates
from journal_bot.transfer.items import DateOrder, ImportFault, Options, UnknownFormat
from journal_bot.transfer.source import IN_CHAT
from journal_bot.words import storable

_DEADLINE_MINUTES = 10
_KILLED = -9  # as by a system that is out of memory


class ImportResult(BaseModel):
    """In the user's language. It is empty for a file that is no journal."""

    summary: list[str] = []
    adds_anything: bool = False
    fault: str | None = None
    unclear_date: str | None = None
    readings: dict[DateOrder, date] = {}


async def run(
    journal: Journal, path: Path, order: DateOrder | None, job_id: int, dry_run: bool
) -> ImportResult:
    arguments = {
        "path": path,
        "order": order,
        "job_id": job_id,
        "dry_run": dry_run,
        "data_dir": journal.settings.data_dir,
        "user_id": journal.user.id,
        "zone": journal.settings.timezone,
        "now": journal.now.isoformat(),
    }
    try:
        status, output = await in_own_process(__name__, arguments, _DEADLINE_MINUTES * 60)
    except TimeoutError:
        status, output = _KILLED, ""
    if status == _KILLED:
        return ImportResult(fault=_say(journal, faults.TOO_SLOW(minutes=_DEADLINE_MINUTES)))
    if status:
        raise ChildProcessError(f"the import's process ended with {status}")
    return ImportResult.model_validate_json(output)


def _import(
    path: str,
    order: DateOrder | None,
    job_id: int,
    dry_run: bool,
    data_dir: str,
    user_id: int,
    zone: str | None,
    now: str,
) -> ImportResult:
    settings = Settings(data_dir=Path(data_dir), timezone=zone)
    store = Store(settings, lambda: datetime.fromisoformat(now))
    try:
        summary = imports.run(
            store,
            user_id,
            Path(path),
            Options(date_order=order),
            dry_run=dry_run,
            limits=IN_CHAT,
            # Erasing the journal, or forgetting the file, takes the job with it.
            still_wanted=lambda: bool(store.jobs.get(job_id)),
        )
    except UnknownFormat:
        return ImportResult()
    except AmbiguousDates as error:
        return ImportResult(unclear_date=error.value, readings=error.readings)
    except JournalError as error:
        fault = error.text if isinstance(error, ImportFault) else str(error)
        return ImportResult(fault=_say(store.journal(user_id), fault))
    journal = store.journal(user_id)  # the file may have brought a language
    lines = [_say(journal, line) for line in summary.lines(done=not dry_run)]
    return ImportResult(summary=lines, adds_anything=summary.adds_anything)


def _say(journal: Journal, words: Text | str) -> str:
    return storable(render(words, journal.language, journal.today))


if __name__ == "__main__":
    if sys.platform != "win32":
        os.nice(10)
    sys.stdout.buffer.write(_import(**json.load(sys.stdin)).model_dump_json().encode())
