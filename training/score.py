"""How well the reader does on the writers who were held out of its training."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from datetime import date

from journal_bot.reading import grammar
from journal_bot.reading.labels import ROLES
from journal_bot.reading.reading import Reading
from training.examples import ROLE_TAGS, Example, labels_of, plain

TODAY = date(2027, 1, 6)
_PASSED_OVER = ("not-yet", "unknown", "skip", "stop", "values")
Check = tuple[str, bool, str, object]  # the figure, whether it holds, the text, what was read


def figures(checks: list[Check]) -> str:
    results = defaultdict(list)
    for name, holds, _, _ in checks:
        results[name].append(holds)
    lines = (f"{name}: {sum(r) / len(r):.3f} of {len(r)}" for name, r in sorted(results.items()))
    return "\n".join(lines)


def check_text(example: Example, reading: Reading) -> Iterator[Check]:
    text, tagged, choices = example.text, example.tagged, example.choices
    if choices.get("kind") == ("decision",):
        yield "decisions kept", reading.kind in ("decision", "undecided"), text, reading.kind
        count = "several" if reading.decisions else "one"
        for wanted in choices.get("count", ()):
            yield f"{wanted} counted", count == wanted, text, count
    elif example.source in ("message", "news", "stream"):
        yield f"kind {choices['kind'][0]}", (reading.kind,) == choices["kind"], text, reading.kind
    if "asks" in choices and reading.asks:
        yield "asks right", (reading.asks,) == choices["asks"], text, reading.asks
    if example.source == "reply" and "answer" in choices:
        wanted, got = choices["answer"][0], reading.came_true or "none"
        for name, said in ("found", wanted), ("true", got):
            if said != "none":
                yield f"yes or no {name}", got == wanted, text, got
    if choices.get("says") == ("not-yet",):
        yield "not yet heard", reading.says == "not-yet", text, reading.says
    elif choices.get("says") == ("result",):
        yield "results heard", reading.says not in _PASSED_OVER, text, reading.says
    elif example.source == "reply":
        yield "other replies right", reading.says in choices["says"], text, reading.says

    if choices.get("kind") != ("decision",) and example.source != "reply":
        return
    for tag, name, got, worth in (
        ("c", "confidences", reading.confidence, lambda span: grammar.confidence(text, span)),
        ("t", "dates", reading.due_on, lambda span: grammar.due_day(text, span, TODAY)),
        ("w", "past days", reading.decided_on, lambda span: grammar.past_day(text, span, TODAY)),
    ):
        if tag in example.values:
            wanted = [worth((start, end)) for each, start, end in example.spans if each == tag]
            if any(value is not None for value in wanted):
                yield f"{name} found", got is not None and got in wanted, tagged, got
            if got is not None:
                yield f"{name} true", got in wanted, tagged, got


def check_story(story: dict, read: Callable[[str], Reading]) -> Iterator[Check]:
    tagged = [story["entry"], *story["answers"]]
    texts, said = [plain(each) for each in tagged], "\n".join(tagged)
    readings = [read(text) for text in texts]
    places = ("entry", "outcome", "lesson")
    for tag, role in zip(ROLE_TAGS, ROLES, strict=True):
        wanted = [plain(each) for each in re.findall(f"<{tag}>(.*?)</{tag}>", said, re.DOTALL)]
        got = " ".join(
            text[part.start : part.end]
            for text, reading, place in zip(texts, readings, places, strict=False)
            for part in reading.parts[place]
            if part.role == role
        )
        is_right = max(_overlap(got, each) for each in [" ".join(wanted), *wanted]) >= 0.7
        if wanted:
            yield "fields found", is_right, said, (role, got)
        if got:
            yield "fields true", is_right, said, (role, got)
    for name, right in labels_of(story).items():
        if right:
            total = sum((Counter(getattr(reading, name)) for reading in readings), Counter())
            best = max(total, key=total.get)
            yield f"{name} right", best in right, said, best


def _overlap(got: str, wanted: str) -> float:
    """F1, over words and Chinese characters."""
    a, b = (Counter(re.findall("[\u4e00-\u9fff]|[a-z0-9]+", t.lower())) for t in (got, wanted))
    return 2 * (a & b).total() / ((a + b).total() or 1)
