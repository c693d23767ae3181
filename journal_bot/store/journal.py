"""One user's journal, at one moment. Nothing reached through it is another user's."""

from datetime import date, datetime
from typing import Any
from zoneinfo import ZoneInfo

from sqlite_utils import Database

from journal_bot.clock import WeeklyTime
from journal_bot.settings import Settings
from journal_bot.store.models import (
    Attachment,
    Card,
    Entry,
    Job,
    Language,
    Link,
    Note,
    Query,
    Reminder,
    Review,
    Revision,
    User,
)
from journal_bot.store.table import Table

OLDEST_FIRST = "julianday(written_at), id"
NEWEST_FIRST = "julianday(written_at) DESC, id DESC"


class Journal:
    def __init__(self, db: Database, settings: Settings, user: User, now: datetime) -> None:
        self.db, self.settings, self.user, self.now = db, settings, user, now
        self.entries = Table(db, "entries", Entry, user.id)
        self.notes = Table(db, "notes", Note, user.id)
        self.attachments = Table(db, "attachments", Attachment, user.id)
        self.cards = Table(db, "cards", Card, user.id)
        self.revisions = Table(db, "revisions", Revision, user.id)
        self.reminders = Table(db, "reminders", Reminder, user.id)
        self.queries = Table(db, "queries", Query, user.id)
        self.links = Table(db, "links", Link, user.id)
        self.reviews = Table(db, "reviews", Review, user.id)
        self.jobs = Table(db, "jobs", Job, user.id)

    def update_user(self, **changes: Any) -> None:
        Table(self.db, "users", User).update(self.user, **changes)

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.user.zone) if self.user.zone else self.settings.zone

    @property
    def today(self) -> date:
        return self.now.astimezone(self.zone).date()

    @property
    def review_time(self) -> WeeklyTime:
        return WeeklyTime.parse(self.user.review_at or self.settings.review_at)

    @property
    def language(self) -> Language:
        return self.user.language or ("zh" if (self.user.chinese_share or 0) > 0.5 else "en")

    def notes_on(self, entry_id: int) -> list[Note]:
        """What was added or answered, oldest first. Unanswered questions are left out."""
        return self.notes.where("entry_id = ? AND text != ''", entry_id)

    def was_told(self, notice: str, within_days: int) -> bool:
        last = self.user.told.get(notice)
        return bool(last and (self.today - date.fromisoformat(last)).days < within_days)

    def mark_told(self, notice: str) -> None:
        self.update_user(told=self.user.told | {notice: self.today.isoformat()})

    def first_time(self, notice: str, within_days: int) -> bool:
        """Whether to give a notice that must not repeat so soon. Asking counts as giving it."""
        if is_new := not self.was_told(notice, within_days):
            self.mark_told(notice)
        return is_new
