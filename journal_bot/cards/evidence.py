"""What the user said about one entry, and the local checks that hold a model's draft to it."""

from datetime import date
from typing import Any

from pydantic import BaseModel, field_validator

from journal_bot.cards import arithmetic, catalogue, checks, guided, sense
from journal_bot.cards.quantities import quantities
from journal_bot.journal.story import said_about
from journal_bot.llm import LANGUAGE_NAMES, excerpt, instructions
from journal_bot.reading.reading import Verdict
from journal_bot.store import Journal
from journal_bot.store.models import CARD_FIELDS, Entry, Note
from journal_bot.words import language_of

FACTS = ("decision", "expected", "actual")
_BEFOREHAND = (*guided.BEFORE_THE_RESULT, "alternative", "stop rule", "choice")
_BLANKS = ("", "null", "none", "n/a", "unknown", "-", "—", "无")
_LONGEST_FIELD = 300
_MOST_NOTES = 8
# The least cosine with something that the user said. A gap is figures and an insight is general,
# so neither need be close.
_LEAST_CLOSENESS = dict.fromkeys((*FACTS, "action"), 0.5) | {"lesson": 0.6, "scene": 0.35}


class ModelDraft(BaseModel):
    """Each quote comes before its field, so that the model writes the field from it."""

    scene: str | None = None
    decision_quote: str | None = None
    decision: str | None
    expected_quote: str | None = None
    expected: str | None = None
    actual_quote: str | None = None
    actual: str | None = None
    gap: str | None = None
    verdict: Verdict | None = None
    worth_keeping: bool = True
    pattern: str | None = None
    insight: str | None = None
    lesson: str | None = None
    action: str | None = None
    unless: str | None = None
    situations: list[str] = []

    @field_validator("*", mode="after")
    @classmethod
    def _one_line_or_empty(cls, value: Any) -> Any:
        if isinstance(value, str):
            return None if value.strip(" .\n").lower() in _BLANKS else " ".join(value.split())
        return value

    def filled(self) -> dict[str, str]:
        return {name: text for name in CARD_FIELDS if (text := getattr(self, name))}

    def quote(self, fact: str) -> str:
        return getattr(self, f"{fact}_quote") or getattr(self, fact) or ""


def all_said(journal: Journal, entry: Entry) -> list[Note]:
    """With the answers that the reader took for a mere "no": the model may see more in them."""
    curt = [note for note in journal.notes.on(entry) if note.says_nothing and note.question]
    return sorted([*said_about(journal, entry), *curt], key=lambda note: (note.at, note.id))


class Evidence:
    """The only source that a card may have. Once made, it needs no database."""

    def __init__(self, journal: Journal, entry: Entry) -> None:
        self.entry, self.own = entry, guided.draft(journal, entry)
        self.notes = all_said(journal, entry)[-_MOST_NOTES:]
        before = [entry.text, *(n.text for n in self.notes if n.topic in _BEFOREHAND)]
        after = [n.text for n in self.notes if n.topic not in _BEFOREHAND]
        self._messages = [*before, *after]
        self._before, self._after = "\n".join(before), "\n".join(after)
        self.words = "\n".join(self._messages)
        self._written_in = language_of(self.words)
        self.language = self._written_in or journal.language
        self._prompt = instructions("draft", self.language)

    def material(self) -> dict[str, Any]:
        # A question may quote an old card, which must never be a source for a new one.
        later = [
            {"asked": None if note.draws_on else note.question, "said": excerpt(note.text, 1000)}
            for note in self.notes
        ]
        return {"entry": excerpt(self.entry.text), "later": later}

    def is_hindsight(self, draft: ModelDraft) -> bool:
        """Whether the expectation was told with the result, or after it."""
        if not checks.is_quoted(draft.quote("expected"), self._before):
            return True
        return checks.is_quoted(draft.quote("actual"), self.entry.text)

    def problems(self, draft: ModelDraft) -> dict[str, str]:
        """By code alone: each field that may not stand, and why, for the model to act on."""
        found = {name: self._problem(draft, name, text) for name, text in draft.filled().items()}
        return {name: problem for name, problem in found.items() if problem}

    def senseless(self, draft: ModelDraft, today: date) -> set[str]:
        """By the encoder, so it blocks: the fields that are on another subject, or vague."""
        found = set()
        for name, text in draft.filled().items():
            sources = [draft.quote(name)] if name in FACTS else []
            sources += [*self._messages, self.words]
            if name == "actual" and self.own.expected:
                sources.append(self.own.expected)  # a bare "nope" is spelled out in its terms
            if name == "action" and draft.lesson and "lesson" not in found:
                sources.append(draft.lesson)  # it looks ahead, and may share little with the past
            if name in _LEAST_CLOSENESS and sense.strays(text, sources, _LEAST_CLOSENESS[name]):
                found.add(name)
            if name in ("lesson", "action") and sense.is_vague(text, today):
                found.add(name)
        return found

    def _problem(self, draft: ModelDraft, name: str, text: str) -> str | None:
        if name == "pattern":
            return None if catalogue.pattern_named(text) else "must be one of the listed patterns"
        if checks.rambles(text, _LONGEST_FIELD):
            return "must be one short sentence"
        if not checks.is_quoted(text, self.words):
            # Chinese keeps English terms, so a line with any Chinese in it is not English.
            is_mixed = self._written_in == "zh" and max(text) >= "\u3400"
            if self._written_in and not is_mixed and language_of(text) not in (None, self.language):
                return f"must be in the user's language, {LANGUAGE_NAMES[self.language]}"
            if name in ("insight", "lesson", "action") and text in self._prompt:
                return "is copied from the example"
        if invented := checks.inventions(text, self.words, may_calculate=True):
            return f"has {', '.join(invented)}, which the user did not give"
        if name in FACTS:
            return self._problem_with_quote(draft, name) or self._problem_with_figures(draft, name)
        if name == "gap" and not (draft.actual or self.own.actual):
            return "must be null while the result is not known"
        if name == "gap" and quantities(self.own.gap or "") and not quantities(text):
            return "must be in numbers, since the user gave some"
        is_repeat = name != "lesson" and list(draft.filled().values()).count(text) > 1
        return "only repeats another field" if is_repeat else None

    def _problem_with_quote(self, draft: ModelDraft, name: str) -> str | None:
        """The moment is known from which question was being answered, not from the reader."""
        quote = draft.quote(name)
        if not checks.is_quoted(quote, self.words):
            return "needs a quote copied exactly from the user's words, or must be null"
        is_early, is_late = (checks.is_quoted(quote, said) for said in (self._before, self._after))
        if name == "decision" and is_late and not is_early and self.entry.kind == "decision":
            return "must quote the entry"
        if name == "expected" and not is_early and self.own.expected and not self.own.hindsight:
            return "must quote what they expected at the time, not what they said later"
        if name == "actual" and not is_late:
            # An entry may tell its own result.
            answers = [n for n in self.notes if n.topic == "outcome" and not n.says_nothing]
            is_swapped = any(checks.is_quoted(draft.quote("expected"), n.text) for n in answers)
            if is_swapped or checks.is_quoted(quote, draft.quote("expected")):
                return "must quote what happened, not what they expected"
        return None

    def _problem_with_figures(self, draft: ModelDraft, name: str) -> str | None:
        """A figure from elsewhere may stand beside the quote's, but not in place of one."""
        text, quote = getattr(draft, name), draft.quote(name)
        if not (foreign := arithmetic.unfounded(text, quote, may_calculate=True)):
            return None
        kept = arithmetic.figures(text)
        quoted = [each for each in arithmetic.figures(quote) if each.written and each.value != 1]
        is_replaced = not all(arithmetic.is_among(each, kept) for each in quoted)
        is_foresight = (
            name == "expected"
            and checks.is_quoted(quote, self._before)
            and arithmetic.unfounded(text, self._before, may_calculate=True)
        )
        return (
            f"has {', '.join(foreign)}, unlike its quote" if is_replaced or is_foresight else None
        )
