"""`.jsonl`: one saved card a line, with the entry that it came from."""

import json
from typing import TextIO

from pydantic import ConfigDict

from journal_bot.store import Journal
from journal_bot.store.models import MAX_ENTRY_LENGTH, CardFields
from journal_bot.store.records import records
from journal_bot.texts import Text
from journal_bot.texts import import_faults as faults
from journal_bot.texts import transfer as texts
from journal_bot.transfer.dates import Dates
from journal_bot.transfer.items import (
    ImportFault,
    Item,
    Options,
    Parsed,
    refuse_too_many,
    validated,
)


class _Line(CardFields):
    model_config = ConfigDict(
        coerce_numbers_to_str=True, str_strip_whitespace=True, str_max_length=MAX_ENTRY_LENGTH
    )

    written_at: str | None = None


def read(text: str, options: Options) -> Parsed:
    # Not `splitlines`, which also cuts at characters that JSON allows inside a string.
    lines = [(n, line) for n, line in enumerate(text.split("\n"), 1) if line.strip()]
    refuse_too_many(len(lines))
    records = [(where := faults.LINE(n=n), *_record(line, where)) for n, line in lines]
    dates = Dates((line.written_at or "" for _, _, line in records), options.date_order)
    found = Parsed(texts.CARD_LINES)
    for where, entry, line in records:
        fields = {name: value or None for name, value in line.fields().items()}
        at = dates.read(line.written_at, where) if line.written_at else None
        found.add(
            Item(
                # The entry of a voice note that was never written out has no words of its own.
                entry.strip() or next(filter(None, [line.decision, *fields.values()]), ""),
                at,
                key=None if at else json.dumps([entry, fields]),
                card=CardFields(**fields) if any(fields.values()) else None,
            )
        )
    return found


def _record(line: str, where: Text) -> tuple[str, _Line]:
    try:
        record = json.loads(line)
    except (ValueError, RecursionError):
        raise ImportFault(faults.NOT_A_CARD(where=where)) from None
    card = validated(_Line, record, where)
    if not isinstance(entry := record.get("entry"), str):
        raise ImportFault(faults.NO_ENTRY(where=where))
    return entry, card


def write(journal: Journal, out: TextIO) -> None:
    saved = set(journal.cards.ids(state="saved"))
    ids = [id for id in journal.entries.ids_oldest_first() if id in saved]
    for entry, card, _, _ in records(journal, ids):
        if card:
            line = {
                "entry": entry.text,
                **card.fields(),
                "written_at": entry.written_at.isoformat(),
            }
            out.write(json.dumps(line, ensure_ascii=False) + "\n")
