"""The way in. Each call blocks, is safe from any thread, and never downloads anything."""

import logging
import re
from collections.abc import Iterator, Sequence
from datetime import date
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from journal_bot import encoder
from journal_bot.encoder import download
from journal_bot.errors import JournalError
from journal_bot.reading.reading import Reading, Span

if TYPE_CHECKING:
    from journal_bot.reading.network import Network, Scores
    from journal_bot.reading.tokens import Tokens

log = logging.getLogger(__name__)
# Quoted and struck-out words are kept, but their "90%" is not what the writer says.
_NOT_SAID = re.compile(r"\A(?:> .*\n)+|~~[^~\n]+~~")
_FEW = 4


def read(text: str, today: date) -> Reading:
    """While the encoder is absent or damaged, only explicit forms are read."""
    text = _NOT_SAID.sub(lambda found: " " * len(found[0]), text)
    if is_ready():
        from journal_bot.reading.heads import interpret

        return interpret(*_scan(text), today)
    from journal_bot.reading import grammar

    return grammar.explicit(text, today)


def is_ready() -> bool:
    """Whether readings are learned. It loads the encoder, to know that it is sound."""
    if not download.is_done():
        return False
    try:
        encoder.load()
    except JournalError as error:
        _warn_once(str(error))
        return False
    return True


def warm_up() -> None:
    """Load now what the first message would have to wait for."""
    read("Warming up, 70% sure. Check in 2 weeks", date(2000, 1, 1))


def bookkeeping(text: str) -> list[Span]:
    """Where the tags, the confidence and the request to check are."""
    if is_ready():
        from journal_bot.reading.heads import find_bookkeeping

        return find_bookkeeping(*_scan(text))
    from journal_bot.reading import grammar

    return [span for _, span in grammar.find_tags(text)]


def without_bookkeeping(text: str) -> str:
    kept, start = [], 0
    for cut_start, cut_end in sorted(bookkeeping(text)):
        kept.append(text[start:cut_start])
        start = max(start, cut_end)
    if not kept:
        return text
    # Of the marks on both sides of a cut, the first stays.
    first, *others = [*kept, text[start:]]
    pieces = [
        first.rstrip(" (（"),
        *(re.sub(r"^[\s.,;:)，。；：）]+", "", each) for each in others),
    ]
    return " ".join(filter(None, map(str.strip, pieces))).rstrip(",;，；")


def scan_all(texts: Sequence[str]) -> Iterator[tuple["Tokens", "Scores"]]:
    """For short texts, once it `is_ready`. Many are read on two cores."""
    from journal_bot.reading.tokens import Tokens

    if len(texts) <= _FEW:
        yield from map(_scan, texts)
        return
    for text, encoded in zip(texts, encoder.load().encode_all(texts), strict=True):
        tokens = Tokens.of(text, [(0, encoded)])
        yield tokens, _network().score(tokens)


@lru_cache(_FEW)  # so a message's reading and its search share one pass
def _scan(text: str) -> tuple["Tokens", "Scores"]:
    from journal_bot.reading.tokens import encode

    tokens = encode(encoder.load(), text)
    return tokens, _network().score(tokens)


@cache
def _network() -> "Network":
    from journal_bot.reading.network import Network

    return Network.load()


@cache
def _warn_once(problem: str) -> None:
    log.warning("%s Until then, only explicit forms are read.", problem)
