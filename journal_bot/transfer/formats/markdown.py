"""The journal as one Markdown page: a heading for each month and entry, and cards as callouts."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import groupby
from typing import TextIO

from journal_bot.store import Journal
from journal_bot.store.models import Card, Entry
from journal_bot.store.records import Record, oldest_first
from journal_bot.texts import cards as card_texts
from journal_bot.texts import render
from journal_bot.texts import transfer as texts
from journal_bot.texts.recorder import FILE_KINDS
from journal_bot.transfer.formats.native import name_in_archive
from journal_bot.words import clip

# What Markdown or Obsidian would take for a link, an image, HTML, code, a formula or a comment.
# Tags and lists are left to work.
_MARKUP = re.compile(
    r"[\\`*\[\]<$~^|]|(?<!\w)_|_(?!\w)|&(?=#?\w+;)|(?<=[%=])[%=]|#(?![^\s#])|(?<!\S)>"
    r"|^[ \t]{0,8}(?=[-=][-= \t]*$)",
    re.MULTILINE,
)


def write(journal: Journal, out: TextIO, beside_attachments: bool = False) -> None:
    page = _Page(journal, beside_attachments)
    out.write(f"# {page.say(texts.JOURNAL_TITLE)}\n")
    for month, written in groupby(oldest_first(journal), lambda r: f"{r.entry.written_at:%Y-%m}"):
        out.write(f"\n## {month}\n")
        for record in written:
            out.writelines(f"\n{block}\n" for block in page.blocks(record) if block)


class _Page:
    def __init__(self, journal: Journal, beside_attachments: bool) -> None:
        self._zone, self._beside_attachments = journal.zone, beside_attachments
        self.say = partial(render, language=journal.language, today=journal.today)
        self._labels = {
            name: self.say(card_texts.FIELD(label=f"**{self.say(label)}**", value=""))
            for name, label in card_texts.FIELDS.items()
        }

    def blocks(self, record: Record) -> Iterator[str]:
        entry, card, notes, files = record
        title = clip((card and card.decision) or entry.text.strip().partition("\n")[0], 50)
        yield " · ".join(filter(None, [f"### {entry.written_at:%Y-%m-%d}", _text(title)]))
        yield self._facts(entry)
        yield _text(entry.text)
        for file in files:
            kind = _text(self.say(FILE_KINDS[file.kind]))
            link = f"{'!' * (file.kind != 'document')}[{kind}]({name_in_archive(file)})"
            yield link if self._beside_attachments and file.path else kind
        for note in notes:
            asked = _text(" ".join((note.question or "").split()))
            label = " · ".join(filter(None, [f"{note.at.astimezone(self._zone):%Y-%m-%d}", asked]))
            yield f"**{label}**  \n{_text(note.text)}"
        if card:
            yield "> " + "\n".join(self._card(card)).replace("\n", "\n> ")

    def _facts(self, entry: Entry) -> str:
        facts = [
            texts.ENTRY(id=entry.id),
            entry.origin and texts.FORWARDED(name=_text(clip(entry.origin, 100))),
            entry.decided_on != entry.written_at.date()
            and texts.DECIDED(day=f"{entry.decided_on}"),
            entry.confidence is not None and texts.SURE(percent=f"{entry.confidence * 100:.4g}%"),
            entry.due_on and texts.DUE(day=f"{entry.due_on}"),
            entry.outcome and card_texts.OUTCOME_WAS[entry.outcome],
        ]
        tags = "".join(" #" + re.sub(r"[^\w/-]", "-", tag) for tag in entry.tags)
        return f"*{' · '.join(self.say(fact) for fact in facts if fact)}*{tags}"

    def _card(self, card: Card) -> Iterator[str]:
        yield f"[!note] {self.say(texts.CARD_STATES[card.state](id=card.merged_into))}"
        for name in card.shown_fields():
            value = _text(getattr(card, name) or "—").replace("\n", "\n  ")
            if name == "expected" and card.expected and card.hindsight:
                value = self.say(card_texts.IN_HINDSIGHT(value=value))
            if name in card.suggested:
                value = self.say(card_texts.SUGGESTED(value=value))
            yield f"- {self._labels[name]}{value}"


def _text(words: str) -> str:
    """The user's words, to be shown as written."""
    return _MARKUP.sub(_escaped, "\n".join(words.strip().splitlines()))


def _escaped(mark: re.Match[str]) -> str:
    # A line of dashes matches as its indent, and the backslash goes before the first dash.
    return f"\\{mark[0]}" if mark[0].strip() else "\\"
