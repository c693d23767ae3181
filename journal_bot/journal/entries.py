"""Writing to a journal: new entries, and everything that changes one afterwards."""

from datetime import date, datetime, timedelta
from typing import Any, TypedDict, Unpack

from journal_bot.errors import JournalError
from journal_bot.journal.story import said_about, tell
from journal_bot.reading import grammar
from journal_bot.reading.reading import Kind, Reading
from journal_bot.store import Journal
from journal_bot.store.models import MAX_ENTRY_LENGTH, Card, Entry, Note, Revision, Status, Topic
from journal_bot.words import chinese_share, storable

# Within this time a changed confidence is a correction. After it, it is second thoughts.
_CORRECTION_WINDOW = timedelta(hours=1)
_WEIGHT_OF_ONE_MESSAGE = 0.25
# News starts open too, and is reviewed by itself unless it joins an earlier decision.
_STATUS: dict[Kind, Status] = {"question": "question", "other": "note"}


class Values(TypedDict, total=False):
    """What is understood from an entry, and can be corrected."""

    decided_on: date
    due_on: date | None
    confidence: float | None
    tags: list[str]


def checked(text: str) -> str:
    """Text from outside a chat, fit to store."""
    if not text.strip():
        raise JournalError("The text is empty.")
    if len(text) > MAX_ENTRY_LENGTH:
        raise JournalError(
            f"That is {len(text):,} characters, and an entry holds {MAX_ENTRY_LENGTH:,}. "
            "Nothing was kept; add it in parts."
        )
    return storable(text)


def compose(text: str, written_at: datetime, reading: Reading | None = None, **more: Any) -> Entry:
    """Not yet stored. With no reading, its explicit forms stand until it has one."""
    reading = reading or grammar.explicit(text, written_at.date())
    given: dict[str, Any] = {"kind": reading.kind, "decided_on": written_at.date(), **more}
    entry = Entry(text=text, written_at=written_at, reading=reading, **given)
    entry.unread_since = None if reading.learned else written_at
    for name, value in {
        "status": _STATUS.get(entry.kind, "open"),
        **_values(entry, reading),
    }.items():
        if name not in more:
            setattr(entry, name, value)
    if "forecast" not in more and is_own(entry) and not _told_with_its_result(entry):
        entry.forecast = entry.confidence
    return entry


def record(
    journal: Journal,
    text: str,
    at: datetime,
    reading: Reading | None = None,
    kind: Kind | None = None,
    origin: str | None = None,
) -> Entry:
    follow_language(journal, text)
    given: dict[str, Any] = {"kind": kind, "kind_is_set": bool(text)} if kind else {}
    entry = compose(text, at.astimezone(journal.zone), reading, origin=origin, **given)
    return journal.entries.add(entry)


def _values(entry: Entry, reading: Reading) -> Values:
    """A shopping list has no due day, and a forward's "70% sure" is not the user's."""
    counts = entry.is_decision
    return {
        "decided_on": (counts and reading.decided_on) or entry.written_at.date(),
        "due_on": reading.due_on if counts else None,
        "confidence": reading.confidence if counts and not entry.origin else None,
        "tags": list(reading.tags),
    }


def _told_with_its_result(entry: Entry) -> bool:
    return entry.confidence is not None and not entry.due_on and bool(tell(entry)["actual"])


def follow_language(journal: Journal, text: str) -> None:
    """What the bot starts by itself follows what the user mostly writes."""
    share, so_far = chinese_share(text), journal.user.chinese_share
    if share is None:
        return
    # Until something is written, the share is a guess from the app's language.
    if so_far is not None and journal.entries.latest():
        share = so_far + _WEIGHT_OF_ONE_MESSAGE * (share - so_far)
    if share != so_far:
        journal.update_user(chinese_share=round(share, 3))


def revise(journal: Journal, entry: Entry, text: str, at: datetime) -> None:
    """Replace the text, keeping the old. What it says counts once it is read: `take_reading`."""
    if entry.text:
        earlier = Revision(entry_id=entry.id, at=at, of="entry", content={"text": entry.text})
        journal.revisions.add(earlier)
    _reword(journal, entry, text, at)


def extend(journal: Journal, entry: Entry, text: str, at: datetime, gap: str = "\n") -> None:
    if text:
        _reword(journal, entry, entry.text + gap + text if entry.text else text, at)


def _reword(journal: Journal, entry: Entry, text: str, at: datetime) -> None:
    before = entry.reading or grammar.explicit(entry.text, entry.written_at.date())
    journal.entries.update(entry, text=text, reading=before, unread_since=at)


def take_reading(journal: Journal, entry: Entry, reading: Reading) -> None:
    """For an entry that is read late, or whose words have changed.

    What an earlier release understood stands. So does what the user has corrected or saved,
    unless new words say something else about it.
    """
    before, since = entry.reading, entry.unread_since
    journal.entries.update(entry, reading=reading, unread_since=None if reading.learned else since)
    if not (before and since):
        return
    reworded = before.learned or since != entry.written_at
    if not reworded and (entry.corrected or journal.cards.get(entry.id)):
        return
    was = _values(entry, before)
    _take_kind(journal, entry, reading, first_reading=not before.learned)
    now = _values(entry, reading)
    now["tags"] += [tag for tag in entry.tags if tag not in was["tags"] + now["tags"]]
    # An import may have brought values of its own, from other columns.
    changes: Any = {
        name: value
        for (name, old), value in zip(was.items(), now.values(), strict=True)
        if value != old and (reworded or name == "tags" or getattr(entry, name) == old)
    }
    _set_values(journal, entry, since, changes)
    if not reworded and entry.source == "user" and _told_with_its_result(entry):
        journal.entries.update(entry, forecast=None)


def _take_kind(journal: Journal, entry: Entry, reading: Reading, first_reading: bool) -> None:
    """An edit may show that a note is a decision. It never hides a decision as a note."""
    is_plain = entry.source == "user" and not (entry.origin or entry.kind_is_set)
    moves = first_reading or (entry.kind, reading.kind) == ("other", "decision")
    if is_plain and moves and entry.status in ("open", "note") and is_untouched(journal, entry):
        journal.entries.update(entry, kind=reading.kind, status=_STATUS.get(reading.kind, "open"))


def correct(journal: Journal, entry: Entry, at: datetime, **changes: Unpack[Values]) -> None:
    journal.entries.update(entry, corrected=True)
    _set_values(journal, entry, at, changes)


def _set_values(journal: Journal, entry: Entry, at: datetime, changes: Values) -> None:
    if "confidence" in changes and is_own(entry) and not has_result(journal, entry):
        # A first figure, given before the result, is a forecast however late it comes.
        is_first = entry.confidence is None and not entry.forecast and not is_due(journal, entry)
        if changes["confidence"] is None or is_first or at - entry.written_at <= _CORRECTION_WINDOW:
            journal.entries.update(entry, forecast=changes["confidence"])
    if "due_on" in changes:
        journal.entries.update(entry, revisit_on=None, prompted=False)
    journal.entries.update(entry, **changes)


def make_decision(journal: Journal, entry: Entry) -> None:
    """The user says so. Its date and confidence then count."""
    had_values = entry.is_decision
    journal.entries.update(entry, kind="decision", kind_is_set=True, result_of=None)
    reopen(journal, entry)
    if entry.reading and not had_values and not entry.corrected:
        values = _values(entry, entry.reading) | {"tags": entry.tags}
        _set_values(journal, entry, entry.written_at, values)


def make_note(journal: Journal, entry: Entry) -> None:
    """The user knows of it, so the next review does not count it among those left out."""
    journal.entries.update(entry, kind="other", kind_is_set=True, status="note")
    journal.entries.update(entry, offered_on=journal.today)


def is_own(entry: Entry) -> bool:
    """Whether a confidence in it is the user's, and not that of an agent or a forward's sender."""
    return entry.source != "agent" and not entry.origin


def is_due(journal: Journal, entry: Entry) -> bool:
    """With no day of its own, the result may be in at any time."""
    return not entry.due_on or entry.due_on <= journal.today


def has_result(journal: Journal, entry: Entry) -> bool:
    """Whether the user has said anything about how it turned out."""
    # Before the due day, what sounds like a result in the entry itself is background.
    story = tell(entry if is_due(journal, entry) else None, said_about(journal, entry))
    return bool(entry.outcome or story["actual"])


def add_note(
    journal: Journal,
    entry: Entry,
    text: str,
    at: datetime,
    topic: Topic = "addition",
    reading: Reading | None = None,
    by_agent: bool = False,
) -> Note:
    """Add to an entry. That is a sign of interest, so it comes back into the next review."""
    note = Note(entry_id=entry.id, at=at, topic=topic, text=text, by_agent=by_agent)
    note.reading = learned(reading)
    journal.notes.add(note)
    if entry.status in ("open", "parked") and topic != "remark":
        reopen(journal, entry)
    return note


def learned(reading: Reading | None) -> Reading | None:
    """A note keeps only a learned reading, and so is read again once the encoder is there."""
    return reading if reading and reading.learned else None


def revise_note(journal: Journal, note: Note, text: str, at: datetime) -> None:
    if note.text:
        earlier = Revision(entry_id=note.entry_id, at=at, of="note", content={"text": note.text})
        journal.revisions.add(earlier)
    journal.notes.update(note, text=text, at=at, reading=None)


def extend_note(journal: Journal, note: Note, text: str, gap: str = "\n") -> None:
    journal.notes.update(note, text=f"{note.text}{gap}{text}".strip(), reading=None)


def reopen(journal: Journal, entry: Entry) -> None:
    journal.entries.update(entry, status="open", revisit_on=None, offered_on=None, skips=0)


def put_off(journal: Journal, entry: Entry, until: date) -> None:
    journal.entries.update(entry, revisit_on=until, offered_on=None, prompted=False)


def is_untouched(journal: Journal, entry: Entry) -> bool:
    """Whether it is still only what was first written, so removing it loses nothing else."""
    return not (journal.cards.get(entry.id) or journal.notes.on(entry))


def as_json(entry: Entry, card: Card | None) -> dict[str, Any]:
    """The shape that the command line and AI tools get. A draft is not yet a card."""
    return {
        "id": entry.id,
        "text": entry.text,
        "written_at": entry.written_at.isoformat(),
        "decided_on": entry.decided_on.isoformat(),
        "due_on": entry.due_on and entry.due_on.isoformat(),
        "confidence": entry.confidence,
        "tags": entry.tags,
        "kind": entry.kind,
        "about": entry.result_of if entry.kind == "result" else None,
        "status": entry.status,
        "outcome": entry.outcome,
        "card": card.fields() if card and card.state != "draft" else None,
    }
