"""Reads OpenAI-style and Dify logs into a spool, redacting as it goes."""

import gzip
import hashlib
import io
import json
import re
import zlib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Any

from journal_bot.errors import JournalError
from journal_bot.llm import excerpt
from journal_bot.llm.redaction import Redactor
from journal_bot.store.spool import Exchange, Spool
from journal_bot.words import storable

MOST_BYTES = 10**9
LONGEST_LINE = 10**7
_LONGEST_TEXT = 1500
_BAD_LINES_NAMED = 20
_SUFFIXES = (".jsonl", ".ndjson", ".json", ".jsonl.gz", ".json.gz")
# A bare 1 is a thumb up in one log and a single star in another, so it says nothing.
_RATINGS = {
    **dict.fromkeys(("like", "up", "thumbs_up", "good", "positive", "true", "4", "5"), True),
    **dict.fromkeys(("dislike", "down", "thumbs_down", "bad", "negative", "false"), False),
    **dict.fromkeys(("-1", "0", "2"), False),
}
_DAMAGED = (EOFError, gzip.BadGzipFile, zlib.error, UnicodeError)
_UNDECODED = re.compile("[\udc80-\udcff]")
_LONG_NUMBER = re.compile(r"\d{6,}")  # an order, a ticket, a code


@dataclass
class BadLines:
    count: int = 0
    first: list[str] = field(default_factory=list)

    def add(self, place: str, reason: str) -> None:
        self.count += 1
        if len(self.first) < _BAD_LINES_NAMED:
            self.first.append(f"{place}: {reason}")


def redact(text: str) -> str:
    return _LONG_NUMBER.sub("[NUMBER]", Redactor().hide(storable(text)))


def files_in(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    return sorted(f for f in path.rglob("*") if f.name.lower().endswith(_SUFFIXES) and f.is_file())


def read(path: Path, spool: Spool) -> BadLines:
    files, bad, size = files_in(path), BadLines(), 0
    _refuse_past_limit(path, sum(map(_unpacked_size, files)))
    for file in files:
        name = storable(str(file.relative_to(path)) if path.is_dir() else file.name)
        try:
            for number, line in _lines(file):
                _refuse_past_limit(path, size := size + len(line))
                if number and line.strip() and (fault := _take(line, name, number, spool)):
                    bad.add(f"{name}:{number}", fault)
        except _DAMAGED:
            bad.add(name, "the file is damaged or cut short")
    if not len(spool):
        why = f" {bad.first[0]}." if bad.first else ""
        raise JournalError(f"{path} holds no OpenAI-style or Dify conversation.{why}")
    return bad


def _refuse_past_limit(path: Path, size: int) -> None:
    if size > MOST_BYTES:
        raise JournalError(f"{path} is over 1 GB of text. Give it in parts; nothing was stored.")


def _unpacked_size(file: Path) -> int:
    """Counted only as far as the limit."""
    if file.suffix.lower() != ".gz":
        return file.stat().st_size
    size = 0
    with suppress(*_DAMAGED), gzip.open(file) as stream:
        while size <= MOST_BYTES and (piece := stream.read(2**20)):
            size += len(piece)
    return size


def _lines(file: Path) -> Iterator[tuple[int, str]]:
    """Numbered lines. The rest of a line that is too long comes in pieces numbered 0."""
    with gzip.open(file) if file.suffix.lower() == ".gz" else file.open("rb") as raw:
        start = raw.peek(4)[:4]
        stream = io.TextIOWrapper(raw, json.detect_encoding(start), "surrogateescape")
        # One document over many lines, unless it is misnamed.
        if ".json" in map(str.lower, file.suffixes) or b"[" in start:
            with suppress(ValueError, RecursionError):
                json.loads(whole := stream.read(LONGEST_LINE))
                if not stream.read(1):
                    yield 1, whole
                    return
            stream.seek(0)
        number, at_start = 0, True
        for piece in iter(partial(stream.readline, LONGEST_LINE + 1), ""):
            number += at_start
            yield number * at_start, piece
            at_start = piece.endswith("\n")


def _take(line: str, file: str, number: int, spool: Spool) -> str | None:
    """Returns what is wrong with the line, if anything."""
    if len(line) > LONGEST_LINE:
        return "longer than 10 MB"
    if _UNDECODED.search(line):
        return "not UTF-8 text"
    try:
        found = json.loads(line)
    except (ValueError, RecursionError):
        return "not JSON"
    records = found.get("data", found) if isinstance(found, dict) else found
    fault = None
    for index, record in enumerate(records if isinstance(records, list) else [records]):
        place = f"{file}:{number}" + f".{index + 1}" * isinstance(records, list)
        try:
            (_openai if "messages" in record else _dify)(record, place, spool)
        except (AttributeError, LookupError, TypeError, ValueError, RecursionError):
            fault = "no conversation with a user's message"
    return fault


def _openai(record: dict[str, Any], place: str, spool: Spool) -> None:
    turns: list[dict[str, Any]] = []
    for message in record["messages"]:
        role, text = _label(message["role"]), _text(message.get("content"))
        # Several messages with no answer between them are one turn.
        if role == "user" and text and (not turns or turns[-1]["assistant"]):
            turns.append({"user": [], "assistant": [], "tool": [], "rating": (None, "")})
        if turns and text and role in ("user", "assistant", "tool"):
            turns[-1][role].append(text)
        if turns and (rating := _rating(message))[0] is not None:
            turns[-1]["rating"] = rating
    if (overall := _rating(record))[0] is not None:
        next((t for t in reversed(turns) if t["assistant"]), turns[-1])["rating"] = overall
    id = _id(record, "id", "conversation_id")
    # Some logs number their conversations from 1 each day, so the opening is part of the key.
    key = _key(place.rpartition(":")[2] if id is None else id, turns[0]["user"][0])
    for number, turn in enumerate(turns):
        question, answer, sources = (_kept(turn[role]) for role in ("user", "assistant", "tool"))
        liked, comment = turn["rating"]
        exchange = Exchange(question, answer, liked, comment, sources, _time(record))
        spool.put(key, place if id is None else id, str(number), exchange)


def _dify(record: dict[str, Any], place: str, spool: Spool) -> None:
    question, answer = _kept([record["query"]]), _kept([record["answer"] or ""])
    sources = _kept([each.get("content") or "" for each in record.get("retriever_resources") or []])
    message = _id(record, "message_id", "id") or place
    id = _id(record, "conversation_id") or message
    exchange = Exchange(question, answer, *_rating(record), sources, _time(record))
    spool.put(_key(id), id, storable(str(message)), exchange)


def _label(value: Any) -> str:
    """A log that has been through a table has 5.0 for 5."""
    return str(value).strip().lower().removesuffix(".0")


def _text(content: Any) -> str:
    if isinstance(content, list):
        return "\n".join(
            part if isinstance(part, str) else part.get("text", "") for part in content
        )
    return "" if content is None else str(content.strip())


def _kept(texts: list[str]) -> str:
    text = "\n".join(texts).strip()
    return text and redact(excerpt(text, _LONGEST_TEXT))


def _rating(record: dict[str, Any]) -> tuple[bool | None, str]:
    """Whether it was liked, and the comment. Among several, a dislike counts."""
    given = record.get("feedback") or record.get("rating", record.get("feedback"))
    found: tuple[bool | None, str] = None, ""
    for one in given if isinstance(given, list) else [given]:
        details = one if isinstance(one, dict) else {"rating": one}
        liked = _RATINGS.get(_label(details.get("rating")))
        if liked is not None and found[0] is not False:
            found = liked, _kept([str(details.get("content") or "")])
    return found


def _id(record: dict[str, Any], *names: str) -> str | int | None:
    ids = (record.get(name) for name in names)
    return next((id for id in ids if isinstance(id, str | int) and id != ""), None)


def _key(*parts: str | int) -> str:
    """An id may itself be a phone number or an address, so it is not stored."""
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:24]


def _time(record: dict[str, Any]) -> float | None:
    given: Any = record.get("created_at") or record.get("created") or record.get("timestamp")
    with suppress(TypeError, ValueError, OverflowError):
        is_iso = isinstance(given, str) and not given.replace(".", "").isdigit()
        seconds = datetime.fromisoformat(given).timestamp() if is_iso else float(given)
        return next((s for s in (seconds, seconds / 1000) if 1e9 < s < 1e10), None)
    return None
