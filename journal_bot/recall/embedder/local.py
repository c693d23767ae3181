"""Vectors from the pass of the encoder that also reads the text."""

from collections.abc import Sequence

import numpy as np

from journal_bot import encoder
from journal_bot.reading import reader
from journal_bot.recall.embedder.vectors import Vectors, unit


class LocalEmbedder:
    def __init__(self) -> None:
        self._encoder = encoder.load()

    def as_sent(self, text: str) -> str:
        return text

    def embed(self, texts: Sequence[str]) -> Vectors:
        # Half of all entries say "70% sure, check in two weeks", which makes none of them alike.
        pooled = [self._encoder.encode(text).pooled(reader.bookkeeping(text)) for text in texts]
        return unit(np.stack(pooled))
