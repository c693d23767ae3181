"""Day One's JSON. Its text is Markdown with every mark escaped, and links to its own pictures."""

import re
from contextlib import suppress
from typing import Any
from zoneinfo import ZoneInfo

from pydantic import Field

from journal_bot.texts import import_faults as faults
from journal_bot.texts import transfer as texts
from journal_bot.transfer.dates import Dates
from journal_bot.transfer.items import Foreign, Item, Options, Parsed, has_entries_with, validated

_MOMENT = re.compile(r"!\[[^\[\]\n]*\]\(dayone-moment:[^()\s]*\)\n*")
_ESCAPE = re.compile(r"\\([!-/:-@\[-`{-~])")


class _DayOneEntry(Foreign):
    created: str = Field(alias="creationDate")
    zone: str | None = Field(None, alias="timeZone")
    text: str | None = None
    uuid: str | None = None
    tags: list[str] | None = None


def recognises(data: Any) -> bool:
    return has_entries_with(data, "creationDate")


def read(journals: list[dict[str, Any]], options: Options) -> Parsed:
    listed = (raw for journal in journals for raw in journal["entries"])
    entries = [validated(_DayOneEntry, raw, faults.ENTRY(n=n)) for n, raw in enumerate(listed, 1)]
    dates = Dates((entry.created for entry in entries), options.date_order)
    found, has_media = Parsed(texts.DAY_ONE), False
    for number, entry in enumerate(entries, 1):
        at = dates.read(entry.created, faults.ENTRY(n=number))
        if entry.zone and at.tzinfo:
            with suppress(KeyError, ValueError, OSError):  # the moment is right in any zone
                at = at.astimezone(ZoneInfo(entry.zone))
        text, pictures = _MOMENT.subn("", entry.text or "")
        has_media |= bool(pictures)
        key = entry.uuid and f"day one {entry.uuid}"
        item = Item(_ESCAPE.sub(r"\1", text), at, key, entry.tags or ())
        found.add(item, if_empty="media" if pictures else "empty")
    if has_media:
        found.remarks.append(texts.MEDIA_LEFT_OUT)
    return found
