"""Whisper on this machine, in a short-lived process: its memory and its crashes stay there."""

import asyncio
import sys
from contextlib import suppress
from pathlib import Path
from subprocess import DEVNULL, PIPE

from journal_bot.errors import JournalError
from journal_bot.settings import Settings, cache_dir

DEFAULT_MODEL = "small"
DEADLINE_SECONDS = 3600
_one_at_a_time = asyncio.Lock()


async def transcribe(settings: Settings, path: Path) -> str:
    name = settings.transcription_model or DEFAULT_MODEL
    model = name if "/" in name else f"openai/whisper-{name}"
    folder = cache_dir() / f"{model.replace('/', '--')}-int8"
    async with _one_at_a_time:
        if not folder.is_dir():
            await _run(f"prepare the speech model {model}", "prepare", model, folder)
        return await _run("transcribe a voice note", "listen", folder, path)


async def _run(purpose: str, *arguments: str | Path) -> str:
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-P", "-m", "journal_bot.voice.worker", *arguments),
        stdin=DEVNULL,
        stdout=PIPE,
        stderr=DEVNULL,
        start_new_session=True,  # Ctrl-C should cancel the work, not make it look like a failure
    )
    try:
        output, _ = await asyncio.wait_for(process.communicate(), DEADLINE_SECONDS)
    except TimeoutError:
        raise JournalError(f"Cannot {purpose}: it took too long.") from None
    finally:
        with suppress(ProcessLookupError):
            process.kill()
        await process.wait()
    if process.returncode == 0:
        return output.decode()
    reason = output.decode() if process.returncode == 1 else ""
    raise JournalError(f"Cannot {purpose}: {reason or 'its process died (out of memory?)'}.")
