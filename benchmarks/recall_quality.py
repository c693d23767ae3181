"""How often recall is right, and how often it keeps silent. See docs/benchmarks.md.

uv run python -m benchmarks.recall_quality benchmarks/sets/first [--large]
"""

import argparse
import random
import statistics
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from itertools import permutations
from pathlib import Path

from benchmarks.recall_journals import ROOT, Record, StockHybrid, read, recombined, save_cards
from journal_bot.recall import embedder
from journal_bot.recall.search import Search
from journal_bot.settings import Settings
from journal_bot.store import OWNER, Store


@dataclass(frozen=True)
class Answer:
    right: list[bool] | None  # for each result; None if no card in this journal applies
    reminds: bool
    is_keyword: bool

    @classmethod
    def of(
        cls, query: Record, cards: list[Record], results: list[Record], reminds: bool
    ) -> "Answer":
        applies = any(card["id"] in query["relevant"] for card in cards)
        right = [card["id"] in query["relevant"] for card in results] if applies else None
        return cls(right, reminds, query["kind"] == "keyword")


@contextmanager
def searched(cards: list[Record]) -> Iterator[tuple[Search, dict[int, Record]]]:
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(Store(Settings(data_dir=folder))) as store,
    ):
        by_id = dict(zip(save_cards(store, cards), cards, strict=True))
        search = Search(store)
        search.catch_up()
        yield search, by_id


def ask(cards: list[Record], queries: list[Record]) -> list[Answer]:
    with searched(cards) as (search, by_id):
        answers = []
        for query in queries:
            hits = search.find(OWNER, query["text"]).lessons
            results = [by_id[hit.entry_id] for hit in hits]
            reminds = bool(hits) and hits[0].fit == "remind"
            answers.append(Answer.of(query, cards, results, reminds))
        return answers


def ask_stock_hybrid(cards: list[Record], queries: list[Record]) -> list[Answer]:
    """It has no threshold, so it gets the best one that lets at most 10% of false ones through."""
    with tempfile.TemporaryDirectory() as folder:
        hybrid = StockHybrid(Path(folder), cards)
        found = [(query, hybrid.find(query["text"])) for query in queries]
    false = sorted((hits[0][1] for query, hits in found if not query["relevant"]), reverse=True)
    threshold = false[len(false) // 10]
    return [
        Answer.of(query, cards, [cards[at] for at, _ in hits], hits[0][1] > threshold)
        for query, hits in found
    ]


def report(name: str, answers: list[Answer]) -> None:
    wanted = [answer for answer in answers if answer.right is not None]
    figures = [
        [any(answer.right[:1]) for answer in wanted],
        [any(answer.right[:4]) for answer in wanted],
        [any(answer.right[:8]) for answer in wanted],
        [any(answer.right[:1]) and answer.reminds for answer in wanted],
        [answer.reminds for answer in answers if answer.right is None],
    ]
    print(f"| {name} |", *(f"{statistics.mean(flags):.2f} |" for flags in figures), flush=True)


def repeats(cards: list[Record], queries: list[Record]) -> None:
    """Two cards count as one rule if some query calls for both."""
    pairs = {pair for query in queries for pair in permutations(query["relevant"], 2)}
    with searched(cards) as (search, by_id):
        twins = {card["id"]: search.same_lesson(OWNER, id) for id, card in by_id.items()}
    offered = [(id, by_id[twin]["id"]) for id, twin in twins.items() if twin]
    right, repeated = sum(pair in pairs for pair in offered), len({id for id, _ in pairs})
    print(f"\n{repeated} cards have a repeat. {len(offered)} are offered one, {right} rightly.")


def distractors(count: int) -> list[Record]:
    themes = [theme for path in sorted(ROOT.glob("training/*.jsonl")) for theme in read(path)]
    return recombined([card for theme in themes for card in theme["cards"]], count)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("set", type=Path, help="a folder with cards.jsonl and queries.jsonl")
    parser.add_argument("--large", action="store_true", help="also among 1,000 more cards")
    parser.add_argument("--repeats", action="store_true", help="also which cards are one rule")
    options = parser.parse_args()
    cards, queries = read(options.set / "cards.jsonl"), read(options.set / "queries.jsonl")
    embedder.prepare(Settings(), print)

    print("| journal | first right | in best four | in best eight | useful | false |")
    print("| --- " * 6 + "|")
    answers = ask(cards, queries)
    report(f"all {len(cards)} cards", answers)
    if any(each.is_keyword for each in answers):
        report("without keyword queries", [each for each in answers if not each.is_keyword])
    shuffled = random.Random(0).sample(cards, len(cards))
    for size in (7, 3):
        journals = [shuffled[at : at + size] for at in range(0, size * 8, size)]
        report(f"{size} cards", [each for journal in journals for each in ask(journal, queries)])
    if options.large:
        report("with 1,000 distractors", ask(cards + distractors(1000), queries))
    report("LanceDB's stock hybrid", ask_stock_hybrid(cards, queries))
    if options.repeats:
        repeats(cards, queries)


if __name__ == "__main__":
    main()
