"""Trying a token or the chat model, with nothing of the journal in the request."""

import asyncio
from urllib.parse import urlsplit

from pydantic import BaseModel
from telegram import error as errors

from journal_bot.errors import JournalError
from journal_bot.frontends.telegram.bots import new_bot, new_request
from journal_bot.llm.server import Server, ServerError
from journal_bot.settings import Settings

_TELEGRAM_SECONDS = 12
_MODEL_ADVICE = {
    "HTTP 401": "the server refused the key",
    "HTTP 403": "the server refused the key, or serves no requests from your region",
    "HTTP 404": "the server has no such model, or its address lacks the ending, usually /v1",
    "HTTP 429": "the account is out of credit or over its rate limit",
    "no connection": "the server is not running, or cannot be reached from here",
}


class Unreachable(JournalError):
    """Telegram gave no answer, so the token may well be right."""


class Greeting(BaseModel):
    word: str


def host_of(url: str) -> str:
    """Without any password that the address holds."""
    return urlsplit(url).netloc.rpartition("@")[2]


def bot_username(settings: Settings, token: str) -> str | None:
    """None if Telegram rejects the token. It fetches no updates, so a running bot misses none."""
    if not (token.isascii() and token.isprintable()) or set(token) & set(" /?#"):
        return None

    async def ask() -> str | None:
        async with new_request(settings) as request, asyncio.timeout(_TELEGRAM_SECONDS):
            return (await new_bot(settings, token, request).get_me()).username

    try:
        return asyncio.run(ask())
    except errors.InvalidToken:
        return None
    except JournalError as unusable_proxy:
        raise Unreachable(str(unusable_proxy)) from None
    except (errors.TelegramError, TimeoutError, KeyError, TypeError):  # or not the Bot API's JSON
        route = " through JOURNAL_PROXY" if settings.proxy else ""
        raise Unreachable(f"Cannot reach {host_of(settings.telegram_api_url)}{route}.") from None


def model_trouble(settings: Settings, model: str) -> str | None:
    """Why the model cannot be used, or None if it answers."""
    messages = [{"role": "user", "content": 'Reply with this JSON: {"word": "hello"}'}]

    async def ask() -> str:
        server = Server(settings)
        try:
            async with asyncio.timeout(settings.model_timeout):
                return (await server.complete(model, messages, Greeting)).text
        finally:
            await server.close()

    key = settings.openai_api_key
    if key and not key.get_secret_value().isascii():
        return "the key has characters that no key has"
    try:
        return None if "{" in asyncio.run(ask()) else "it does not answer in JSON"
    except TimeoutError:
        return f"no answer within JOURNAL_MODEL_TIMEOUT, {settings.model_timeout:g} seconds"
    except ServerError as error:
        return _MODEL_ADVICE.get(str(error), str(error))
