"""A script: turns the hub's BERT weights in SOURCE into an int8 CTranslate2 model in TARGET."""

import json
import sys
from pathlib import Path
from typing import Any

import numpy as np
from ctranslate2.specs import common_spec, transformer_spec
from safetensors.numpy import load_file

# Of twelve. The last two are specialised in paraphrase, and match situations to lessons worse.
LAYERS = 10


def convert(source: Path, target: Path) -> None:
    weights = load_file(source / "model.safetensors")
    config = json.loads((source / "config.json").read_bytes())

    def set_norm(spec: Any, name: str) -> None:
        spec.gamma, spec.beta = weights[f"{name}.weight"], weights[f"{name}.bias"]

    def set_linear(spec: Any, *names: str) -> None:
        spec.weight = np.concatenate([weights[f"{name}.weight"] for name in names])
        spec.bias = np.concatenate([weights[f"{name}.bias"] for name in names])

    encoder = transformer_spec.TransformerEncoderSpec(
        LAYERS,
        config["num_attention_heads"],
        pre_norm=False,
        activation=common_spec.Activation.GELU,
        layernorm_embedding=True,
        num_source_embeddings=2,
        embeddings_merge=common_spec.EmbeddingsMerge.ADD,
    )
    encoder.scale_embeddings = False
    encoder.embeddings[0].weight = weights["embeddings.word_embeddings.weight"]
    encoder.embeddings[1].weight = weights["embeddings.token_type_embeddings.weight"]
    encoder.position_encodings.encodings = weights["embeddings.position_embeddings.weight"]
    set_norm(encoder.layernorm_embedding, "embeddings.LayerNorm")
    for number, layer in enumerate(encoder.layer):
        at, attention = f"encoder.layer.{number}", layer.self_attention
        parts = (f"{at}.attention.self.{part}" for part in ("query", "key", "value"))
        set_linear(attention.linear[0], *parts)
        set_linear(attention.linear[1], f"{at}.attention.output.dense")
        set_norm(attention.layer_norm, f"{at}.attention.output.LayerNorm")
        set_linear(layer.ffn.linear_0, f"{at}.intermediate.dense")
        set_linear(layer.ffn.linear_1, f"{at}.output.dense")
        set_norm(layer.ffn.layer_norm, f"{at}.output.LayerNorm")

    model = transformer_spec.TransformerEncoderModelSpec(encoder)
    model.register_vocabulary([str(id) for id in range(config["vocab_size"])])
    model.config.unk_token, model.config.layer_norm_epsilon = "3", config["layer_norm_eps"]
    model.validate()
    model.optimize(quantization="int8")
    model.save(str(target))
    # The encoder is given ids, so a quarter of a million token names would only take up memory.
    (target / "vocabulary.json").write_text(json.dumps(["0", "1", "2", "3"]))


if __name__ == "__main__":
    convert(Path(sys.argv[1]), Path(sys.argv[2]))
