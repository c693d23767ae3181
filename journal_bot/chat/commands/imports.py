"""Importing a file that was sent to the recorder."""

from pathlib import PurePosixPath

from journal_bot.chat.routes import button, job
from journal_bot.chat.turn import Chat
from journal_bot.chat.work import Finish, Work
from journal_bot.journal import entries, moves
from journal_bot.store.models import ANY_ENTRY, Attachment
from journal_bot.texts import transfer as texts
from journal_bot.transfer import imports, worker
from journal_bot.transfer.items import DateOrder
from journal_bot.transfer.worker import ImportResult

LANE = "transfer"  # exports share it, so that one holds what an earlier import brings


def offer(chat: Chat, file: Attachment) -> None:
    """Look into a document that may be a journal. Any other stays an attachment, unremarked."""
    if file.kind == "document" and PurePosixPath(file.path or "").suffix in imports.SUFFIXES:
        preview.later(chat, file.id, None)


@button("date order")
def settle_dates(chat: Chat, file: Attachment, order: DateOrder) -> None:
    if not preview.is_queued(chat, file=file.id):  # else a double tap
        preview.later(chat, file.id, order, chat.tapped)


@button("import")
def confirm(chat: Chat, file: Attachment, order: DateOrder | None = None) -> None:
    if not run_import.is_queued(chat, file=file.id):
        run_import.later(chat, file.id, order, chat.tapped)


@button("keep file")
def keep_file(chat: Chat, _: Attachment) -> None:
    chat.replace(texts.KEPT_AS_FILE)


@job("preview import", LANE)
async def preview(
    work: Work, file: int, order: DateOrder | None, offer: int | None = None
) -> Finish:
    result = await _read(work, file, order, dry_run=True)

    def finish(chat: Chat) -> None:
        if not (sent := chat.journal.attachments.get(file)):
            return
        chat.tapped, keep = offer, keep_file.button(chat, texts.KEEP_AS_FILE, sent)
        if result.unclear_date:
            days = [
                settle_dates.button(chat, texts.full_date(day), sent, order)
                for order, day in result.readings.items()
            ]
            chat.replace(texts.WHICH_DATE(value=result.unclear_date), buttons=[days, [keep]])
        elif result.summary:
            ways = [confirm.button(chat, texts.IMPORT, sent, order), keep]
            chat.replace(*result.summary, buttons=[ways] if result.adds_anything else [])
        elif result.fault:
            _explain(chat, result.fault)

    return finish


@job("import", LANE)
async def run_import(work: Work, file: int, order: DateOrder | None, offer: int | None) -> Finish:
    # It commits by itself. Should the process die before `finish`, the rerun adds nothing.
    result = await _read(work, file, order, dry_run=False)

    def finish(chat: Chat) -> None:
        if result.summary:
            _remove_placeholder(chat, file)
            chat.tapped = offer
            chat.replace(*result.summary)
        elif result.fault:
            _explain(chat, result.fault)

    return finish


async def _read(work: Work, file_id: int, order: DateOrder | None, dry_run: bool) -> ImportResult:
    file = work.journal.attachments.get(file_id)
    if not file or not file.path:
        return ImportResult()
    work.journal.seen.add(ANY_ENTRY)
    async with work.typing():
        return await worker.run(
            work.journal, work.data_dir / file.path, order, work.job.id, dry_run
        )


def _explain(chat: Chat, fault: str) -> None:
    chat.say(texts.CANNOT_IMPORT(reason=fault), texts.THE_COMMAND_DOES_MORE)


def _remove_placeholder(chat: Chat, attachment_id: int) -> None:
    """The entry that only carried the file. With words or other files, it is more than that."""
    journal = chat.journal
    file = journal.attachments.get(attachment_id)
    entry = journal.entries.get(file.entry_id) if file else None
    if entry and not entry.text and entries.is_untouched(journal, entry):
        alone = journal.attachments.count(entry_id=entry.id) == 1
        if alone:
            moves.remove(journal, entry)
