"""One run over a log: score every conversation, then turn the worst groups into entries."""

import asyncio
import hashlib
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import islice
from pathlib import Path

from filelock import FileLock, Timeout

from journal_bot.agents import critic, effect, lessons, logs
from journal_bot.agents.critic import Critique, Example
from journal_bot.agents.reactions import Scorer
from journal_bot.agents.topics import Group, Groups
from journal_bot.errors import JournalError
from journal_bot.llm import ChatModel
from journal_bot.reading.reading import Reading
from journal_bot.store.agents import FAILED_FROM, AgentJournal, Batch, Conversation, Failure
from journal_bot.store.models import Card, Entry
from journal_bot.store.spool import Exchange, Spool

MOST_GROUPS = 50
_AT_A_TIME = 64


@dataclass
class RunReport:
    read: int = 0
    new: int = 0  # or changed since the last run
    failures: int = 0
    batch: int | None = None
    groups: int = 0  # that now wait for the review
    drafted: int = 0  # of those, by the model
    nothing_to_keep: int = 0
    joined: int = 0  # conversations, to groups that were already waiting
    left: int = 0  # failures, for a later run


class Run:
    def __init__(self, journal: AgentJournal, spool: Spool, bad_lines: logs.BadLines) -> None:
        self.journal, self.spool, self.bad_lines = journal, spool, bad_lines
        self.summary = RunReport(read=len(spool))

    def score(self, remember: bool, advance: Callable[[int], object] = lambda _: None) -> None:
        """Only what is new or has changed is encoded. A run that is cut short loses little."""
        table, scorer, waiting = self.journal.conversations, Scorer(), self.spool.conversations()
        while some := dict(islice(waiting, _AT_A_TIME)):
            known = {key: row for key in some if (row := table.first(key=key))}
            digests = {key: _digest(exchanges, scorer) for key, exchanges in some.items()}
            new = [key for key in some if key not in known or known[key].digest != digests[key]]
            scored = dict(zip(new, scorer.score([some[key] for key in new]), strict=True))
            for key in some:
                score = (scored.get(key) or known[key]).score
                self.spool.set_score(key, score)
                self.summary.failures += score >= FAILED_FROM
            if remember and new:
                with self.journal.store.transaction():
                    for key, result in scored.items():
                        values = {"digest": digests[key], **result._asdict()}
                        if row := known.get(key):
                            table.update(row, batch_id=row.taken_in, **values)
                        else:
                            table.add(Conversation(key=key, at=self._time(some[key]), **values))
            self.summary.new += len(new)
            advance(len(some))

    def _time(self, exchanges: list[Exchange]) -> datetime:
        at = exchanges[0].at
        return datetime.fromtimestamp(at, UTC) if at else self.journal.now

    def draw_lessons(self, spike: bool = False) -> None:
        journal, summary = self.journal, self.summary
        groups = self._group()
        if not (
            any(group.members for group in groups) or journal.conversations.first(batch_id=None)
        ):
            return
        worst = sorted((g for g in groups if not g.entry_id), key=lambda group: -group.weight)
        with journal.store.transaction():
            batch = journal.batches.add(Batch(at=journal.now, spike=spike))
            for group in (group for group in groups if group.entry_id):
                journal.conversations.take(group.members, batch, group.entry_id, None)
                summary.joined += len(group.members)
        asyncio.run(self._criticise(worst[:MOST_GROUPS], batch))
        summary.batch = batch.id
        summary.left = sum(len(group.members) for group in worst[MOST_GROUPS:])
        worse = effect.newly_worse(journal)
        with journal.store.transaction():
            journal.conversations.close(batch)
            for card in worse:
                lessons.note(journal, card, "worse")

    def _group(self) -> list[Group]:
        """What earlier runs left over gets its turn once the owner has caught up."""
        table, groups = self.journal.conversations, Groups()
        waiting = self.journal.entries.ids(status="open")
        for id in waiting:
            groups.resume(id, table.topics_of([id]))
        caught_up = not groups.all
        for failure in table.untaken_failures():
            if (caught_up or failure.batch_id is None) and failure.key in self.spool:
                groups.add(failure)
        return groups.settled()

    async def _criticise(self, groups: list[Group], batch: Batch) -> None:
        model = ChatModel(self.journal.settings)
        try:
            for group in groups:
                examples = [self._example(each) for each in group.examples]
                reply = await critic.critique(model, self.journal, examples)
                with self.journal.store.transaction():
                    id = self._keep(examples, reply, batch)
                    cause = reply.cause if reply else None
                    self.journal.conversations.take(group.members, batch, id, cause)
        finally:
            await model.close()

    def _example(self, failure: Conversation) -> Example:
        [(_, exchanges)] = self.spool.conversations(failure.key)
        failed, after = exchanges[failure.turn], exchanges[failure.turn + 1 :]
        asked = dict.fromkeys([exchanges[failure.request].question, failed.question])
        reaction = failed.comment or (after[0].question if after else "")
        return Example("\n".join(asked), failed.answer, reaction, failed.sources)

    def _keep(self, examples: list[Example], reply: Critique | None, batch: Batch) -> int | None:
        """One exchange is all that is stored of a group."""
        journal = self.journal
        if reply and not reply.do:
            self.summary.nothing_to_keep += 1
            return None
        example = (reply and critic.quoted(reply, examples)) or examples[0]
        entry = Entry(
            text=example.question,
            written_at=journal.now,
            decided_on=journal.today,
            source="agent",
            kind_is_set=True,
            reading=Reading(),  # a customer's question is not read as someone's decision
        )
        id = journal.entries.add(entry).id
        failure = Failure(
            id=id, batch_id=batch.id, answer=example.answer, reaction=example.reaction
        )
        if reply:
            failure.quote, failure.better_answer = reply.quote, reply.better_answer
            lesson = Card(id=id, scene=reply.when, action=reply.do, unless=reply.unless)
            journal.cards.add(lesson.model_copy(update={"gap": reply.cause, "author": "model"}))
            self.summary.drafted += 1
        journal.failures.add(failure)
        self.summary.groups += 1
        return id


@contextmanager
def begin(journal: AgentJournal, path: Path) -> Iterator[Run]:
    """Reads the log. Nothing is stored until it is scored."""
    with alone(journal), closing(Spool()) as spool:
        yield Run(journal, spool, logs.read(path, spool))


@contextmanager
def alone(journal: AgentJournal) -> Iterator[None]:
    try:
        held = FileLock(journal.settings.data_dir / f"learn-{journal.user.id}.lock").acquire(0.3)
    except Timeout:
        raise JournalError(f"{journal.name} is reading a log. Try again afterwards.") from None
    with held:
        yield


def _digest(exchanges: list[Exchange], scorer: Scorer) -> str:
    said = [(each.question, each.liked) for each in exchanges]
    return hashlib.sha256(repr((scorer.version, said)).encode()).hexdigest()[:16]
