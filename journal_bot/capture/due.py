"""Which date in a message says when to come back to it."""

from datetime import date

from .checks import is_check
from .days import Aim, DatePhrase
from .expectations import is_deadline, is_result_day


def due_date(phrases: list[DatePhrase], today: date) -> date | None:
    """A request to check outranks the day of the result, which outranks a deadline."""
    ahead = [phrase for phrase in phrases if phrase.may_lie_ahead]
    for has_role in (is_check, is_result_day, is_deadline):
        found: set[date | None] = set()
        for phrase in filter(has_role, ahead):
            found.add(phrase.day(today, _aim(phrase, is_request=has_role is is_check)))
            if len(found) > 1 or None in found:
                return None
        if found:
            return found.pop()
    return None


def _aim(phrase: DatePhrase, *, is_request: bool) -> Aim:
    """ "Check in March" may be asked on the 1st; "100 users by March" has until the 31st."""
    if phrase.before.endswith("before ") or phrase.after.startswith(("前", "之前")):
        return Aim.NEXT
    return Aim.NEXT if is_request and not phrase.before.endswith("by ") else Aim.DEADLINE
