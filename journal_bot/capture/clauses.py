"""Text made ready for matching, and the words around a place in it."""

from collections.abc import Iterable

from .patterns import Pattern

Span = tuple[int, int]

# Cues are sought no further than this from a phrase, which keeps the time linear.
REACH = 120

_FOLDED = {0xFEE0 + code: chr(code).lower() for code in range(0x21, 0x7F)}
_FOLDED |= {code: chr(code).lower() for code in range(ord("A"), ord("Z") + 1)}
_FOLDED |= str.maketrans(
    {"’": "'", "“": '"', "”": '"', "–": "-", "、": ",", "…": ";", "—": ";", "。": "\n"}
    | dict.fromkeys("\t\r\xa0\u3000", " ")
)
_VERBATIM = Pattern(r"(?:https?://|www\.)[!-~]+|`[^`\n]{1,200}`", "http www. `")
_CLAUSE_END = Pattern(r"[;!?\n()|·]|[,.](?!\d)|(?<!\d)[,.]| - ")
_WORD = Pattern(r"[a-z0-9']+")


def fold(text: str) -> str:
    """Lower-case and half-width, with links and code masked. Every character keeps its index."""
    folded = text.translate(_FOLDED)
    return overwrite(folded, (found.span() for found in _VERBATIM.finditer(folded)), "_")


def overwrite(text: str, spans: Iterable[Span], filler: str) -> str:
    pieces, position = [], 0
    for start, end in sorted(spans):
        start = max(start, position)
        if end > start:
            pieces += [text[position:start], filler * (end - start)]
            position = end
    return "".join(pieces) + text[position:]


def clauses(text: str) -> list[str]:
    return [part.strip() for part in _CLAUSE_END.compiled.split(text) if part.strip()]


def words(text: str) -> list[str]:
    return _WORD.compiled.findall(text)


class Context:
    """The folded text on either side of a phrase."""

    def __init__(self, text: str, start: int, end: int) -> None:
        self.start, self.end = start, end
        self.earlier = text[max(0, start - REACH) : start]
        self.later = text[end : end + REACH]
        self.before: str = _CLAUSE_END.compiled.split(self.earlier)[-1]
        self.after: str = _CLAUSE_END.compiled.split(self.later, maxsplit=1)[0]

    @property
    def clause_span(self) -> Span:
        return self.start - len(self.before), self.end + len(self.after)

    @property
    def previous_clause(self) -> str:
        found = clauses(self.earlier.removesuffix(self.before))
        return found[-1] if found else ""

    @property
    def next_clause(self) -> str:
        found = clauses(self.later.removeprefix(self.after))
        return found[0] if found else ""

    @property
    def is_whole_clause(self) -> bool:
        return self.before.strip() in ("", "on", "by") and not self.after.strip(" :")

    @property
    def is_premise(self) -> bool:
        """Whether this opens the message as the grounds for a decision that follows."""
        if self.previous_clause:
            return False
        return " so " in self.after or self.next_clause.startswith(("so ", "决定", "所以"))

    @property
    def sequel(self) -> str:
        """What is said next, across the comma of "On Friday, we'll know"."""
        return " " + self.next_clause if self.is_whole_clause else self.after
