"""What a conversation was about, as a short vector, and groups of conversations about the same."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from journal_bot.store.agents import Conversation

Vector = NDArray[np.float32]
WIDTH = 256
ALIKE = 0.25  # `training.reactions` prints how well this groups
_MOST_GROUPS = 1000
_EXAMPLES = 3


def unit(vectors: Vector) -> Vector:
    scaled: Vector = vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)
    return scaled


def in_bytes(vectors: Vector) -> NDArray[np.int8]:
    """Their directions, in a quarter of the space."""
    scaled: Vector = 127 * vectors / np.abs(vectors).max(axis=-1, keepdims=True)
    return scaled.round().astype(np.int8)


def unpack(topics: Sequence[bytes]) -> Vector:
    """Unit vectors. The mean of several gives, by a dot product, the mean likeness to them."""
    return unit(np.frombuffer(b"".join(topics), np.int8).reshape(-1, WIDTH).astype(np.float32))


@dataclass
class Group:
    entry_id: int | None = None  # if it already waits for the review
    members: list[int] = field(default_factory=list)
    examples: list[Conversation] = field(default_factory=list)  # the worst few
    weight: float = 0

    def take(self, members: list[int], examples: list[Conversation], weight: float) -> None:
        self.members += members
        self.examples = [*self.examples, *examples][:_EXAMPLES]
        self.weight += weight


class Groups:
    """Each failure joins the group that it is most like, or starts one."""

    def __init__(self) -> None:
        self.all: list[Group] = []
        self._sums = np.zeros((_MOST_GROUPS, WIDTH), np.float32)
        self._sizes = np.zeros(_MOST_GROUPS, np.float32)

    def resume(self, entry_id: int, topics: Sequence[bytes]) -> None:
        if topics and len(self.all) < _MOST_GROUPS // 2:
            self._sums[len(self.all)] = unpack(topics).sum(axis=0)
            self._sizes[len(self.all)] = len(topics)
            self.all.append(Group(entry_id))

    def add(self, failure: Conversation) -> None:
        [topic], count = unpack([failure.topic]), len(self.all)
        likeness = self._sums[:count] @ topic / self._sizes[:count]
        if count and likeness.max() >= ALIKE:
            index = int(likeness.argmax())
        elif count < _MOST_GROUPS:
            index = count
            self.all.append(Group())
        else:
            return  # it is left for a later run
        self._sums[index] += topic
        self._sizes[index] += 1
        self.all[index].take([failure.id], [failure], failure.score)

    def settled(self) -> list[Group]:
        """Two early failures may have started two groups that turn out to be alike."""
        kept: list[int] = []
        for index, group in enumerate(self.all):
            centres = self._sums[kept] / self._sizes[kept, None]
            likeness = centres @ self._sums[index] / self._sizes[index]
            if group.entry_id or not kept or likeness.max() < ALIKE:
                kept.append(index)
                continue
            into = kept[int(likeness.argmax())]
            self._sums[into] += self._sums[index]
            self._sizes[into] += self._sizes[index]
            self.all[into].take(group.members, group.examples, group.weight)
        return [self.all[index] for index in kept]
