"""The quick half of forgetting: every row that holds the words goes, in the caller's transaction.

The same transaction notes what `files` then has to clear.
"""

from journal_bot.forget import files as forget_files
from journal_bot.journal.sitting import Sitting
from journal_bot.store import Journal
from journal_bot.store.models import REPLY_JOB, Attachment, Card, Entry, Job, Note

TIDY_JOB = "tidy outgoing"
# Shorter words, such as "ok", turn up in other messages by chance.
_SHORTEST_QUOTE_BYTES = 12


def forget(journal: Journal, entry: Entry) -> None:
    wordings = _wordings(journal, entry)
    _clear_inbox(journal, entry, wordings)
    _clear_the_whole_it_was_split_from(journal, entry, wordings)
    _clear_questions(journal, journal.notes.drawing_on(entry))
    if card := journal.cards.get(entry.id):
        _promote_merged(journal, card)
    for later in journal.entries.where(result_of=entry.id):
        journal.entries.update(later, result_of=None)
    if (sitting := Sitting(journal)).points_at(entry):
        sitting.stop()
    journal.queries.delete()

    journal.jobs.delete_quoting(entry.id)
    # A job under way may have read the entry. Under a new id, its result is dropped and redone.
    working = _working(journal)
    for job in working:
        journal.jobs.delete(id=job.id)
        journal.jobs.add(job.model_copy(update={"id": 0}))
    _tidy_after(journal, working)

    files = journal.attachments.where(entry_id=entry.id)
    journal.entries.delete(id=entry.id)
    _note_for_scrubbing(journal, entry.id, files)


def erase(journal: Journal, *, keep_unread_messages: bool) -> None:
    """Everything the user wrote. Tsuccessor settings stay, and so does tsuccessor way in."""
    files, working = journal.attachments.where(), _working(journal)
    for table in (journal.jobs, journal.reviews, journal.queries, journal.entries):
        table.delete()
    for received in journal.inbox.unhandled():
        if received.failed or not keep_unread_messages:
            journal.inbox.update(received, message=None, failed=False)
    _tidy_after(journal, working)
    _note_for_scrubbing(journal, None, files)


def _note_for_scrubbing(journal: Journal, entry_id: int | None, files: list[Attachment]) -> None:
    paths = [file.path for file in files if file.path]
    forget_files.Forgotten(user_id=journal.user.id, entry_id=entry_id, files=paths).note(
        journal._db
    )


def _wordings(journal: Journal, entry: Entry) -> list[str]:
    """All that the user has written in or about the entry, longest first."""
    texts = {
        entry.text,
        *(note.text for note in journal.notes.where(entry_id=entry.id)),
        *(link.text for link in journal.links.where(entry_id=entry.id)),
        *(revision.content.get("text") for revision in journal.revisions.where(entry_id=entry.id)),
    }
    return sorted(filter(None, texts), key=len, reverse=True)


def _clear_inbox(journal: Journal, entry: Entry, wordings: list[str]) -> None:
    """An edit or a copy of the entry goes. Any other message loses only what it quotes."""
    its_messages = {(link.bot, link.message_id) for link in journal.links.where(entry_id=entry.id)}
    quotable = [text for text in wordings if len(text.encode()) >= _SHORTEST_QUOTE_BYTES]
    for received in journal.inbox.unhandled():
        message = received.message
        assert message
        is_an_edit = message.edited and (message.bot, message.message_id) in its_messages
        if is_an_edit or (message.text and message.text in (entry.text, *quotable)):
            journal.inbox.update(received, message=None, failed=False)
            continue
        for text in quotable:
            message.text = message.text.replace(text, "…")
        journal.inbox.update(received, message=message)


def _clear_the_whole_it_was_split_from(journal: Journal, entry: Entry, wordings: list[str]) -> None:
    """The first part of a split message keeps the whole, in a revision dated like every part."""
    # A part may since have become a note on this entry.
    moments = [entry.written_at, *(note.at for note in journal.notes.on(entry))]
    for whole in journal.revisions.of_entries_at(moments):
        first = journal.entries.get(whole.entry_id)
        if (
            not first
            or first == entry
            or not any(text in whole.content["text"] for text in wordings)
        ):
            continue
        for revision in journal.revisions.where(entry_id=first.id):
            if revision.id <= whole.id:
                journal.revisions.delete(id=revision.id)
        for link in journal.links.where(entry_id=first.id, note_id=None):
            if link.text and link.text not in first.text:
                journal.links.update(link, text=first.text)
        _clear_questions(journal, journal.notes.where(entry_id=first.id))
        journal.jobs.delete_quoting(first.id)


def _clear_questions(journal: Journal, notes: list[Note]) -> None:
    for note in notes:
        journal.notes.update(note, question=None, draws_on=[])


def _promote_merged(journal: Journal, card: Card) -> None:
    """The newest of the cards merged into this one takes its place, and its votes."""
    merged = journal.cards.merged_into(card)
    if not merged:
        return
    successor, *others = merged
    journal.revise_card(
        successor, state="archived" if card.state == "archived" else "saved", merged_into=None
    )
    for other in others:
        journal.cards.update(other, merged_into=successor.id)
    for reminder in journal.reminders.where(card_id=card.id):
        if reminder.entry_id != successor.id:
            journal.reminders.update(reminder, card_id=successor.id)


def _working(journal: Journal) -> list[Job]:
    return [job for job in journal.jobs.where(failed=False) if job.kind != REPLY_JOB]


def _tidy_after(journal: Journal, working: list[Job]) -> None:
    """A job under way may yet write a chart or an export, so a tidying follows in its lane."""
    last_of_lane = {(job.channel, job.lane): job for job in working}
    for job in last_of_lane.values():
        tidy = {"id": 0, "kind": TIDY_JOB, "payload": {}, "about": []}
        journal.jobs.add(job.model_copy(update=tidy))
