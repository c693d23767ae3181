"""The local language model that both reading and search are built on. Importing this is light."""

import threading
from pathlib import Path
from typing import TYPE_CHECKING

from journal_bot.encoder import download

if TYPE_CHECKING:
    from journal_bot.encoder.model import Encoder

_loading = threading.Lock()
_loaded: dict[Path, "Encoder"] = {}


def load() -> "Encoder":
    """The process's one encoder, once `download.is_done()`. Raises JournalError if damaged."""
    folder = download.folder()
    with _loading:
        if folder not in _loaded:
            from journal_bot.encoder.model import Encoder

            _loaded[folder] = Encoder(folder)
        return _loaded[folder]
