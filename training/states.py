"""The encoder's pass over each training text, kept on disk so that it is made once."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np

from journal_bot.encoder.model import Encoded, Encoder
from journal_bot.reading.gist import unit
from journal_bot.reading.tokens import Floats, Tokens


class States:
    """Each run that meets new texts adds a pair of files: NUMBER.npz, and NUMBER.npy of states."""

    def __init__(self, folder: Path, encoder: Encoder) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self._folder, self._encoder = folder, encoder
        self._known: dict[str, Encoded] = {}
        for path in sorted(folder.glob("*.npz")):
            self._load(path)

    def add(self, texts: Iterable[str]) -> None:
        new = [text for text in dict.fromkeys(texts) if text not in self._known]
        if not new:
            return
        print(f"Encoding {len(new)} texts…", flush=True)
        passes = [
            (each.spans, each.weights, each.states.astype(np.float16))
            for each in self._encoder.encode_all(new)
        ]
        spans, weights, states = map(np.concatenate, zip(*passes, strict=True))
        path = self._folder / f"{len(list(self._folder.glob('*.npz')))}.npz"
        np.save(path.with_suffix(".npy"), states)
        ends = np.cumsum([len(each[0]) for each in passes])
        np.savez(path, texts=new, ends=ends, spans=spans, weights=weights)
        self._load(path)

    def encoded(self, text: str) -> Encoded:
        return self._known[text]

    def tokens(self, text: str) -> Tokens:
        return Tokens.of(text, [(0, self._known[text])])

    def pool(self, texts: Sequence[str]) -> Floats:
        """Quicker than the embedder, since it leaves the confidence and the day in."""
        self.add(texts)
        return unit(np.stack([self._known[text].pooled() for text in texts]))

    def _load(self, path: Path) -> None:
        states = np.asarray(np.load(path.with_suffix(".npy"), mmap_mode="r"))
        with np.load(path) as saved:
            texts, ends, spans, weights = (saved[n] for n in ("texts", "ends", "spans", "weights"))
        for text, start, end in zip(texts.tolist(), [0, *ends], ends, strict=False):
            self._known[text] = Encoded(spans[start:end], states[start:end], weights[start:end])
