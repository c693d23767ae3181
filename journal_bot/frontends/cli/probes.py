"""Trying a token, the chat model or transcription, with nothing of the journal in the request."""

import asyncio
import json
import tempfile
import time
import wave
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from pydantic import BaseModel
from telegram import error as errors

from journal_bot.errors import JournalError
from journal_bot.frontends.telegram.bots import new_bot, new_request
from journal_bot.llm import instructions
from journal_bot.llm.server import Server, ServerError
from journal_bot.settings import Settings
from journal_bot.voice import remote

_TELEGRAM_SECONDS = 12
_TRANSCRIPTION_SECONDS = 60
_SAMPLE = {
    "entry": "Ordered the kitchen from the cheapest fitter, 6,200 instead of 7,500. Done by May.",
    "answers": ["It was finished in July and came to 8,100.", "I never asked an earlier customer."],
    "question": "What have I learned about hiring tradespeople?",
    "cards": [{"number": 1, "lesson": "A low quote usually leaves something out"}],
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


class ModelTrial:
    """Made-up requests to the chat server, timed."""

    def __init__(self, settings: Settings, runner: asyncio.Runner, server: Server) -> None:
        self._settings, self._runner, self._server = settings, runner, server

    def greet(self, model: str) -> float:
        """The seconds that it took. Raises ServerError with why the model cannot be used."""
        limit = self._settings.model_timeout
        messages = [{"role": "user", "content": 'Reply with this JSON: {"word": "hello"}'}]
        try:
            text, seconds = self._runner.run(self._ask(model, messages, Greeting, limit))
        except TimeoutError:
            raise ServerError(
                f"no answer within JOURNAL_MODEL_TIMEOUT, {limit:g} seconds"
            ) from None
        if "{" not in text:
            raise ServerError("it does not answer in JSON")
        return seconds

    def is_in_time(self, model: str, prompt: str, limit: float) -> bool:
        messages = [
            {"role": "system", "content": instructions(prompt, "en")},
            {"role": "user", "content": json.dumps(_SAMPLE)},
        ]
        try:
            self._runner.run(self._ask(model, messages, None, limit))
        except TimeoutError:
            return False
        return True

    async def _ask(
        self, model: str, messages: list[Any], schema: type[BaseModel] | None, limit: float
    ) -> tuple[str, float]:
        await self._server.connect()
        start = time.monotonic()
        async with asyncio.timeout(limit):
            text, _ = await self._server.complete(model, messages, schema)
        return text, time.monotonic() - start


@contextmanager
def model_trial(settings: Settings) -> Iterator[ModelTrial]:
    server = Server(settings)
    with asyncio.Runner() as runner:
        try:
            yield ModelTrial(settings, runner, server)
        finally:
            runner.run(server.close())


def model_trouble(settings: Settings, model: str) -> str | None:
    """Why the model cannot be used, or None if it answers."""
    try:
        with model_trial(settings) as trial:
            trial.greet(model)
    except ServerError as error:
        return str(error)
    return None


def transcribe_silence(settings: Settings) -> None:
    """Raises JournalError if the endpoint does not take it."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "silence.wav")
        with wave.open(str(path), "wb") as file:
            file.setparams((1, 2, 16_000, 0, "NONE", ""))
            file.writeframes(bytes(2 * 16_000))
        asyncio.run(remote.transcribe(settings, path, _TRANSCRIPTION_SECONDS))
