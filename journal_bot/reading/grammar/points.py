"""Finds the stretch that "first Monday of March" or 明年三月底 names.

The languages put the parts in opposite orders, so order is ignored: the largest part is found
first, and each smaller one narrows it.
"""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from typing import Literal

from .holidays import Yearly
from .stretches import DAY, MONTHS_IN, Stretch, days, edge, months, nth, shift, whole
from .tokens import Token

_PIECE = re.compile("m[no](?![uh])|nm|[or][uwh]|.")
_EDGED = "(?:[ez]I?)?(?:m[no](?![uh])|nm(?![noc])|[or][uwh]u?|r[ms]|[wmsdyfoc])z?|[ez]u|uz"
POINT = f"(?:{_EDGED})(?:(?:(?<![yd])I|,(?=y)|(?<=w),(?=[no]?m))?(?:{_EDGED})){{0,3}}"


@dataclass
class _Parts:
    anchor: Stretch | None = None  # 2027, next month, tomorrow
    cycle: str | None = None  # the month in "end of the month"
    named: Yearly | None = None
    month: int | None = None
    place: tuple[int, int | str] | None = None  # the second week
    day: int | None = None
    weekday: int | str | None = None
    edge: str | None = None
    step: int | None = None  # the next in "next March"

    def give(self, **parts: object) -> None:
        for name, value in parts.items():
            if getattr(self, name) is not None:
                raise ValueError(f"two of {name}")
            setattr(self, name, value)

    def within(self, found: Stretch) -> Stretch:
        year = found.first.year
        if self.named:
            if self.day is not None:
                raise ValueError("no month")
            found = self.named(year)
        if self.month is not None:
            found = months(year, self.month)
        if self.place:
            found = nth(found, *self.place)
        if self.day is not None:
            found = days(found.first.replace(day=self.day))
            if self.month is None and self.weekday not in (None, found.first.weekday()):
                raise ValueError("not that weekday")
        elif self.weekday == "weekend":
            sunday = nth(found, 1, 6).first
            found = Stretch(sunday - DAY, sunday, sunday, sunday)
        elif self.weekday is not None and not self.named:
            if (found.last - found.first).days > 6:
                raise ValueError("one of several")
            found = nth(found, 1, self.weekday)
        return edge(found, self.edge) if self.edge else found


def locate(tokens: list[Token], today: date, ahead: bool) -> Stretch:
    """The nearest one ahead or behind, where words allow many. Raises ValueError for none."""
    parts = _gather(tokens, today)
    if parts.anchor:
        return parts.within(parts.anchor)
    is_yearly = parts.named or parts.month is not None
    in_month = parts.place or parts.day is not None
    cycle = "year" if is_yearly else parts.cycle or ("month" if in_month else "week")
    ahead = parts.step > 0 if parts.step else ahead
    # Nobody calls today "Wednesday".
    is_weekday = cycle == "week" and isinstance(parts.weekday, int) and parts.step is None
    steps = (-1, 0, 1) if cycle == "year" or parts.weekday is not None else (0, 1, 2)
    for step in steps if ahead else (0, -1, -2):
        with suppress(ValueError):
            found = parts.within(whole(shift(today, step, cycle), cycle))
            if parts.step or is_weekday:
                fits = found.first > today if ahead else found.last < today
            elif ahead:
                fits = (
                    found.on if parts.edge in ("start", "early", "mid") else found.last
                ) >= today
            else:
                fits = found.first <= today
            if fits:
                return found
    raise ValueError("no such day")


def _gather(tokens: list[Token], today: date) -> _Parts:
    parts = _Parts()
    kinds = "".join(token.kind for token in tokens)
    is_long = any(t.kind in "ms" or (t.kind == "u" and t.value in MONTHS_IN) for t in tokens)
    for piece in _PIECE.finditer(kinds):
        kind, a, b = piece[0], tokens[piece.start()].value, tokens[piece.end() - 1].value
        # The last Friday of March is not last Friday.
        is_last = kind in ("rw", "ru", "rh") and a == -1 and is_long and b not in MONTHS_IN
        if kind in ("mn", "mo", "nm"):
            parts.give(month=b if kind == "nm" else a, day=int(a if kind == "nm" else b))
        elif kind == "ow" and a > 6:
            parts.give(day=a, weekday=b)
        elif kind in ("ou", "ow", "oh", "rh") or is_last:
            parts.give(place=(a, "half" if kind[1] == "h" else 5 if b == "weekend" else b))
        elif kind == "rw" and a <= 0 and not (a and b == "weekend"):
            parts.give(step=a, weekday=b)
        elif kind in ("ru", "rw"):
            unit = b if kind == "ru" else "week"
            found = whole(day := shift(today, a, unit), unit)
            parts.give(anchor=found._replace(on=day if a else found.last))
            parts.give(**({"weekday": b} if kind == "rw" else {}))
        elif kind == "d":
            parts.give(anchor=days(today + a * DAY))
        elif kind == "y":
            parts.give(anchor=months(a, 1, 12))
        elif kind == "f":
            parts.give(**_numeric(a))
        elif name := _FIELDS.get(kind):
            parts.give(**{name: a})
    return parts


_FIELDS = {"u": "cycle", "s": "named", "m": "month", "w": "weekday", "r": "step"}
_FIELDS |= {"o": "day", "c": "day", "e": "edge", "z": "edge"}


def _numeric(written: str) -> dict[str, object]:
    """Raises ValueError for 03/04, which is in March for some and in April for others."""
    a, b, *rest = map(int, re.split(r"\D", written))
    if a > 31:
        return {"anchor": months(a, 1, 12), "month": b, "day": rest[0]}
    if a != b and max(a, b) <= 12 and (rest or "/" in written):
        raise ValueError("either order")
    if not rest:
        return {"month": b, "day": a} if a > 12 else {"month": a, "day": b}
    import dateparser  # slow to load, so only for a date that is written out in full

    order: Literal["DMY", "MDY"] = "DMY" if a > 12 else "MDY"
    found = dateparser.parse(written, languages=["en"], settings={"DATE_ORDER": order})
    if not found or {found.day, found.month} != {a, b}:
        raise ValueError("no such day")
    return {"anchor": months(found.year, 1, 12), "month": found.month, "day": found.day}
