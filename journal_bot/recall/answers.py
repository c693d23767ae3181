"""A chat model's answer from the journal. It looks things up, and each sentence cites an entry."""

import json
import re
from collections.abc import Awaitable, Callable
from typing import Any, Literal

from pydantic import BaseModel

from journal_bot.cards import checks, second_call
from journal_bot.llm import ChatModel
from journal_bot.store import Journal

Source = Literal["search", "dates", "rules", "statistics", "card"]
# What a look-up gives: `entries`, each with its `number`, and perhaps a `total` or `stats`.
Findings = dict[str, Any]

_MOST_LOOK_UPS = 3
_LONGEST_ANSWER = 900
_CITATION = re.compile(r"\[(\d{1,18}|stats)\]")
_STOP_BEFORE_CITATIONS = re.compile(rf"([.!?。！？])((?: ?{_CITATION.pattern})+)")
_SENTENCE_END = re.compile(
    r"(?<=[.!?])(?<!\b[A-Z][a-z]\.)(?<!Mrs\.)(?=\s+[^a-z\s])|(?<=[。！？\n])"
)


class Move(BaseModel):
    """Flat, and no tool call, so that any server can follow it."""

    look_up: Source | None = None
    what: str | int | None = None
    answer: str | None = None

    @property
    def claims(self) -> str:
        """The answer, less any sentence that cites nothing."""
        text = _STOP_BEFORE_CITATIONS.sub(r"\2\1", self.answer or "")
        return "".join(filter(_CITATION.search, _SENTENCE_END.split(text))).strip()


def cited(answer: str) -> list[int]:
    return [int(each) for each in dict.fromkeys(_CITATION.findall(answer)) if each != "stats"]


async def answer(
    model: ChatModel,
    journal: Journal,
    task: dict[str, Any],
    found: list[Findings],
    look_up: Callable[[Source, str], Awaitable[Findings]],
) -> str | None:
    """Empty if the journal says nothing on it, and None if there is no answer to trust."""
    if not await second_call.can_check_answers(model, journal):
        return None
    asked = {name: value for name, value in task.items() if name != "earlier"}

    def check(move: Move) -> list[str]:
        if move.look_up and not move.answer:
            return [] if left else ["no look-ups are left, so answer"]
        return _faults(move, asked, found) if move.answer else []

    for left in reversed(range(_MOST_LOOK_UPS + 1)):
        material = task | {"found": found, "look_ups_left": left}
        if not (move := await model.ask(journal, "answer", material, Move, check=check)):
            return None
        if move.answer:
            evidence = asked | {"sources": _sources(move.claims, found), "answer": move.claims}
            is_sound = await second_call.answer_is_sound(model, journal, evidence)
            return move.claims if is_sound else None
        if not move.look_up:
            break
        found = [*found, await look_up(move.look_up, str(move.what or ""))]
    return ""


def _sources(claims: str, found: list[Findings]) -> dict[str, Any]:
    """All that the model was shown of what it cites, and how many each look-up found."""
    names, sources = _CITATION.findall(claims), dict[str, Any]()
    for findings in found:
        if "stats" in findings and "stats" in names:
            sources["stats"] = sources.get("stats", "") + findings["stats"]
        if "total" in findings:
            sources[f"total of {findings['looked_up']}"] = findings["total"]
        for entry in findings.get("entries", ()):
            if (name := str(entry["number"])) in names:
                told = {key: value for key, value in entry.items() if key != "number"}
                sources[name] = sources.get(name, {}) | told
    return sources


def _faults(move: Move, asked: dict[str, Any], found: list[Findings]) -> list[str]:
    sources, names = _sources(move.claims, found), set(_CITATION.findall(move.claims))
    if not names or not names <= sources.keys():
        return ["end each claim with the number of an entry in `found`, as [12]"]
    words = _CITATION.sub("", move.claims)
    told = json.dumps([*asked.values(), *sources.values()], ensure_ascii=False).replace("\\n", " ")
    # It may count what it cites, but do sums only with the entries' own figures.
    not_counts = checks.inventions(words, ", ".join(map(str, range(len(names) + 1))))
    if invented := [w for w in checks.inventions(words, told, True) if w in not_counts]:
        return [f"{', '.join(invented)} is in no entry that you cite"]
    return ["it is too long"] if checks.rambles(words, _LONGEST_ANSWER) else []
