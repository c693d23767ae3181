"""Getting the local model, and using an /embeddings endpoint in its place."""

import json
import math
import os
import subprocess
import sys
import zlib
from datetime import timedelta

import numpy as np
import pytest

from journal_bot.errors import JournalError
from journal_bot.recall import embedder
from journal_bot.recall.search.terms import terms
from journal_bot.settings import Settings
from tests.support.loopback import Loopback
from tests.support.searched import KNEE, LOAN, MOVER, MOVING_AGAIN, Searched


class Endpoint(Loopback):
    """Embeds a text as the sum of a fixed random vector for each of its terms."""

    def __init__(self):
        super().__init__()
        self.dimensions, self.failure, self.allowance = 300, None, math.inf
        self.texts, self.keys = [], set()

    def serve(self, request):
        texts = json.loads(request.body)["input"]
        self.allowance -= len(texts)
        if self.allowance < 0:
            return request.respond(429, {}, **{"Retry-After": 120})
        self.texts += texts
        self.keys.add(request.headers.get("Authorization"))
        data = [{"index": at, "embedding": self.embed(text)} for at, text in enumerate(texts)]
        return request.respond(*self.failure or (200, {"data": data[::-1]}))

    def embed(self, text):
        seeds = [zlib.crc32(term.encode()) for term in ["", *terms(text)]]
        return sum(np.random.default_rng(s).normal(size=self.dimensions) for s in seeds).tolist()


@pytest.fixture
def endpoint(tmp_path, monkeypatch):
    monkeypatch.setattr(
        "journal_bot.recall.search.background.cache_dir", lambda: tmp_path / "cache"
    )
    with Endpoint() as endpoint:
        endpoint.settings = {"embedding_model": "words", "embedding_url": f"{endpoint.url}/v1"}
        yield endpoint


def test_the_local_model_knows_a_translation(real_embedder):
    texts = ["I lent my cousin money", "我借钱给了表弟", "The train was late"]
    lent, translated, other = embedder.load(Settings()).embed(texts)
    assert lent @ translated > lent @ other + 0.2


def test_once_the_model_is_there_nothing_is_fetched(real_embedder):
    said = []
    embedder.prepare(Settings(), said.append)
    assert embedder.is_ready(Settings())
    assert not said


@pytest.mark.skipif(sys.platform != "linux", reason="moves the cache with XDG_CACHE_HOME")
def test_a_model_that_cannot_be_had_is_one_clear_line(tmp_path):
    script = """
from journal_bot import errors, settings
from journal_bot.recall import embedder
try:
    embedder.prepare(settings.Settings(), lambda _: None)
except errors.JournalError as error:
    print(error, embedder.is_ready(settings.Settings()))
"""
    empty = dict.fromkeys(("XDG_CACHE_HOME", "HF_HUB_CACHE"), str(tmp_path))
    env = os.environ | empty | {"HF_HUB_OFFLINE": "1"}
    [line] = subprocess.check_output(
        [sys.executable, "-c", script], env=env, text=True
    ).splitlines()
    assert line.startswith("Cannot download the language model")
    assert line.endswith("False")


def test_the_local_model_is_fetched_for_reading_even_with_an_endpoint(tmp_path, monkeypatch):
    fetched = []
    monkeypatch.setattr("journal_bot.encoder.download.cache_dir", lambda: tmp_path)
    monkeypatch.setattr("journal_bot.encoder.download.fetch", fetched.append)
    embedder.prepare(Settings(embedding_model="words"), print)
    assert fetched


def test_the_openai_key_goes_only_to_the_openai_address(endpoint):
    def key_sent(**settings):
        endpoint.keys.clear()
        embedder.load(Settings(embedding_model="m", OPENAI_API_KEY="chat", **settings)).embed(["a"])
        return endpoint.keys

    assert key_sent(OPENAI_BASE_URL=endpoint.url) == {"Bearer chat"}
    assert key_sent(embedding_url=endpoint.url) == {"Bearer none"}
    assert key_sent(embedding_url=endpoint.url, embedding_key="own") == {"Bearer own"}


@pytest.mark.parametrize(
    "failure",
    [
        (401, {}),
        (200, b"<html>"),
        (200, {"error": "busy"}),
        (200, {"data": []}),
        (200, {"data": [{"embedding": [0, 0]}]}),
    ],
)
def test_a_bad_reply_is_an_error_that_quotes_no_text(endpoint, failure):
    endpoint.failure = failure
    with pytest.raises(JournalError, match="gave no vectors") as error:
        embedder.load(Settings(**endpoint.settings)).embed(["my secret"])
    assert "secret" not in str(error.value)


def test_changing_the_embedder_indexes_again_and_private_details_stay_home(
    tmp_path, endpoint, real_embedder
):
    local = Searched(tmp_path / "data")
    mover, *_ = (local.write(**card) for card in (MOVER, LOAN, KNEE))
    local.write("Wrote to ana@example.org, then rang " + "+44 20 7946 0958 or " * 60)
    before = local.find(MOVING_AGAIN)

    me, steps = Searched(tmp_path / "data", **endpoint.settings), []
    me.search.catch_up(progress=lambda *step: steps.append(step))
    assert steps[-1] == (4, 4)
    assert me.find("cheapest phone quote for moving, ana@example.org").by_meaning
    assert me.reminder("Choosing a moving company by the cheapest phone quote") == mover
    assert me.reminder("Pasta or soup tonight") is None
    assert "Brannigan" in str(endpoint.texts)
    assert not any(secret in str(endpoint.texts) for secret in ("ana@", "7946", "0958"))

    assert Searched(tmp_path / "data").find(MOVING_AGAIN) == before


@pytest.mark.parametrize("change", [{"failure": (503, {})}, {"dimensions": 200}])
def test_search_is_by_keyword_while_the_endpoint_is_down_or_changing(tmp_path, endpoint, change):
    me = Searched(tmp_path / "data", **endpoint.settings)
    mover = me.write(**MOVER)
    assert me.find("Brannigan").by_meaning

    vars(endpoint).update(change)
    knee = me.write(**KNEE)
    assert not me.find("Brannigan").by_meaning
    assert (me.fitting("Brannigan"), me.fitting("marathon")) == ([mover], [knee])

    endpoint.failure = None
    me.now += timedelta(minutes=1)
    assert me.find("marathon").by_meaning
    assert me.fitting("marathon")[0] == knee


def test_a_rate_limit_is_waited_out_and_the_set_up_goes_on_where_it_stopped(tmp_path, endpoint):
    Searched(tmp_path / "data").write(**MOVER)
    for _ in range(4):
        me, endpoint.allowance = Searched(tmp_path / "data", **endpoint.settings), 100
        assert not me.find("Brannigan").by_meaning
    assert len(set(endpoint.texts)) == len(endpoint.texts) == 400

    endpoint.allowance = math.inf
    me.now += timedelta(seconds=100)
    assert not me.find("Brannigan").by_meaning
    me.now += timedelta(seconds=30)
    assert me.find("Brannigan").by_meaning
