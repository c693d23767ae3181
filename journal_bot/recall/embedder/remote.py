"""An OpenAI-compatible /embeddings endpoint."""

import time
from collections.abc import Sequence

import httpx
import numpy as np
from pydantic import BaseModel, FiniteFloat

from journal_bot.errors import JournalError
from journal_bot.llm.redaction import Redactor
from journal_bot.reading.reader import without_bookkeeping
from journal_bot.recall.embedder.vectors import Vectors, unit
from journal_bot.settings import Settings, is_at_home

_BATCH = 10  # the most that every common provider takes
_SECONDS = 10
_TIMEOUT = httpx.Timeout(_SECONDS, connect=3)


class _Embedding(BaseModel):
    index: int = 0
    embedding: list[FiniteFloat]


class _Reply(BaseModel):
    data: list[_Embedding]


class RemoteEmbedder:
    def __init__(self, settings: Settings) -> None:
        url = settings.embedding_url or settings.openai_base_url
        key = settings.embedding_key
        if key is None and url == settings.openai_base_url:
            key = settings.openai_api_key
        headers = {"Authorization": f"Bearer {key.get_secret_value()}"} if key else {}
        self._client = httpx.Client(
            base_url=url, headers=headers, timeout=_TIMEOUT, trust_env=not is_at_home(url)
        )
        self._model = settings.embedding_model

    def as_sent(self, text: str) -> str:
        hidden = Redactor().hide(text)  # first, so that no number is cut in two and missed
        return without_bookkeeping(hidden) or hidden

    def embed(self, texts: Sequence[str]) -> Vectors:
        hidden = [Redactor().hide(text) for text in texts]
        try:
            batches = [self._ask(hidden[at : at + _BATCH]) for at in range(0, len(texts), _BATCH)]
            return np.concatenate(batches)
        except httpx.HTTPStatusError as error:
            reason = f"status {error.response.status_code}"
        except (httpx.HTTPError, ValueError) as error:
            reason = type(error).__name__  # its message may quote the text
        raise JournalError(f"The embeddings endpoint gave no vectors ({reason}).")

    def _ask(self, texts: list[str]) -> Vectors:
        request = {"model": self._model, "input": texts}
        deadline, body = time.monotonic() + _SECONDS, bytearray()
        with self._client.stream("POST", "embeddings", json=request) as response:
            for chunk in response.raise_for_status().iter_bytes():
                body += chunk
                if time.monotonic() > deadline:  # httpx's own limit is for each read
                    raise httpx.ReadTimeout("too slow")
        reply = _Reply.model_validate_json(body)
        rows = [row.embedding for row in sorted(reply.data, key=lambda row: row.index)]
        if len(rows) != len(texts) or not all(map(any, rows)):
            raise ValueError("not one vector for each text")
        return unit(np.array(rows, dtype=np.float32))
