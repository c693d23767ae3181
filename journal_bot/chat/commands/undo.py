"""Taking an entry back. It is kept out of sight, with its files, until it is forgotten."""

from journal_bot.chat import views
from journal_bot.chat.acknowledgement import understood
from journal_bot.chat.routes import button, command
from journal_bot.chat.turn import Chat, Line, StaleButton
from journal_bot.journal import entries
from journal_bot.store import Journal
from journal_bot.store.models import Entry, Job
from journal_bot.store.removals import Parts, Removals
from journal_bot.texts import undo as texts
from journal_bot.texts.recorder import FILE_KINDS, UNDO
from journal_bot.words import clip

_MOST_QUOTES = 5


@command("undo")
def undo_latest(chat: Chat, _: str) -> None:
    entry = chat.journal.entries.latest()
    # Unlike the button, the command does not show what it would remove, so it keeps to today.
    if entry and entry.written_at.astimezone(chat.journal.zone).date() == chat.journal.today:
        undo(chat, entry)
    else:
        chat.say(texts.NOTHING_TO_UNDO)


@button("undo")
def undo(chat: Chat, entry: Entry) -> None:
    if not entries.is_untouched(chat.journal, entry):
        chat.say(texts.TOO_LATE(id=entry.id))
        return
    taken = Removals(chat.journal).undo(entry, _work_on_files(chat.journal, entry))
    back = bring_back.button(chat, texts.BRING_BACK, entry.id)
    chat.replace(*_describe(chat, taken), buttons=[[back]])


@button("bring back")
def bring_back(chat: Chat, entry_id: int) -> None:
    removals = Removals(chat.journal)
    if not (undone := removals.undone.get(entry_id)):
        raise StaleButton
    entry = removals.bring_back(undone)
    chat.replace(
        understood(chat.journal, entry, texts.IS_BACK(id=entry.id)),
        texts.QUOTE(text=clip(views.body(chat, entry), 200)),
        buttons=[[undo.button(chat, UNDO, entry)]],
        entry_id=entry.id,
    )


def _work_on_files(journal: Journal, entry: Entry) -> list[Job]:
    """A download or a transcription that is not done yet."""
    files = journal.attachments.ids(entry_id=entry.id)
    return [job for job in journal.jobs.each(kind="file") if job.payload.get("file") in files]


def _describe(chat: Chat, taken: Parts) -> list[Line]:
    entry, sent = taken.entry, [link.text for link in taken.links if link.text is not None]
    heading = chat.words(
        texts.UNDONE(id=entry.id, day=entry.written_at.date()),
        len(sent) > 1 and texts.MESSAGES(n=len(sent)),
        *(FILE_KINDS[kind] for kind in sorted({file.kind for file in taken.attachments})),
    )
    opening = clip(entry.text, 200)
    # Messages that were added to it, where the opening does not reach them.
    added = [clip(text, 80) for text in sent[1:] if clip(text, 80) not in opening]
    quotes = [text for text in (opening, *added) if text][:_MOST_QUOTES]
    return [heading, *(texts.QUOTE(text=text) for text in quotes)]
