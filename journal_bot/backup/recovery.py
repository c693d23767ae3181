"""Going back to a snapshot, without losing the present or repeating the past."""

import sqlite3
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path

from sqlite_utils import Database

from journal_bot.clock import Clock
from journal_bot.forget import backups, files
from journal_bot.journal import entries
from journal_bot.recall.search import discard_index
from journal_bot.settings import Settings
from journal_bot.store import OWNER, Journal, guests, health, removals, salvage, snapshots
from journal_bot.store import restore as steps
from journal_bot.store.database import DATABASE_FILE
from journal_bot.store.instance import only_instance
from journal_bot.store.messages import Received
from journal_bot.store.migrations import migrations
from journal_bot.store.models import Job, User
from journal_bot.store.queues import Inbox, Jobs
from journal_bot.store.table import Table


@dataclass
class Restored:
    entries: int = 0
    salvaged: bool = False  # what could be read of a damaged database is kept too
    missing_attachments: int = 0
    need_a_link: list[str] = field(default_factory=list)  # guests who may have been removed
    set_aside: Path | None = None


def restore(settings: Settings, backup: Path, clock: Clock) -> Restored:
    settings.data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
    path, done = settings.data_dir / DATABASE_FILE, Restored()
    with only_instance(settings), ExitStack() as stack:
        steps.check(backup)
        current = None
        if is_sound := steps.is_usable(path):
            # Or the snapshot would bring back what was being forgotten.
            files.finish_forgetting(settings, clock)
            current = stack.enter_context(closing(sqlite3.connect(path, timeout=2)))
        stack.enter_context(snapshots.lock(settings))
        if current:
            steps.shut_others_out(current)
        elif path.exists():
            current = stack.enter_context(snapshots.open_to_read(path))

        def prepare(copy: sqlite3.Connection) -> None:
            db = Database(copy, execute_plugins=False)
            steps.drop_old_work(db)
            done.salvaged = bool(current and not is_sound and salvage.lay_over(current, db))
            migrations.apply(db)
            if done.salvaged:
                _finish_salvage(db, settings, clock())
            steps.carry_over(db, current)
            done.need_a_link = _keep_removed_people_out(db, current, settings)
            _skip_what_fell_due(db, settings, clock())

        staged = snapshots.folder(settings) / snapshots.STAGED
        staged.parent.mkdir(mode=0o700, exist_ok=True)
        stack.callback(staged.unlink, missing_ok=True)
        with snapshots.open_to_read(backup) as source:
            snapshots.write(source, staged, prepare)
        discard_index(settings)
        if current and is_sound:
            done.set_aside = snapshots.take(current, settings, "before-restore", clock())
        else:
            if current:
                current.close()
                done.set_aside = snapshots.new_path(settings, "unreadable", clock())
            _move_with_its_log(path, done.set_aside)
            current = stack.enter_context(closing(steps.create_empty(path)))
        with snapshots.open_to_read(staged) as source:
            source.backup(current)  # one transaction

        db = Database(current, execute_plugins=False)
        done.entries = health.count_entries(db)
        paths = (settings.data_dir / file for file in health.attachment_paths(db))
        done.missing_attachments = sum(not file.exists() for file in paths)
        return done


def _move_with_its_log(path: Path, to: Path | None) -> None:
    log = Path(f"{path}-wal")
    if to:
        path.rename(to)
    if to and log.exists():
        log.rename(f"{to}-wal")
    for leftover in (log, Path(f"{path}-shm")):
        leftover.unlink(missing_ok=True)


def _journals(db: Database, settings: Settings, now: datetime) -> dict[int, Journal]:
    return {user.id: Journal(db, settings, user, now) for user in Table(db, "users", User).where()}


def _finish_salvage(db: Database, settings: Settings, now: datetime) -> None:
    journals = _journals(db, settings, now)
    for user_id, id in salvage.lost_entries(db):
        if journal := journals.get(user_id):
            # The messages that an entry came from are stored apart from it.
            links = journal.links.where(entry_id=id)
            text = "\n".join(link.text for link in links if link.text and not link.note_id)
            at = min((link.at for link in links), default=now).astimezone(journal.zone)
            status = "done" if journal.cards.first(id=id, state="saved") else "open"
            journal.entries.add(entries.compose(text, at, id=id, status=status))
    for forgetting in removals.unfinished(db).values():
        if forgetting.trace and (journal := journals.get(forgetting.user_id)):
            backups.take_out(forgetting, journal, journal)
    salvage.tie_up(db)
    # The damage is the likely reason why these failed.
    Inbox(db, "inbox", Received).retry()
    Jobs(db, "jobs", Job).retry(now)


def _keep_removed_people_out(
    db: Database, current: sqlite3.Connection | None, settings: Settings
) -> list[str]:
    """Returns those who are shut out only because nothing says that they were still let in."""
    users, known, in_doubt = Table(db, "users", User), steps.access_now(current), []
    for user in users.where(invited=True):
        is_let_in = known.get(user.telegram_id, guests.is_still_invited(settings, user))
        if user.id != OWNER and not is_let_in:
            users.update(user, invited=False)
            if user.telegram_id not in known:
                in_doubt.append(user.name or str(user.telegram_id))
    return in_doubt


def _skip_what_fell_due(db: Database, settings: Settings, now: datetime) -> None:
    """The database being replaced has sent it."""
    for journal in _journals(db, settings, now).values():
        journal.update_user(slot_seen=now)
        journal.entries.mark_prompted_by(journal.today)
