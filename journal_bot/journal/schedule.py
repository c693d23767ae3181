"""What is due, and when. The scheduler only ticks; the answers come from SQLite."""

from datetime import UTC, date, timedelta

from journal_bot.journal import entries
from journal_bot.store import NEWEST_FIRST, Journal
from journal_bot.store.models import Entry

SITTING = 5
_PARKED_AFTER = timedelta(weeks=3)
_CIVIL_HOURS = range(9, 21)
_LONGEST_BACK_OFF_DAYS = 16

_WAITING = "status = 'open' AND coalesce(revisit_on, '') <= ?"
_CHECK_DAY = "coalesce(revisit_on, due_on)"


def check_day(entry: Entry) -> date | None:
    return entry.revisit_on or entry.due_on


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
    clock_went_back = seen and seen > journal.now
    if clock_went_back or is_paused(journal):
        return False
    park_unanswered(journal)
    # A newcomer's first review is not the one from before they wrote anything.
    written_by = journal.now if seen else moment
    in_time = "(? OR julianday(written_at) <= julianday(?))"
    if not journal.entries.first(
        f"{_WAITING} AND {in_time}", journal.today, bool(seen), written_by
    ):
        return False
    claim = "INSERT OR IGNORE INTO reviewed_weeks VALUES (?, ?)"
    return bool(journal.db.execute(claim, [journal.user.id, f"{slot:%G-W%V}"]).rowcount)


def park_unanswered(journal: Journal) -> None:
    too_long_ago = journal.today - _PARKED_AFTER
    for entry in journal.entries.where("status = 'open' AND offered_on <= ?", too_long_ago):
        journal.entries.update(entry, status="parked")


def count_waiting(journal: Journal, except_ids: list[int] | None = None) -> int:
    others = f"{_WAITING} AND id NOT IN (SELECT value FROM json_each(?))"
    return journal.entries.count(others, journal.today, except_ids or [])


def next_sitting(journal: Journal, except_ids: list[int] | None = None) -> list[Entry]:
    """About five entries in the order written: what is due, then this week's, then older."""
    today = journal.today
    chosen = journal.entries.where(
        f"{_WAITING} AND id NOT IN (SELECT value FROM json_each(?))",
        *(today, except_ids or []),
        order=f"coalesce({_CHECK_DAY} <= '{today}', 0) DESC, skips,"
        f" max(0, julianday('{today}', '-7 days') - julianday(written_at)),"
        " julianday(written_at), id",
        limit=SITTING + 2,
    )
    # Six is better than five and a leftover.
    sitting = chosen if len(chosen) <= SITTING + 1 else chosen[:SITTING]
    return sorted(sitting, key=lambda entry: (entry.written_at, entry.id))


def mark_offered(journal: Journal) -> None:
    """Start the three weeks after which whatever waits now is parked."""
    journal.db.execute(
        "UPDATE entries SET offered_on = ?"
        f" WHERE user_id = ? AND offered_on IS NULL AND {_WAITING}",
        [journal.today.isoformat(), journal.user.id, journal.today.isoformat()],
    )


def ready(journal: Journal, limit: int) -> list[Entry]:
    is_due = f"status = 'open' AND coalesce({_CHECK_DAY}, '') <= ?"
    # The + has SQLite find rows by status and sort them, not scan the journal by time.
    return journal.entries.where(is_due, journal.today, order=f"+{NEWEST_FIRST}", limit=limit)


def not_yet_due(journal: Journal, limit: int) -> list[Entry]:
    later = f"status = 'open' AND {_CHECK_DAY} > ?"
    return journal.entries.where(later, journal.today, order=_CHECK_DAY, limit=limit)


def due_without_outcome(journal: Journal, prompted: bool) -> list[Entry]:
    due = f"status = 'open' AND outcome IS NULL AND prompted = ? AND {_CHECK_DAY} <= ?"
    latest_first = f"{_CHECK_DAY} DESC, id"
    return journal.entries.where(due, prompted, journal.today, order=latest_first, limit=50)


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
        for entry in due_without_outcome(journal, prompted=False)
        if entry.written_at.date() < journal.today
    ]
    for entry in due:
        journal.entries.update(entry, prompted=True)
    unanswered = [entry for entry in due if not entries.has_result(journal, entry)]
    if unanswered:
        journal.update_user(prompted_on=journal.today, prompts_ignored=user.prompts_ignored + 1)
    return unanswered[:SITTING]
