"""Downloads a Whisper model and turns its safetensors into an int8 CTranslate2 model, once."""

import json
import shutil
from pathlib import Path
from typing import Any

import numpy as np
from ctranslate2.specs import WhisperSpec
from safetensors import safe_open
from tokenizers import Tokenizer

from journal_bot import downloads
from journal_bot.errors import JournalError

_USED_AS_THEY_ARE = ("tokenizer.json", "preprocessor_config.json")
_FILES = ("config.json", "generation_config.json", *_USED_AS_THEY_ARE, "model.safetensors")


def prepare(model: str, folder: Path) -> None:
    def fill(target: Path) -> None:
        source = downloads.download(model, _FILES)
        _convert(source).save(str(target))
        for name in _USED_AS_THEY_ARE:
            shutil.copyfile(source / name, target / name)

    try:
        downloads.build_once(folder, fill)
    except downloads.DownloadFailed as error:
        raise JournalError(
            f"the download failed ({error}). Check JOURNAL_TRANSCRIPTION_MODEL "
            "and the connection, or set HF_ENDPOINT to a mirror"
        ) from None


def _convert(source: Path) -> Any:
    config = json.loads((source / "config.json").read_bytes())
    generation = json.loads((source / "generation_config.json").read_bytes())
    spec = WhisperSpec(
        config["encoder_layers"],
        config["encoder_attention_heads"],
        config["decoder_layers"],
        config["decoder_attention_heads"],
    )
    _set_weights(spec, source / "model.safetensors")
    ids = Tokenizer.from_file(str(source / "tokenizer.json")).get_vocab()
    spec.register_vocabulary(sorted(ids, key=ids.__getitem__))
    spec.config.suppress_ids = generation["suppress_tokens"]
    spec.config.suppress_ids_begin = generation["begin_suppress_tokens"]
    spec.config.lang_ids = sorted(generation.get("lang_to_id", {}).values())
    spec.validate()
    spec.optimize(quantization="int8")
    return spec


def _set_weights(spec: Any, path: Path) -> None:
    weights: Any = safe_open(path, "numpy")

    def tensor(name: str) -> Any:
        if name.endswith("k_proj.bias"):  # Whisper's keys have none, but fused layers need one
            return np.zeros_like(tensor(name.replace("k_proj", "v_proj")))
        return weights.get_tensor(f"model.{name}").astype(np.float32, copy=False)

    def set_norm(norm: Any, name: str) -> None:
        norm.gamma, norm.beta = tensor(f"{name}.weight"), tensor(f"{name}.bias")

    def set_linear(linear: Any, *names: str) -> None:
        linear.weight = np.concatenate([tensor(f"{name}.weight") for name in names])
        linear.bias = np.concatenate([tensor(f"{name}.bias") for name in names])

    def set_attention(attention: Any, name: str, *fused: str) -> None:
        for linear, parts in zip(attention.linear[:-1], fused, strict=True):
            set_linear(linear, *(f"{name}.{part}_proj" for part in parts))
        set_linear(attention.linear[-1], f"{name}.out_proj")
        set_norm(attention.layer_norm, f"{name}_layer_norm")

    set_linear(spec.encoder.conv1, "encoder.conv1")
    set_linear(spec.encoder.conv2, "encoder.conv2")
    spec.decoder.embeddings.weight = tensor("decoder.embed_tokens.weight")
    spec.decoder.projection.weight = spec.decoder.embeddings.weight
    for side, stack in (("encoder", spec.encoder), ("decoder", spec.decoder)):
        stack.position_encodings.encodings = tensor(f"{side}.embed_positions.weight")
        set_norm(stack.layer_norm, f"{side}.layer_norm")
        for number, layer in enumerate(stack.layer):
            at = f"{side}.layers.{number}"
            set_attention(layer.self_attention, f"{at}.self_attn", "qkv")
            if side == "decoder":
                set_attention(layer.attention, f"{at}.encoder_attn", "q", "kv")
            set_linear(layer.ffn.linear_0, f"{at}.fc1")
            set_linear(layer.ffn.linear_1, f"{at}.fc2")
            set_norm(layer.ffn.layer_norm, f"{at}.final_layer_norm")
