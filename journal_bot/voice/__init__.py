"""Voice notes into words. Audio cannot be redacted, so only its own setting sends it anywhere."""

import logging
from importlib.util import find_spec
from pathlib import Path

from journal_bot.errors import JournalError
from journal_bot.settings import Settings
from journal_bot.voice import local, remote

log = logging.getLogger(__name__)


def is_available(settings: Settings) -> bool:
    return bool(settings.transcription_url or find_spec("faster_whisper"))


async def transcribe(settings: Settings, path: Path) -> str:
    """The words in a recording, "" if there are none. Raises if they cannot be had."""
    try:
        if settings.transcription_url:
            return await remote.transcribe(settings, path)
        return await local.transcribe(settings, path)
    except JournalError as error:
        log.warning("%s", error)  # this package's messages never quote a note, a reply or a key
        raise
