"""What is due, and when. The scheduler only ticks; the answers come from SQLite."""

from collections.abc import Sequence
from datetime import UTC, timedelta

from journal_bot.journal import entries
from journal_bot.store import Journal
from journal_bot.store.models import Entry

SITTING = 5
_PARKED_AFTER = timedelta(weeks=3)
_CIVIL_HOURS = range(9, 21)
_LONGEST_BACK_OFF_DAYS = 16


def is_paused(journal: Journal) -> bool:
    return bool(journal.user.paused_until and journal.today < journal.user.paused_until)


def is_civil_hour(journal: Journal) -> bool:
    return journal.now.astimezone(journal.zone).hour in _CIVIL_HOURS


def claim_weekly_review(journal: Journal) -> bool:
    """True once a week, at the first call after the user's time, if anything waits.

    Only the latest slot is looked at, so missed weeks collapse into one.
    """
    slot, seen = journal.review_time.latest(journal.now, journal.zone), journal.user.slot_seen
    moment = slot.astimezone(UTC)
    if seen and moment <= seen <= journal.now:
        return False
    journal.update_user(slot_seen=moment)
    if is_paused(journal) or (seen and seen > journal.now):
        return False
    # A newcomer's first review is not the one from before they wrote anything.
    any_wait = journal.entries.any_waiting(journal.today, written_by=None if seen else moment)
    return any_wait and journal.claim_week(f"{slot:%G-W%V}")


def recover_from_wrong_clock(journal: Journal) -> None:
    """A clock that ran ahead has used up prompts and weeks that are still to come."""
    user, today = journal.user, journal.today
    slot_is_ahead = user.slot_seen and user.slot_seen > journal.now
    if slot_is_ahead or (user.prompted_on and user.prompted_on > today + timedelta(days=1)):
        journal.entries.undo_the_future(today, offered_since=today - _PARKED_AFTER)
        journal.release_weeks_after(f"{today:%G-W%V}")
        journal.update_user(prompted_on=None, prompts_ignored=0)


def park_unanswered(journal: Journal) -> list[Entry]:
    """Those that the user was first shown three weeks ago."""
    seen = journal.entries.offered_by(journal.today - _PARKED_AFTER)
    return [journal.entries.update(entry, status="parked") for entry in seen]


def next_sitting(journal: Journal, except_ids: Sequence[int] = ()) -> list[Entry]:
    """About five entries, the most pressing first."""
    chosen = journal.entries.waiting(journal.today, except_ids, limit=SITTING + 2)
    # Six is better than five and a leftover.
    return chosen if len(chosen) <= SITTING + 1 else chosen[:SITTING]


def claim_due_prompt(journal: Journal) -> list[Entry]:
    """The entries to ask about now: each once, in one message a day at most.

    Every prompt that is ignored doubles the wait for the next.
    """
    user = journal.user
    wait = timedelta(days=min(2**user.prompts_ignored, _LONGEST_BACK_OFF_DAYS))
    too_soon = user.prompted_on and user.prompted_on <= journal.today < user.prompted_on + wait
    if too_soon or is_paused(journal):
        return []
    due = [
        entry
        for entry in journal.entries.due_without_outcome(journal.today, prompted=False)
        if entry.written_at.date() < journal.today
    ]
    for entry in due:
        journal.entries.update(entry, prompted=True)
    unanswered = [entry for entry in due if not entries.has_result(journal, entry)]
    if unanswered:
        journal.update_user(prompted_on=journal.today, prompts_ignored=user.prompts_ignored + 1)
    return unanswered[:SITTING]
