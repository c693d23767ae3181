"""What every format's reader is given, and what it gives back."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime
from typing import Any, Literal, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError

from journal_bot.errors import JournalError
from journal_bot.store.models import CardFields
from journal_bot.texts import Text, render
from journal_bot.texts import import_faults as faults
from journal_bot.texts import transfer as texts
from journal_bot.words import clip

MAX_ENTRIES = 500_000

DateOrder = Literal["dmy", "mdy", "ymd"]
Shape = TypeVar("Shape", bound=BaseModel)


class ImportFault(JournalError):
    """A chat has `text` in the user's language. The command line has it in English."""

    def __init__(self, text: Text) -> None:
        self.text = text
        super().__init__(render(text, "en", date.min))


class UnknownFormat(ImportFault):
    """The file is no journal at all, as opposed to a journal with a fault in it."""


class Foreign(BaseModel):
    """A piece of another program's JSON, where an id or a title may be a number."""

    model_config = ConfigDict(coerce_numbers_to_str=True)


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

    @property
    def identity(self) -> str:
        """By the time as the file has it, so that it holds when the user changes zone."""
        when = self.at.timestamp() if self.at and self.at.tzinfo else self.at
        return self.key or f"{when} {' '.join(self.text.split())}"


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


def refuse_too_many(entries: int, limit: int = MAX_ENTRIES) -> None:
    if entries > limit:
        raise ImportFault(faults.TOO_MANY_ENTRIES(limit=f"{limit:,}"))


def listed(names: Iterable[str]) -> str:
    return clip(", ".join(names), 300)


def choose(names: Collection[str], given: str | None, option: str, why: Text) -> str:
    """The name that an option picks. Without one, the error says `why` it is needed."""
    if given in names:
        return str(given)
    for name in names:
        if given and name.casefold() == given.casefold():
            return name
    why = faults.NO_SUCH_NAME(name=repr(given)) if given else why
    raise ImportFault(faults.CHOOSE(why=why, option=option, names=listed(map(repr, sorted(names)))))


def has_entries_with(data: Any, key: str) -> bool:
    """Whether JSON has a list of `entries`, and they have that key."""
    entries = data.get("entries") if isinstance(data, dict) else None
    return isinstance(entries, list) and any(isinstance(e, dict) and key in e for e in entries)


def validated(shape: type[Shape], value: Any, where: Text | str) -> Shape:
    """A piece of a file, checked against what its format promises."""
    try:
        return shape.model_validate(value)
    except ValidationError as invalid:
        error = invalid.errors()[0]
        place = clip(".".join(map(str, error["loc"])), 100) or "JSON"
        detail = error["msg"].removeprefix("Value error, ") if error["loc"] else "no object"
        raise ImportFault(faults.invalid(where, place, f"is not valid ({detail})")) from None
