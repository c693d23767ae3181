"""A script: turns the hub's XLM-RoBERTa weights in SOURCE into an int8 ONNX graph in TARGET.

The token table, three quarters of the weights, goes into a file of its own, to be read by the row.
"""

import json
import shutil
import sys
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper
from safetensors import safe_open

from journal_bot.encoder.files import EARLY_LAYERS, GRAPH, LAYERS, ROW, TABLE, TUNED, WIDTH

_BLOCK = 128  # weights that share a scale
_ROWS_AT_ONCE = 8192


def _read(source: Path, name: str, rows: slice | None = None) -> NDArray[np.float32]:
    # Opened each time, so that the pages read before do not stay in memory.
    with safe_open(source / "model.safetensors", "numpy") as file:
        return np.array(file.get_slice(name)[rows] if rows else file.get_tensor(name))


def _int8(weights: NDArray[np.float32]) -> tuple[NDArray[Any], NDArray[np.float32]]:
    """Whole numbers from -127 to 127, and the scale of each run along the last axis."""
    scales = np.maximum(np.abs(weights).max(axis=-1), 1e-8) / 127
    return np.rint(weights / scales[..., None]), scales


def _write_table(source: Path, target: Path, tokens: int) -> None:
    with (target / TABLE).open("wb") as file:
        for start in range(0, tokens, _ROWS_AT_ONCE):
            some = slice(start, min(start + _ROWS_AT_ONCE, tokens))
            weights = _read(source, "embeddings.word_embeddings.weight", some)
            rows = np.zeros(len(weights), ROW)
            rows["values"], rows["scale"] = _int8(weights)
            file.write(rows.tobytes())


class _Graph:
    """Each method adds a step, and returns the name of its result."""

    def __init__(self, source: Path, config: dict[str, Any]) -> None:
        self._source, self._config = source, config
        self.steps: list[onnx.NodeProto] = []
        self.constants: list[TensorProto] = []
        self.inputs: list[onnx.ValueInfoProto] = []

    def given(self, name: str, *shape: int | None, kind: int = TensorProto.FLOAT) -> str:
        self.inputs.append(helper.make_tensor_value_info(name, kind, shape))
        return name

    def constant(self, values: Any, name: str = "") -> str:
        name = name or f"c{len(self.constants)}"
        self.constants.append(numpy_helper.from_array(np.array(values), name))
        return name

    def weights(self, name: str) -> str:
        return self.constant(_read(self._source, name), name)

    def step(self, operator: str, *inputs: str, name: str = "", **options: Any) -> str:
        name = name or f"s{len(self.steps)}"
        self.steps.append(helper.make_node(operator, inputs, [name], **options))
        return name

    def norm(self, x: str, name: str) -> str:
        both = self.weights(f"{name}.weight"), self.weights(f"{name}.bias")
        return self.step("LayerNormalization", x, *both, epsilon=self._config["layer_norm_eps"])

    def linear(self, x: str, name: str) -> str:
        weights = _read(self._source, f"{name}.weight")
        outputs, inputs = weights.shape
        values, scales = _int8(weights.reshape(outputs, -1, _BLOCK))
        product = self.step(
            "MatMulNBits",
            x,
            self.constant((values + 128).astype(np.uint8), f"{name}.values"),
            self.constant(scales, f"{name}.scales"),
            domain="com.microsoft",
            K=inputs,
            N=outputs,
            bits=8,
            block_size=_BLOCK,
            accuracy_level=4,  # int8 arithmetic
        )
        product = self.step("Add", product, self.weights(f"{name}.bias"))
        *_, layer, part = name.split(".", 3)
        if int(layer) < EARLY_LAYERS or part not in TUNED:
            return product
        few = self.step("MatMul", x, self.given(f"{name}.down", inputs, None))
        correction = self.step("MatMul", few, self.given(f"{name}.up", None, outputs))
        return self.step("Add", product, correction)

    def attention(self, x: str, name: str) -> str:
        heads = self._config["num_attention_heads"]
        by_head = self.constant([-1, heads, WIDTH // heads])

        def project(part: str, order: list[int]) -> str:
            split = self.step("Reshape", self.linear(x, f"{name}.self.{part}"), by_head)
            return self.step("Transpose", split, perm=order)

        scores = self.step("MatMul", project("query", [1, 0, 2]), project("key", [1, 2, 0]))
        scores = self.step("Mul", scores, self.constant(np.float32((WIDTH // heads) ** -0.5)))
        shares = self.step("Softmax", scores)
        mixed = self.step("MatMul", shares, project("value", [1, 0, 2]))
        mixed = self.step("Transpose", mixed, perm=[1, 0, 2])
        joined = self.step("Reshape", mixed, self.constant([-1, WIDTH]))
        return self.linear(joined, f"{name}.output.dense")

    def layer(self, x: str, name: str) -> str:
        x = self.step("Add", x, self.attention(x, f"{name}.attention"))
        x = self.norm(x, f"{name}.attention.output.LayerNorm")
        wide = self.step("Gelu", self.linear(x, f"{name}.intermediate.dense"))
        x = self.step("Add", x, self.linear(wide, f"{name}.output.dense"))
        return self.norm(x, f"{name}.output.LayerNorm")


def convert(source: Path, target: Path) -> None:
    config = json.loads((source / "config.json").read_bytes())
    _write_table(source, target, config["vocab_size"])

    graph = _Graph(source, config)
    # RoBERTa counts positions from two.
    positions = _read(source, "embeddings.position_embeddings.weight")[2:]
    positions += _read(source, "embeddings.token_type_embeddings.weight")
    places = graph.given("positions", None, kind=TensorProto.INT64)
    placed = graph.step("Gather", graph.constant(positions), places)
    x = graph.step("Add", graph.given("tokens", None, WIDTH), placed)
    after = [graph.norm(x, "embeddings.LayerNorm")]
    for number in range(LAYERS):
        after.append(graph.layer(after[-1], f"encoder.layer.{number}"))
    graph.step("Concat", after[EARLY_LAYERS], after[-1], axis=1, name="states")

    outputs = [helper.make_tensor_value_info("states", TensorProto.FLOAT, [None, 2 * WIDTH])]
    model = helper.make_model(
        helper.make_graph(graph.steps, "encoder", graph.inputs, outputs, graph.constants),
        opset_imports=[helper.make_opsetid("", 20), helper.make_opsetid("com.microsoft", 1)],
        ir_version=9,
    )
    onnx.save(model, target / GRAPH, save_as_external_data=True, location=f"{GRAPH}.data")
    shutil.copymode(target / TABLE, target / f"{GRAPH}.data")  # onnx makes it private


if __name__ == "__main__":
    convert(Path(sys.argv[1]), Path(sys.argv[2]))
