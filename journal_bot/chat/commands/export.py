"""/export."""

from pathlib import Path

from journal_bot.chat.commands.imports import LANE
from journal_bot.chat.routes import button, command, job
from journal_bot.chat.turn import Chat
from journal_bot.chat.uploads import fits, fitted, hand_over
from journal_bot.chat.work import Finish, Work
from journal_bot.store import Store, outgoing
from journal_bot.texts import Text
from journal_bot.texts import transfer as texts
from journal_bot.transfer import exports

_ALSO_CALLED = {"md": "markdown", "obsidian": "markdown", "excel": "csv", "表格": "csv"}


@command("export")
def ask_for_export(chat: Chat, wanted: str) -> None:
    journal, format = chat.journal, wanted.strip().lower()
    format = _ALSO_CALLED.get(format, format) or (
        "zip" if journal.attachments.any_on_disk() else "json"
    )
    if not journal.entries.first():
        chat.say(texts.NOTHING_TO_EXPORT)
    elif format not in exports.SUFFIXES:
        _offer_formats(chat, texts.WHICH_EXPORT, *texts.EXPORT_LABELS)
    elif format == "jsonl" and not journal.cards.first(state="saved"):
        chat.say(texts.NO_CARDS_TO_EXPORT)
    else:
        make_export.later(chat, format, offer_others=not wanted)


@button("export")
def export_chosen(chat: Chat, format: str) -> None:
    ask_for_export(chat, format)


def _offer_formats(chat: Chat, question: Text, *formats: str) -> None:
    row = [export_chosen.button(chat, texts.EXPORT_LABELS[format], format) for format in formats]
    chat.say(question, buttons=[row])


@job("export", LANE)
async def make_export(work: Work, format: str, offer_others: bool) -> Finish:
    attached = exports.attachment_bytes(work.journal) if format == "zip" else 0
    async with work.typing():
        path = await _written(work, format) if fits(work, attached) else None
        caption = texts.EXPORT_CAPTIONS[format]
        if not path and format == "zip":
            path = await _written(work, "json")
            caption = texts.WITHOUT_ATTACHMENTS if attached else texts.EXPORT_CAPTIONS["json"]

    def finish(chat: Chat) -> None:
        if not path:
            chat.say(texts.TOO_BIG_TO_SEND)
        elif path.exists():
            hand_over(chat, path, caption)
            if offer_others:
                _offer_formats(chat, texts.OTHER_FORMS, "markdown", "csv", "jsonl")
        else:
            make_export.later(chat, format, offer_others)  # anyone's forgetting clears the folder

    return finish


async def _written(work: Work, format: str) -> Path | None:
    name = f"journal-{work.journal.today}-{work.job.id}{exports.SUFFIXES[format]}"
    path = outgoing(work.store.settings) / name

    def write(store: Store) -> None:
        # Opened before the journal is read, so that a `forget` meanwhile finds it to remove.
        with path.open("wb") as out:
            exports.export(store, work.job.user_id, format, out)

    await work.aside(write)
    return await fitted(work, path)
