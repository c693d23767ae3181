"""The encoder's later layers in torch, with the low-rank corrections that are trained."""

import numpy as np
import onnx
import torch
from onnx import numpy_helper
from torch import nn
from torch.nn.functional import gelu, layer_norm, linear

from journal_bot.encoder import download
from journal_bot.encoder.files import EARLY_LAYERS, GRAPH, LAYERS, TUNED, WIDTH

IS_QUICK = torch.cpu._is_avx512_bf16_supported()
PRECISION = torch.bfloat16 if IS_QUICK else torch.float32
_RANK = 16
_HEADS = 12


class LaterLayers(nn.Module):
    """Before any training, the corrections are zero."""

    def __init__(self) -> None:
        super().__init__()
        graph = onnx.load(download.folder() / GRAPH).graph
        given = {each.name: torch.tensor(numpy_helper.to_array(each)) for each in graph.initializer}
        self._layers = [f"encoder.layer.{number}" for number in range(EARLY_LAYERS, LAYERS)]
        self._fixed = {}
        for name, array in given.items():
            part, _, sort = name.rpartition(".")
            if sort == "values":
                weight = (array.float() - 128) * given[f"{part}.scales"][..., None]
                self._fixed[f"{part}.weight"] = weight.flatten(1).to(PRECISION)
            elif sort in ("weight", "bias"):
                self._fixed[name] = array if "LayerNorm" in name else array.to(PRECISION)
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

    @torch.autocast("cpu", torch.bfloat16, enabled=IS_QUICK)
    def forward(self, x: torch.Tensor, lengths: list[int]) -> torch.Tensor:
        """A row for each token of each text. Only attention sees them padded."""
        is_token = torch.arange(max(lengths)) < torch.tensor(lengths)[:, None]
        padding = torch.zeros(*is_token.shape, WIDTH, dtype=PRECISION)
        for layer in self._layers:
            query, key, value = (
                padding.index_put((is_token,), self._linear(x, f"{layer}.attention.self.{part}"))
                .unflatten(2, (_HEADS, -1))
                .transpose(1, 2)
                for part in ("query", "key", "value")
            )
            scores = query @ key.mT * (WIDTH // _HEADS) ** -0.5
            shares = scores.masked_fill(~is_token[:, None, None], -1e4).softmax(-1)
            mixed = (shares @ value).transpose(1, 2)[is_token].flatten(1)
            x = self._add(x, mixed, f"{layer}.attention.output")
            x = self._add(
                x, gelu(self._linear(x, f"{layer}.intermediate.dense")), f"{layer}.output"
            )
        return x.float()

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
