"""A text's tokens with their states: all of a short text, the start and end of a long one."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from journal_bot.encoder.model import MOST_CHARACTERS, MOST_TOKENS, Encoded, Encoder
from journal_bot.reading.reading import Span

Floats = NDArray[np.float32]
_LAST_TOKENS = MOST_TOKENS // 2


@dataclass(frozen=True)
class Tokens:
    text: str
    spans: list[Span]  # without spaces, so some are empty
    states: Floats
    weights: Floats
    is_mark: NDArray[np.bool_]  # stands at either end of a window, and for no words
    starts_line: NDArray[np.bool_]  # the encoder takes a line break for a space

    @classmethod
    def of(cls, text: str, windows: list[tuple[int, Encoded]]) -> "Tokens":
        """From each window's place in the text, and its pass."""
        spans, is_mark, starts_line = [], [], []
        for offset, encoded in windows:
            is_mark += [True, *[False] * (len(encoded.spans) - 2), True]
            for start, end in (encoded.spans + offset).tolist():
                spans.append((end - len(text[start:end].lstrip()), end))
                starts_line.append("\n" in text[start:end])
        states = np.concatenate([encoded.states for _, encoded in windows])
        weights = np.concatenate([encoded.weights for _, encoded in windows])
        return cls(text, spans, states, weights, np.array(is_mark), np.array(starts_line))

    def within(self, span: Span) -> list[int]:
        """The tokens that have any of these characters."""
        start, end = span
        return [
            at
            for at, (first, last) in enumerate(self.spans)
            if first < end and last > start and not self.is_mark[at]
        ]


def encode(encoder: Encoder, text: str) -> Tokens:
    first = encoder.encode(text)
    windows, read_to = [(0, first)], int(first.spans[-1, 1])
    start = max(read_to, len(text) - MOST_CHARACTERS)
    if rest := encoder.split(text[start:])[1]:
        start += rest[-_LAST_TOKENS:][0][0]
        windows.append((start, encoder.encode(text[start:])))
    return Tokens.of(text, windows)
