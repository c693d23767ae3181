"""Telegram's updates, as raw JSON, turned into messages.

Raw, because the library raises on update types newer than itself, and one such update would
block all that follow it.
"""

from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

from journal_bot.background import surviving
from journal_bot.store.messages import Incoming
from journal_bot.store.models import Bot, FileKind
from journal_bot.words import storable

Json = dict[str, Any]

KINDS = ("message", "edited_message", "callback_query")
_LARGEST_DOWNLOAD = 20 * 2**20
_FILES: dict[str, FileKind] = {
    "voice": "voice",
    "audio": "voice",
    "photo": "photo",
    "document": "document",
    "video": "document",
    "video_note": "document",
}
# The chat tells of itself; the user sent nothing that needs an answer.
_NOTICES = {"pinned_message", "message_auto_delete_timer_changed", "write_access_allowed"}


@dataclass
class Update:
    key: str  # the same each time Telegram repeats it
    sender: int
    name: str
    message: Incoming
    tap_id: str | None = None

    @property
    def start_code(self) -> str | None:
        name, argument = self.message.command or ("", "")
        return argument.strip() if name == "start" else None


def read(bot: Bot, raw: Json, now: datetime) -> Update | None:
    """None for anything that is not a person writing in their private chat."""
    with surviving("Reading an update"):
        kind = next((kind for kind in KINDS if kind in raw), None)
        if not kind:
            return None
        event = raw[kind]
        message = event.get("message", {}) if kind == "callback_query" else event
        sender, chat = event.get("from", {}), message.get("chat", {})
        if chat.get("type") != "private" or chat["id"] != sender.get("id") or _NOTICES & {*event}:
            return None
        incoming = Incoming(bot=bot, at=now, cannot_keep="kind")
        with surviving("Reading a message"):
            incoming = _tap(bot, event, now) if kind == "callback_query" else _message(bot, event)
            incoming.edited = kind == "edited_message"
            incoming.app_language = "zh" if sender.get("language_code", "")[:2] == "zh" else "en"
        # Update ids start again at random after an idle week, so they alone are no key.
        which = event.get("id") or f"{event.get('message_id')}:{event.get('date')}"
        key = f"{bot}:{raw['update_id']}:{which}"
        name = storable(sender.get("first_name", ""))
        return Update(key, sender["id"], name, incoming, event.get("id"))
    return None


def _tap(bot: Bot, query: Json, now: datetime) -> Incoming:
    data = storable(query.get("data", ""))
    return Incoming(bot=bot, at=now, button=data, message_id=query["message"]["message_id"])


def _message(bot: Bot, message: Json) -> Incoming:
    text = message.get("text") or message.get("caption") or ""
    origin = message.get("forward_origin")
    incoming = Incoming(
        bot=bot,
        at=datetime.fromtimestamp(message.get("edit_date") or message["date"], UTC),
        text=storable(text),
        message_id=message["message_id"],
        follows=message["message_id"] - 1,  # a chat numbers both sides' messages in one run
        reply_to=message.get("reply_to_message", {}).get("message_id"),
        album=message.get("media_group_id"),
        origin=storable(_origin(origin)) if origin else None,
    )
    field = next((field for field in _FILES if field in message), None)
    # A GIF comes with a `document` too, and is no more an entry than a sticker is.
    if field and "animation" not in message:
        file = message[field][-1] if field == "photo" else message[field]  # the largest size
        if file.get("file_size", 0) > _LARGEST_DOWNLOAD:
            incoming.cannot_keep = "size"
        else:
            incoming.file_kind, incoming.file_id = _FILES[field], file["file_id"]
            default_name = "video.mp4" if field.startswith("video") else ""
            incoming.file_name = storable(file.get("file_name", default_name))
    elif "text" not in message:
        incoming.cannot_keep = "kind"
    return incoming


def _origin(origin: Json) -> str:
    source = origin.get("sender_user") or origin.get("sender_chat") or origin.get("chat") or {}
    names = filter(None, (source.get(part) for part in ("first_name", "last_name", "title")))
    return " ".join(names) or origin.get("sender_user_name") or "?"
