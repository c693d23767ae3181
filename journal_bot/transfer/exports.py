"""Exporting one user's journal, as it stands at one moment."""

import io
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import IO, TextIO

from journal_bot.store import Journal, Store
from journal_bot.transfer.formats import calendar, card_lines, markdown, native, spreadsheet

SUFFIXES = {
    "json": ".json",
    "zip": ".zip",
    "markdown": ".md",
    "csv": ".csv",
    "jsonl": ".jsonl",
    "ics": ".ics",
}

_WRITERS: dict[str, Callable[[Journal, TextIO], None]] = {
    "json": native.write,
    "markdown": markdown.write,
    "csv": spreadsheet.write,
    "jsonl": card_lines.write,
    "ics": calendar.write,
}


def export(store: Store, user_id: int, format: str, out: IO[bytes]) -> None:
    with store.one_moment():
        journal = store.journal(user_id)
        if format == "zip":
            _write_archive(journal, out)
        else:
            with _as_text(out) as text:
                _WRITERS[format](journal, text)


def attachment_bytes(journal: Journal) -> int:
    kept = journal.attachments.on_disk()
    paths = (journal.settings.data_dir / str(file.path) for file in kept)
    return sum(path.stat().st_size for path in paths if path.is_file())


def _write_archive(journal: Journal, out: IO[bytes]) -> None:
    def member(name: str) -> IO[bytes]:
        info = zipfile.ZipInfo(name, journal.now.astimezone(journal.zone).timetuple()[:6])
        info.compress_type = zipfile.ZIP_DEFLATED
        return archive.open(info, "w")

    with zipfile.ZipFile(out, "w", strict_timestamps=False) as archive:
        with member("journal.json") as data, _as_text(data) as text:
            native.write(journal, text)
        with member("journal.md") as page, _as_text(page) as text:
            markdown.write(journal, text, beside_attachments=True)
        for file in journal.attachments.on_disk():
            with suppress(FileNotFoundError):  # forgotten a moment ago; importing says so
                path = journal.settings.data_dir / str(file.path)
                archive.write(path, native.name_in_archive(file))


@contextmanager
def _as_text(out: IO[bytes]) -> Iterator[TextIO]:
    text = io.TextIOWrapper(out, "utf-8", newline="")
    try:
        yield text
    finally:
        text.detach()  # flushes, and leaves `out` open
