"""One request to an OpenAI-compatible server, whichever dialect it speaks."""

import asyncio
import math
import time
from typing import TYPE_CHECKING, Any, NamedTuple

from pydantic import BaseModel, Field, ValidationError

from journal_bot.errors import JournalError
from journal_bot.llm.dialect import Dialect
from journal_bot.settings import Settings, is_at_home

if TYPE_CHECKING:
    from openai import AsyncOpenAI

_UNLOADED_AFTER_SECONDS = 300
_LONGEST_LOAD_SECONDS = 180


class ServerError(Exception):
    """Its message never holds the user's text or the server's."""

    def __init__(self, reason: str, retry_in: float | None = None) -> None:
        super().__init__(reason)
        self.retry_in = retry_in  # None: asking again will not help


class Completion(NamedTuple):
    text: str
    tokens: int | None


class _Part(BaseModel):
    type: str = "text"
    text: str = ""


class _Said(BaseModel):
    content: str | list[_Part] | None = None  # Mistral's thinking models give parts
    reasoning_content: str | None = None

    @property
    def text(self) -> str:
        if isinstance(self.content, list):
            return "".join(part.text for part in self.content if part.type == "text")
        content, thought = (self.content or "").strip(), (self.reasoning_content or "").strip()
        # LM Studio files a reply that follows a schema under the model's thoughts.
        return content or (thought if thought.startswith("{") else "")


class _Choice(BaseModel):
    message: _Said


class _Tokens(BaseModel):
    total_tokens: int | None = None


class _Response(BaseModel):
    choices: list[_Choice] = Field(min_length=1)
    usage: _Tokens | None = None


class Server:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._client: AsyncOpenAI | None = None
        # Each by model.
        self._dialects: dict[str, Dialect] = {}
        self._answered_at: dict[str, float] = {}
        self._loading: dict[str, asyncio.Task[Completion]] = {}

    async def connect(self) -> "AsyncOpenAI":
        try:
            self._client = self._client or await asyncio.to_thread(self._new_client)
        except JournalError as error:
            raise ServerError(str(error)) from None
        return self._client

    def _new_client(self) -> "AsyncOpenAI":
        from openai import AsyncOpenAI

        from journal_bot.llm.client import new_client

        url, key = self._settings.openai_base_url, self._settings.openai_api_key
        client = new_client(AsyncOpenAI, url, key, follow_redirects=True)
        _ = client.chat.completions  # imported on first use, so let that be here
        return client

    async def complete(
        self, model: str, messages: list[Any], schema: type[BaseModel] | None
    ) -> Completion:
        request = self._request(await self.connect(), model, messages, schema)
        if not self._may_have_to_load(model):
            return await request
        # Ollama drops a half-loaded model when the client hangs up, so that under a short deadline
        # it would never be loaded. This request stays open after its caller has given up.
        task = asyncio.create_task(asyncio.wait_for(request, self._longest_wait))
        task.add_done_callback(lambda task: task.cancelled() or task.exception())
        self._loading[model] = task
        return await asyncio.shield(task)

    @property
    def _longest_wait(self) -> float:
        return max(_LONGEST_LOAD_SECONDS, self._settings.model_timeout)

    def _may_have_to_load(self, model: str) -> bool:
        idle = time.monotonic() - self._answered_at.get(model, -math.inf)
        held_open = model in self._loading and not self._loading[model].done()
        at_home = is_at_home(self._settings.openai_base_url)
        return at_home and idle > _UNLOADED_AFTER_SECONDS and not held_open

    async def _request(
        self, client: "AsyncOpenAI", model: str, messages: list[Any], schema: type[BaseModel] | None
    ) -> Completion:
        import openai

        from journal_bot.llm.client import known_cause, reason

        extra = self._settings.extra_body
        dialect = self._dialects.get(model) or Dialect.beside(extra)
        while True:
            try:
                raw = await client.chat.completions.with_raw_response.create(
                    model=model, messages=messages, extra_body=dialect.fields(schema) | extra
                )
                response = _Response.model_validate_json(raw.content)
                break
            except openai.APIStatusError as error:
                status = error.status_code
                if not known_cause(error) and (other := dialect.after(status, error.response.text)):
                    dialect = other
                    continue
                passing = status in (408, 429) or status >= 500
                asked = error.response.headers.get("retry-after", "")
                wait = int(asked) if asked.isdecimal() else 1
                raise ServerError(reason(error), wait if passing else None) from None
            except openai.APIError as error:
                raise ServerError(reason(error), retry_in=0.5) from None
            except ValidationError:
                raise ServerError("a reply that is no chat completion", retry_in=0.5) from None
        self._dialects[model], self._answered_at[model] = dialect, time.monotonic()
        tokens = response.usage.total_tokens if response.usage else None
        return Completion(response.choices[0].message.text, tokens)

    async def close(self) -> None:
        for task in self._loading.values():
            task.cancel()
        await asyncio.gather(*self._loading.values(), return_exceptions=True)
        if self._client:
            await self._client.close()
