"""What a journal holds. Each class is one table of `store/migrations.py`."""

import json
from datetime import date, datetime
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict

Language = Literal["en", "zh"]
Bot = Literal["recorder", "reviewer"]
Channel = Literal["telegram", "terminal"]
FileKind = Literal["voice", "photo", "document"]
Outcome = Literal["yes", "no", "unclear"]
Verdict = Literal["better", "same", "worse"]
# What a note answers. An addition was not asked for.
Topic = Literal["addition", "expectation", "grounds", "outcome", "hindsight", "lesson", "action"]

CARD_FIELDS = ("scene", "decision", "expected", "actual", "gap", "pattern", "lesson", "action")
MAX_ENTRY_LENGTH = 50_000

_STORED_AS_JSON = BeforeValidator(lambda v: json.loads(v) if isinstance(v, str) else v)
Words = Annotated[list[str], _STORED_AS_JSON]
Ids = Annotated[list[int], _STORED_AS_JSON]
Json = Annotated[dict[str, Any], _STORED_AS_JSON]


class Row(BaseModel):
    model_config = ConfigDict(defer_build=True)  # `add` uses two of these; it builds two

    id: int = 0  # given on insert


class User(Row):
    telegram_id: int | None = None
    name: str = ""
    invited: bool = False  # came in by a link, so needs no place in JOURNAL_ALLOWED_USERS
    zone: str | None = None
    review_at: str | None = None
    language: Language | None = None  # chosen; otherwise `chinese_share` decides
    chinese_share: float | None = None
    slot_seen: datetime | None = None  # the last weekly moment that the scheduler dealt with
    paused_until: date | None = None
    prompted_on: date | None = None
    prompts_ignored: int = 0
    city_asked_at: datetime | None = None
    told: Json = {}  # notices that must not repeat, and the day each was given


class Entry(Row):
    text: str
    written_at: datetime
    decided_on: date
    due_on: date | None = None
    confidence: float | None = None
    forecast: float | None = None  # the confidence as stated beforehand; only this is scored
    tags: Words = []
    # Only open entries are reviewed. A note is no decision; a question was put to the journal.
    status: Literal["open", "parked", "note", "question", "done"] = "open"
    source: Literal["user", "import", "agent"] = "user"
    origin: str | None = None  # who a forwarded message came from
    fingerprint: str | None = None  # lets an import see what it has already added
    revisit_on: date | None = None  # put off until then; `due_on` stays as it was meant
    offered_on: date | None = None
    skips: int = 0
    prompted: bool = False  # the user was told that it fell due
    outcome: Outcome | None = None
    result_of: int | None = None  # a guess: the earlier entry whose result this seems to be


class Note(Row):
    """Words added to an entry later: a reply to it, or the answer to a review's question."""

    entry_id: int
    at: datetime
    topic: Topic = "addition"
    question: str | None = None
    draws_on: Ids = []  # old cards that a model saw when it wrote the question
    text: str = ""  # empty while unanswered
    by_agent: bool = False


class Attachment(Row):
    entry_id: int
    kind: FileKind
    file_id: str | None = None  # the receiving bot's handle on it at Telegram
    path: str | None = None  # under the data directory, once it is downloaded
    transcribed: bool = False


class CardFields(BaseModel):
    model_config = ConfigDict(defer_build=True)

    scene: str | None = None
    decision: str | None = None
    expected: str | None = None
    actual: str | None = None
    gap: str | None = None
    pattern: str | None = None
    lesson: str | None = None
    action: str | None = None

    def fields(self) -> dict[str, str | None]:
        return {name: getattr(self, name) for name in CARD_FIELDS}


class Card(CardFields, Row):
    """An entry has at most one card, and the card has the entry's id."""

    state: Literal["draft", "saved", "archived", "merged"] = "draft"
    merged_into: int | None = None
    unless: str | None = None  # when the action does not apply
    verdict: Verdict | None = None
    good_call: bool | None = None  # given what was known then, however it turned out
    hindsight: bool = False  # `expected` was given after the result was known
    suggested: Words = []  # fields that a model or an agent inferred, until the user saves
    situations: Words = []  # where the lesson applies; for search only
    author: Literal["user", "model", "agent"] = "user"
    saved_at: datetime | None = None
    checked_on: date | None = None  # when it was last saved, or kept in a clean-up

    @property
    def reminds(self) -> bool:
        return self.state == "saved" and bool(self.lesson or self.action)


class Revision(Row):
    """An entry's text, a note's text or a card, as it was before a change."""

    entry_id: int
    at: datetime
    of: Literal["entry", "note", "card"]
    content: Json


class Reminder(Row):
    entry_id: int  # what the user had just written
    card_id: int
    at: datetime
    score: float
    why: str
    helpful: bool | None = None
    followed: bool | None = None


class Query(Row):
    """A recent /recall, kept so that one tap can record it as a plan."""

    text: str
    at: datetime


class Link(Row):
    """Ties a chat message to its entry, so that a reply or an edit finds its place."""

    bot: Bot
    message_id: int
    entry_id: int
    note_id: int | None = None
    text: str | None = None  # what the user's message gave; None for the bot's own
    album: str | None = None
    at: datetime


class Review(Row):
    """Where a user's review stands. It holds ids only, so forgetting leaves nothing here."""

    queue: Ids = []  # this sitting's entries
    position: int = 0
    step: Literal["idle", "thinking", "question", "draft", "comparing"] = "idle"
    turn: int = 0  # counts steps; a model's reply to an earlier one is stale
    note_id: int | None = None  # the open question
    editing_id: int | None = None  # the next message replaces this card's
    editing_field: str | None = None  # field
    asked_at: datetime | None = None
    saved: Ids = []

    @property
    def entry_id(self) -> int | None:
        return self.queue[self.position] if self.position < len(self.queue) else None


class Job(Row):
    """Slow work, queued in the transaction that called for it."""

    user_id: int
    channel: Channel
    lane: str  # a user's jobs in one lane run in order
    kind: str
    payload: Json = {}
    about: Ids = []  # the entries whose text the payload may hold
    attempts: int = 0
    failed: bool = False
    queued_at: datetime
