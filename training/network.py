"""Fits the reader's network. journal_bot/reading/network.py runs the same one in numpy."""

import random
from collections import defaultdict
from collections.abc import Iterator

import numpy as np
import torch
from torch import nn
from torch.nn.functional import dropout, relu

from journal_bot.encoder.files import WIDTH
from journal_bot.reading.labels import CHOICES, FIELD_TAGS, PLACES, VALUES
from journal_bot.reading.tokens import Tokens
from training.examples import ROLE_TAGS, VALUE_TAGS, Example
from training.states import States

EPOCHS = 10
_WORDS, _CONTEXT, _HIDDEN, _LOOKS = 256, 128, 128, 2
_BATCH = 32
_LEARNING_RATE = 2e-3
_LOSS_WEIGHTS = {"kind": 0.5, "says": 0.5, "asks": 0.5, "count": 0.3, "fields": 1, "values": 3}


class Network(nn.Module):
    def __init__(self, sample: torch.Tensor) -> None:
        super().__init__()
        self.register_buffer("mean", sample.mean(0))
        self.register_buffer("spread", sample.std(0))
        self.project = nn.Linear(2 * WIDTH, _WORDS)
        self.line = nn.Parameter(torch.randn(_WORDS) / 2)
        self.lstm = nn.LSTM(_WORDS, _CONTEXT, batch_first=True, bidirectional=True)
        self.attend = nn.Linear(2 * _CONTEXT, _LOOKS)
        self.gist = nn.Linear(2 * WIDTH, _HIDDEN)
        whole = 2 * _CONTEXT * (_LOOKS + 1) + _HIDDEN
        self.choose = nn.ModuleDict({n: nn.Linear(whole, len(c)) for n, c in CHOICES.items()})
        self.field_hidden = nn.Linear(2 * _CONTEXT + _WORDS, _HIDDEN)
        self.places = nn.Parameter(torch.randn(len(PLACES), _HIDDEN) / 2)
        self.field = nn.Linear(_HIDDEN, FIELD_TAGS)
        self.value_hidden = nn.Linear(2 * _CONTEXT + _WORDS, _HIDDEN)
        self.value = nn.Linear(_HIDDEN, len(VALUES))

    def forward(self, states, starts_line, place) -> dict[str, torch.Tensor]:
        states = _drop_columns((states - self.mean) / self.spread, 0.25)
        # With some tokens hidden, their neighbours have to tell what they are.
        shown = torch.rand(*states.shape[:2], 1) > 0.05
        words = relu(self.project(states) * shown + starts_line[..., None] * self.line)
        words = dropout(words, 0.2)
        context = _drop_columns(self.lstm(words)[0], 0.2)
        looks = self.attend(context).softmax(1).transpose(1, 2) @ context
        gist = dropout(relu(self.gist(states.mean(1))), 0.3)
        whole = torch.cat([looks.flatten(1), context.amax(1), gist], 1)
        both = torch.cat([context, words], 2)
        return {
            **{name: head(whole) for name, head in self.choose.items()},
            "fields": self.field(relu(self.field_hidden(both) + self.places[place][:, None])),
            "values": self.value(relu(self.value_hidden(both))),
        }


def _drop_columns(rows: torch.Tensor, share: float) -> torch.Tensor:
    return rows * dropout(torch.ones(len(rows), 1, rows.shape[2]), share)


def _allowed(example: Example, tokens: Tokens) -> dict[str, np.ndarray]:
    """For each output, the labels that are right. Where nothing is known, all are."""
    allowed = {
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
    tags = np.eye(FIELD_TAGS, dtype=bool)[fields] | (not example.places)
    return allowed | {"fields": tags, "values": values}


def _batches(lengths: list[int], chance: random.Random) -> Iterator[list[int]]:
    """Of texts with the same length, so that there is no padding."""
    by_length = defaultdict(list)
    for at in chance.sample(range(len(lengths)), len(lengths)):
        by_length[lengths[at]].append(at)
    for same in by_length.values():
        count = -(-len(same) // _BATCH)
        yield from (same[start::count] for start in range(count))


def _place(example: Example, chance: random.Random) -> int:
    places = example.places or PLACES
    return PLACES.index(places[0] if chance.random() < 0.8 else places[-1])


def fit_network(examples: list[Example], states: States) -> dict[str, np.ndarray]:
    torch.manual_seed(0)
    chance = random.Random(0)
    rows, lines, allowed = [], [], []
    for example in examples:
        tokens = states.tokens(example.text)
        rows.append(states.encoded(example.text).states)
        lines.append(tokens.starts_line)
        allowed.append(_allowed(example, tokens))
    lengths = [len(each) for each in rows]
    network = Network(torch.tensor(np.concatenate(rows[::20])).float())
    optimizer = torch.optim.AdamW(network.parameters(), weight_decay=0.1, fused=True)
    steps = EPOCHS * len(list(_batches(lengths, chance)))
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, _LEARNING_RATE, steps, pct_start=0.1)
    is_quick = torch.cpu._is_avx512_bf16_supported()

    for epoch in range(EPOCHS):
        batches, total = list(_batches(lengths, chance)), 0.0
        for batch in chance.sample(batches, len(batches)):
            with torch.autocast("cpu", torch.bfloat16, enabled=is_quick):
                scores = network(
                    torch.from_numpy(np.stack([rows[at] for at in batch])).float(),
                    torch.from_numpy(np.stack([lines[at] for at in batch])),
                    torch.tensor([_place(examples[at], chance) for at in batch]),
                )
            loss = 0
            for name, weight in _LOSS_WEIGHTS.items():
                right = torch.from_numpy(np.stack([allowed[at][name] for at in batch]))
                chances = scores[name].float().log_softmax(-1).masked_fill(~right, -1e4)
                per_text = 20 if right.ndim == 3 else 1  # tokens, in a usual text
                loss -= weight * chances.logsumexp(-1).sum() / per_text / _BATCH
            optimizer.zero_grad()
            loss.backward()
            nn.utils.clip_grad_norm_(network.parameters(), 1, foreach=True)
            optimizer.step()
            schedule.step()
            total += loss.item()
        print(f"Epoch {epoch + 1} of {EPOCHS}: loss {total / len(batches):.3f}", flush=True)
    return {name: array.numpy().astype(np.float16) for name, array in network.state_dict().items()}
