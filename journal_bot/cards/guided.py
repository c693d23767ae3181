"""The review without a model: which question to ask, and a card from the user's own words."""

from datetime import date

from journal_bot.capture import cues
from journal_bot.cards import catalogue
from journal_bot.cards.quantities import gap_in_numbers
from journal_bot.journal import entries
from journal_bot.journal.story import tell
from journal_bot.reading.reading import Verdict
from journal_bot.store import Journal
from journal_bot.store.models import Card, Entry, Topic
from journal_bot.texts import Text, questions
from journal_bot.words import clip

BEFORE_THE_RESULT = ("expectation", "grounds")
_MOST_QUESTIONS = 2
_FIELD_WIDTH = 400


def not_due_until(journal: Journal, entry: Entry) -> date | None:
    """The day it falls due, if that is ahead and the result has not come early."""
    if entry.due_on and entry.due_on > journal.today and not entries.has_result(journal, entry):
        return entry.due_on
    return None


def next_topic(journal: Journal, entry: Entry) -> Topic | None:
    """What to ask about next: never what the entry or its notes already say."""
    notes = journal.notes.on(entry)
    story, answered = tell(entry.text, notes), {note.topic for note in notes}
    if not_due_until(journal, entry):
        if answered & set(BEFORE_THE_RESULT):
            return None
        return "grounds" if story["expected"] and entry.confidence is not None else "expectation"
    if len(answered & {"outcome", "hindsight", "lesson", "action"}) >= _MOST_QUESTIONS:
        return None
    if not story["actual"] and "outcome" not in answered:
        return "outcome"
    if not story["expected"] and not answered & {"outcome", "hindsight"}:
        return "hindsight"
    if answered & {"lesson", "action"} or (story["lesson"] and story["action"]):
        return None
    return "action" if story["lesson"] else "lesson"


def seeming_verdict(entry: Entry, actual: str | None) -> Verdict | None:
    """By whether the expectation came true, and failing that by the words of the result."""
    thought_likely = entry.confidence is None or entry.confidence >= 0.5
    if entry.outcome in ("yes", "no") and thought_likely:
        return "better" if entry.outcome == "yes" else "worse"
    return cues.seeming_verdict(actual or "")


def question(journal: Journal, entry: Entry, topic: Topic) -> Text:
    story = tell(entry.text, journal.notes.on(entry))
    verdict = seeming_verdict(entry, story["actual"])
    bank = {
        "expectation": questions.CONFIDENCE if story["expected"] else questions.EXPECTATION,
        "grounds": questions.GROUNDS,
        "outcome": questions.OUTCOME if story["expected"] else questions.OUTCOME_AND_EXPECTATION,
        "hindsight": questions.HINDSIGHT,
        "lesson": questions.REASON if story["action"] else questions.LESSON[verdict],
        "action": questions.ACTION,
    }[topic]
    return bank[(entry.id - 1) % len(bank)]


def draft(journal: Journal, entry: Entry) -> Card:
    story = tell(entry.text, journal.notes.on(entry))
    area = catalogue.plain_area(entry.text)
    own_words = {role: clip(story[role] or "", _FIELD_WIDTH) for role in story.parts}
    return Card.model_validate(
        {
            "id": entry.id,
            "scene": ", ".join(entry.tags) or (area and area.name(journal.language)),
            "gap": gap_in_numbers(story["expected"] or "", story["actual"] or ""),
            "hindsight": story.hindsight,
            **own_words,
        }
    )
