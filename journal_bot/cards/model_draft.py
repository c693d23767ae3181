"""A card drafted by a model, and held to what the user said."""

from typing import Any

from pydantic import BaseModel, field_validator

from journal_bot.cards import catalogue, checks, guided, quality
from journal_bot.cards.quantities import gap_in_numbers, quantities
from journal_bot.journal.story import said_about
from journal_bot.llm import LANGUAGE_NAMES, ChatModel, excerpt, instructions
from journal_bot.store import Journal
from journal_bot.store.models import CARD_FIELDS, Card, CardFields, Entry, Language, Note
from journal_bot.words import clip, language_of

FACTS = ("decision", "expected", "actual")
INFERRED = ("pattern", "lesson", "action", "unless")
_LONGEST_FIELD = 300
_MOST_NOTES = 8


class Situations(BaseModel):
    situations: list[str] = []

    def usable(self, language: Language) -> list[str]:
        """A weak model copies the prompt's example, which would bring the card up for that."""
        examples = instructions("draft", language) + instructions("situations", language)
        return [
            situation
            for situation in self.situations
            if not checks.rambles(situation, 200)
            and language_of(situation) == language
            and not checks.is_quoted(situation, examples)
        ][:5]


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
    worth_keeping: bool = True
    pattern: str | None = None
    lesson: str | None = None
    action: str | None = None
    unless: str | None = None
    situations: list[str] = []

    @field_validator("*", mode="after")
    @classmethod
    def _blank_is_empty(cls, value: Any) -> Any:
        if isinstance(value, str):
            blank = value.strip(" .").lower() in (
                "",
                "null",
                "none",
                "n/a",
                "unknown",
                "-",
                "—",
                "无",
            )
            return None if blank else value.strip()
        return value


class Evidence:
    """What the user said about one entry: the only source that a card may have."""

    def __init__(self, entry: Entry, notes: list[Note], own: Card) -> None:
        self.notes = [note for note in notes if not note.says_nothing]
        self.own = own
        self.words = "\n".join([entry.text, *(note.text for note in self.notes)])
        self.language = language_of(self.words)

    def problems(self, draft: ModelDraft) -> dict[str, str]:
        """For each field that may not stand, what is wrong, in words that the model can act on."""
        found = {name: self._problem(draft, name) for name in CARD_FIELDS}
        return {name: problem for name, problem in found.items() if problem}

    def _problem(self, draft: ModelDraft, name: str) -> str | None:
        text: str | None = getattr(draft, name)
        if not text:
            return "is missing" if name in FACTS and getattr(self.own, name) else None
        if name == "pattern":
            return None if catalogue.pattern_named(text) else "must be one of the listed patterns"
        if checks.rambles(text, _LONGEST_FIELD):
            return "must be one short sentence"
        if self.language and language_of(text) not in (None, self.language):
            return f"must be in the user's language, {LANGUAGE_NAMES[self.language]}"
        may_calculate = name in ("actual", "gap", "lesson")
        if invented := checks.inventions(text, self.words, may_calculate):
            return f"has {', '.join(invented)}, which the user did not give"
        if name in FACTS:
            return self._problem_with_fact(name, text, getattr(draft, f"{name}_quote") or text)
        if name != "gap" and any(text == getattr(draft, n) for n in CARD_FIELDS if n != name):
            return "only repeats another field"
        if name == "gap":
            return self._problem_with_gap(draft, text)
        if name in ("lesson", "action"):
            return self._problem_with_advice(draft, name, text)
        related = checks.share_from(text, self.words) > 0
        return (
            None if related or (name == "scene" and len(text) <= 12) else "is not about the entry"
        )

    def _problem_with_fact(self, name: str, text: str, quote: str) -> str | None:
        if not checks.is_quoted(quote, self.words):
            return "needs a quote copied exactly from the user's words, or must be null"
        if checks.share_from(text, self.words) < 0.5 or not checks.share_from(text, quote):
            return "must say only what its quote says"
        own = getattr(self.own, name)
        if own and not checks.share_from(quote, own):
            return f"quotes the wrong part; the user's {name} is: {clip(own, 120)}"
        if not own and name == "actual":
            return "must be null: the user has not said what happened"
        return None

    def _problem_with_gap(self, draft: ModelDraft, gap: str) -> str | None:
        if not (draft.expected and draft.actual):
            return "must be null unless both expected and actual are known"
        if gap in (draft.decision, draft.expected, draft.actual):
            return "only repeats another field"
        if quantities(gap):
            return None
        if quantities(f"{draft.decision} {draft.expected}") and quantities(draft.actual):
            return "must be in numbers, since the user gave some"
        return None if checks.share_from(gap, self.words) else "is not about the entry"

    def _problem_with_advice(self, draft: ModelDraft, name: str, text: str) -> str | None:
        if quality.is_vague(text) or (name == "action" and not quality.says_when(text)):
            return "is too vague: say when it applies, and what to do"
        advice = " ".join(filter(None, (self.own.lesson, self.own.action)))
        own = getattr(self.own, name)
        if own and not quality.is_vague(own) and checks.share_from(advice, text) < 0.2:
            return f"must keep the user's own point: {clip(own, 120)}"
        # An action looks ahead, so it may have little in common with the entry but its subject.
        follows_lesson = name == "action" and draft.lesson and not self._problem(draft, "lesson")
        shared = checks.share_from(text, self.words)
        related = shared > 0 if follows_lesson else shared >= 0.15
        return None if related else "is not about the entry"


async def draft_card(model: ChatModel, journal: Journal, entry: Entry) -> Card | None:
    """The model's sound fields over the guided card, or None if it gave nothing to trust."""
    evidence = Evidence(entry, said_about(journal, entry), guided.draft(journal, entry))
    language = evidence.language or journal.language
    material = {
        "entry": excerpt(entry.text),
        # A question may quote an old card, which must never be a source for a new one.
        "later": [
            {"asked": None if note.draws_on else note.question, "said": excerpt(note.text, 1000)}
            for note in evidence.notes[-_MOST_NOTES:]
        ],
        "patterns": [pattern.name(language) for pattern in catalogue.patterns().values()],
    }
    draft = await model.ask(
        journal,
        "draft",
        material,
        ModelDraft,
        check=lambda draft: [f"{name} {why}" for name, why in evidence.problems(draft).items()],
        language=language,
        keep_flawed=True,
    )
    return _combined(draft, evidence, language) if draft else None


def _combined(draft: ModelDraft, evidence: Evidence, language: Language) -> Card | None:
    own, problems = evidence.own, evidence.problems(draft)
    # A model that gets the facts wrong is not trusted with the lesson.
    if problems.keys() & FACTS:
        return None
    sound = {name: getattr(draft, name) for name in CARD_FIELDS if name not in problems}
    if not draft.worth_keeping:
        sound = {name: value for name, value in sound.items() if name not in INFERRED}
    card = own.model_copy(update={name: value for name, value in sound.items() if value})
    if quality.leans_on(card) and not quality.leans_on(own):
        return None
    card.author = "model"
    card.gap = card.gap or gap_in_numbers(card.expected or "", card.actual or "")
    card.suggested = [name for name in own.suggested if name not in INFERRED or not sound.get(name)]
    card.suggested += [
        name
        for name in INFERRED
        if sound.get(name) and not checks.is_quoted(sound[name], evidence.words)
    ]
    if card.expected and not own.expected:
        told_later = [n.text for n in evidence.notes if n.topic not in guided.BEFORE_THE_RESULT]
        card.hindsight = checks.is_quoted(draft.expected_quote or "", "\n".join(told_later))
    if not problems.keys() & {"lesson", "action"} and draft.worth_keeping:
        card.situations = Situations(situations=draft.situations).usable(language)
    return card


async def situations_for(model: ChatModel, journal: Journal, card: CardFields) -> list[str]:
    """Where else the lesson applies, in words that a later entry might use."""
    material = {"card": {name: excerpt(v, 400) for name, v in card.fields().items() if v}}
    reply = await model.ask(journal, "situations", material, Situations, fast=True)
    return reply.usable(journal.language) if reply else []
