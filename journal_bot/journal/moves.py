"""Moving words between entries: joining two, splitting one, or making a note an entry."""

from typing import Any

from journal_bot.journal import entries
from journal_bot.store import Journal
from journal_bot.store.models import Entry, Note


def absorb(journal: Journal, entry: Entry, into: Entry, note: Note | None = None) -> None:
    """Remove an entry whose text has moved to another, or to a note on it. Its files follow."""
    for link in journal.links.where(entry_id=entry.id):
        journal.links.update(link, entry_id=into.id, note_id=note.id if note else None)
    for attachment in journal.attachments.where(entry_id=entry.id):
        journal.attachments.update(attachment, entry_id=into.id)
    for revision in journal.revisions.where(entry_id=entry.id):
        journal.revisions.update(revision, entry_id=into.id)
    journal.entries.delete(id=entry.id)


def detach(journal: Journal, note: Note) -> Entry:
    """The reverse: a note that was really an entry of its own."""
    entry = entries.record(journal, note.text, note.at, note.reading, "decision")
    for link in journal.links.where(note_id=note.id):
        journal.links.update(link, entry_id=entry.id, note_id=None)
    journal.notes.delete(id=note.id)
    return entry


def decisions_in(entry: Entry) -> list[str]:
    spans = entry.current_reading.decisions if entry.current_reading else ()
    return [entry.text[start:end] for start, end in spans]


def split(journal: Journal, entry: Entry) -> list[Entry]:
    """One entry for each decision in it. The first keeps the id, and the whole as a revision."""
    first, *others = decisions_in(entry)
    # The words date from when they were written, so their confidences count as forecasts.
    entries.revise(journal, entry, first, entry.written_at)
    alike: dict[str, Any] = {"source": entry.source, "origin": entry.origin, "kind_is_set": True}
    parts = [entries.compose(text, entry.written_at, **alike) for text in others]
    return [entry, *map(journal.entries.add, parts)]


def remove(journal: Journal, entry: Entry) -> None:
    files = [a.path for a in journal.attachments.where(entry_id=entry.id) if a.path]
    journal.entries.delete(id=entry.id)
    for file in files:
        (journal.settings.data_dir / file).unlink(missing_ok=True)
