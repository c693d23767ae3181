"""Reading a file to import. Its format is told from what it holds."""

import json
import mimetypes
import re
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory
from typing import Any

from journal_bot.store import Store, outgoing
from journal_bot.texts import import_faults as faults
from journal_bot.texts import transfer as texts
from journal_bot.transfer import merge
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
from journal_bot.transfer.items import (
    ImportFault,
    Options,
    Parsed,
    UnknownFormat,
    listed,
    refuse_too_many,
)
from journal_bot.transfer.sheets import Sheet
from journal_bot.transfer.source import ON_COMMAND_LINE, Limits, Member, Source, open_source
from journal_bot.transfer.summary import Summary
from journal_bot.words import chinese_share

_LINES = (".jsonl", ".ndjson")
_TABLES = (".csv", ".tsv")
SUFFIXES = (".json", *_LINES, *_TABLES, ".txt", ".journal", ".jrnl", ".zip")

_LOOKS_LIKE_JSON = re.compile(r'\s*(?:\[\s*)?\{\s*"')


def run(
    store: Store,
    user_id: int,
    path: Path,
    options: Options,
    dry_run: bool = False,
    progress: Progress = iter,
    limits: Limits = ON_COMMAND_LINE,
    still_wanted: Callable[[], bool] = lambda: True,
) -> Summary:
    journal = store.journal(user_id)
    with open_source(path, options.encoding, limits) as source, ExitStack() as unpacked:
        read = _read(source, options)
        refuse_too_many(
            len(read.items if isinstance(read, Parsed) else read.entries), limits.entries
        )
        contents = compose(read, journal, progress) if isinstance(read, Parsed) else read
        if contents.attachments:
            # On the journal's own disk, so that putting the files in place is only a rename.
            folder = unpacked.enter_context(TemporaryDirectory(dir=outgoing(journal.settings)))
            native.unpack_attachments(contents, source, Path(folder))
        if dry_run:
            return merge.Addition(journal, contents).summary()
        own = (entry.text for entry in contents.entries if not entry.origin)
        if shares := [share for share in map(chinese_share, own) if share is not None]:
            contents.preferences.setdefault("chinese_share", round(fmean(shares), 3))
        return merge.add(store, user_id, contents, still_wanted)


def _read(source: Source, options: Options) -> Parsed | Contents:
    if source.is_one_file:
        return _read_file(source, source.members[0], options)
    read, used = _read_folder(source, options)
    others = [str(m.name) for m in source.members if m not in used and not _is_media(m)]
    if others and isinstance(read, Parsed):
        read.remarks.append(texts.FILES_LEFT_OUT(n=len(others), names=listed(others)))
    return read


def _read_folder(source: Source, options: Options) -> tuple[Parsed | Contents, set[Member]]:
    """With the files that it came from."""
    depth = min((len(member.name.parts) for member in source.members), default=0)
    top = [member for member in source.members if len(member.name.parts) == depth]
    exports = [member for member in top if member.name.suffix.lower() == ".json"]
    with suppress(UnknownFormat):
        return _read_json(list(map(_json, source.texts(exports))), options), set(exports)
    notes = [m for m in source.members if m.name.suffix.lower() in daily_notes.SUFFIXES]
    files = [member for member in top if member.name.suffix.lower() in SUFFIXES]
    try:
        return daily_notes.read(source, notes, options), set(notes)
    except UnknownFormat:
        files = [member for member in files if member not in notes] or files
        if len(files) == 1:
            return _read_file(source, files[0], options), set(files)
        if notes:
            raise
    raise UnknownFormat(faults.UNKNOWN)


def _is_media(member: Member) -> bool:
    kind, _ = mimetypes.guess_type(f"file{member.name.suffix}")
    return (kind or "").startswith(("image/", "audio/", "video/"))


def _read_file(source: Source, member: Member, options: Options) -> Parsed | Contents:
    if member.name.suffix.lower() in daily_notes.MARKED_UP:
        return daily_notes.read(source, [member], options)
    [text], suffix = source.texts([member]), member.name.suffix.lower()
    if not text or text.isspace():
        raise UnknownFormat(faults.EMPTY)
    if suffix in _LINES:
        return card_lines.read(text, options)
    if suffix == ".json" or _LOOKS_LIKE_JSON.match(text):
        return _read_json([_json(text)], options)
    if suffix not in _TABLES and jrnl.recognises_text(text):
        return jrnl.read_texts({"": text}, options)
    if sheet := Sheet.find(text, fatebook.COLUMNS, fatebook.OWN_COLUMNS):
        return fatebook.read(sheet, options)
    if sheet := spreadsheet.find(text):
        return spreadsheet.read(sheet, options)
    raise UnknownFormat(faults.NO_HEADER if suffix in _TABLES else faults.UNKNOWN)


def _read_json(files: list[Any], options: Options) -> Parsed | Contents:
    """Only Day One writes several files, one for each journal."""
    if journals := list(filter(day_one.recognises, files)):
        return day_one.read(journals, options)
    data = files[0] if len(files) == 1 else {}
    if native.recognises(data):
        return native.read(data)
    if telegram.recognises(data):
        return telegram.read(data, options)
    if jrnl.recognises_json(data):
        return jrnl.read_json(data, options)
    raise UnknownFormat(faults.UNKNOWN)


def _json(text: str) -> Any:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        advice = faults.NAME_IT_JSONL if error.msg == "Extra data" else faults.FIX_THE_JSON
        fault = faults.BROKEN_JSON(line=error.lineno, column=error.colno, advice=advice)
        raise ImportFault(fault) from None
    except (ValueError, RecursionError):
        raise UnknownFormat(faults.UNKNOWN) from None
