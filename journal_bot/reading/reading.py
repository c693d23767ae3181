"""The one typed reading of a text. It holds places in the text, and none of its words."""

from datetime import date
from typing import Literal, NamedTuple

from pydantic import BaseModel, ConfigDict

Kind = Literal["decision", "undecided", "result", "question", "other"]
# What a text does when it answers the bot.
Says = Literal[
    "not-yet",  # there is no result yet
    "unknown",  # nothing: "idk", "ok"
    "yes",
    "no",
    "values",  # only a day, a confidence or a tag
    "no-date",
    "no-confidence",
    "skip",
    "stop",
    "result",
    "forecast",
    "reason",
    "lesson",
    "vague",  # advice that says neither when nor what
    "save",
    "drop",  # wants no card
    "correction",  # something that was written is wrong
]
CONTENT: tuple[Says, ...] = ("result", "forecast", "reason", "lesson", "vague")
# What a question to the journal is after.
Asks = Literal["topic", "period", "habit", "open", "summary", "record"]
Role = Literal["decision", "expected", "actual", "lesson", "action"]
# The same words sort differently as an entry, after "what happened?" and after "and next time?".
Place = Literal["entry", "outcome", "lesson"]
Verdict = Literal["better", "same", "worse"]
Span = tuple[int, int]


class Part(NamedTuple):
    role: Role
    start: int
    end: int


class Reading(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True)

    learned: bool = False  # False if it was made without the encoder, from explicit forms alone
    kind: Kind = "decision"
    kinds: dict[Kind, float] = {}  # the share of each, unless its form leaves no doubt
    says: Says | None = None
    came_true: Literal["yes", "no"] | None = None  # only if it says so outright
    gist: str = ""  # what it is about, as a packed vector

    decided_on: date | None = None
    due_on: date | None = None
    confidence: float | None = None
    tags: tuple[str, ...] = ()

    # In order, trimmed, each as it should stand on a card. Empty unless `learned`.
    parts: dict[Place, tuple[Part, ...]] = {}
    decisions: tuple[Span, ...] = ()  # where a message holds several: the text of each

    # Evidence for each label. It adds up over an entry and its answers; what is absent has none.
    patterns: dict[str, float] = {}
    areas: dict[str, float] = {}
    verdicts: dict[Verdict, float] = {}

    asks: Asks | None = None  # only a question has these three
    topic: Span | None = None
    period: tuple[date, date] | None = None

    @property
    def is_plan(self) -> bool:
        """Likelier than not a choice, made or pending. `kind` leans further toward one."""
        if not self.kinds:
            return self.learned
        return self.kinds["decision"] + self.kinds["undecided"] >= 0.5

    @property
    def says_nothing(self) -> bool:
        """Nothing that belongs on a card."""
        return self.says not in (None, *CONTENT, "not-yet", "correction")
