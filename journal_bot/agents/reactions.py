"""How likely a conversation is to have failed: by its ratings, or else by the user's reaction.

Two small heads read each of the user's messages: is it a request, and is it unhappy with the
answer before it? `python -m training.reactions` fits and measures them.
"""

import zlib
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from journal_bot import encoder
from journal_bot.agents.topics import Vector, in_bytes, unit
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


class Message(NamedTuple):
    tone: Vector  # its likeness to each message that the heads were fitted on
    subject: Vector


def encode(texts: Sequence[str]) -> Vector:
    """For each, a mean in which the small words count, and one in which they hardly do."""
    encoded = encoder.load().encode_all(texts)
    means = [(each.states[:, WIDTH:].mean(axis=0), each.pooled()) for each in encoded]
    return np.array(means, np.float32).reshape(-1, 2, WIDTH)


def as_messages(heads: Mapping[str, Vector], encoded: Vector) -> list[Message]:
    plain, weighted = ((encoded - heads["mean"]) / heads["spread"]).swapaxes(0, 1)
    tones = np.exp(unit(plain) @ heads["examples"].T - 1)
    return list(map(Message, tones, unit(weighted @ heads["subjects"])))


def asked_again(message: Message, requests: list[Message]) -> Vector:
    """How close a message is to an earlier request, in steps that a linear head can weigh."""
    closest = max((message.subject @ each.subject for each in requests), default=0)
    return np.maximum(closest - np.array([0, 0.4, 0.6], np.float32), 0)


@cache
def _heads() -> dict[str, Vector]:
    with np.load(HEADS) as stored:
        heads = {name: array.astype(np.float32) for name, array in stored.items()}
    return heads | {"examples": unit(heads["examples"])}


@lru_cache(maxsize=_REMEMBERED)
def subject_of(text: str) -> Vector:
    return as_messages(_heads(), encode([text]))[0].subject


def _chance(head: str, *features: Vector) -> float:
    odds = _heads()[head] @ np.concatenate([*features, [1]])
    return float(1 + np.tanh(odds / 2)) / 2


class Scorer:
    def __init__(self) -> None:
        self._read: dict[str, Message] = {}
        self.version = zlib.crc32(HEADS.read_bytes())

    def score(self, conversations: Sequence[Sequence[Exchange]]) -> list[Scored]:
        """Several at a time, which keeps two cores busy."""
        wanted = [_to_read(exchanges) for exchanges in conversations]
        if len(self._read) > _REMEMBERED:
            self._read.clear()
        if new := list({text for each in wanted for text in each.values()} - self._read.keys()):
            self._read.update(zip(new, as_messages(_heads(), encode(new)), strict=True))
        return [
            self._score(exchanges, {turn: self._read[text] for turn, text in texts.items()})
            for exchanges, texts in zip(conversations, wanted, strict=True)
        ]

    def _score(self, exchanges: Sequence[Exchange], said: dict[int, Message]) -> Scored:
        requests: list[int] = []
        chances: dict[int, float] = {}  # that each exchange failed
        for turn, message in said.items():
            if turn and exchanges[turn - 1].liked:
                chances[turn - 1] = 0
            elif turn:
                again = asked_again(message, [said[each] for each in requests])
                chances[turn - 1] = 0.01 + 0.98 * _chance("unhappy", message.tone, again)
            is_unhappy = chances.get(turn - 1, 0) >= FAILED_FROM
            if not is_unhappy and _chance("request", message.tone) >= 0.5:
                requests.append(turn)

        # Later complaints tend to follow from the first.
        failed = next((turn for turn, chance in chances.items() if chance >= FAILED_FROM), None)
        score = max(chances.values(), default=_NO_REACTION)
        if (disliked := _first_disliked(exchanges)) is not None:
            # A bare rating at the end may be of the whole, wherever it went wrong.
            of_the_whole = disliked == len(exchanges) - 1 and not exchanges[-1].comment
            score, failed = 1, failed if of_the_whole and failed is not None else disliked
        elif exchanges[-1].liked:
            score, failed = 0, None
        about = [turn for turn in requests if turn <= (failed or 0)][-1:] or requests[:1] or [0]
        topic = in_bytes(said[about[0]].subject).tobytes()
        return Scored(round(score, 4), failed or 0, about[0], topic)


def _first_disliked(exchanges: Sequence[Exchange]) -> int | None:
    return next((turn for turn, each in enumerate(exchanges) if each.liked is False), None)


def _to_read(exchanges: Sequence[Exchange]) -> dict[int, str]:
    """Nothing after a dislike is needed, nor more than the opening of what ended with a like."""
    disliked = _first_disliked(exchanges)
    turns = range(len(exchanges) if disliked is None else disliked + 1)
    ending = () if disliked is None and exchanges[-1].liked else turns[-_ENDING:]
    read = sorted({*turns[:_OPENING], *ending})
    return {turn: exchanges[turn].question[:_LONGEST_MESSAGE] for turn in read}
