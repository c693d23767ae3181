"""What a larger, English model knows of meaning: that grout goes with a tiler."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np

from journal_bot.reading.gist import unit
from journal_bot.reading.tokens import Floats
from training.examples import Example

MODEL = "sentence-transformers/all-mpnet-base-v2"
_RIDGE = 0.1


def meanings(examples: Iterable[Example], folder: Path) -> dict[str, Floats]:
    """For each text that is in English or has a translation. They are kept, to be made once."""
    english = {each.text: each.in_english for each in examples if each.in_english}
    kept, known = folder / "teacher.npz", {}
    if kept.exists():
        with np.load(kept) as saved:
            known = dict(zip(saved["texts"].tolist(), saved["vectors"], strict=True))
    if new := list(set(english.values()) - set(known)):
        known |= dict(zip(new, _embed(new), strict=True))
        np.savez(kept, texts=list(known), vectors=list(known.values()))
    vectors = np.stack([known[each] for each in english.values()])
    return dict(zip(english, unit(vectors - vectors.mean(axis=0)), strict=True))


def _embed(texts: list[str]) -> Floats:
    import torch
    from sentence_transformers import SentenceTransformer

    from training.tuning import PRECISION

    model = SentenceTransformer(MODEL).to(PRECISION)
    return model.encode(texts, convert_to_tensor=True).to(torch.float32).numpy()


def imitation(states: Floats, wanted: Floats) -> Floats:
    """The linear map from centred states that comes closest to the teacher's vectors."""
    states = states - states.mean(axis=0)
    ridge = _RIDGE * np.eye(states.shape[1], dtype=np.float32)
    return np.linalg.solve(states.T @ states + ridge, states.T @ wanted)
