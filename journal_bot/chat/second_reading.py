"""After the acknowledgement, a chat model reads the message too, and may correct it."""

import asyncio
from collections.abc import Callable

from journal_bot.cards import changes, model_reading
from journal_bot.chat import talk
from journal_bot.chat.acknowledgement import understood
from journal_bot.chat.turn import Chat
from journal_bot.chat.work import Finish, Work
from journal_bot.journal import entries
from journal_bot.reading.reading import Reading
from journal_bot.recall import news
from journal_bot.store import Journal
from journal_bot.store.models import REPLY_JOB, Entry, Link
from journal_bot.texts.model import TAKEN_AS_A_QUESTION
from journal_bot.texts.recorder import NOTED

_OPEN_SHOWN = 20
_SECONDS_BETWEEN_LOOKS = 0.2


def standing(entry: Entry) -> str:
    return f"{entry.kind} {entry.status} {entry.result_of}"


def _untouched(journal: Journal, entry_id: int, as_told: str) -> Entry | None:
    """The entry, unless the user has done anything with it since it was acknowledged."""
    entry = journal.entries.get(entry_id)
    if not entry or not entry.text or standing(entry) != as_told:
        return None
    decision = journal.entries.get(entry.result_of)
    is_settled = decision and (decision.outcome or decision.status == "done")
    is_set = entry.corrected or entry.kind_is_set or entry.outcome or entry.origin
    is_used = journal.cards.get(entry.id) or journal.notes.first(entry_id=entry.id)
    is_edited = journal.revisions.first(entry_id=entry.id)
    return None if is_settled or is_set or is_used or is_edited else entry


async def read(
    work: Work, entry_id: int, as_told: str, acknowledge: Callable[[Chat, Entry, list[Entry]], None]
) -> Finish | None:
    journal = work.journal
    if not (sent := _untouched(journal, entry_id, as_told)):
        return None

    def open_decisions() -> list[Entry]:
        others = [each for each, _ in news.candidates(journal, sent) if each.status != "done"]
        return sorted(others, key=lambda each: each.id != sent.result_of)[:_OPEN_SHOWN]

    in_conversation = bool(talk.turns(journal))
    found = await model_reading.read(work.model, journal, sent, open_decisions, in_conversation)
    if not found:
        return None
    # The acknowledgement has no id until it has gone out.
    while journal.jobs.count(lane=f"{REPLY_JOB}:{work.job.bot}", failed=False):
        await asyncio.sleep(_SECONDS_BETWEEN_LOOKS)

    def finish(chat: Chat) -> None:
        journal = chat.journal
        entry = _untouched(journal, entry_id, as_told)
        if not entry or (entry.text, entry.reading) != (sent.text, sent.reading):
            return
        link, said = _acknowledgement(chat, entry), understood(journal, entry, NOTED)
        decisions = _take(journal, entry, *found)
        if (standing(entry), understood(journal, entry, NOTED)) == (as_told, said):
            return
        chat.tapped = link.message_id if link else None
        if link:
            journal.links.update(link, entry_id=entry.result_of or entry.id)
        if link and entry.kind == "question":
            chat.replace(TAKEN_AS_A_QUESTION)
            journal.links.delete(id=link.id)
        acknowledge(chat, entry, decisions)
        chat.tapped = None

    return finish


def _take(journal: Journal, entry: Entry, reading: Reading, about: int | None) -> list[Entry]:
    """Returns the decision that it has joined, if any."""
    before, decision = journal.entries.get(entry.result_of), journal.entries.get(about)
    if reading.kind != "result" or not decision or decision.status not in ("open", "parked"):
        decision = None
    is_guess = reading.kind == entry.kind == "result" and entry.status == "note"
    if is_guess and not decision:
        return []  # the user has been asked which it is about
    # It counts as the first reading, come late.
    unlearned = entry.reading and entry.reading.model_copy(update={"learned": False})
    journal.entries.update(entry, reading=unlearned, unread_since=entry.written_at)
    journal.entries.update(entry, status="open", result_of=None)
    entries.take_reading(journal, entry, reading)
    if decision:
        news.join(journal, entry, decision)
    for each in filter(None, (before, decision)):
        changes.refresh_draft(journal, each)
    return [decision] if decision else []


def _acknowledgement(chat: Chat, entry: Entry) -> Link | None:
    """News that joined a decision was acknowledged under that one, among its other messages."""
    links, is_joined = chat.journal.links, entry.status == "done"
    if not (chat.channel.replies and (own := links.first(entry_id=entry.id, bot=chat.bot))):
        return None
    under = (is_joined and entry.result_of) or entry.id
    said = [
        each for each in links.where(entry_id=under, bot=chat.bot, text=None) if each.id > own.id
    ]
    return said[0] if said and (len(said) == 1 or not is_joined) else None
