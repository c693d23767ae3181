"""An OpenAI-compatible /embeddings endpoint."""

import time
from collections.abc import Sequence
from contextlib import suppress
from email.utils import parsedate_to_datetime

import numpy as np
import openai
from pydantic import BaseModel, FiniteFloat

from journal_bot.errors import JournalError
from journal_bot.llm.client import new_client
from journal_bot.llm.redaction import Redactor
from journal_bot.reading.gist import unit
from journal_bot.reading.reader import without_bookkeeping
from journal_bot.reading.tokens import Floats
from journal_bot.recall.embedder import BATCH, RateLimit
from journal_bot.settings import Settings

_SECONDS = 10
_TIMEOUT = openai.Timeout(_SECONDS, connect=3)
_LONGEST_WAIT = 3600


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
        self._client = new_client(openai.OpenAI, url, key)
        self._model = settings.embedding_model or ""

    def as_sent(self, text: str) -> str:
        hidden = Redactor().hide(text)  # first, so that no number is cut in two and missed
        return without_bookkeeping(hidden) or hidden

    def embed(self, texts: Sequence[str]) -> Floats:
        hidden = [Redactor().hide(text) for text in texts]
        try:
            batches = [self._ask(hidden[at : at + BATCH]) for at in range(0, len(texts), BATCH)]
            return np.concatenate(batches)
        except openai.RateLimitError as error:
            raise RateLimit(_seconds(error.response.headers.get("retry-after", ""))) from None
        except openai.APIStatusError as error:
            reason = f"status {error.status_code}"
        except Exception as error:  # a broken stream raises the transport's own errors
            reason = type(error).__name__  # its message may quote the text
        raise JournalError(f"The embeddings endpoint gave no vectors ({reason}).")

    def _ask(self, texts: list[str]) -> Floats:
        deadline, body = time.monotonic() + _SECONDS, bytearray()
        with self._client.embeddings.with_streaming_response.create(
            model=self._model, input=texts, encoding_format="float", timeout=_TIMEOUT
        ) as response:
            for chunk in response.iter_bytes():
                body += chunk
                if time.monotonic() > deadline:  # the client's own limit is for each read
                    raise TimeoutError
        reply = _Reply.model_validate_json(body)
        rows = [row.embedding for row in sorted(reply.data, key=lambda row: row.index)]
        if len(rows) != len(texts) or not all(map(any, rows)):
            raise ValueError("not one vector for each text")
        return unit(np.array(rows, dtype=np.float32))


def _seconds(retry_after: str) -> float:
    """The header gives a number or a time."""
    with suppress(ValueError, OverflowError):
        return min(int(float(retry_after)) + 1, _LONGEST_WAIT)
    with suppress(ValueError):
        return min(parsedate_to_datetime(retry_after).timestamp() - time.time(), _LONGEST_WAIT)
    return 0
