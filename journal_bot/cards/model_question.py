"""A review question written by a model, particular to the entry and to related cards."""

import asyncio
import re

from pydantic import BaseModel

from journal_bot.cards import checks
from journal_bot.journal.story import said_about
from journal_bot.llm import LANGUAGE_NAMES, ChatModel, excerpt
from journal_bot.reading import reader
from journal_bot.store import Journal
from journal_bot.store.models import Card, Entry, Topic
from journal_bot.texts import questions, render
from journal_bot.words import is_question, language_of

_AIMS: dict[Topic, str] = {
    "expectation": "The result is not in. Ask what they expect, and how sure they are in percent.",
    "grounds": "The result is not in. Ask why not the other option, or what would make them stop.",
    "outcome": "Ask what actually happened, next to what they expected. Ask for numbers.",
    "hindsight": "Ask what they had expected, before they knew the result.",
    "lesson": "Probe the assumption or the step that decided the result.",
    "action": "They have a lesson. Ask at what moment it will apply, and what they will do.",
}
_FEELINGS = re.compile(r"\bfe(?:el|lt)|emotion|感觉|感受|心情", re.IGNORECASE)
_MUST_MENTION: dict[Topic, re.Pattern[str]] = {
    "outcome": re.compile(
        # A what-if in place of this question would leave the result unasked.
        r"^(?!.*(?:\b(?:would|could|should|if|why)\b|如果|假如|要是|为什么)).*"
        r"(?:happen|turn(?:ed)? out|actual|end(?:ed)? up|in the end|result|how (?:many|much|long)"
        r"|\bdid\b|^(?:has|was|were)\b|结果|实际|最后|最终|后来|了[吗没])",
        re.IGNORECASE,
    ),
    # A percentage in the answer is scored as a forecast, so it must be one of confidence.
    "expectation": re.compile(
        r"\bsure|confiden|certain|likel|chance|probab|把握|几成|可能性|概率", re.IGNORECASE
    ),
}
_LOOKS_AHEAD = re.compile(r"next time|in future|下次|下一次|以后", re.IGNORECASE)


class Question(BaseModel):
    question: str


async def ask_about(
    model: ChatModel, journal: Journal, entry: Entry, topic: Topic, related: list[Card]
) -> str | None:
    notes = said_about(journal, entry)[-4:]
    lessons = [excerpt(card.lesson or card.action or "", 300) for card in related]
    own_words = "\n".join([entry.text, *(note.text for note in notes)])

    written_in = language_of(own_words)
    language = journal.user.language or written_in or journal.language

    def check(reply: Question) -> list[str]:
        text = reply.question
        invented = checks.inventions(text, "\n".join([own_words, *lessons]), may_calculate=True)
        needed, wrong_language = _MUST_MENTION.get(topic), language_of(text) != language
        faults = {
            "it must be one short question": checks.rambles(text, 240)
            or not is_question(text)
            or len(re.findall("[?？]", text)) > (2 if _LOOKS_AHEAD.search(text) or needed else 1),
            f"it must be in {LANGUAGE_NAMES[language]}": wrong_language,
            "it must not be about feelings": _FEELINGS.search(text),
            "it must be particular to the entry": language == written_in
            and not checks.share_from(text, own_words),
            "it only repeats the entry": checks.share_from(text, own_words) > 0.85,
            f"it misses its aim ({_AIMS[topic]})": needed and not needed.search(text),
            f"the user never mentioned {', '.join(invented)}": invented,
        }
        return [fault for fault, applies in faults.items() if applies]

    material = {
        "aim": _AIMS[topic],
        # "70% sure #work" is no part of the story, and a model would quote it.
        "entry": excerpt(await asyncio.to_thread(reader.without_bookkeeping, entry.text)),
        "later": [excerpt(note.text, 600) for note in notes],
        "earlier_lessons": lessons,
    }
    reply = await model.ask(
        journal, "question", material, Question, check=check, language=language, patience=0.5
    )
    if reply is None:
        return None
    question = reply.question.strip()
    if topic == "lesson" and not _LOOKS_AHEAD.search(question):
        return render(questions.AND_NEXT_TIME(question=question), language, journal.today)
    return question
