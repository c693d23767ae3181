"""Writing to a journal: new entries, and everything that changes one afterwards."""

from datetime import date, datetime, timedelta
from typing import Any

from journal_bot import capture
from journal_bot.errors import JournalError
from journal_bot.journal.story import tell
from journal_bot.store import Journal
from journal_bot.store.models import MAX_ENTRY_LENGTH, Card, Entry, Note, Revision, Topic
from journal_bot.words import chinese_share, storable

# Within this time a changed confidence is a correction. After it, it is second thoughts.
_CORRECTION_WINDOW = timedelta(hours=1)
_WEIGHT_OF_ONE_MESSAGE = 0.25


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


def compose(text: str, written_at: datetime, **more: Any) -> Entry:
    """An entry with what its text says about dates, confidence and tags. Not yet stored."""
    entry = Entry(
        text=text, written_at=written_at, **vars(capture.read(text, written_at.date())) | more
    )
    if entry.confidence is not None and "forecast" not in more and is_own(entry):
        in_hindsight = not entry.due_on and tell(text)["actual"]
        entry.forecast = None if in_hindsight else entry.confidence
    return entry


def record(journal: Journal, text: str, at: datetime, **more: Any) -> Entry:
    follow_language(journal, text)
    return journal.entries.add(compose(text, at.astimezone(journal.zone), **more))


def follow_language(journal: Journal, text: str) -> None:
    """Replies follow what the user mostly writes, so one message moves them only a little."""
    share, so_far = chinese_share(text), journal.user.chinese_share
    if share is None:
        return
    # Until something is written, the share is a guess from the app's language.
    if so_far is not None and journal.entries.latest():
        share = so_far + _WEIGHT_OF_ONE_MESSAGE * (share - so_far)
    if share != so_far:
        journal.update_user(chinese_share=round(share, 3))


def revise(journal: Journal, entry: Entry, text: str, at: datetime) -> None:
    """Replace the text, keeping the old. Corrections stay unless the new text overrules them."""
    if entry.text:
        earlier = Revision(entry_id=entry.id, at=at, of="entry", content={"text": entry.text})
        journal.revisions.add(earlier)
    _reword(journal, entry, text, at)


def extend(journal: Journal, entry: Entry, text: str, at: datetime, gap: str = "\n") -> None:
    if text:
        _reword(journal, entry, entry.text + gap + text if entry.text else text, at)


def _reword(journal: Journal, entry: Entry, text: str, at: datetime) -> None:
    day = entry.written_at.date()
    before, after = vars(capture.read(entry.text, day)), vars(capture.read(text, day))
    changes = {name: value for name, value in after.items() if value != before[name]}
    if "tags" in changes:
        added_apart = [tag for tag in entry.tags if tag not in before["tags"]]
        changes["tags"] = list(dict.fromkeys([*after["tags"], *added_apart]))
    journal.entries.update(entry, text=text)
    correct(journal, entry, changes, at)


def correct(journal: Journal, entry: Entry, changes: dict[str, Any], at: datetime) -> None:
    """Change what was understood: `decided_on`, `due_on`, `confidence` or `tags`."""
    if "confidence" in changes and is_own(entry) and not has_result(journal, entry):
        withdrawn = changes["confidence"] is None
        if withdrawn or at - entry.written_at <= _CORRECTION_WINDOW:
            changes = changes | {"forecast": changes["confidence"]}
    if "due_on" in changes:
        changes = changes | {"revisit_on": None, "prompted": False}
    journal.entries.update(entry, **changes)


def is_own(entry: Entry) -> bool:
    """Whether a confidence in it is the user's, and not that of an agent or a forward's sender."""
    return entry.source != "agent" and not entry.origin


def has_result(journal: Journal, entry: Entry) -> bool:
    """Whether the user has said anything about how it turned out."""
    # Before the due day, what sounds like a result in the entry itself is background.
    not_due = entry.due_on and entry.due_on > journal.today
    story = tell("" if not_due else entry.text, journal.notes.on(entry))
    return bool(entry.outcome or story["actual"])


def add_note(
    journal: Journal, entry: Entry, text: str, at: datetime, topic: Topic = "addition", **more: Any
) -> Note:
    """Add to an entry. That is a sign of interest, so it comes back into the next review."""
    note = journal.notes.add(Note(entry_id=entry.id, at=at, topic=topic, text=text, **more))
    if entry.status in ("open", "parked"):
        reopen(journal, entry)
    return note


def revise_note(journal: Journal, note: Note, text: str, at: datetime) -> None:
    if note.text:
        earlier = Revision(entry_id=note.entry_id, at=at, of="note", content={"text": note.text})
        journal.revisions.add(earlier)
    journal.notes.update(note, text=text, at=at)


def reopen(journal: Journal, entry: Entry) -> None:
    journal.entries.update(entry, status="open", revisit_on=None, offered_on=None, skips=0)


def put_off(journal: Journal, entry: Entry, until: date) -> None:
    journal.entries.update(entry, revisit_on=until, offered_on=None, prompted=False)


def is_untouched(journal: Journal, entry: Entry) -> bool:
    """Whether it is still only what was first written, so removing it loses nothing else."""
    return not (journal.cards.get(entry.id) or journal.notes.on(entry))


def absorb(journal: Journal, entry: Entry, into: Entry, note: Note | None = None) -> None:
    """Remove an entry whose text has moved to another, or to a note on it. Its files follow."""
    for link in journal.links.where(entry_id=entry.id):
        journal.links.update(link, entry_id=into.id, note_id=note.id if note else None)
    for attachment in journal.attachments.where(entry_id=entry.id):
        journal.attachments.update(attachment, entry_id=into.id)
    for revision in journal.revisions.where(entry_id=entry.id):
        journal.revisions.update(revision, entry_id=into.id)
    journal.entries.delete(id=entry.id)


def detach(journal: Journal, note: Note) -> Entry:
    """The reverse: a note that was really an entry of its own."""
    entry = record(journal, note.text, note.at)
    for link in journal.links.where(note_id=note.id):
        journal.links.update(link, entry_id=entry.id, note_id=None)
    journal.notes.delete(id=note.id)
    return entry


def split(journal: Journal, entry: Entry) -> list[Entry]:
    """One entry for each decision in it. The first keeps the id, and the whole as a revision."""
    first, *others = capture.split_decisions(entry.text)
    # The words date from when they were written, so their confidences count as forecasts.
    revise(journal, entry, first, entry.written_at)
    alike = {"source": entry.source, "origin": entry.origin}
    parts = [compose(text, entry.written_at, **alike) for text in others]
    return [entry, *map(journal.entries.add, parts)]


def remove(journal: Journal, entry: Entry) -> None:
    files = [a.path for a in journal.attachments.where(entry_id=entry.id) if a.path]
    journal.entries.delete(id=entry.id)
    for file in files:
        (journal.settings.data_dir / file).unlink(missing_ok=True)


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
        "status": entry.status,
        "outcome": entry.outcome,
        "card": card.fields() if card and card.state != "draft" else None,
    }
