"""The patterns and scenes that recur, and whether a saved lesson put an end to them."""

import json
import unicodedata
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, datetime
from functools import cache
from typing import NamedTuple

from journal_bot.cards import catalogue
from journal_bot.cards.catalogue import Label
from journal_bot.store import Journal

# A merged card is one more occasion; where it names nothing, the card that absorbed it speaks.
_OCCASIONS = """
SELECT card.id, entry.decided_on, entry.written_at, card.saved_at, entry.tags,
    coalesce(card.pattern, kept.pattern, ''), coalesce(card.scene, kept.scene, ''),
    card.verdict IS 'worse', card.state = 'saved' AND coalesce(card.lesson, card.action) NOT NULL
FROM cards AS card JOIN entries AS entry USING (id)
    LEFT JOIN cards AS kept ON kept.id = card.merged_into
WHERE card.user_id = ? AND card.state != 'draft' AND entry.status != 'question'
ORDER BY entry.decided_on DESC, card.id DESC
"""


class _Occasion(NamedTuple):
    """Dates stay as they are stored, since few of them are ever needed."""

    id: int
    decided_on: str
    written_at: str
    saved_at: str | None
    tags: str
    pattern: str
    scene: str
    went_worse: bool
    teaches: bool


@dataclass(frozen=True)
class Habit:
    """A pattern or a scene that is on two cards or more."""

    name: str
    good: bool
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
    occasions = list(map(_Occasion._make, journal.db.execute(_OCCASIONS, [journal.user.id])))
    areas = {_plain(name): a for a in catalogue.areas().values() for name in (a.en, a.zh)}
    patterns = [(occasion.pattern, occasion) for occasion in occasions]
    scenes = [(scene, occasion) for occasion in occasions for scene in _scenes(occasion)]
    return Habits(
        _recurring(journal, patterns, catalogue.pattern_named),
        _recurring(journal, scenes, areas.get),
    )


def top_patterns(journal: Journal, limit: int) -> list[tuple[str, int]]:
    """The most frequent recurring patterns: the name in the user's language, and the count."""
    return [(habit.name, habit.count) for habit in habits(journal).patterns[:limit]]


def _plain(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split()).strip(" .。!#-—")


def _scenes(occasion: _Occasion) -> list[str]:
    """A scene drafted from several tags is each of them; any other comma is only a comma."""
    parts = occasion.scene.split(", ")
    return parts if len(parts) > 1 and parts == json.loads(occasion.tags) else [occasion.scene]


def _recurring(
    journal: Journal, named: list[tuple[str, _Occasion]], label_of: Callable[[str], Label | None]
) -> list[Habit]:
    @cache
    def kind(name: str) -> Label | str:
        return label_of(plain := _plain(name)) or plain

    groups: dict[Label | str, dict[int, _Occasion]] = defaultdict(dict)
    newest_wording: dict[Label | str, str] = {}
    for name, occasion in named:
        if key := kind(name):
            groups[key][occasion.id] = occasion
            newest_wording.setdefault(key, name)
    found = [
        _habit(journal, key.name(journal.language), key.good, list(group.values()))
        if isinstance(key, Label)
        else _habit(journal, newest_wording[key].strip(), False, list(group.values()))
        for key, group in groups.items()
        if len(group) > 1
    ]
    return sorted(found, key=lambda habit: -habit.count)


def _habit(journal: Journal, name: str, good: bool, occasions: list[_Occasion]) -> Habit:
    saves = [(datetime.fromisoformat(o.saved_at), o.id) for o in occasions if o.saved_at]
    first_saved_on, times_since = None, 0
    if saves:
        saved_at, first_id = min(saves)
        first_saved_on = saved_at.astimezone(journal.zone).date()
        day = first_saved_on.isoformat()
        times_since = sum(
            o.decided_on > day
            or (o.decided_on == day and datetime.fromisoformat(o.written_at) > saved_at)
            for o in occasions
            if o.id != first_id
        )
    return Habit(
        name=name,
        good=good,
        card_ids=[occasion.id for occasion in occasions],
        went_worse=sum(occasion.went_worse for occasion in occasions),
        lesson_id=next((occasion.id for occasion in occasions if occasion.teaches), None),
        first_saved_on=first_saved_on,
        times_since=times_since,
        last_on=date.fromisoformat(occasions[0].decided_on),
    )
