"""Counts over every user's rows, for `doctor` and the daily backup. None returns text."""

from datetime import datetime

from sqlite_utils import Database

from journal_bot.store.table import stored


def has_entries(db: Database) -> bool:
    return bool(db.execute("SELECT 1 FROM entries LIMIT 1").fetchone())


def count_entries(db: Database) -> int:
    return int(db.execute("SELECT count(*) FROM entries").fetchone()[0])


def writers(db: Database) -> list[int]:
    return [id for (id,) in db.execute("SELECT DISTINCT user_id FROM entries")]


def attachment_paths(db: Database) -> list[str]:
    return [path for (path,) in db.execute("SELECT path FROM attachments WHERE path IS NOT NULL")]


def count_without_vectors(db: Database) -> int:
    sql = "SELECT count(*) FROM changes JOIN entries ON id = entry_id WHERE NOT embedded"
    return int(db.execute(sql).fetchone()[0])


def any_written(db: Database, start: datetime | None, end: datetime) -> bool:
    """Imports are left out, since they are dated by their source."""
    sql = (
        "SELECT 1 FROM entries WHERE source != 'import' AND julianday(written_at)"
        " BETWEEN coalesce(julianday(?), 0) AND julianday(?)"
    )
    return bool(db.execute(sql, [stored(start), stored(end)]).fetchone())


def failed_jobs(db: Database) -> dict[str, int]:
    return _jobs_by_kind(db, "failed")


def waiting_jobs(db: Database, channel: str, queued_before: datetime) -> dict[str, int]:
    old = "NOT failed AND channel = ? AND julianday(queued_at) < julianday(?)"
    return _jobs_by_kind(db, old, channel, stored(queued_before))


def _jobs_by_kind(db: Database, condition: str, *values: str) -> dict[str, int]:
    sql = f"SELECT kind, count(*) FROM jobs WHERE {condition} GROUP BY kind"
    return dict(db.execute(sql, values).fetchall())
