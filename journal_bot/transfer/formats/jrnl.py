"""jrnl, as its own text file or as its JSON export. Both give the same entries."""

import re
from collections.abc import Iterator
from datetime import datetime
from typing import Any

from journal_bot.reading.grammar import find_tags
from journal_bot.texts import import_faults as faults
from journal_bot.texts import transfer as texts
from journal_bot.transfer.dates import Dates, is_date
from journal_bot.transfer.items import (
    Foreign,
    Item,
    Options,
    Parsed,
    has_entries_with,
    refuse_too_many,
    validated,
)

_FIGURES = r"\d{1,4}[-/.]\d\d?[-/.]\d{1,4}[ T]\d\d?:\d\d"
_BRACKETED = re.compile(r"^\[([^\[\]\n]{8,64})\](?![(:])[ \t]*", re.MULTILINE)
_BARE = re.compile(rf"^({_FIGURES}(?::\d\d)?(?: ?[APap][Mm])?)(?: +|$)", re.MULTILINE)  # jrnl 1.x
_STARTS_WITHIN = 2000
_TIME = re.compile(r"[ T]?(?<!\d)\d\d?:\d\d(:\d\d)?(?: ?[APap][Mm])?")


class _JrnlEntry(Foreign):
    date: str
    time: str | None = None
    title: str | None = None
    body: str | None = None
    tags: list[str] | None = None


def recognises_json(data: Any) -> bool:
    return has_entries_with(data, "date") and has_entries_with(data, "title")


def read_json(data: dict[str, Any], options: Options) -> Parsed:
    entries = [
        validated(_JrnlEntry, raw, faults.ENTRY(n=n)) for n, raw in enumerate(data["entries"], 1)
    ]
    dates, found = Dates((entry.date for entry in entries), options.date_order), Parsed(texts.JRNL)
    for number, entry in enumerate(entries, 1):
        at = dates.read(f"{entry.date} {entry.time or ''}", faults.ENTRY(n=number))
        found.add(_item(f"{(entry.title or '').strip()}\n{entry.body or ''}", at, entry.tags or []))
    return found


def recognises_text(text: str, at_once: bool = False) -> bool:
    """`at_once` wants a stamp on the first line."""
    return bool(_style(text.lstrip("\n").partition("\n")[0] if at_once else text))


def read_texts(files: dict[str, str], options: Options) -> Parsed:
    """The files of one journal, by name."""
    found = Parsed(texts.JRNL)
    starts = {name: _starts(text, found) for name, text in files.items()}
    dates = Dates((s[1] for stamps in starts.values() for s in stamps), options.date_order)
    for name, stamps in starts.items():
        text, line, counted_to = files[name], 1, 0
        if text[: stamps[0].start()].strip():
            found.skip("undated")
        for stamp, end in zip(stamps, [*(s.start() for s in stamps[1:]), len(text)], strict=True):
            line += text.count("\n", counted_to, counted_to := stamp.start())
            where = (faults.LINE_OF_FILE if name else faults.LINE)(name=name, n=line)
            title, _, body = text[stamp.end() : end].partition("\n")
            unstarred = title.rstrip().removesuffix(" *")
            found.add(_item(f"{unstarred}\n{body}", dates.read(stamp[1], where), []))
    return found


def _starts(text: str, found: Parsed) -> list[re.Match[str]]:
    """A journal has one time format, so a stamp in another was pasted into an entry."""
    stamps = _stamps(text, _style(text) or _BRACKETED)
    starts, pasted = [next(stamps)], 0
    day_form, time_form = _forms(starts[0][1])
    for stamp in stamps:
        day, time = _forms(stamp[1])
        # Someone who edits the file by hand may leave out the seconds, but not the empty line.
        if day == day_form and (time == time_form or text.endswith("\n\n", 0, stamp.start())):
            starts.append(stamp)
            refuse_too_many(len(starts))
        else:
            pasted += 1
    found.skip("pasted", pasted)
    return starts


def _forms(stamp: str) -> tuple[str, int]:
    """How its day is written, and how many parts its time has."""
    day = re.sub(r"\d+", lambda n: "9" if len(n[0]) == 4 else "0", _TIME.sub("", stamp))
    return " ".join(re.sub(r"[^\W\d]+", "a", day).split()), stamp.count(":")


def _style(text: str) -> re.Pattern[str] | None:
    """The first stamp decides. One in the other style is then part of an entry, as jrnl has it."""
    opening = text.lstrip("\n")[:_STARTS_WITHIN]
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
    # jrnl lists an @word in code as a tag too, so only the text can say which are.
    as_hashtags = re.sub(r"(?<!\S)@", "#", text.replace("#", "_")) if "@" in text else ""
    unwritten = [tag for tag in tags if not (tag[:1] in "@#" and tag.lower() in text.lower())]
    return Item(text, at, key, [*unwritten, *(tag for tag, _ in find_tags(as_hashtags))])
