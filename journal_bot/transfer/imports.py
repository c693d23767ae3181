"""Reading a file to import. Its format is told from what it holds."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from journal_bot.errors import JournalError
from journal_bot.store import Journal, outgoing
from journal_bot.transfer.contents import Contents, Progress, compose
from journal_bot.transfer.formats import (
    card_lines,
    daily_notes,
    day_one,
    fatebook,
    jrnl,
    native,
    spreadsheet,
    telegram,
)
from journal_bot.transfer.items import Options, Parsed, UnknownFormat
from journal_bot.transfer.sheets import Sheet
from journal_bot.transfer.source import Member, Source, open_source

_LINES = (".jsonl", ".ndjson")
_TABLES = (".csv", ".tsv")
SUFFIXES = (".json", *_LINES, *_TABLES, ".txt", ".journal", ".jrnl", ".zip")

_LOOKS_LIKE_JSON = re.compile(r'\s*(?:\[\s*)?\{\s*"')
_UNKNOWN = (
    "This is not a kind of file that can be imported: a journal-bot export, .jsonl cards, "
    "Telegram's result.json, jrnl, Day One, Markdown notes named by their day, Fatebook's CSV, "
    'or a CSV with the columns "date" and "text".'
)


@contextmanager
def opened(
    journal: Journal,
    path: Path,
    options: Options,
    progress: Progress = iter,
    limit: int | None = None,
) -> Iterator[Contents]:
    """What the file holds, for `storing` to preview or add."""
    with open_source(path, options.encoding, limit) as source:
        read = _read(source, options)
        if isinstance(read, Parsed):
            yield compose(read, journal, progress)
        elif not read.attachments:
            yield read
        else:
            # On the journal's own disk, so that putting the files in place is only a rename.
            with TemporaryDirectory(dir=outgoing(journal.settings)) as folder:
                native.unpack_attachments(read, source, Path(folder))
                yield read


def _read(source: Source, options: Options) -> Parsed | Contents:
    if source.is_one_file:
        return _read_file(source, source.members[0], options)
    depth = min((len(member.name.parts) for member in source.members), default=0)
    top = [member for member in source.members if len(member.name.parts) == depth]
    with suppress(UnknownFormat):
        return _read_exports(source, top, options)
    if any(map(daily_notes.is_markdown, source.members)):
        return daily_notes.read(source, options)
    if len(top) == 1 and top[0].name.suffix.lower() in SUFFIXES:
        return _read_file(source, top[0], options)
    raise UnknownFormat(_UNKNOWN)


def _read_exports(source: Source, top: list[Member], options: Options) -> Parsed | Contents:
    """The JSON at the top of a folder or archive. Day One writes a file for each journal."""
    files = [member for member in top if member.name.suffix.lower() == ".json"]
    parsed = [_json(text) for text in source.texts(files)]
    if journals := [data for data in parsed if day_one.recognises(data)]:
        return day_one.read(journals, options)
    if len(parsed) != 1:
        raise UnknownFormat(_UNKNOWN)
    return _read_json(parsed[0], options)


def _read_file(source: Source, member: Member, options: Options) -> Parsed | Contents:
    if daily_notes.is_markdown(member):
        return daily_notes.read(source, options)
    [text], suffix = source.texts([member]), member.name.suffix.lower()
    if not text or text.isspace():
        raise UnknownFormat("The file is empty.")
    if suffix in _LINES:
        return card_lines.read(text, options)
    if suffix == ".json" or _LOOKS_LIKE_JSON.match(text):
        return _read_json(_json(text), options)
    if suffix not in _TABLES and jrnl.recognises_text(text):
        return jrnl.read_text(text, options)
    if sheet := Sheet.find(text, fatebook.COLUMNS, fatebook.TELLTALE):
        return fatebook.read(sheet, options)
    if sheet := spreadsheet.find(text):
        return spreadsheet.read(sheet, options)
    if suffix in _TABLES:
        raise UnknownFormat('A table needs a header row with the columns "date" and "text".')
    raise UnknownFormat(_UNKNOWN)


def _read_json(data: Any, options: Options) -> Parsed | Contents:
    if native.recognises(data):
        return native.read(data)
    if telegram.recognises(data):
        return telegram.read(data, options)
    if day_one.recognises(data):
        return day_one.read([data], options)
    if jrnl.recognises_json(data):
        return jrnl.read_json(data, options)
    raise UnknownFormat(_UNKNOWN)


def _json(text: str) -> Any:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        if error.msg == "Extra data":
            advice = "A file with one card on each line needs a name that ends in .jsonl."
        else:
            advice = "Fix it there, or export it again."
        place = f"line {error.lineno}, column {error.colno}"
        raise JournalError(f"The JSON is broken at {place}: {error.msg}. {advice}") from None
    except (ValueError, RecursionError):
        raise UnknownFormat(_UNKNOWN) from None
