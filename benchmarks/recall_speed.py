"""Search speed, memory and start-up beside mem0. See docs/benchmarks.md.

    uv run python -m benchmarks.recall_speed --mem0 MEM0_ENV/bin/python

Each system builds its index in one process, then answers from a fresh one. So that building takes
minutes, the cards repeat 130 texts and share their vectors. Linux only.
"""

import argparse
import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import cache
from itertools import cycle, islice
from pathlib import Path

from benchmarks.recall_journals import (
    ROOT,
    SETS,
    Record,
    read,
    resident_mb,
    whole_text,
)

CARDS = read(SETS / "first" / "cards.jsonl") + read(SETS / "tuning" / "cards.jsonl")
QUERIES = [query["text"] for query in read(SETS / "first" / "queries.jsonl")]
_PASSES = 3  # one takes a second or two, which a passing load can spoil
Find = Callable[[str], object]


def open_search(folder: Path):
    from journal_bot.recall.search import Search
    from journal_bot.settings import Settings
    from journal_bot.store import Store

    store = Store(Settings(data_dir=folder, embedding_model=None))
    return store, Search(store)


def ours(folder: Path, cards: list[Record] | None) -> Find:
    if cards:
        from benchmarks.seeding import seed

        seed(folder, len(cards), card_share=1)
    _, search = open_search(folder)
    return lambda query: search.find(1, query)


def mem0(folder: Path, cards: list[Record] | None) -> Find:
    os.environ |= {"MEM0_TELEMETRY": "False", "MEM0_DIR": str(folder)}
    from mem0 import Memory

    model = "sentence-transformers/paraphrase-multilingual-mpnet-base-v2"
    vectors = {"path": str(folder / "qdrant"), "on_disk": True, "embedding_model_dims": 768}
    never_called = {"api_key": "none", "openai_base_url": "http://127.0.0.1:9/v1"}
    memory = Memory.from_config(
        {
            "embedder": {"provider": "huggingface", "config": {"model": model}},
            "vector_store": {"provider": "qdrant", "config": vectors},
            "llm": {"provider": "openai", "config": never_called},
            "history_db_path": str(folder / "history.db"),
        }
    )
    if cards:
        memory.embedding_model.embed = cache(memory.embedding_model.embed)
    for card in cards or []:
        memory.add(whole_text(card), user_id="owner", infer=False)
    return lambda query: memory.search(query, filters={"user_id": "owner"}, top_k=8)


SYSTEMS = {"journal-bot": ours, "mem0": mem0}


def median_ms(find: Find) -> float:
    times = []
    for query in QUERIES * _PASSES:
        start = time.perf_counter()
        find(query)
        times.append(time.perf_counter() - start)
    return statistics.median(times) * 1000


def work(system: str, folder: str, size: str) -> None:
    """In a process of its own: build an index of that size or, given 0, measure it."""
    find = SYSTEMS[system](Path(folder), list(islice(cycle(CARDS), int(size))) or None)
    find("a first question")
    if not int(size):
        answered_at, p50 = time.time(), median_ms(find)
        print(json.dumps([answered_at, p50, resident_mb()]))


def in_own_process(system: str, python: str, folder: Path, size: int) -> str:
    command = [python, "-m", "benchmarks.recall_speed", "--work", system, folder, str(size)]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    if done.returncode:
        sys.exit(done.stderr)
    return done.stdout


def compare(pythons: dict[str, str], size: int, indexes: Path) -> None:
    """Every index is built before any is measured, so that the measures are close in time."""
    folders = {system: indexes / f"{system} {size}" for system in pythons}
    for system, folder in folders.items():
        if not folder.exists():
            folder.mkdir(parents=True)
            in_own_process(system, pythons[system], folder, size)
    for system, folder in folders.items():
        started_at = time.time()
        printed = in_own_process(system, pythons[system], folder, 0)
        answered_at, p50, memory = json.loads(printed.splitlines()[-1])
        row(size, system, p50, memory, answered_at - started_at)
    with tempfile.TemporaryDirectory() as scratch:
        through_the_commands(shutil.copytree(folders["journal-bot"], Path(scratch, "data")), size)


def row(size: int, system: str, p50: float | None, memory: float | None, first: float) -> None:
    cells = [f"{p50:.1f} ms" if p50 else "", f"{memory:.0f} MB" if memory else "", f"{first:.1f} s"]
    print(f"| {size:,} | {system} | {' | '.join(cells)} |", flush=True)


def through_the_commands(data_dir: Path, size: int) -> None:
    """A cold `recall`, and `run` with both bots: its first acknowledgement, then /recall."""
    from tests.support.process import Installation
    from tests.support.telegram import Telegram

    home = Installation(data_dir, JOURNAL_DATA_DIR=str(data_dir), JOURNAL_ALLOWED_USERS="1001")
    started_at = time.time()
    home.command("recall", QUERIES[0])
    row(size, "`journal-bot recall`", None, None, time.time() - started_at)
    with Telegram() as telegram:
        chat, started_at = telegram.chat("recorder", 1001), time.time()
        chat.send("Decided to start")
        home.start(**telegram.settings)
        try:
            chat.sees()
            first = time.time() - started_at
            time.sleep(10)
            chat.catch_up()
            p50 = median_ms(lambda query: (chat.send(f"/recall {query}"), chat.sees()))
            row(size, "`journal-bot run`", p50, resident_mb(home.process.pid), first)
        finally:
            home.kill()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--mem0", help="the python of an environment that has mem0")
    parser.add_argument("--cards", type=int, nargs="*", default=[100, 1000, 10_000])
    parser.add_argument("--indexes", type=Path, help="keep the built indexes here, to use again")
    parser.add_argument("--work", nargs=3, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.work:
        work(*options.work)
        return
    from journal_bot.recall import embedder
    from journal_bot.settings import Settings

    embedder.prepare(Settings(embedding_model=None), print)
    print("| cards | system | search p50 | memory | start to first answer |\n" + "| --- " * 5 + "|")
    pythons = dict.fromkeys(SYSTEMS, sys.executable) | {"mem0": options.mem0}
    with tempfile.TemporaryDirectory() as scratch:
        for size in options.cards:
            available = {system: python for system, python in pythons.items() if python}
            compare(available, size, options.indexes or Path(scratch))


if __name__ == "__main__":
    main()
