"""The whole journal as one HTML file. It is complete without its script, which adds search."""

from base64 import b64encode
from collections import defaultdict
from collections.abc import Iterator
from datetime import date
from hashlib import sha256
from typing import IO, Any, NamedTuple

import jinja2

from journal_bot.insights import sentences
from journal_bot.insights.calibration import Calibration
from journal_bot.insights.habits import habits
from journal_bot.insights.stats import stats
from journal_bot.shipped import DATA
from journal_bot.store import Journal
from journal_bot.store.models import CARD_FIELDS
from journal_bot.store.records import records
from journal_bot.texts import Text, cards, insights, recorder, render, review
from journal_bot.words import clip, percent

_FOLDER = DATA / "report"
_UNFOLDED_ENTRIES = 12  # older months start folded, which keeps a long journal quick to open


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
        "journal": journal,
    }
    environment.get_template("page.html").stream(_contents(journal)).dump(file, "utf-8")


def _translated(journal: Journal, value: Any) -> Any:
    is_wording = isinstance(value, Text | date)
    return render(value, journal.language, journal.today) if is_wording else value


def _contents(journal: Journal) -> dict[str, Any]:
    style, script = ((_FOLDER / name).read_text("utf-8") for name in ("page.css", "search.js"))
    numbers, months = stats(journal), list(_months(journal))
    return {
        "style": style,
        "script": script,
        "policy": f"default-src 'none'; img-src data:; style-src {_digest(style)}; "
        f"script-src {_digest(script)}; base-uri 'none'; form-action 'none'",
        "stats": numbers,
        "charts": _charts(journal, numbers.calibration),
        "habits": habits(journal),
        "months": {month.key: month for month in months},
        "years": list(dict.fromkeys(month.key[:4] for month in months)),
    }


def _digest(source: str) -> str:
    return f"'sha256-{b64encode(sha256(source.encode()).digest()).decode()}'"


def _charts(journal: Journal, calibration: Calibration) -> list[str]:
    """The addresses of the light and the dark chart."""
    if not calibration.is_telling:
        return []
    from journal_bot.insights.chart import DARK, LIGHT, as_svg

    pictures = (as_svg(calibration, journal.language, colours) for colours in (LIGHT, DARK))
    return [f"data:image/svg+xml;base64,{b64encode(picture).decode()}" for picture in pictures]


def _months(journal: Journal) -> Iterator[Month]:
    by_month, newer = defaultdict(list), 0
    for key, id in journal.entries.ids_by_month():
        by_month[key].append(id)
    for key, ids in by_month.items():
        year, number = map(int, key.split("-"))
        name = insights.PAGE["month"](month=insights.MONTHS[number - 1], number=number, year=year)
        yield Month(key, name, ids, newer < _UNFOLDED_ENTRIES)
        newer += len(ids)
