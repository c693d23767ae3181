"""A chat model's reading of a new message. It quotes, and code says what the words are worth."""

import re
from collections.abc import Callable
from typing import Any

from pydantic import BaseModel

from journal_bot.cards import trial
from journal_bot.llm import ChatModel, excerpt
from journal_bot.reading import grammar
from journal_bot.reading.reading import Kind, Part, Place, Reading, Role, Span
from journal_bot.store import Journal
from journal_bot.store.models import Entry

_ROLES: tuple[Role, ...] = ("decision", "expected", "actual", "lesson", "action")
_CLAUSE_END = re.compile(r"[,.;:!?]\s+|[，。；：！？\n]\s*")


class Quotes(BaseModel):
    kind: Kind
    decision: str | None = None
    expected: str | None = None
    actual: str | None = None
    lesson: str | None = None
    action: str | None = None
    due: str | None = None
    decided: str | None = None
    confidence: str | None = None
    about: int | None = None

    def spans(self, text: str) -> dict[str, Span | None]:
        """None for a quote that is not in the text."""
        found = {
            name: re.search(r"\s+".join(map(re.escape, quote.split())), text, re.IGNORECASE)
            for name, quote in self.model_dump(exclude={"kind", "about"}).items()
            if quote and quote.strip()
        }
        return {name: match.span() if match else None for name, match in found.items()}


async def read(
    model: ChatModel,
    journal: Journal,
    entry: Entry,
    open_decisions: Callable[[], list[Entry]],
    in_conversation: bool,
) -> tuple[Reading, int | None] | None:
    """With the decision that a result is about. None leaves the local reading standing."""

    async def ask(material: dict[str, Any]) -> Quotes | None:
        numbers = [None, *(each["number"] for each in material.get("open", ()))]

        def check(reply: Quotes) -> list[str]:
            spans = reply.spans(material["entry"])
            faults = [f"{name} must be copied exactly" for name in spans if not spans[name]]
            return faults + ["about must be null or in `open`"] * (reply.about not in numbers)

        return await model.ask(journal, "read", material, Quotes, check=check)

    def verdict(reply: Quotes) -> object:
        return [reply.kind, reply.about, bool(reply.due), bool(reply.confidence)]

    if not await trial.passes(model, journal, "read", ask, verdict):
        return None
    material = {"entry": excerpt(entry.text), "follows_an_answer": in_conversation}
    # Other entries are sent only once one of the two readers has taken this for a result.
    reply = None if entry.kind == "result" else await ask(material)
    if (reply or entry).kind == "result" and ((others := open_decisions()) or not reply):
        shown = [{"number": each.id, "text": excerpt(each.text, 200)} for each in others]
        reply = await ask(material | {"open": shown})
    return (_reading(entry, reply), reply.about) if reply else None


def _reading(entry: Entry, reply: Quotes) -> Reading:
    text, day = entry.text, entry.written_at.date()
    plain = grammar.explicit(text, day)
    local = entry.reading or plain
    spans = {name: span for name, span in reply.spans(text).items() if span}
    # A stated forecast is never hidden as a note, and an answered question stays one.
    is_hidden = reply.kind in ("other", "question")
    if is_hidden and (entry.kind == "question" or entry.confidence is not None):
        return local.model_copy(update={"kind": entry.kind})
    changes: dict[str, Any] = {"kind": reply.kind}
    worths: dict[str, Callable[[Span], object]] = {
        "due_on": lambda span: grammar.due_day(text, span, day),
        "decided_on": lambda span: grammar.past_day(text, span, day),
        "confidence": lambda span: grammar.confidence(text, span),
    }
    for name, worth in {} if local.decisions else worths.items():
        span = spans.get(name.removesuffix("_on"))
        if span and (value := worth(span)) is not None:
            changes[name] = value
        elif not span and getattr(plain, name) is None:  # an explicit form cannot be denied
            changes[name] = None
    place: Place = "outcome" if reply.kind == "result" else "entry"
    if ("actual" if reply.kind == "result" else "decision") in spans and not local.decisions:
        changes["parts"] = local.parts | {place: _parts(text, spans, local.parts.get(place, ()))}
    return local.model_copy(update=changes)


def _parts(text: str, spans: dict[str, Span], local: tuple[Part, ...]) -> tuple[Part, ...]:
    """Each reaches back to where its clause starts, so that no quote can leave out a "not"."""
    starts = {0, *(stop.end() for stop in _CLAUSE_END.finditer(text)), *(p.start for p in local)}
    parts = []
    for (start, end), role in sorted((spans[role], role) for role in _ROLES if role in spans):
        parts.append(Part(role, max(at for at in starts if at <= start), end))
        starts.add(end)
    return tuple(parts)
