"""The patterns and scenes that recur, and whether a saved lesson put an end to them."""

import json
import unicodedata
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, datetime
from itertools import chain, compress
from typing import NamedTuple

from journal_bot.cards import catalogue
from journal_bot.cards.catalogue import Label
from journal_bot.store import Journal, tallies

# The columns from `decided_on` on. A plain tuple, since the garbage collector passes over those.
_Occasion = tuple[str, int, str, str | None, bool | None, bool | None, bool]
# Occasions by the wording on their cards.
_Named = dict[str, list[_Occasion]]


@dataclass(frozen=True)
class Habit:
    """A pattern or a scene that is on two cards or more."""

    name: str
    good: bool
    mistake: bool  # neither, if its name and its cards do not tell
    card_ids: list[int]  # newest first
    went_worse: int
    lesson_id: int | None  # the newest card whose lesson still stands
    first_saved_on: date | None
    times_since: int  # decided after the first of the cards was saved
    last_on: date

    @property
    def count(self) -> int:
        return len(self.card_ids)


class Habits(NamedTuple):
    """Each list has the most frequent first, and among equals the most recent."""

    patterns: list[Habit]
    scenes: list[Habit]


def habits(journal: Journal) -> Habits:
    patterns: _Named = defaultdict(list)
    scenes: _Named = defaultdict(list)
    good = [name for p in catalogue.patterns().values() if p.good for name in (p.en, p.zh)]
    for row in journal.tally(tallies.OCCASIONS, good=json.dumps(good)):
        occasion = row[3:]
        patterns[row[0]].append(occasion)
        for scene in _scenes(row[1], row[2]):
            scenes[scene].append(occasion)
    areas = {_plain(name): a for a in catalogue.areas().values() for name in (a.en, a.zh)}
    return Habits(
        _recurring(journal, patterns, catalogue.pattern_named),
        _recurring(journal, scenes, areas.get),
    )


def _plain(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split()).strip(" .。!#-—")


def _scenes(scene: str, tags: str) -> list[str]:
    """A scene drafted from several tags is each of them; any other comma is only a comma."""
    parts = scene.split(", ")
    return parts if len(parts) > 1 and parts == json.loads(tags) else [scene]


def _recurring(
    journal: Journal, named: _Named, label_of: Callable[[str], Label | None]
) -> list[Habit]:
    wordings: dict[Label | str, list[str]] = defaultdict(list)
    for name in named:
        if plain := _plain(name):
            wordings[label_of(plain) or plain].append(name)
    found = []
    for kind, names in wordings.items():
        # Two tags of one card may be one scene.
        occasions = list(dict.fromkeys(chain.from_iterable(named[name] for name in names)))
        if len(occasions) < 2:
            continue
        if isinstance(kind, Label):
            found.append(_habit(journal, kind.name(journal.language), kind, occasions))
        else:
            newest_wording = max(names, key=lambda name: max(named[name]))
            found.append(_habit(journal, newest_wording.strip(), None, occasions))
    return sorted(found, key=lambda h: (h.count, h.last_on, h.card_ids[0]), reverse=True)


def _habit(journal: Journal, name: str, label: Label | None, occasions: list[_Occasion]) -> Habit:
    newest_first = sorted(occasions, reverse=True)
    days, ids, written, saved, went_well, good_call, has_lesson = zip(*newest_first, strict=True)
    # A name of the user's own is judged by its cards. Luck, good or bad, counts for neither side.
    signs = [{well, call} - {None} for well, call in zip(went_well, good_call, strict=True)]
    well, badly = signs.count({True}), signs.count({False})
    first_saved_on, times_since = None, 0
    if saves := [(datetime.fromisoformat(at), id) for at, id in zip(saved, ids, strict=True) if at]:
        saved_at, first_id = min(saves)
        first_saved_on = saved_at.astimezone(journal.zone).date()
        first_day = first_saved_on.isoformat()
        times_since = sum(
            day > first_day or (day == first_day and datetime.fromisoformat(at) > saved_at)
            for day, id, at in zip(days, ids, written, strict=True)
            if id != first_id
        )
    return Habit(
        name=name,
        good=label.good if label else well > len(ids) / 2,
        mistake=not label.good if label else badly > well,
        card_ids=list(ids),
        went_worse=went_well.count(False),
        lesson_id=next(compress(ids, has_lesson), None),
        first_saved_on=first_saved_on,
        times_since=times_since,
        last_on=date.fromisoformat(days[0]),
    )
