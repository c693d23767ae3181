"""Did a lesson help? How often like conversations failed before it was approved, and after."""

from itertools import islice
from typing import Any, NamedTuple

import numpy as np

from journal_bot.agents import lessons, topics
from journal_bot.store.agents import AgentJournal
from journal_bot.store.models import Card

_ENOUGH = 10  # conversations on either side, to call a lesson worse
_WORSE_BY = 0.1


class Rate(NamedTuple):
    failed: int = 0
    conversations: int = 0

    @property
    def share(self) -> float:
        return self.failed / (self.conversations or 1)


def before_and_after(journal: AgentJournal) -> dict[int, tuple[Rate, Rate]]:
    """For each approved lesson that came from a log, in one pass over the conversations."""
    ids, centres, approved_at = [], [], []
    for card in lessons.approved(journal):
        own = journal.conversations.topics_of([card.id, *journal.cards.ids(merged_into=card.id)])
        if own and card.saved_at:
            ids.append(card.id)
            centres.append(topics.unpack(own).mean(axis=0))
            approved_at.append(card.saved_at.timestamp())
    counts, rows = np.zeros((2, 2, len(ids)), int), journal.conversations.outcomes()
    while ids and (some := list(islice(rows, 1000))):
        about, at, failed = zip(*some, strict=True)
        alike = topics.unpack(about) @ np.array(centres).T >= topics.ALIKE
        is_after = np.array(at)[:, None] > np.array(approved_at) + 0.001  # SQLite rounds to that
        for side, chosen in enumerate([alike & ~is_after, alike & is_after]):
            counts[side] += np.array(failed) @ chosen, chosen.sum(axis=0)
    return {
        id: (Rate(*counts[0, :, at].tolist()), Rate(*counts[1, :, at].tolist()))
        for at, id in enumerate(ids)
    }


def newly_worse(journal: AgentJournal) -> list[Card]:
    worse = [
        id
        for id, (before, after) in before_and_after(journal).items()
        if min(before.conversations, after.conversations) >= _ENOUGH
        and after.share >= before.share + _WORSE_BY
        and not journal.events.first(entry_id=id, kind="worse")
    ]
    return list(journal.cards.of_entries(worse))


def report(journal: AgentJournal) -> dict[str, Any]:
    rates, count = before_and_after(journal), journal.events.count
    return {
        "name": journal.name,
        "lessons": [
            {
                "id": card.id,
                **lessons.parts(card),
                "served": count(entry_id=card.id, kind="served"),
                "helped": count(entry_id=card.id, kind="helped"),
                "harmed": count(entry_id=card.id, kind="harmed"),
                "before": before._asdict(),
                "after": after._asdict(),
                "doubt": lessons.doubt(journal, card),
            }
            for card in lessons.approved(journal)
            for before, after in [rates.get(card.id, (Rate(), Rate()))]
        ],
        "causes": journal.conversations.causes(),
        "batches": [
            {
                "id": batch.id,
                "at": batch.at.isoformat(timespec="seconds"),
                "groups": journal.failures.count(batch_id=batch.id),
            }
            for batch in journal.batches.where()
        ],
    }
