"""The corpus's stories as small journals, and what the encoder and the reader make of a text."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from journal_bot.reading.gist import pooled
from journal_bot.reading.heads import find_bookkeeping
from journal_bot.reading.network import Network, Scores
from journal_bot.reading.tokens import Floats
from journal_bot.recall.search.documents import Document
from training.examples import plain, rows
from training.states import States

_FIELDS = {"d": "decision", "e": "expected", "a": "actual", "l": "lesson", "n": "action"}


class Told(NamedTuple):
    entry: str
    news: list[str]  # ways of telling how it went


def read_stories() -> list[dict]:
    return [row for row in rows("reviews") if "near" in row]


def by_writer(stories: Iterable[dict]) -> list[list[dict]]:
    journals = defaultdict(list)
    for story in stories:
        journals[story["folder"], story["writer"]].append(story)
    return list(journals.values())


def told_by_writer() -> list[list[Told]]:
    """Each training writer's decisions."""
    stories = [story for story in read_stories() if not story["held_out"]]
    writers = [
        [Told(plain(s["entry"]), [plain(s["news"]), plain(s["answers"][0])]) for s in own]
        for own in by_writer(stories)
    ]
    writers += [
        [Told(row["entry"], [row["news"]]) for row in own] for own in by_writer(rows("pairs"))
    ]
    for stream in by_writer(row for row in rows("streams") if not row["held_out"]):
        texts = {row["id"]: row["text"] for row in stream}
        writers.append(
            [Told(texts[row["about"]], [row["text"]]) for row in stream if "about" in row]
        )
    return writers


def as_card(story: dict) -> Document:
    """As a review would make it."""
    said = "\n".join([story["entry"], *story["answers"]])
    card = {
        name: plain(" ".join(found))
        for tag, name in _FIELDS.items()
        if (found := re.findall(f"<{tag}>(.*?)</{tag}>", said, re.DOTALL))
    }
    return Document(0, plain(story["entry"]), card)


class StoredEmbedder:
    """The local embedder, on stored states."""

    def __init__(self, states: States) -> None:
        self.states, self._network = states, Network.load()
        self._known: dict[str, tuple[Floats, Scores]] = {}

    def as_sent(self, text: str) -> str:
        return text

    def embed(self, texts: Sequence[str]) -> Floats:
        return self.read(texts)[0]

    def read(self, texts: Sequence[str]) -> tuple[Floats, Floats]:
        self.states.add(texts)
        evidence = [list(self.scores(text).evidence["patterns"].values()) for text in texts]
        return np.stack([self._known[text][0] for text in texts]), np.array(evidence, np.float32)

    def scores(self, text: str) -> Scores:
        if text not in self._known:
            tokens = self.states.tokens(text)
            scores = self._network.score(tokens)
            self._known[text] = pooled(tokens, find_bookkeeping(tokens, scores)), scores
        return self._known[text][1]
