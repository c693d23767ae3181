"""Gets the local model into the cache directory, once."""

import shutil
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

from journal_bot import downloads
from journal_bot.encoder.files import PIECES
from journal_bot.errors import JournalError
from journal_bot.settings import cache_dir

MODEL = "sentence-transformers/paraphrase-multilingual-mpnet-base-v2"
_REVISION = "4328cf26390c98c5e3c738b4460a05b95f4911f5"  # the shipped reader and priors fit these
_FILES = ("config.json", PIECES, "model.safetensors")
_EARLIER_MODEL = "multilingual-minilm-10-layers-int8"


def folder() -> Path:
    return cache_dir() / "multilingual-mpnet-8-layers-onnx"


def is_done() -> bool:
    return folder().is_dir()


def fetch(progress: Callable[[str], None]) -> None:
    # Beside the folder, so that a conversion that fails can be tried again without a download.
    source = Path(f"{folder()}.download")

    def fill(target: Path) -> None:
        progress("Downloading the language model (1.1 GB, once)…")
        downloads.download(MODEL, _FILES, _REVISION, into=source)
        progress("Preparing the language model…")
        _convert(source, target)
        for unused in source, cache_dir() / _EARLIER_MODEL:
            shutil.rmtree(unused, ignore_errors=True)
        (cache_dir() / f"{_EARLIER_MODEL}.lock").unlink(missing_ok=True)

    try:
        downloads.build_once(folder(), fill)
    except downloads.DownloadFailed as error:
        raise JournalError(
            f"Cannot download the language model ({error}). "
            "Check the connection and the free disk space, or set HF_ENDPOINT to a mirror."
        ) from None
    except OSError as error:
        raise JournalError(
            f"Cannot keep the language model in {cache_dir()}: {error.strerror}."
        ) from None


def _convert(source: Path, target: Path) -> None:
    # In a process of its own, all the memory that it takes is given back.
    done = subprocess.run(
        [sys.executable, "-P", "-m", "journal_bot.encoder.convert", source, target],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
    )
    if done.returncode:
        reason = (done.stderr.strip().splitlines() or ["out of memory?"])[-1]
        raise JournalError(f"Cannot prepare the language model: {reason}")
    shutil.copyfile(source / PIECES, target / PIECES)
