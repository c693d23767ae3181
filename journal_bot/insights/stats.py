"""A journal in numbers, whole or for one tag. SQLite does the counting."""

import unicodedata
from collections import defaultdict
from dataclasses import dataclass
from typing import Any, NamedTuple

from journal_bot.insights.calibration import Calibration, Tally
from journal_bot.store import Journal

_CHOSEN = """entries.user_id = :user
    AND (:tag IS NULL OR :tag IN (SELECT value FROM json_each(tags)))"""
_SCORED = "forecast NOT NULL AND outcome IN ('yes', 'no') AND status != 'question'"
_A_DECISION = "status NOT IN ('question', 'note')"

_COUNTS = f"""
SELECT count(*), total({_A_DECISION}), total(state != 'draft'),
    total({_A_DECISION} AND forecast NOT NULL AND outcome IS NULL),
    total({_A_DECISION} AND forecast NOT NULL AND outcome = 'unclear'), min(entries.id)
FROM entries LEFT JOIN cards USING (id) WHERE {_CHOSEN}
"""
_TALLIES = f"""
SELECT forecast, count(*), sum(outcome = 'yes') FROM entries
WHERE {_CHOSEN} AND {_SCORED} GROUP BY forecast
"""
_TALLIES_BY_TAG = f"""
SELECT tag.value, min(entries.id), forecast, count(*), sum(outcome = 'yes')
FROM entries, json_each(tags) AS tag WHERE {_CHOSEN} AND {_SCORED} GROUP BY tag.value, forecast
"""
# The verdict says how it went. Failing that the outcome does, unless it was thought unlikely.
_CALLS = f"""
SELECT good_call, coalesce(verdict != 'worse', CASE WHEN coalesce(forecast, 1) >= 0.5
    THEN nullif(outcome, 'unclear') = 'yes' END) AS went_well, count(*)
FROM entries JOIN cards USING (id)
WHERE {_CHOSEN} AND state != 'draft' AND good_call NOT NULL AND went_well NOT NULL GROUP BY 1, 2
"""


class Luck(NamedTuple):
    """Cards by the call, as judged on what was known then, and by how it turned out."""

    earned: int
    unlucky: int
    lucky: int
    mistaken: int


class Tagged(NamedTuple):
    tag: str
    calibration: Calibration
    example_id: int  # an entry that has the tag


@dataclass(frozen=True)
class Stats:
    tag: str | None
    entries: int
    decisions: int
    cards: int
    unresolved: int
    unclear: int
    example_id: int | None
    calibration: Calibration
    by_tag: list[Tagged]  # most forecasts first; empty in the numbers for one tag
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


def stats(journal: Journal, tag: str | None = None) -> Stats:
    def rows(sql: str) -> list[Any]:
        return journal.db.execute(sql, {"user": journal.user.id, "tag": tag}).fetchall()

    *counts, example_id = rows(_COUNTS)[0]
    entries, decisions, cards, unresolved, unclear = map(int, counts)
    calls = {(good_call, went_well): count for good_call, went_well, count in rows(_CALLS)}
    return Stats(
        tag=tag,
        entries=entries,
        decisions=decisions,
        cards=cards,
        unresolved=unresolved,
        unclear=unclear,
        example_id=example_id,
        calibration=Calibration(map(Tally._make, rows(_TALLIES))),
        by_tag=[] if tag else _by_tag(rows(_TALLIES_BY_TAG)),
        luck=Luck(*(calls.get((call, well), 0) for call in (1, 0) for well in (1, 0))),
    )


def _by_tag(rows: list[Any]) -> list[Tagged]:
    tallies: dict[str, list[Tally]] = defaultdict(list)
    examples: dict[str, int] = {}
    for tag, example_id, *tally in rows:
        tallies[tag].append(Tally(*tally))
        examples[tag] = example_id
    tagged = [Tagged(tag, Calibration(tallies[tag]), examples[tag]) for tag in tallies]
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
