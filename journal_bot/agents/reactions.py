"""How likely a conversation is to have failed: by its ratings, or else by the user's reaction.

Two small heads read each of the user's messages: is it a request, and is it unhappy with the
answer before it? `python -m training.reactions` fits and measures them.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from journal_bot import encoder
from journal_bot.agents import topics
from journal_bot.agents.topics import Vector
from journal_bot.encoder.files import WIDTH
from journal_bot.shipped import DATA
from journal_bot.store.agents import FAILED_FROM
from journal_bot.store.spool import Exchange

HEADS = DATA / "agents" / "reactions.npz"
_OPENING, _ENDING = 3, 7  # the messages of a long conversation that are read
_LONGEST_MESSAGE = 300
_REMEMBERED = 2000  # many messages are just "thanks"
_NO_REACTION = 0.05


class Scored(NamedTuple):
    score: float
    turn: int  # the exchange that failed, if any did
    request: int  # the one that says what it was about
    topic: bytes


def encode(texts: Sequence[str]) -> list[Vector]:
    """The tone, which is much in the small words, and then the subject, which is not."""
    return [
        np.concatenate([each.states.mean(axis=0), each.pooled()])
        for each in encoder.load().encode_all(texts)
    ]


def tone(heads: Mapping[str, Vector], vector: Vector) -> Vector:
    scaled: Vector = ((vector - heads["mean"]) / heads["spread"])[..., :-WIDTH]
    return scaled


def subject(heads: Mapping[str, Vector], vector: Vector) -> Vector:
    centred = vector[-WIDTH:] - heads["usual_request"]
    unit: Vector = centred / np.linalg.norm(centred)
    return unit


def asked_again(heads: Mapping[str, Vector], vector: Vector, requests: list[Vector]) -> Vector:
    """How close a message is to an earlier request, in steps that a linear head can weigh."""
    closest = max((subject(heads, vector) @ subject(heads, each) for each in requests), default=0)
    return np.maximum(closest - np.array([0.3, 0.5, 0.7], np.float32), 0)


class Scorer:
    def __init__(self) -> None:
        self._heads = dict(np.load(HEADS))
        self._vectors: dict[str, Vector] = {}

    def score(self, conversations: Sequence[Sequence[Exchange]]) -> list[Scored]:
        """Several at a time, which keeps two cores busy."""
        messages = [_to_read(exchanges) for exchanges in conversations]
        if len(self._vectors) > _REMEMBERED:
            self._vectors.clear()
        new = list({text for each in messages for text in each.values()} - self._vectors.keys())
        self._vectors.update(zip(new, encode(new), strict=True))
        return [
            self._score(exchanges, {turn: self._vectors[text] for turn, text in texts.items()})
            for exchanges, texts in zip(conversations, messages, strict=True)
        ]

    def _score(self, exchanges: Sequence[Exchange], vectors: dict[int, Vector]) -> Scored:
        requests: list[int] = []
        chances: dict[int, float] = {}  # that each exchange failed
        for turn, vector in vectors.items():
            said = tone(self._heads, vector)
            if turn and not exchanges[turn - 1].liked:
                again = asked_again(self._heads, vector, [vectors[each] for each in requests])
                chances[turn - 1] = 0.01 + 0.98 * self._chance("unhappy", said, again)
            if chances.get(turn - 1, 0) < FAILED_FROM and self._chance("request", said) >= 0.5:
                requests.append(turn)

        # Later complaints tend to follow from the first.
        failed = next((turn for turn, chance in chances.items() if chance >= FAILED_FROM), None)
        score = max(chances.values(), default=_NO_REACTION)
        if (disliked := _first_disliked(exchanges)) is not None:
            # A rating of the whole conversation comes at its end, wherever it went wrong.
            score, failed = 1, disliked if failed is None else min(failed, disliked)
        elif exchanges[-1].liked:
            score, failed = 0, None
        about = [turn for turn in requests if turn <= (failed or 0)][-1:] or requests[:1] or [0]
        topic = topics.pack(subject(self._heads, vectors[about[0]]))
        return Scored(round(score, 4), failed or 0, about[0], topic)

    def _chance(self, head: str, *features: Vector) -> float:
        odds = self._heads[head] @ np.concatenate([*features, [1]])
        return float(1 + np.tanh(odds / 2)) / 2


def _first_disliked(exchanges: Sequence[Exchange]) -> int | None:
    return next((turn for turn, each in enumerate(exchanges) if each.liked is False), None)


def _to_read(exchanges: Sequence[Exchange]) -> dict[int, str]:
    """Nothing after a dislike is needed, nor more than the opening of what ended with a like."""
    disliked = _first_disliked(exchanges)
    turns = range(len(exchanges) if disliked is None else disliked + 1)
    ending = () if disliked is None and exchanges[-1].liked else turns[-_ENDING:]
    read = sorted({*turns[:_OPENING], *ending})
    return {turn: exchanges[turn].question[:_LONGEST_MESSAGE] for turn in read}
