"""Entries and cards put straight into a journal."""

from datetime import timedelta

from journal_bot.store.models import Card, Entry


def write(journal, text="A decision", days_ago=0, card=None, **more):
    at = journal.now - timedelta(days=days_ago)
    entry = journal.entries.add(Entry(text=text, written_at=at, decided_on=at.date(), **more))
    if card is not None:
        journal.cards.add(Card(id=entry.id, **{"state": "saved", "saved_at": journal.now, **card}))
    return entry.id


def forecast(journal, said, yes, no, **more):
    for outcome in ["yes"] * yes + ["no"] * no:
        write(journal, confidence=said, forecast=said, outcome=outcome, **more)
