"""Fits which card a text calls for, how likely that is, and which cards teach one rule."""

import json
import random
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

import numpy as np

from journal_bot.recall.search import ranking, twins
from journal_bot.recall.search.documents import Document
from journal_bot.recall.search.priors import Theme
from journal_bot.recall.search.rarity import weigh_terms
from journal_bot.recall.search.space import Space
from journal_bot.recall.search.terms import terms
from journal_bot.recall.weights import weigh, weights
from training.choices import Choice, fit_choices
from training.examples import plain
from training.states import States
from training.stories import as_card, by_writer

QUESTIONS = json.loads((Path(__file__).parent / "questions.json").read_bytes())  # by entry
_OWN = ["own", "own theme", "own pattern"]
FEATURES = {
    "remind": {
        "words": ["exact", "words", "one"],
        "theme": ["theme", "familiarity", "exact", "one"],
        "all": ["theme", "topic", "pattern", *_OWN, "familiarity", "exact", "words", "one"],
    },
    "answer": {
        "words": ["share", "words", "one"],
        "theme": ["theme", "familiarity", "share", "words", "one"],
        "all": ["theme", "topic", "familiarity", "share", "words", "one"],
    },
}
_SIZES = (4, 12, 24, ranking.LARGEST_FITTED)


@dataclass(eq=False)
class Card:
    document: Document
    rule: str  # cards with the same one teach the same
    kin: set[str] = field(default_factory=set)  # cards that share one may or may not


@dataclass(frozen=True)
class Search:
    text: str
    journal: list[Card]
    wanted: Card | None  # it may be absent from the journal
    weight: float = 1
    by_rule: bool = True  # whether another card with the same rule would do

    @property
    def counts(self) -> float:
        """The smaller a journal, the more often none of its cards applies."""
        is_vain = self.wanted not in self.journal
        return self.weight * (max(_SIZES) / len(self.journal)) ** (0.5 * is_vain)

    def is_right(self, card: Card) -> bool:
        is_twin = self.by_rule and self.wanted is not None and card.rule == self.wanted.rule
        return is_twin or card is self.wanted

    def is_unclear(self, card: Card) -> bool:
        is_kin = self.by_rule and self.wanted is not None and bool(card.kin & self.wanted.kin)
        return is_kin and card is not self.wanted


def _story_card(story: dict) -> Card:
    rule = story.get("trap") or next(iter(story["patterns"]), story["entry"])
    return Card(as_card(story), rule, {rule, *story["patterns"]})


class Journals:
    """Searches in journals of several sizes, made of stories or of themes."""

    def __init__(self, stories: list[dict], themes: list[Theme], remarks: list[str]) -> None:
        self._chance, self._remarks = random.Random(0), remarks
        self._writers = [[(s, _story_card(s)) for s in own] for own in by_writer(stories)]
        self._themes = [
            (theme, [Card(card, f"theme {number}") for card in theme.cards])
            for number, theme in enumerate(themes)
        ]
        self.story_cards = [card for own in self._writers for _, card in own]
        self.theme_cards = [card for _, cards in self._themes for card in cards]

    def searches(self, job: str) -> Iterator[Search]:
        for own in self._writers:
            for story, card in own:
                for size in _SIZES:
                    yield from self._of_story(job, story, card, [each for _, each in own], size)
        for theme, cards in self._themes:
            for text in theme.situations:
                for size in self._chance.sample(_SIZES, 2):
                    rest = [
                        self._chance.choice(c) for other, c in self._themes if other is not theme
                    ]
                    card, rest = self._chance.choice(cards), self._some(rest, size - 1)
                    yield Search(text, [card, *rest], card, 1 if job == "remind" else 0.05)
                    yield Search(text, rest, card, 0.4 if job == "remind" else 0.02)
        for text in self._remarks:
            for cards in (self.theme_cards, self.story_cards):
                yield Search(text, self._some(cards, self._chance.choice(_SIZES)), None)

    def _of_story(
        self, job: str, story: dict, card: Card, own: list[Card], size: int
    ) -> Iterator[Search]:
        rest = self._some([each for each in own if each is not card], size - 1)
        rest += self._some([c for c in self.story_cards if c not in own], size - 1 - len(rest))
        keyword = self._keyword(card.document)
        if job == "remind":
            for name in ("near", "far"):
                yield Search(plain(story[name]), [card, *rest], card)
                yield Search(plain(story[name]), rest, card, 0.2)
            yield Search(plain(story["none"]), [card, *rest], None)
            yield Search(plain(story["none"]), self._some(self.theme_cards, size), None)
            yield Search(keyword, [card, *rest], card, 0.3)
            return
        # Whoever asks has one story in mind, and recalls some of it in other words.
        asked = {QUESTIONS.get(card.document.entry): 2, plain(story["news"]): 0.5, keyword: 0.5}
        for text in filter(None, asked):
            yield Search(text, [card, *rest], card, asked[text], by_rule=False)
            yield Search(text, rest, None, asked[text] / 4)

    def _keyword(self, document: Document) -> str:
        words = re.findall(r"[A-Za-z]{3,}|\d{3,}|[\u4e00-\u9fff]{2}", document.entry)
        words.sort(key=lambda word: -max(weigh_terms(word).values()))
        return random.Random(document.entry).choice(words[:3] or [document.entry])

    def _some(self, cards: list[Card], count: int) -> list[Card]:
        return self._chance.sample(cards, min(count, len(cards)))


def fit_ranking(space: Space, journals: Journals, states: States) -> None:
    """On stories and themes that the space was not fitted on."""
    cards = [*journals.story_cards, *journals.theme_cards]
    vectors = dict(zip(cards, space.of_documents([c.document for c in cards]), strict=True))
    own_terms = {card: terms(card.document.text) for card in cards}
    place, words = cache(space.of_query), cache(weigh_terms)
    for job in ("remind", "answer"):
        searches = list(journals.searches(job))
        states.add(each.text for each in searches)
        found = [
            ranking.features(
                words(each.text),
                place(each.text),
                [own_terms[card] for card in each.journal],
                [vectors[card] for card in each.journal],
            )
            for each in searches
        ]
        for basis, names in FEATURES[job].items():
            _fit(f"{job} by {basis}", names, searches, found)
    _fit_twins(space, journals)


def _fit(model: str, names: list[str], searches: list[Search], found: list) -> None:
    """First the order of the cards, then the chance that the first is right."""
    orders, firsts, plainly = [], [], []
    for search, features in zip(searches, found, strict=True):
        clear = np.array([not search.is_unclear(card) for card in search.journal])
        kept = {name: np.broadcast_to(features[name], len(clear))[clear] for name in names}
        right = np.array([card is search.wanted for card in search.journal])[clear]
        orders.append(Choice(kept, right, search.weight))
    weights()[model] = fit_choices(orders, names)
    for search, features in zip(searches, found, strict=True):
        scores = weigh(model, features)
        best = search.journal[scores.argmax()]
        if search.is_right(best) or not search.is_unclear(best):
            chance = ranking.chance_features(scores.max(), len(scores))
            firsts.append(Choice(chance, np.array([search.is_right(best)]), search.counts))
            plainly.append(firsts[-1]._replace(weight=search.weight))
    # In a larger journal, more cards only bring more false matches.
    chances, beyond = (fit_choices(each, ["score", "crowd", "one"]) for each in (firsts, plainly))
    weights()[f"{model}: chance"] = chances | {"beyond": beyond["crowd"]}


def _fit_twins(space: Space, journals: Journals) -> None:
    """Each pair by itself, as a card may have several twins."""
    pairs = []
    # Of a story's card, one other in twenty is a twin. A theme's has one in all.
    for cards, weight in (journals.story_cards, 1), (journals.theme_cards, 7):
        cards = [card for card in cards if card.document.views[2]]
        advice = space.of_documents([card.document.advice_alone for card in cards])
        stories = space.of_documents([card.document for card in cards])
        for at, card in enumerate(cards[:-1]):
            found = twins.twin_features(advice[at:], stories[at:])
            for row, other in enumerate(cards[at + 1 :]):
                is_twin = other.rule == card.rule
                if is_twin or not other.kin & card.kin:
                    own = {name: values[row] for name, values in found.items()}
                    pairs.append(Choice(own, np.array([is_twin]), weight if is_twin else 1))
    weights()["twin"] = fit_choices(pairs, list(pairs[0].features))
    is_twin = np.array([pair.right[0] for pair in pairs])
    odds = np.exp([weigh("twin", pair.features) for pair in pairs])
    offered = odds / (1 + odds) >= twins.SAME
    print(f"twins offered: {offered[is_twin].mean():.2f}; others: {offered[~is_twin].mean():.4f}")
