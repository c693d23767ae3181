"""More examples from those that were written: typed otherwise, with other values, or joined."""

import random
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from training.examples import Example

_VALUE = re.compile(r"<([tc])>([^<]*)</\1>")
_PUNCTUATION = re.compile(r"[,.;:!?](?=(?:</\w>)*(?:\s|$))|['’]")
_CHINESE_PUNCTUATION = re.compile("[，。；：！？、]")
_ENTRIES = ("entry", "near", "far", "none")
_JOINTS = {
    False: ["\n", "\n", ". Also ", " also ", "\nalso ", ". Also decided: ", ". and separately, "],
    True: ["\n", "\n", "。另外", "，另外决定", "；还有，", " 另外 "],
}
_BULLETS = ["- ", "{}. ", "{}) ", "• "]


def variants(examples: list[Example]) -> Iterator[Example]:
    """Each is seeded by its own text, so that most stay the same as the corpus grows."""
    alike = defaultdict(list)
    for example in examples:
        for tag, words in _VALUE.findall(example.tagged):
            alike[_sort(example, tag, words)].append(words)

    requests = [each for each in examples if each.choices.get("says") == ("values",)]
    requests = [each for each in requests if _VALUE.search(each.tagged)]

    for at, example in enumerate(examples):
        if example.source.startswith("paired"):
            continue
        chance = random.Random(example.tagged)
        is_common = example.source in ("near", "far", "none", "news")
        made = [example.tagged if is_common else _retyped(example, chance)]
        if not is_common and _VALUE.search(example.tagged):
            made.append(_with_other_values(example, alike, chance))
        yield from (replace(example, tagged=each) for each in made if each != example.tagged)

        later = examples[at + 1 : at + 30]
        if example.source == "outcome" and later[0].source == "lesson" and chance.random() < 0.2:
            yield _joined(example, later[0], chance)
        if example.source == "entry" and example.values and chance.random() < 0.15:
            outcome = next((each for each in later if each.source == "outcome"), None)
            if outcome and "<a>" not in example.tagged and not _VALUE.search(example.tagged):
                yield _joined(example, outcome, chance)
        is_bare = (
            example.source in _ENTRIES and example.values and not _VALUE.search(example.tagged)
        )
        if is_bare and chance.random() < 0.12:
            fitting = [each for each in requests if each.is_chinese == example.is_chinese]
            yield _joined(example, chance.choice(fitting), chance)
        if example.source == "none" and chance.random() < 0.35:
            others = [
                each
                for each in later[4:]
                if each.source in _ENTRIES and each.is_chinese == example.is_chinese
            ]
            if len(others) > 1:
                yield _several([example, *chance.sample(others, chance.choice([1, 1, 2]))], chance)


def _sort(example: Example, tag: str, words: str) -> tuple:
    """Values of one sort can stand in for each other."""
    if tag == "c":
        return tag, example.is_chinese, words.isdigit()
    first = words.split()[0].lower()
    is_led = not example.is_chinese and first in ("by", "in", "on", "til", "until", "within", "for")
    return tag, example.is_chinese, first if is_led else ""


def _with_other_values(example: Example, alike: dict, chance: random.Random) -> str:
    def other(match: re.Match) -> str:
        return f"<{match[1]}>{chance.choice(alike[_sort(example, *match.groups())])}</{match[1]}>"

    return _VALUE.sub(other, example.tagged)


def _retyped(example: Example, chance: random.Random) -> str:
    tagged = example.tagged
    if example.is_chinese:
        if _CHINESE_PUNCTUATION.search(tagged):
            return _CHINESE_PUNCTUATION.sub(chance.choice([" ", ""]), tagged).strip()
        return re.sub("(?<![a-zA-Z0-9]) ", "，", tagged) + chance.choice(["。", ""])
    careless = _PUNCTUATION.sub("", tagged).lower()
    if careless != tagged and chance.random() < 0.75:
        return careless
    # As a phone's keyboard would have it.
    tidy = re.sub(r"(^|[.!?] )((?:<\w>)*)([a-z])", lambda m: m[1] + m[2] + m[3].upper(), tagged)
    return re.sub(r"\bi\b", "I", tidy) + chance.choice([".", ""]) * example.text[-1].isalnum()


def _joined(first: Example, second: Example, chance: random.Random) -> Example:
    joint = chance.choice(["。", "，", " ", "\n"] if first.is_chinese else [". ", ", ", " ", "\n"])
    return replace(first, tagged=first.tagged.rstrip(".。") + joint + second.tagged)


def _several(examples: list[Example], chance: random.Random) -> Example:
    texts = [example.tagged.rstrip(".。") for example in examples]
    if chance.random() < 0.5:  # only the decisions themselves
        texts = [(re.search("<d>.*?</d>", text) or [text])[0] for text in texts]
    if chance.random() < 0.35:
        bullet = chance.choice(_BULLETS)
        tagged = "\n".join(bullet.format(n) + text for n, text in enumerate(texts, 1))
    else:
        tagged = chance.choice(_JOINTS[examples[0].is_chinese]).join(texts)
    choices = examples[0].choices | {"count": ("several",)}
    return replace(examples[0], tagged=tagged, choices=choices, values="", labels={})
