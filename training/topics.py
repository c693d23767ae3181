"""Teaches the encoder what a text is about: news lies near its decision, as the teacher has it."""

import random
from collections.abc import Iterator, Sequence

import numpy as np
import torch
from torch import nn
from torch.nn.functional import cross_entropy, normalize

from journal_bot.encoder.files import WIDTH
from journal_bot.reading.tokens import Floats
from training.states import States
from training.stories import Told
from training.teacher import imitation
from training.tuning import LaterLayers

_PAIRS = 32
_SHARPNESS = 20
_TAUGHT = 8  # the weight of the teacher, beside that of the pairs


class Topics:
    """Its axes only guide the tuning. Those that are shipped are fitted afterwards."""

    def __init__(
        self, writers: list[list[Told]], meanings: dict[str, Floats], states: States
    ) -> None:
        self._writers, self._meanings, self._states = writers, meanings, states
        pooled = states.pool(list(meanings))
        axes = imitation(pooled, np.stack(list(meanings.values())))
        self._mean = torch.tensor(pooled.mean(axis=0))
        self.axes = nn.Parameter(torch.tensor(axes / axes.std()))

    def epoch(self, chance: random.Random) -> Iterator[list[str]]:
        """Decisions and their news in turn. A writer's stay together, as in a journal."""
        writers = chance.sample(self._writers, len(self._writers))
        texts = [t for own in writers for entry, news in own for t in (entry, chance.choice(news))]
        return (texts[at : at + 2 * _PAIRS] for at in range(0, len(texts), 2 * _PAIRS))

    def pair_loss(self, texts: Sequence[str], layers: LaterLayers) -> torch.Tensor:
        early = [self._states.encoded(text).states[:, :WIDTH] for text in texts]
        states = layers(torch.from_numpy(np.concatenate(early)).float(), [*map(len, early)])
        topics = self._topics(texts, states)
        scores, right = _SHARPNESS * topics[1::2] @ topics[::2].T, torch.arange(len(texts) // 2)
        paired = (cross_entropy(scores, right) + cross_entropy(scores.T, right)) / 2
        return paired + self._from_teacher(texts, topics)

    def teacher_loss(self, texts: Sequence[str], states: torch.Tensor) -> torch.Tensor:
        return self._from_teacher(texts, self._topics(texts, states))

    def _topics(self, texts: Sequence[str], states: torch.Tensor) -> torch.Tensor:
        weights = (torch.tensor(self._states.encoded(text).weights)[None] for text in texts)
        pooled = normalize(torch.block_diag(*weights) @ states)
        return normalize((pooled - self._mean) @ self.axes)

    def _from_teacher(self, texts: Sequence[str], topics: torch.Tensor) -> torch.Tensor:
        unknown = np.zeros(topics.shape[1], np.float32)
        wanted = torch.from_numpy(np.stack([self._meanings.get(text, unknown) for text in texts]))
        return _TAUGHT * (wanted * (wanted - topics)).sum() / len(texts)
