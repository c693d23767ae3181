"""Whisper on this machine, in a short-lived process: its memory and its crashes stay there."""

import asyncio
from pathlib import Path

from journal_bot.background import in_own_process
from journal_bot.errors import JournalError
from journal_bot.settings import Settings, cache_dir

DEFAULT_MODEL = "small"
DEADLINE_SECONDS = 3600
_one_at_a_time = asyncio.Lock()


def _model(settings: Settings) -> tuple[str, Path]:
    name = settings.transcription_model or DEFAULT_MODEL
    model = name if "/" in name else f"openai/whisper-{name}"
    return model, cache_dir() / f"{model.replace('/', '--')}-int8"


async def transcribe(settings: Settings, path: Path) -> str:
    model, folder = _model(settings)
    async with _one_at_a_time:
        if not folder.is_dir():
            await _run(f"prepare the speech model {model}", "prepare", model, folder)
        return await _run("transcribe a voice note", "listen", folder, path)


async def load(settings: Settings) -> bool:
    """False if the model has not been downloaded yet. Raises if it does not load."""
    model, folder = _model(settings)
    if ready := folder.is_dir():
        await _run(f"load the speech model in {folder}", "load", model, folder)
    return ready


async def _run(purpose: str, task: str, model: str | Path, path: Path) -> str:
    order = {"task": task, "model": model, "path": path}
    try:
        status, output = await in_own_process("journal_bot.voice.worker", order, DEADLINE_SECONDS)
    except TimeoutError:
        raise JournalError(f"Cannot {purpose}: it took too long.") from None
    if status == 0:
        return output
    reason = output if status == 1 else ""
    raise JournalError(f"Cannot {purpose}: {reason or 'its process died (out of memory?)'}.")
