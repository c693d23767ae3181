"""A review question written by a model, which holds the entry against related cards."""

import asyncio
import re
from typing import Any, NamedTuple

from pydantic import BaseModel

from journal_bot.cards import checks, second_call, sense
from journal_bot.cards.evidence import all_said
from journal_bot.cards.quantities import quantities
from journal_bot.llm import LANGUAGE_NAMES, ChatModel, excerpt
from journal_bot.reading import reader
from journal_bot.store import Journal
from journal_bot.store.models import Card, Entry, Note, Topic
from journal_bot.texts import questions, render
from journal_bot.texts.model import AND_HOW_SURE
from journal_bot.words import is_question, language_of

_AIMS: dict[Topic, str] = {
    "expectation": "The result is not in. Ask what they expect.",
    "grounds": "The result is not in. Ask why not the other option, or what would make them stop.",
    "outcome": "Ask what actually happened, next to what they expected. Ask for numbers.",
    "hindsight": "Ask what they had expected, before they knew the result.",
    "lesson": "Probe the assumption or the step that decided the result.",
    "action": "They have a lesson. Ask at what moment it will apply, and what they will do.",
}
_FIGURE = "Ask for the figure that shows how it turned out: how much, how many or how long."
_UNLESS_VAGUE = (
    ' But if they have said no more of the result than "not great" or "fine", set `for_figure`. '
    + _FIGURE
)
# Fixed, since the answers are relied on: a percentage is scored as a forecast.
_ENDINGS = {"expectation": AND_HOW_SURE, "lesson": questions.AND_NEXT_TIME}
_LEAST_CLOSENESS = 0.3


class Question(BaseModel):
    for_figure: bool = False
    question: str


class Written(NamedTuple):
    topic: Topic
    words: str


def result_answers(journal: Journal, entry: Entry) -> list[Note]:
    """There is a second only where the first was vague, and the figure was asked for."""
    return [note for note in journal.notes.on(entry) if note.topic == "outcome" and note.question]


async def ask_about(
    model: ChatModel, journal: Journal, entry: Entry, topic: Topic, related: list[Card]
) -> Written | None:
    if not await second_call.can_check_drafts(model, journal):  # then it asks poorly too
        return None
    said = [note.text for note in all_said(journal, entry)[-4:]]
    language = (
        journal.user.language or language_of("\n".join([entry.text, *said])) or journal.language
    )
    earlier = [_earlier(card) for card in related]
    due = f"{entry.due_on.day} {entry.due_on:%B %Y}" if entry.due_on else ""
    sources = [entry.text, due, *said, *(" ".join(card.values()) for card in earlier)]
    results = result_answers(journal, entry)
    may_be_vague = topic != "outcome" and len(results) == 1 and not quantities(results[0].text)

    def check(reply: Question) -> list[str]:
        text = reply.question
        invented = checks.inventions(text, "\n".join(sources), may_calculate=True)
        faults = {
            "it must be one short question": checks.rambles(text, 280)
            or not is_question(text)
            or len(re.findall("[?？]", text)) > 2,
            f"it must be in {LANGUAGE_NAMES[language]}": language_of(text) != language,
            "it only repeats the entry": checks.is_quoted(text, entry.text),
            "for_figure must be false": reply.for_figure
            and topic != "outcome"
            and not may_be_vague,
            f"the user never mentioned {', '.join(invented)}": invented,
        }
        return [fault for fault, applies in faults.items() if applies]

    reminder = journal.reminders.given_for(entry)
    material: dict[str, Any] = {
        "aim": _AIMS[topic] + _UNLESS_VAGUE * may_be_vague,
        # "70% sure #work" is no part of the story, and a model would quote it.
        "entry": excerpt(await asyncio.to_thread(reader.without_bookkeeping, entry.text)),
        "later": [excerpt(text, 600) for text in said],
        "earlier_cards": [
            fields
            | {"reminded": bool(reminder and reminder.card_id == card.id)}
            | (
                {"learned_since": True}
                if card.saved_at and card.saved_at > entry.written_at
                else {}
            )
            for card, fields in zip(related, earlier, strict=True)
        ],
    }
    if due:
        material["due"] = due
    reply = await model.ask(journal, "question", material, Question, check=check, language=language)
    if reply is None:
        return None
    words, for_figure = reply.question.strip(), reply.for_figure and may_be_vague
    if await asyncio.to_thread(sense.strays, words, sources, _LEAST_CLOSENESS):
        return None
    # The question for the figure is the last, so it also asks what the lesson's would have.
    if ending := _ENDINGS.get("lesson" if for_figure else topic):
        words = render(ending(question=words), language, journal.today)
    return Written("outcome" if for_figure else topic, words)


def _earlier(card: Card) -> dict[str, str]:
    told = {name: getattr(card, name) for name in ("decision", "actual", "lesson", "action")}
    return {name: excerpt(text, 240) for name, text in told.items() if text}
