"""A file's contents as rows of a journal, with ids of their own. Nothing here is stored yet."""

import hashlib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import UTC, date, timedelta
from pathlib import Path
from typing import Any

from journal_bot.journal import entries
from journal_bot.store import Journal
from journal_bot.store.models import (
    MAX_ENTRY_LENGTH,
    Attachment,
    Card,
    Entry,
    Note,
    Reminder,
    Revision,
)
from journal_bot.texts import transfer as texts
from journal_bot.transfer.items import Item, Parsed
from journal_bot.words import storable

_STILL_FRESH = timedelta(days=7)

# Wraps the slow part of an import, to show how far it has got.
Progress = Callable[[Sequence[Any]], Iterable[Any]]


@dataclass
class Contents:
    found: Parsed
    entries: list[Entry] = field(default_factory=list)
    cards: list[Card] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)
    revisions: list[Revision] = field(default_factory=list)
    reminders: list[Reminder] = field(default_factory=list)
    attachments: list[Attachment] = field(default_factory=list)
    files: dict[int, Path] = field(default_factory=dict)  # unpacked, by attachment
    preferences: dict[str, Any] = field(default_factory=dict)


def compose(found: Parsed, journal: Journal, progress: Progress) -> Contents:
    """Read each item for dates, confidence and tags, as if it had been recorded on its day."""
    contents, seen, too_long = Contents(found), Counter[str](), 0
    zone, today = journal.zone, journal.today
    for item in progress(found.items):
        at = item.at or journal.now
        if at.tzinfo is None:
            at = at.replace(tzinfo=zone)
        elif at.tzinfo is UTC:  # a machine's time, which says nothing of where the writer was
            at = at.astimezone(zone)
        key, parts = _key(item), list(_parts(storable(item.text)))
        too_long += len(parts) > 1
        for position, text in enumerate(parts):
            # Counting keeps twins apart, and finds each of them again in a later export.
            seen[key] += 1
            entry = entries.compose(
                text,
                at,
                id=len(contents.entries) + 1,
                source="import",
                fingerprint=f"{key}:{seen[key]}",
                **(item.known or {}) if position == 0 else {},
            )
            entry.tags = list(dict.fromkeys([*entry.tags, *filter(None, map(_tag, item.tags))]))
            entry.status = "open" if _is_current(entry, today) else "parked"
            contents.entries.append(entry)
            if item.card and position == 0:
                entry.status = "done"
                fields = {name: v and storable(v) for name, v in item.card.fields().items()}
                saved = {"id": entry.id, "state": "saved", "saved_at": at, "checked_on": today}
                contents.cards.append(Card.model_validate(fields | saved))
    found.items.clear()
    if too_long:
        found.remarks.append(texts.IN_PARTS(n=too_long, limit=f"{MAX_ENTRY_LENGTH:,}"))
    return contents


def _key(item: Item) -> str:
    return hashlib.sha256(item.identity.encode(errors="replace")).hexdigest()[:32]


def _parts(text: str) -> Iterator[str]:
    """All of the text, in pieces that fit an entry, cut at a break where there is one."""
    start = 0
    while len(text) - start > MAX_ENTRY_LENGTH:
        limit = start + MAX_ENTRY_LENGTH
        breaks = (text.rfind(gap, limit - MAX_ENTRY_LENGTH // 2, limit) for gap in "\n。 ")
        end = next((at + 1 for at in breaks if at > 0), limit)
        yield text[start:end]
        start = end
    yield text[start:]


def _tag(name: str) -> str:
    return "-".join(storable(name).strip().lstrip("#@").lower().split())


def _is_current(entry: Entry, today: date) -> bool:
    awaited = entry.due_on and entry.due_on >= today and not entry.outcome
    return bool(awaited) or today - entry.written_at.date() <= _STILL_FRESH
