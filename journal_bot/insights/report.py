"""The whole journal as one HTML file. It is complete without its script, which adds search."""

from base64 import b64encode
from collections import defaultdict
from collections.abc import Iterator
from datetime import date
from hashlib import sha256
from typing import IO, Any, NamedTuple

import jinja2

from journal_bot.insights import sentences
from journal_bot.insights.chart import Chart
from journal_bot.insights.habits import habits
from journal_bot.insights.stats import stats
from journal_bot.shipped import DATA
from journal_bot.store import Journal, tallies
from journal_bot.store.models import CARD_FIELDS
from journal_bot.store.records import records
from journal_bot.texts import Text, cards, insights, recorder, render, review
from journal_bot.words import clip, percent

_FOLDER = DATA / "report"
_UNFOLDED_ENTRIES = 12  # older months start folded, which keeps a long journal quick to open
_PART_OF_A_MONTH = 50


class Month(NamedTuple):
    key: str  # as 2027-01
    name: Text
    entry_ids: list[int]  # newest first
    unfolded: bool

    @property
    def size(self) -> int:
        return len(self.entry_ids)


def write(journal: Journal, file: IO[bytes]) -> None:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(_FOLDER),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: _translated(journal, value),
    )
    environment.filters |= {"clip": clip, "percent": percent}
    environment.globals |= {
        "texts": insights,
        "page": insights.PAGE,
        "cards": cards,
        "recording": recorder,
        "reviewing": review,
        "wording": sentences,
        "records": records,
        "CARD_FIELDS": CARD_FIELDS,
        "PART": _PART_OF_A_MONTH,
        "journal": journal,
    }
    environment.get_template("page.html").stream(_contents(journal)).dump(file, "utf-8")


def _translated(journal: Journal, value: Any) -> Any:
    is_wording = isinstance(value, Text | date)
    return render(value, journal.language, journal.today) if is_wording else value


def _contents(journal: Journal) -> dict[str, Any]:
    style, script = ((_FOLDER / name).read_text("utf-8") for name in ("page.css", "search.js"))
    news = defaultdict(list)
    for decision_id, id in journal.tally(tallies.JOINED_NEWS):
        news[decision_id].append(id)
    joined = {id for ids in news.values() for id in ids}
    numbers, months = stats(journal), list(_months(journal, joined))
    return {
        "style": style,
        "script": script,
        "policy": f"default-src 'none'; style-src {_digest(style)}; "
        f"script-src {_digest(script)}; base-uri 'none'; form-action 'none'",
        "stats": numbers,
        "chart": Chart(numbers.calibration) if numbers.calibration.is_telling else None,
        "news": news,
        "went_worse": {id for (id,) in journal.tally(tallies.WENT_WORSE)},
        "habits": habits(journal),
        "months": {month.key: month for month in months},
        "years": list(dict.fromkeys(month.key[:4] for month in months)),
    }


def _digest(source: str) -> str:
    return f"'sha256-{b64encode(sha256(source.encode()).digest()).decode()}'"


def _months(journal: Journal, left_out: set[int]) -> Iterator[Month]:
    by_month, newer = defaultdict(list), 0
    for key, id in journal.entries.ids_by_month():
        if id not in left_out:
            by_month[key].append(id)
    for key, ids in by_month.items():
        year, number = map(int, key.split("-"))
        name = insights.PAGE["month"](month=insights.MONTHS[number - 1], number=number, year=year)
        yield Month(key, name, ids, newer < _UNFOLDED_ENTRIES)
        newer += len(ids)
