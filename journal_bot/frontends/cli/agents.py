"""Commands for agents: each has a journal of its own, and learns from its logs."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Literal

import click

from journal_bot.errors import JournalError
from journal_bot.frontends.terminal.console import (
    json_option,
    open_store,
    progress,
    show,
    show_json,
)

if TYPE_CHECKING:
    from journal_bot.agents.learn import Run
    from journal_bot.store.agents import AgentJournal

commands = click.Group()
name_argument = click.argument("name")
yes_option = click.option("--yes", is_flag=True, help="Do not ask.")


def _journal(name: str) -> "AgentJournal":
    from journal_bot.agents import accounts

    return accounts.named(open_store(), name)


@commands.command()
@name_argument
@click.argument("file", type=click.Path(exists=True, path_type=Path))
@click.option("--dry-run", is_flag=True, help="Only rank the conversations; store nothing.")
@json_option
def learn(name: str, file: Path, dry_run: bool, as_json: bool) -> None:
    """Find the failures in an agent's log, or folder of logs, for your next review."""
    from tqdm import tqdm

    from journal_bot.agents.learn import begin
    from journal_bot.encoder import download

    with begin(_journal(name), file) as run:
        for line in run.bad_lines.first:
            progress(f"Skipped {line}")
        if not download.is_done():
            download.fetch(progress)
        with tqdm(total=run.summary.read, desc="Reading", delay=2, leave=False) as bar:
            run.score(remember=not dry_run, advance=bar.update)
        if not dry_run:
            run.draw_lessons()
        _print_json(run) if as_json else _print_summary(run, dry_run)


def _print_json(run: "Run") -> None:
    """A piece at a time, since it names every conversation."""
    bad = {"bad_lines": run.bad_lines.count, "first_bad_lines": run.bad_lines.first}
    print(json.dumps(vars(run.summary) | bad)[:-1], end=', "conversations": [')
    for number, (id, score) in enumerate(run.spool.scores()):
        print(", " * bool(number) + json.dumps({"id": id, "score": score}), end="")
    print("]}")


def _print_summary(run: "Run", dry_run: bool) -> None:
    from itertools import islice

    done = run.summary
    show(f"Conversations: {done.read:,} ({done.new:,} new). Likely failures: {done.failures:,}.")
    for label, count in {
        "Bad lines": run.bad_lines.count,
        f"Groups to review, as batch {done.batch}": done.groups,
        "Of those, drafted by the model": done.drafted,
        "Groups with nothing to keep": done.nothing_to_keep,
        "Failures added to waiting groups": done.joined,
        "Failures left for a later run": done.left,
    }.items():
        if count:
            show(f"{label}: {count:,}.")
    if dry_run:
        for id, score in islice(run.spool.scores(), min(done.failures, 50)):
            show(f"{score:.2f}  {id}")
    elif done.groups:
        show("/review in the chat goes through them.")


@commands.group()
def agent() -> None:
    """Give an AI agent a journal of its own, and see whether its lessons help."""


@agent.command()
@name_argument
@json_option
def add(name: str, as_json: bool) -> None:
    """Make an agent's journal, and print its key once."""
    from journal_bot.agents import accounts

    with (store := open_store()).transaction():
        key = accounts.add(store, name)
    _print_key(name, key, as_json)


@agent.command("key")
@name_argument
@json_option
def replace_key(name: str, as_json: bool) -> None:
    """Replace its key. The old one stops working."""
    from journal_bot.agents import accounts

    with (journal := _journal(name)).store.transaction():
        key = accounts.new_key(journal)
    _print_key(name, key, as_json)


def _print_key(name: str, key: str, as_json: bool) -> None:
    if as_json:
        show_json({"name": name, "key": key})
    else:
        show(f"The key of {name}, shown only now: {key}")


@agent.command("list")
@json_option
def list_agents(as_json: bool) -> None:
    """Print every agent."""
    from journal_bot.store.agents import agent_journals

    agents = [
        {
            "name": journal.name,
            "conversations": journal.conversations.count(),
            "lessons": journal.cards.count(state="saved"),
            "waiting": len(journal.to_review()),
            "folder": journal.agent.folder,
        }
        for journal in agent_journals(open_store())
    ]
    if as_json:
        show_json(agents)
    elif not agents:
        progress("No agents yet. Try: journal-bot agent add support")
    for one in [] if as_json else agents:
        show(
            "  ".join(
                [str(one.pop("name")), *(f"{k}: {v}" for k, v in one.items() if v is not None)]
            )
        )


@agent.command()
@name_argument
@click.argument("folder", required=False, type=click.Path(exists=True, resolve_path=True))
def watch(name: str, folder: str | None) -> None:
    """Have `run` learn from a folder daily, and sooner on a spike. With no folder, stop."""
    from journal_bot.store.agents import agent_table

    with (journal := _journal(name)).store.transaction():
        agent_table(journal.store).update(journal.agent, folder=folder)
    show(f"`journal-bot run` watches {folder or 'no folder'} for {name}.")


@agent.command()
@name_argument
@json_option
def report(name: str, as_json: bool) -> None:
    """Did it help? Each lesson's failure rate before and after, the top causes, the batches."""
    from journal_bot.agents import effect, lessons

    found = effect.report(_journal(name))
    if as_json:
        show_json(found)
        return
    for lesson in found["lessons"]:
        show(
            f"Lesson {lesson['id']}"
            + f" (up for review: {lesson['doubt']})" * bool(lesson["doubt"])
        )
        for part in (part for part in lessons.PARTS if part in lesson):
            show(f"  {part.title()}: {lesson[part]}")
        for side in ("before", "after"):
            rate = effect.Rate(**lesson[side])
            failed = f"{rate.failed} of {rate.conversations} failed ({rate.share:.0%})"
            show(f"  Like conversations {side}: {failed if rate.conversations else 'none'}")
        show("  Served {served}, helped {helped}, harmed {harmed}".format(**lesson))
    if not found["lessons"]:
        show("No approved lessons yet.")
    if found["causes"]:
        show("Top causes: " + ", ".join(f"{cause} {n}" for cause, n in found["causes"].items()))
    for batch in found["batches"]:
        show("Batch {id}, {at:.10}, groups: {groups}".format(**batch))


@agent.command()
@name_argument
@click.argument("lesson", type=int)
@click.argument("effect", type=click.Choice(["helped", "harmed"]))
def feedback(name: str, lesson: int, effect: Literal["helped", "harmed"]) -> None:
    """Say that a lesson helped or harmed."""
    from journal_bot.agents import lessons

    with (journal := _journal(name)).store.transaction():
        lessons.rate(journal, lesson, effect)
    show(f"Noted: lesson {lesson} {effect}.")


@agent.command()
@name_argument
def export(name: str) -> None:
    """Print the approved better answers as chat-format JSONL, for fine-tuning."""
    from journal_bot.agents import lessons

    for example in lessons.for_fine_tuning(_journal(name)):
        show_json(example)


@agent.command()
@name_argument
@click.argument("batch", type=int, required=False)
@yes_option
def undo(name: str, batch: int | None, yes: bool) -> None:
    """Take back a batch with all its lessons. By default, the last one."""
    from journal_bot.agents import accounts, learn

    journal = _journal(name)
    if not (found := journal.batches.last() if batch is None else journal.batches.get(batch)):
        raise JournalError(f"{name} has no such batch. `journal-bot agent report` lists them.")
    _confirm(f"Take back batch {found.id} of {name}, with its lessons?", yes)
    with learn.alone(journal), journal.store.transaction():
        groups = accounts.take_back(journal, found)
    _scrub(journal, f"Batch {found.id} is taken back. Groups removed: {groups}.")


@agent.command()
@name_argument
@click.argument("lesson", type=int)
@yes_option
def forget(name: str, lesson: int, yes: bool) -> None:
    """Remove one lesson and its exchange for good."""
    from journal_bot.agents import accounts

    journal = _journal(name)
    if not (entry := journal.entries.get(lesson)):
        raise JournalError(f"{name} has no lesson {lesson}.")
    _confirm(f"Forget lesson {lesson} of {name}?", yes)
    with journal.store.transaction():
        accounts.forget(journal, entry)
    _scrub(journal, f"Lesson {lesson} is forgotten.")


@agent.command()
@name_argument
@yes_option
def remove(name: str, yes: bool) -> None:
    """Erase an agent's journal for good, from the backups too."""
    from journal_bot.agents import accounts, learn

    journal = _journal(name)
    if journal.entries.first():
        _confirm(f"Erase {name} and all that it has learned?", yes)
    with learn.alone(journal), journal.store.transaction():
        accounts.remove(journal)
    _scrub(journal, f"{name} is removed.")


def _confirm(question: str, yes: bool) -> None:
    if not (yes or click.confirm(question, err=True)):
        raise JournalError("Nothing was removed.")


def _scrub(journal: "AgentJournal", done: str) -> None:
    from journal_bot.forget.files import finish_forgetting

    finish_forgetting(journal.settings, journal.store.clock)
    show(done)
