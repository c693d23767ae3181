"""How well a chat model reviews, on model-written entries and scripted answers.

    JOURNAL_MODEL=… OPENAI_BASE_URL=… uv run benchmarks/model_quality.py [--show]

The rates are of the model's own drafts, by the product's checks. What the user would be left with
is counted apart, since a field that fails falls back to the guided card's.
"""

import argparse
import asyncio
import json
import logging
import tempfile
from collections import Counter
from pathlib import Path

from journal_bot.cards import guided, model_draft, model_question
from journal_bot.journal import entries
from journal_bot.llm import ChatModel, usage_this_month
from journal_bot.settings import load_settings
from journal_bot.store import Store

CASES = Path(__file__).parent / "sets" / "reviews.jsonl"


class ObservedModel(ChatModel):
    last_answer = None

    async def ask(self, *arguments, **options):
        self.last_answer = await super().ask(*arguments, **options)
        return self.last_answer


async def review(store, model, case, show):
    journal, counts = store.journal(), Counter()
    journal.update_user(language="en" if case["entry"].isascii() else "zh")
    entry = entries.record(journal, case["entry"], journal.now, due_on=None)
    show(f"\n{entry.text}")
    while topic := guided.next_topic(journal, entry):
        question = await model_question.ask_about(model, journal, entry, topic, [])
        answer = case["result" if topic == "outcome" else "lesson"]
        entries.add_note(journal, entry, answer, journal.now, topic, question=question)
        counts.update(questions=1, questions_by_model=bool(question))
        show(f"  Q: {question or '(guided)'}\n  A: {answer}")

    own = guided.draft(journal, entry)
    card = await model_draft.draft_card(model, journal, entry) or own
    if draft := model.last_answer:
        faults = model_draft.Evidence(entry, journal.notes.on(entry), own).problems(draft).keys()
        counts.update(
            valid=1,
            grounded=not faults & set(model_draft.FACTS),
            concrete=not faults & {"gap", "lesson", "action"},
        )
    changed = {name: text for name, text in card.fields().items() if text != getattr(own, name)}
    counts.update(
        left_with_guided_card=not changed, fields_lost=sum(not text for text in changed.values())
    )
    for name, text in changed.items():
        show(f"  {name}: {getattr(own, name)} → {text}")
    return counts


async def main(cases, show):
    settings = load_settings()
    if not settings.model:
        raise SystemExit("Set JOURNAL_MODEL, and OPENAI_BASE_URL unless the server is OpenAI's.")
    with tempfile.TemporaryDirectory() as folder:
        store = Store(settings.model_copy(update={"data_dir": Path(folder)}))
        model, totals = ObservedModel(settings), Counter()
        for case in cases:
            totals.update(await review(store, model, case, show))
        await model.close()
        totals.update(usage_this_month(store.journal())._asdict())
    names = ["valid", "grounded", "concrete", "left_with_guided_card", "fields_lost"]
    names += ["questions", "questions_by_model", "calls", "tokens"]
    per_review = {name: round(totals[name] / len(cases), 2) for name in names}
    print(json.dumps({"model": settings.model, "reviews": len(cases), "per_review": per_review}))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="?", type=Path, default=CASES)
    parser.add_argument("--show", action="store_true", help="print what the model changed")
    options = parser.parse_args()
    logging.disable()
    lines = options.cases.read_text(encoding="utf-8").splitlines()
    asyncio.run(main([json.loads(line) for line in lines], print if options.show else str))
