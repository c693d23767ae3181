"""Large journals to time against, and fresh text to write into them."""

import itertools
import random
from datetime import timedelta
from pathlib import Path

from benchmarks.recall_journals import FIELDS, SETS, read
from journal_bot.recall import embedder
from journal_bot.recall.search import Search
from journal_bot.settings import Settings
from journal_bot.store import Store
from journal_bot.store.models import Card, Entry

CARDS = read(SETS / "first" / "cards.jsonl") + read(SETS / "tuning" / "cards.jsonl")
_SITUATIONS = [query["text"] for query in read(SETS / "tuning" / "queries.jsonl")]
_numbers = itertools.count(1)


def fresh_text() -> str:
    """A decision in English or Chinese that no journal holds."""
    number = next(_numbers)
    return f"{_SITUATIONS[number % len(_SITUATIONS)]} ({number})"


def seed(data_dir: Path, size: int, card_share: float = 0.5) -> None:
    """`size` entries over ten years, a third of them resolved forecasts.

    Embedding them all would take most of an hour, so the texts repeat and share their vectors.
    """
    store = Store(Settings(data_dir=data_dir, embedding_model=None))
    embedder.prepare(store.settings, print)
    search, chance = Search(store), random.Random(0)
    distinct = [(card, chance.random() < card_share) for card in CARDS]
    for numbers in (range(min(size, len(distinct))), range(len(distinct), size)):
        with store.transaction():
            journal = store.journal()
            for number in numbers:
                _add(journal, *distinct[number % len(distinct)], chance, 3650 * (1 - number / size))
            if numbers.start:
                _share_vectors(store, len(distinct))
        search.catch_up()
    store.close()


def _add(journal, card, has_card, chance, days_ago) -> None:
    at = journal.now - timedelta(days=int(days_ago) + 8)
    entry = Entry(text=card["entry"], written_at=at, decided_on=at.date(), status="done")
    if chance.random() < 1 / 3:
        entry.confidence = entry.forecast = chance.randrange(1, 10) / 10
        entry.outcome = "yes" if chance.random() < entry.forecast else "no"
    journal.entries.add(entry)
    if has_card:
        fields = {name: card[name] for name in FIELDS}
        journal.cards.add(Card(id=entry.id, state="saved", saved_at=at, **fields))


def _share_vectors(store: Store, distinct: int) -> None:
    store.db.execute(
        "INSERT INTO vectors SELECT entries.id, space, digest, vectors FROM entries"
        " JOIN vectors ON entry_id = (entries.id - 1) % ?1 + 1 WHERE entries.id > ?1",
        [distinct],
    )
    store.db.execute("UPDATE changes SET embedded = 1")
