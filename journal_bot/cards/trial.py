"""A few known cases, put once to each model, to tell whether its verdicts are worth having."""

import hashlib
import json
from collections.abc import Awaitable, Callable
from contextlib import suppress
from datetime import date
from pathlib import Path
from typing import Any, TypeVar

from journal_bot.llm import ChatModel, instructions, may_use_model
from journal_bot.llm.deadlines import DEADLINES
from journal_bot.shipped import DATA
from journal_bot.store import Journal

Reply = TypeVar("Reply")
_DAYS_TO_A_SECOND_CHANCE = 7


def cases(prompt: str) -> list[dict[str, Any]]:
    """Each has the `input` to send and the `right` verdict."""
    lines = (DATA / "trials" / f"{prompt}.jsonl").read_text(encoding="utf-8").splitlines()
    return [json.loads(line) for line in lines]


async def passes(
    model: ChatModel,
    journal: Journal,
    prompt: str,
    ask: Callable[[dict[str, Any]], Awaitable[Reply | None]],
    verdict: Callable[[Reply], object],
    name: str | None = None,
) -> bool:
    name = name or DEADLINES[prompt].model(journal.settings)
    if (known := result(journal, prompt, name)) is not None:
        return known
    passed = True
    for case in cases(prompt):
        reply = await ask(case["input"])
        if reply is None and (prompt in model.health.trouble or not may_use_model(journal)):
            return False  # it has not been heard, so it is tried again next time
        if not (passed := reply is not None and verdict(reply) == case["right"]):
            break
    with suppress(OSError):
        file = _record(journal, prompt, name)
        file.parent.mkdir(exist_ok=True)
        file.write_text("passed" if passed else journal.today.isoformat())
    return passed


def result(journal: Journal, prompt: str, name: str) -> bool | None:
    """None if the model is still to be tried."""
    with suppress(OSError, ValueError):
        if (noted := _record(journal, prompt, name).read_text()) == "passed":
            return True
        if abs((journal.today - date.fromisoformat(noted)).days) < _DAYS_TO_A_SECOND_CHANCE:
            return False
    return None


def _record(journal: Journal, prompt: str, name: str) -> Path:
    """Another server, model or prompt gets a trial of its own."""
    settings = journal.settings
    tried = repr((settings.openai_base_url, name, instructions(prompt, "en")))
    return settings.data_dir / "trials" / hashlib.sha256(tried.encode()).hexdigest()[:16]
