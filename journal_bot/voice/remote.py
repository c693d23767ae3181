"""An OpenAI-compatible /audio/transcriptions endpoint."""

import asyncio
from pathlib import Path
from typing import TYPE_CHECKING

from pydantic import BaseModel

from journal_bot.errors import JournalError
from journal_bot.settings import Settings, is_at_home

if TYPE_CHECKING:
    import httpx

DEFAULT_MODEL = "whisper-1"
DEADLINE_SECONDS = 300


class _Reply(BaseModel):
    text: str


async def transcribe(settings: Settings, path: Path) -> str:
    audio = await asyncio.to_thread(path.read_bytes)
    client = await asyncio.to_thread(_client, settings)  # loading certificates blocks
    import httpx

    try:
        async with client, asyncio.timeout(DEADLINE_SECONDS):
            response = await client.post(
                "audio/transcriptions",
                data={"model": settings.transcription_model or DEFAULT_MODEL},
                files={"file": (f"note{path.suffix}", audio)},  # servers go by the suffix
            )
        return _Reply.model_validate_json(response.raise_for_status().content).text.strip()
    except httpx.HTTPStatusError as error:
        reason = f"status {error.response.status_code}"
    except (httpx.HTTPError, ValueError, TimeoutError) as error:
        reason = type(error).__name__  # its message may quote the words
    raise JournalError(f"The transcription endpoint gave no text ({reason}).")


def _client(settings: Settings) -> "httpx.AsyncClient":
    import httpx

    url, key = settings.transcription_url or "", settings.transcription_key
    return httpx.AsyncClient(
        base_url=url,
        headers={"Authorization": f"Bearer {key.get_secret_value()}"} if key else {},
        timeout=httpx.Timeout(None, connect=10),
        # A proxy that is set for Telegram must not be handed audio meant for a server at home.
        trust_env=not is_at_home(url),
    )
