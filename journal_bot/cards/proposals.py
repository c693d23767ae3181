"""What an AI tool may write to a journal. It adds, under its own name; the user decides."""

from journal_bot.cards import guided
from journal_bot.errors import JournalError
from journal_bot.journal import entries
from journal_bot.journal.sitting import Sitting
from journal_bot.journal.story import tell
from journal_bot.reading.reading import Reading
from journal_bot.store import Journal
from journal_bot.store.models import Card, Entry, Outcome, Topic
from journal_bot.words import clip, storable

MAX_FIELD_LENGTH = 500


def entry_with_id(journal: Journal, entry_id: int) -> Entry:
    entry = journal.entries.get(entry_id)
    if entry is None or entry.status == "question":
        raise JournalError(f"This journal has no entry {entry_id}.")
    return entry


def record_decision(journal: Journal, text: str, reading: Reading) -> Entry:
    # Not `entries.record`, which would move the user's language toward the agent's.
    now = journal.now.astimezone(journal.zone)
    entry = entries.compose(
        entries.checked(text), now, reading, source="agent", kind="decision", forecast=None
    )
    return journal.entries.add(entry)


def record_outcome(journal: Journal, entry: Entry, text: str, came_true: Outcome | None) -> None:
    """Add what happened. `came_true` is set only on an agent's own forecast, and only once."""
    own = entry.source == "agent" and entry.forecast is None
    topic: Topic = "outcome" if own else "report"
    entries.add_note(journal, entry, entries.checked(text), journal.now, topic, by_agent=True)
    if own and entry.outcome is None:
        journal.entries.update(entry, outcome=came_true)


def record_failure(journal: Journal, attempted: str, reading: Reading, happened: str) -> Entry:
    entry = record_decision(journal, attempted, reading)
    record_outcome(journal, entry, happened, "no")
    return entry


def propose_card(journal: Journal, entry: Entry, fields: dict[str, str | None]) -> Card:
    """A draft for the next review. It fills what the user's own words leave empty."""
    proposed = _checked_fields(fields)
    _refuse_if_the_user_has_it(journal, entry)
    by_agent, notes = entry.source == "agent", journal.notes.on(entry)
    users_words = tell(None if by_agent else entry, [n for n in notes if not n.by_agent])
    card = guided.draft(journal, entry)
    if card.expected:
        proposed.pop("expected", None)  # the expectation stays as it was written
    if not card.actual and (reports := [note.text for note in notes if note.by_agent]):
        proposed.setdefault("actual", clip(reports[-1], MAX_FIELD_LENGTH))
    told_by_agent = {name: text for name, text in card.fields().items() if text and by_agent}
    suggested = {
        name: text
        for name, text in (told_by_agent | proposed).items()
        if name not in users_words.parts
    }
    marks = {
        "author": "agent",
        "suggested": list(dict.fromkeys([*card.suggested, *suggested])),
        "hindsight": card.hindsight or "expected" in proposed,
    }
    # A proposal that the user never saw is no part of the card's history.
    journal.cards.delete(id=entry.id)
    entries.reopen(journal, entry)
    return journal.cards.add(card.model_copy(update=suggested | marks))


def _checked_fields(fields: dict[str, str | None]) -> dict[str, str]:
    given = {name: text for name, text in fields.items() if text and text.strip()}
    for name, text in given.items():
        if len(text) > MAX_FIELD_LENGTH:
            raise JournalError(
                f"The {name} is {len(text):,} characters, and a field holds {MAX_FIELD_LENGTH}."
            )
    if not given.keys() >= {"lesson", "action"}:
        raise JournalError("A card needs a lesson and an action; one of them is empty.")
    # On one line, so that no field can pass for another, or push its mark out of sight.
    return {name: " ".join(storable(text).split()) for name, text in given.items()}


def _refuse_if_the_user_has_it(journal: Journal, entry: Entry) -> None:
    card = journal.cards.get(entry.id)
    if entry.status == "note":
        reason = "is a note, not a decision"
    elif card and card.state != "draft":
        reason = "has a card that the user saved"
    elif card and card.author != "agent":
        reason = "has the user's own draft"
    elif Sitting(journal).is_at(entry):
        reason = "is being reviewed by the user"
    elif card and _was_seen(journal, card):
        # The Save button under the old wording would approve the new.
        reason = "has a proposal that the user has already seen"
    else:
        return
    raise JournalError(f"Entry {entry.id} {reason}. Nothing was changed.")


def _was_seen(journal: Journal, card: Card) -> bool:
    shown = journal.links.first(entry_id=card.id, bot="reviewer")
    return bool(shown or journal.revisions.first(entry_id=card.id, of="card"))
