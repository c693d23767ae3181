"""A second, cheap call that checks the sense of what the first one wrote."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

from pydantic import BaseModel

from journal_bot.cards import trial
from journal_bot.llm import ChatModel
from journal_bot.store import Journal

Material = dict[str, Any]


class Faults(BaseModel):
    why: str | None = None  # before the verdict, which is the better for it
    wrong: list[str]


class Soundness(BaseModel):
    why: str | None = None
    sound: bool


def is_ruled_out(journal: Journal) -> bool:
    """Whether no model that is set can check, so that there is no use in asking for a draft."""
    return all(trial.result(journal, "check", name) is False for name in _fast_first(journal))


async def wrong_fields(model: ChatModel, journal: Journal, material: Material) -> list[str] | None:
    """Of the material's `card`. None if there is no verdict to trust."""
    name = await _checker(model, journal, "check", _wrong)
    return await _wrong(model, journal, name, material) if name else None


async def can_check_drafts(model: ChatModel, journal: Journal) -> bool:
    return bool(await _checker(model, journal, "check", _wrong))


async def can_check_answers(model: ChatModel, journal: Journal) -> bool:
    return bool(await _checker(model, journal, "check-answer", _sound))


async def answer_is_sound(model: ChatModel, journal: Journal, material: Material) -> bool:
    name = await _checker(model, journal, "check-answer", _sound)
    return bool(name and await _sound(model, journal, name, material))


def _fast_first(journal: Journal) -> list[str]:
    return list(filter(None, [journal.settings.fast_model, journal.settings.model]))


async def _checker(
    model: ChatModel,
    journal: Journal,
    prompt: str,
    ask: Callable[[ChatModel, Journal, str, Material], Awaitable[object]],
) -> str | None:
    """The first model that passes the trial."""
    for name in _fast_first(journal):
        verdict = partial(ask, model, journal, name)
        if await trial.passes(model, journal, prompt, verdict, lambda given: given, name):
            return name
    return None


async def _wrong(
    model: ChatModel, journal: Journal, name: str, material: Material
) -> list[str] | None:
    def check(faults: Faults) -> list[str]:
        return [] if set(faults.wrong) <= material["card"].keys() else ["name fields of the card"]

    faults = await model.ask(journal, "check", material, Faults, check=check, name=name)
    return faults.wrong if faults else None


async def _sound(model: ChatModel, journal: Journal, name: str, material: Material) -> bool | None:
    reply = await model.ask(journal, "check-answer", material, Soundness, name=name)
    return reply.sound if reply else None
