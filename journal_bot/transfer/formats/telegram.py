"""Telegram Desktop's `result.json`, of one chat or a whole account. Only the user's own words."""

import re
from collections import Counter
from typing import Any

from pydantic import Field

from journal_bot.texts import import_faults as faults
from journal_bot.texts import transfer as texts
from journal_bot.transfer.dates import Dates
from journal_bot.transfer.items import (
    Foreign,
    ImportFault,
    Item,
    Options,
    Parsed,
    choose,
    validated,
)
from journal_bot.words import clip, storable

_SAVED = "saved_messages"
_ONE_AUTHOR = (_SAVED, "private_channel", "public_channel")
_OF_TWO = ("personal_chat", "bot_chat")
_COMMAND = re.compile(r"/[a-z_]+(?:@\w+)?(?:\s|\Z)")
_MEDIA = ("photo", "file", "media_type", "poll", "location_information", "contact_information")


class _ExportedChat(Foreign):
    id: str = ""
    name: str | None = None
    type: str = ""
    messages: list[dict[str, Any]]

    @property
    def label(self) -> str:
        return "Saved Messages" if self.type == _SAVED else self.name or self.id


class _Chats(Foreign):
    chats: list[_ExportedChat] = Field(alias="list")


class _ExportedMessage(Foreign):
    id: str = ""
    date: str | None = None
    date_unixtime: str | None = None
    forwarded_from: str | None = None


def recognises(data: Any) -> bool:
    if not isinstance(data, dict):
        return False
    if isinstance(messages := data.get("messages"), list):
        return "type" in data or any(isinstance(m, dict) and "date" in m for m in messages)
    return isinstance(data.get("chats"), dict)


def read(data: dict[str, Any], options: Options) -> Parsed:
    found = Parsed(texts.TELEGRAM)
    chat = _chosen_chat(data, options, found)
    mine = _own_senders(chat, options, found)
    dates = Dates((str(raw.get("date")) for raw in chat.messages), options.date_order)
    for number, raw in enumerate(chat.messages, 1):
        where = faults.MESSAGE(n=number)
        try:
            text = _plain(raw.get("text")) or _plain(raw.get("rich_message"))
        except RecursionError:
            raise ImportFault(faults.invalid(where, "text", "is nested too deeply")) from None
        if raw.get("type") == "service" or (chat.type == "bot_chat" and _COMMAND.match(text)):
            found.skip("service")
        elif _sender(raw) not in mine:
            found.skip("others")
        else:
            message = validated(_ExportedMessage, raw, where)
            at = dates.read(message.date_unixtime or message.date or "", where)
            item = Item(text, at, message.id and f"telegram {message.id} {at.isoformat()}")
            if "forwarded_from" in raw:
                # Someone else's "70% sure" is not the user's forecast.
                origin = storable(message.forwarded_from or "Telegram")
                item.known = {"origin": origin, "confidence": None, "forecast": None}
            found.add(item, if_empty="media" if raw.keys() & _MEDIA else "empty")
    return found


def _chosen_chat(data: dict[str, Any], options: Options, found: Parsed) -> _ExportedChat:
    if "messages" in data:
        return validated(_ExportedChat, data, "JSON")
    chats = validated(_Chats, data["chats"], "chats").chats
    uses = Counter(chat.label for chat in chats)
    named = {f"{c.label} {c.id}" if uses[c.label] > 1 else c.label: c for c in chats}
    wanted = options.chat or ("Saved Messages" if "Saved Messages" in named else None)
    chat = named[choose(named, wanted, "--chat", faults.NO_SAVED_MESSAGES)]
    found.skip("chats", sum(len(other.messages) for other in chats if other is not chat))
    return chat


def _own_senders(chat: _ExportedChat, options: Options, found: Parsed) -> set[str]:
    names = {
        _sender(raw): str(raw.get("from") or _sender(raw))
        for raw in chat.messages
        if raw.get("type") != "service"
    }
    if not options.author:
        # A chat of two has the id and the name of the other one.
        other = (
            {chat.id, f"user{chat.id}", chat.name} - {""} if chat.type not in _ONE_AUTHOR else set()
        )
        rest = names.keys() - other
        if chat.type == _SAVED or (chat.type in _OF_TWO and len(rest) <= 1):
            return rest
        if chat.type in _ONE_AUTHOR or len(rest) <= 1:
            if taken := clip(", ".join(sorted({names[sender] for sender in rest})), 100):
                found.remarks.append(texts.AUTHOR_TAKEN(name=taken))
            return rest
    author = choose(set(names.values()), options.author, "--author", faults.SEVERAL_AUTHORS)
    return {sender for sender, name in names.items() if name == author}


def _sender(raw: dict[str, Any]) -> str:
    return str(raw.get("from_id") or raw.get("from") or "")


def _plain(text: Any) -> str:
    """The words of a string, of a list of styled pieces, or of a rich message's blocks."""
    if isinstance(text, list):
        return "".join(map(_plain, text))
    if not isinstance(text, dict):
        return "" if text is None else str(text)
    lines = [_plain(text.get(name)) for name in ("title", "text", "caption")]
    for name in ("blocks", "items", "rows", "cells"):
        if isinstance(parts := text.get(name), list):
            lines += map(_plain, parts)
    words = "\n".join(filter(None, lines))
    return f"{words} ({text['href']})" if text.get("href") else words
