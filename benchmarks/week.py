"""What a typical week costs its user: messages, taps and buttons, with no chat model.

    uv run python -m benchmarks.week

Each of our own lives sends five decisions, two notes and one piece of news, and answers the review:
three results are in, and two are not. They tap only what they must. It uses only the `Diary`,
so it also runs in a checkout of an earlier release.
"""

import json
import re
import tempfile
from collections import Counter
from contextlib import closing
from pathlib import Path

from tests.support.diary import Diary

LIVES = Path(__file__).parent / "sets" / "own-lives"
SAVE, TWO_WEEKS = {"Save", "保存"}, {"2 weeks", "两周"}
WAYS_OUT = ({"Not a decision", "不是决定"}, {"Skip", "跳过"})


def read(path: Path) -> list[dict]:
    plain = re.sub(r"</?[dealntc]>", "", path.read_text(encoding="utf-8"))
    return [json.loads(line) for line in plain.splitlines()]


def live(diary: Diary, life: Path) -> Counter:
    reviews, messages = read(life / "reviews.jsonl"), read(life / "messages.jsonl")
    chosen = [r for r in reviews if not r.get("not_yet")][:3] + [
        r for r in reviews if r.get("not_yet")
    ][:2]
    notes = [message["text"] for message in messages if message["kind"] == "other"][:2]
    answers = {review["entry"]: list(review["answers"]) for review in chosen}
    news, count = answers[chosen[0]["entry"]][0], Counter()

    def tap(labels: set[str]) -> bool:
        if label := next(iter(labels.intersection(diary.labels)), None):
            diary.tap(label)
            count["taps"] += 1
        return bool(label)

    for text in (*answers, *notes, news):
        diary.write(text)
        diary.wait(hours=9)
        count["messages"] += 1
    diary.wait_until("2027-01-10T20:00Z")
    for _ in range(100):
        review = diary.journal.reviews.first()
        if review.step == "idle":
            if not tap({"Continue", "继续"}):
                break
            continue
        entry = diary.journal.entries.get(review.queue[review.position])
        asked_when = len(diary.labels) == 3 and tap(TWO_WEEKS)
        if asked_when or tap(SAVE):
            continue
        if entry.text not in answers and any(map(tap, WAYS_OUT)):
            continue
        left = answers.get(entry.text) or ["idk"]
        # Someone whose news is quoted back does not tell it again.
        told = (
            left[0] == news
            and news in diary.last.text
            and not diary.labels[0].startswith(("That", "这"))
        )
        del left[:told]
        diary.answer(left.pop(0))
        count["messages"] += 1
    count["messages"] += sum(not reply.replaces for _, _, reply in diary.shown)
    count["buttons"] = sum(len(row) for _, _, reply in diary.shown for row in reply.buttons)
    return count


if __name__ == "__main__":
    total, lives = Counter(), sorted(LIVES.iterdir())
    for life in lives:
        with tempfile.TemporaryDirectory() as folder, closing(Diary(Path(folder))) as diary:
            total += live(diary, life)
    print({name: total[name] / len(lives) for name in ("messages", "taps", "buttons")})
