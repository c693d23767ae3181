"""Reading what has no reading yet: it came before the encoder, or its words have changed."""

from journal_bot.journal import entries
from journal_bot.reading import reader
from journal_bot.reading.reading import Reading
from journal_bot.store import Journal
from journal_bot.store.models import Entry, Note

Readings = list[tuple[Entry | Note, Reading]]


def of_entry(journal: Journal, entry: Entry) -> list[Entry | Note]:
    notes = [note for note in journal.notes.on(entry) if not note.reading]
    return [*([] if entry.current_reading or not entry.text else [entry]), *notes]


def read(rows: list[Entry | Note]) -> Readings:
    """It blocks, and needs no database."""
    days = ((row.written_at if isinstance(row, Entry) else row.at).date() for row in rows)
    return [(row, reader.read(row.text, day)) for row, day in zip(rows, days, strict=True)]


def take(journal: Journal, readings: Readings) -> None:
    """For the rows whose words are still the same."""
    for row, reading in readings:
        if isinstance(row, Entry):
            if (entry := journal.entries.get(row.id)) and entry.text == row.text:
                entries.take_reading(journal, entry, reading)
        elif (note := journal.notes.get(row.id)) and note.text == row.text:
            journal.notes.update(note, reading=entries.learned(reading))
