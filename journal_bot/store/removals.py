"""What was taken out of a journal: undone entries, and what is known of forgotten ones."""

import hashlib
import uuid
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import Annotated

from pydantic import BaseModel
from sqlite_utils import Database

from journal_bot.reading.reading import Reading
from journal_bot.store.journal import Journal
from journal_bot.store.models import (
    REQUIRED,
    STORED_AS_JSON,
    Attachment,
    Bot,
    Entry,
    Job,
    Link,
    Note,
    Reminder,
    Revision,
    Row,
)
from journal_bot.store.table import Table, stored

_UNFINISHED = "forgetting "


class Parts(BaseModel):
    """The rows of an entry that has no answers and no card."""

    entry: Entry
    reading: Reading | None = None  # an entry leaves its own out of JSON
    attachments: list[Attachment] = []
    revisions: list[Revision] = []
    reminders: list[Reminder] = []
    links: list[Link] = []
    jobs: list[Job] = []  # that go on if it comes back


class Undone(Row):
    """It has the entry's id. In a table of its own, it is in no list, search or statistic."""

    parts: Annotated[Parts, STORED_AS_JSON] = REQUIRED

    @property
    def quotes(self) -> tuple[int, ...]:
        return (self.id,)


class Trace(BaseModel):
    """What an entry is known by in a backup, where its words may be in other rows."""

    written_at: datetime
    wordings: list[str]  # all that the user has written in or about it, longest first
    moments: list[datetime]  # when they did
    messages: list[tuple[Bot, int]]
    digests: list[str]


class Forgetting(BaseModel):
    """Rows are deleted, and files are yet to be cleared."""

    user_id: int
    entry_id: int | None  # None for a whole journal
    files: list[str]
    trace: Trace | None = None  # None in one that the first release began
    backups_done: bool = False  # and so the trace is dropped


class Removals:
    def __init__(self, journal: Journal) -> None:
        self._journal, self._db, self._user = journal, journal._db, journal.user.id
        self.undone = Table(self._db, "undone", Undone, self._user, journal.seen)

    def undo(self, entry: Entry, jobs: Iterable[Job] = ()) -> Parts:
        """Its files stay on disk."""
        journal = self._journal
        parts = Parts(
            entry=entry,
            reading=entry.reading,
            attachments=journal.attachments.where(entry_id=entry.id),
            revisions=journal.revisions.where(entry_id=entry.id),
            reminders=journal.reminders.where(entry_id=entry.id),
            links=journal.links.where(entry_id=entry.id),
            jobs=list(jobs),
        )
        for job in parts.jobs:
            journal.jobs.delete(id=job.id)
        journal.entries.delete(id=entry.id)
        return self.undone.add(Undone(id=entry.id, parts=parts)).parts

    def bring_back(self, undone: Undone) -> Entry:
        for job in undone.parts.jobs:
            self._journal.jobs.add(job.model_copy(update={"id": 0}))
        return self._put_back(undone)

    def _put_back(self, undone: Undone) -> Entry:
        parts = undone.parts
        parts.entry.reading = parts.reading
        self.undone.delete(id=undone.id)
        self.insert("entries", [parts.entry])
        self.insert("attachments", parts.attachments)
        self.insert("revisions", parts.revisions)
        self.insert("reminders", [r for r in parts.reminders if self._journal.cards.get(r.card_id)])
        self.insert("links", [link.model_copy(update={"note_id": None}) for link in parts.links])
        return parts.entry

    @contextmanager
    def undone_in_place(self) -> Iterator[None]:
        """Inside, undone entries are like any other, so forgetting needs no rules for them."""
        all_undone = self.undone.where()
        for undone in all_undone:
            self._put_back(undone)
        yield
        for undone in all_undone:
            if entry := self._journal.entries.get(undone.id):
                self.undo(entry, undone.parts.jobs)

    def entry(self, id: int | None) -> Entry | None:
        """Undone or not."""
        undone = self.undone.get(id)
        return undone.parts.entry if undone else self._journal.entries.get(id)

    def paths(self) -> set[str]:
        """Of the attachments that the journal has, or that would come back with an entry."""
        undone = (file for one in self.undone.each() for file in one.parts.attachments)
        return {file.path for file in (*self._journal.attachments.on_disk(), *undone) if file.path}

    def insert(self, table: str, rows: Iterable[Row]) -> None:
        """With their ids, and only the columns that this format has."""
        columns = [name for _, name, *_ in self._db.execute(f"PRAGMA table_info({table})")]
        for row in rows:
            values = {n: v for n, v in vars(row).items() if n in columns} | {"user_id": self._user}
            names, marks = '", "'.join(values), ", ".join("?" * len(values))
            sql = f'INSERT INTO {table} ("{names}") VALUES ({marks})'
            self._db.execute(sql, [*map(stored, values.values())])

    def ids_written(self, start: datetime, end: datetime) -> list[int]:
        between = "julianday(written_at) BETWEEN julianday(?) AND julianday(?)"
        sql = f"SELECT id FROM entries WHERE user_id = ? AND {between}"
        return [id for (id,) in self._db.execute(sql, [self._user, stored(start), stored(end)])]

    def notes_at(self, moment: datetime) -> list[Note]:
        sql = "SELECT id FROM notes WHERE user_id = ? AND julianday(at) = julianday(?)"
        ids = self._db.execute(sql, [self._user, stored(moment)]).fetchall()
        return [note for (id,) in ids if (note := self._journal.notes.get(id))]

    def forgotten(self) -> set[str]:
        rows = self._db.execute("SELECT digest FROM forgotten WHERE user_id = ?", [self._user])
        return {digest for (digest,) in rows}

    def add_forgotten(self, digests: Iterable[str]) -> None:
        for one in digests:
            self._db.execute("INSERT OR IGNORE INTO forgotten VALUES (?, ?)", [self._user, one])

    def clear(self) -> None:
        self.undone.delete()
        self._db.execute("DELETE FROM forgotten WHERE user_id = ?", [self._user])

    def begin(self, forgetting: Forgetting) -> None:
        save(self._db, _UNFINISHED + uuid.uuid4().hex, forgetting)


def lines(text: str) -> list[str]:
    return [line.strip() for line in text.splitlines() if line.strip()]


def digest(line: str, at: datetime | None = None) -> str:
    """What an import knows a forgotten line, or a fingerprint, by."""
    return hashlib.sha256(f"{at and at.timestamp()} {line}".encode()).hexdigest()[:16]


def digests(text: str, at: datetime) -> set[str]:
    """By the line, since an export may be from before two messages were joined."""
    return {digest(line, at) for line in lines(text) or [""]}


def unfinished(db: Database) -> dict[str, Forgetting]:
    rows = db.execute("SELECT name, value FROM facts WHERE name GLOB ?", [f"{_UNFINISHED}*"])
    return {name: Forgetting.model_validate_json(value) for name, value in rows.fetchall()}


def save(db: Database, name: str, forgetting: Forgetting) -> None:
    db.execute("INSERT OR REPLACE INTO facts VALUES (?, ?)", [name, forgetting.model_dump_json()])


def drop_unfinished(db: Database, name: str = f"{_UNFINISHED}*") -> None:
    db.execute("DELETE FROM facts WHERE name GLOB ?", [name])
