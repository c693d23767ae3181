"""Voice notes, photos and other files: fetched and written out after the acknowledgement."""

import asyncio
import os
import re

from journal_bot import voice
from journal_bot.background import surviving
from journal_bot.chat import deciding, recorder
from journal_bot.chat.commands import imports
from journal_bot.chat.frontend import Refused
from journal_bot.chat.reread import reread
from journal_bot.chat.review import questions
from journal_bot.chat.routes import job
from journal_bot.chat.turn import Chat
from journal_bot.chat.work import Finish, Work
from journal_bot.journal import entries
from journal_bot.reading import reader
from journal_bot.reading.reading import Reading
from journal_bot.store.messages import Incoming
from journal_bot.store.models import MAX_ENTRY_LENGTH, Attachment
from journal_bot.texts import recorder as texts
from journal_bot.words import clip

_USUAL_SUFFIX = {"voice": ".ogg", "photo": ".jpg", "document": ""}


def fetch_later(chat: Chat, message: Incoming) -> None:
    for sent in message.files:
        if file := chat.journal.attachments.last(file_id=sent.id):
            _fetch_later(chat, file, sent.name, message.message_id)


def keep_new(chat: Chat, edited: Incoming, entry_id: int) -> None:
    """An edit can add a picture or swap one. The old one stays."""
    table = chat.journal.attachments
    for sent in edited.files:
        if sent.kind != "voice" and not table.first(entry_id=entry_id, file_id=sent.id):
            file = table.add(Attachment(entry_id=entry_id, kind=sent.kind, file_id=sent.id))
            _fetch_later(chat, file, sent.name, edited.message_id)


def _fetch_later(chat: Chat, file: Attachment, name: str | None, message_id: int | None) -> None:
    # Of the sender's file name, only a plain suffix reaches the disk.
    named = re.search(r"\.[A-Za-z0-9]{1,8}\Z", name or "")
    suffix = named[0].lower() if named else _USUAL_SUFFIX[file.kind]
    fetch.later(chat, file.id, f"attachments/{chat.journal.user.id}/{file.id}{suffix}", message_id)


@job("file", lane="files")
async def fetch(work: Work, file: int, path: str, message: int | None) -> Finish | None:
    attachment, settings, heard = work.journal.attachments.get(file), work.store.settings, ""
    if not attachment:
        return None
    await _download(work, attachment, path)
    if attachment.path and attachment.kind == "voice" and voice.is_available(settings):
        with surviving("Transcribing"):
            heard = (await voice.transcribe(settings, work.data_dir / path))[:MAX_ENTRY_LENGTH]

    written = work.journal.entries.get(attachment.entry_id)
    day = written.written_at.date() if written else work.journal.today
    reading = await asyncio.to_thread(reader.read, heard, day) if heard else Reading()

    def finish(chat: Chat) -> None:
        if not (kept := chat.journal.attachments.get(file)):
            return
        if not kept.path:
            chat.say(texts.NOT_DOWNLOADED)
        elif heard:
            _take_transcript(chat, kept, heard, reading, message)
        elif kept.kind == "voice" and voice.is_available(settings):
            chat.say(texts.HEARD_NOTHING, entry_id=kept.entry_id)
        elif kept.kind == "voice" and chat.journal.first_time("no transcription", within_days=7):
            chat.say(texts.NO_TRANSCRIPTION, entry_id=kept.entry_id)
        elif chat.bot == "recorder":
            imports.offer(chat, kept)

    return finish


async def _download(work: Work, file: Attachment, path: str) -> None:
    if file.path or not file.file_id:
        return
    try:
        content = await work.front_end.download(work.job.bot, file.file_id)
    except Refused:
        return
    # Under the write lock, so that a `forget` meanwhile cannot leave the file behind.
    with work.store.transaction():
        if work.journal.attachments.get(file.id):
            work.journal.attachments.update(file, path=path)
            (work.data_dir / path).parent.mkdir(parents=True, exist_ok=True)
            with (work.data_dir / path).open("wb") as out:
                out.write(content)
                out.flush()
                os.fsync(out.fileno())


def _take_transcript(
    chat: Chat, file: Attachment, heard: str, reading: Reading, message_id: int | None
) -> None:
    journal, link = chat.journal, chat.link_to(message_id)
    journal.attachments.update(file, transcribed=True)
    journal.answer_in_language_of(heard)
    chat.say(texts.HEARD(text=clip(heard, 3000)), entry_id=file.entry_id)
    words = Incoming(bot=chat.bot, at=link.at if link else journal.now, text=heard, reading=reading)
    if not (link and (note := journal.notes.get(link.note_id))):
        recorder.take_transcript(chat, chat.entry(file.entry_id), words)
    elif note.question:
        (questions.answer if chat.bot == "reviewer" else deciding.take_answer)(chat, words, note)
    else:
        entries.extend_note(journal, note, heard)
        reread.later(chat, note.entry_id)
