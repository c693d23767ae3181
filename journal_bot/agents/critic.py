"""A chat model's account of why a group of conversations failed, and what to do next time."""

import re
from typing import NamedTuple

from pydantic import BaseModel

from journal_bot.cards import checks
from journal_bot.cards.proposals import MAX_FIELD_LENGTH
from journal_bot.llm import ChatModel, may_use_model
from journal_bot.store.agents import AgentJournal, Cause
from journal_bot.words import language_of

_PLACEHOLDER = re.compile(r"\[[A-Z]+(?:_\d+)?\]")
_WORD = re.compile(r"[\u3400-\u9fff]|[^\W\u3400-\u9fff]+")
_COPIED_FROM = 7  # words in a row; Chinese has about two characters to a word
_LONGEST_ANSWER = 1500


class Example(NamedTuple):
    question: str
    answer: str
    reaction: str
    looked_up: str


class Critique(BaseModel):
    """With no `do`, there is nothing to keep."""

    cause: Cause
    quote: str
    when: str | None
    do: str | None
    unless: str | None
    better_answer: str | None


async def critique(
    model: ChatModel, journal: AgentJournal, examples: list[Example]
) -> Critique | None:
    """None if there is no model, no budget, or no reply that passes the checks."""
    if not may_use_model(journal):
        return None
    return await model.ask(
        journal,
        "critic",
        {"conversations": [example._asdict() for example in examples]},
        Critique,
        check=lambda reply: _faults(reply, examples),
        language=language_of(examples[0].question),
    )


def quoted(reply: Critique, examples: list[Example]) -> Example | None:
    return next((each for each in examples if checks.is_quoted(reply.quote, "\n".join(each))), None)


def _faults(reply: Critique, examples: list[Example]) -> list[str]:
    faults = [] if quoted(reply, examples) else ["quote is not word for word in a conversation"]
    if not reply.do:
        return faults
    lesson = [text for text in (reply.when, reply.do, reply.unless) if text]
    written = "\n".join([*lesson, reply.better_answer or ""])
    source = "\n".join(text for example in examples for text in example)
    customers = [text for each in examples for text in (each.question, each.reaction)]
    if not reply.when:
        faults.append("when is empty")
    if invented := checks.inventions(written, source):
        faults.append(f"{', '.join(invented)} is in no conversation")
    if _PLACEHOLDER.search(written) or any(_copies(a, b) for a in lesson for b in customers):
        faults.append("it repeats a customer's words or details; put it in general terms")
    if max(map(len, lesson)) > MAX_FIELD_LENGTH or len(reply.better_answer or "") > _LONGEST_ANSWER:
        faults.append("it is too long")
    return faults


def _copies(text: str, source: str) -> bool:
    length = _COPIED_FROM * (2 if language_of(source) == "zh" else 1)

    def runs(of: str) -> set[tuple[str, ...]]:
        words = _WORD.findall(of.casefold())
        return {tuple(words[at : at + length]) for at in range(len(words) - length + 1)}

    return bool(runs(text) & runs(source))
