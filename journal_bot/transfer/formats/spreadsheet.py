"""A plain CSV: read for its dates and texts, and written with a column for everything."""

import csv
import re
from typing import TextIO

from journal_bot.store import Journal
from journal_bot.store.models import CARD_FIELDS
from journal_bot.store.records import oldest_first
from journal_bot.texts import import_faults as faults
from journal_bot.texts import transfer as texts
from journal_bot.transfer.dates import Dates, is_date
from journal_bot.transfer.items import ImportFault, Item, Options, Parsed, listed
from journal_bot.transfer.sheets import Sheet, first_rows, plain_name
from journal_bot.words import clip

_COLUMNS = {
    "date": (
        *("written at", "date", "datetime", "timestamp", "created at", "created", "entry date"),
        *("day", "when", "日期", "创建时间", "time", "时间"),
    ),
    "time": ("time", "时间"),
    "text": (
        *("text", "entry", "content", "body", "decision", "note", "notes", "message"),
        *("description", "内容", "正文", "文字", "文本", "记录", "决定", "日记", "备注"),
    ),
    "title": ("title", "note title", "标题"),
    "tags": ("tags", "tag", "标签"),
}
_DATED_WITHIN_COLUMNS = 50
# Without a heading that says so, a price or an id is no date. A recent Unix time is.
_ANY_NUMBER = re.compile(r"(?!1\d{9}(?:\d{3}|\.\d+)?$)\d+(?:\.\d+)?")
_MIDNIGHT = re.compile(r"[ T]0?0:00(?::00)?$")  # what a spreadsheet pads a day with
_HAS_TIME = re.compile(r"[:点时]|\d{9}")
# The end of 9:30-10:30 would be read as an offset from UTC. A real one comes after seconds.
_TIME_SPAN = re.compile(r"^(\d\d?:\d\d) ?[-–~] ?\d\d?:\d\d$")
_FORMULA = re.compile(r"'*(?:\s*[=+\-@＝＋－＠]|[\t\r\n])")
_TAG_GAP = re.compile(r"[,;，；、|]|\s(?=#)")


def find(text: str) -> Sheet | None:
    if sheet := Sheet.find(text, _COLUMNS, ("date", "text")):
        return _with_dates(sheet) or sheet
    if sheet := _two_columns(text):
        return sheet
    sheet = Sheet.find(text, _COLUMNS, ("text",))
    return sheet and _with_dates(sheet)


def _with_dates(sheet: Sheet) -> Sheet | None:
    """Its date column is the one so named if that holds dates, or else the first that does."""
    named = [sheet.columns[name] for name in ("date", "time") if name in sheet.columns]
    for at in (*named, *range(min(len(sheet.header), _DATED_WITHIN_COLUMNS))):
        cells = sheet.first_cells(at)
        dated = [cell for cell in cells if is_date(cell)]
        if at not in named:
            dated = [cell for cell in dated if not _ANY_NUMBER.fullmatch(cell)]
        if at != sheet.columns["text"] and len(dated) > (0 if at in named else len(cells) / 2):
            sheet.columns["date"] = at
            return sheet
    return None


def _two_columns(text: str) -> Sheet | None:
    """A date and a text need no header, or can have any."""
    for separator, top in first_rows(text):
        for line, cells in top:
            dated = [at for at, cell in enumerate(cells) if is_date(cell)]
            if len(cells) != 2 or len(dated) != 1:
                continue
            columns = {"date": dated[0], "text": 1 - dated[0]}
            if not any(map(str.isalpha, cells[columns["text"]])):
                break
            # A row above that has figures for a date is a faulty row, and no title or header.
            above = [n for n, row in top if len(row) > 1 and re.search(r"\d", row[dated[0]])]
            return Sheet(text, separator, ["date", "text"], min([line, *above]) - 1, columns)
    return None


def read(sheet: Sheet, options: Options) -> Parsed:
    if sheet.columns.get("time") == sheet.columns["date"]:
        del sheet.columns["time"]
    dates = Dates((row["date"] for _, row in sheet.records()), options.date_order)
    found = Parsed(texts.TABLE)
    times = sheet.first_cells(sheet.columns["time"]) if "time" in sheet.columns else []
    times_are_dates = any(map(is_date, times))
    for where, row in sheet.records():
        text = "\n".join(_unguarded(row[name]) for name in ("title", "text") if row.get(name))
        if not text:
            found.skip("empty")
        elif not row["date"]:
            raise ImportFault(faults.NO_DATE(where=where))
        else:
            day, time = _MIDNIGHT.sub("", row["date"]), _TIME_SPAN.sub(r"\1", row.get("time", ""))
            if times_are_dates and time:
                day = time
            at = dates.read(day if _HAS_TIME.search(day) else f"{day} {time}", where)
            found.add(Item(text, at, tags=_TAG_GAP.split(_unguarded(row.get("tags", "")))))
    heading = sheet.header[sheet.columns["date"]].strip()
    if heading and plain_name(heading) not in map(plain_name, _COLUMNS["date"]):
        found.remarks.append(texts.DATED_BY(name=clip(heading, 100)))
    if others := sheet.left_out():
        found.remarks.append(texts.COLUMNS_LEFT_OUT(names=listed(others)))
    return found


def write(journal: Journal, out: TextIO) -> None:
    out.write("\ufeff")  # without it, Excel takes Chinese for another encoding
    # Every cell is quoted, so that a spreadsheet set to semicolons finds no formula inside one.
    rows = csv.writer(out, quoting=csv.QUOTE_ALL)
    own = ("decided_on", "due_on", "confidence", "forecast", "outcome", "status")
    of_card = (*CARD_FIELDS, "verdict")
    rows.writerow(["id", "written_at", "text", "tags", *own, "notes", "card", *of_card])
    for record in oldest_first(journal):
        entry, card = record.entry, record.kept_card
        cells = [
            *(entry.id, entry.written_at.isoformat(" "), entry.text, ", ".join(entry.tags)),
            *(getattr(entry, name) for name in own),
            "\n".join(note.text for note in record.notes),
            *(card and getattr(card, name) for name in ("state", *of_card)),
        ]
        rows.writerow(_guarded(cell) if isinstance(cell, str) else cell for cell in cells)


def _guarded(cell: str) -> str:
    """An apostrophe keeps a spreadsheet from running the cell as a formula."""
    return f"'{cell}" if _FORMULA.match(cell) else cell


def _unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell
