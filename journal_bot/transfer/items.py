"""What every format's reader is given, and what it gives back."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, Literal, TypeVar

from pydantic import BaseModel, ValidationError

from journal_bot.errors import JournalError
from journal_bot.store.models import CardFields
from journal_bot.texts import Text
from journal_bot.texts import transfer as texts
from journal_bot.words import clip

MAX_ENTRIES = 500_000

DateOrder = Literal["dmy", "mdy", "ymd"]
Shape = TypeVar("Shape", bound=BaseModel)


class UnknownFormat(JournalError):
    """The file is no journal at all, as opposed to a journal with a fault in it."""


@dataclass(frozen=True)
class Options:
    """What a file cannot say about itself."""

    encoding: str | None = None
    date_order: DateOrder | None = None
    chat: str | None = None
    author: str | None = None


@dataclass(slots=True)
class Item:
    """One entry as its source has it."""

    text: str
    at: datetime | None  # without a zone, it is in the user's
    key: str | None = None  # what identifies it in later exports; otherwise its time and text
    tags: Sequence[str] = ()
    known: dict[str, Any] | None = None  # fields of `Entry` that overrule what the text says
    card: CardFields | None = None


@dataclass
class Parsed:
    format: Text
    items: list[Item] = field(default_factory=list)
    skipped: Counter[str] = field(default_factory=Counter)  # by the keys of `texts.SKIPPED`
    remarks: list[Text] = field(default_factory=list)

    def add(self, item: Item, if_empty: texts.Reason = "empty") -> None:
        item.text = item.text.replace("\r\n", "\n").strip()
        if not item.text:
            self.skip(if_empty)
            return
        refuse_too_many(len(self.items) + 1)
        self.items.append(item)

    def skip(self, reason: texts.Reason, count: int = 1) -> None:
        self.skipped += {reason: count}


def refuse_too_many(entries: int) -> None:
    if entries > MAX_ENTRIES:
        raise JournalError(f"One import takes up to {MAX_ENTRIES:,} entries. Import it in parts.")


def choose(names: Collection[str], given: str | None, option: str, why: str) -> str:
    """The name that an option picks. Without one, the error says `why` it is needed."""
    if given in names:
        return str(given)
    for name in names:
        if given and name.casefold() == given.casefold():
            return name
    problem = f"The file has no {given!r}." if given else why
    listed = clip(", ".join(map(repr, sorted(names))), 400)
    raise JournalError(f"{problem} Give {option} one of: {listed}.")


def has_entries_with(data: Any, key: str) -> bool:
    """Whether JSON has a list of `entries`, and they have that key."""
    entries = data.get("entries") if isinstance(data, dict) else None
    return isinstance(entries, list) and any(isinstance(e, dict) and key in e for e in entries)


def shaped(shape: type[Shape], value: Any, where: str) -> Shape:
    """A piece of a file, checked against what its format promises."""
    try:
        return shape.model_validate(value)
    except ValidationError as invalid:
        error = invalid.errors()[0]
        place = ".".join(map(str, error["loc"]))
        problem = error["msg"].removeprefix("Value error, ") if place else "expected an object"
        raise JournalError(": ".join(filter(None, [where, place, problem])) + ".") from None
