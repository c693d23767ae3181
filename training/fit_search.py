"""Fits data/search/ on the themes in this folder."""

import json
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from journal_bot.reading.heads import find_bookkeeping
from journal_bot.reading.network import Network
from journal_bot.recall.embedder.vectors import Vectors, unit
from journal_bot.recall.search.priors import Theme, fit_priors, read_themes
from journal_bot.recall.search.rarity import COMMON_TERMS
from journal_bot.recall.search.space import BACKGROUND_SAMPLE, EVERYDAY_SAMPLE, LOCAL_PRIORS
from journal_bot.recall.search.terms import terms
from training.states import States

HERE = Path(__file__).parent
THEMES = [HERE / "home-and-life.jsonl", HERE / "work-and-money.jsonl"]
AXES = 126  # with the two columns of bias, a vector has 128


class StoredEmbedder:
    """The local embedder, on stored states."""

    def __init__(self, states: States) -> None:
        self._states, self._network = states, Network.load()

    def as_sent(self, text: str) -> str:
        return text

    def embed(self, texts: Sequence[str]) -> Vectors:
        return unit(np.stack([self._pooled(text) for text in texts]))

    def _pooled(self, text: str) -> Vectors:
        tokens = self._states.tokens(text)
        without = find_bookkeeping(tokens, self._network.score(tokens))
        return self._states.encoded(text).pooled(without)


def texts_of(themes: list[Theme]) -> list[str]:
    cards = [card for theme in themes for card in theme.cards]
    return [
        *(text for theme in themes for text in theme.situations),
        *(text for card in cards for text in (card.entry, *card.summaries)),
    ]


def fit_search(states: States) -> None:
    themes = [theme for path in THEMES for theme in read_themes(path)]
    everyday = (HERE / "everyday.txt").read_text(encoding="utf-8").splitlines()
    states.add([*texts_of(themes), *everyday])
    fit_priors(StoredEmbedder(states), themes, everyday, AXES).save(LOCAL_PRIORS)
    LOCAL_PRIORS.chmod(0o644)

    texts = list(everyday)
    for theme in themes:
        texts += [*theme.situations, *(card.text for card in theme.cards)]
    counts = Counter(term for text in texts for term in terms(text))
    common = {term: count for term, count in sorted(counts.items()) if count > 1}
    COMMON_TERMS.write_text(json.dumps(common, ensure_ascii=False) + "\n", encoding="utf-8")

    # What an endpoint's model is fitted on: every text in it costs the user a little.
    lines = [line for path in THEMES for line in path.read_bytes().splitlines(keepends=True)]
    BACKGROUND_SAMPLE.write_bytes(b"".join(lines[::4]))
    EVERYDAY_SAMPLE.write_text("\n".join(everyday[::4]) + "\n", encoding="utf-8")
