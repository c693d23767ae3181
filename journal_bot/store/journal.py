"""One user's journal, at one moment. Nothing reached through it is another user's."""

from collections.abc import Iterator
from datetime import date, datetime
from typing import Any
from zoneinfo import ZoneInfo

from sqlite_utils import Database

from journal_bot.clock import WeeklyTime
from journal_bot.settings import Settings
from journal_bot.store.cards import Cards, Queries, Reminders
from journal_bot.store.entries import Attachments, Entries, Links, Notes, Revisions
from journal_bot.store.messages import Prompt, Received
from journal_bot.store.models import (
    ANY_ENTRY,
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
    Share,
    User,
)
from journal_bot.store.queues import Inbox, Jobs
from journal_bot.store.table import R, Table
from journal_bot.words import language_of


class Journal:
    def __init__(self, db: Database, settings: Settings, user: User, now: datetime) -> None:
        self._db, self.settings, self.user, self.now = db, settings, user, now
        # The entries whose words have been read or written through this object. A reply can quote
        # no others, so forgetting one of these withdraws it.
        self.seen: set[int] = set()
        self.spoken: Language | None = None  # of the words being answered, if they tell
        scope = (user.id, self.seen)
        self.entries = Entries(db, "entries", Entry, *scope)
        self.notes = Notes(db, "notes", Note, *scope)
        self.attachments = Attachments(db, "attachments", Attachment, *scope)
        self.cards = Cards(db, "cards", Card, *scope)
        self.revisions = Revisions(db, "revisions", Revision, *scope)
        self.reminders = Reminders(db, "reminders", Reminder, *scope)
        self.queries = Queries(db, "queries", Query, *scope)
        self.links = Links(db, "links", Link, *scope)
        self.reviews = Table(db, "reviews", Review, *scope)
        self.shares = Table(db, "shares", Share, *scope)
        self.prompts = Table(db, "prompts", Prompt, *scope)
        self.inbox = Inbox(db, "inbox", Received, *scope)
        self.jobs = Jobs(db, "jobs", Job, *scope)
        self.revise_card = self.cards.reviser(self.revisions, now)
        self.update_user = Table(db, "users", User).updater(user)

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
        mostly: Language = "zh" if (self.user.chinese_share or 0) > 0.5 else "en"
        return self.user.language or self.spoken or mostly

    def answer_in_language_of(self, text: str) -> None:
        self.spoken = language_of(text) or self.spoken

    def table_of(self, model: type[R]) -> Table[R, ...]:
        return next(t for t in vars(self).values() if isinstance(t, Table) and t.model is model)

    def tally(self, sql: str, **values: Any) -> Iterator[Any]:
        """For `store/tallies.py`: a query over the whole journal, whose user is `:user`."""
        self.seen.add(ANY_ENTRY)
        return iter(self._db.execute(sql, {"user": self.user.id, **values}))

    def claim_week(self, week: str) -> bool:
        """True the first time only."""
        claim = "INSERT OR IGNORE INTO reviewed_weeks VALUES (?, ?)"
        return bool(self._db.execute(claim, [self.user.id, week]).rowcount)

    def release_weeks_after(self, week: str) -> None:
        claimed = "DELETE FROM reviewed_weeks WHERE user_id = ? AND week > ?"
        self._db.execute(claimed, [self.user.id, week])

    def model_use(self) -> tuple[int, int]:
        """This month's calls and tokens."""
        spent = "SELECT calls, tokens FROM usage WHERE user_id = ? AND month = ?"
        return self._db.execute(spent, [self.user.id, f"{self.today:%Y-%m}"]).fetchone() or (0, 0)

    def count_model_call(self, tokens: int) -> None:
        self._db.execute(
            "INSERT INTO usage VALUES (?, ?, 1, ?) ON CONFLICT (user_id, month)"
            " DO UPDATE SET calls = calls + 1, tokens = tokens + excluded.tokens",
            [self.user.id, f"{self.today:%Y-%m}", tokens],
        )

    def was_told(self, notice: str, within_days: int) -> bool:
        last = self.user.told.get(notice)
        return bool(last and 0 <= (self.today - date.fromisoformat(last)).days < within_days)

    def mark_told(self, notice: str) -> None:
        self.update_user(told=self.user.told | {notice: self.today.isoformat()})

    def first_time(self, notice: str, within_days: int) -> bool:
        """Whether to give a notice that must not repeat so soon. Asking counts as giving it."""
        if is_new := not self.was_told(notice, within_days):
            self.mark_told(notice)
        return is_new
