"""One note in Markdown, plain text or Org: its day, its title, its properties and its body."""

import re
from contextlib import suppress
from typing import Any, NamedTuple

import yaml

from journal_bot.transfer.dates import is_date
from journal_bot.transfer.sheets import plain_name
from journal_bot.transfer.source import Member

DATE_NAMES = ("date", "created", "createdat", "datecreated", "decided", "decisiondate", "日期")

_FRONT_MATTER = re.compile(r"\s*---[ \t]*\n(.{0,10000}?\n)??(?:---|\.\.\.)[ \t]*(?:\n|\Z)", re.S)
_ORG_HEADER = re.compile(r"(?:(?:#\+(?!(?i:begin))\w+|:\w+):.*(?:\n|\Z)){1,50}")
_ORG_PROPERTY = re.compile(r"^(?:#\+(?:file)?|:)(\w+):(.*)", re.M | re.I)
_YEAR_FIRST = re.compile(
    r"(?<!\d)((?:19|20)\d\d)(?:[-_./年](\d\d?)[-_./月](\d\d?)|(\d\d)(\d\d))(?!\d)日?"
)
_YEAR_LAST = re.compile(r"(?<!\d)\d\d?([-.])\d\d?\1\d{4}(?!\d)")
_WEEKDAY = re.compile(
    r"^(?:(?:mon|tues|wednes|thurs|fri|satur|sun)day|mon|tue|wed|thu|fri|sat|sun"
    r"|(?:星期|周)[一二三四五六日天])(?=[\W_]*$| - |[,_])",
    re.IGNORECASE,
)
_GAPS = " -–—_.,，()[]"
_DATED_WITHIN_LINES = 15
_LABEL_END = re.compile(r"[:：|]+")
_MARKS = " \t#*_-+>|[]<"


class NoteFile(NamedTuple):
    name: str
    day: str | None
    title: str  # from the file's name
    properties: dict[str, str]
    tags: list[str]
    body: str


def read(member: Member, text: str) -> NoteFile:
    stated, body = (_org_header if member.name.suffix.lower() == ".org" else _front_matter)(text)
    tags: Any = next(
        (stated.pop(name) for name in list(stated) if name.lower() in ("tags", "tag")), []
    )
    tags = re.split(r"[,，:\s]+", tags) if isinstance(tags, str) else _strings(tags)
    properties = {name: ", ".join(_strings(value)) for name, value in stated.items()}
    by_name = {plain_name(name): value.strip(_MARKS) for name, value in properties.items()}
    day, title = _in_name(member)
    day = day or next(filter(is_date, (by_name.get(name, "") for name in DATE_NAMES)), None)
    return NoteFile(str(member.name), day or _in_body(body), title, properties, tags, body.strip())


def _org_header(text: str) -> tuple[dict[str, Any], str]:
    header = _ORG_HEADER.match(text)
    return (dict(_ORG_PROPERTY.findall(header[0])), text[header.end() :]) if header else ({}, text)


def _front_matter(text: str) -> tuple[dict[str, Any], str]:
    if front := _FRONT_MATTER.match(text):
        # What is not a mapping lies between two rules, and stays part of the text.
        with suppress(yaml.YAMLError, RecursionError):
            # So does one with aliases, by which a few lines can stand for gigabytes.
            aliases = any(isinstance(e, yaml.AliasEvent) for e in yaml.parse(front[1] or ""))
            parsed = not aliases and yaml.load(front[1] or "{}", yaml.BaseLoader)
            if isinstance(parsed, dict):
                return parsed, text[front.end() :]
    return {}, text


def _strings(value: Any) -> list[str]:
    if isinstance(value, dict):
        return [f"{name}: {', '.join(_strings(inner))}" for name, inner in value.items()]
    if isinstance(value, list):
        return [text for inner in value for text in _strings(inner)]
    return [value.strip()]


def _in_name(member: Member) -> tuple[str | None, str]:
    """The day and the title."""
    name = member.name.stem
    # A name of one or two figures is the day in a path such as 2024/03/25.md.
    if len(name) <= 2 and (in_path := _YEAR_FIRST.search(str(member.name))):
        return "-".join(filter(None, in_path.groups())), ""
    if found := _YEAR_LAST.search(name):
        day = found[0]
    elif found := _YEAR_FIRST.search(name):
        day = "-".join(filter(None, found.groups()))
    else:
        return (name, "") if not name.isdigit() and is_date(name) else (None, _title(name))
    sides = name[: found.start()], name[found.end() :]
    return day, " ".join(filter(None, map(_title, sides)))


def _title(words: str) -> str:
    title = _WEEKDAY.sub("", words.lstrip(_GAPS)).lstrip(_GAPS).rstrip(" -_([,")
    if " " not in title:  # a slug
        title = re.sub("[-_]+", " ", title).strip()
    # Figures alone are a time of day, or a copy's number.
    return title if re.search(r"[^\W\d_T]", title) else ""


def _in_body(body: str) -> str | None:
    """A date that is labelled as the note's own, or that stands alone at its top."""
    lines = [line for line in body[:4000].split("\n") if line.strip()][:_DATED_WITHIN_LINES]
    expected = True
    for number, line in enumerate(lines):
        label, *value = _LABEL_END.split(line.strip(_MARKS), 1)
        labelled = plain_name(label) in DATE_NAMES
        day = ("".join(value) if labelled else line).strip(_MARKS)
        if (labelled or expected) and not day.isdigit() and is_date(day):
            return day
        expected = (labelled and not day) or (number == 0 and line.startswith("# "))
    return None
