"""The multilingual MiniLM, on CTranslate2."""

from collections.abc import Sequence
from pathlib import Path

import ctranslate2
import numpy as np
import sentencepiece

from journal_bot.embedder.download import PIECES_FILE
from journal_bot.embedder.vectors import Vectors, unit
from journal_bot.errors import JournalError

_START, _END, _UNKNOWN = 0, 2, 3
_MAX_TOKENS = 254


class LocalEmbedder:
    def __init__(self, folder: Path) -> None:
        try:
            self._pieces = sentencepiece.SentencePieceProcessor(str(folder / PIECES_FILE))
            self._encoder = ctranslate2.Encoder(str(folder), intra_threads=1)
        except (OSError, RuntimeError, ValueError):
            raise JournalError(f"The search model is damaged. Delete {folder}.") from None

    def embed(self, texts: Sequence[str]) -> Vectors:
        return unit(np.stack([self._pooled(text) for text in texts]))

    def _pooled(self, text: str) -> Vectors:
        # The model's ids are sentencepiece's plus one.
        ids = [id + 1 if id else _UNKNOWN for id in self._pieces.encode(text)[:_MAX_TOKENS]]
        output = self._encoder.forward_batch([[_START, *ids, _END]])
        pooled: Vectors = np.array(output.last_hidden_state)[0].mean(axis=0)
        return pooled
