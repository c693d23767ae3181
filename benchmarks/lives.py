"""How well the whole loop works on imagined users, with no chat model. See docs/benchmarks.md.

python -m benchmarks.lives [FOLDER] [--show]
"""

import json
import re
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path

from benchmarks.recall_journals import SETS, Record, read
from journal_bot.cards import catalogue
from journal_bot.recall import embedder
from journal_bot.settings import Settings
from journal_bot.store.models import User
from tests.support.diary import Diary

ROLES = {"d": "decision", "e": "expected", "a": "actual", "l": "lesson", "n": "action"}
Check = tuple[str, object, str, object]  # the figure, whether it holds, the text, what came of it


def plain(text: str) -> str:
    return re.sub(r"</?[dealntc]>", "", text)


def overlap(got: str, wanted: str) -> float:
    """F1 over words and Chinese characters."""
    a, b = (Counter(re.findall(r"[\u4e00-\u9fff]|[a-z0-9]+", t.lower())) for t in (got, wanted))
    return 2 * (a & b).total() / ((a + b).total() or 1)


@contextmanager
def new_diary() -> Iterator[Diary]:
    with tempfile.TemporaryDirectory() as folder, closing(Diary(Path(folder))) as diary:
        yield diary


def messages(life: Path) -> Iterator[Check]:
    sent, entry_of = read(life / "messages.jsonl"), {}
    with new_diary() as diary:
        for message in sent:
            diary.now = datetime.fromisoformat(message["at"]).replace(tzinfo=UTC)
            diary.write(message["text"])
            entry_of[message["id"]] = diary.journal.entries.last()
    for message in sent:
        text, entry = message["text"], entry_of[message["id"]]
        if message["kind"] == "result":
            yield (
                "results_linked",
                entry.result_of == entry_of[message["about"]].id,
                text,
                entry.result_of,
            )
        if message["kind"] != "decision":
            yield "other_kinds_right", entry.kind == message["kind"], text, entry.kind
            continue
        yield "decisions_kept", entry.is_decision, text, entry.kind
        sure, stated = entry.confidence, message["confidence"]
        right = None not in (sure, stated) and abs(sure - stated) < 0.051
        yield from _found_and_true("confidences", right, text, stated, sure)
        if not message.get("maybe_due"):
            due, fair = entry.due_on and entry.due_on.isoformat(), message["due"]
            yield from _found_and_true(
                "dates", due and fair and fair[0] <= due <= fair[1], text, fair, due
            )


def _found_and_true(
    name: str, right: object, text: str, wanted: object, got: object
) -> Iterator[Check]:
    if wanted:
        yield f"{name}_found", right, text, got
    if got:
        yield f"{name}_true", right, text, got


def _review(diary: Diary, review: Record, user: int) -> int:
    """How many buttons the draft had, if one came. It is saved."""

    def save_button() -> str | None:
        return next((label for label in diary.labels if label in ("Save", "保存")), None)

    diary.write(plain(review["entry"]), user=user, at=diary.now - timedelta(days=700))
    diary.answer("/review", user=user)
    for answer in review["answers"]:
        if not save_button():
            diary.answer(plain(answer), user=user)
    buttons = len(diary.labels) if (save := save_button()) else 0
    if save:
        diary.tap(save, user=user)
    diary.answer("/stop", user=user)
    return buttons


def reviews(life: Path) -> Iterator[Check]:
    entry_ids = {}
    with new_diary() as diary:
        for review in read(life / "reviews.jsonl"):
            diary.now += timedelta(days=1)
            if review.get("not_yet"):
                user = diary.store.users.add(User()).id
                _review(diary, review, user)
                entry = diary.store.journal(user).entries.last()
                yield "not_yet_heard", entry.revisit_on, review["answers"][0], diary.last.text
                continue
            buttons, journal = _review(diary, review, 1), diary.journal
            entry = journal.entries.last(text=plain(review["entry"]))
            entry_ids[review["id"]] = entry.id
            card = journal.cards.first(id=entry.id, state="saved")
            if buttons:
                yield "drafts_of_five_buttons", buttons <= 5, entry.text, buttons
            for left in journal.entries.where(status="open"):
                journal.entries.delete(id=left.id)
            yield from _card_checks(review, card.model_dump() if card else {})

        for later in read(life / "later.jsonl"):
            found = diary.recall(later["text"])
            first = next(iter(found["results"]), {"id": None, "text": None})
            right = first["id"] in [entry_ids[id] for id in later["relevant"]]
            if later["relevant"]:
                yield "lessons_first", right, later["text"], first["text"]
                yield f"reminded_{later['kind']}", right and found["remind"], later["text"], None
            if found["remind"]:
                yield "reminders_true", right, later["text"], first["text"]


def _card_checks(review: Record, card: Record) -> Iterator[Check]:
    said = "\n".join([review["entry"], *review["answers"]])
    for tag, name in ROLES.items():
        spans, got = re.findall(f"<{tag}>(.*?)</{tag}>", said, re.DOTALL), card.get(name) or ""
        right = max(overlap(got, wanted) for wanted in [" ".join(spans), *spans]) >= 0.7
        yield from _found_and_true("fields", right, f"{name}: {spans}", spans, got)
    verdict = {"same": "as expected"}.get(card.get("verdict"), card.get("verdict"))
    yield "verdicts_right", verdict == review["verdict"], said, verdict
    yield "scenes_filled", card.get("scene"), review["entry"], None
    if "<e>" in said:
        yield "gaps_filled", card.get("gap"), review["entry"], None
    if review["patterns"]:
        pattern = catalogue.pattern_named(card.get("pattern") or "")
        yield (
            "patterns_right",
            pattern and pattern.key in review["patterns"],
            said,
            card.get("pattern"),
        )


def score(folder: Path, show: bool = False) -> dict[str, tuple[float, int]]:
    """Each figure, and the count that it is a share of."""
    embedder.prepare(Settings(), print)
    tried, held = Counter[str](), Counter[str]()
    for life in sorted(path for path in folder.iterdir() if path.is_dir()):
        for name, holds, text, got in (*messages(life), *reviews(life)):
            tried[name] += 1
            held[name] += bool(holds)
            if show and not holds:
                print(f"{name}: {text} -> {got}", file=sys.stderr)
    return {name: (round(held[name] / tried[name], 2), tried[name]) for name in sorted(tried)}


if __name__ == "__main__":
    named = [Path(argument) for argument in sys.argv[1:] if argument != "--show"]
    for folder in named or [SETS / "lives", SETS / "own-lives"]:
        print(folder.name, json.dumps(score(folder, "--show" in sys.argv)))
