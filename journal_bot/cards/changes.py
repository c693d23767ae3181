"""A card's life: drafted, edited, saved, merged, archived. Every change leaves a revision."""

import re
from datetime import date
from typing import Any

from journal_bot.cards import guided
from journal_bot.store import Journal
from journal_bot.store.models import CARD_FIELDS, Card, Entry, Outcome, Revision
from journal_bot.texts.cards import FIELDS

_LABELS = {label.lower(): name for name, text in FIELDS.items() for label in (text.en, text.zh)}
_LABELS |= {"result": "actual", "结果": "actual", "决策": "decision", "经验": "lesson"}
_LABELLED = re.compile(
    rf"^[ \t]*({'|'.join(_LABELS)})[ \t]*(?:改[成为][:：]?|[:：])\s*", re.IGNORECASE | re.MULTILINE
)
_RESTORED = {*CARD_FIELDS, "verdict", "good_call", "hindsight", "situations"}


def typed_edits(text: str) -> dict[str, str]:
    """The fields that a message such as "lesson: …" or "教训：…" sets."""
    before, *pieces = _LABELLED.split(text)
    if before.strip():
        return {}
    labels, values = pieces[::2], pieces[1::2]
    return {_LABELS[label.lower()]: value for label, value in zip(labels, values, strict=True)}


def edit(journal: Journal, card: Card, typed: dict[str, str]) -> None:
    changes: dict[str, Any] = {
        name: value.strip() if value.strip() not in ("", "-", "—") else None
        for name, value in typed.items()
    }
    if typed.keys() & {"lesson", "action"}:
        changes["situations"] = []  # they were written for the old lesson
    if "expected" in typed and changes["expected"] != card.expected:
        changes["hindsight"] = True
    if "gap" in typed and "gap" in card.suggested:
        changes["verdict"] = None  # it was guessed along with the gap
    suggested = [name for name in card.suggested if name not in typed]
    journal.revise_card(card, **changes, suggested=suggested)


def put_draft(journal: Journal, draft: Card) -> Card:
    """Store a draft. One that it replaces stays as a revision, and its taps carry over."""
    card = journal.cards.get(draft.id)
    if card is None:
        return journal.cards.add(draft)
    replaced = {*CARD_FIELDS, "hindsight", "suggested", "situations", "author"}
    journal.revise_card(card, **draft.model_dump(include=replaced))
    return card


def refresh_draft(journal: Journal, entry: Entry) -> None:
    """After new words about an entry: redraft, or if the user has edited, fill what is empty."""
    card = journal.cards.get(entry.id)
    if not card or card.state != "draft":
        return
    fresh = guided.draft(journal, entry)
    edited = journal.revisions.first(entry_id=card.id, of="card")
    if card.author == "user" and not edited:
        journal.cards.update(
            card, **fresh.model_dump(include={*CARD_FIELDS, "hindsight", "suggested", "verdict"})
        )
    else:
        filled = {
            n: v
            for n, v in fresh.model_dump(include={*CARD_FIELDS}).items()
            if v and not getattr(card, n)
        }
        guessed = [name for name in fresh.suggested if name in filled]
        journal.revise_card(card, **filled, suggested=[*card.suggested, *guessed])


def set_outcome(journal: Journal, entry: Entry, outcome: Outcome) -> None:
    """A draft's guess at better or worse follows it."""
    journal.entries.update(entry, outcome=outcome)
    card = journal.cards.first(id=entry.id, state="draft")
    if card and card.author == "user" and "gap" in card.suggested:
        journal.cards.update(
            card, **guided.draft(journal, entry).model_dump(include={"gap", "verdict"})
        )


def save(journal: Journal, entry: Entry, card: Card) -> None:
    journal.cards.update(
        card, state="saved", suggested=[], saved_at=journal.now, checked_on=journal.today
    )
    journal.entries.update(entry, status="done")


def drop(journal: Journal, entry: Entry) -> None:
    """No card. The answers stay with the entry."""
    journal.cards.delete(id=entry.id, state="draft")
    journal.entries.update(entry, status="done")


def restore(journal: Journal, card: Card, revision: Revision) -> None:
    earlier = Card.model_validate(revision.content)
    changes = earlier.model_dump(include=_RESTORED)
    if earlier.state == "saved":
        changes |= {"state": "saved", "merged_into": None}
    journal.revise_card(card, **changes)


def merge(journal: Journal, old: Card, new: Card) -> None:
    """The new wording stands, where it has any. The old card and its own become its evidence."""
    for earlier in journal.cards.where(merged_into=old.id):
        journal.cards.update(earlier, merged_into=new.id)
    for reminder in journal.reminders.where(card_id=old.id):
        journal.reminders.update(reminder, card_id=new.id)
    journal.revise_card(new, lesson=new.lesson or old.lesson, action=new.action or old.action)
    journal.revise_card(old, state="merged", merged_into=new.id)


def occasions(journal: Journal, card: Card) -> list[date]:
    """The days on which the card's lesson was met, merged cards included."""
    ids = [card.id, *(merged.id for merged in journal.cards.where(merged_into=card.id))]
    return sorted(entry.decided_on for id in ids if (entry := journal.entries.get(id)))


def when_followed(journal: Journal, card: Card, followed: bool) -> tuple[int, int]:
    """How often the user followed this lesson, or did not, and how often it then went worse."""
    times = journal.reminders.where(card_id=card.id, followed=followed)
    ended = journal.cards.of_entries([reminder.entry_id for reminder in times])
    return len(times), sum(each.verdict == "worse" and each.state != "draft" for each in ended)
