"""Importing a file that was sent to the recorder."""

from pathlib import PurePosixPath
from typing import get_args

from journal_bot.chat.routes import Finish, Routes, Work
from journal_bot.chat.turn import Chat, StaleButton, Tap
from journal_bot.errors import JournalError
from journal_bot.journal import entries
from journal_bot.store import Store
from journal_bot.texts import transfer as texts
from journal_bot.transfer import imports, merge
from journal_bot.transfer.dates import AmbiguousDates
from journal_bot.transfer.items import DateOrder, Options, UnknownFormat
from journal_bot.transfer.source import MB
from journal_bot.transfer.summary import Summary

routes = Routes()

_LARGEST_UNPACKED = 50 * MB  # everyone's bots share this process's memory
LANE = "transfer"  # exports share it, so that one holds what an earlier import brings


def offer_import(chat: Chat, attachment_id: int) -> None:
    """Look into a document that may be a journal. Any other stays an attachment, unremarked."""
    file = chat.journal.attachments.get(attachment_id)
    if file and file.kind == "document" and file.path:
        suffix = PurePosixPath(file.path).suffix
        if suffix in imports.SUFFIXES:
            chat.later("preview import", LANE, [file.entry_id], file=file.id, order=None)


@routes.button("date order")
def settle_dates(chat: Chat, tap: Tap) -> None:
    _continue(chat, tap, "preview import")


@routes.button("import")
def confirm_import(chat: Chat, tap: Tap) -> None:
    _continue(chat, tap, "import")


def _continue(chat: Chat, tap: Tap, job: str) -> None:
    file = chat.journal.attachments.get(tap.id)
    if not file or tap.value not in ("", *get_args(DateOrder)):
        raise StaleButton
    same_job = "kind = ? AND json_extract(payload, '$.file') = ? AND NOT failed"
    if chat.journal.jobs.first(same_job, job, file.id):  # a double tap
        return
    chat.later(
        job, LANE, [file.entry_id], file=file.id, order=tap.value or None, offer=tap.message_id
    )


@routes.button("keep file")
def keep_file(chat: Chat, tap: Tap) -> None:
    if not chat.journal.attachments.get(tap.id):
        raise StaleButton
    chat.say(texts.KEPT_AS_FILE, replaces=tap.message_id)


@routes.job("preview import")
async def preview(work: Work) -> Finish:
    result, payload = await _read(work, for_real=False), work.job.payload

    def finish(chat: Chat) -> None:
        id, offer = payload["file"], payload.get("offer")
        keep = chat.button(texts.KEEP_AS_FILE, "keep file", id)
        if isinstance(result, AmbiguousDates):
            days = [
                chat.button(texts.full_date(day), "date order", id, order)
                for order, day in result.readings.items()
            ]
            chat.say(texts.WHICH_DATE(value=result.value), buttons=[days, [keep]], replaces=offer)
        elif isinstance(result, Summary):
            confirm = chat.button(texts.IMPORT, "import", id, payload["order"] or "")
            buttons = [[confirm, keep]] if result.adds_anything else []
            chat.say(*result.lines(done=False), buttons=buttons, replaces=offer)
        elif result and not isinstance(result, UnknownFormat):
            _explain(chat, result)

    return finish


@routes.job("import")
async def run_import(work: Work) -> Finish:
    # It commits by itself. Should the process die before `finish`, the rerun adds nothing.
    result = await _read(work, for_real=True)

    def finish(chat: Chat) -> None:
        if isinstance(result, Summary):
            _remove_placeholder(chat, work.job.payload["file"])
            chat.say(*result.lines(done=True), replaces=work.job.payload["offer"])
        elif result:
            _explain(chat, result)

    return finish


async def _read(work: Work, for_real: bool) -> Summary | JournalError | None:
    job, file = work.job, work.journal.attachments.get(work.job.payload["file"])
    if not file or not file.path:
        return None
    path, options = work.data_dir / file.path, Options(date_order=job.payload["order"])

    def read(store: Store) -> Summary:
        journal = store.journal(job.user_id)
        with imports.opened(journal, path, options, limit=_LARGEST_UNPACKED) as contents:
            if not for_real:
                return merge.preview(journal, contents)
            # Erasing the journal, or forgetting the file, takes the job with it.
            return merge.add(store, job.user_id, contents, lambda: bool(store.jobs.get(job.id)))

    try:
        async with work.typing():
            return await work.aside(read)
    except JournalError as error:
        return error


def _explain(chat: Chat, error: JournalError) -> None:
    chat.say(texts.CANNOT_IMPORT(reason=str(error)), texts.THE_COMMAND_DOES_MORE)


def _remove_placeholder(chat: Chat, attachment_id: int) -> None:
    """The entry that only carried the file. With words or other files, it is more than that."""
    journal = chat.journal
    file = journal.attachments.get(attachment_id)
    entry = journal.entries.get(file.entry_id) if file else None
    if entry and not entry.text and entries.is_untouched(journal, entry):
        alone = journal.attachments.count("entry_id = ?", entry.id) == 1
        if alone:
            entries.remove(journal, entry)
