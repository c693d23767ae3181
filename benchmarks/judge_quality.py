"""What a chat model as judge does to reminders, beside the ranking alone.

JOURNAL_MODEL=… OPENAI_BASE_URL=… uv run python -m benchmarks.judge_quality [SET] [--every 4]
"""

import argparse
import asyncio
import tempfile
from collections import Counter
from pathlib import Path

from benchmarks.recall_journals import SETS, read, save_cards
from journal_bot.llm import ChatModel
from journal_bot.recall.reminders import Recall
from journal_bot.settings import load_settings
from journal_bot.store import Store


async def judge(store, cards, queries):
    labels = dict(zip(save_cards(store, cards), (card["id"] for card in cards), strict=True))
    model, counts = ChatModel(store.settings), Counter()
    recall, journal = Recall(store, model), store.journal()
    await recall.fetch_embedder(print)
    await recall.catch_up(print)
    for query in queries:
        found = await recall.find(journal, query["text"])
        local = next((hit for hit in found.lessons[:1] if hit.fit == "remind"), None)
        judged = await recall.reminder(journal, query["text"], found)
        for who, hit in (("the ranking", local), ("the model", judged)):
            if hit:
                counts[who, labels[hit.entry_id] in query["relevant"]] += 1
    recall.close()
    await model.close()
    return counts


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("set", nargs="?", type=Path, default=SETS / "held-out")
    parser.add_argument("--every", type=int, default=1, help="take every nth query")
    options, settings = parser.parse_args(), load_settings()
    if not settings.model:
        raise SystemExit("Set JOURNAL_MODEL, and OPENAI_BASE_URL unless the server is OpenAI's.")
    queries = read(options.set / "queries.jsonl")[:: options.every]
    with tempfile.TemporaryDirectory() as folder:
        store = Store(settings.model_copy(update={"data_dir": Path(folder)}))
        counts = asyncio.run(judge(store, read(options.set / "cards.jsonl"), queries))
    print(f"{len(queries)} queries, {sum(bool(q['relevant']) for q in queries)} with an answer")
    for who in ("the ranking", "the model"):
        print(f"{who}: {counts[who, True]} right reminders, {counts[who, False]} wrong")


if __name__ == "__main__":
    main()
