"""How well a chat model reviews, on model-written entries and scripted answers.

    JOURNAL_MODEL=… OPENAI_BASE_URL=… uv run python -m benchmarks.model_quality [--every 5] [--show]

It counts how much of each card is the model's once the product's checks have run.
"""

import argparse
import asyncio
import json
import logging
import tempfile
from collections import Counter
from pathlib import Path

from benchmarks.draft_checks import HELD_OUT, answer
from benchmarks.recall_journals import read
from journal_bot.cards import guided, model_draft, model_question
from journal_bot.journal import entries
from journal_bot.llm import ChatModel, usage_this_month
from journal_bot.reading import reader
from journal_bot.recall import embedder
from journal_bot.settings import load_settings
from journal_bot.store import Store


async def review(journal, model, case, show):
    counts, text = Counter(), case["entry"]
    entry = entries.record(journal, text, journal.now, reader.read(text, journal.today))
    show(f"\n{text}")
    for topic, said in case["later"]:
        question = await model_question.ask_about(model, journal, entry, topic, [])
        answer(journal, entry, topic, said)
        counts.update(questions=1, questions_by_model=bool(question))
        show(f"  Q: {question.words if question else '(guided)'}\n  A: {said}")

    own = guided.draft(journal, entry)
    card = await model_draft.draft_card(model, journal, entry) or own
    changed = {name: text for name, text in card.fields().items() if text != getattr(own, name)}
    counts.update(left_with_guided_card=not changed, fields_by_model=len(changed))
    for name, text in changed.items():
        show(f"  {name}: {getattr(own, name)} → {text}")
    return counts


async def main(cases, show):
    settings = load_settings()
    if not settings.model:
        raise SystemExit("Set JOURNAL_MODEL, and OPENAI_BASE_URL unless the server is OpenAI's.")
    embedder.prepare(settings, print)
    with tempfile.TemporaryDirectory() as folder:
        store = Store(settings.model_copy(update={"data_dir": Path(folder)}))
        model, totals = ChatModel(settings), Counter()
        for case in cases:
            totals.update(await review(store.journal(), model, case, show))
        await model.close()
        totals.update(usage_this_month(store.journal())._asdict())
    per_review = {name: round(totals[name] / len(cases), 2) for name in totals}
    print(json.dumps({"model": settings.model, "reviews": len(cases), "per_review": per_review}))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="?", type=Path, default=HELD_OUT)
    parser.add_argument("--every", type=int, default=5, help="take every nth case")
    parser.add_argument("--show", action="store_true", help="print what the model changed")
    options = parser.parse_args()
    logging.disable()
    asyncio.run(main(read(options.cases)[:: options.every], print if options.show else str))
