"""An OpenAI-compatible /audio/transcriptions endpoint."""

import asyncio
from pathlib import Path
from typing import TYPE_CHECKING

from pydantic import BaseModel, ValidationError

from journal_bot.errors import JournalError
from journal_bot.settings import Settings

if TYPE_CHECKING:
    from openai import AsyncOpenAI

# OpenAI's present model, then the name that other servers copied from its old one.
DEFAULT_MODELS = ("gpt-transcribe", "whisper-1")
DEADLINE_SECONDS = 300


class _Transcript(BaseModel):
    text: str


async def transcribe(settings: Settings, path: Path, seconds: float | None = None) -> str:
    audio = await asyncio.to_thread(path.read_bytes)
    models = (settings.transcription_model,) if settings.transcription_model else DEFAULT_MODELS
    try:
        client = await asyncio.to_thread(_new_client, settings)
        async with client, asyncio.timeout(seconds or DEADLINE_SECONDS):
            return await _ask(client, models, (f"note{path.suffix}", audio))  # servers go by suffix
    except JournalError as error:
        reason = str(error)
    except ValidationError:
        reason = "its reply is no transcript"
    except TimeoutError:
        reason = "it did not answer in time"
    raise JournalError(f"The transcription endpoint gave no text: {reason}.")


def _new_client(settings: Settings) -> "AsyncOpenAI":
    from openai import AsyncOpenAI

    from journal_bot.llm.client import new_client

    client = new_client(AsyncOpenAI, settings.transcription_url or "", settings.transcription_key)
    _ = client.audio.transcriptions  # imported on first use, so let that be here
    return client


async def _ask(client: "AsyncOpenAI", models: tuple[str, ...], file: tuple[str, bytes]) -> str:
    import openai

    from journal_bot.llm.client import reason

    try:
        raw = await client.audio.transcriptions.with_raw_response.create(model=models[0], file=file)
    except openai.APIError as error:
        # Servers refuse a model that they do not know with all sorts of status.
        refused = isinstance(error, openai.APIStatusError) and error.status_code not in (
            401,
            402,
            429,
        )
        if refused and models[1:]:
            return await _ask(client, models[1:], file)
        raise JournalError(reason(error)) from None
    return _Transcript.model_validate_json(raw.content).text.strip()
