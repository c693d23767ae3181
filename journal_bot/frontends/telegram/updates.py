"""Telegram's updates, as raw JSON, turned into messages.

Raw, because the library raises on update types newer than itself, and one such update would
block all that follow it.
"""

from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Literal

from journal_bot.background import surviving
from journal_bot.cards.changes import typed_edits
from journal_bot.frontends.telegram import content
from journal_bot.frontends.telegram.content import Json
from journal_bot.reading import grammar
from journal_bot.store.messages import Incoming, SentFile
from journal_bot.store.models import Bot, FileKind
from journal_bot.words import storable

KINDS = ("message", "edited_message", "callback_query")
_LARGEST_DOWNLOAD = 20 * 2**20
_FILES: dict[str, FileKind] = {
    "voice": "voice",
    "voice_note": "voice",  # its name inside a rich message
    "audio": "voice",
    "video_note": "voice",
    "photo": "photo",
    "document": "document",
    "video": "document",
}
# How the fields of service messages begin. The chat tells of itself, and nobody awaits an answer.
_NOTICES = (
    *("boost_", "chat_background_", "chat_owner_", "chat_shared", "checklist_tasks_done"),
    *("connected_website", "delete_chat_", "direct_message_price_", "forum_topic_"),
    *("general_forum_", "gift", "giveaway_c", "left_chat_", "managed_bot_", "message_auto_delete_"),
    *("new_chat_", "paid_message_", "passport_", "pinned_", "poll_option_", "proximity_"),
    *("refunded_", "successful_", "suggested_post_", "unique_gift", "users_shared", "video_chat_"),
    *("web_app_", "write_access_"),
)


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
        if chat.get("type") != "private" or chat["id"] != sender.get("id"):
            return None
        if any(field.startswith(_NOTICES) for field in event):
            return None
        incoming = Incoming(bot=bot, at=now, cannot_keep="kind")
        with surviving("Reading a message"):
            incoming = _tap(bot, event, now) if kind == "callback_query" else _message(bot, event)
            incoming.edited = kind == "edited_message"
            incoming.app_language = "zh" if sender.get("language_code", "")[:2] == "zh" else "en"
        incoming.thread = message.get("message_thread_id")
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
    origin = message.get("forward_origin")
    sent_at = message.get("edit_date") or message["date"]
    if origin and _is_senders_own(origin, message["from"]):
        sent_at, origin = origin.get("date", sent_at), None
    checklist = message.get("checklist_tasks_added", {}).get("checklist_message")
    replied = checklist or message.get("reply_to_message", {})
    incoming = Incoming(
        bot=bot,
        at=datetime.fromtimestamp(sent_at, UTC),
        text=storable(content.words(message)),
        message_id=message["message_id"],
        follows=message["message_id"] - 1,  # a chat numbers both sides' messages in one run
        reply_to=replied.get("message_id"),
        album=message.get("media_group_id"),
        origin=storable(_origin(origin)) if origin else None,
    )
    incoming.cannot_keep = "kind"
    with surviving("Reading a file"):  # its caption is kept all the same
        incoming.cannot_keep = _take_files(incoming, message)
    if "quote" in message and _keeps_quote(incoming, message["quote"]["text"], replied):
        incoming.text = storable(content.under_quote(message["quote"], incoming.text))
    return incoming


def _take_files(incoming: Incoming, message: Json) -> Literal["kind", "size"] | None:
    """Says why something in the message cannot be kept."""
    parts = [message, *content.blocks(message.get("rich_message", {}))]
    files, too_large = {}, False
    for part in parts:
        # A GIF comes with a `document` too, and is no more an entry than a sticker is.
        if "animation" in part or not (field := next((f for f in _FILES if f in part), None)):
            continue
        file = part[field][-1] if field == "photo" else part[field]  # the largest size
        if file.get("file_size", 0) > _LARGEST_DOWNLOAD:
            too_large = True
            continue
        name = storable(file.get("file_name", "video.mp4" if field.startswith("video") else ""))
        files[file["file_id"]] = SentFile(_FILES[field], file["file_id"], name)
    if files:
        first, *incoming.more_files = files.values()
        incoming.file_kind, incoming.file_id, incoming.file_name = first
    if too_large:
        return "size"
    left_out = any(part.keys() & {"animation", "location"} for part in parts)
    is_unknown = not files and ("caption" in message or not incoming.text)
    return "kind" if left_out or is_unknown else None


def _keeps_quote(incoming: Incoming, quote: str, replied: Json) -> bool:
    """Not where it only points at what to change, or at the question that is being answered."""
    if incoming.command:
        return False
    if not replied:
        return True
    if replied.get("from", {}).get("is_bot") and (
        incoming.bot == "reviewer" or grammar.figures(quote) or grammar.time_phrases(quote.lower())
    ):
        return False
    text = incoming.text
    return not (typed_edits(text) or grammar.explicit(text, incoming.at.date()).says == "values")


def _is_senders_own(origin: Json, sender: Json) -> bool:
    if "sender_user" in origin:
        return bool(origin["sender_user"].get("id") == sender["id"])
    # Of someone who hides their account in forwards, Telegram gives only the name.
    return origin.get("sender_user_name") == _name(sender)


def _origin(origin: Json) -> str:
    source = origin.get("sender_user") or origin.get("sender_chat") or origin.get("chat") or {}
    return _name(source) or origin.get("sender_user_name") or "?"


def _name(who: Json) -> str:
    return " ".join(filter(None, map(who.get, ("first_name", "last_name", "title"))))
