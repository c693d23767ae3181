"""What one of `doctor`'s checks found."""

from typing import Literal, NamedTuple


class Finding(NamedTuple):
    verdict: Literal["ok", "note", "PROBLEM"]
    what: str
    fix: str = ""


def ok(what: str) -> Finding:
    return Finding("ok", what)


def note(what: str, fix: str = "") -> Finding:
    return Finding("note", what, fix)


def problem(what: str, fix: str) -> Finding:
    return Finding("PROBLEM", what, fix)
