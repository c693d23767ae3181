"""An endpoint's priors, fitted on a sample of the background the first time that it is used."""

import hashlib
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from zipfile import BadZipFile

import numpy as np

from journal_bot.errors import JournalError
from journal_bot.reading.tokens import Floats
from journal_bot.recall.embedder import BATCH, Embedder
from journal_bot.recall.search.priors import Priors, fit_priors, read_themes, texts_of
from journal_bot.settings import cache_dir
from journal_bot.shipped import DATA

BACKGROUND_SAMPLE = DATA / "search" / "background.jsonl"
EVERYDAY_SAMPLE = DATA / "search" / "everyday.txt"
_UNREADABLE = (OSError, ValueError, EOFError, BadZipFile)


def priors_for(model: Embedder, name: str) -> Priors:
    sample = BACKGROUND_SAMPLE.read_bytes() + EVERYDAY_SAMPLE.read_bytes()
    path = cache_dir() / f"priors-{hashlib.sha256(name.encode() + sample).hexdigest()[:16]}.npz"
    with suppress(*_UNREADABLE):
        priors = Priors.load(path)
        if len(priors.mean) == model.embed(["…"]).shape[1]:
            return priors
    themes = read_themes(BACKGROUND_SAMPLE)
    everyday = EVERYDAY_SAMPLE.read_text(encoding="utf-8").splitlines()
    texts = list(dict.fromkeys([*texts_of(themes), *everyday]))
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        vectors = dict(zip(texts, _embed_all(model, texts, path.with_suffix(".npy")), strict=True))

        def embed(some: Sequence[str]) -> Floats:
            return np.stack([vectors[text] for text in some])

        fit_priors(embed, themes, everyday).save(path)
        path.with_suffix(".npy").unlink(missing_ok=True)
    except OSError as error:
        raise JournalError(f"Cannot write to {path.parent}: {error.strerror}.") from None
    return Priors.load(path)


def _embed_all(model: Embedder, texts: list[str], so_far: Path) -> list[Floats]:
    """A server with a rate limit takes several tries, so each goes on from the last."""
    done: list[Floats] = []
    with suppress(*_UNREADABLE):
        done = list(np.load(so_far))
    try:
        while len(done) < len(texts):
            more = model.embed(texts[len(done) : len(done) + BATCH])
            done = [] if done and len(done[0]) != more.shape[1] else [*done, *more]
    except JournalError:
        if done:
            np.save(so_far, done)
        raise
    return done
