"""Gets the local model into the cache directory, once."""

import shutil
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

from journal_bot import downloads
from journal_bot.errors import JournalError
from journal_bot.settings import cache_dir

MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
_REVISION = "e8f8c211226b894fcb81acc59f3b34ba3efd5f42"  # the shipped priors fit these weights
PIECES_FILE = "sentencepiece.bpe.model"
_FILES = ("config.json", PIECES_FILE, "model.safetensors")


def folder() -> Path:
    return cache_dir() / "multilingual-minilm-10-layers-int8"


def is_done() -> bool:
    return folder().is_dir()


def fetch(progress: Callable[[str], None]) -> None:
    def fill(target: Path) -> None:
        progress("Downloading the search model (480 MB, once)…")
        source = downloads.download(MODEL, _FILES, _REVISION)
        progress("Preparing the search model…")
        _convert(source, target)

    try:
        downloads.build_once(folder(), fill)
    except downloads.DownloadFailed as error:
        raise JournalError(
            f"Cannot download the search model ({error}). "
            "Check the connection, or set HF_ENDPOINT to a mirror."
        ) from None
    except OSError as error:
        raise JournalError(
            f"Cannot keep the search model in {cache_dir()}: {error.strerror}."
        ) from None


def _convert(source: Path, target: Path) -> None:
    # It takes a gigabyte for a moment; in a process of its own, all of that is given back.
    script = Path(__file__).with_name("convert.py")
    done = subprocess.run(
        [sys.executable, "-P", script, source, target],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
    )
    if done.returncode:
        reason = (done.stderr.strip().splitlines() or ["out of memory?"])[-1]
        raise JournalError(f"Cannot prepare the search model: {reason}")
    shutil.copyfile(source / PIECES_FILE, target / PIECES_FILE)
