"""Downloading a model from Hugging Face, and keeping what is made of it, once."""

import os
import shutil
from collections.abc import Callable, Sequence
from pathlib import Path


class DownloadFailed(Exception):
    """Its message is only the kind of error: the hub's own words may quote a token."""


def download(
    model: str, files: Sequence[str], revision: str | None = None, into: Path | None = None
) -> Path:
    """The folder that holds these files: `into`, or one in the hub's shared cache."""
    import huggingface_hub as hub
    from huggingface_hub import constants

    if os.environ.get("HF_ENDPOINT"):
        constants.HF_HUB_DISABLE_XET = True  # Xet would go past the mirror
    try:
        cached = [hub.try_to_load_from_cache(model, name, revision=revision) for name in files]
        if not all(isinstance(path, str) for path in cached):
            # This fails at once where there is no network; a download would keep retrying.
            hub.get_hf_file_metadata(hub.hf_hub_url(model, files[0], revision=revision), timeout=10)
        paths = [
            hub.hf_hub_download(model, name, revision=revision, local_dir=into) for name in files
        ]
    except Exception as error:  # the hub's client raises its own, its transport's and the OS's
        raise DownloadFailed(type(error).__name__) from None
    return Path(paths[0]).parent


def build_once(folder: Path, fill: Callable[[Path], None]) -> None:
    """The folder appears whole or not at all, however many processes want it at once."""
    from filelock import FileLock

    folder.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{folder}.lock"):
        if not folder.is_dir():
            unfinished = Path(f"{folder}.part")
            shutil.rmtree(unfinished, ignore_errors=True)
            unfinished.mkdir()
            fill(unfinished)
            unfinished.rename(folder)
