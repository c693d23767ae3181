"""A Telegram message's words as plain text, with what its formatting alone would have said."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

Json = dict[str, Any]

_STRUCK = "~~"
# In a rich message: the fields that hold words, in reading order, and those that hold an address.
_PARTS = ("summary", "text", "expression", "alternative_text", "blocks", "items", "cells")
_AFTERWORDS = ("caption", "credit")
_ADDRESSES = ("url", "email_address", "phone_number", "bank_card_number")


def words(message: Json) -> str:
    if rich := message.get("rich_message"):
        return _rich(rich)
    if checklist := message.get("checklist") or message.get("checklist_tasks_added"):
        title = _marked(checklist.get("title", ""), checklist.get("title_entities"))
        return "\n".join(filter(None, [title, *map(_task, checklist["tasks"])]))
    if "text" in message:
        return _marked(message["text"], message.get("entities"))
    return _marked(message.get("caption", ""), message.get("caption_entities"))


def under_quote(quote: Json, text: str) -> str:
    return "\n".join([*(f"> {line}" for line in words(quote).splitlines()), text]).rstrip()


def blocks(part: Json) -> Iterator[Json]:
    """Every block of a rich message, however deep it lies."""
    for block in (*part.get("blocks", ()), *part.get("items", ())):
        yield block
        yield from blocks(block)


def _marked(text: str, entities: list[Json] | None) -> str:
    marks: dict[int, str] = defaultdict(str)
    units = text.encode("utf-16-le", "surrogatepass")  # which is what Telegram's offsets count
    for entity in entities or ():
        start, end = 2 * entity["offset"], 2 * (entity["offset"] + entity["length"])
        if entity["type"] == "strikethrough":
            marks[start] += _STRUCK
            marks[end] += _STRUCK
        elif entity["type"] == "text_link":
            marks[end] = _address(_text(units[start:end]), entity["url"]) + marks[end]
    cuts = sorted(marks)
    pieces = zip([0, *cuts], [*cuts, len(units)], strict=True)
    return "".join(_text(units[start:end]) + marks.pop(end, "") for start, end in pieces)


def _text(units: bytes) -> str:
    return units.decode("utf-16-le", "replace")


def _address(label: str, address: str) -> str:
    return "" if address.rstrip("/") in label else f" ({address})"


def _task(task: Json) -> str:
    done = any(map(task.get, ("completion_date", "completed_by_user", "completed_by_chat")))
    return f"{_box(done)} {_marked(task['text'], task.get('text_entities'))}"


def _box(ticked: bool) -> str:
    return "☑" if ticked else "☐"


def _rich(part: Any) -> str:
    """By its fields and not its type, so that a kind of block added later keeps its words."""
    if isinstance(part, list):
        return "".join(map(_rich, part))
    if not isinstance(part, dict):
        return part or ""
    lines = []
    for name in (*_PARTS, *_AFTERWORDS):
        if name == "cells":
            lines += [" | ".join(map(_rich, row)) for row in part.get(name, ())]
        elif name in ("blocks", "items"):
            lines += map(_rich, part.get(name, ()))
        else:
            lines.append(_rich(part.get(name)))
    text = "\n".join(filter(None, lines))
    text += "".join(_address(text, part[name]) for name in _ADDRESSES if name in part)
    if part.get("type") == "strikethrough":
        return f"{_STRUCK}{text}{_STRUCK}"
    label = _box(part.get("is_checked", False)) if part.get("has_checkbox") else part.get("label")
    return f"{label} {text}" if label else text
