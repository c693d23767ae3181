"""/export, and importing a file that was sent to the recorder."""

from collections.abc import Callable
from contextlib import closing
from pathlib import Path, PurePosixPath
from typing import TypeVar, get_args

from journal_bot import entries
from journal_bot.background import in_own_thread
from journal_bot.conversations.chat import Chat, StaleButton, Tap
from journal_bot.conversations.routes import Finish, Routes, Work
from journal_bot.errors import JournalError
from journal_bot.store import OUTGOING, Store
from journal_bot.texts import Text
from journal_bot.texts import transfer as texts
from journal_bot.transfer import exporting, importing
from journal_bot.transfer.dates import AmbiguousDates
from journal_bot.transfer.items import DateOrder, Options, UnknownFormat
from journal_bot.transfer.source import MB
from journal_bot.transfer.summary import Summary

routes = Routes()

LARGEST_UPLOAD = 50 * MB
_LARGEST_UNPACKED = 50 * MB  # everyone's bots share this process's memory
_LANE = "transfer"
_ALSO_CALLED = {"md": "markdown", "obsidian": "markdown", "excel": "csv", "表格": "csv"}

Result = TypeVar("Result")


@routes.command("export")
def ask_for_export(chat: Chat, wanted: str) -> None:
    journal, format = chat.journal, wanted.strip().lower()
    format = _ALSO_CALLED.get(format, format) or (
        "zip" if journal.attachments.first("path IS NOT NULL") else "json"
    )
    if not journal.entries.first():
        chat.say(texts.NOTHING_TO_EXPORT)
    elif format not in exporting.SUFFIXES:
        _offer_formats(chat, texts.WHICH_EXPORT, *texts.EXPORT_LABELS)
    elif format == "jsonl" and not journal.cards.first("state = 'saved'"):
        chat.say(texts.NO_CARDS_TO_EXPORT)
    else:
        chat.later("export", _LANE, format=format, offer_others=not wanted)


@routes.button("export")
def export_chosen(chat: Chat, tap: Tap) -> None:
    ask_for_export(chat, tap.value)


def _offer_formats(chat: Chat, question: Text, *formats: str) -> None:
    row = [chat.button(texts.EXPORT_LABELS[format], "export", 0, format) for format in formats]
    chat.say(question, buttons=[row])


@routes.job("export")
async def make_export(work: Work) -> Finish:
    format, user_id = work.job.payload["format"], work.job.user_id
    uploads, name = work.job.channel == "telegram", f"journal-{work.journal.today}-{work.job.id}"

    def write(store: Store, format: str, attachments: bool = True) -> Path | None:
        path = work.data_dir / OUTGOING / f"{name}{exporting.SUFFIXES[format]}"
        path.parent.mkdir(exist_ok=True)
        # Opened before the journal is read, so that a `forget` meanwhile finds it to remove.
        with path.open("wb") as out:
            exporting.export(store, user_id, format, out, attachments)
        if uploads and path.stat().st_size > LARGEST_UPLOAD:
            path.unlink()
            return None
        return path

    def best_that_fits(store: Store) -> tuple[Path | None, Text]:
        packed = exporting.attachment_bytes(store.journal(user_id)) if format == "zip" else 0
        if not (uploads and packed > LARGEST_UPLOAD) and (path := write(store, format)):
            return path, texts.EXPORT_CAPTIONS[format]
        if format not in ("json", "zip"):
            return None, texts.TOO_BIG_TO_SEND
        caption = texts.WITHOUT_ATTACHMENTS if packed else texts.EXPORT_CAPTIONS["json"]
        return write(store, "zip", attachments=False), caption

    async with work.typing():
        path, caption = await _aside(work, best_that_fits)

    def finish(chat: Chat) -> None:
        if not path:
            chat.say(texts.TOO_BIG_TO_SEND)
            return
        path.stat()  # if a `forget` has removed it, the job runs again
        file = path.relative_to(work.data_dir).as_posix()
        chat.say(caption, file=file, file_kind="document", temporary_file=uploads)
        if work.job.payload["offer_others"]:
            _offer_formats(chat, texts.OTHER_FORMS, "markdown", "csv", "jsonl")

    return finish


def offer_import(chat: Chat, attachment_id: int) -> None:
    """Look into a document that may be a journal. Any other stays an attachment, unremarked."""
    file = chat.journal.attachments.get(attachment_id)
    if file and file.kind == "document" and file.path:
        suffix = PurePosixPath(file.path).suffix
        if suffix in importing.SUFFIXES:
            chat.later("preview import", _LANE, [file.entry_id], file=file.id, order=None)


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
        job, _LANE, [file.entry_id], file=file.id, order=tap.value or None, offer=tap.message_id
    )


@routes.button("keep file")
def keep_file(chat: Chat, tap: Tap) -> None:
    if not chat.journal.attachments.get(tap.id):
        raise StaleButton
    chat.say(texts.KEPT_AS_FILE, replaces=tap.message_id)


@routes.job("preview import")
async def preview(work: Work) -> Finish:
    result, payload = await _read(work, importing.preview), work.job.payload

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
    result = await _read(work, importing.run)

    def finish(chat: Chat) -> None:
        if isinstance(result, Summary):
            _remove_placeholder(chat, work.job.payload["file"])
            chat.say(*result.lines(done=True), replaces=work.job.payload["offer"])
        elif result:
            _explain(chat, result)

    return finish


async def _read(work: Work, step: Callable[..., Summary]) -> Summary | JournalError | None:
    file = work.journal.attachments.get(work.job.payload["file"])
    if not file or not file.path:
        return None
    path, options = work.data_dir / file.path, Options(date_order=work.job.payload["order"])
    try:
        async with work.typing():
            return await _aside(
                work,
                lambda store: step(store, work.job.user_id, path, options, limit=_LARGEST_UNPACKED),
            )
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


async def _aside(work: Work, task: Callable[[Store], Result]) -> Result:
    """Off the event loop, and so with a connection of its own."""

    def run() -> Result:
        with closing(Store(work.store.settings, work.store.clock)) as store:
            return task(store)

    return await in_own_thread(run)
