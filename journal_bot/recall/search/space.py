"""Turns entries and queries into vectors, whose parts say in which ways two texts are alike."""

import hashlib
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from journal_bot.encoder import download
from journal_bot.errors import JournalError
from journal_bot.reading import gist
from journal_bot.reading.gist import unit
from journal_bot.reading.labels import EVIDENCE
from journal_bot.reading.tokens import Floats
from journal_bot.recall import embedder
from journal_bot.recall.embedder.local import LocalEmbedder
from journal_bot.recall.search.background import BACKGROUND_SAMPLE, priors_for
from journal_bot.recall.search.documents import PASSAGE_BYTES, Document, passages
from journal_bot.recall.search.priors import Priors
from journal_bot.settings import Settings
from journal_bot.shipped import DATA

LOCAL_PRIORS = DATA / "search" / "priors.npz"
TOPIC_AXES, PATTERNS = 192, EVIDENCE["patterns"]
# The parts of a vector. The first is from the embedder, and the others from the local encoder.
_LOCAL = TOPIC_AXES + len(PATTERNS) + 1
PARTS = {
    "theme": slice(None, -_LOCAL),
    "topic": slice(-_LOCAL, -_LOCAL + TOPIC_AXES),
    "pattern": slice(-_LOCAL + TOPIC_AXES, -1),
    "own": slice(-1, None),  # a query's is 1, and so is that of a card that words its own pattern
}

_QUERY_PASSAGES = 4
_DETAIL_BYTES = 120  # of a long entry; in a full passage, the last sentence would be drowned
_SHORTEST_PLAN_BYTES = 24
_NAMED_PATTERN = 2  # the evidence that a card's own pattern counts for
# How much the entry, what happened and what it taught count toward each part.
_VIEWS = {"theme": (1, 0.3, 1.3), "topic": (1, 1, 0.5), "pattern": (0.7, 0.4, 1)}

Read = Callable[[Sequence[str]], tuple[Floats, Floats]]


def _handicap(vectors: int) -> float:
    """Each further vector of a text is a further chance of a false match."""
    return 0.03 * math.log(min(vectors, 12))


def space_name(settings: Settings) -> str:
    """Changes with the embedder, and with a release that has refitted search."""
    source = BACKGROUND_SAMPLE if settings.embedding_model else LOCAL_PRIORS
    has_patterns = not settings.embedding_model or download.is_done()
    return _digest(f"{embedder.model_name(settings)} {has_patterns}", source)


@cache
def _digest(described: str, source: Path) -> str:
    fitted = source.read_bytes() + gist.AXES.read_bytes()
    return hashlib.sha256(described.encode() + fitted).hexdigest()[:16]


@dataclass(frozen=True)
class Placed:
    """A query's place in the space."""

    vectors: Floats
    direction: Floats  # to compare it with another query
    familiarity: float

    @property
    def has_patterns(self) -> bool:
        return bool(self.vectors[0, PARTS["pattern"]].any())


class Space:
    """Raises JournalError whenever the embedder cannot answer."""

    def __init__(self, model: embedder.Embedder, priors: Priors, read: Read | None) -> None:
        self._model, self._priors, self._read = model, priors, read
        self.dimensions = priors.dimensions + _LOCAL

    @classmethod
    def open(cls, settings: Settings) -> "Space":
        if not settings.embedding_model:
            local = LocalEmbedder()
            return cls(local, Priors.load(LOCAL_PRIORS), local.read)
        model = embedder.load(settings)
        priors = priors_for(model, embedder.model_name(settings))
        return cls(model, priors, LocalEmbedder().read if download.is_done() else None)

    def of_query(self, text: str, subject: str | None = None) -> Placed:
        """A vector for each passage; of a long text, for a few from its start to its end."""
        pieces = self._passages(text, PASSAGE_BYTES) or ["…"]
        chosen = np.linspace(0, len(pieces) - 1, min(len(pieces), _QUERY_PASSAGES))
        pieces = [pieces[round(at)] for at in chosen]
        subjects = self._passages(subject, PASSAGE_BYTES)[:1] if subject else []
        parts = self._parts([*pieces, *subjects])
        if "pattern" in parts:  # a word or two is too little to show a trap
            parts["pattern"] *= min(len(text.encode()) / _SHORTEST_PLAN_BYTES, 1) ** 2
        if subjects:  # "what did I get wrong about" says little, but may hold a name or a verb
            parts = {name: rows[-1] + rows[:-1] / 2 for name, rows in parts.items()}
        themes = unit(parts["theme"])
        vectors = self._priors.as_queries(themes)
        vectors[:, -1] -= _handicap(len(vectors))
        whole = unit(themes.sum(axis=0))
        return Placed(
            self._joined(vectors, parts, own=True), whole, self._priors.familiarity(themes)
        )

    def of_documents(self, documents: Sequence[Document]) -> list[Floats]:
        """For each, one vector for the whole, then one for each part that the whole could drown."""
        views = [[*map(self._passages, each.views)] for each in documents]
        views = [own if any(own) else [["…"], [], []] for own in views]
        details = [
            [
                *(
                    p
                    for text in ("\n".join(each.notes), *each.situations)
                    for p in self._passages(text)
                ),
                *(passage for view in own if len(view) > 1 for passage in view),
            ]
            for each, own in zip(documents, views, strict=True)
        ]
        pieces = [*(view for own in views for view in own), *details]
        texts = list(dict.fromkeys(text for each in pieces for text in each))
        parts, row = self._parts(texts) if texts else {}, {t: at for at, t in enumerate(texts)}

        def rows(some: list[str]) -> list[int]:
            return [row[text] for text in dict.fromkeys(some)]

        return [
            self._of_document(each, parts, [*map(rows, own)], rows(more))
            for each, own, more in zip(documents, views, details, strict=True)
        ]

    def _of_document(
        self,
        document: Document,
        known: dict[str, Floats],
        views: list[list[int]],
        details: list[int],
    ) -> Floats:
        parts = {}
        for name, rows in known.items():
            scaled = (lambda evidence: evidence) if name == "pattern" else unit
            weighted = zip(_VIEWS[name], views, strict=True)
            means = [share * scaled(rows[view].mean(axis=0)) for share, view in weighted if view]
            whole = scaled(np.sum(means, axis=0))
            parts[name] = np.vstack([whole, rows[details] + whole / 2])
        if "pattern" in parts and document.pattern in PATTERNS:
            parts["pattern"][:, PATTERNS.index(document.pattern)] += _NAMED_PATTERN
        handicaps = np.array([0] + [_handicap(1 + len(details))] * len(details), np.float32)
        themes = self._priors.as_documents(unit(parts["theme"]), handicaps)
        return self._joined(themes, parts, own="pattern" in document.card and not document.pattern)

    def _joined(self, themes: Floats, parts: dict[str, Floats], own: bool) -> Floats:
        if "pattern" not in parts:
            return np.hstack([themes, np.zeros((len(themes), _LOCAL), np.float32)])
        odds = np.exp(parts["pattern"] - parts["pattern"].max(axis=1, keepdims=True))
        shares = odds / odds.sum(axis=1, keepdims=True)
        return np.hstack([themes, unit(parts["topic"]), shares, np.full_like(shares[:, :1], own)])

    def _passages(self, text: str, size: int = _DETAIL_BYTES) -> list[str]:
        # Before it is cut up, so that no phone number or key is cut in two and missed.
        return passages(self._model.as_sent(text), size) if text else []

    def _parts(self, texts: Sequence[str]) -> dict[str, Floats]:
        parts, embedded = {}, None
        if self._read:
            states, evidence = self._read(texts)
            parts = {"topic": gist.axes().topic(states), "pattern": evidence}
            embedded = states if self._priors.projection.size else None
        embedded = self._model.embed(texts) if embedded is None else embedded
        if embedded.shape[1] != len(self._priors.mean):
            raise JournalError("The embeddings endpoint now serves a different model.")
        return parts | {"theme": self._priors.directions(embedded)}
