"""A log's exchanges, put in order by conversation without holding them in memory.

They are redacted before they come here, and SQLite's temporary file has no name to outlive it by.
"""

import json
import sqlite3
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple


class Exchange(NamedTuple):
    question: str
    answer: str = ""
    liked: bool | None = None
    comment: str = ""  # given with the rating
    sources: str = ""  # what the agent looked up
    at: float | None = None


class Spool:
    def __init__(self) -> None:
        self._db = sqlite3.connect("")
        self._db.executescript(
            "CREATE TABLE conversations (number INTEGER PRIMARY KEY, key UNIQUE, id, score);"
            "CREATE TABLE exchanges (number INTEGER, message, at, content,"
            " UNIQUE (number, message))"
        )

    def put(self, key: str, id: str | int, message: str, exchange: Exchange) -> None:
        """A later copy of a message replaces the earlier one, and keeps its place."""
        add = "INSERT OR IGNORE INTO conversations (key, id) VALUES (?, ?)"
        self._db.execute(add, [key, json.dumps(id)])
        self._db.execute(
            "INSERT INTO exchanges SELECT number, ?, ?, ? FROM conversations WHERE key = ?"
            " ON CONFLICT DO UPDATE SET content = excluded.content, at = excluded.at",
            [message, exchange.at, json.dumps(exchange, ensure_ascii=False), key],
        )

    def __len__(self) -> int:
        return int(self._db.execute("SELECT count(*) FROM conversations").fetchone()[0])

    def __contains__(self, key: str) -> bool:
        return bool(self._db.execute("SELECT 1 FROM conversations WHERE key = ?", [key]).fetchone())

    def conversations(self, key: str | None = None) -> Iterator[tuple[str, list[Exchange]]]:
        """All of them as they first appeared, or the one with this key."""
        rows = self._db.execute(
            "SELECT key, content FROM conversations CROSS JOIN exchanges USING (number)"
            f" WHERE {'key = ?' if key else '? IS NULL'}"
            " ORDER BY conversations.number, at, exchanges.rowid",
            [key],
        )
        for found, group in groupby(rows, lambda row: row[0]):
            yield found, [Exchange(*json.loads(content)) for _, content in group]

    def set_score(self, key: str, score: float) -> None:
        self._db.execute("UPDATE conversations SET score = ? WHERE key = ?", [score, key])

    def scores(self) -> Iterator[tuple[str | int, float]]:
        """The likeliest failure first."""
        ranked = "SELECT id, score FROM conversations ORDER BY score DESC, number"
        return ((json.loads(id), score) for id, score in self._db.execute(ranked))

    def close(self) -> None:
        self._db.close()
