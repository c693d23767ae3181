"""What one of `doctor`'s checks found."""

from typing import Literal, NamedTuple


class Finding(NamedTuple):
    verdict: Literal["ok", "note", "PROBLEM"]
    what: str
    mend: str = ""


def ok(what: str) -> Finding:
    return Finding("ok", what)


def note(what: str, mend: str = "") -> Finding:
    return Finding("note", what, mend)


def problem(what: str, mend: str) -> Finding:
    return Finding("PROBLEM", what, mend)
