"""What the whole model, of which the encoder is the first two thirds, knows of a text's meaning."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from journal_bot.encoder import download
from journal_bot.reading.tokens import Floats

_RIDGE = 0.1


def embeddings(texts: Sequence[str], kept: Path) -> Floats:
    """Made once for these texts, which takes a few minutes."""
    if kept.exists():
        with np.load(kept) as saved:
            if saved["texts"].tolist() == list(texts):
                return saved["vectors"]
    import torch
    from sentence_transformers import SentenceTransformer

    from training.fit_reader import IS_QUICK

    model = SentenceTransformer(download.MODEL).to(torch.bfloat16 if IS_QUICK else torch.float32)
    made = model.encode(list(texts), convert_to_tensor=True, normalize_embeddings=True)
    np.savez(kept, texts=texts, vectors=(vectors := made.float().numpy()))
    return vectors


def imitation(states: Floats, wanted: Floats) -> Floats:
    """The linear map from centred states that comes closest to the teacher's vectors."""
    states, wanted = states - states.mean(axis=0), wanted - wanted.mean(axis=0)
    ridge = _RIDGE * np.eye(states.shape[1])
    return np.linalg.solve(states.T @ states + ridge, states.T @ wanted)
