"""An entry with its notes and its card, as search sees it."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass

from sqlite_utils import Database

from journal_bot.cards.catalogue import pattern_named
from journal_bot.store.models import CARD_FIELDS

PASSAGE_BYTES = 400  # about ninety tokens, in English or Chinese
_SENTENCE = re.compile(r".{1,120}?(?:[.!?;]\s|[。！？；\n]|$)|.{1,120}\s|.{1,120}", re.DOTALL)

_SELECT = f"""
SELECT e.id, e.text, e.tags, c.situations,
    (SELECT json_group_array(text) FROM notes WHERE entry_id = e.id AND text != ''),
    c.state = 'merged' OR c.reminds,
    {", ".join(f"c.{name}" for name in CARD_FIELDS)}
FROM entries e LEFT JOIN cards c ON c.id = e.id
WHERE e.id IN (SELECT value FROM json_each(?)) AND e.status != 'question'
"""


@dataclass(frozen=True)
class Document:
    id: int
    entry: str
    card: dict[str, str]  # only the fields that are filled
    notes: Sequence[str] = ()
    situations: Sequence[str] = ()
    tags: Sequence[str] = ()
    teaches: bool = False  # its card reminds, or was merged into another

    @property
    def pattern(self) -> str | None:
        """Its key, if the card names one of the catalogue."""
        label = pattern_named(self.card.get("pattern", ""))
        return label.key if label else None

    @property
    def views(self) -> list[str]:
        """As it is embedded: the entry, what happened, and what it taught. Any may be empty."""
        advice = ("lesson", "action") if self.pattern else ("pattern", "lesson", "action")
        joined = (
            " ".join(_as_sentence(self.card[name]) for name in group if name in self.card)
            for group in (("scene", "decision", "expected", "actual"), advice)
        )
        return [self.entry, *joined]

    @property
    def advice_alone(self) -> "Document":
        kept = self.card.keys() & {"pattern", "lesson", "action"}
        return Document(self.id, "", {name: self.card[name] for name in kept})

    @property
    def text(self) -> str:
        tags = " ".join(self.tags)
        return "\n".join([self.entry, *self.notes, *self.card.values(), *self.situations, tags])


def _as_sentence(text: str) -> str:
    return text if text.endswith(tuple(".!?。！？")) else f"{text}."


def read_documents(db: Database, ids: Sequence[int]) -> list[Document]:
    """Those of the entries that exist and are searched."""
    rows = db.execute(_SELECT, [json.dumps(list(ids))]).fetchall()
    return [
        Document(
            id=id,
            entry=text,
            card={name: value for name, value in zip(CARD_FIELDS, fields, strict=True) if value},
            notes=json.loads(notes),
            situations=json.loads(situations or "[]"),
            tags=json.loads(tags),
            teaches=bool(teaches),
        )
        for id, text, tags, situations, notes, teaches, *fields in rows
    ]


def count_documents(db: Database, user_id: int) -> tuple[int, int]:
    """How many of a user's entries are searched, and how many of their cards remind."""
    entries, lessons = db.execute(
        "SELECT (SELECT count(*) FROM entries WHERE user_id = ?1 AND status != 'question'),"
        " (SELECT count(*) FROM cards c WHERE user_id = ?1 AND c.reminds)",
        [user_id],
    ).fetchone()
    return entries, lessons


def passages(text: str, size: int) -> list[str]:
    """The text in runs of whole sentences, of about `size` bytes, unless it is one passage."""
    if len(text.encode()) <= PASSAGE_BYTES:
        size = PASSAGE_BYTES
    found = [""]
    for sentence in _SENTENCE.findall(text):
        if len((found[-1] + sentence).encode()) > size:
            found.append("")
        found[-1] += sentence
    return [passage.strip() for passage in found if passage.strip()]
