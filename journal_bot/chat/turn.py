"""One turn of a conversation. All that it writes, says and queues commits together."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, Self

from journal_bot.chat.messages import Button, Reply
from journal_bot.store import Store
from journal_bot.store.models import Bot, Card, Channel, Entry, Job, Link
from journal_bot.texts import Text, render

Line = Text | str | None


class StaleButton(Exception):
    """What a button was for is gone, has moved on, or was never this user's."""


class Tap(NamedTuple):
    action: str
    id: int = 0
    value: str = ""
    message_id: int | None = None

    @classmethod
    def parse(cls, data: str, message_id: int | None) -> Self:
        try:
            action, id, value = data.split(":", 2)
            return cls(action, int(id), value, message_id)
        except ValueError:
            raise StaleButton from None


class Chat:
    def __init__(self, store: Store, user_id: int, bot: Bot, channel: Channel) -> None:
        self.store, self.journal = store, store.journal(user_id)
        self.bot: Bot = bot
        self.channel: Channel = channel

    def with_bot(self, bot: Bot) -> "Chat":
        return Chat(self.store, self.journal.user.id, bot, self.channel)

    def words(self, *parts: Any, between: str = " · ") -> str:
        """The parts in the user's language. Those that are None or False are left out."""
        language, today = self.journal.language, self.journal.today
        given = [part for part in parts if part is not None and part is not False]
        return between.join(render(part, language, today) for part in given)

    def listed(self, *parts: Any) -> str:
        return self.words(*parts, between="、" if self.journal.language == "zh" else ", ")

    def button(self, label: Text | str, action: str, id: int = 0, value: object = "") -> Button:
        return Button(label=self.words(label), data=f"{action}:{id}:{value}")

    def say(
        self,
        *lines: Line,
        buttons: Iterable[Sequence[Button | None]] = (),
        about: Iterable[int] = (),
        **reply: Any,
    ) -> None:
        """Queue a reply. `about` names the entries it quotes, so that they can be forgotten."""
        rows = [shown for row in buttons if (shown := [button for button in row if button])]
        text = self.words(*lines, between="\n")
        message = Reply(bot=self.bot, text=text, buttons=rows, **reply)
        quoted = [*about, *filter(None, [message.entry_id])]
        self.later("send", f"send:{self.bot}", quoted, **message.model_dump(exclude_defaults=True))

    def later(self, kind: str, lane: str, about: Iterable[int] = (), **payload: Any) -> None:
        """Queue slow work. It starts once this turn has committed."""
        self.journal.jobs.add(
            Job(
                user_id=self.journal.user.id,
                channel=self.channel,
                lane=lane,
                kind=kind,
                payload={"bot": self.bot, **payload},
                about=list(about),
                queued_at=self.journal.now,
            )
        )

    def entry(self, id: int | None) -> Entry:
        if entry := self.journal.entries.get(id):
            return entry
        raise StaleButton

    def card(self, id: int | None) -> Card:
        if card := self.journal.cards.get(id):
            return card
        raise StaleButton

    def link_to(self, message_id: int | None) -> Link | None:
        if message_id is None:
            return None
        same_message = "bot = ? AND message_id = ?"
        return self.journal.links.first(same_message, self.bot, message_id, order="id DESC")
