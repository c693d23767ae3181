"""What runs once handling a message has met damage: it keeps what arrives for after the restore."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager

from journal_bot.background import surviving
from journal_bot.chat.frontend import FrontEnd
from journal_bot.runtime import damage
from journal_bot.runtime.engine import Engine
from journal_bot.store import Store
from journal_bot.store.models import Bot
from journal_bot.texts import damage as texts


class Keeper(Engine):
    def __init__(self, store: Store, front_end: FrontEnd) -> None:
        super().__init__(store, front_end)
        self._to_tell = asyncio.Queue[tuple[int, Bot]]()

    @contextmanager
    def receiving(self) -> Iterator[None]:
        """Fill the inbox inside. It is left to wait there."""
        with self.store.transaction():
            inbox = self.store.inbox
            first = inbox.next_id()
            yield
            new = [one for id in range(first, inbox.next_id()) if (one := inbox.get(id))]
        for sender in {(one.user_id, one.message.bot) for one in new if one.message}:
            self._to_tell.put_nowait(sender)

    async def answer(self) -> None:
        """Until it is cancelled."""
        while True:
            await damage.tell_owner(self.store, self._front_end)
            user_id, bot = await self._to_tell.get()
            with surviving("Saying that a message is kept"):
                await damage.say(self.store, self._front_end, user_id, bot, texts.KEPT)
