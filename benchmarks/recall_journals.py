"""The journals that the recall benchmarks search, and LanceDB's stock hybrid to compare with."""

import json
import os
import random
from collections.abc import Iterable
from pathlib import Path
from typing import Any

ROOT = Path(__file__).parents[1]
SETS = ROOT / "benchmarks" / "sets"
FIELDS = ("scene", "decision", "expected", "actual", "gap", "pattern", "lesson", "action")

Record = dict[str, Any]


def read(path: Path) -> list[Record]:
    return [json.loads(line) for line in path.read_bytes().splitlines()]


def whole_text(card: Record) -> str:
    return "\n".join(card[name] for name in ("entry", *FIELDS) if card.get(name))


def recombined(cards: list[Record], count: int) -> list[Record]:
    """The cards, then as many more as it takes, each with one's story and another's lesson."""
    shuffled = random.Random(0)
    made = [card | {"id": None} for card in cards[:count]]
    while len(made) < count:
        story, moral = shuffled.sample(cards, 2)
        lesson = {name: moral[name] for name in ("pattern", "lesson", "action")}
        made.append(story | lesson | {"id": None, "entry": f"{story['entry']} ({len(made)})"})
    return made


def save_cards(store: Any, cards: Iterable[Record], user_id: int = 1) -> list[int]:
    from journal_bot.store.models import Card, Entry

    journal, ids = store.journal(user_id), []
    with store.transaction():
        for card in cards:
            entry = Entry(text=card["entry"], written_at=journal.now, decided_on=journal.today)
            ids.append(journal.entries.add(entry).id)
            fields = {name: card.get(name) for name in FIELDS}
            journal.cards.add(Card(id=entry.id, state="saved", **fields))
    return ids


class StockHybrid:
    """A vector and the default full-text index for each card, fused by rank, on our embedder."""

    def __init__(self, folder: Path, cards: list[Record] | None = None) -> None:
        import lancedb
        from lancedb.index import FTS

        from journal_bot.recall import embedder
        from journal_bot.settings import Settings

        self._model = embedder.load(Settings(embedding_model=None))
        if cards is None:
            self._table = lancedb.connect(folder).open_table("cards")
            return
        texts = [whole_text(card) for card in cards]
        rows = [
            {"id": id, "text": text, "vector": vector}
            for id, (text, vector) in enumerate(zip(texts, self._model.embed(texts), strict=True))
        ]
        self._table = lancedb.connect(folder).create_table("cards", rows)
        self._table.create_index("text", config=FTS())

    def find(self, query: str) -> list[tuple[int, float]]:
        """The places and scores of the best cards."""
        search = self._table.search(query_type="hybrid").vector(self._model.embed([query])[0])
        rows = search.text(query.replace('"', " ")).limit(10).to_list()
        return [(row["id"], row["_relevance_score"]) for row in rows]


def resident_mb(pid: int | str = "self") -> float:
    pages = int(Path(f"/proc/{pid}/statm").read_text().split()[1])
    return pages * os.sysconf("SC_PAGE_SIZE") / 2**20
