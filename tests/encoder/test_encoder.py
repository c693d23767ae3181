"""The local model: getting it, and what one pass gives."""

import hashlib
import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from safetensors.numpy import save

from journal_bot import encoder
from journal_bot.encoder import download
from journal_bot.encoder.files import GRAPH, LAYERS, PIECES, TABLE, WIDTH
from journal_bot.encoder.model import MOST_TOKENS, Encoder
from journal_bot.errors import JournalError
from tests.support.loopback import Loopback, Request

pytestmark = pytest.mark.usefixtures("real_embedder")
TEXTS = ["Sold the car", "决定不续约，七成把握", "", "🙂", "word " * 2000]


def test_each_token_has_its_place_in_the_text():
    text = "ﬁne,  我决定\n70% \ud800 sure"
    encoded = encoder.load().encode(text)
    assert "".join(text[start:end] for start, end in encoded.spans) == text
    assert encoded.states.shape == (len(encoded.spans), 2 * WIDTH)


def test_a_text_is_encoded_once_and_only_recent_ones_are_kept():
    model = encoder.load()
    first = model.encode("Sold the bike")
    assert encoder.load().encode("Sold the bike") is first

    for number in range(5):
        assert len(model.encode(f"{number} {TEXTS[-1]}").spans) == MOST_TOKENS + 2
    assert model.encode("Sold the bike") is not first


def test_threads_and_batches_give_the_same_states():
    model = encoder.load()
    with ThreadPoolExecutor(4) as pool:
        threaded = list(pool.map(model.encode, TEXTS * 2))
    for one, other in zip(threaded, model.encode_all(TEXTS * 2), strict=True):
        assert np.array_equal(one.states, other.states)


@pytest.mark.parametrize("name", [GRAPH, f"{GRAPH}.data", PIECES, TABLE])
def test_a_file_cut_short_is_a_clear_error(tmp_path, name):
    for path in download.folder().iterdir():
        if path.name == name:
            with path.open("rb") as file:
                (tmp_path / name).write_bytes(file.read(1000))
        else:
            (tmp_path / path.name).symlink_to(path)
    with pytest.raises(JournalError, match="damaged"):
        Encoder(tmp_path, {})


class HubRequest(Request):
    do_HEAD = Request.do_GET


class Mirror(Loopback):
    """Serves a model of the right shape with few tokens, and offers it through Xet as well."""

    def __init__(self):
        super().__init__()
        self.RequestHandlerClass, self.asked = HubRequest, []
        shapes = {
            "embeddings.word_embeddings.weight": (10, WIDTH),
            "embeddings.position_embeddings.weight": (10, WIDTH),
            "embeddings.token_type_embeddings.weight": (1, WIDTH),
        }
        norms = ["embeddings.LayerNorm"]
        for layer in (f"encoder.layer.{number}" for number in range(LAYERS)):
            norms += [f"{layer}.attention.output.LayerNorm", f"{layer}.output.LayerNorm"]
            attention = ("self.query", "self.key", "self.value", "output.dense")
            for part in (
                *(f"attention.{n}" for n in attention),
                "intermediate.dense",
                "output.dense",
            ):
                shapes |= {f"{layer}.{part}.weight": (1, 128), f"{layer}.{part}.bias": (1,)}
        shapes |= {f"{norm}.{part}": (WIDTH,) for norm in norms for part in ("weight", "bias")}
        config = {"vocab_size": 10, "num_attention_heads": 12, "layer_norm_eps": 1e-5}
        self.files = {
            "config.json": json.dumps(config).encode(),
            PIECES: b"pieces",
            "model.safetensors": save({n: np.ones(s, np.float32) for n, s in shapes.items()}),
        }

    def serve(self, request):
        self.asked.append(request.path)
        name = request.path.rpartition("/")[2]
        if name not in self.files:
            return request.respond(404, b"")
        headers = {
            "ETag": hashlib.sha256(self.files[name]).hexdigest(),
            "X-Repo-Commit": request.path.split("/")[-2],
            "X-Xet-Hash": "0" * 64,
            "X-Xet-Refresh-Route": f"{self.url}/xet",
            "Content-Length": len(self.files[name]),
        }
        return request.respond(200, self.files[name] * (request.command == "GET"), **headers)


@pytest.mark.skipif(sys.platform != "linux", reason="moves the cache with XDG_CACHE_HOME")
def test_a_mirror_is_enough_and_only_the_converted_model_stays(tmp_path):
    cache = tmp_path / "journal-bot"
    (cache / "multilingual-minilm-10-layers-int8").mkdir(parents=True)
    env = {name: value for name, value in os.environ.items() if not name.startswith("HF_")}
    env |= {"XDG_CACHE_HOME": str(tmp_path), "HF_HOME": str(tmp_path / "hub")}
    script = "from journal_bot.encoder import download; download.fetch(print)"
    with Mirror() as mirror:
        subprocess.run(
            [sys.executable, "-c", script], env=env | {"HF_ENDPOINT": mirror.url}, check=True
        )

    assert not any("xet" in path for path in mirror.asked)
    assert [path.name for path in cache.iterdir() if path.is_dir()] == [download.folder().name]
    assert (cache / download.folder().name / GRAPH).exists()
    assert not list(tmp_path.rglob("*.safetensors"))
