"""A chat model's calls and tokens in a typical week, with scripted replies.

    uv run python -m benchmarks.model_week

The week has five decisions, each reviewed, two questions and a follow-up, in a journal of 70 cards.
Each answer takes one look-up. Tokens are estimated as bytes over four, of the real requests and of
model-written replies.
"""

import json
import logging
import tempfile
from collections import Counter
from pathlib import Path

from benchmarks.draft_checks import HELD_OUT
from benchmarks.recall_journals import SETS, read, save_cards
from journal_bot.recall import embedder
from journal_bot.settings import Settings
from tests.support.diary import Diary
from tests.support.model import ScriptedModel

QUESTIONS = ["what do I get wrong about hiring?", "我在花钱上犯过什么错？", "那第二个呢？"]
# The length of each reply but the draft, which is counted as it is.
REPLY_TOKENS = {"judge": 30, "question": 45, "check": 20, "answer": 80}
REPLY_TOKENS |= {"situations": 50, "read": 70, "check-answer": 20}


def answering(model):
    def reply(request):
        material = model.sent("answer")
        move = {"look_up": "rules"}
        if (last := material["found"][-1])["looked_up"] == "rules":
            move = {"answer": f"You noted this [{last['entries'][0]['number']}]."}
        request.respond(200, {"choices": [{"message": {"content": json.dumps(move)}}]})

    return reply


def live(diary, model):
    """Returns the tokens of the drafts."""
    cases = read(HELD_OUT)[::12]
    model.script.update(judge=[{"card": None}] * 5, answer=[answering(model)] * 6)
    model.script["read"] = [{"kind": "decision"}] * 5 + [{"kind": "question"}] * 3
    for case in cases:
        draft = case["draft"]
        model.script["question"] = [{"question": f"{draft['scene']}: {draft['decision']}?"}] * 2
        model.script["draft"] = [draft]
        model.script["situations"] = [{"situations": []}]
        diary.write(case["entry"])
        diary.answer("/review")
        for _, said in case["later"]:
            diary.answer(said)
        diary.tap(next(label for label in diary.labels if label in ("Save", "保存")))
    for question in QUESTIONS:
        diary.write(question)
    return sum(len(json.dumps(case["draft"], ensure_ascii=False).encode()) for case in cases) // 4


def sent(request):
    return sum(len(message["content"].encode()) for message in request["messages"]) // 4


def main():
    logging.disable()
    embedder.prepare(Settings(), print)
    with tempfile.TemporaryDirectory() as folder, ScriptedModel() as model:
        diary = Diary(Path(folder), model="scripted", OPENAI_BASE_URL=f"{model.url}/v1")
        for id in save_cards(diary.store, read(SETS / "first" / "cards.jsonl")):
            diary.journal.entries.update(diary.journal.entries.get(id), status="done")
        diary.catch_up()
        calls, tokens = Counter(), Counter(draft=live(diary, model))
        diary.close()
    for request in model.requests:
        calls[request["prompt"]] += 1
        tokens[request["prompt"]] += sent(request) + REPLY_TOKENS.get(request["prompt"], 0)
    for prompt in calls:
        print(f"{prompt}: {calls[prompt]} calls, {tokens[prompt]:,} tokens")
    print(f"the week: {calls.total()} calls, {tokens.total():,} tokens")
    print(f"trials, once: {len(model.trials)} calls, {sum(map(sent, model.trials)):,} tokens sent")


if __name__ == "__main__":
    main()
