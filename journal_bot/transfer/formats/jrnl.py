"""jrnl, as its own text file or as its JSON export. Both give the same entries."""

import re
from collections.abc import Iterator
from datetime import datetime
from typing import Any

from pydantic import BaseModel, ConfigDict

from journal_bot.texts import transfer as texts
from journal_bot.transfer.dates import Dates, is_date
from journal_bot.transfer.items import (
    Item,
    Options,
    Parsed,
    has_entries_with,
    refuse_too_many,
    shaped,
)

_FIGURES = r"\d{1,4}[-/.]\d\d?[-/.]\d{1,4}[ T]\d\d?:\d\d"
_BRACKETED = re.compile(r"^\[([^\[\]\n]{8,64})\](?![(:])[ \t]*", re.MULTILINE)
_BARE = re.compile(rf"^({_FIGURES}(?::\d\d)?(?: ?[APap][Mm])?)(?: +|$)", re.MULTILINE)  # jrnl 1.x
_STARTS_WITHIN = 2000
_TAG = re.compile(r"(?<!\S)@(\w[\w/-]*)")


class _Entry(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    date: str
    time: str | None = None
    title: str | None = None
    body: str | None = None
    tags: list[str] | None = None


def recognises_json(data: Any) -> bool:
    return has_entries_with(data, "date") and has_entries_with(data, "title")


def read_json(data: dict[str, Any], options: Options) -> Parsed:
    entries = [shaped(_Entry, raw, f"Entry {n}") for n, raw in enumerate(data["entries"], 1)]
    dates, found = Dates((entry.date for entry in entries), options.date_order), Parsed(texts.JRNL)
    for number, entry in enumerate(entries, 1):
        at = dates.read(f"{entry.date} {entry.time or ''}", f"Entry {number}")
        found.add(_item(f"{(entry.title or '').strip()}\n{entry.body or ''}", at, entry.tags or []))
    return found


def recognises_text(text: str) -> bool:
    return bool(_style(text))


def read_text(text: str, options: Options) -> Parsed:
    stamps = list(_stamps(text, _style(text) or _BRACKETED))
    refuse_too_many(len(stamps))
    dates, found = Dates((stamp[1] for stamp in stamps), options.date_order), Parsed(texts.JRNL)
    if text[: stamps[0].start()].strip():
        found.skip("undated")
    line, counted_to = 1, 0
    for stamp, end in zip(stamps, [*(s.start() for s in stamps[1:]), len(text)], strict=True):
        line += text.count("\n", counted_to, counted_to := stamp.start())
        title, _, body = text[stamp.end() : end].partition("\n")
        unstarred = title.rstrip().removesuffix(" *")
        found.add(_item(f"{unstarred}\n{body}", dates.read(stamp[1], f"Line {line}"), []))
    return found


def _style(text: str) -> re.Pattern[str] | None:
    """The first stamp decides. One in the other style is then part of an entry, as jrnl has it."""
    opening = text[:_STARTS_WITHIN]
    stamps = [stamp for style in (_BRACKETED, _BARE) for stamp in _stamps(opening, style)]
    return min(stamps, key=lambda stamp: stamp.start()).re if stamps else None


def _stamps(text: str, style: re.Pattern[str]) -> Iterator[re.Match[str]]:
    for stamp in style.finditer(text):
        # Figures that are no real date still start an entry, so that the fault gets reported.
        if re.match(_FIGURES, stamp[1]) or (not stamp[1].isdigit() and is_date(stamp[1])):
            yield stamp


def _item(text: str, at: datetime, tags: list[str]) -> Item:
    # The export breaks the line after the title, where the text file may have no space at all.
    key = f"jrnl {at:%Y-%m-%d %H:%M} {''.join(text.split())}"
    return Item(text, at, key, [*tags, *_TAG.findall(text)])
