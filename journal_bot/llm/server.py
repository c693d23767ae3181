"""One request to an OpenAI-compatible server, whichever dialect it speaks."""

import asyncio
from typing import TYPE_CHECKING, Any, NamedTuple

from pydantic import BaseModel, Field, ValidationError

from journal_bot.settings import Settings, is_at_home

if TYPE_CHECKING:
    from openai import AsyncOpenAI

# Tried in this order, until the server takes one.
_FORMATS = ("json_schema", "json_object", None)


class ServerError(Exception):
    """Its message never holds the user's text or the server's."""

    def __init__(self, reason: str, retry_in: float | None = None) -> None:
        super().__init__(reason)
        self.retry_in = retry_in  # None: asking again will not help


class Completion(NamedTuple):
    text: str
    tokens: int | None


class _Message(BaseModel):
    content: str | None = None


class _Choice(BaseModel):
    message: _Message


class _Tokens(BaseModel):
    total_tokens: int | None = None


class _Response(BaseModel):
    choices: list[_Choice] = Field(min_length=1)
    usage: _Tokens | None = None


class Server:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._client: AsyncOpenAI | None = None
        self._first_format: dict[str, int] = {}  # by model

    async def complete(
        self, model: str, messages: list[Any], schema: type[BaseModel]
    ) -> Completion:
        # Importing openai takes most of a second, for which the bots must not stand still.
        self._client = self._client or await asyncio.to_thread(self._connect)
        import openai

        for position in range(self._first_format.get(model, 0), len(_FORMATS)):
            try:
                raw = await self._client.chat.completions.with_raw_response.create(
                    model=model, messages=messages, **_format(_FORMATS[position], schema)
                )
                response = _Response.model_validate_json(raw.content)
            except openai.APIStatusError as error:
                if _refuses_format(error.status_code, error.response.text):
                    continue
                passing = error.status_code in (408, 429) or error.status_code >= 500
                asked = error.response.headers.get("retry-after", "")
                wait = int(asked) if asked.isdecimal() else 1
                raise ServerError(f"HTTP {error.status_code}", wait if passing else None) from None
            except openai.APIError:
                raise ServerError("no connection", retry_in=0.5) from None
            except ValidationError:
                raise ServerError("a reply that is no chat completion", retry_in=0.5) from None
            self._first_format[model] = position
            tokens = response.usage.total_tokens if response.usage else None
            return Completion(response.choices[0].message.content or "", tokens)
        raise ServerError("HTTP 400")

    def _connect(self) -> "AsyncOpenAI":
        from openai import AsyncOpenAI, DefaultAsyncHttpxClient

        url, key = self._settings.openai_base_url, self._settings.openai_api_key
        try:
            http = DefaultAsyncHttpxClient(trust_env=not is_at_home(url))
        except ValueError:
            raise ServerError("the proxy in ALL_PROXY or HTTPS_PROXY is not valid") from None
        client = AsyncOpenAI(
            base_url=url,
            http_client=http,
            api_key=key.get_secret_value() if key else "none",  # an empty key raises
            max_retries=0,
        )
        _ = client.chat.completions  # imported on first use, so let that be here
        return client

    async def close(self) -> None:
        if self._client:
            await self._client.close()


def _refuses_format(status: int, body: str) -> bool:
    # llama-cpp-python gives the status 500 to a request that it cannot validate.
    return status in (400, 422) or (status == 500 and "response_format" in body)


def flat_schema(schema: type[BaseModel]) -> dict[str, Any]:
    """The schema as strict mode wants it: every key required, and no defaults."""
    properties = {
        name: {key: value for key, value in field.items() if key not in ("default", "title")}
        for name, field in schema.model_json_schema()["properties"].items()
    }
    return {
        "type": "object",
        "properties": properties,
        "required": list(properties),
        "additionalProperties": False,
    }


def _format(kind: str | None, schema: type[BaseModel]) -> dict[str, Any]:
    if kind == "json_schema":
        named = {"name": schema.__name__, "strict": True, "schema": flat_schema(schema)}
        return {"response_format": {"type": kind, kind: named}}
    return {"response_format": {"type": kind}} if kind else {}
