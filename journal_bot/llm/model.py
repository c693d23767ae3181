"""Asking the chat model for one checked answer, within a deadline and a budget."""

import asyncio
import json
import logging
import re
from collections.abc import Callable
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from journal_bot.llm.deadlines import DEADLINES
from journal_bot.llm.health import Health
from journal_bot.llm.server import Server, ServerError
from journal_bot.llm.usage import may_use_model
from journal_bot.settings import Settings, config_dir
from journal_bot.shipped import PROMPTS
from journal_bot.store import Journal
from journal_bot.store.models import Language
from journal_bot.words import storable

log = logging.getLogger(__name__)
Answer = TypeVar("Answer", bound=BaseModel)

ATTEMPTS = 2
LANGUAGE_NAMES = {"en": "English", "zh": "Simplified Chinese"}
_THINKING = re.compile(r"^.*</think(?:ing)?>|<think(?:ing)?>.*$", re.DOTALL)


def excerpt(text: str, limit: int = 4000) -> str:
    """A long text's start and end, so that context stays bounded."""
    if len(text) <= limit:
        return text
    # Cutting through a phone number or a key would leave half of it unrecognisable, and unhidden.
    secret_like = r"[A-Za-z0-9@_.+()-]*(?:[\d ()+-]*\d[\w@.-]*)?"
    head = text[: limit * 2 // 3][::-1]
    start = re.sub(f"^{secret_like}", "", head, flags=re.ASCII)[::-1]
    end = re.sub(f"^{secret_like}", "", text[-limit // 3 :], flags=re.ASCII)
    return f"{start} […] {end}"


class ChatModel:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._server = Server(settings)
        self.health = Health()

    async def ask(
        self,
        journal: Journal,
        prompt: str,
        material: dict[str, Any],
        schema: type[Answer],
        *,
        check: Callable[[Answer], list[str]] = lambda _: [],
        language: Language | None = None,
        name: str | None = None,
        keep_flawed: bool = False,
    ) -> Answer | None:
        """The model's answer, or None for any failure: callers always have a way without it.

        What `check` finds goes back to the model once. With `keep_flawed`, an answer that still
        has faults is returned, for the caller to take the sound parts. `DEADLINES` says how long
        all attempts together may take and, unless `name` does, which model is asked.
        """
        from journal_bot.llm.redaction import Redactor

        if self.health.is_resting(prompt, journal.now):
            return None
        redactor, deadline = Redactor(), DEADLINES[prompt]
        name = name or deadline.model(self._settings)
        # The user's text travels as JSON values, apart from the instructions.
        hidden = json.dumps(_each_text(material, redactor.hide), ensure_ascii=False)
        messages = [
            {"role": "system", "content": instructions(prompt, language or journal.language)},
            {"role": "user", "content": hidden},
        ]
        flawed, problem = None, "the budget is spent"
        try:
            async with asyncio.timeout(self._settings.model_timeout * deadline.share):
                for attempts_left in reversed(range(ATTEMPTS)):
                    if not may_use_model(journal):
                        break
                    text = await self._complete(journal, name, messages, schema, attempts_left)
                    if text is None:
                        continue
                    self.health.clear(prompt)
                    answer, faults = _parse(text, schema, redactor.restore)
                    if answer and not (faults := check(answer)):
                        return answer
                    flawed = answer or flawed
                    problem = "its replies did not pass the checks"
                    complaint = f"Not accepted: {'; '.join(faults)}. Reply with the fixed JSON."
                    messages += [
                        {"role": "assistant", "content": text[:3000] or "(nothing)"},
                        {"role": "user", "content": redactor.hide(complaint)},
                    ]
        except TimeoutError:
            problem = "it did not answer in time"
            self.health.note(prompt, "slow", journal.now)
        except ServerError as error:
            problem = str(error)
            self.health.note(prompt, "down", journal.now)
        log.warning("Chat model, %s: %s", prompt, problem)
        return flawed if keep_flawed else None

    async def _complete(
        self, journal: Journal, name: str, messages: list[Any], schema: type[Answer], retries: int
    ) -> str | None:
        """The reply's text, or None after a passing fault."""
        sent = sum(len(message["content"].encode()) for message in messages) // 4
        try:
            text, tokens = await self._server.complete(name, messages, schema)
        except asyncio.CancelledError:
            journal.count_model_call(sent)  # a server bills for a reply that we did not wait for
            raise
        except ServerError as error:
            if error.retry_in is None or error.retry_in > 5 or not retries:
                raise
            await asyncio.sleep(error.retry_in)
            return None
        journal.count_model_call(tokens or sent + len(text.encode()) // 4)
        return text

    async def close(self) -> None:
        await self._server.close()


def instructions(prompt: str, language: Language) -> str:
    override = config_dir() / "prompts" / f"{prompt}.md"
    file = override if override.exists() else PROMPTS / f"{prompt}.md"
    return file.read_text(encoding="utf-8").replace("{language}", LANGUAGE_NAMES[language])


def _parse(
    text: str, schema: type[Answer], restore: Callable[[str], str]
) -> tuple[Answer | None, list[str]]:
    """The JSON object in a reply, whatever fences, thoughts or chatter surround it."""
    text = _THINKING.sub("", text)
    try:
        found, _ = json.JSONDecoder(strict=False).raw_decode(text, text.index("{"))
        return schema.model_validate(_each_text(found, restore)), []
    except ValidationError as invalid:
        return None, [f"{error['loc'][0]}: {error['msg']}" for error in invalid.errors()[:5]]
    except (ValueError, RecursionError):
        return None, ["that was not one complete JSON object"]


def _each_text(value: Any, change: Callable[[str], str]) -> Any:
    if isinstance(value, dict):
        return {key: _each_text(item, change) for key, item in value.items()}
    if isinstance(value, list):
        return [_each_text(item, change) for item in value]
    return change(storable(value)) if isinstance(value, str) else value
