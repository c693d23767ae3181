"""What the network should answer for an example, and how far off it is."""

import numpy as np
import torch

from journal_bot.reading.labels import AFTER, CHOICES, EVIDENCE, FIELD_TAGS, VALUES
from journal_bot.reading.tokens import Tokens
from training.examples import ROLE_TAGS, VALUE_TAGS, Example

_USUAL_TOKENS = 20
_WEIGHTS = {
    "kind": 0.6,
    "says": 0.6,
    "asks": 0.5,
    "count": 0.3,
    "answer": 0.4,
    "patterns": 0.3,
    "areas": 0.15,
    "verdicts": 0.3,
    "fields": 1.6 / _USUAL_TOKENS,
    "values": 4 / _USUAL_TOKENS,
}
# How much of its story's label each text should claim. The rest is spread evenly, which is no
# evidence, so the sum over a story follows the texts that tell most.
_TELLS = {
    "patterns": {"entry": 0.8, "outcome": 0.7, "lesson": 0.95, "near": 0.8, "far": 0.8, "none": 0},
    "areas": {"entry": 0.95, "outcome": 0.7, "lesson": 0.4, "near": 0.8, "none": 0.7, "news": 0.7}
    | {"stream": 0.95, "paired decision": 0.95, "paired result": 0.7},
    "verdicts": {"entry": 0, "outcome": 0.95, "lesson": 0.5, "news": 0.9, "stream": 0.9}
    | {"paired result": 0.9},
}


def targets(example: Example, tokens: Tokens) -> dict[str, np.ndarray]:
    """For evidence, each label's share. Otherwise the right labels: all, where none is known."""
    found = {
        name: np.isin(labels, example.choices.get(name, labels)) for name, labels in CHOICES.items()
    }
    fields = np.zeros(len(tokens.spans), int)
    values = np.tile([True, *(tag not in example.values for tag in VALUE_TAGS)], (len(fields), 1))
    for tag, start, end in example.spans:
        if not (inside := tokens.within((start, end))):
            continue
        if tag in ROLE_TAGS:
            fields[inside] = 2 + 2 * ROLE_TAGS.index(tag)
            fields[inside[0]] -= 1
        else:
            values[inside] = np.arange(len(VALUES)) == 1 + VALUE_TAGS.index(tag)
    fields[1:][(fields[1:] == 0) & (fields[:-1] > 0)] = AFTER
    found["fields"] = np.eye(FIELD_TAGS, dtype=bool)[fields] | (not example.places)
    return found | {"values": values} | {name: _shares(example, name) for name in EVIDENCE}


def _shares(example: Example, name: str) -> np.ndarray:
    labels, tells = EVIDENCE[name], _TELLS[name].get(example.source)
    shares = np.zeros(len(labels), np.float32)
    if not example.labels.get(name) or tells is None:
        return shares
    for rank, label in enumerate(example.labels[name]):
        shares[labels.index(label)] = 1 / (1 + rank)
    return tells * shares / shares.sum() + (1 - tells) / len(labels)


def loss(scores: dict[str, torch.Tensor], batch: list[dict[str, np.ndarray]]) -> torch.Tensor:
    """Summed over the batch."""
    total = torch.zeros(())
    for name, weight in _WEIGHTS.items():
        wanted = torch.from_numpy(np.stack([each[name] for each in batch]))
        chances = scores[name].float().log_softmax(-1)
        if name in EVIDENCE:
            total = total - weight * (chances * wanted).sum()
        else:
            total = total - weight * chances.masked_fill(~wanted, -1e4).logsumexp(-1).sum()
    return total
