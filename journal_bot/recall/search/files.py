"""Where the index is on disk, and the lock that every reader and writer of it holds."""

import shutil
from pathlib import Path
from typing import TYPE_CHECKING

from journal_bot.settings import Settings

if TYPE_CHECKING:
    from filelock import BaseFileLock


def index_dir(settings: Settings) -> Path:
    return settings.data_dir / "index"


def index_lock(settings: Settings) -> "BaseFileLock":
    from filelock import FileLock

    return FileLock(settings.data_dir / "index.lock")


def discard_index(settings: Settings) -> None:
    """Leave no indexed text in any file. The next search rebuilds the index from SQLite."""
    with index_lock(settings):
        if index_dir(settings).exists():
            shutil.rmtree(index_dir(settings))
