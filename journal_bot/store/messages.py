"""What passes between a front end and the conversations. Both ways, it is stored first."""

from datetime import datetime
from typing import Annotated, Literal, NamedTuple, Self

from pydantic import BaseModel, Field

from journal_bot.reading.reading import Reading, Says
from journal_bot.store.models import REQUIRED, STORED_AS_JSON, Bot, FileKind, Language, Row


class SentFile(NamedTuple):
    kind: FileKind
    id: str | None
    name: str | None


class Incoming(BaseModel):
    """Something a user did: wrote, edited, sent a file or tapped a button."""

    bot: Bot
    at: datetime
    text: str = ""
    button: str | None = None
    message_id: int | None = None  # for a tap, the message that carries the button
    reply_to: int | None = None
    follows: int | None = None  # the message just above it in the chat, whoever wrote that
    thread: int | None = None  # where a chat has several; replies go to the same one
    edited: bool = False
    file_kind: FileKind | None = None
    file_id: str | None = None
    file_name: str | None = None
    more_files: list[SentFile] = []  # a rich message can have several
    album: str | None = None
    origin: str | None = None
    cannot_keep: Literal["kind", "size"] | None = None  # its caption is kept all the same
    app_language: Language | None = None
    reading: Reading = Field(default_factory=Reading, exclude=True)  # given after it is stored

    @property
    def files(self) -> list[SentFile]:
        first = [SentFile(self.file_kind, self.file_id, self.file_name)] if self.file_kind else []
        return first + self.more_files

    @property
    def command(self) -> tuple[str, str] | None:
        """`/recall movers` as ("recall", "movers"). A path such as /etc/hosts is just text."""
        first, *rest = self.text.split(maxsplit=1) or [""]
        name = first[1:].partition("@")[0]
        if self.origin or self.file_kind or not first.startswith("/"):
            return None
        return (name.lower(), "".join(rest)) if name.isascii() and name.isidentifier() else None


class Received(Row):
    """A message in the inbox. Once it is handled only its key stays, to tell a repeat by."""

    user_id: int = REQUIRED
    key: str = REQUIRED
    received_at: datetime = REQUIRED
    message: Annotated[Incoming | None, STORED_AS_JSON] = None
    failed: bool = False


class Offer(BaseModel):
    """A button, as what typed words are matched with. It holds none of the user's."""

    data: str
    labels: list[str] = []  # in both languages, in lower case
    says: list[Says] = []
    takes_day: bool = False  # its last argument is a day, which a typed one replaces
    entry_id: int | None = None


class Prompt(Row):
    """What one bot has offered or asked since the user last spoke to it."""

    bot: Bot = REQUIRED
    at: datetime = REQUIRED
    choices: Annotated[list[Offer], STORED_AS_JSON] = Field(default_factory=list)
    note_id: int | None = None


class Button(BaseModel):
    label: str
    data: str
    choice: Offer | None = Field(None, exclude=True)

    def meaning(self, *says: Says) -> Self:
        """Words that say this press it too."""
        if self.choice:
            self.choice.says = list(says)
        return self


class Reply(BaseModel):
    """Plain text. A front end adds whatever markup it has, so no user's text can become any."""

    bot: Bot
    text: str
    buttons: list[list[Button]] = []
    headings: list[str] = []  # stressed where a line starts with one
    entry_id: int | None = None  # a reply to this message adds to that entry
    note_id: int | None = None  # or answers that question
    replaces: int | None = None
    thread: int | None = None
    file: str | None = None  # under the data directory; `text` is its caption
    file_kind: FileKind | None = None
    temporary_file: bool = False  # removed once it is sent
