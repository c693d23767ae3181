"""A card drafted by a model. Each field that fails a check is left in the user's own words."""

import asyncio

from pydantic import BaseModel

from journal_bot.cards import catalogue, checks, model_question, second_call
from journal_bot.cards.evidence import FACTS, Evidence, ModelDraft
from journal_bot.cards.quantities import quantities
from journal_bot.llm import ChatModel, excerpt, instructions
from journal_bot.store import Journal
from journal_bot.store.models import CARD_FIELDS, Card, CardFields, Entry, Language
from journal_bot.texts import render
from journal_bot.texts.model import NO_FIGURE
from journal_bot.words import clip, language_of

_GUESSES = ("scene", "gap", "pattern", "insight")
_MORAL = ("pattern", "insight", "lesson", "action", "unless")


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


async def draft_card(model: ChatModel, journal: Journal, entry: Entry) -> Card | None:
    """The model's sound fields over the guided card, or None if it gave nothing to trust."""
    if second_call.is_ruled_out(journal):
        return None
    evidence = Evidence(journal, entry)
    patterns = [pattern.name(evidence.language) for pattern in catalogue.patterns().values()]
    draft = await model.ask(
        journal,
        "draft",
        evidence.material() | {"patterns": patterns},
        ModelDraft,
        check=lambda draft: [f"{name} {why}" for name, why in evidence.problems(draft).items()],
        language=evidence.language,
        keep_flawed=True,
    )
    if not draft:
        return None
    if not draft.worth_keeping:
        draft = draft.model_copy(update=dict.fromkeys(_MORAL) | {"situations": []})
    sound = await sound_fields(model, journal, evidence, draft)
    return _combined(evidence, draft, sound) if sound else None


async def locally_sound(journal: Journal, evidence: Evidence, draft: ModelDraft) -> dict[str, str]:
    failed = await asyncio.to_thread(evidence.senseless, draft, journal.today)
    failed.update(evidence.problems(draft))
    return {name: text for name, text in draft.filled().items() if name not in failed}


async def sound_fields(
    model: ChatModel, journal: Journal, evidence: Evidence, draft: ModelDraft
) -> dict[str, str]:
    """Nothing stands unchecked, so with no verdict from the second call there are none."""
    if not (fields := await locally_sound(journal, evidence, draft)):
        return {}
    wrong = await second_call.wrong_fields(model, journal, evidence.material() | {"card": fields})
    return {} if wrong is None else {n: text for n, text in fields.items() if n not in wrong}


def _combined(evidence: Evidence, draft: ModelDraft, sound: dict[str, str]) -> Card:
    own = evidence.own
    card = own.model_copy(update=sound | {"author": "model"})
    reworded = {name for name in sound if not checks.is_quoted(sound[name], evidence.words)}
    marked = reworded | set(own.suggested) | (sound.keys() & _GUESSES)
    card.suggested = [name for name in CARD_FIELDS if name in marked]
    if draft.verdict and "gap" in sound:
        card.verdict = draft.verdict
    if not draft.pattern:
        card.pattern = None
    if "expected" in sound:
        card.hindsight = evidence.is_hindsight(draft)
    # Situations are not checked, so they go with any failure in what they were drawn from.
    if not (draft.filled().keys() - sound.keys()) & {*FACTS, "lesson", "action"}:
        card.situations = Situations(situations=draft.situations).usable(evidence.language)
    return card


def with_unknown_marked(journal: Journal, entry: Entry, card: Card) -> Card:
    """If the figure was asked for and did not come, the card says so."""
    answers = [note.text for note in model_question.result_answers(journal, entry)]
    if len(answers) < 2 or any(map(quantities, answers)):
        return card
    actual = card.actual or clip(answers[0], 200)
    language = language_of(f"{card.decision} {actual}") or journal.language
    marked = render(NO_FIGURE(actual=actual), language, journal.today)
    suggested = list(dict.fromkeys([*card.suggested, "actual"]))
    return card.model_copy(update={"actual": marked, "suggested": suggested})


async def situations_for(model: ChatModel, journal: Journal, card: CardFields) -> list[str]:
    """Where else the lesson applies, in words that a later entry might use."""
    material = {"card": {name: excerpt(v, 400) for name, v in card.fields().items() if v}}
    reply = await model.ask(journal, "situations", material, Situations)
    return reply.usable(journal.language) if reply else []
