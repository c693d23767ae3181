"""All that the conversations know of a front end."""

from dataclasses import dataclass
from typing import Protocol

from journal_bot.store.messages import Reply
from journal_bot.store.models import Bot, User


@dataclass(frozen=True)
class Channel:
    """What a front end can do."""

    name: str
    two_chats: bool = False  # each bot has a chat of its own, which a link opens
    reaches_out: bool = False  # it can write to someone who is away, perhaps in another zone
    replies: bool = False  # a message can be edited and replied to
    pictures: bool = False
    largest_file: int | None = None  # None where files are not sent, but left in place and named
    longest_message: int | None = None  # its apps cut a longer paste into several messages
    most_buttons: int | None = None


class FrontEnd(Protocol):
    channel: Channel

    async def send(self, user: User, reply: Reply, job_id: int) -> list[int]:
        """Deliver a reply. Returns the ids of the new messages, where messages have ids."""

    async def show_typing(self, user: User, bot: Bot) -> None: ...

    async def download(self, bot: Bot, file_id: str) -> bytes: ...


class TryLater(Exception):
    """The outside world is busy or away. The job waits, however long, and keeps its place."""

    def __init__(self, seconds: float | None = None) -> None:
        self.seconds = seconds


class Refused(Exception):
    """Refused for good, so trying again would only hold up what is behind it."""


class NeverStarted(Refused):
    """The user has not pressed Start on this bot."""
