"""Taking one entry, or one journal, out of each backup. All else in it stays as it was then."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import timedelta
from pathlib import Path
from typing import NamedTuple, TypeVar

from pydantic import ValidationError

from journal_bot.forget import rows
from journal_bot.store import Journal, Store, is_storage_trouble, snapshots
from journal_bot.store.copies import Copy
from journal_bot.store.database import is_from_newer_version
from journal_bot.store.models import Entry
from journal_bot.store.removals import (
    Forgetting,
    Removals,
    Trace,
    drop_unfinished,
    lines,
    unfinished,
)

Answer = TypeVar("Answer")
_JOINED_WITHIN = timedelta(hours=1)


class Target(NamedTuple):
    entry: Entry
    from_backup: Trace | None = None  # if only backups have it
    now_part_of: int | None = None  # then its words are still in the journal, in that entry


def find(store: Store, journal: Journal, id: int) -> Target | None:
    """An entry to forget: in the journal, undone, or left only in backups."""
    if entry := Removals(journal).entry(id):
        return Target(entry)
    begun = (one for one in unfinished(store.db).values() if one.user_id == journal.user.id)
    if any(one.entry_id in (id, None) for one in begun):
        return None

    def look(then: Journal) -> Target | None:
        if not (entry := Removals(then).entry(id)):
            return None
        journal.seen.add(id)
        links = (
            journal.links.first(id=link.id, at=link.at) for link in then.links.each(entry_id=id)
        )
        moved_to = next((link.entry_id for link in links if link), None)
        return Target(entry, rows.trace_of(then, entry), moved_to)

    return next(filter(None, _ask_each(store, journal, look)), None)


def has_anything(store: Store, journal: Journal) -> bool:
    def has_entries(one: Journal) -> bool:
        return bool(one.entries.first() or Removals(one).undone.first())

    return has_entries(journal) or any(_ask_each(store, journal, has_entries))


def _ask_each(store: Store, journal: Journal, ask: Callable[[Journal], Answer]) -> Iterator[Answer]:
    for path in snapshots.all_files(store.settings):
        with suppress(sqlite3.DatabaseError, ValidationError), snapshots.open_to_read(path) as db:
            if then := Copy(db, store).journal_of(journal.user):
                yield ask(then)


def clean(store: Store, path: Path, forgettings: list[Forgetting]) -> bool:
    """False if the file may still hold the words. It is never deleted."""
    is_known_format = True

    def change(connection: sqlite3.Connection) -> None:
        nonlocal is_known_format
        copy = Copy(connection, store)
        is_known_format = not is_from_newer_version(copy.db)
        drop_unfinished(copy.db)
        for one in forgettings:
            now = store.journal(one.user_id)
            if then := copy.journal_of(now.user):
                then.jobs.delete()  # a restore would drop them, and replies quote entries
                # Before the backup is replaced, since after that nothing says whose they were.
                delete_files(store, now, take_out(one, then, now))

    if path.is_symlink():  # it leads out of the data directory
        return False
    try:
        if path.stat().st_size:
            snapshots.rewrite(path, change)
    except (sqlite3.DatabaseError, ValidationError, OSError) as error:
        # One that cannot be opened at all will be no different on the next try.
        if is_storage_trouble(error) and not _cannot_open(error):
            raise
        return False
    return is_known_format


def _cannot_open(error: Exception) -> bool:
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    return code in (sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_READONLY)


def delete_files(store: Store, journal: Journal, paths: list[str]) -> None:
    """Apart from those that have since moved to another entry."""
    if paths:
        # Files are written under the write lock, so with it held, each one has its row.
        with store.transaction():
            in_use = Removals(journal).paths()
        folder = (store.settings.data_dir / "attachments").resolve()
        for path in set(paths) - in_use:
            if (file := store.settings.data_dir / path).parent.resolve().is_relative_to(folder):
                file.unlink(missing_ok=True)


def take_out(forgetting: Forgetting, then: Journal, now: Journal) -> list[str]:
    """Returns the files that it had then."""
    if forgetting.entry_id is None:
        rows.remove_all(then, keep_unread_messages=False)
        return []
    files, trace = [], forgetting.trace
    with Removals(then).undone_in_place():
        entry = then.entries.get(forgetting.entry_id)
        # After a database was lost, its numbers went to other entries.
        if entry and (not trace or entry.written_at == trace.written_at):
            its_own = rows.trace_of(then, entry)
            trace = trace or its_own
            files += rows.remove(then, entry, its_own)
            _keep_other_parts(then, now, entry)
        if trace:
            rows.clear_traces(then, trace)
            files += _clear_other_entries(then, now, trace, forgetting.entry_id)
            _clear_notes(then, now, trace)
    return files


def _keep_other_parts(then: Journal, now: Journal, whole: Entry) -> None:
    """A message that has since been split held other decisions too."""
    for id in Removals(now).ids_written(whole.written_at, whole.written_at):
        part = now.entries.get(id) if id > whole.id and not then.entries.get(id) else None
        wordings = rows.trace_of(now, part).wordings if part and not part.fingerprint else []
        text = next((text for text in wordings if text in whole.text and text != whole.text), None)
        if part and text:
            as_then = {"text": text, "status": whole.status, "outcome": None, "reading": None}
            Removals(then).insert("entries", [part.model_copy(update=as_then)])


def _clear_other_entries(then: Journal, now: Journal, trace: Trace, id: int) -> list[str]:
    """Those that were later joined to it, and the one that it was later split from."""
    removals, present, its_lines, files = Removals(then), Removals(now), _lines_of(trace), []
    near = set(removals.ids_written(trace.written_at, trace.written_at + _JOINED_WITHIN))
    near.update(*(removals.ids_written(moment, moment) for moment in trace.moments))
    for other in list(then.entries.of_entries(sorted(near))):
        today = present.entry(other.id)
        if today and today.written_at == other.written_at:
            may_be_the_whole = other.written_at != trace.written_at or other.id < id
            if may_be_the_whole and other.written_at in trace.moments:
                _cut(then, other, [s for s in its_lines if s in other.text and s not in today.text])
            continue
        theirs = rows.trace_of(then, other)
        has_no_other_words = other.text and set(lines(other.text)) <= set(its_lines)
        was_its_message = other.written_at in trace.moments and any(
            message in trace.messages for message in theirs.messages
        )
        if was_its_message or has_no_other_words:
            files += rows.remove(then, other, theirs)
    return files


def _cut(then: Journal, entry: Entry, quotes: list[str]) -> None:
    def without(text: str) -> str:
        for quote in quotes:
            text = text.replace(quote, "…")
        return text

    if not quotes:
        return
    gone = " ".join(quotes).lower()
    tags = [tag for tag in entry.tags if f"#{tag}" not in gone]
    then.entries.update(entry, text=without(entry.text), tags=tags)
    if entry.reading:  # older formats have no such column
        then.entries.update(entry, reading=None)
    for link in then.links.where(entry_id=entry.id):
        then.links.update(link, text=link.text and without(link.text))
    then.revisions.delete(entry_id=entry.id, of="entry")
    _drop_what_was_drawn_from(then, entry.id)


def _clear_notes(then: Journal, now: Journal, trace: Trace) -> None:
    """It may have begun as an answer about another entry."""
    its_lines = set(_lines_of(trace))
    for note in Removals(then).notes_at(trace.written_at):
        if note.text and set(lines(note.text)) <= its_lines and not now.notes.get(note.id):
            then.links.delete(note_id=note.id)
            then.notes.delete(id=note.id)
            _drop_what_was_drawn_from(then, note.entry_id)


def _drop_what_was_drawn_from(then: Journal, entry_id: int) -> None:
    rows.clear_questions(then, then.notes.where(entry_id=entry_id))
    then.cards.delete(id=entry_id, state="draft")


def _lines_of(trace: Trace) -> list[str]:
    return sorted({line for text in trace.wordings for line in lines(text)}, key=len, reverse=True)
