"""Fatebook's CSV: a row for each forecast, other people's too. A question becomes one entry."""

import unicodedata
from collections import defaultdict
from contextlib import suppress
from datetime import datetime

from journal_bot.texts import Text
from journal_bot.texts import import_faults as faults
from journal_bot.texts import transfer as texts
from journal_bot.transfer.dates import Dates
from journal_bot.transfer.items import ImportFault, Item, Options, Parsed, choose, refuse_too_many
from journal_bot.transfer.sheets import Sheet
from journal_bot.words import clip

COLUMNS = {
    "title": ["Question title"],
    "option": ["Multiple choice option"],
    "forecaster": ["Forecast created by"],
    "forecast": ["Forecast (scale = 0-1)"],
    "forecast_at": ["Forecast created at"],
    "asker": ["Question created by"],
    "asked_at": ["Question created at"],
    "due": ["Question resolve by"],
    "resolution": ["Resolution", "Question resolution"],
    "notes": ["Question notes"],
    "comments": ["Question comments"],
    "tags": ["Question tags"],
}
OWN_COLUMNS = ("forecaster", "forecast_at")

_OUTCOMES = {"YES": "yes", "NO": "no", "AMBIGUOUS": "unclear", "": None}

_Row = dict[str, str]


def read(sheet: Sheet, options: Options) -> Parsed:
    for name in ("title", "forecast"):
        if name not in sheet.columns:
            raise ImportFault(faults.NO_COLUMN(name=repr(COLUMNS[name][0])))
    refuse_too_many(sum(1 for _ in sheet.records()))
    rows = [(where, dict.fromkeys(COLUMNS, "") | row) for where, row in sheet.records()]
    written = (row[name] for _, row in rows for name in ("forecast_at", "asked_at", "due"))
    dates, found = Dates(written, options.date_order), Parsed(texts.FATEBOOK)
    user = _user([row for _, row in rows if row["forecast_at"]], options, found)
    questions = defaultdict[str, list[tuple[datetime, Text, _Row]]](list)
    for where, row in rows:
        if not (row["title"] and row["forecast"] and row["forecast_at"]):
            found.skip("empty")
        elif row["forecaster"] != user:
            found.skip("others")
        else:
            # To the minute, since a spreadsheet drops the seconds when it saves the file again.
            asked = row["asked_at"] and f"{dates.read(row['asked_at'], where):%Y-%m-%d %H:%M}"
            key = " ".join(f"fatebook {asked} {row['title']} {row['option']}".split())
            questions[key].append((dates.read(row["forecast_at"], where), where, row))
    for key, forecasts in questions.items():
        forecasts.sort(key=lambda forecast: forecast[0].replace(tzinfo=None))
        (at, where, first), (_, last_where, last) = forecasts[0], forecasts[-1]
        if (resolution := first["resolution"].upper()) not in _OUTCOMES:
            raise ImportFault(faults.BAD_RESOLUTION(where=where, value=repr(clip(resolution, 40))))
        known = {
            "decided_on": at.date(),
            "forecast": _probability(first["forecast"], where),
            "confidence": _probability(last["forecast"], last_where),
            "due_on": dates.read(first["due"], where).date() if first["due"] else None,
            "outcome": _OUTCOMES[resolution],
        }
        question = " → ".join(filter(None, (first["title"], first["option"])))
        tags = first["tags"].replace(";", ",").split(",")
        text = "\n\n".join(filter(None, (question, first["notes"], first["comments"])))
        found.add(Item(text, at, key, tags, known))
        found.skip("update", len(forecasts) - 1)
    return found


def _user(rows: list[_Row], options: Options, found: Parsed) -> str:
    """The export is of one person's questions, so they asked or forecast every one."""
    names = {row["forecaster"] for row in rows if row["forecast"]}
    if len(names) <= 1 and not options.author:
        return next(iter(names), "")
    involved = defaultdict[tuple[str, str], set[str]](set)
    for row in rows:
        involved[row["title"], row["asked_at"]] |= {row["forecaster"], row["asker"]}
    everywhere = names.intersection(*involved.values())
    askers = {row["asker"] for row in rows}
    likely = askers if len(askers) == 1 and askers <= everywhere else everywhere
    if len(likely) != 1 or options.author:
        return choose(names, options.author, "--author", faults.SEVERAL_AUTHORS)
    found.remarks.append(texts.AUTHOR_TAKEN(name=(user := likely.pop())))
    return user


def _probability(written: str, where: Text) -> float:
    plain = unicodedata.normalize("NFKC", written)
    with suppress(ValueError):
        number = float(plain.removesuffix("%").replace(",", "."))
        if 0 <= (probability := number / 100 if plain.endswith("%") else number) <= 1:
            return round(probability, 6)
    raise ImportFault(faults.BAD_FORECAST(where=where, value=repr(clip(written, 40))))
