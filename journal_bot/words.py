"""Small measures of English and Chinese text."""

import re
from collections.abc import Iterator
from typing import Literal

_HAN = re.compile(r"[\u3400-\u9fff]")
_KANA = re.compile(r"[\u3041-\u30fa]")
_LATIN_WORD = re.compile(r"[A-Za-z]{2,}")


def chinese_share(text: str) -> float | None:
    """How much of a text is Chinese, by words; None if it is too short to tell."""
    sample = text[:2000]
    if _KANA.search(sample):
        return None  # Japanese shares the characters, and is neither language
    chinese = len(_HAN.findall(sample)) / 1.5
    total = chinese + len(_LATIN_WORD.findall(sample))
    return chinese / total if total >= 2.5 else None


def language_of(text: str) -> Literal["en", "zh"] | None:
    """None if it is too short to tell, or is in another script."""
    share = chinese_share(text)
    if share is None:
        return "zh" if len(_HAN.findall(text[:20])) > 1 and not _KANA.search(text) else None
    return "zh" if share > 0.3 else "en"


def is_question(text: str) -> bool:
    return text.rstrip().endswith(("?", "？"))


def _head(text: str, width: int) -> str:
    """As much as fits in `width` columns, ending at a word where there is one."""
    used = 0
    for position, character in enumerate(text):
        used += 2 if character >= "\u2e80" else 1
        if used > width:
            words, _, tail = text[: position + 1].rpartition(" ")
            return words if words.strip() and len(tail) < 16 else text[: position or 1]
    return text


def clip(text: str, width: int) -> str:
    """One line of at most `width` columns."""
    line = " ".join(text.split(maxsplit=width)[: width + 1])
    head = _head(line, width)
    return line if head == line else head.rstrip(",.;:，。；：") + "…"


def wrap(line: str, width: int) -> Iterator[str]:
    """As `textwrap`, which takes a Chinese character for one column."""
    while (head := _head(line, width)) != line:
        yield head
        line = line[len(head) :].lstrip(" ")
    yield line


def storable(text: str) -> str:
    """Without the half characters that a broken client or shell can produce."""
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def percent(share: float) -> str:
    """A confidence as the user gave it: 99.5% is not 100%."""
    return f"{round(share * 100, 1):g}%"
