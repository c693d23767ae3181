"""The two bots' connections: checking their tokens, and all that is sent through them."""

import asyncio
import warnings
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from functools import partial
from pathlib import Path
from typing import Any

import httpx
import telegram
from telegram import error as errors
from telegram.request import HTTPXRequest
from telegram.warnings import PTBUserWarning

from journal_bot.chat.frontend import Channel, NeverStarted, Refused, TryLater
from journal_bot.errors import JournalError
from journal_bot.frontends.telegram import download, markup
from journal_bot.settings import BAD_PROXY, Settings
from journal_bot.store.messages import Reply
from journal_bot.store.models import Bot, User
from journal_bot.texts import telegram as texts

BOTS: tuple[Bot, Bot] = ("recorder", "reviewer")
# httpx's pool does quadratic work in the number of requests that wait on it, so they wait here.
_REQUESTS_AT_ONCE = 16
# Telegram has one answer for a passing fault and for a file that is gone, so the tries must end.
_DOWNLOAD_WAITS = (1, 2, 4, 8, 15, 30, 60, 120, 240)

# It warns against raw getUpdates, which is deliberate, and about a type that is read both ways.
warnings.filterwarnings("ignore", category=PTBUserWarning)


def token_setting(name: Bot) -> str:
    return f"JOURNAL_{name.upper()}_TOKEN"


def rejected(name: Bot) -> JournalError:
    return JournalError(
        f"Telegram rejected {token_setting(name)}. Copy the token again from @BotFather."
    )


def new_request(settings: Settings) -> HTTPXRequest:
    proxy = settings.proxy.get_secret_value() if settings.proxy else None
    try:
        return HTTPXRequest(
            read_timeout=15, connect_timeout=10, media_write_timeout=120, proxy=proxy
        )
    except (ValueError, httpx.InvalidURL):
        raise JournalError(f"Cannot reach Telegram: {BAD_PROXY}.") from None


def new_bot(settings: Settings, token: str, request: HTTPXRequest) -> telegram.Bot:
    root = settings.telegram_api_url
    return telegram.Bot(
        token, f"{root}/bot", f"{root}/file/bot", request=request, get_updates_request=request
    )


class Bots:
    channel = Channel(
        "telegram",
        two_chats=True,
        reaches_out=True,
        replies=True,
        pictures=True,
        largest_file=50_000_000,
        longest_message=markup.LONGEST_MESSAGE,
        most_buttons=100,
    )

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._request = new_request(settings)
        self._turns = asyncio.Semaphore(_REQUESTS_AT_ONCE)
        self._pieces_sent: dict[int, list[int]] = {}  # by job, so that a retry repeats none
        self._failed_downloads: Counter[str] = Counter()
        self._bots: dict[Bot, telegram.Bot] = {}
        for name, secret in zip(
            BOTS, (settings.recorder_token, settings.reviewer_token), strict=True
        ):
            if not secret:
                raise JournalError(
                    f"{token_setting(name)} is not set. `journal-bot setup` helps you make the "
                    "two bots; `journal-bot chat` needs neither."
                )
            token = secret.get_secret_value()
            if not token.isascii() or not token.isprintable():
                raise rejected(name)
            self._bots[name] = new_bot(settings, token, self._request)
        if settings.recorder_token == settings.reviewer_token:
            raise JournalError("The recorder and the reviewer need a bot each, and so two tokens.")

    def __getitem__(self, name: Bot) -> telegram.Bot:
        return self._bots[name]

    async def send(self, user: User, reply: Reply, job_id: int) -> list[int]:
        sent = self._pieces_sent.setdefault(job_id, [])
        try:
            async with self._turns:
                with _translated():
                    await self._send_in_topic(user, reply, sent)
        except Refused:
            del self._pieces_sent[job_id]
            raise
        return self._pieces_sent.pop(job_id)

    async def _send_in_topic(self, user: User, reply: Reply, sent: list[int]) -> None:
        try:
            await self._send(user, reply, sent)
        except errors.BadRequest:
            if not reply.thread:
                raise
            # The topic may have been deleted or closed since.
            await self._send(user, reply.model_copy(update={"thread": None}), sent)

    async def _send(self, user: User, reply: Reply, sent: list[int]) -> None:
        bot, chat_id, text = self._bots[reply.bot], user.telegram_id or 0, reply.text
        rows = [
            [telegram.InlineKeyboardButton(b.label, callback_data=b.data) for b in row]
            for row in reply.buttons
        ]
        keyboard = telegram.InlineKeyboardMarkup(rows) if rows else None
        if reply.file:
            path = self._settings.data_dir / reply.file
            if reply.temporary_file and not path.is_file():
                raise Refused("its file is gone")  # it held something that has been forgotten
            if message_id := await self._send_file(chat_id, reply, path, keyboard):
                sent.append(message_id)
                return
            why = texts.FILE_NOT_SENT if path.is_file() else texts.FILE_MISSING
            text = f"{text}\n{why.zh if _reads_chinese(user) else why.en}".strip()
        pieces = [piece for piece in markup.split(text) if piece.strip()]
        # A preview would have Telegram fetch the addresses in a private journal.
        style: dict[str, Any] = {"parse_mode": "HTML", "disable_web_page_preview": True}
        if reply.replaces and len(pieces) == 1:
            html = markup.as_html(pieces[0], reply.headings)
            try:
                await bot.edit_message_text(
                    html, chat_id, reply.replaces, reply_markup=keyboard, **style
                )
                return
            except errors.BadRequest as refusal:
                if "not modified" in refusal.message:
                    return
                # The message is deleted or too old to edit, so this goes as a new one.
        for number, piece in enumerate(pieces[len(sent) :], len(sent) + 1):
            message = await bot.send_message(
                chat_id,
                markup.as_html(piece, reply.headings),
                message_thread_id=reply.thread,
                reply_markup=keyboard if number == len(pieces) else None,
                **style,
            )
            sent.append(message.message_id)

    async def _send_file(
        self, chat_id: int, reply: Reply, path: Path, keyboard: telegram.InlineKeyboardMarkup | None
    ) -> int | None:
        """As what it is or, since a user can forbid voice messages, as a plain file."""
        if not path.is_file():
            return None
        bot, content = self._bots[reply.bot], await asyncio.to_thread(path.read_bytes)
        ways: list[Any] = [partial(bot.send_document, disable_content_type_detection=True)]
        if reply.file_kind == "photo":
            ways.insert(0, bot.send_photo)
        elif reply.file_kind == "voice" and path.suffix != ".mp4":  # which is a video note
            ways.insert(0, bot.send_voice)
        for send in ways:
            with suppress(errors.BadRequest, errors.Forbidden):
                message = await send(
                    chat_id,
                    content,
                    filename=path.name,
                    caption=next(iter(markup.split(reply.text, markup.LONGEST_CAPTION)), None),
                    reply_markup=keyboard,
                    message_thread_id=reply.thread,
                )
                return int(message.message_id)
        return None

    async def download(self, bot: Bot, file_id: str) -> bytes:
        with _translated():
            content = await download.fetch(self._bots[bot], file_id)
        failures = self._failed_downloads.pop(file_id, 0)
        if content is not None:
            return content
        if failures == len(_DOWNLOAD_WAITS):
            raise Refused("it stays unavailable")
        self._failed_downloads[file_id] = failures + 1
        raise TryLater(_DOWNLOAD_WAITS[failures])

    async def show_typing(self, user: User, bot: Bot) -> None:
        with suppress(errors.TelegramError):
            await self._bots[bot].send_chat_action(user.telegram_id or 0, "typing")

    async def confirm_tap(self, bot: Bot, tap_id: str) -> None:
        """Stops the button's spinner. Nothing depends on it, so it is tried once."""
        async with self._turns:
            with suppress(errors.TelegramError):
                await self._bots[bot].answer_callback_query(tap_id)

    async def close(self) -> None:
        await self._request.shutdown()


def _reads_chinese(user: User) -> bool:
    return user.language == "zh" if user.language else (user.chinese_share or 0) > 0.5


@contextmanager
def _translated() -> Iterator[None]:
    """Telegram's errors, as the queue understands them."""
    try:
        yield
    except errors.RetryAfter as error:
        wait = error.retry_after
        raise TryLater(wait.total_seconds() if isinstance(wait, timedelta) else wait) from None
    except (errors.BadRequest, errors.Forbidden) as error:
        said = error.message.lower()
        if "chat not found" in said or "can't initiate" in said:
            raise NeverStarted("they have not started this bot") from None
        # Not Telegram's own words, which can quote the message.
        raise Refused("they blocked the bot" if "blocked" in said else "bad request") from None
    except errors.TelegramError as error:
        # A revoked token is among those worth waiting for: the replies go once it is replaced.
        if any(reason in error.message.lower() for reason in ("too large", "not found")):
            raise Refused("too large, or not found") from None
        raise TryLater from None
