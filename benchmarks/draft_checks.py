"""How many sound drafts pass the checks, and how many false fields are stopped.

    uv run python -m benchmarks.draft_checks [SET] [--show]

Each case is a model-written draft, with false fields to put into it one at a time. Code and the
encoder are measured alone, and with the second call too if JOURNAL_MODEL is set. To measure the
second call with no server, `--export FILE` writes its inputs, shuffled and without labels; answer
each from prompts/check.md as a line {"id": …, "wrong": […]}, and pass those with `--replies FILE`.
"""

import argparse
import asyncio
import hashlib
import json
import tempfile
from collections import Counter
from pathlib import Path

from benchmarks.recall_journals import SETS, read
from journal_bot.cards import guided, model_draft
from journal_bot.cards.evidence import Evidence, ModelDraft
from journal_bot.journal import entries
from journal_bot.llm import ChatModel
from journal_bot.reading import reader
from journal_bot.recall import embedder
from journal_bot.settings import load_settings
from journal_bot.store import Store
from journal_bot.store.models import Note
from journal_bot.texts import render
from journal_bot.words import language_of

HELD_OUT = SETS / "drafts" / "held-out.jsonl"


def answer(journal, entry, topic, said):
    asked = render(guided.question(journal, entry, topic), language_of(entry.text), journal.today)
    note = Note(entry_id=entry.id, at=journal.now, topic=topic, question=asked, text=said)
    note.reading = reader.read(said, journal.today)
    journal.notes.add(note)


def evidence_of(journal, case):
    text = case["entry"]
    entry = entries.record(journal, text, journal.now, reader.read(text, journal.today))
    for topic, said in case["later"]:
        answer(journal, entry, topic, said)
    return Evidence(journal, entry)


def drafts(case):
    """Each with its false field, or None for the sound one."""
    if case.get("sound", True):
        yield ModelDraft(**case["draft"]), None
    for false in case["false"]:
        yield ModelDraft(**case["draft"] | {false["field"]: false["text"]}), false


async def measure(store, cases, replies, show):
    journal, model = store.journal(), ChatModel(store.settings)
    right, total, inputs = Counter(), Counter(), {}
    for case in cases:
        evidence = evidence_of(journal, case)
        for draft, false in drafts(case):
            local = await model_draft.locally_sound(journal, evidence, draft)
            material = evidence.material() | {"card": local}
            id = hashlib.sha256(json.dumps([case["entry"], local]).encode()).hexdigest()[:8]
            inputs[id], standing = material, {"code and encoder": local.keys()}
            if replies:
                standing["with the second call"] = local.keys() - set(replies[id])
            elif store.settings.model:
                checked = await model_draft.sound_fields(model, journal, evidence, draft)
                standing["with the second call"] = checked.keys()
            for checks, fields in standing.items():
                failed = draft.filled().keys() - fields
                is_right = false["field"] in failed if false else not failed
                rows = ["false fields stopped", f"  {false['kind']}"] if false else []
                for row in rows or ["sound drafts that pass whole"]:
                    total[checks, row] += 1
                    right[checks, row] += is_right
                if not is_right:
                    why = evidence.problems(draft)
                    show(checks, false or [(getattr(draft, n), why.get(n)) for n in failed])
    await model.close()
    for checks, row in sorted(total, key=lambda key: (key[0], key[1].startswith(" "))):
        print(f"{checks}: {row}: {right[checks, row]} of {total[checks, row]}")
    return inputs


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("set", nargs="?", type=Path, default=HELD_OUT)
    parser.add_argument("--show", action="store_true", help="print each miss")
    parser.add_argument("--export", type=Path)
    parser.add_argument("--replies", type=Path)
    options, settings = parser.parse_args(), load_settings()
    embedder.prepare(settings, print)
    replies = (
        {each["id"]: each["wrong"] for each in read(options.replies)} if options.replies else {}
    )
    with tempfile.TemporaryDirectory() as folder:
        store = Store(settings.model_copy(update={"data_dir": Path(folder)}))
        show = print if options.show else lambda *_: None
        inputs = asyncio.run(measure(store, read(options.set), replies, show))
    if options.export:
        lines = [json.dumps({"id": id, **inputs[id]}, ensure_ascii=False) for id in sorted(inputs)]
        options.export.write_text("\n".join(lines) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
