"""Fits the reader's heads on the encoder as it is, then both together."""

import random
from collections import defaultdict

import numpy as np
import torch
from torch.nn.functional import cosine_similarity

from journal_bot.encoder.files import WIDTH
from journal_bot.reading.labels import PLACES
from training.examples import Example
from training.network import Network
from training.states import States
from training.targets import loss, targets
from training.topics import Topics
from training.tuning import IS_QUICK, LaterLayers

_BATCH = 32
_TUNING_RATE, _AXES_RATE = 1.5e-3, 5e-3
# Search pools the same states, so tuning pays for moving a text's mean state.
_STAY = 2.0
_PAIRED = 3.0  # the weight of a batch of decisions and their news
# The share of these that an epoch shows. They are many, and much alike.
_SHOWN = {"near": 0.35, "far": 0.35, "none": 0.45, "news": 0.5}
_SHOWN |= {"entry": 0.45, "outcome": 0.5, "lesson": 0.6, "stream": 0.65}
_SHOWN |= {"paired decision": 0.2, "paired result": 0.4}


def _times_shown(example: Example) -> float:
    """In an epoch. What is rare in the corpus and common in life is shown more."""
    says, kind = example.choices.get("says"), example.choices.get("kind")
    is_rare = example.source == "message" and kind != ("decision",) and kind != ("question",)
    if example.is_hard:
        return 4
    return 1.5 if is_rare or says == ("not-yet",) else _SHOWN.get(example.source, 1)


class Training:
    """To tune the encoder, `states` must be those that it has with no tuning."""

    def __init__(self, examples: list[Example], states: States) -> None:
        torch.manual_seed(0)
        self._chance = random.Random(0)
        self._examples = examples
        self._passes = [states.encoded(example.text) for example in examples]
        self._lines, self._targets = [], []
        for example in examples:
            tokens = states.tokens(example.text)
            self._lines.append(tokens.starts_line)
            self._targets.append(targets(example, tokens))
        self._turns = [self._chance.random() for _ in examples]
        sample = np.concatenate([each.states for each in self._passes[::20]])
        self.network = Network(torch.tensor(sample).float())

    def weights(self) -> dict[str, np.ndarray]:
        return {
            n: array.numpy().astype(np.float16) for n, array in self.network.state_dict().items()
        }

    def run(
        self,
        epochs: int,
        head_rate: float,
        layers: LaterLayers | None = None,
        topics: Topics | None = None,
    ) -> None:
        groups = [{"params": list(self.network.parameters()), "lr": head_rate}]
        if layers:
            groups.append({"params": list(layers.parameters()), "lr": _TUNING_RATE})
        pairs = []
        if topics:
            groups.append({"params": [topics.axes], "lr": _AXES_RATE, "weight_decay": 0})
            pairs = [texts for _ in range(epochs) for texts in topics.epoch(self._chance)]
        optimizer = torch.optim.AdamW(groups, weight_decay=0.1, fused=True)
        trained = [each for group in groups for each in group["params"]]
        batches = [batch for _ in range(epochs) for batch in self._epoch()]
        schedule = torch.optim.lr_scheduler.LambdaLR(
            optimizer, lambda step: min((step + 1) / 100, 1) * (1 - step / len(batches))
        )
        pairs_at = {1 + at * len(batches) // len(pairs): texts for at, texts in enumerate(pairs)}
        losses = []
        for step, batch in enumerate(batches, 1):
            optimizer.zero_grad()
            batch_loss = self._loss(batch, layers, topics) / _BATCH
            if step in pairs_at:
                batch_loss += _PAIRED * topics.pair_loss(pairs_at[step], layers)
            batch_loss.backward()
            torch.nn.utils.clip_grad_norm_(trained, 1, foreach=True)
            optimizer.step()
            schedule.step()
            losses.append(batch_loss.item())
            if step % 200 == 0:
                print(
                    f"Step {step} of {len(batches)}: loss {np.mean(losses[-200:]):.3f}", flush=True
                )

    def _loss(
        self, batch: list[int], layers: LaterLayers | None, topics: Topics | None
    ) -> torch.Tensor:
        states = torch.from_numpy(np.stack([self._passes[at].states for at in batch])).float()
        lines = torch.from_numpy(np.stack([self._lines[at] for at in batch]))
        places = torch.tensor([self._place(self._examples[at]) for at in batch])
        total = 0
        if layers:
            early, before = states.split(WIDTH, 2)
            after = layers(early.flatten(0, 1), [lines.shape[1]] * len(batch)).view(early.shape)
            usual = self.network.mean[WIDTH:]
            alike = cosine_similarity(after.mean(1) - usual, before.mean(1) - usual)
            total = _STAY * (1 - alike).sum()
            if topics:
                texts = [self._examples[at].text for at in batch]
                total += len(batch) * topics.teacher_loss(texts, after.flatten(0, 1))
            states = torch.cat([early, after], 2)
        with torch.autocast("cpu", torch.bfloat16, enabled=IS_QUICK):
            scores = self.network(states, lines, places)
        return total + loss(scores, [self._targets[at] for at in batch])

    def _place(self, example: Example) -> int:
        places = example.places or PLACES
        return PLACES.index(places[0] if self._chance.random() < 0.8 else places[-1])

    def _epoch(self) -> list[list[int]]:
        """Batches of texts with the same length, so that there is no padding."""
        by_length = defaultdict(list)
        for at, example in enumerate(self._examples):
            times, self._turns[at] = divmod(self._turns[at] + _times_shown(example), 1)
            by_length[len(self._lines[at])] += [at] * int(times)
        batches = []
        for same in by_length.values():
            self._chance.shuffle(same)
            count = -(-len(same) // _BATCH)
            batches += [same[start::count] for start in range(count)]
        return self._chance.sample(batches, len(batches))
