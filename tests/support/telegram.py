"""The Bot API, as far as the product uses it, with Telegram's offsets, limits and refusals."""

import email
import email.policy
import json
import threading
import time
from collections import Counter
from dataclasses import dataclass
from urllib.parse import parse_qsl, unquote
from xml.etree import ElementTree

from tests.support.loopback import Loopback

ME = 1001
TOKENS = {"recorder": "111:" + "a" * 35, "reviewer": "222:" + "b" * 35}


class Refusal(Exception):
    def __init__(self, status, description):
        self.status, self.description = status, description


@dataclass
class Shown:
    """A message as its reader sees it."""

    bot: str
    user: int
    id: int
    text: str
    buttons: dict
    file: bytes | None = None
    at: float = 0
    thread: int | None = None
    method: str = ""


class Telegram(Loopback):
    def __init__(self):
        super().__init__()
        self.shown = []
        self.methods = Counter()
        self.unconfirmed = {bot: [] for bot in TOKENS}
        self.files = {}
        self.paths = {}  # what getFile says of a file, where that is not its id
        self.tokens = dict(TOKENS)
        self.usernames = {bot: f"{bot}_bot" for bot in TOKENS}
        self.blocked = set()
        self.trouble = lambda method, fields: None  # may return a status, a Refusal or "hang up"
        self.changed = threading.Condition()
        self._started = set()
        self._last_id = Counter()

    @property
    def settings(self):
        tokens = {f"JOURNAL_{bot.upper()}_TOKEN": token for bot, token in self.tokens.items()}
        return {"JOURNAL_TELEGRAM_API_URL": self.url, **tokens}

    def next_id(self, *sequence):
        with self.changed:
            self._last_id[sequence] += 1
            return self._last_id[sequence]

    def deliver(self, bot, **update):
        with self.changed:
            self.unconfirmed[bot].append({"update_id": self.next_id(bot), **update})
            self.changed.notify_all()

    def replace_bot(self, bot):
        """A new bot in its place, whose ids start again."""
        self.tokens[bot], self.usernames[bot] = "333:" + "c" * 35, f"new_{bot}_bot"
        self.unconfirmed[bot] = []
        self.restart_ids(bot)
        self.restart_ids(bot, ME)

    def restart_ids(self, *sequence):
        del self._last_id[sequence]

    def chat(self, bot, user):
        return ChatWindow(self, bot, user)

    def until(self, condition, seconds=60):
        with self.changed:
            found = self.changed.wait_for(condition, seconds)
        assert found, f"waited in vain; the last messages: {[m.text for m in self.shown[-5:]]}"
        return found

    def serve(self, request):
        path = unquote(request.path)
        if path.startswith("/file/"):
            file = self.files.get(path.split("/", 3)[3])
            return request.respond(404 if file is None else 200, file or b"")
        token, _, method = path.removeprefix("/bot").partition("/")
        fields = _fields(request)
        try:
            bot = next((bot for bot in TOKENS if self.tokens[bot] == token), None)
            if not bot:
                raise Refusal(401, "Unauthorized")
            if (trouble := self.trouble(method, fields)) == "hang up":
                request.close_connection = True
                return None
            if trouble:
                raise trouble if isinstance(trouble, Refusal) else Refusal(trouble, "Trouble")
            with self.changed:
                self.methods[method] += 1
                result = self._call(bot, method, fields)
            return request.respond(200, {"ok": True, "result": result})
        except Refusal as refusal:
            body = {"ok": False, "error_code": refusal.status, "description": refusal.description}
            wait = {"parameters": {"retry_after": 1}} if refusal.status == 429 else {}
            return request.respond(refusal.status, body | wait)

    def _call(self, bot, method, fields):
        if method == "getUpdates":
            waiting = self.unconfirmed[bot]
            waiting[:] = [u for u in waiting if u["update_id"] >= int(fields.get("offset", 0))]
            self.changed.notify_all()
            self.changed.wait_for(lambda: waiting, int(fields.get("timeout", 0)))
            return waiting[:100]
        if method == "getMe":
            id = int(self.tokens[bot].partition(":")[0])
            return {"id": id, "is_bot": True, "first_name": bot, "username": self.usernames[bot]}
        if method == "getFile":
            id = fields["file_id"]
            if id not in self.files | self.paths:
                raise Refusal(400, "Bad Request: file is too big")
            return {"file_id": id, "file_unique_id": id, "file_path": self.paths.get(id, id)}
        if method in ("sendMessage", "editMessageText", "sendVoice", "sendPhoto", "sendDocument"):
            return self._show(bot, method, fields)
        return True

    def _show(self, bot, method, fields):
        user = int(fields["chat_id"])
        if user in self.blocked:
            raise Refusal(403, "Forbidden: bot was blocked by the user")
        if (bot, user) not in self._started:
            raise Refusal(400, "Bad Request: chat not found")
        text = fields.get("text") or fields.get("caption") or ""
        if fields.get("parse_mode") == "HTML":
            text = visible(text)
        if len(text.encode("utf-16-le")) // 2 > (4096 if "text" in fields else 1024):
            raise Refusal(400, "Bad Request: message is too long")
        rows = json.loads(fields.get("reply_markup", "{}")).get("inline_keyboard", [])
        buttons = {button["text"]: button["callback_data"] for row in rows for button in row}
        if any(len(data.encode()) > 64 for data in buttons.values()):
            raise Refusal(400, "Bad Request: BUTTON_DATA_INVALID")
        id = int(fields.get("message_id") or self.next_id(bot, user))
        file = fields.get("voice") or fields.get("photo") or fields.get("document")
        thread, at = int(fields.get("message_thread_id", 0)) or None, time.perf_counter()
        self.shown.append(Shown(bot, user, id, text, buttons, file, at, thread, method))
        self.changed.notify_all()
        return {"message_id": id, "date": 1, "chat": {"id": user, "type": "private"}}


class ChatWindow:
    """One user's chat with one bot."""

    def __init__(self, telegram, bot, user):
        self.telegram, self.bot, self.user = telegram, bot, user
        self._read = 0
        self._from = {"id": user, "is_bot": False, "first_name": f"User {user}"}
        self._chat = {"id": user, "type": "private"}

    @property
    def messages(self):
        return [m for m in self.telegram.shown if (m.bot, m.user) == (self.bot, self.user)]

    def send(self, text=None, **more):
        message = {
            "message_id": self.telegram.next_id(self.bot, self.user),
            "date": int(time.time()),
            "from": self._from,
            "chat": self._chat,
            **({"text": text} if text else {}),
            **more,
        }
        self.telegram._started.add((self.bot, self.user))
        self.telegram.deliver(self.bot, message=message)
        return message

    def edit(self, message, text):
        edited = message | {"text": text, "edit_date": int(time.time())}
        self.telegram.deliver(self.bot, edited_message=edited)

    def tap(self, label, data=None):
        message = next(m for m in reversed(self.messages) if label in m.buttons)
        query = {
            "id": str(self.telegram.next_id("tap")),
            "from": self._from,
            "data": data or message.buttons[label],
            "message": {"message_id": message.id, "chat": self._chat}
            | ({"message_thread_id": message.thread} if message.thread else {}),
        }
        self.telegram.deliver(self.bot, callback_query=query)

    def catch_up(self):
        self._read = len(self.messages)

    def sees(self, words=""):
        """Waits for the next unread message that has these words."""

        def next_match():
            unread = enumerate(self.messages[self._read :], self._read + 1)
            return next(((read, m) for read, m in unread if words in m.text), None)

        self._read, message = self.telegram.until(next_match)
        return message


def visible(html):
    """The text of Telegram HTML. The product uses no tag but <b>, so any other is an injection."""
    try:
        root = ElementTree.fromstring(f"<message>{html}</message>")
    except ElementTree.ParseError:
        raise Refusal(400, "Bad Request: can't parse entities") from None
    if any(element.tag != "b" for element in root.iter() if element is not root):
        raise Refusal(400, "Bad Request: unsupported start tag")
    return "".join(root.itertext())


def _fields(request):
    kind = request.headers.get("Content-Type", "")
    if not kind.startswith("multipart/"):
        return dict(parse_qsl(request.body.decode()))
    whole = f"Content-Type: {kind}\r\n\r\n".encode() + request.body
    fields = {}
    for part in email.message_from_bytes(whole, policy=email.policy.HTTP).iter_parts():
        content = part.get_payload(decode=True)
        name = part.get_param("name", header="Content-Disposition")
        fields[name] = content if part.get_filename() else content.decode()
    return fields
