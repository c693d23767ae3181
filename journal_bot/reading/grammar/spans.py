"""One spelling of a text in which every character keeps its place, and spans within it."""

import re
from collections.abc import Iterable

from journal_bot.reading.reading import Span

_FOLDED = {code: chr(code - 0xFEE0).lower() for code in range(0xFF01, 0xFF5F)}
_FOLDED |= {code: chr(code).lower() for code in range(ord("A"), ord("Z") + 1)}
_FOLDED |= {ord(a): b for a, b in zip("\u3000\xa0\t’–—〜", "   '--~", strict=True)}
_TRADITIONAL = str.maketrans(
    "個兩倆萬億週禮後號過這內來現點時鐘間約開對穩離節聖誕國慶勞動雙陽臘農曆陰舊歲驚蟄穀滿種處頭結終當幾數聽尋兒"
    "復複盤顧問確塊單為給沒於",
    "个两俩万亿周礼后号过这内来现点时钟间约开对稳离节圣诞国庆劳动双阳腊农历阴旧岁惊蛰谷满种处头结终当几数听寻儿"
    "复复盘顾问确块单为给没于",
)
_VERBATIM = re.compile(
    r"(?s:```.*?(?:```|\Z))|(?ms:^~~~.*?(?:^~~~|\Z))"
    r"|`[^`\n]+`|(?:https?://|www\.)[!-~]+|\[\[[^\[\]\n]+\]\]|\]\(#[^()\s]*\)"
)
_REACH = 48  # no phrase runs further than this past a span


def narrow(text: str) -> str:
    """Lower-case and half-width, with links and code masked."""
    return _VERBATIM.sub(lambda found: "_" * len(found[0]), text.translate(_FOLDED))


def simplified(text: str) -> str:
    """Only the traditional characters that occur in dates and figures are changed."""
    return text if text.isascii() else text.translate(_TRADITIONAL)


def fold(text: str) -> str:
    return simplified(narrow(text))


def around(text: str, span: Span) -> tuple[str, Span]:
    """The folded surroundings of a span, and its place in them."""
    start = max(span[0] - _REACH, 0)
    return fold(text[start : span[1] + _REACH]), (span[0] - start, span[1] - start)


def meant(candidates: Iterable[Span], span: Span) -> list[Span]:
    """The candidates that a ragged span mostly covers, or else the one that it overlaps most."""
    shared = {c: min(c[1], span[1]) - max(c[0], span[0]) for c in candidates}
    most = max(shared.values(), default=0)
    return [
        c for c, size in shared.items() if size > 0 and (size == most or size * 2 > c[1] - c[0])
    ]
