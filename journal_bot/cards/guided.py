"""The review without a model: which question to ask, and a card from the user's own words."""

from datetime import date

from journal_bot.cards import catalogue
from journal_bot.cards.quantities import gap_in_numbers
from journal_bot.journal import entries
from journal_bot.journal.story import Story, story_of
from journal_bot.reading.reading import Verdict
from journal_bot.store import Journal
from journal_bot.store.models import Card, Entry, Outcome, Topic
from journal_bot.texts import Text, questions, render
from journal_bot.texts.cards import GAPS
from journal_bot.words import clip, language_of

BEFORE_THE_RESULT = ("expectation", "grounds")
_AFTER_THE_RESULT = {"outcome", "hindsight", "lesson", "action"}
_BY_OUTCOME: dict[Outcome | None, Verdict] = {"yes": "same", "no": "worse"}
_MOST_QUESTIONS = 2
_FIELD_WIDTH = 400
_CLEAR = 1.5  # a lead over the next verdict, from which nine in ten are right
_TAPPED = 3.0  # the evidence of the user's own yes or no
_AT_ODDS = 2.0  # the evidence that it takes to pair a good habit with a bad result, or the reverse


def not_due_until(journal: Journal, entry: Entry) -> date | None:
    """The day it falls due, if that is ahead and the result has not come early."""
    early = not entries.is_due(journal, entry) and not entries.has_result(journal, entry)
    return entry.due_on if early else None


def next_topic(journal: Journal, entry: Entry) -> Topic | None:
    """What the card still lacks, and never what the entry or its notes already say."""
    notes, story = journal.notes.on(entry), story_of(journal, entry)
    answered = {note.topic for note in notes}
    if not_due_until(journal, entry):
        if answered & {*BEFORE_THE_RESULT, "stop rule"}:
            return None
        return "grounds" if story["expected"] and entry.confidence is not None else "expectation"
    if len(answered & _AFTER_THE_RESULT) >= _MOST_QUESTIONS:
        return None
    if not story["actual"] and "outcome" not in answered:
        return "outcome"
    if not (story["expected"] or story["lesson"] or answered & _AFTER_THE_RESULT):
        return "hindsight"
    if story["lesson"] and story["action"]:
        return None
    # The question about the lesson may have been answered with more of what happened.
    asked = [note for note in notes if note.topic in ("lesson", "action")]
    if asked and (story["lesson"] or story["action"] or asked[-1].says_nothing):
        return None
    return "action" if story["lesson"] or asked else "lesson"


def verdict_of(entry: Entry, story: Story) -> Verdict | None:
    """By the words of the result, and by whether the expectation came true."""
    is_likely = entry.confidence is None or entry.confidence >= 0.5
    tapped = _BY_OUTCOME.get(entry.outcome) if is_likely else None
    if story["actual"] and story.verdicts:
        # What did not come true did not go as expected, whatever the words sound like.
        possible = [each for each in GAPS if (each, tapped) != ("same", "worse")]
        return max(possible, key=lambda each: _support(story, each) + _TAPPED * (each == tapped))
    return tapped


def _clearly_went_worse(entry: Entry, story: Story) -> bool:
    """Only then does a question presume how it went. "Better" is too often a wrong guess."""
    others = [weight for verdict, weight in story.verdicts.items() if verdict != "worse"]
    lead = story.verdicts.get("worse", 0) - max(others, default=0)
    return verdict_of(entry, story) == "worse" and (lead >= _CLEAR or entry.outcome == "no")


def _support(story: Story, verdict: Verdict) -> float:
    """With that for the pattern which goes best with it, so that a card's two guesses agree."""
    return story.verdicts.get(verdict, 0) + max(_patterns_given(story, verdict).values(), default=0)


def _patterns_given(story: Story, verdict: Verdict | None) -> dict[catalogue.Label, float]:
    known = ((catalogue.patterns().get(key), weight) for key, weight in story.patterns.items())
    return {
        pattern: weight - _AT_ODDS * (bool(verdict) and pattern.good == (verdict == "worse"))
        for pattern, weight in known
        if pattern
    }


def question(journal: Journal, entry: Entry, topic: Topic) -> Text:
    story = story_of(journal, entry)
    outcome = questions.OUTCOME if story["expected"] else questions.OUTCOME_AND_EXPECTATION
    lesson = questions.MISTAKE if _clearly_went_worse(entry, story) else questions.LESSON
    lesson = questions.REASON if story["action"] else lesson
    bank = {
        "expectation": questions.CONFIDENCE if story["expected"] else questions.EXPECTATION,
        "grounds": questions.GROUNDS,
        "outcome": questions.CHOICE_AND_OUTCOME if entry.kind == "undecided" else outcome,
        "hindsight": questions.HINDSIGHT,
        "lesson": lesson,
        "action": questions.ACTION if story["lesson"] else lesson,
    }[topic]
    return bank[(entry.id - 1) % len(bank)]


def draft(journal: Journal, entry: Entry) -> Card:
    story = story_of(journal, entry)
    words = {role: clip(story[role] or "", _FIELD_WIDTH) for role in story.parts}
    language = language_of(" ".join(words.values())) or journal.language
    verdict = verdict_of(entry, story)
    shows_a_habit = story["lesson"] or story["action"] or verdict == "worse"
    area = next(filter(None, map(catalogue.areas().get, story.areas)), None)
    fitting = _patterns_given(story, verdict) if shows_a_habit else {}
    pattern = max(fitting, key=fitting.__getitem__, default=None)
    guesses = {
        "scene": None if entry.tags else area and area.name(language),
        "gap": gap_in_numbers(story["expected"] or "", story["actual"] or "")
        or (verdict and render(GAPS[verdict], language, journal.today)),
        "pattern": pattern and pattern.name(language),
    }
    guessed = {name: guess for name, guess in guesses.items() if guess}
    marks = {"verdict": verdict, "hindsight": story.hindsight, "suggested": list(guessed)}
    scene = {"scene": ", ".join(entry.tags) or None}
    return Card.model_validate({"id": entry.id, **scene, **guessed, **words, **marks})
