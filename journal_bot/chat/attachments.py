"""Voice notes, photos and other files: kept at once, fetched and written out afterwards."""

import os
import re
from pathlib import PurePosixPath

from journal_bot import voice
from journal_bot.background import surviving
from journal_bot.chat.messages import Incoming
from journal_bot.chat.routes import Refused, Work
from journal_bot.chat.turn import Chat
from journal_bot.store.models import MAX_ENTRY_LENGTH, Attachment, Entry, Link, Note
from journal_bot.texts import recorder as texts
from journal_bot.words import clip

_USUAL_SUFFIX = {"voice": ".ogg", "photo": ".jpg", "document": ""}


def keep(chat: Chat, message: Incoming, entry: Entry, note: Note | None = None) -> None:
    """Tie a user's message to the entry or note that it went into, and fetch its file."""
    if message.message_id is not None:
        chat.journal.links.add(
            Link(
                bot=chat.bot,
                message_id=message.message_id,
                entry_id=entry.id,
                note_id=note.id if note else None,
                text=message.text,
                album=message.album,
                at=message.at,
            )
        )
    if message.file_kind:
        file = Attachment(entry_id=entry.id, kind=message.file_kind, file_id=message.file_id)
        chat.journal.attachments.add(file)
        # Of the sender's file name, only a plain suffix reaches the disk.
        named = re.search(r"\.[A-Za-z0-9]{1,8}\Z", message.file_name or "")
        suffix = named[0].lower() if named else _USUAL_SUFFIX[file.kind]
        path = PurePosixPath("attachments", str(chat.journal.user.id), f"{file.id}{suffix}")
        chat.later(
            f"{chat.bot} file", "files", file=file.id, path=str(path), message=message.message_id
        )


async def fetch(work: Work) -> str | None:
    """Download the job's file. For a voice note, returns its words if they can be had."""
    file = work.journal.attachments.get(work.job.payload["file"])
    if not file or not file.file_id:
        return None
    path = work.data_dir / work.job.payload["path"]
    if not file.path:
        try:
            content = await work.front_end.download(work.job.payload["bot"], file.file_id)
        except Refused:
            return None
        # Under the write lock, so that a `forget` meanwhile cannot leave the file behind.
        with work.store.transaction():
            if work.journal.attachments.get(file.id):
                work.journal.attachments.update(file, path=work.job.payload["path"])
                path.parent.mkdir(parents=True, exist_ok=True)
                with path.open("wb") as out:
                    out.write(content)
                    out.flush()
                    os.fsync(out.fileno())
    if file.kind == "voice" and voice.is_available(work.store.settings):
        with surviving("Transcribing"):
            return (await voice.transcribe(work.store.settings, path))[:MAX_ENTRY_LENGTH]
    return None


def report(chat: Chat, work: Work, heard: str | None) -> Entry | None:
    """Say what became of the file. Returns its entry if there are words to put in it."""
    journal = chat.journal
    file = journal.attachments.get(work.job.payload["file"])
    if not file:
        return None
    if not file.path:
        chat.say(texts.NOT_DOWNLOADED)
    elif heard:
        journal.attachments.update(file, transcribed=True)
        chat.say(texts.HEARD(text=clip(heard, 3000)), entry_id=file.entry_id)
        return chat.entry(file.entry_id)
    elif file.kind == "voice" and voice.is_available(journal.settings):
        chat.say(texts.HEARD_NOTHING, entry_id=file.entry_id)
    elif file.kind == "voice" and journal.first_time("no transcription", within_days=7):
        chat.say(texts.NO_TRANSCRIPTION, entry_id=file.entry_id)
    return None
