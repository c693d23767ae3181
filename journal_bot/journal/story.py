"""An entry and all that was said of it, sorted into decision, expectation, result and lesson."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import chain
from typing import TypeVar

from journal_bot.reading.reading import Place, Reading, Role, Says, Verdict
from journal_bot.store import Journal
from journal_bot.store.models import Entry, Note, Topic

Label = TypeVar("Label")
# How the answer to each question is read, and its field where the reading finds none.
_ANSWERS: dict[Topic, tuple[Place, Role]] = {
    "choice": ("entry", "decision"),
    "expectation": ("entry", "expected"),
    "addition": ("outcome", "actual"),
    "outcome": ("outcome", "actual"),
    "hindsight": ("outcome", "expected"),
    "lesson": ("lesson", "lesson"),
    "action": ("lesson", "action"),
}

_NEWS_TOPICS: dict[Says | None, Topic] = {"not-yet": "interim", "correction": "remark"}


@dataclass
class Story:
    parts: dict[Role, list[str]] = field(default_factory=dict)
    hindsight: bool = False  # the expectation was told along with the result, or after it
    readings: list[Reading] = field(default_factory=list)

    def __getitem__(self, role: Role) -> str | None:
        """The words for one field, joined into sentences."""
        joined = ""
        for part in self.parts.get(role, []):
            stop = "" if not joined else "。" if joined[-1] >= "\u2e80" else ". "
            joined = joined.rstrip(".。") + stop + _capitalised(part)
        return joined or None

    @property
    def patterns(self) -> dict[str, float]:
        """The evidence for each, likeliest first, as with `areas` and `verdicts`."""
        return _summed(reading.patterns.items() for reading in self.readings)

    @property
    def areas(self) -> dict[str, float]:
        return _summed(reading.areas.items() for reading in self.readings)

    @property
    def verdicts(self) -> dict[Verdict, float]:
        return _summed(reading.verdicts.items() for reading in self.readings)

    def _add(self, found: list[tuple[Role, str]], result_known: bool = False) -> None:
        result_known = result_known or "actual" in (*self.parts, *(role for role, _ in found))
        given_before = {"expected", "decision"} & self.parts.keys()
        for role, words in found:
            if role in given_before:
                continue  # memory must not rewrite what was written at the time
            self.hindsight |= role == "expected" and result_known
            self.parts.setdefault(role, []).append(words)


def said_about(journal: Journal, entry: Entry) -> list[Note]:
    """Its notes, and the news that was joined to it, oldest first."""
    news = [
        Note(entry_id=entry.id, at=each.written_at, text=each.text, reading=each.current_reading)
        for each in journal.entries.where(result_of=entry.id, kind="result", status="done")
    ]
    notes = [note for note in journal.notes.on(entry) if not note.says_nothing]
    for note in news:
        note.topic = _NEWS_TOPICS.get(note.says, "addition")
    return sorted([*notes, *news], key=lambda note: note.at) if news else notes


def story_of(journal: Journal, entry: Entry) -> Story:
    return tell(entry, said_about(journal, entry))


def tell(entry: Entry | None, notes: Sequence[Note] = ()) -> Story:
    story = Story()
    if entry:
        found = _parts(entry.text, entry.current_reading, "entry")
        if entry.kind == "result":  # news with no decision on file
            found = _parts(entry.text, entry.current_reading, "outcome")
        if entry.text and all(role != "decision" for role, _ in found):
            found.insert(0, ("decision", entry.text))
        story._add(found)
        story.readings += filter(None, [entry.current_reading])
    for note in notes:
        if note.topic not in _ANSWERS or note.says_nothing:
            continue
        found, was_open = _answer(note, story), entry and entry.kind == "undecided"
        if (note.topic == "choice" or was_open) and any(role == "decision" for role, _ in found):
            story.parts.pop("decision", None)
        story._add(found, result_known=note.topic in ("outcome", "hindsight"))
        story.readings += filter(None, [note.reading])
    return story


def _answer(note: Note, story: Story) -> list[tuple[Role, str]]:
    place, default = _ANSWERS[note.topic]
    # People answer the question that they have in mind, which is not always the one asked.
    if note.says == "result" and place == "lesson" and "actual" not in story.parts:
        place, default = "outcome", "actual"
    elif note.says in ("lesson", "vague") and note.topic == "addition":
        place, default = "lesson", "lesson"
    found = _parts(note.text, note.reading, place)
    if note.topic == "expectation" or (note.topic == "hindsight" and note.says == "forecast"):
        hoped = [words for role, words in found if role == "expected"]
        return [("expected", words) for words in hoped or [w for _, w in found] or [note.text]]
    if place == "lesson" and "actual" in story.parts and all(role == "actual" for role, _ in found):
        return [(default, note.text)]  # asked what it taught, they said what went wrong
    return found or [(default, note.text)]


def _parts(text: str, reading: Reading | None, place: Place) -> list[tuple[Role, str]]:
    found = reading.parts.get(place, ()) if reading else ()
    return [(role, words) for role, start, end in found if (words := text[start:end].strip())]


def _summed(evidence: Iterable[Iterable[tuple[Label, float]]]) -> dict[Label, float]:
    total: dict[Label, float] = defaultdict(float)
    for label, weight in chain.from_iterable(evidence):
        total[label] += weight
    return dict(sorted(total.items(), key=lambda pair: pair[1], reverse=True))


def _capitalised(text: str) -> str:
    """With a capital, unless the first word has its own spelling, as iPhone does."""
    first_word = next(iter(text.split(maxsplit=1)), "")
    return text[0].upper() + text[1:] if first_word.isascii() and first_word.islower() else text
