"""Learning from a folder on a timer: once a day, and sooner when failures spike."""

import logging
from contextlib import closing
from datetime import timedelta
from pathlib import Path

from journal_bot.background import surviving
from journal_bot.clock import Clock
from journal_bot.errors import JournalError
from journal_bot.settings import Settings
from journal_bot.store import Store
from journal_bot.store.agents import AgentJournal, agent_journals

log = logging.getLogger(__name__)
_EVERY = timedelta(days=1)
_SPIKE_FAILURES, _SPIKE_RATIO = 5, 2


class Watcher:
    def __init__(self, settings: Settings, clock: Clock) -> None:
        self._settings, self._clock = settings, clock
        self._seen: dict[int, object] = {}

    def look(self) -> None:
        """It blocks, on a connection of its own."""
        with closing(Store(self._settings, self._clock)) as store:
            for journal in agent_journals(store):
                with surviving("Learning from a folder"):
                    try:
                        if journal.agent.folder:
                            self._look_at(journal, Path(journal.agent.folder))
                    except JournalError as error:
                        log.warning("%s: %s", journal.name, error)

    def _look_at(self, journal: AgentJournal, folder: Path) -> None:
        from journal_bot.agents import learn, logs
        from journal_bot.encoder import download

        last = journal.batches.last()
        is_due = not last or abs(journal.now - last.at) >= _EVERY
        files = [(f, f.stat().st_size, f.stat().st_mtime_ns) for f in logs.files_in(folder)]
        if not files or self._seen.get(journal.user.id) == (files, is_due):
            return
        if not download.is_done():
            download.fetch(log.info)
        with learn.begin(journal, folder) as run:
            run.score(remember=True)
            if (spike := _is_spike(journal)) or is_due:
                run.draw_lessons(spike)
                summary, bad = run.summary, run.bad_lines.count
                log.info("%s: %d new groups, %d bad lines.", journal.name, summary.groups, bad)
        self._seen[journal.user.id] = files, is_due


def _is_spike(journal: AgentJournal) -> bool:
    failed, total = journal.conversations.tally(in_a_batch=False)
    failed_before, total_before = journal.conversations.tally(in_a_batch=True)
    if failed < _SPIKE_FAILURES or not total_before:
        return False
    usual = failed_before / total_before
    # Where half fail anyway, the rate cannot double.
    return failed / total >= min(_SPIKE_RATIO * usual, (1 + usual) / 2)
