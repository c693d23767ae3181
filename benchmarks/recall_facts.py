"""Questions about plain facts, beside BM25 alone and vectors alone. See docs/benchmarks.md.

uv run python -m benchmarks.recall_facts
"""

import asyncio
import sqlite3
import statistics
import tempfile
from contextlib import closing

from benchmarks.recall_journals import SETS, Record, read, save_cards, whole_text
from journal_bot.llm import ChatModel
from journal_bot.recall import embedder
from journal_bot.recall.reminders import Recall
from journal_bot.recall.search.terms import terms
from journal_bot.settings import Settings
from journal_bot.store import Store

Ranks = list[list[int]]  # for each question, the places of the best cards


async def ours(cards: list[Record], questions: list[str]) -> Ranks:
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(Store(Settings(data_dir=folder))) as store,
        closing(Recall(store, ChatModel(store.settings))) as recall,
    ):
        ids = save_cards(store, cards)
        await recall.run(lambda search: search.catch_up())
        found = [await recall.look_up(store.journal(), question) for question in questions]
        return [[ids.index(hit.entry_id) for hit in each.hits] for each in found]


def bm25(cards: list[Record], questions: list[str]) -> Ranks:
    """SQLite's, on our own stems and Chinese pairs."""
    with closing(sqlite3.connect(":memory:")) as db:
        db.execute("CREATE VIRTUAL TABLE cards USING fts5(terms)")
        for card in cards:
            lines = whole_text(card).splitlines()
            db.execute(
                "INSERT INTO cards VALUES (?)", [" ".join(" ".join(terms(x)) for x in lines)]
            )
        best = "SELECT rowid - 1 FROM cards(?) ORDER BY rank LIMIT 4"
        asked = (" OR ".join(f'"{term}"' for term in terms(each)) for each in questions)
        return [[at for (at,) in db.execute(best, [each])] for each in asked]


def vectors(cards: list[Record], questions: list[str]) -> Ranks:
    model = embedder.load(Settings())
    cosines = model.embed(questions) @ model.embed([*map(whole_text, cards)]).T
    return (-cosines).argsort()[:, :4].tolist()


def main() -> None:
    cards, queries = read(SETS / "crowded" / "cards.jsonl"), read(SETS / "facts" / "queries.jsonl")
    questions = [query["text"] for query in queries]
    embedder.prepare(Settings(), print)
    print("| search | first right | in best four |\n| --- | --- | --- |")
    for name, ranks in {
        "`/recall`": asyncio.run(ours(cards, questions)),
        "BM25 alone": bm25(cards, questions),
        "vectors alone": vectors(cards, questions),
    }.items():
        right = [
            [cards[at]["id"] in query["relevant"] for at in best]
            for query, best in zip(queries, ranks, strict=True)
        ]
        shares = (statistics.mean(any(each[:count]) for each in right) for count in (1, 4))
        print(f"| {name} |", *(f"{share:.2f} |" for share in shares))


if __name__ == "__main__":
    main()
