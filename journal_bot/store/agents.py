"""An agent's journal: entries and cards like anyone's, and what is known of its conversations."""

from collections.abc import Iterator
from datetime import datetime
from typing import Literal

from journal_bot.store.database import Store
from journal_bot.store.journal import Journal
from journal_bot.store.models import REQUIRED, Entry, OfEntry, Row
from journal_bot.store.table import Columns, Table

FAILED_FROM = 0.5
Cause = Literal[
    "missing knowledge",
    "wrong retrieval",
    "misread instruction",
    "made up",
    "not the agent's fault",
]
# `worse`: later logs show more failures. `kept`: the owner looked again, and let it stand.
Happening = Literal["served", "helped", "harmed", "worse", "kept"]


class Agent(Row):
    user_id: int = REQUIRED  # of a user with no Telegram id, whom nobody can write to or as
    name: str = REQUIRED
    key_digest: str = REQUIRED
    folder: str | None = None  # of logs, which `run` watches


class Batch(Row):
    """One run of `learn` that found something new."""

    at: datetime = REQUIRED
    spike: bool = False  # failures jumped, and the owner is yet to be told


class Failure(Row):
    """The exchange that stands for a group. It has the id of the entry that holds the question."""

    batch_id: int = REQUIRED
    answer: str = REQUIRED
    reaction: str = REQUIRED
    quote: str | None = None
    better_answer: str | None = None


class Conversation(Row):
    """What is remembered of every conversation. It holds none of its words."""

    key: str = REQUIRED
    digest: str = REQUIRED  # changes when the conversation goes on, or is rated
    at: datetime = REQUIRED  # as the log has it, or else when it was first read
    score: float = REQUIRED
    turn: int = REQUIRED  # the exchange that failed
    request: int = REQUIRED  # the one that says what it was about
    topic: bytes = REQUIRED
    batch_id: int | None = None  # the first run that could have taken it
    taken_in: int | None = None  # the one that did
    cause: Cause | None = None
    entry_id: int | None = None


class LessonEvent(OfEntry):
    at: datetime = REQUIRED
    kind: Happening = REQUIRED


class Conversations(Table[Conversation, Columns]):
    def tally(self, in_a_batch: bool) -> tuple[int, int]:
        """How many failed, and how many there are."""
        sums = f"count(*) FILTER (WHERE score >= {FAILED_FROM}), count(*)"
        failed, total = self._columns(sums, "(batch_id NOT NULL) = ?", in_a_batch).fetchone()
        return failed, total

    def untaken_failures(self) -> Iterator[Conversation]:
        """The worst first."""
        return self._each("score >= ? AND taken_in IS NULL", FAILED_FROM, order="score DESC, id")

    def topics_of(self, entry_ids: list[int]) -> list[bytes]:
        listed = "entry_id IN (SELECT value FROM json_each(?))"
        return [each.topic for each in self._each(listed, entry_ids, limit=100)]

    def outcomes(self) -> Iterator[tuple[bytes, float, int]]:
        """Each one's topic, its time in seconds since 1970, and whether it failed."""
        seconds = "(julianday(at) - 2440587.5) * 86400"
        yield from self._columns(f"topic, {seconds}, score >= {FAILED_FROM}", "1")

    def causes(self) -> dict[str, int]:
        counts = f"SELECT cause, count(*) FROM conversations WHERE {self._scope} AND cause NOT NULL"
        return dict(self._run(f"{counts} GROUP BY 1 ORDER BY 2 DESC"))

    def take(self, ids: list[int], batch: Batch, entry_id: int | None, cause: Cause | None) -> None:
        listed = "id IN (SELECT value FROM json_each(?))"
        self._set("taken_in = ?, entry_id = ?, cause = ?", listed, batch.id, entry_id, cause, ids)

    def close(self, batch: Batch) -> None:
        self._set("batch_id = ?", "batch_id IS NULL", batch.id)

    def take_back(self, batch: Batch) -> None:
        self._delete("batch_id = ?1 AND coalesce(taken_in, ?1) = ?1", batch.id)
        self._set("taken_in = NULL, entry_id = NULL, cause = NULL", "taken_in = ?", batch.id)


class LessonEvents(Table[LessonEvent, Columns]):
    def count_after(self, id: int, kind: Happening, event: LessonEvent | None) -> int:
        return self._count(
            "entry_id = ? AND kind = ? AND id > ?", id, kind, event.id if event else 0
        )

    def any_since(self, id: int, kind: Happening, moment: datetime) -> bool:
        return bool(
            self._first("entry_id = ? AND kind = ? AND at > ?", id, kind, moment, order="at")
        )


class AgentJournal(Journal):
    def __init__(self, store: Store, agent: Agent) -> None:
        super().__init__(store.db, store.settings, store.journal(agent.user_id).user, store.clock())
        self.store, self.agent, self.name = store, agent, agent.name
        self.batches = Table(store.db, "batches", Batch, agent.user_id)
        self.failures = Table(store.db, "failures", Failure, agent.user_id)
        self.conversations = Conversations(store.db, "conversations", Conversation, agent.user_id)
        self.events = LessonEvents(store.db, "lesson_events", LessonEvent, agent.user_id)

    def to_review(self) -> list[tuple[Entry, int]]:
        """What waits for the owner, with its number of conversations, largest first.

        A decision that the agent recorded waits only once it has a result or a proposal.
        """
        rows = self.tally(
            "SELECT id, (SELECT count(*) FROM conversations WHERE entry_id = entries.id) AS size"
            " FROM entries WHERE user_id = :user AND status = 'open'"
            " AND coalesce(revisit_on, '') <= :today AND (size OR id IN (SELECT id FROM cards)"
            " OR (outcome IS NOT 'yes' AND id IN (SELECT entry_id FROM notes)))"
            " ORDER BY size DESC, id",
            today=self.today.isoformat(),
        )
        return [(entry, size) for id, size in list(rows) if (entry := self.entries.get(id))]


def agent_table(store: Store) -> Table[Agent, ...]:
    return Table(store.db, "agents", Agent)


def agent_journals(store: Store) -> list[AgentJournal]:
    return [AgentJournal(store, agent) for agent in agent_table(store).where()]
