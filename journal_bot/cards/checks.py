"""What code can tell of a model's words: quotes, figures, names and length."""

import re
import unicodedata

from journal_bot.cards.arithmetic import unfounded
from journal_bot.recall.search.terms import terms

# A capital inside a sentence. Other names look like any word, and are left to the second call.
_NAME = re.compile(r"(?:(?<=[\w,] )|(?<=[\u3400-\u9fff，]))[A-Z][a-z]+")
_SHORTEST_ABBREVIATION = 3


def is_quoted(quote: str, source: str) -> bool:
    """Whether the words stand in the source, whatever the case, spacing and punctuation."""
    pieces, whole = [_bare(piece) for piece in re.split(r"\.\.\.|…|\n", quote)], _bare(source)
    return any(pieces) and all(piece in whole for piece in pieces)


def _bare(text: str) -> str:
    """A decimal point stays, since 1.5 is not 15."""
    folded = unicodedata.normalize("NFKC", text).casefold()
    return "".join(re.findall(r"[^\W_]+|(?<=\d)\.(?=\d)", folded))


def new_names(text: str, source: str) -> list[str]:
    known = set(terms(source))
    short = tuple(term for term in known if len(term) == _SHORTEST_ABBREVIATION)  # "feb", "sat"
    return [
        name
        for name in _NAME.findall(text)
        if not known.issuperset(terms(name)) and not name.lower().startswith(short)
    ]


def inventions(text: str, source: str, may_calculate: bool = False) -> list[str]:
    """The numbers and names in `text` that do not come from `source`."""
    return unfounded(text, source, may_calculate) + new_names(text, source)


def rambles(text: str, longest: int) -> bool:
    """Too long, or going round in circles, as a weak model does."""
    words = text.lower().split()
    return len(text) > longest or (len(words) > 12 and len(set(words)) < len(words) / 2)
