"""Markdown notes, one a day, dated by their names or their front matter."""

import re
from collections import Counter
from contextlib import suppress
from typing import Any, NamedTuple

import yaml

from journal_bot.texts import transfer as texts
from journal_bot.transfer.dates import Dates, is_date
from journal_bot.transfer.items import Item, Options, Parsed, UnknownFormat, refuse_too_many
from journal_bot.transfer.source import Member, Source

_FRONT_MATTER = re.compile(r"\s*---[ \t]*\n(.{0,10000}?\n)??(?:---|\.\.\.)[ \t]*(?:\n|\Z)", re.S)
_YEAR_FIRST = re.compile(
    r"(?<!\d)((?:19|20)\d\d)(?:[-_./年](\d\d?)[-_./月](\d\d?)|(\d\d)(\d\d))(?!\d)"
)
_YEAR_LAST = re.compile(r"(?<!\d)\d\d?([-.])\d\d?\1\d{4}(?!\d)")
_TEMPLATE_FILE = re.compile("template|模板", re.IGNORECASE)
_EMPTY_BULLET = re.compile(r"^[ \t]*(?:[-*+>]|\d+\.)(?: \[ ?\])?[ \t]*(?:\n|\Z)", re.MULTILINE)
# A heading of a section, a rule, a label with nothing after it, or a placeholder.
_SCAFFOLD = re.compile(r"#{2,6} .*|[-*_ ]*|.{1,40}[:：]\**|(?:# )?(?:\{\{.*\}\}|<%.*%>)|<!--.*-->")
_PROMPT = re.compile(r"# .*|.*[?？][*_]*")


class _Note(NamedTuple):
    name: str
    day: str | None
    body: str
    tags: list[str]


def is_markdown(member: Member) -> bool:
    return member.name.suffix.lower() in (".md", ".markdown")


def read(source: Source, options: Options) -> Parsed:
    members = list(filter(is_markdown, source.members))
    refuse_too_many(len(members))
    notes = list(map(_note, members, source.texts(members)))
    if not any(note.day for note in notes):
        raise UnknownFormat(
            "No note here has a date. Name each by its day, as 2024-03-25.md, "
            'or give it a "date" in its front matter.'
        )
    dates = Dates((note.day or "" for note in notes), options.date_order)
    template, found = _template(notes), Parsed(texts.DAILY_NOTES)
    for note in notes:
        text = _EMPTY_BULLET.sub("", _without_date_heading(note.body))
        if not note.day:
            found.skip("undated")
        elif all(line in template or _SCAFFOLD.fullmatch(line) for line in _lines(text)):
            found.skip("template" if note.body else "empty")
        else:
            found.add(Item(text, dates.read(note.day, repr(note.name)), tags=note.tags))
    return found


def _note(member: Member, text: str) -> _Note:
    properties: dict[str, Any] = {}
    if front := _FRONT_MATTER.match(text):
        # What is not a mapping lies between two rules, and stays part of the text.
        with suppress(yaml.YAMLError, RecursionError):
            if isinstance(parsed := yaml.load(front[1] or "{}", yaml.BaseLoader), dict):
                properties, text = {k.lower(): v for k, v in parsed.items()}, text[front.end() :]
    stated = (properties.get(name) for name in ("date", "created", "日期"))
    day = _day_in_name(member) or next(
        (d for d in stated if isinstance(d, str) and is_date(d)), None
    )
    tags = properties.get("tags", [])
    names = re.split(r"[,，\s]+", tags) if isinstance(tags, str) else tags
    return _Note(str(member.name), day, text.strip(), [n for n in names if isinstance(n, str)])


def _day_in_name(member: Member) -> str | None:
    name = member.name.stem
    if year_last := _YEAR_LAST.search(name):
        return year_last[0]
    # A name of one or two figures is the day in a path such as 2024/03/25.md.
    if year_first := _YEAR_FIRST.search(str(member.name) if len(name) <= 2 else name):
        return "-".join(filter(None, year_first.groups()))
    return name if not name.isdigit() and is_date(name) else None


def _template(notes: list[_Note]) -> set[str]:
    """The lines of any template among the notes, and the prompts that most notes repeat."""
    templates = [note for note in notes if not note.day and _TEMPLATE_FILE.search(note.name)]
    prompts = Counter(line for n in notes for line in _lines(n.body) if _PROMPT.fullmatch(line))
    repeated = {line for line, count in prompts.items() if count > max(2, len(notes) // 2)}
    return repeated.union(*(_lines(note.body) for note in templates))


def _lines(text: str) -> set[str]:
    return set(map(str.strip, text.split("\n")))


def _without_date_heading(body: str) -> str:
    first, _, rest = body.partition("\n")
    return rest if first.startswith("# ") and is_date(first[2:]) else body
