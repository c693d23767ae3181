"""Commands that back the journal up, bring it back, and remove from it for good."""

from pathlib import Path

import click

from journal_bot.errors import JournalError
from journal_bot.frontends.terminal.console import harmless, open_store, progress, show

commands = click.Group()


@commands.command()
def backup() -> None:
    """Take a verified snapshot of the database now, and print its path."""
    from journal_bot.backup import rotation

    show(str(rotation.back_up(open_store())))


@commands.command()
@click.argument("file", required=False, type=click.Path(path_type=Path))
def restore(file: Path | None) -> None:
    """Go back to a backup, keeping the database that it replaces.

    FILE is a path, or the name of one of the backups. Without it, they are listed.
    """
    from journal_bot.backup import recovery
    from journal_bot.clock import system_clock
    from journal_bot.settings import load_settings
    from journal_bot.store import snapshots

    settings = load_settings()
    folder = snapshots.folder(settings)
    if file is None:
        if not (taken := snapshots.newest_first(settings)):
            raise JournalError(f"There are no backups in {folder}.")
        for found in taken:
            show(f"{found.taken_at.astimezone(settings.zone):%Y-%m-%d %H:%M}  {found.path.name}")
        progress("Nothing was restored. Choose one: journal-bot restore NAME")
        return
    path = file if file.exists() else folder / file
    if not path.is_file():
        raise JournalError(f"There is no backup {file}. `journal-bot restore` lists them.")
    done = recovery.restore(settings, path, system_clock)
    show(f"Restored {done.entries:,} {'entry' if done.entries == 1 else 'entries'} from {path}")
    if done.salvaged:
        show("That includes all that is newer and could still be read from the damaged database.")
    if done.set_aside:
        show(f"The database that it replaced is kept as {done.set_aside}")
    if done.need_a_link:
        names = harmless(", ".join(done.need_a_link))
        progress(f"Not let in, as you may have removed them: {names}. /invite makes a new link.")
    if done.missing_attachments:
        progress(
            f"Attachments not found in {settings.data_dir / 'attachments'}: "
            f"{done.missing_attachments:,}. If you have a copy of that folder, put it back."
        )


@commands.command()
@click.argument("id")
@click.option("--yes", is_flag=True, help="Do not ask first.")
def forget(id: str, yes: bool) -> None:
    """Remove an entry for good, from the backups too.

    ID is its number in `list`. With `all`, your whole journal is erased.
    """
    from journal_bot.chat.commands import forget as forgetting
    from journal_bot.chat.frontend import Channel
    from journal_bot.chat.turn import Chat
    from journal_bot.forget import backups, files, rows
    from journal_bot.store import OWNER
    from journal_bot.store.removals import unfinished

    number, everything = id.removeprefix("#"), id.lower() in forgetting.EVERYTHING
    if not (everything or (number.isdecimal() and len(number) < 19)):
        raise JournalError(f"ID is an entry's number, as `list` shows it, or `all`; not {id!r}.")
    entry_id = None if everything else int(number)
    store = open_store()
    chat = Chat(store, OWNER, "recorder", Channel("terminal"))
    journal = chat.journal
    begun = [one.entry_id for one in unfinished(store.db).values() if one.user_id == OWNER]
    target = backups.find(store, journal, entry_id) if entry_id else None
    if target and target.now_part_of:
        raise JournalError(f"Entry {entry_id} is now part of entry {target.now_part_of}.")

    if everything:
        if not yes:
            _confirm(chat.words(forgetting.question_about_all(journal)), "erase")
        with store.transaction():
            rows.erase(journal, keep_unread_messages=False)
    elif target:
        if not yes:
            _confirm(chat.words(forgetting.question_about(chat, target.entry)), "y", "yes")
        with store.transaction():
            # The bots may have changed it while the question waited.
            target = backups.find(store, journal, target.entry.id) or target
            rows.forget(journal, target.entry, target.from_backup)
    try:
        files.finish_forgetting(store.settings, store.clock)
    except BaseException:
        progress("The text may still be in some files. Run the same command again to finish.")
        raise
    if not (everything or target or entry_id in begun):
        raise JournalError(f"You have no entry {entry_id}. `journal-bot list` shows them.")
    show(forgetting.farewell(chat, entry_id))


def _confirm(question: str, *consent: str) -> None:
    progress(harmless(question))
    answer = click.prompt(f"Type {consent[0]} to go on", default="", show_default=False, err=True)
    if answer.strip().lower() not in consent:
        raise JournalError("Nothing was removed.")
