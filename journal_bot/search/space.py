"""Where texts are compared."""

from collections.abc import Sequence

import numpy as np

from journal_bot import embedder
from journal_bot.embedder import Embedder
from journal_bot.embedder.vectors import Vectors, unit
from journal_bot.search.documents import Document, passages
from journal_bot.settings import Settings
from journal_bot.shipped import DATA

DIMENSIONS = 384


def space_name(settings: Settings) -> str:
    return embedder.model_name(settings)


class Space:
    def __init__(self, model: Embedder) -> None:
        self._model, self._mean = model, np.load(DATA / "search" / "mean.npy")

    def of_queries(self, texts: Sequence[str]) -> Vectors:
        return unit(self._model.embed(texts) - self._mean)

    def of_document(self, document: Document) -> Vectors:
        views = [document.entry, *document.card.values(), *document.notes, *document.situations]
        texts = [passage for view in views for passage in passages(view)] or ["-"]
        return unit(self.of_queries(texts).mean(axis=0, keepdims=True))


def open_space(settings: Settings) -> Space:
    return Space(embedder.load(settings))
