"""The corpus as examples: a tagged text, and what is known of it."""

import json
import re
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from journal_bot.reading.labels import SAYS, VERDICTS

CORPUS = Path(__file__).parent / "corpus"
ROLE_TAGS = "dealn"  # in the order of ROLES
VALUE_TAGS = "tcwqp"  # in the order of VALUES
_TAG = re.compile(f"<(/?)([{ROLE_TAGS}{VALUE_TAGS}])>")
_LINES_BY_ONE_WRITER = 20  # where a line names no writer
_CONTENT = ("result", "forecast", "reason", "lesson")
_CORRECTIONS = ("values", "no-date", "no-confidence")


@dataclass(frozen=True)
class Example:
    tagged: str
    source: str
    held_out: bool
    choices: dict[str, tuple[str, ...]] = field(default_factory=dict)  # any of these is right
    places: tuple[str, ...] = ()  # where its fields hold, the usual place first
    values: str = VALUE_TAGS  # the values that are tagged wherever it has them
    labels: dict[str, list[str]] = field(default_factory=dict)  # of its story, the best first
    translation: str | None = None
    is_hard: bool = False  # of a kind that was misread

    @cached_property
    def text(self) -> str:
        return plain(self.tagged)

    @cached_property
    def spans(self) -> list[tuple[str, int, int]]:
        found, opened, removed = [], {}, 0
        for match in _TAG.finditer(self.tagged):
            at, removed = match.start() - removed, removed + len(match[0])
            if match[1]:
                start = opened[match[2]]
                found.append((match[2], start, start + len(self.text[start:at].rstrip(".,。，; "))))
            else:
                opened[match[2]] = at
        return found

    @property
    def is_chinese(self) -> bool:
        return bool(re.search("[\u4e00-\u9fff]", self.tagged))

    @property
    def in_english(self) -> str | None:
        """For a text that is about something."""
        if self.source == "reply":
            return None
        return self.translation if self.is_chinese else self.text


def plain(tagged: str) -> str:
    return _TAG.sub("", tagged)


def rows(name: str) -> Iterator[dict]:
    """The lines of each file of this name. One writer in ten is marked as held out."""
    for path in sorted(CORPUS.glob(f"*/{name}.jsonl")):
        for number, line in enumerate(path.read_bytes().splitlines()):
            row, folder = json.loads(line), path.parent.name
            writer = row.get("writer", number // _LINES_BY_ONE_WRITER)
            held_out = zlib.crc32(f"{folder} {name} {writer}".encode()) % 10 == 0
            held_out &= folder != "hard-cases"  # these are by kind, not by writer
            held_out &= name != "pairs"  # streams measure these
            held_out |= folder == "held-out"
            # The first texts have fewer kinds of tags.
            yield row | {
                "folder": folder,
                "held_out": held_out,
                "hard": folder == "hard-cases",
                "first": folder.startswith("start-"),
            }


def read_examples() -> list[Example]:
    return [
        *(example for row in rows("reviews") for example in _of_review(row)),
        *map(_of_message, rows("messages")),
        *map(_of_reply, rows("replies")),
        *map(_of_stream, rows("streams")),
        *(example for row in rows("pairs") for example in _of_pair(row)),
    ]


def training_examples() -> list[Example]:
    return [example for example in read_examples() if not example.held_out]


def labels_of(story: dict) -> dict[str, list[str]]:
    if story.get("not_yet"):
        return {}
    return {
        "patterns": story["patterns"],
        "areas": [story["area"]] if "area" in story else [],
        "verdicts": [story["verdict"].replace("as expected", "same")],
    }


def _of_review(row: dict) -> Iterator[Example]:
    def example(tagged: str, source: str, places: tuple[str, ...], **choices) -> Example:
        values = "" if row["first"] else VALUE_TAGS
        return Example(tagged, source, row["held_out"], choices, places, values, labels_of(row))

    for name in ("entry", "near", "far", "none"):
        if name in row:
            yield example(row[name], name, ("entry",), kind=("decision",), **_as_entry(False))
    if "news" in row:
        yield example(row["news"], "news", ("entry", "outcome"), kind=("result",), says=("result",))
    first, *others = row["answers"]
    if row.get("not_yet"):
        yield example(first, "reply", (), says=("not-yet",))
        return
    says = ("result",) if "<a>" in first else ("result", "yes", "no", "unknown", "lesson")
    yield example(first, "outcome", ("outcome", "lesson"), says=says, kind=("result", "other"))
    for answer in others:
        if "<l>" in answer or "<n>" in answer:
            says = ("lesson",)
        else:
            says = ("result",) if "<a>" in answer else ("unknown", "vague", "reason", "no")
        yield example(answer, "lesson", ("lesson", "outcome"), says=says)


def _as_entry(several: bool) -> dict[str, tuple[str, ...]]:
    return {"count": ("several" if several else "one",), "says": _CONTENT, "answer": ("none",)}


def _of_message(row: dict) -> Example:
    kind, several = row["kind"], row.get("several", False)
    choices, places = {"kind": (kind,)}, ()
    values = "tc" if row["first"] else VALUE_TAGS
    if kind == "decision":
        choices |= _as_entry(several)
        places = () if row["first"] else ("entry",)
        values = "" if several else values
    elif kind == "result":
        choices["says"] = ("result",)
        places = () if row["first"] else ("entry", "outcome")
    elif kind == "other":
        choices["says"] = tuple(says for says in SAYS if says not in _CORRECTIONS)
    else:
        choices["says"] = (*_CONTENT, "unknown")
        values = "qp" if kind == "undecided" else values
    if "asks" in row:
        choices["asks"] = (row["asks"],)
    return Example(
        row["text"], "message", row["held_out"], choices, places, values, is_hard=row["hard"]
    )


def _of_stream(row: dict) -> Example:
    """These have no tags."""
    kind, went = row["kind"], row.get("went")
    choices = {"kind": (kind,)}
    if kind == "decision":
        choices |= {"says": (*_CONTENT, "correction"), "answer": ("none",)}
    elif went:
        choices["says"] = ("result", "not-yet") if went == "open" else ("result",)
    labels = {
        "areas": [row["area"]] if "area" in row else [],
        "verdicts": [went] if went in VERDICTS else [],
    }
    return Example(row["text"], "stream", row["held_out"], choices, values="", labels=labels)


def _of_pair(row: dict) -> Iterator[Example]:
    entry = row | {"text": row["entry"], "kind": "decision", "went": None}
    news = row | {"text": row["news"], "kind": "result"}
    for each, english in zip((entry, news), row.get("english", (None, None)), strict=True):
        yield replace(_of_stream(each), source=f"paired {each['kind']}", translation=english)


def _of_reply(row: dict) -> Example:
    says = row["says"]
    choices = {"says": (says,)}
    if answer := row.get("answer", says if says in ("yes", "no") else None):
        choices["answer"] = (answer,)
    elif says != "result":  # some of those begin with a yes or a no
        choices["answer"] = ("none",)
    if says in (*_CORRECTIONS, "unknown", "skip", "stop", "save", "drop", "correction"):
        choices["kind"] = ("other",)
    elif says in ("yes", "no", "not-yet", "result"):
        choices["kind"] = ("other", "result")
    places = {
        "result": ("outcome", "lesson"),
        "forecast": ("outcome", "entry"),
        "reason": ("outcome",),
        "lesson": ("lesson", "outcome"),
        "vague": ("lesson", "outcome"),
        "unknown": ("lesson", "outcome"),
    }
    return Example(
        row["text"], "reply", row["held_out"], choices, places.get(says, ()), is_hard=row["hard"]
    )
