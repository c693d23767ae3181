"""What a text is about, as a vector small enough to keep with its reading."""

import base64
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from journal_bot.encoder.model import Encoded
from journal_bot.reading.reading import Span
from journal_bot.reading.tokens import Floats, Tokens
from journal_bot.shipped import DATA

AXES = DATA / "search" / "axes.npz"


def pooled(tokens: Tokens, without: Sequence[Span]) -> Floats:
    return unit(Encoded(np.array(tokens.spans), tokens.states, tokens.weights).pooled(without))


def unit(vectors: Floats) -> Floats:
    """Each row at length one, so that a dot product is a cosine. Zeros stay zeros."""
    scaled: Floats = vectors / (np.linalg.norm(vectors, axis=-1, keepdims=True) + 1e-9)
    return scaled


@dataclass(frozen=True)
class Axes:
    """The ways in which stories differ, and an entry and the news of its result do not."""

    mean: Floats
    topics: Floats

    def topic(self, states: Floats) -> Floats:
        return unit((states - self.mean) @ self.topics)

    def pack(self, state: Floats) -> str:
        topic = self.topic(state)
        small = np.round(127 * topic / (np.abs(topic).max() or 1)).astype(np.int8)
        return self._stamp + base64.b64encode(small.tobytes()).decode()

    def unpack(self, gist: str) -> Floats | None:
        """None for one that was made on other axes."""
        if not gist.startswith(self._stamp):
            return None
        small = np.frombuffer(base64.b64decode(gist.removeprefix(self._stamp)), np.int8)
        return unit(small.astype(np.float32))

    @cached_property
    def _stamp(self) -> str:
        return f"{zlib.crc32(self.topics.tobytes()):08x}"


@cache
def axes() -> Axes:
    with np.load(AXES) as arrays:
        return Axes(**{name: array.astype(np.float32) for name, array in arrays.items()})
