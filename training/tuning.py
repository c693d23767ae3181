"""The encoder's later layers in torch, with the low-rank corrections that are trained."""

import numpy as np
import onnx
import torch
from onnx import numpy_helper
from torch import nn
from torch.nn.functional import gelu, layer_norm, linear

from journal_bot.encoder import download
from journal_bot.encoder.files import EARLY_LAYERS, GRAPH, LAYERS, TUNED, WIDTH

_RANK = 16
_HEADS = 12


class LaterLayers(nn.Module):
    """Before any training, the corrections are zero."""

    def __init__(self, dtype: torch.dtype) -> None:
        super().__init__()
        graph = onnx.load(download.folder() / GRAPH).graph
        given = {each.name: torch.tensor(numpy_helper.to_array(each)) for each in graph.initializer}
        self._layers = [f"encoder.layer.{number}" for number in range(EARLY_LAYERS, LAYERS)]
        self._fixed = {}
        for name, array in given.items():
            part, _, sort = name.rpartition(".")
            if sort == "values":
                weight = (array.float() - 128) * given[f"{part}.scales"][..., None]
                self._fixed[f"{part}.weight"] = weight.flatten(1).to(dtype)
            elif sort in ("weight", "bias"):
                self._fixed[name] = array if "LayerNorm" in name else array.to(dtype)
        self._tuned = [f"{layer}.{part}" for layer in self._layers for part in TUNED]
        shapes = [self._fixed[f"{name}.weight"].shape for name in self._tuned]
        self.down = nn.ParameterList(torch.randn(n, _RANK) / n**0.5 for _, n in shapes)
        self.up = nn.ParameterList(torch.zeros(_RANK, n) for n, _ in shapes)

    def tuning(self) -> dict[str, np.ndarray]:
        return {
            f"{name}.{side}": matrix.detach().numpy().astype(np.float16)
            for side in ("down", "up")
            for name, matrix in zip(self._tuned, getattr(self, side), strict=True)
        }

    def forward(self, states: torch.Tensor) -> torch.Tensor:
        by_head = (*states.shape[:2], _HEADS, -1)
        x = states.flatten(0, 1)
        for layer in self._layers:
            query, key, value = (
                self._linear(x, f"{layer}.attention.self.{part}").view(by_head).transpose(1, 2)
                for part in ("query", "key", "value")
            )
            shares = (query @ key.mT * (WIDTH // _HEADS) ** -0.5).softmax(-1)
            mixed = (shares @ value).transpose(1, 2).reshape(-1, WIDTH)
            x = self._add(x, mixed, f"{layer}.attention.output")
            x = self._add(
                x, gelu(self._linear(x, f"{layer}.intermediate.dense")), f"{layer}.output"
            )
        return x.view(states.shape)

    def _add(self, x: torch.Tensor, more: torch.Tensor, name: str) -> torch.Tensor:
        weight, bias = (self._fixed[f"{name}.LayerNorm.{part}"] for part in ("weight", "bias"))
        return layer_norm(x + self._linear(more, f"{name}.dense"), [WIDTH], weight, bias)

    def _linear(self, x: torch.Tensor, name: str) -> torch.Tensor:
        weight = self._fixed[f"{name}.weight"]
        x = x.to(weight.dtype)
        product = linear(x, weight, self._fixed[f"{name}.bias"])
        if name not in self._tuned:
            return product
        at = self._tuned.index(name)
        return torch.addmm(product, x @ self.down[at], self.up[at])
