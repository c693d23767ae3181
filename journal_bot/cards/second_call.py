"""A second, cheap call that checks the sense of what the first one wrote."""

from functools import partial
from typing import Any

from pydantic import BaseModel

from journal_bot.cards import trial
from journal_bot.llm import ChatModel
from journal_bot.store import Journal


class Faults(BaseModel):
    why: str | None = None  # before the verdict, which is the better for it
    wrong: list[str]


class Fit(BaseModel):
    fits: bool


def is_ruled_out(journal: Journal) -> bool:
    """Whether no model that is set can check, so that there is no use in asking for a draft."""
    return all(trial.result(journal, "check", fast) is False for fast in _fast_first(journal))


async def wrong_fields(
    model: ChatModel, journal: Journal, material: dict[str, Any]
) -> list[str] | None:
    """Of the material's `card`. None if there is no verdict to trust."""
    if (fast := await _fast_will_do(model, journal)) is None:
        return None
    faults = await _check(model, journal, fast, material)
    return faults.wrong if faults else None


async def question_fits(model: ChatModel, journal: Journal, question: str, aim: str) -> bool:
    if (fast := await _fast_will_do(model, journal)) is None:
        return False
    material = {"aim": aim, "question": question}
    fit = await model.ask(journal, "check-question", material, Fit, fast=fast, patience=0.2)
    return bool(fit and fit.fits)


def _fast_first(journal: Journal) -> list[bool]:
    return [True, False] if journal.settings.fast_model else [False]


async def _fast_will_do(model: ChatModel, journal: Journal) -> bool | None:
    """False if only the main model passes the trial, and None if neither does."""
    for fast in _fast_first(journal):
        ask = partial(_check, model, journal, fast)
        if await trial.passes(model, journal, "check", fast, ask, lambda faults: faults.wrong):
            return fast
    return None


async def _check(
    model: ChatModel, journal: Journal, fast: bool, material: dict[str, Any]
) -> Faults | None:
    def check(faults: Faults) -> list[str]:
        return [] if set(faults.wrong) <= material["card"].keys() else ["name fields of the card"]

    return await model.ask(journal, "check", material, Faults, check=check, fast=fast, patience=0.5)
