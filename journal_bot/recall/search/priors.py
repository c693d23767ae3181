"""What is known of an embedder before a journal has a single card.

It is fitted on a background corpus of themes, each with cards and new situations that call for
them. Being fixed, it means the same in a journal of three cards as in one of thousands.
"""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import NamedTemporaryFile

import numpy as np

from journal_bot.reading.gist import unit
from journal_bot.reading.tokens import Floats
from journal_bot.recall.search.documents import Document

_NEIGHBOURS = 15
_SMALL_TALK_PENALTY = 0.2
# Scores are rescaled so that unrelated pairs have this median, and one in 200 is above zero.
_UNRELATED_MEDIAN = -0.4
_UNTRIED_MARGIN = 0.02  # the weights were fitted with the local model; others err toward silence


@dataclass(frozen=True)
class Theme:
    cards: list[Document]
    situations: list[str]


def read_themes(path: Path) -> list[Theme]:
    themes = map(json.loads, path.read_bytes().splitlines())
    return [
        Theme([Document(0, card.pop("entry"), card) for card in each["cards"]], each["situations"])
        for each in themes
    ]


def texts_of(themes: list[Theme]) -> list[str]:
    views = (view for theme in themes for card in theme.cards for view in card.views if view)
    return [*(text for theme in themes for text in theme.situations), *views]


@dataclass(frozen=True)
class Priors:
    mean: Floats
    projection: Floats  # empty where the embedder's own axes are kept
    cards: Floats  # the background, as directions
    situations: Floats
    small_talk: Floats  # the direction from decisions toward everyday remarks
    calibration: Floats  # a score's scale and offset, and the usual crowding of a query

    def directions(self, embedded: Floats) -> Floats:
        centred = embedded - self.mean
        return unit(centred @ self.projection if self.projection.size else centred)

    # Some texts are close to everything. Each side pays half of its closeness to the background.
    # The two extra columns make that, and the calibration, part of a plain dot product.

    def as_documents(self, directions: Floats, handicap: Floats | float = 0) -> Floats:
        bias = -_crowding(directions, self.situations) / 2 - handicap / self.calibration[0]
        return np.column_stack([directions, bias, np.ones_like(bias)])

    def as_queries(self, directions: Floats) -> Floats:
        scale, offset, _ = self.calibration
        bias = -_crowding(directions, self.cards) / 2 - offset
        bias -= _SMALL_TALK_PENALTY * (directions @ self.small_talk)
        queries: Floats = scale * np.column_stack([directions, np.ones_like(bias), bias])
        return queries

    def familiarity(self, directions: Floats) -> float:
        """Above zero for a topic that journals often have, below it for nonsense."""
        scale, _, usual = self.calibration
        return float(scale * (_crowding(directions, self.cards).max() - usual))

    @property
    def dimensions(self) -> int:
        return int(self.cards.shape[1]) + 2

    def save(self, path: Path) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        arrays = {name: array.astype(np.float16) for name, array in vars(self).items()}
        with NamedTemporaryFile(dir=path.parent, delete=False) as file:
            np.savez(file, **arrays)
        Path(file.name).replace(path)

    @classmethod
    def load(cls, path: Path) -> "Priors":
        with np.load(path) as arrays:
            return cls(**{name: array.astype(np.float32) for name, array in arrays.items()})


def fit_priors(
    embed: Callable[[Sequence[str]], Floats],
    themes: list[Theme],
    everyday: list[str],
    axes: int | None = None,
) -> Priors:
    """With `axes`, also learn that many directions in which themes differ."""
    situations = [embed(theme.situations) for theme in themes]
    views = [[embed([*filter(None, card.views)]) for card in theme.cards] for theme in themes]
    groups = [np.concatenate([own, *cards]) for own, cards in zip(situations, views, strict=True)]
    mean = np.concatenate(groups).mean(axis=0)
    nothing = np.zeros(0, np.float32)
    projection = discriminants(groups, mean, axes) if axes else nothing
    priors = Priors(mean, projection, nothing, nothing, nothing, np.array([1, 0, 0], np.float32))
    cards = [priors.directions(card).sum(axis=0) for theme in views for card in theme]
    decisions = priors.directions(np.concatenate(situations))
    remarks = priors.directions(embed(everyday))
    priors = replace(
        priors,
        cards=unit(np.stack(cards)),
        situations=decisions,
        small_talk=unit(remarks.mean(axis=0) - decisions.mean(axis=0)),
    )

    scores = priors.as_queries(priors.situations) @ priors.as_documents(priors.cards).T
    unrelated = np.not_equal.outer(
        [number for number, theme in enumerate(themes) for _ in theme.situations],
        [number for number, theme in enumerate(themes) for _ in theme.cards],
    )
    median, high = np.quantile(scores[unrelated], [0.5, 0.995])
    scale = _UNRELATED_MEDIAN / min(median - high, -0.01)
    offset = high if axes else high + _UNTRIED_MARGIN / scale
    usual = np.median(_crowding(decisions, priors.cards))
    return replace(priors, calibration=np.array([scale, offset, usual], np.float32))


def _crowding(directions: Floats, background: Floats) -> Floats:
    nearest: Floats = np.sort(directions @ background.T)[:, -_NEIGHBOURS:].mean(axis=1)
    return nearest


def discriminants(groups: list[Floats], mean: Floats, axes: int, shrink: float = 1) -> Floats:
    """Shrunk linear discriminants: play down wording and language, and play up the theme."""
    within = np.concatenate([group - group.mean(axis=0) for group in groups])
    noise, noise_axes = np.linalg.eigh(np.cov(within.T))
    whiten = noise_axes / np.sqrt(noise + shrink * noise.mean())
    centres = np.stack([group.mean(axis=0) - mean for group in groups]) @ whiten
    signal, signal_axes = np.linalg.eigh(np.cov(centres.T))
    weights = np.sqrt((signal + 0.3 * signal.mean()) / (signal + 3.3 * signal.mean()))
    projection: Floats = (whiten @ signal_axes * weights)[:, -axes:].astype(np.float32)
    return projection
