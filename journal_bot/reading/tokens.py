"""A text's tokens with their states: all of a short text, the start and end of a long one."""

import re
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from journal_bot.encoder.model import MOST_CHARACTERS, Encoded, Encoder
from journal_bot.reading.reading import Span

Floats = NDArray[np.float32]
_LAST_TOKENS = 64
# Of scripts that set words apart by spaces, with their accents.
_LETTER = r"(?:[^\W\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff]|[\u0300-\u036f\u0900-\u0dff])"
_WORD = re.compile(rf"[$£€¥]?{_LETTER}(?:['’/-]?{_LETTER}|(?<=\d)[.,:](?=\d))*%?")
_LONGEST_WORD = 40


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

    @cached_property
    def continues_word(self) -> list[bool]:
        inside = [self._word_at(start)[0] < start for start, _ in self.spans]
        beside_mark = self.is_mark | np.roll(self.is_mark, 1)
        return list(inside & ~beside_mark)

    def whole_words(self, span: Span) -> Span:
        return self._word_at(span[0])[0], self._word_at(span[1])[1]

    def _word_at(self, place: int) -> Span:
        """The word that a cut here would break, or else the place itself."""
        for word in _WORD.finditer(self.text, max(place - _LONGEST_WORD, 0), place + _LONGEST_WORD):
            if word.end() > place:
                return word.span() if word.start() < place else (place, place)
        return place, place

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
