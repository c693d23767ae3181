"""The quick half of forgetting: every row that holds the words goes, in the caller's transaction.

The same transaction notes what `files` then has to clear.
"""

import re
from typing import Any

from journal_bot.journal.sitting import Sitting
from journal_bot.store import Journal
from journal_bot.store.models import REPLY_JOB, Card, Entry, Job, Note
from journal_bot.store.removals import Forgetting, Removals, Trace, digest, digests

TIDY_JOB = "tidy outgoing"
# Shorter words, such as "ok", turn up in other messages by chance.
_SHORTEST_QUOTE_BYTES = 12


def forget(journal: Journal, entry: Entry, from_backup: Trace | None = None) -> None:
    """The entry may be undone or, given its trace, be only in backups."""
    removals = Removals(journal)
    with removals.undone_in_place():
        trace = from_backup or trace_of(journal, entry)
        if (sitting := Sitting(journal)).points_at(entry):
            sitting.stop()
        files = remove(journal, entry, trace)
    journal.jobs.delete_quoting(entry.id)
    # A job under way may have read the entry. Under a new id, its result is dropped and redone.
    working = _working(journal)
    for job in working:
        journal.jobs.delete(id=job.id)
        journal.jobs.add(job.model_copy(update={"id": 0}))
    _tidy_after(journal, working)
    removals.begin(Forgetting(user_id=journal.user.id, entry_id=entry.id, files=files, trace=trace))


def erase(journal: Journal, *, keep_unread_messages: bool) -> None:
    working = _working(journal)
    remove_all(journal, keep_unread_messages=keep_unread_messages)
    _tidy_after(journal, working)
    Removals(journal).begin(Forgetting(user_id=journal.user.id, entry_id=None, files=[]))


def remove(journal: Journal, entry: Entry, trace: Trace) -> list[str]:
    """What is the same for the journal and for a backup. Returns the entry's files."""
    _clear_the_whole_it_was_split_from(journal, entry, trace)
    clear_traces(journal, trace)
    clear_questions(journal, journal.notes.drawing_on(entry))
    if card := journal.cards.get(entry.id):
        _promote_merged(journal, card)
    for later in journal.entries.where(result_of=entry.id):
        journal.entries.update(later, result_of=None)
    if entry.kind == "result" and (card := journal.cards.get(entry.result_of)):
        _clear_news_from(journal, card, entry)
    files = _files(journal, entry)
    journal.entries.delete(id=entry.id)
    return files


def remove_all(journal: Journal, *, keep_unread_messages: bool) -> None:
    """Everything the user wrote. Their settings stay, and so does their way in."""
    for table in (journal.jobs, journal.reviews, journal.queries, journal.prompts, journal.entries):
        table.delete()
    Removals(journal).clear()
    for received in journal.inbox.unhandled():
        if received.failed or not keep_unread_messages:
            journal.inbox.update(received, message=None, failed=False)


def trace_of(journal: Journal, entry: Entry) -> Trace:
    links = [link for link in journal.links.where(entry_id=entry.id) if link.text is not None]
    revisions = journal.revisions.where(entry_id=entry.id)
    written = [
        (entry.text, entry.written_at),
        *((note.text, note.at) for note in journal.notes.on(entry)),
        *((link.text or "", link.at) for link in links),
        *((r.content["text"], entry.written_at) for r in revisions if "text" in r.content),
    ]
    known_by = {digest(entry.fingerprint)} if entry.fingerprint else set()
    return Trace(
        written_at=entry.written_at,
        wordings=sorted({text for text, _ in written if text}, key=len, reverse=True),
        moments=list({at for _, at in written}),
        messages=[(link.bot, link.message_id) for link in links],
        digests=sorted(known_by.union(*(digests(text, at) for text, at in written))),
    )


def clear_traces(journal: Journal, trace: Trace) -> None:
    """A waiting edit or copy of the entry goes. Any other message loses only what it quotes."""
    Removals(journal).add_forgotten(trace.digests)
    journal.queries.delete()
    journal.prompts.delete()
    quotable = [text for text in trace.wordings if len(text.encode()) >= _SHORTEST_QUOTE_BYTES]
    for received in journal.inbox.unhandled():
        message = received.message
        assert message
        # A new bot numbers its messages from the start again, so the number alone is not enough.
        is_its_own = (message.bot, message.message_id) in trace.messages and (
            message.edited or message.at in trace.moments
        )
        is_a_copy = message.text in quotable or [message.text] == trace.wordings[:1]
        if is_its_own or is_a_copy:
            journal.inbox.update(received, message=None, failed=False)
            continue
        for text in quotable:
            message.text = message.text.replace(text, "…")
        journal.inbox.update(received, message=message)


def _files(journal: Journal, entry: Entry) -> list[str]:
    """With any download that a crash cut short, which has the attachment's id for a name."""
    data_dir, paths = journal.settings.data_dir, []
    for file in journal.attachments.where(entry_id=entry.id):
        if file.path:
            paths.append(file.path)
        else:
            begun = data_dir.glob(f"attachments/{journal.user.id}/{file.id}*")
            paths += [p.relative_to(data_dir).as_posix() for p in begun if p.stem == str(file.id)]
    return paths


def _clear_the_whole_it_was_split_from(journal: Journal, entry: Entry, trace: Trace) -> None:
    """The first part of a split message keeps the whole, in a revision dated like every part."""
    # Of any moment, since a part may have become a note on this entry.
    for whole in journal.revisions.of_entries_at(trace.moments):
        first, words = journal.entries.get(whole.entry_id), whole.content["text"]
        if not first or first.id == entry.id or not any(text in words for text in trace.wordings):
            continue
        trace.digests += digests(words, first.written_at)
        for revision in journal.revisions.where(entry_id=first.id):
            if revision.id <= whole.id:
                journal.revisions.delete(id=revision.id)
        for link in journal.links.where(entry_id=first.id, note_id=None):
            if link.text and link.text not in first.text:
                journal.links.update(link, text=first.text)
        clear_questions(journal, journal.notes.where(entry_id=first.id))
        journal.jobs.delete_quoting(first.id)


def _clear_news_from(journal: Journal, card: Card, news: Entry) -> None:
    """Its words went onto the card of the decision that it was about."""
    places = news.current_reading.parts.values() if news.current_reading else ()
    parts = {news.text, *(news.text[start:end] for place in places for _, start, end in place)}
    quotes = "|".join(
        re.escape(" ".join(part.split())) for part in sorted(parts, key=len, reverse=True)
    )
    cleared: dict[str, Any] = {
        name: re.sub(quotes, "…", text, flags=re.IGNORECASE).strip("…. 。") or None
        for name, text in card.fields().items()
        if text
        and name not in ("scene", "decision", "pattern")
        and re.search(quotes, text, re.IGNORECASE)
    }
    journal.cards.update(card, **cleared)
    for revision in journal.revisions.where(entry_id=card.id, of="card"):
        if any(re.search(quotes, str(text), re.IGNORECASE) for text in revision.content.values()):
            journal.revisions.delete(id=revision.id)


def clear_questions(journal: Journal, notes: list[Note]) -> None:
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
