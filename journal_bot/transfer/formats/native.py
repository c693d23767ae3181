"""Our own export: one user's rows as JSON, alone or in a zip archive with the attachments.

It is the models, dumped, so a new column is exported and restored with no change here, unless it
holds an id (see `merge`) or must not leave (see below).
"""

import json
import math
import re
from collections.abc import Iterator
from datetime import date, datetime
from pathlib import Path, PurePosixPath
from typing import Any, TextIO
from zoneinfo import ZoneInfo

from journal_bot.clock import WeeklyTime
from journal_bot.store import Journal
from journal_bot.store.models import Attachment, Card, Entry, Note, Reminder, Revision, Row, User
from journal_bot.texts import Text
from journal_bot.texts import import_faults as faults
from journal_bot.texts import transfer as texts
from journal_bot.transfer.contents import Contents
from journal_bot.transfer.dates import YEARS
from journal_bot.transfer.items import ImportFault, Parsed, listed, refuse_too_many, validated
from journal_bot.transfer.source import Source
from journal_bot.words import clip

FORMAT = "journal-bot"
VERSION = 2  # rises when an older release would misread the file

# Each is an attribute of both `Journal` and `Contents`.
TABLES: dict[str, type[Row]] = {
    "entries": Entry,
    "cards": Card,
    "notes": Note,
    "revisions": Revision,
    "reminders": Reminder,
    "attachments": Attachment,
}
# Who someone is on Telegram, and where this installation's conversation with them stands.
_NOT_PREFERENCES = {"id", "telegram_id", "name", "invited", "city_asked_at", "told"}
_NOT_PREFERENCES |= {"slot_seen", "prompted_on", "prompts_ignored"}
_PLAIN_SUFFIX = re.compile(r"(\.[A-Za-z0-9]{1,8})?\Z")


def write(journal: Journal, out: TextIO) -> None:
    """A row on each line, so that no journal is ever in memory whole."""
    preferences = journal.user.model_dump_json(exclude=_NOT_PREFERENCES)
    out.write(f'{{"format": "{FORMAT}", "version": {VERSION},\n"preferences": {preferences}')
    for table in TABLES:
        out.write(f',\n"{table}": [')
        for position, row in enumerate(getattr(journal, table).each()):
            if isinstance(row, Attachment):
                row.path = row.path and name_in_archive(row)
            out.write(",\n" if position else "\n")
            out.write(row.model_dump_json(exclude={"file_id"}))
        out.write("\n]")
    out.write("}\n")


def name_in_archive(file: Attachment) -> str:
    return f"attachments/{file.id}{PurePosixPath(file.path or '').suffix}"


def recognises(data: Any) -> bool:
    return isinstance(data, dict) and data.get("format") == FORMAT


def read(data: dict[str, Any]) -> Contents:
    if str(data.get("version")) not in map(str, range(1, VERSION + 1)):
        version = clip(repr(data.get("version")), 20)
        raise ImportFault(faults.LATER_VERSION(version=version, ours=VERSION))
    contents = Contents(Parsed(texts.OUR_EXPORT), preferences=_preferences(data))
    unknown: set[str] = set()
    for table in TABLES:
        setattr(contents, table, list(_rows(data, table, unknown)))
    _check_references(contents)
    if str(data["version"]) == "1":
        _upgrade(contents)
    for file in contents.attachments:
        file.file_id = None  # a handle on Telegram that only its own bot and user may have
    if unknown:
        names = listed(map(json.dumps, sorted(unknown)))
        contents.found.remarks.append(texts.COLUMNS_LEFT_OUT(names=names))
    return contents


def _upgrade(contents: Contents) -> None:
    """As the database's second migration does."""
    for note in contents.notes:
        if note.by_agent and note.topic == "grounds":
            note.topic = "report"
    for entry in contents.entries:
        if entry.status in ("note", "question"):
            entry.kind = "other" if entry.status == "note" else "question"


def unpack_attachments(contents: Contents, source: Source, folder: Path) -> None:
    """A name from the file only picks a member. Where it is written is our choice alone."""
    members = {"/".join(member.name.parts[-2:]): member for member in source.members}
    named = [file for file in contents.attachments if file.path]
    present = {file.id: members[file.path] for file in named if file.path in members}
    for number, (id, member) in enumerate(present.items()):
        suffix = _PLAIN_SUFFIX.search(member.name.name)
        contents.files[id] = folder / f"{number}{suffix[0] if suffix else ''}"
    source.unpack(list(present.values()), list(contents.files.values()))
    if missing := len(named) - len(present):
        contents.found.remarks.append(texts.FILES_MISSING(n=missing))


def _preferences(data: dict[str, Any]) -> dict[str, Any]:
    user = validated(User, data.get("preferences", {}), "preferences")
    _check(user, "preferences")
    try:
        if user.zone:
            ZoneInfo(user.zone)
        if user.review_at:
            WeeklyTime.parse(user.review_at)
    except (KeyError, ValueError, OSError):
        raise ImportFault(faults.invalid("preferences", "zone/review_at", "is not valid")) from None
    return user.model_dump(exclude=_NOT_PREFERENCES, exclude_none=True)


def _rows(data: dict[str, Any], table: str, unknown: set[str]) -> Iterator[Row]:
    rows, model, ids = data.pop(table, None), TABLES[table], set()
    if not isinstance(rows, list):
        raise ImportFault(faults.invalid("JSON", table, "is missing, or is no list"))
    if model is Entry:
        refuse_too_many(len(rows))
    for position, raw in enumerate(rows):
        rows[position] = None  # or a large journal would be in memory twice
        where = faults.ROW(table=table, n=position + 1)
        row = validated(model, raw, where)
        _check(row, where)
        if row.id <= 0 or row.id in ids:
            raise ImportFault(faults.invalid(where, "id", "is missing, or is another's"))
        ids.add(row.id)
        unknown |= raw.keys() - model.model_fields.keys()
        yield row


def _check(row: Row, where: Text | str) -> None:
    """What the models leave to the code that fills them."""
    for name, value in vars(row).items():
        if isinstance(value, datetime) and not value.tzinfo:
            raise ImportFault(faults.invalid(where, name, "has no offset, such as +08:00"))
        if (
            (isinstance(value, date) and value.year not in YEARS)
            or (isinstance(value, int) and abs(value) >= 2**63)
            or (isinstance(value, float) and not math.isfinite(value))
            or (name in ("confidence", "forecast") and not 0 <= (value or 0) <= 1)
        ):
            raise ImportFault(faults.invalid(where, name, "is out of range"))
    try:
        row.model_dump_json()
    except ValueError:
        raise ImportFault(faults.invalid(where, "text", "holds half a character")) from None
    if isinstance(row, Revision):
        if row.of == "card":
            validated(Card, row.content, where)
        elif not isinstance(row.content.get("text"), str):
            raise ImportFault(faults.invalid(where, "content", "has no text"))


def _check_references(contents: Contents) -> None:
    entries = {entry.id for entry in contents.entries}
    for table in TABLES:
        for row in getattr(contents, table):
            if (id := getattr(row, "entry_id", row.id)) not in entries:
                detail = f"belongs to entry {id}, which is missing"
                raise ImportFault(faults.invalid(table, f"id {row.id}", detail))
