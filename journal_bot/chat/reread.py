"""Reading an entry or its notes again, off the event loop, after their words have changed."""

import asyncio
from typing import Literal

from journal_bot.cards import changes
from journal_bot.chat import views
from journal_bot.chat.acknowledgement import understood
from journal_bot.chat.routes import job
from journal_bot.chat.turn import Chat
from journal_bot.chat.work import Finish, Work
from journal_bot.journal import unread
from journal_bot.journal.sitting import Sitting
from journal_bot.texts import recorder as texts

Opening = Literal["noted", "revised", "joined", "if changed"]


@job("read", lane="read")
async def reread(
    work: Work,
    entry_id: int,
    opening: Opening | None = None,
    replaces: int | None = None,
    turn: int | None = None,
) -> Finish:
    """`opening` asks for an acknowledgement. `turn` is that of a review which waits for this."""
    entry = work.journal.entries.get(entry_id)
    readings = await asyncio.to_thread(
        unread.read, unread.of_entry(work.journal, entry) if entry else []
    )

    def finish(chat: Chat) -> None:
        journal = chat.journal
        if entry := journal.entries.get(entry_id):
            before = understood(journal, entry, texts.NOTED)
            unread.take(journal, readings)
            changes.refresh_draft(journal, entry := chat.entry(entry_id))
            joined = texts.ADDED_TO(title=views.title(chat, entry))
            first = {"revised": texts.REVISED, "joined": joined}.get(opening or "", texts.NOTED)
            after = understood(journal, entry, first)
            if opening and (opening != "if changed" or after != before):
                chat.tapped = replaces
                chat.replace(after, entry_id=entry.id)
        if (sitting := Sitting(journal)).turn == turn:
            chat.has_read = entry_id
            sitting.end_reading()

    return finish
