"""Fits the evidence, so that its sum over an entry and its answers picks the card's label."""

import numpy as np
import torch
from torch.nn.functional import cross_entropy

from journal_bot.reading.evidence import features
from training.examples import plain
from training.states import States

_VERDICTS = {"better": "better", "as expected": "same", "worse": "worse"}
_SHRINKAGE = {"patterns": 1e-4, "areas": 2e-4, "verdicts": 6e-4}
# Texts of a story that have its label on their own. The first three are also summed.
_TEXTS = ("entry", "outcome", "lesson", "near", "far", "none", "news")
_ALONE = {
    "patterns": ("entry", "outcome", "lesson", "near", "far"),
    "areas": ("entry", "near", "none", "news"),
    "verdicts": ("outcome", "news"),
}


def labels_of(story: dict) -> dict[str, list[str]]:
    """The best first."""
    return {
        "patterns": story["patterns"],
        "areas": [story["area"]] if "area" in story else [],
        "verdicts": [_VERDICTS[story["verdict"]]],
    }


def fit_evidence(stories: list[dict], states: States) -> dict[str, np.ndarray]:
    rows = {}
    for number, story in enumerate(stories):
        texts = story | dict(zip(("outcome", "lesson"), story["answers"], strict=False))
        for place, name in enumerate(_TEXTS):
            if name in texts:
                rows[number, place] = features(states.tokens(plain(texts[name])))
    known = np.stack(list(rows.values()))
    mean, spread = known.mean(axis=0), known.std(axis=0) * known.shape[1] ** 0.5
    inputs = torch.zeros(len(stories), len(_TEXTS), known.shape[1])
    inputs[tuple(torch.tensor(list(rows)).T)] = torch.from_numpy((known - mean) / spread)

    weights = {"mean": mean, "spread": spread}
    for name in _SHRINKAGE:
        right = [labels_of(story)[name] for story in stories]
        labels = sorted({label for each in right for label in each})
        shares = torch.zeros(len(stories), len(labels))
        for number, each in enumerate(right):
            for rank, label in enumerate(each):
                shares[number, labels.index(label)] = 1 / (1 + rank)
        has = shares.sum(1) > 0
        weight, bias = _fit(name, inputs[has], shares[has] / shares[has].sum(1, keepdim=True))
        weights |= {f"{name}.weight": weight, f"{name}.bias": bias, f"{name}.labels": labels}
    return {name: np.array(array) for name, array in weights.items()}


def _fit(name: str, inputs: torch.Tensor, shares: torch.Tensor) -> tuple[np.ndarray, np.ndarray]:
    weight = torch.zeros(inputs.shape[2], shares.shape[1] + 1, requires_grad=True)
    bias = torch.zeros(shares.shape[1] + 1, requires_grad=True)
    is_there = inputs.any(2, keepdim=True)
    optimizer = torch.optim.LBFGS([weight, bias], max_iter=40, line_search_fn="strong_wolfe")

    def loss() -> torch.Tensor:
        optimizer.zero_grad()
        outputs = inputs @ weight + bias
        evidence = outputs[..., :-1] * (1 + outputs[..., -1:].tanh()) * is_there
        total = cross_entropy(evidence[:, :3].sum(1), shares)
        total += _SHRINKAGE[name] * weight.square().sum()
        for text in _ALONE[name]:
            total += cross_entropy(evidence[:, _TEXTS.index(text)], shares) / 4
        total.backward()
        return total

    optimizer.step(loss)
    return weight.detach().numpy().astype(np.float16), bias.detach().numpy()
