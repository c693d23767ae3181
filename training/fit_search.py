"""Fits data/search/ on the themes in this folder and the stories of the corpus."""

import json
from collections import Counter
from pathlib import Path

import numpy as np

from journal_bot.reading import gist
from journal_bot.recall.search.background import BACKGROUND_SAMPLE, EVERYDAY_SAMPLE
from journal_bot.recall.search.priors import (
    Theme,
    discriminants,
    fit_priors,
    read_themes,
    texts_of,
)
from journal_bot.recall.search.rarity import COMMON_TERMS, COUNTED_IN
from journal_bot.recall.search.space import LOCAL_PRIORS, TOPIC_AXES, Space
from journal_bot.recall.search.terms import terms
from journal_bot.recall.weights import WEIGHTS, weights
from training import teacher
from training.examples import plain, rows, training_examples
from training.fit_news import fit_news
from training.fit_ranking import Journals, fit_ranking
from training.states import States
from training.stories import StoredEmbedder, by_writer, read_stories, told_by_writer

HERE = Path(__file__).parent
THEMES = [HERE / "home-and-life.jsonl", HERE / "work-and-money.jsonl"]
THEME_AXES = 126
_VOICE_AXES = 3


def fit_search(states: States, folder: Path) -> None:
    """Axes are fitted on what the reader was trained on, and weights on what neither has seen."""
    model, stories = StoredEmbedder(states), read_stories()
    themes = [theme for path in THEMES for theme in read_themes(path)]
    everyday = (HERE / "everyday.txt").read_text(encoding="utf-8").splitlines()
    states.add([*texts_of(themes), *everyday])
    _count_terms(themes, everyday)
    _fit_axes(states, _imitate_teacher(states, folder))

    unseen = [story for story in stories if story["held_out"]]
    seen_themes = [theme for number, theme in enumerate(themes) if number % 3]
    space = Space(
        model, fit_priors(model.embed, seen_themes, everyday[::2], THEME_AXES), model.read
    )
    fit_ranking(space, Journals(unseen, themes[::3], everyday[1::2]), states)
    fit_news(model, by_writer(row for row in rows("streams") if row["held_out"]))
    WEIGHTS.write_text(json.dumps(weights(), indent=1) + "\n", encoding="utf-8")
    fit_priors(model.embed, themes, everyday, THEME_AXES).save(LOCAL_PRIORS)
    LOCAL_PRIORS.chmod(0o644)

    # What an endpoint's model is fitted on: every text in it costs the user a little.
    lines = [line for path in THEMES for line in path.read_bytes().splitlines(keepends=True)]
    BACKGROUND_SAMPLE.write_bytes(b"".join(lines[::4]))
    EVERYDAY_SAMPLE.write_text("\n".join(everyday[::4]) + "\n", encoding="utf-8")


def _imitate_teacher(states: States, folder: Path) -> np.ndarray:
    meanings = teacher.meanings(training_examples(), folder)
    return teacher.imitation(states.pool(list(meanings)), np.stack(list(meanings.values())))


def _fit_axes(states: States, taught: np.ndarray) -> None:
    """A story's two texts also share their writer and language, which say nothing of its topic."""
    told = [[t for entry, news in own for t in (entry, news[0])] for own in told_by_writer()]
    states.add(text for own in told for text in own)
    writers = [states.pool(own) for own in told]
    mean, voices = np.concatenate(writers).mean(axis=0), np.stack([w.mean(axis=0) for w in writers])
    voiceless = np.concatenate([own - own.mean(axis=0) + mean for own in writers])
    pairs = list(voiceless.reshape(-1, 2, len(mean)))
    topics = discriminants(pairs, mean, TOPIC_AXES, shrink=1)
    ways = np.linalg.svd(voices - mean, full_matrices=False)[2][:_VOICE_AXES]
    topics -= ways.T @ ways @ topics
    # Side by side at like lengths, then cut to the ways in which texts differ most.
    texts = np.concatenate(writers) - mean
    both = np.hstack([each / np.linalg.norm(texts @ each) for each in (taught, topics)])
    topics = both @ np.linalg.svd(texts @ both, full_matrices=False)[2][:TOPIC_AXES].T
    topics /= np.abs(topics).max()
    np.savez(gist.AXES, mean=mean, topics=topics.astype(np.float16))
    gist.axes.cache_clear()


def _count_terms(themes: list[Theme], everyday: list[str]) -> None:
    texts = [*everyday, *(plain(row["text"]) for row in rows("messages") if not row["held_out"])]
    for row in rows("reviews"):
        texts += [] if row["held_out"] else [plain(" ".join([row["entry"], *row["answers"]]))]
    for theme in themes:
        texts += [*theme.situations, *(card.text for card in theme.cards)]
    counts = Counter(term for text in texts for term in terms(text))
    scaled = {term: round(count * COUNTED_IN / len(texts), 1) for term, count in counts.items()}
    common = {term: count for term, count in sorted(scaled.items()) if count > 1}
    COMMON_TERMS.write_text(json.dumps(common, ensure_ascii=False) + "\n", encoding="utf-8")
