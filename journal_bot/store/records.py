"""Entries with all that belongs to them, for whatever goes through a whole journal."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from journal_bot.store.journal import Journal
from journal_bot.store.models import Attachment, Card, Entry, Note

_AT_A_TIME = 200


class Record(NamedTuple):
    entry: Entry
    card: Card | None  # perhaps a draft
    notes: list[Note]  # without unanswered questions
    files: list[Attachment]

    @property
    def kept_card(self) -> Card | None:
        return self.card if self.card and self.card.state != "draft" else None


def records(journal: Journal, ids: list[int]) -> Iterator[Record]:
    """In the order given, a few at a time, so that the text is never all in memory."""
    for start in range(0, len(ids), _AT_A_TIME):
        some = ids[start : start + _AT_A_TIME]
        entries = {entry.id: entry for entry in journal.entries.of_entries(some)}
        cards = {card.id: card for card in journal.cards.of_entries(some)}
        notes, files = defaultdict(list), defaultdict(list)
        for note in journal.notes.of_entries(some):
            if note.text:
                notes[note.entry_id].append(note)
        for file in journal.attachments.of_entries(some):
            files[file.entry_id].append(file)
        for id in some:
            if id in entries:  # else forgotten meanwhile
                yield Record(entries[id], cards.get(id), notes[id], files[id])


def oldest_first(journal: Journal) -> Iterator[Record]:
    return records(journal, journal.entries.ids_oldest_first())
