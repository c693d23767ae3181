"""Vectors from the pass of the encoder that also reads the text."""

from collections.abc import Sequence

import numpy as np

from journal_bot import encoder
from journal_bot.reading import reader
from journal_bot.reading.gist import pooled
from journal_bot.reading.heads import find_bookkeeping
from journal_bot.reading.tokens import Floats


class LocalEmbedder:
    def __init__(self) -> None:
        encoder.load()

    def as_sent(self, text: str) -> str:
        return text

    def embed(self, texts: Sequence[str]) -> Floats:
        return self.read(texts)[0]

    def read(self, texts: Sequence[str]) -> tuple[Floats, Floats]:
        """Each text's vector, and its evidence for each pattern."""
        vectors, evidence = [], []
        for tokens, scores in reader.scan_all(texts):
            # Half of all entries say "70% sure, check in two weeks", which makes none alike.
            vectors.append(pooled(tokens, find_bookkeeping(tokens, scores)))
            evidence.append(list(scores.evidence["patterns"].values()))
        return np.stack(vectors), np.array(evidence, np.float32)
