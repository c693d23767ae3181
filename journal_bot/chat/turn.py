"""One turn of a conversation. All that it writes, says and queues commits together."""

from collections.abc import Iterable, Sequence
from copy import copy
from typing import Any, Self, TypedDict, Unpack

from journal_bot.chat.frontend import Channel
from journal_bot.reading.reading import Reading
from journal_bot.store import Store
from journal_bot.store.messages import Button, Prompt, Reply
from journal_bot.store.models import (
    ANY_ENTRY,
    REPLY_JOB,
    Bot,
    Card,
    Entry,
    FileKind,
    Job,
    Link,
)
from journal_bot.texts import Text, render

_CHOICES_KEPT = 30
Line = Text | str | None
Buttons = Iterable[Sequence[Button | None]]


class StaleButton(Exception):
    """What a button was for is gone, has moved on, or was never this user's."""


class Extras(TypedDict, total=False):
    """The rest of a `Reply`."""

    headings: list[str]
    entry_id: int | None
    note_id: int | None
    file: str | None
    file_kind: FileKind | None
    temporary_file: bool


class Chat:
    def __init__(self, store: Store, user_id: int, bot: Bot, channel: Channel) -> None:
        self.store, self.journal, self.channel = store, store.journal(user_id), channel
        self.bot: Bot = bot
        self.thread: int | None = None
        self.reading = Reading()  # of the words after a command
        self.has_read: int | None = None  # the entry that a job has just read, as far as it can
        self.tapped: int | None = None  # the message whose button this turn answers

    def with_bot(self, bot: Bot) -> Self:
        other = copy(self)
        other.bot, other.thread = bot, self.thread if bot == self.bot else None
        return other

    def words(self, *parts: Any, between: str = " · ") -> str:
        """The parts in the user's language. Those that are None or False are left out."""
        language, today = self.journal.language, self.journal.today
        given = [part for part in parts if part is not None and part is not False]
        return between.join(render(part, language, today) for part in given)

    def listed(self, *parts: Any) -> str:
        return self.words(*parts, between="、" if self.journal.language == "zh" else ", ")

    def say(self, *lines: Line, buttons: Buttons = (), **extras: Unpack[Extras]) -> None:
        self._send(self._reply(lines, buttons, extras))

    def replace(self, *lines: Line, buttons: Buttons = (), **extras: Unpack[Extras]) -> None:
        """Say it in place of the message that was tapped, if one was."""
        self._send(self._reply(lines, buttons, extras).model_copy(update={"replaces": self.tapped}))

    def _reply(self, lines: Sequence[Line], buttons: Buttons, extras: Extras) -> Reply:
        rows = [shown for row in buttons if (shown := [button for button in row if button])]
        return Reply(
            bot=self.bot,
            text=self.words(*lines, between="\n"),
            buttons=rows,
            thread=self.thread,
            **extras,
        )

    def _send(self, reply: Reply) -> None:
        self._offer(reply)
        # A chart, a report or an export was made elsewhere, from the whole journal.
        about = {ANY_ENTRY} if reply.temporary_file else self.journal.seen
        payload = {"reply": reply.model_dump(exclude_defaults=True)}
        self.queue(REPLY_JOB, f"{REPLY_JOB}:{self.bot}", payload, sorted(about), reply.file)

    def _offer(self, reply: Reply) -> None:
        """Remember its buttons and its question, for `choices`."""
        buttons = (button for row in reply.buttons for button in row)
        offered = [button.choice for button in buttons if button.choice]
        if not (offered or reply.note_id):
            return
        prompts, now = self.journal.prompts, self.journal.now
        for choice in offered:
            choice.entry_id = reply.entry_id
        prompt = prompts.first(bot=self.bot) or prompts.add(Prompt(bot=self.bot, at=now))
        latest = [*prompt.choices, *offered][-_CHOICES_KEPT:]
        prompts.update(prompt, at=now, choices=latest, note_id=reply.note_id or prompt.note_id)

    def queue(
        self,
        kind: str,
        lane: str,
        payload: dict[str, Any],
        about: Sequence[int] = (),
        file: str | None = None,
    ) -> None:
        self.journal.jobs.add(
            Job(
                user_id=self.journal.user.id,
                channel=self.channel.name,
                bot=self.bot,
                thread=self.thread,
                language=self.journal.spoken,
                lane=lane,
                kind=kind,
                payload=payload,
                about=list(about),
                file=file,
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
        return self.journal.links.last(bot=self.bot, message_id=message_id) if message_id else None
