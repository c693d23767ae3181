"""A journal in numbers, whole or for one tag. SQLite does the counting."""

import unicodedata
from collections import defaultdict
from dataclasses import dataclass
from typing import Any, NamedTuple

from journal_bot.insights.calibration import Calibration, Tally
from journal_bot.store import Journal, tallies


class Luck(NamedTuple):
    """Cards by the call, as judged on what was known then, and by how it turned out."""

    earned: int
    unlucky: int
    lucky: int
    mistaken: int


class TagCalibration(NamedTuple):
    tag: str
    calibration: Calibration


@dataclass(frozen=True)
class Stats:
    tag: str | None
    entries: int
    decisions: int
    cards: int
    unresolved: int
    unclear: int
    due: int  # decisions that a review would ask the result of
    calibration: Calibration
    by_tag: list[TagCalibration]  # most forecasts first; empty in the numbers for one tag
    luck: Luck

    def as_json(self) -> dict[str, Any]:
        counts = ("entries", "decisions", "cards", "unresolved", "unclear")
        return {
            **{name: getattr(self, name) for name in counts},
            **_scores(self.calibration),
            "tags": {tagged.tag: _scores(tagged.calibration) for tagged in self.by_tag},
            "luck": self.luck._asdict(),
        }


def tag_named(words: str) -> str | None:
    """A tag as it is stored, from `work`, `#Work` or `＃工作`."""
    return unicodedata.normalize("NFKC", words).strip().strip("#").lower() or None


def calibration_of(journal: Journal, tag: str | None) -> Calibration:
    return Calibration(map(Tally._make, journal.tally(tallies.TALLIES, tag=tag)))


def stats(journal: Journal, tag: str | None = None) -> Stats:
    def rows(sql: str) -> list[Any]:
        return list(journal.tally(sql, tag=tag, today=journal.today.isoformat()))

    entries, decisions, cards, unresolved, unclear, due = map(int, rows(tallies.COUNTS)[0])
    calls = {(good_call, went_well): count for good_call, went_well, count in rows(tallies.CALLS)}
    return Stats(
        tag=tag,
        entries=entries,
        decisions=decisions,
        cards=cards,
        unresolved=unresolved,
        unclear=unclear,
        due=due,
        calibration=calibration_of(journal, tag),
        by_tag=[] if tag else _by_tag(rows(tallies.TALLIES_BY_TAG)),
        luck=Luck(*(calls.get((call, well), 0) for call in (1, 0) for well in (1, 0))),
    )


def _by_tag(rows: list[Any]) -> list[TagCalibration]:
    tallied: dict[str, list[Tally]] = defaultdict(list)
    for tag, *tally in rows:
        tallied[tag].append(Tally(*tally))
    tagged = [TagCalibration(tag, Calibration(tallied[tag])) for tag in tallied]
    return sorted(tagged, key=lambda each: (-each.calibration.resolved, each.tag))


def _scores(calibration: Calibration) -> dict[str, Any]:
    brier = calibration.brier
    return {
        "resolved": calibration.resolved,
        "brier": brier and round(brier, 10),
        "lean": calibration.lean,
        "bands": [
            {
                "said": round(band.said, 4),
                "forecasts": band.total,
                "came_true": band.came_true,
                "interval": [round(end, 4) for end in band.interval],
            }
            for band in calibration.bands
        ],
    }
