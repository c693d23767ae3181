"""What a chat model may look up in a journal. It only reads."""

import re
from contextlib import suppress
from datetime import date
from typing import Any

from journal_bot.cards import changes
from journal_bot.chat.work import Work
from journal_bot.insights import sentences
from journal_bot.insights.stats import stats, tag_named
from journal_bot.journal.story import said_about
from journal_bot.llm import excerpt
from journal_bot.recall.answers import Findings, Source
from journal_bot.store import Journal
from journal_bot.words import percent

_MOST_IN_FULL = 8
_MOST_IN_BRIEF = 30


async def look_up(work: Work, source: Source, what: str, but: int | None = None) -> Findings:
    journal, what = work.journal, excerpt(what, 1000)
    found: Findings = {"looked_up": f"{source} {what}".strip()}
    if source == "statistics":
        numbers = sentences.of_stats(journal, stats(journal, tag_named(what)))
        return found | {"stats": numbers.text}
    ids: list[int] = []
    if source == "search" and what.strip():
        hits = (await work.recall.look_up(journal, what)).hits
        ids = [hit.entry_id for hit in hits if hit.fit != "none" and hit.entry_id != but]
    elif source == "card":
        ids = [int(number) for number in re.findall(r"\d{1,18}", what)]
    elif source == "rules":
        rules = journal.cards.ids(state="saved")
        ids, found["total"] = sorted(rules, reverse=True), len(rules)
    elif source == "dates":
        with suppress(ValueError):
            days = [date.fromisoformat(day) for day in re.findall(r"\d{4}-\d\d-\d\d", what)]
            made, found["total"] = journal.entries.decided_between(
                min(days), max(days), _MOST_IN_BRIEF
            )
            ids = [each.id for each in made]
    most = _MOST_IN_FULL if source in ("search", "card") else _MOST_IN_BRIEF
    return found | {"entries": [row for id in ids[:most] if (row := _row(journal, id, source))]}


def _row(journal: Journal, id: int, source: Source) -> dict[str, Any] | None:
    if not (entry := journal.entries.get(id)):
        return None
    width = 1000 if source == "card" else 200
    row: dict[str, Any] = {
        "number": id,
        "day": f"{entry.decided_on.day} {entry.decided_on:%B %Y}",
        "text": source != "rules" and excerpt(entry.text, width),
        "status": entry.status,
        "due": entry.due_on and f"{entry.due_on.day} {entry.due_on:%B %Y}",
        "confidence": entry.confidence is not None and percent(entry.confidence),
        "came_true": entry.outcome,
    }
    card = journal.cards.get(id)
    if card and card.state != "draft":
        brief = {"dates": ("actual", "lesson"), "rules": ("pattern", "lesson", "action", "unless")}
        for name in brief.get(source, card.fields()):
            row[name] = excerpt(getattr(card, name) or "", width)
        row["times_met"] = (times := len(changes.occasions(journal, card))) > 1 and times
    if source == "card" or (source != "rules" and "actual" not in row):
        notes = said_about(journal, entry)[-(_MOST_IN_FULL if source == "card" else 2) :]
        row["later"] = [excerpt(note.text, width) for note in notes]
    return {name: value for name, value in row.items() if value}
