"""The multilingual MiniLM, on CTranslate2."""

from collections.abc import Sequence
from pathlib import Path

import ctranslate2
import numpy as np
import sentencepiece

from journal_bot.encoder.download import PIECES_FILE
from journal_bot.errors import JournalError
from journal_bot.recall.embedder.vectors import Vectors, unit

_START, _END, _UNKNOWN = 0, 2, 3
_MAX_TOKENS = 254
_HALF_WEIGHT_AT = 0.002  # a token this frequent counts half in the mean
_MARK_WEIGHT = 0.2


class LocalEmbedder:
    def __init__(self, folder: Path) -> None:
        try:
            self._pieces = sentencepiece.SentencePieceProcessor(str(folder / PIECES_FILE))
            self._encoder = ctranslate2.Encoder(str(folder), intra_threads=1)
        except (OSError, RuntimeError, ValueError):
            raise JournalError(f"The search model is damaged. Delete {folder}.") from None

    def as_sent(self, text: str) -> str:
        return text

    def embed(self, texts: Sequence[str]) -> Vectors:
        return unit(np.stack([self._pooled(text) for text in texts]))

    def _pooled(self, text: str) -> Vectors:
        pieces = self._pieces.encode(text)[:_MAX_TOKENS]
        # The model's ids are sentencepiece's plus one.
        ids = [_START, *(piece + 1 if piece else _UNKNOWN for piece in pieces), _END]
        states = np.array(self._encoder.forward_batch([ids]).last_hidden_state)[0]
        frequencies = np.exp([self._pieces.get_score(piece) for piece in pieces])
        weights = [_MARK_WEIGHT, *(_HALF_WEIGHT_AT / (_HALF_WEIGHT_AT + frequencies)), _MARK_WEIGHT]
        pooled: Vectors = np.array(weights, np.float32) @ states
        return pooled
