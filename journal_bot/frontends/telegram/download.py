"""Fetching a file that a user sent, from Telegram or from a self-hosted Bot API server."""

import asyncio
import logging
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote

import telegram
from telegram import error as errors

log = logging.getLogger(__name__)
_SECONDS = 120


async def fetch(bot: telegram.Bot, file_id: str) -> bytes | None:
    """None if the file is not to be had just now."""
    try:
        file = await bot.get_file(file_id, read_timeout=_SECONDS)
    except errors.BadRequest as refusal:
        if "temporarily unavailable" in refusal.message:
            return None
        raise
    if not (path := (file.file_path or "").removeprefix(f"{bot.base_file_url}/")):
        return None
    # A server run with --local names a file on its own disk, in a folder named for the token.
    if is_local := Path(path).is_absolute():
        with suppress(OSError):
            return await asyncio.to_thread(Path(path).read_bytes)
        path = path.rpartition(f"/{bot.token}/")[2]  # a web server in front may have it
    try:
        url = f"{bot.base_file_url}/{quote(path)}"
        return await bot.request.retrieve(url, read_timeout=_SECONDS)
    except (errors.InvalidToken, errors.Forbidden, errors.BadRequest):  # the first is a 404
        if is_local:
            log.warning(
                "Cannot read the Bot API server's files. "
                "Give this program its working directory, at the same path."
            )
        return None
