"""The reader's heads, in torch. journal_bot/reading/network.py runs the same ones in numpy."""

import torch
from torch import nn
from torch.nn.functional import dropout, relu

from journal_bot.encoder.files import WIDTH
from journal_bot.reading.labels import CHOICES, EVIDENCE, FIELD_TAGS, PLACES, VALUES

_WORDS, _CONTEXT, _HIDDEN, _LOOKS = 256, 128, 128, 2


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
        story = whole + 2 * WIDTH
        self.weigh = nn.ModuleDict({n: nn.Linear(story, len(c)) for n, c in EVIDENCE.items()})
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
        story = torch.cat([dropout(whole, 0.3), states.mean(1) / 2], 1)
        both = torch.cat([context, words], 2)
        return {
            **{name: head(whole) for name, head in self.choose.items()},
            **{name: head(story) for name, head in self.weigh.items()},
            "fields": self.field(relu(self.field_hidden(both) + self.places[place][:, None])),
            "values": self.value(relu(self.value_hidden(both))),
        }


def _drop_columns(rows: torch.Tensor, share: float) -> torch.Tensor:
    return rows * dropout(torch.ones(len(rows), 1, rows.shape[2]), share)
