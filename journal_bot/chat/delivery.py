"""Delivering a queued reply, and remembering which entry the message was about."""

import logging

from journal_bot.chat.frontend import NeverStarted, Refused
from journal_bot.chat.routes import job
from journal_bot.chat.turn import Chat
from journal_bot.chat.work import Finish, Work
from journal_bot.journal import access
from journal_bot.store.messages import Reply
from journal_bot.store.models import REPLY_JOB, Link
from journal_bot.texts import general as texts

log = logging.getLogger(__name__)


@job(REPLY_JOB, lane=REPLY_JOB)
async def send(work: Work, reply: Reply) -> Finish:
    message_ids: list[int] = []
    never_started = False
    try:
        message_ids = await work.front_end.send(work.journal.user, reply, work.job.id)
    except Refused as refusal:
        never_started = isinstance(refusal, NeverStarted)
        log.warning("A %s reply to user %d was refused: %s", reply.bot, work.job.user_id, refusal)

    def finish(chat: Chat) -> None:
        journal = chat.journal
        if reply.file and reply.temporary_file:
            (work.data_dir / reply.file).unlink(missing_ok=True)
        if never_started and reply.bot == "reviewer" and journal.first_time("reviewer link", 1):
            link = access.start_link(chat.store, "reviewer")
            chat.with_bot("recorder").say(texts.REVIEWER_UNREACHABLE(link=link))
        if entry := journal.entries.get(reply.entry_id):
            note = journal.notes.get(reply.note_id)
            for message_id in message_ids:
                link_row = Link(
                    bot=reply.bot,
                    message_id=message_id,
                    entry_id=entry.id,
                    note_id=note.id if note else None,
                    at=journal.now,
                )
                journal.links.add(link_row)

    return finish
