"""What a journal holds. Each class is one table of `store/migrations.py`."""

import json
from datetime import date, datetime
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

from journal_bot.reading.reading import Kind, Reading, Says, Verdict

Language = Literal["en", "zh"]
Bot = Literal["recorder", "reviewer"]
FileKind = Literal["voice", "photo", "document"]
Outcome = Literal["yes", "no", "unclear"]
Topic = Literal[
    # The answer to a question about…
    "expectation",
    "grounds",
    "outcome",
    "hindsight",
    "lesson",
    "action",
    "alternative",
    "stop rule",
    "choice",  # what came of thinking it through
    # Not asked for:
    "addition",
    "remark",  # on no field, unless the user picks one
    "interim",  # said of the result before the entry was put off
    "report",  # an agent's word on the user's entry; it does not answer in their place
]
# Only open entries are reviewed. A note is no decision; a question was put to the journal.
Status = Literal["open", "parked", "note", "question", "done"]
Step = Literal[
    "idle",
    "arriving",
    "continuing",
    "reading",
    "thinking",
    "question",
    "draft",
    "comparing",
    "agent",
]

MAX_ENTRY_LENGTH = 50_000
ANY_ENTRY = 0  # in place of an id, for words that may come from anywhere in a journal
REPLY_JOB = "send"
# No default to pydantic. To mypy it is one, so that `Table.update` may name any few columns.
REQUIRED: Any = ...

STORED_AS_JSON = BeforeValidator(lambda v: json.loads(v) if isinstance(v, str) else v)
Words = Annotated[list[str], STORED_AS_JSON]
Ids = Annotated[list[int], STORED_AS_JSON]
StoredReading = Annotated[Reading | None, STORED_AS_JSON, Field(exclude=True)]  # never exported
Json = Annotated[dict[str, Any], STORED_AS_JSON]


class Row(BaseModel):
    model_config = ConfigDict(defer_build=True)  # `add` uses two of these; it builds two

    id: int = 0  # given on insert

    @property
    def quotes(self) -> tuple[int, ...]:
        """The entries whose words this row may hold."""
        return ()


class OfEntry(Row):
    entry_id: int = REQUIRED

    @property
    def quotes(self) -> tuple[int, ...]:
        return (self.entry_id,)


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
    text: str = REQUIRED
    written_at: datetime = REQUIRED
    decided_on: date = REQUIRED
    due_on: date | None = None
    confidence: float | None = None
    forecast: float | None = None  # the confidence as stated beforehand; only this is scored
    tags: Words = []
    kind: Kind = "decision"
    kind_is_set: bool = False  # by the user, so no reading changes it
    corrected: bool = False  # likewise for its date, confidence and tags
    reading: StoredReading = None
    unread_since: datetime | None = None  # when it got words that no learned reading covers
    status: Status = "open"
    source: Literal["user", "import", "agent"] = "user"
    origin: str | None = None  # who a forwarded message came from
    fingerprint: str | None = None  # lets an import see what it has already added
    revisit_on: date | None = None  # put off until then; `due_on` stays as it was meant
    offered_on: date | None = None
    skips: int = 0
    prompted: bool = False  # the user was told that it fell due
    outcome: Outcome | None = None
    result_of: int | None = None  # the decision that a result is about; joined to it once "done"

    @property
    def quotes(self) -> tuple[int, ...]:
        return (self.id,)

    @property
    def is_decision(self) -> bool:
        return self.kind in ("decision", "undecided")

    @property
    def current_reading(self) -> Reading | None:
        return None if self.unread_since else self.reading

    @property
    def check_day(self) -> date | None:
        return self.revisit_on or self.due_on


class Note(OfEntry):
    """Words added to an entry later: a reply to it, or the answer to a review's question."""

    at: datetime = REQUIRED
    topic: Topic = "addition"
    question: str | None = None
    draws_on: Ids = []  # old cards that a model saw when it wrote the question
    text: str = ""  # empty while unanswered
    by_agent: bool = False
    reading: StoredReading = None

    @property
    def says(self) -> Says | None:
        return self.reading.says if self.reading else None

    @property
    def says_nothing(self) -> bool:
        return bool(self.reading and self.reading.says_nothing)

    @property
    def quotes(self) -> tuple[int, ...]:
        return (self.entry_id, *self.draws_on)


class Attachment(OfEntry):
    kind: FileKind = REQUIRED
    file_id: str | None = None  # the receiving bot's handle on it at Telegram
    path: str | None = None  # under the data directory, once it is downloaded
    transcribed: bool = False


class CardFields(BaseModel):
    """Every list of fields comes from here. A new one also needs a column and a label."""

    model_config = ConfigDict(defer_build=True)

    scene: str | None = None
    decision: str | None = None
    expected: str | None = None
    actual: str | None = None
    gap: str | None = None
    pattern: str | None = None  # its name in the catalogue
    insight: str | None = None  # the pattern as a sentence
    lesson: str | None = None
    action: str | None = None
    unless: str | None = None  # when the action does not apply

    def shown_fields(self) -> list[str]:
        """The eight that every card has, even if empty, and any other that is filled."""
        return [n for n in CARD_FIELDS if n not in ("insight", "unless") or getattr(self, n)]

    def fields(self) -> dict[str, str | None]:
        return {name: getattr(self, name) for name in CARD_FIELDS}


CARD_FIELDS = tuple(CardFields.model_fields)


class Card(CardFields, Row):
    """An entry has at most one card, and the card has the entry's id."""

    state: Literal["draft", "saved", "archived", "merged"] = "draft"
    merged_into: int | None = None
    verdict: Verdict | None = None
    good_call: bool | None = None  # given what was known then, however it turned out
    hindsight: bool = False  # `expected` was given after the result was known
    suggested: Words = []  # fields that were guessed, until the user saves
    situations: Words = []  # where the lesson applies; for search only
    author: Literal["user", "model", "agent"] = "user"
    saved_at: datetime | None = None
    checked_on: date | None = None  # when it was last saved, or kept in a clean-up

    @property
    def quotes(self) -> tuple[int, ...]:
        return (self.id,)

    @property
    def reminds(self) -> bool:
        """SQL has this as the column `reminds`."""
        return self.state == "saved" and bool(self.lesson or self.action)


class Share(Row):
    """A card's lesson, shared with the team. It has the card's id."""

    user_id: int = REQUIRED
    copy_id: int = REQUIRED


class Revision(OfEntry):
    """An entry's text, a note's text or a card, as it was before a change."""

    at: datetime = REQUIRED
    of: Literal["entry", "note", "card"] = REQUIRED
    content: Json = REQUIRED


class Reminder(OfEntry):
    """A card that was shown for what the user had just written."""

    card_id: int = REQUIRED
    at: datetime = REQUIRED
    score: float = REQUIRED
    why: str = REQUIRED
    helpful: bool | None = None
    followed: bool | None = None


class Query(Row):
    """What a recent /recall or /stats asked for. Jobs and buttons refer to it by its id."""

    text: str = REQUIRED
    answer: str | None = None  # makes it a turn of a conversation with the chat model
    at: datetime = REQUIRED


class Link(OfEntry):
    """Ties a chat message to its entry, so that a reply or an edit finds its place."""

    bot: Bot = REQUIRED
    message_id: int = REQUIRED
    note_id: int | None = None
    text: str | None = None  # what the user's message gave; None for the bot's own
    album: str | None = None
    at: datetime = REQUIRED


class Review(Row):
    """Where a user's review stands. It holds ids only, so forgetting leaves nothing here."""

    queue: Ids = []  # this sitting's entries
    position: int = 0
    step: Step = "idle"
    turn: int = 0  # counts steps; a model's reply to an earlier one is stale
    note_id: int | None = None  # the open question
    editing_id: int | None = None  # the next message replaces this card's
    editing_field: str | None = None  # field
    asked_at: datetime | None = None
    saved: Ids = []


class Job(Row):
    """Slow work, queued in the transaction that called for it."""

    user_id: int = REQUIRED
    channel: str = REQUIRED  # the front end that does it
    bot: Bot = REQUIRED
    thread: int | None = None
    language: Language | None = None  # of the message that led to it
    lane: str = REQUIRED  # a user's jobs in one lane run in order
    kind: str = REQUIRED
    payload: Json = {}
    about: Ids = []  # the entries whose words the payload may hold
    file: str | None = None  # one that it needs, under the data directory
    attempts: int = 0
    failed: bool = False
    queued_at: datetime = REQUIRED
