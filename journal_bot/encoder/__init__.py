"""The local language model that both reading and search are built on. Importing this is light."""

import threading
from pathlib import Path
from typing import TYPE_CHECKING

from journal_bot.encoder import download
from journal_bot.shipped import DATA

if TYPE_CHECKING:
    from journal_bot.encoder.model import Encoder

TUNING = DATA / "reader" / "tuning.npz"

_loading = threading.Lock()
_loaded: dict[Path, "Encoder"] = {}


def load() -> "Encoder":
    """The process's one encoder, once `download.is_done()`. Raises JournalError if damaged."""
    folder = download.folder()
    with _loading:
        if folder not in _loaded:
            import numpy as np

            from journal_bot.encoder.model import Encoder

            with np.load(TUNING) as tuning:
                _loaded[folder] = Encoder(folder, tuning)
        return _loaded[folder]
