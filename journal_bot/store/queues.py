"""What waits: messages that came in, and jobs to be done."""

from collections.abc import Iterator
from datetime import datetime

from journal_bot.store.messages import Incoming, Received
from journal_bot.store.models import ANY_ENTRY, Job
from journal_bot.store.table import Columns, Table


class Inbox(Table[Received, Columns]):
    def put(self, user_id: int, key: str, message: Incoming, now: datetime) -> None:
        """Store a message, unless one with this key has been seen."""
        self._run(
            "INSERT INTO inbox (user_id, key, received_at, message) VALUES (?, ?, ?, ?)"
            " ON CONFLICT (key) DO NOTHING",
            *(user_id, key, now, message),
        )

    def waiting(self, limit: int) -> list[Received]:
        return self._all("message IS NOT NULL AND failed = 0", limit=limit)

    def unhandled(self) -> list[Received]:
        """Those that failed too."""
        return self._all("message IS NOT NULL")

    def drop_keys_before(self, moment: datetime) -> None:
        self._delete("message IS NULL AND received_at < ?", moment)

    def retry(self) -> int:
        return self._set("failed = 0", "failed")


class Jobs(Table[Job, Columns]):
    def lanes(self, channel: str, after_id: int) -> list[tuple[int, int, str]]:
        """The id, user and lane of each job that waits."""
        waiting = "id > ? AND channel = ? AND NOT failed"
        return list(self._columns("id, user_id, lane", waiting, after_id, channel))

    def delete_quoting(self, entry_id: int) -> None:
        quoting = "EXISTS (SELECT 1 FROM json_each(about) WHERE value IN (?, ?))"
        self._delete(quoting, entry_id, ANY_ENTRY)

    def files(self) -> Iterator[str]:
        yield from (file for (file,) in self._columns("file", "file IS NOT NULL"))

    def retry(self, now: datetime) -> int:
        return self._set("failed = 0, attempts = 0, queued_at = ?", "failed", now)
