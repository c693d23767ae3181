"""Text to vectors: a local model, or an OpenAI-compatible endpoint. Importing this is light."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Protocol

from journal_bot.encoder import download
from journal_bot.errors import JournalError
from journal_bot.settings import Settings

if TYPE_CHECKING:
    from journal_bot.reading.tokens import Floats

BATCH = 10  # the most texts that every common provider takes at once


class RateLimit(JournalError):
    def __init__(self, seconds: float) -> None:
        super().__init__("The embeddings endpoint gave no vectors (status 429).")
        self.seconds = seconds  # how long it asks to be left alone


class Embedder(Protocol):
    def as_sent(self, text: str) -> str:
        """The text without what this embedder may not see, or cannot leave out by itself."""

    def embed(self, texts: Sequence[str]) -> "Floats":
        """One unit vector for each short text. Raises JournalError if it cannot answer now."""


def model_name(settings: Settings) -> str:
    """Vectors can be compared only if they were made under the same name."""
    if settings.embedding_model:
        return f"{settings.embedding_model} at {settings.embedding_url or settings.openai_base_url}"
    return download.MODEL


def is_ready(settings: Settings) -> bool:
    return bool(settings.embedding_model) or download.is_done()


def prepare(settings: Settings, progress: Callable[[str], None]) -> None:
    """Fetch the local model if it is missing. Blocks; safe beside other processes.

    Reading needs it even where the settings name an endpoint for search.
    """
    if not download.is_done():
        download.fetch(progress)


def load(settings: Settings) -> Embedder:
    """The embedder, once it `is_ready`."""
    if settings.embedding_model:
        from journal_bot.recall.embedder.remote import RemoteEmbedder

        return RemoteEmbedder(settings)
    from journal_bot.recall.embedder.local import LocalEmbedder

    return LocalEmbedder()
