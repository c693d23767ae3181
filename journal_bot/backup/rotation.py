"""When snapshots are taken, and which of them are kept."""

import sqlite3
from contextlib import closing, suppress
from datetime import UTC, datetime
from pathlib import Path

from filelock import Timeout

from journal_bot.clock import Clock
from journal_bot.forget import files
from journal_bot.settings import Settings
from journal_bot.store import Store, guests, health, removals, snapshots
from journal_bot.store.database import Damaged, is_damage

_KEPT = {"daily": 7, "manual": 10, "before-upgrade": 3}
_EARLIER_WEEKS_KEPT = 4


def look_after(settings: Settings, clock: Clock) -> bool:
    """Finish any forgetting, and take the day's snapshot. False if the database is damaged.

    It blocks, on a connection of its own.
    """
    try:
        _look_after(settings, clock)
    except (sqlite3.DatabaseError, Damaged) as error:
        if not is_damage(error):
            raise
        return False
    return True


def _look_after(settings: Settings, clock: Clock) -> None:
    with closing(Store(settings, clock)) as store:
        if not (removals.unfinished(store.db) or _is_due(store)):
            return
        # Whoever holds the lock is at this work already.
        with suppress(Timeout), snapshots.lock(settings).acquire(timeout=0):
            files.scrub(store)
            if _is_due(store):
                _take(store, "daily")


def back_up(store: Store) -> Path:
    with snapshots.lock(store.settings):
        files.scrub(store)
        return _take(store, "manual")


def latest_backup(settings: Settings) -> datetime | None:
    made = (found.taken_at for found in snapshots.newest_first(settings) if found.kind in _KEPT)
    return next(made, None)


def _is_due(store: Store) -> bool:
    today = store.clock().astimezone(UTC).date()
    taken = snapshots.newest_first(store.settings)
    if any(found.kind == "daily" and found.taken_at.date() == today for found in taken):
        return False
    # If the database was lost, snapshots of its empty successor must not push out the good ones.
    return health.has_entries(store.db)


def _take(store: Store, kind: snapshots.Kind) -> Path:
    with store.transaction():  # the first release did not note them
        for user in store.users.where():
            guests.note_access(store.settings, user)
    path = snapshots.take(store.db.conn, store.settings, kind, store.clock())
    taken = snapshots.newest_first(store.settings)
    # Counting back from this one, so that those dated by a wrong clock do not displace it.
    taken = taken[[found.path for found in taken].index(path) :]
    for rotated, count in _KEPT.items():
        older = [found for found in taken if found.kind == rotated][count:]
        first_of_week = {f"{found.taken_at:%G-%V}": found for found in older}
        weekly = list(first_of_week.values())[:_EARLIER_WEEKS_KEPT] if rotated == "daily" else []
        for found in older:
            if found not in weekly:
                found.path.unlink()
    return path
