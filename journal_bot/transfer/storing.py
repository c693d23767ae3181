"""Adding a file's contents to a journal: only what is new, under new ids, in one transaction."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, datetime
from pathlib import Path, PurePosixPath
from typing import Any, TypeVar

from journal_bot.models import Attachment, Entry, Note, Reminder, Revision
from journal_bot.store import Journal, Store
from journal_bot.store.table import Table
from journal_bot.texts import Text
from journal_bot.texts import transfer as texts
from journal_bot.transfer.contents import Contents

Part = TypeVar("Part", Note, Revision, Reminder, Attachment)


@dataclass
class Summary:
    format: Text
    entries: int
    cards: int
    outcomes: int  # of entries that were already there
    files: int
    open: int
    days: tuple[date, date] | None
    skipped: dict[str, int]
    remarks: list[Text]

    @property
    def adds_anything(self) -> bool:
        return bool(self.entries or self.cards or self.outcomes)

    def lines(self, done: bool) -> list[Text]:
        if not self.adds_anything:
            lines = [texts.NOTHING_NEW(format=self.format)]
        else:
            headline = texts.IMPORTED if done else texts.WOULD_IMPORT
            lines = [headline(n=self.entries, format=self.format)]
        if self.days:
            first, last = map(str, self.days)
            lines.append(texts.ON_DAY(day=first) if first == last else texts.DAYS(a=first, b=last))
        counted = [
            (texts.CARDS, self.cards),
            (texts.FILES, self.files),
            (texts.OUTCOMES, self.outcomes),
            (texts.FOR_REVIEW, self.open),
            *((texts.SKIPPED[reason], count) for reason, count in self.skipped.items()),
        ]
        return [*lines, *(text(n=count) for text, count in counted if count), *self.remarks]


class Addition:
    """What the contents would add to the journal as it stands."""

    def __init__(self, journal: Journal, contents: Contents) -> None:
        self._journal, self._contents = journal, contents
        self._ids = _already_there(journal, contents)  # the file's ids, as the journal's
        self._entries = [entry for entry in contents.entries if entry.id not in self._ids]
        self._new = {entry.id for entry in self._entries}
        self._carded = {id for (id,) in _select(journal, "id FROM cards")}
        # An entry that is already there stays as it is, but gains a card or an outcome it lacks.
        self._cards = [
            card
            for card in contents.cards
            if card.id in self._new
            or (card.state != "draft" and self._ids[card.id] not in self._carded)
        ]
        undecided = {id for (id,) in _select(journal, "id FROM entries", "outcome IS NULL")}
        self._outcomes = {
            self._ids[entry.id]: entry.outcome
            for entry in contents.entries
            if entry.outcome and self._ids.get(entry.id) in undecided
        }

    def summary(self) -> Summary:
        contents, found = self._contents, self._contents.found
        days = [entry.written_at.date() for entry in self._entries]
        files = [file for file in contents.attachments if file.entry_id in self._new]
        return Summary(
            format=found.format,
            entries=len(self._entries),
            cards=len(self._cards),
            outcomes=len(self._outcomes),
            files=sum(file.id in contents.files for file in files),
            open=sum(entry.status == "open" for entry in self._entries),
            days=(min(days), max(days)) if days else None,
            skipped={"present": len(contents.entries) - len(self._entries), **found.skipped},
            remarks=found.remarks,
        )

    def write(self, placed: list[Path]) -> None:
        """Renumbers the contents as it goes. Each file that it puts in place joins `placed`."""
        journal, contents, ids = self._journal, self._contents, self._ids
        if not journal.entries.first("text != ''"):
            journal.update_user(**contents.preferences)
        ids |= {e.id: id for id, e in enumerate(self._entries, journal.entries.next_id())}
        self._carded |= {ids[card.id] for card in self._cards}
        self._write_entries()
        self._write_cards()
        journal.notes.add_all(
            note.model_copy(update={"draws_on": [ids[id] for id in note.draws_on if id in ids]})
            for note in self._renumbered(contents.notes, journal.notes)
        )
        journal.revisions.add_all(self._renumbered(contents.revisions, journal.revisions))
        journal.reminders.add_all(
            reminder.model_copy(update={"card_id": card_id})
            for reminder in self._renumbered(contents.reminders, journal.reminders)
            if (card_id := self._card_id(reminder.card_id))
        )
        self._write_attachments(placed)

    def _write_entries(self) -> None:
        journal, ids = self._journal, self._ids
        for entry in self._entries:
            entry.id, entry.result_of = ids[entry.id], ids.get(entry.result_of or 0)
        journal.entries.add_all(self._entries)
        for id, outcome in self._outcomes.items():
            if resolved := journal.entries.get(id):
                journal.entries.update(resolved, outcome=outcome)

    def _write_cards(self) -> None:
        journal = self._journal
        for card in self._cards:
            if card.id not in self._new and (entry := journal.entries.get(self._ids[card.id])):
                journal.entries.update(entry, status="done")
            card.id, card.merged_into = self._ids[card.id], self._card_id(card.merged_into)
        # A card may be merged into one that comes after it. The pragma ends with the transaction.
        journal.db.execute("PRAGMA defer_foreign_keys = ON")
        journal.cards.add_all(self._cards)

    def _write_attachments(self, placed: list[Path]) -> None:
        journal, contents = self._journal, self._contents
        kept = [file for file in contents.attachments if file.entry_id in self._new]
        unpacked = [contents.files.get(file.id) for file in kept]
        for file, source in zip(self._renumbered(kept, journal.attachments), unpacked, strict=True):
            file.path = None
            if source:
                name = f"{file.id}{source.suffix}"
                file.path = str(PurePosixPath("attachments", str(journal.user.id), name))
                target = journal.settings.data_dir / file.path
                target.parent.mkdir(parents=True, exist_ok=True)
                placed.append(source.replace(target))
        journal.attachments.add_all(kept)

    def _renumbered(self, rows: list[Part], table: Table[Part]) -> list[Part]:
        kept = [row for row in rows if row.entry_id in self._new]
        for id, row in enumerate(kept, table.next_id()):
            row.id, row.entry_id = id, self._ids[row.entry_id]
        return kept

    def _card_id(self, in_file: int | None) -> int | None:
        id = self._ids.get(in_file or 0)
        return id if id in self._carded else None


def add(store: Store, user_id: int, contents: Contents) -> Summary:
    placed: list[Path] = []
    try:
        with store.transaction():
            # Compared under the lock, so that two imports at once cannot both add an entry.
            addition = Addition(store.journal(user_id), contents)
            summary = addition.summary()
            addition.write(placed)
    except BaseException:
        for file in placed:
            file.unlink(missing_ok=True)
        raise
    return summary


def _already_there(journal: Journal, contents: Contents) -> dict[int, int]:
    """Pairs entries of the file with the journal's, one to one, so that twins stay twins."""
    imported = dict(_select(journal, "fingerprint, id FROM entries", "fingerprint IS NOT NULL"))
    same = {
        e.id: imported.pop(e.fingerprint) for e in contents.entries if e.fingerprint in imported
    }
    if len(same) == len(contents.entries):
        return same

    # What was written here has no fingerprint. It is known by its time and any wording it has had.
    taken = set(same.values())
    ours = _earlier_texts(journal.revisions.each("\"of\" = 'entry'"))
    theirs = _earlier_texts(iter(contents.revisions))
    by_wording, by_id = defaultdict[int, list[int]](list), {}
    for id, at, text in _select(journal, "id, written_at, text FROM entries", "1 ORDER BY id DESC"):
        moment = datetime.fromisoformat(at).timestamp()
        by_id[id] = moment
        for wording in (text, *ours.get(id, ())):
            by_wording[hash((moment, wording.strip()))].append(id)
    for entry in contents.entries:
        if entry.id in same:
            continue
        moment = entry.written_at.timestamp()
        for wording in (entry.text, *theirs.get(entry.id, ())):
            candidates = by_wording.get(hash((moment, wording.strip())), [])
            while candidates and candidates[-1] in taken:
                candidates.pop()
            if candidates:
                same[entry.id] = candidates[-1]
                break
        else:
            free = by_id.get(entry.id) == moment and entry.id not in taken
            if not (free and _was_continued(journal, entry)):
                continue
            same[entry.id] = entry.id
        taken.add(same[entry.id])
    return same


def _earlier_texts(revisions: Iterator[Revision]) -> dict[int, list[str]]:
    earlier = defaultdict(list)
    for revision in revisions:
        if revision.of == "entry":
            earlier[revision.entry_id].append(revision.content["text"])
    return earlier


def _was_continued(journal: Journal, entry: Entry) -> bool:
    """Adding to an entry leaves no revision, so an earlier export has only its beginning."""
    here = None if entry.fingerprint else journal.entries.get(entry.id)
    return bool(here and here.text.startswith(entry.text))


def _select(journal: Journal, what: str, condition: str = "1") -> Iterator[Any]:
    """Bare columns: building a model for every row would hold the lock several times as long."""
    return journal.db.execute(f"SELECT {what} WHERE user_id = ? AND {condition}", [journal.user.id])
