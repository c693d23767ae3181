"""Fits data/search/ on the themes in this folder."""

import json
import random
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
from training.examples import read_examples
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


def with_bookkeeping(themes: list[Theme]) -> list[Theme]:
    """Each theme gets two of its situations again, with a confidence or a request to check.

    Their tokens are left out of a vector, but they colour the others. This shows the fit how.
    """
    chance = random.Random(0)
    values = [each for each in read_examples() if each.choices["says"] == ("values",)]
    values = [each for each in values if each.spans and each.source == "reply"]

    def again(text: str) -> str:
        fitting = [each.text for each in values if each.is_chinese != text.isascii()]
        return " ".join([text, *chance.sample(fitting, 2)])

    return [
        Theme(each.cards, [*each.situations, *map(again, chance.sample(each.situations, 2))])
        for each in themes
    ]


def texts_of(themes: list[Theme]) -> list[str]:
    cards = [card for theme in themes for card in theme.cards]
    return [
        *(text for theme in themes for text in theme.situations),
        *(text for card in cards for text in (card.entry, *card.summaries)),
    ]


def fit_search(states: States) -> None:
    written = [theme for path in THEMES for theme in read_themes(path)]
    themes = with_bookkeeping(written)
    everyday = (HERE / "everyday.txt").read_text(encoding="utf-8").splitlines()
    states.add([*texts_of(themes), *everyday])
    fit_priors(StoredEmbedder(states), themes, everyday, AXES).save(LOCAL_PRIORS)
    LOCAL_PRIORS.chmod(0o644)

    texts = list(everyday)
    for theme in written:
        texts += [*theme.situations, *(card.text for card in theme.cards)]
    counts = Counter(term for text in texts for term in terms(text))
    common = {term: count for term, count in sorted(counts.items()) if count > 1}
    COMMON_TERMS.write_text(json.dumps(common, ensure_ascii=False) + "\n", encoding="utf-8")

    # What an endpoint's model is fitted on: every text in it costs the user a little.
    lines = [line for path in THEMES for line in path.read_bytes().splitlines(keepends=True)]
    BACKGROUND_SAMPLE.write_bytes(b"".join(lines[::4]))
    EVERYDAY_SAMPLE.write_text("\n".join(everyday[::4]) + "\n", encoding="utf-8")
