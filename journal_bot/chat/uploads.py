"""Handing the user a file that was made for them, within what the front end takes."""

import zipfile
from pathlib import Path

from journal_bot.background import in_own_thread
from journal_bot.chat.turn import Chat
from journal_bot.chat.work import Work
from journal_bot.texts import Text


def fits(work: Work, size: int) -> bool:
    return size <= (work.front_end.channel.largest_file or size)


async def fitted(work: Work, path: Path) -> Path | None:
    """The file, a zip archive in its place, or None if that is too large as well.

    What it names is missing if something was forgotten meanwhile.
    """
    if not path.exists() or fits(work, path.stat().st_size):
        return path
    if path.suffix != ".zip":
        return await fitted(work, await in_own_thread(lambda: _zipped(path)))
    path.unlink()
    return None


def _zipped(path: Path) -> Path:
    packed = path.with_suffix(".zip")
    try:
        # The archive is opened first, so that a `forget` from here on removes it or its source.
        with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            archive.write(path, path.name)
        path.unlink()
    except FileNotFoundError:
        packed.unlink(missing_ok=True)
    return packed


def hand_over(chat: Chat, path: Path, caption: Text) -> None:
    """A front end that sends no files shows where this one is, so there it stays."""
    file = path.relative_to(chat.store.settings.data_dir).as_posix()
    chat.say(
        caption, file=file, file_kind="document", temporary_file=bool(chat.channel.largest_file)
    )
