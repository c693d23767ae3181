"""The quick half of forgetting: every row that holds the words goes, in the caller's transaction.

The same transaction leaves word for `scrubbing`, which then clears the files.
"""

from journal_bot import capture
from journal_bot.cards import changes
from journal_bot.chat.messages import Incoming
from journal_bot.forget import files as forget_files
from journal_bot.store import Journal
from journal_bot.store.models import Attachment, Card, Entry, Job

TIDY_JOB = "tidy outgoing"
# Shorter words, such as "ok", turn up in other messages by chance.
_SHORTEST_QUOTE_BYTES = 12
_HOLDS = "EXISTS (SELECT 1 FROM json_each({}) WHERE value = ?)"


def forget(journal: Journal, entry: Entry) -> None:
    wordings = _wordings(journal, entry)
    _clear_inbox(journal, entry, wordings)
    _clear_the_whole_it_was_split_from(journal, entry, wordings)
    _clear_questions(journal, _HOLDS.format("draws_on"), entry.id)
    if card := journal.cards.get(entry.id):
        _hand_on(journal, card)
    for later in journal.entries.where("result_of = ?", entry.id):
        journal.entries.update(later, result_of=None)
    review = journal.reviews.first()
    if review and review.entry_id == entry.id:
        journal.reviews.update(review, step="idle", turn=review.turn + 1, note_id=None)
    journal.queries.delete("1")

    journal.jobs.delete(_HOLDS.format("about"), entry.id)
    journal.jobs.delete("json_extract(payload, '$.temporary_file')")
    # A job under way may have read the entry. Under a new id, its result is dropped and redone.
    working = _working(journal)
    for job in working:
        journal.jobs.delete("id = ?", job.id)
        journal.jobs.add(job.model_copy(update={"id": 0}))
    _tidy_after(journal, working)

    files = journal.attachments.where("entry_id = ?", entry.id)
    journal.entries.delete("id = ?", entry.id)
    _leave_word(journal, entry.id, files)


def erase(journal: Journal, *, keep_unread_messages: bool) -> None:
    """Everything the user wrote. Their settings stay, and so does their way in."""
    files, working = journal.attachments.where(), _working(journal)
    for table in (journal.jobs, journal.reviews, journal.queries, journal.entries):
        table.delete("1")
    journal.db.execute(
        "UPDATE inbox SET message = NULL, failed = 0 WHERE user_id = ? AND (failed OR NOT ?)",
        [journal.user.id, keep_unread_messages],
    )
    _tidy_after(journal, working)
    _leave_word(journal, None, files)


def _leave_word(journal: Journal, entry_id: int | None, files: list[Attachment]) -> None:
    paths = [file.path for file in files if file.path]
    forget_files.Forgotten(user_id=journal.user.id, entry_id=entry_id, files=paths).note(journal.db)


def _wordings(journal: Journal, entry: Entry) -> list[str]:
    """All that the user has written in or about the entry, longest first."""
    its = "entry_id = ?"
    texts = {
        entry.text,
        *(note.text for note in journal.notes.where(its, entry.id)),
        *(link.text for link in journal.links.where(its, entry.id)),
        *(revision.content.get("text") for revision in journal.revisions.where(its, entry.id)),
    }
    return sorted(filter(None, texts), key=len, reverse=True)


def _clear_inbox(journal: Journal, entry: Entry, wordings: list[str]) -> None:
    """An edit or a copy of the entry goes. Any other message loses only what it quotes."""
    its_messages = {
        (link.bot, link.message_id) for link in journal.links.where("entry_id = ?", entry.id)
    }
    quotable = [text for text in wordings if len(text.encode()) >= _SHORTEST_QUOTE_BYTES]
    waiting = "SELECT id, message FROM inbox WHERE user_id = ? AND message IS NOT NULL"
    for id, stored in journal.db.execute(waiting, [journal.user.id]).fetchall():
        message = Incoming.model_validate_json(stored)
        is_an_edit = message.edited and (message.bot, message.message_id) in its_messages
        if is_an_edit or (message.text and message.text in (entry.text, *quotable)):
            journal.db.execute("UPDATE inbox SET message = NULL, failed = 0 WHERE id = ?", [id])
            continue
        for text in quotable:
            message.text = message.text.replace(text, "…")
        rest = message.model_dump_json(exclude_defaults=True)
        journal.db.execute("UPDATE inbox SET message = ? WHERE id = ?", [rest, id])


def _clear_the_whole_it_was_split_from(journal: Journal, entry: Entry, wordings: list[str]) -> None:
    """The first part of a split message keeps the whole, in a revision dated like every part."""
    # A part may since have become a note on this entry.
    moments = [entry.written_at, *(note.at for note in journal.notes_on(entry.id))]
    for whole in journal.revisions.where(
        "entry_id != ? AND \"of\" = 'entry'"
        " AND julianday(at) IN (SELECT julianday(value) FROM json_each(?))",
        *(entry.id, [moment.isoformat() for moment in moments]),
    ):
        _, *parts = capture.split_decisions(whole.content["text"])
        first = journal.entries.get(whole.entry_id)
        if not first or not any(part in text for part in parts for text in wordings):
            continue
        journal.revisions.delete("entry_id = ? AND id <= ?", first.id, whole.id)
        for link in journal.links.where("entry_id = ? AND note_id IS NULL", first.id):
            if link.text and link.text not in first.text:
                journal.links.update(link, text=first.text)
        _clear_questions(journal, "entry_id = ?", first.id)
        journal.jobs.delete(f"kind = 'send' AND {_HOLDS.format('about')}", first.id)


def _clear_questions(journal: Journal, condition: str, id: int) -> None:
    for note in journal.notes.where(condition, id):
        journal.notes.update(note, question=None, draws_on=[])
        journal.jobs.delete("json_extract(payload, '$.note_id') = ?", note.id)


def _hand_on(journal: Journal, card: Card) -> None:
    """The newest of the cards merged into this one takes its place, and its votes."""
    merged = journal.cards.where("merged_into = ?", card.id, order="saved_at DESC, id DESC")
    if not merged:
        return
    heir, *others = merged
    state = "archived" if card.state == "archived" else "saved"
    changes.change(journal, heir, state=state, merged_into=None)
    for other in others:
        journal.cards.update(other, merged_into=heir.id)
    for reminder in journal.reminders.where("card_id = ? AND entry_id != ?", card.id, heir.id):
        journal.reminders.update(reminder, card_id=heir.id)


def _working(journal: Journal) -> list[Job]:
    return journal.jobs.where("kind != 'send' AND NOT failed")


def _tidy_after(journal: Journal, working: list[Job]) -> None:
    """A job under way may yet write a chart or an export, so a tidying follows in its lane."""
    last_of_lane = {(job.channel, job.lane): job for job in working}
    for job in last_of_lane.values():
        tidy = {"id": 0, "kind": TIDY_JOB, "payload": {"bot": job.payload["bot"]}, "about": []}
        journal.jobs.add(job.model_copy(update=tidy))
