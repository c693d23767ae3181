"""Adding a file's contents to a journal: only what is new, under new ids, in one transaction."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import TypeVar

from journal_bot.errors import JournalError
from journal_bot.journal import entries
from journal_bot.store import Journal, Store
from journal_bot.store.models import Attachment, Note, Reminder, Revision
from journal_bot.store.table import Table
from journal_bot.texts.forget import EDITS_IMPORTED, NOT_IMPORTED
from journal_bot.transfer.contents import Contents
from journal_bot.transfer.duplicates import likeness, recognise
from journal_bot.transfer.summary import Summary

Part = TypeVar("Part", Note, Revision, Reminder, Attachment)


class Addition:
    """What the contents would add to the journal as it stands."""

    def __init__(self, journal: Journal, contents: Contents) -> None:
        self._journal, self._contents = journal, contents
        self._known = recognise(journal, contents)
        self._ids = self._known.same  # the file's ids, as the journal's
        self._entries = [entry for entry in contents.entries if entry.id not in self._known]
        self._new = {entry.id for entry in self._entries}
        self._carded = set(journal.cards.ids())
        without_card = {id for id, here in self._ids.items() if here not in self._carded}
        # An entry that is already there stays as it is, but gains what it lacks of these three.
        self._cards = [
            card
            for card in contents.cards
            if card.id in self._new or (card.state != "draft" and card.id in without_card)
        ]
        undecided = set(journal.entries.ids(outcome=None))
        self._outcomes = {
            self._ids[entry.id]: entry.outcome
            for entry in contents.entries
            if entry.outcome and self._ids.get(entry.id) in undecided
        }
        self._refills = list(self._lost_files())

    def _lost_files(self) -> Iterator[tuple[Attachment, Path]]:
        """Attachments that were restored from JSON alone, each with its file from an archive."""
        lost = defaultdict[tuple[int | None, str], list[Attachment]](list)
        for bare in self._journal.attachments.each(path=None, file_id=None):
            lost[bare.entry_id, bare.kind].append(bare)
        for file in self._contents.attachments:
            waiting = lost[self._ids.get(file.entry_id), file.kind]
            row = waiting.pop(0) if waiting else None
            if row and file.id in self._contents.files:
                yield row, self._contents.files[file.id]

    def summary(self) -> Summary:
        contents, found = self._contents, self._contents.found
        days = [entry.written_at.date() for entry in self._entries]
        files = [file for file in contents.attachments if file.entry_id in self._new]
        edited, removed = len(self._known.edited), len(self._known.removed)
        present = len(contents.entries) - len(self._entries) - edited - removed
        counted = ((EDITS_IMPORTED, edited), (NOT_IMPORTED, removed))
        return Summary(
            format=found.format,
            entries=len(self._entries),
            cards=len(self._cards),
            outcomes=len(self._outcomes),
            files=sum(file.id in contents.files for file in files) + len(self._refills),
            open=sum(entry.status == "open" for entry in self._entries),
            days=(min(days), max(days)) if days else None,
            skipped={"present": present, **found.skipped},
            remarks=[*(text(n=n) for text, n in counted if n), *found.remarks],
            edits=edited,
        )

    def write(self, placed: list[Path]) -> None:
        """Renumbers the contents as it goes. Each file that it puts in place joins `placed`."""
        journal, contents, ids = self._journal, self._contents, self._ids
        if not journal.entries.have_words():
            journal.update_user(**contents.preferences)
        elif journal.user.chinese_share is None:
            journal.update_user(chinese_share=contents.preferences.get("chinese_share"))
        self._write_edits()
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

    def _write_edits(self) -> None:
        """An edit made here stands. Either way, the other wording goes into the history."""
        journal = self._journal
        for entry in self._contents.entries:
            if entry.id in self._known.edited and (
                here := journal.entries.get(self._ids[entry.id])
            ):
                earlier = journal.revisions.where(entry_id=here.id, of="entry")
                wordings = [here.text, *(revision.content["text"] for revision in earlier)]
                if max(wordings, key=partial(likeness, entry.text)) == here.text:
                    entries.revise(journal, here, entry.text, journal.now)
                else:
                    content = {"text": entry.text}
                    journal.revisions.add(
                        Revision(entry_id=here.id, at=journal.now, of="entry", content=content)
                    )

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
        journal.cards.add_all(self._cards)

    def _write_attachments(self, placed: list[Path]) -> None:
        journal, contents = self._journal, self._contents
        kept = [file for file in contents.attachments if file.entry_id in self._new]
        unpacked = [contents.files.get(file.id) for file in kept]
        for file, source in zip(self._renumbered(kept, journal.attachments), unpacked, strict=True):
            file.path = self._place(file, source, placed) if source else None
        journal.attachments.add_all(kept)
        for file, source in self._refills:
            journal.attachments.update(file, path=self._place(file, source, placed))

    def _place(self, file: Attachment, unpacked: Path, placed: list[Path]) -> str:
        path = f"attachments/{self._journal.user.id}/{file.id}{unpacked.suffix}"
        target = self._journal.settings.data_dir / path
        target.parent.mkdir(parents=True, exist_ok=True)
        placed.append(unpacked.replace(target))
        return path

    def _renumbered(self, rows: list[Part], table: Table[Part, ...]) -> list[Part]:
        kept = [row for row in rows if row.entry_id in self._new]
        for id, row in enumerate(kept, table.next_id()):
            row.id, row.entry_id = id, self._ids[row.entry_id]
        return kept

    def _card_id(self, in_file: int | None) -> int | None:
        id = self._ids.get(in_file or 0)
        return id if id in self._carded else None


def add(
    store: Store, user_id: int, contents: Contents, still_wanted: Callable[[], bool]
) -> Summary:
    placed: list[Path] = []
    try:
        with store.bulk_transaction():
            if not still_wanted():
                raise JournalError("The import was called off.")
            # Compared under the lock, so that two imports at once cannot both add an entry.
            addition = Addition(store.journal(user_id), contents)
            summary = addition.summary()
            addition.write(placed)
    except BaseException:
        for file in placed:
            file.unlink(missing_ok=True)
        raise
    return summary
