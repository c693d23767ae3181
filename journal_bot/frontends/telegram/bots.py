"""The two bots' connections: checking their tokens, and all that is sent through them."""

import asyncio
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from typing import Any

import httpx
import telegram
from telegram import error as errors
from telegram.request import HTTPXRequest
from telegram.warnings import PTBUserWarning

from journal_bot.chat.frontend import Channel, NeverStarted, Refused, TryLater
from journal_bot.errors import JournalError
from journal_bot.frontends.telegram import markup
from journal_bot.settings import Settings
from journal_bot.store.messages import Reply
from journal_bot.store.models import Bot, User

BOTS: tuple[Bot, Bot] = ("recorder", "reviewer")
# httpx's pool does quadratic work in the number of requests that wait on it, so they wait here.
_REQUESTS_AT_ONCE = 16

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
        raise JournalError(
            "The proxy in ALL_PROXY or HTTPS_PROXY must start with http://, https:// or socks5://."
        ) from None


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
                    await self._send(user.telegram_id or 0, reply, sent)
        except Refused:
            del self._pieces_sent[job_id]
            raise
        return self._pieces_sent.pop(job_id)

    async def _send(self, chat_id: int, reply: Reply, sent: list[int]) -> None:
        bot = self._bots[reply.bot]
        rows = [
            [telegram.InlineKeyboardButton(b.label, callback_data=b.data) for b in row]
            for row in reply.buttons
        ]
        keyboard = telegram.InlineKeyboardMarkup(rows) if rows else None
        if reply.file:
            sent.append(await self._send_file(chat_id, reply, keyboard))
            return
        pieces = [piece for piece in markup.split(reply.text) if piece.strip()]
        # A preview would have Telegram fetch the addresses in a private journal.
        style: dict[str, Any] = {"parse_mode": "HTML", "disable_web_page_preview": True}
        if reply.replaces and len(pieces) == 1:
            text = markup.as_html(pieces[0], reply.headings)
            try:
                await bot.edit_message_text(
                    text, chat_id, reply.replaces, reply_markup=keyboard, **style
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
                reply_markup=keyboard if number == len(pieces) else None,
                **style,
            )
            sent.append(message.message_id)

    async def _send_file(
        self, chat_id: int, reply: Reply, keyboard: telegram.InlineKeyboardMarkup | None
    ) -> int:
        bot, path = self._bots[reply.bot], self._settings.data_dir / (reply.file or "")
        if not path.is_file():
            raise Refused("its file is gone")
        methods: dict[str | None, Any] = {"voice": bot.send_voice, "photo": bot.send_photo}
        caption = next(iter(markup.split(reply.text, markup.LONGEST_CAPTION)), None)
        message = await methods.get(reply.file_kind, bot.send_document)(
            chat_id, path.read_bytes(), filename=path.name, caption=caption, reply_markup=keyboard
        )
        return int(message.message_id)

    async def download(self, bot: Bot, file_id: str) -> bytes:
        with _translated():
            file = await self._bots[bot].get_file(file_id)
            return bytes(await file.download_as_bytearray(read_timeout=120))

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
