"""The openai client, made one way for chat, transcription and embeddings.

Importing this takes most of a second, so do it late, and off the event loop.
"""

import re
from typing import Any, TypeVar

import openai
from pydantic import SecretStr

from journal_bot.errors import JournalError
from journal_bot.settings import BAD_PROXY, is_at_home

Client = TypeVar("Client", openai.OpenAI, openai.AsyncOpenAI)

_BAD_KEY = "the server refused the key"
_NO_CREDIT = "the account is out of credit"
_BY_STATUS = {
    401: _BAD_KEY,
    402: _NO_CREDIT,
    403: "the server refused the key, or serves no requests from your region",
    404: "the server has no such model, or its address lacks the ending, usually /v1",
    429: "the account is out of credit or over its rate limit",
}
# Gemini, xAI and DashScope give these the status 400.
_BY_MESSAGE = {
    r"api[ _]key": _BAD_KEY,
    r"location is not supported|not available in your country": (
        "the server serves no requests from your region; HTTPS_PROXY sets a proxy"
    ),
    r"arrearage|credit balance": _NO_CREDIT,
}


def new_client(
    kind: type[Client], url: str, key: SecretStr | None, follow_redirects: bool = False
) -> Client:
    """It never retries, and its timeout is for each read: the caller sets the deadline."""
    secret = key.get_secret_value() if key else "none"  # or it would take OPENAI_API_KEY
    if not (secret.isascii() and secret.isprintable()):
        raise JournalError("the key has characters that no key has")
    transport = (
        openai.DefaultHttpxClient if kind is openai.OpenAI else openai.DefaultAsyncHttpxClient
    )
    try:
        # A proxy that is set for Telegram must not be handed what is meant for a server at home.
        http: Any = transport(trust_env=not is_at_home(url), follow_redirects=follow_redirects)
    except ValueError:
        raise JournalError(BAD_PROXY) from None
    return kind(base_url=url, api_key=secret, http_client=http, max_retries=0)


def known_cause(error: openai.APIStatusError) -> str | None:
    """What is wrong with the key, account or address. Never the server's words, which may quote."""
    if error.status_code != 400:
        return _BY_STATUS.get(error.status_code)
    said = error.response.text.lower()
    return next((cause for sign, cause in _BY_MESSAGE.items() if re.search(sign, said)), None)


def reason(error: openai.APIError) -> str:
    if not isinstance(error, openai.APIStatusError):
        return "the server is not running, or cannot be reached from here"
    return f"{known_cause(error) or 'the server refused the request'} (HTTP {error.status_code})"
