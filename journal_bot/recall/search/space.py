"""Turns entries and queries into vectors whose dot product says how well they fit."""

import hashlib
import math
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from zipfile import BadZipFile

import numpy as np

from journal_bot.errors import JournalError
from journal_bot.recall import embedder
from journal_bot.recall.embedder.vectors import Vectors, unit
from journal_bot.recall.search.documents import PASSAGE_BYTES, Document, passages
from journal_bot.recall.search.priors import Priors, fit_priors, read_themes
from journal_bot.settings import Settings, cache_dir
from journal_bot.shipped import DATA

LOCAL_PRIORS = DATA / "search" / "priors.npz"
BACKGROUND_SAMPLE = DATA / "search" / "background.jsonl"
EVERYDAY_SAMPLE = DATA / "search" / "everyday.txt"

_QUERY_PASSAGES = 4
_DETAIL_BYTES = 120  # of a long entry; in a full passage, the last sentence would be drowned


def _handicap(vectors: int) -> float:
    """Each further vector of a text is a further chance of a false match."""
    return 0.03 * math.log(min(vectors, 12))


def space_name(settings: Settings) -> str:
    """Changes with the embedder, and with a release that has refitted the priors."""
    source = BACKGROUND_SAMPLE if settings.embedding_model else LOCAL_PRIORS
    described = embedder.model_name(settings).encode() + source.read_bytes()
    return hashlib.sha256(described).hexdigest()[:16]


@dataclass(frozen=True)
class Placed:
    """A query's place in the space."""

    vectors: Vectors
    direction: Vectors  # to compare it with another query
    familiarity: float


class Space:
    """Raises JournalError whenever the embedder cannot answer."""

    def __init__(self, settings: Settings) -> None:
        self._model = embedder.load(settings)
        if settings.embedding_model:
            self._priors = self._own_priors(cache_dir() / f"priors-{space_name(settings)}.npz")
        else:
            self._priors = Priors.load(LOCAL_PRIORS)
        self.dimensions = self._priors.dimensions

    def of_query(self, text: str) -> Placed:
        """A vector for each passage; of a long text, for a few from its start to its end."""
        parts = self._passages(text, PASSAGE_BYTES) or ["…"]
        chosen = np.linspace(0, len(parts) - 1, min(len(parts), _QUERY_PASSAGES))
        directions = self._directions([parts[round(at)] for at in chosen])
        vectors = self._priors.as_queries(directions)
        vectors[:, -1] -= _handicap(len(vectors))
        return Placed(vectors, unit(directions.sum(axis=0)), self._priors.familiarity(directions))

    def of_document(self, document: Document) -> Vectors:
        """One vector for the whole, then one for each part that the whole could drown."""
        views = [self._passages(text) for text in (document.entry, *document.summaries)]
        views = [view for view in views if view] or [["…"]]
        details = [
            passage
            for text in ("\n".join(document.notes), *document.situations)
            for passage in self._passages(text)
        ]
        details += [passage for view in views if len(view) > 1 for passage in view]
        texts = list(dict.fromkeys([*(passage for view in views for passage in view), *details]))
        direction = dict(zip(texts, self._directions(texts), strict=True))

        each_view = unit(np.stack([np.sum([direction[p] for p in view], axis=0) for view in views]))
        whole = unit(each_view.sum(axis=0))
        parts = [direction[passage] + whole / 2 for passage in dict.fromkeys(details)]
        handicaps = np.array([0] + [_handicap(1 + len(parts))] * len(parts), np.float32)
        return self._priors.as_documents(unit(np.stack([whole, *parts])), handicaps)

    def _passages(self, text: str, size: int = _DETAIL_BYTES) -> list[str]:
        # Before it is cut up, so that no phone number or key is cut in two and missed.
        return passages(self._model.as_sent(text), size)

    def _directions(self, texts: Sequence[str]) -> Vectors:
        embedded = self._model.embed(texts)
        if embedded.shape[1] != len(self._priors.mean):
            raise JournalError("The embeddings endpoint now serves a different model.")
        return self._priors.directions(embedded)

    def _own_priors(self, path: Path) -> Priors:
        try:
            priors = Priors.load(path)
            if len(priors.mean) == self._model.embed(["…"]).shape[1]:
                return priors
        except (OSError, ValueError, EOFError, BadZipFile):
            pass
        everyday = EVERYDAY_SAMPLE.read_text(encoding="utf-8").splitlines()
        try:
            fit_priors(self._model, read_themes(BACKGROUND_SAMPLE), everyday).save(path)
        except OSError as error:
            raise JournalError(f"Cannot write to {path.parent}: {error.strerror}.") from None
        return Priors.load(path)
