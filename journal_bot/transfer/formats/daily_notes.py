"""A folder of dated notes, an entry each. Any jrnl files among them are read as jrnl."""

import re
from collections import Counter
from contextlib import suppress
from typing import Any

from journal_bot.store.models import CARD_FIELDS
from journal_bot.texts import import_faults as faults
from journal_bot.texts import transfer as texts
from journal_bot.transfer.dates import Dates, is_date
from journal_bot.transfer.formats import jrnl, notes
from journal_bot.transfer.formats.notes import NoteFile
from journal_bot.transfer.items import Item, Options, Parsed, UnknownFormat, listed, refuse_too_many
from journal_bot.transfer.sheets import plain_name
from journal_bot.transfer.source import Member, Source

MARKED_UP = (".md", ".markdown", ".org")
SUFFIXES = (*MARKED_UP, ".txt", ".journal", ".jrnl")

_TEMPLATE_FILE = re.compile("template|模板", re.IGNORECASE)
_EMPTY_BULLET = re.compile(r"^[ \t]*(?:[-*+>]|\d+\.)(?: \[ ?\])?[ \t]*(?:\n|\Z)", re.MULTILINE)
_UNFILLED_HEADING = re.compile(r"^(#{2,6} .*)\n\n?(?:[-*+]|1\.)(?: \[ ?\])? *$", re.MULTILINE)
# A rule, a short label with nothing after it, or a placeholder.
_SCAFFOLD = re.compile(r"[-*_ ]*|.{1,20}[:：]\**|(?:# )?(?:\{\{.*\}\}|<%.*%>)|<!--.*-->")
_SECTION = re.compile(r"#{2,6} .*|.{1,40}[:：]\**")
_PROMPT = re.compile(r"# .*|.*[?？][*_]*")

# Properties by their names. The rest are an app's own, and the summary names them.
_CONFIDENCE = re.compile("confidence|probability|certainty|把握|信心|概率")
_REVIEW_DAY = re.compile("review(?!ed)|revisit|due|check|resolveby|复盘|回看|回顾")
_OWN_WORDS = re.compile(
    "|".join([*CARD_FIELDS, _CONFIDENCE.pattern, _REVIEW_DAY.pattern])
    + "|title|summary|description|context|option|reason|outcome|标题|决定|决策|理由|预期|结果"
)


def read(source: Source, members: list[Member], options: Options) -> Parsed:
    refuse_too_many(len(members))
    journals, files = {}, []
    for member, text in zip(members, source.texts(members), strict=True):
        note = notes.read(member, text)
        # A dated note is no journal for having a pasted stamp further down.
        is_plain = member.name.suffix.lower() not in MARKED_UP
        if is_plain and jrnl.recognises_text(text, at_once=bool(note.day)):
            journals[note.name] = text
        else:
            files.append(note)
    if not journals and not any(note.day for note in files):
        raise UnknownFormat(faults.NO_DATED_NOTE)
    found = jrnl.read_texts(journals, options)
    if any(note.day for note in files):
        found.format = texts.DAILY_NOTES
        if journals:
            found.remarks.append(texts.READ_AS_JRNL(names=listed(journals)))
    if undated := [note.name for note in files if not note.day]:
        found.remarks.append(texts.NO_DATE_IN(names=listed(undated)))
    _add(files, found, options)
    return found


def _add(files: list[NoteFile], found: Parsed, options: Options) -> None:
    reviews = (v for n in files for k, v in n.properties.items() if _REVIEW_DAY.match(k.lower()))
    dates = Dates([*(note.day or "" for note in files), *reviews], options.date_order)
    template, left_out = _template(files), set[str]()
    for note in files:
        if not note.day:
            found.skip("undated")
            continue
        own = {k: v for k, v in note.properties.items() if v and _OWN_WORDS.search(plain_name(k))}
        left_out |= {k for k, v in note.properties.items() if v} - own.keys()
        body = _EMPTY_BULLET.sub("", _without_date_heading(note.body))
        lines = _heading(note.title, own, body, template)
        written = _lines(body) - template - set(_UNFILLED_HEADING.findall(note.body))
        is_blank = all(map(_SCAFFOLD.fullmatch, written))
        if is_blank and not lines:
            found.skip("template" if note.body else "empty")
            continue
        at = dates.read(note.day, repr(note.name))
        # Known by its body, so that renaming a note does not make another entry of it.
        key = None if is_blank else Item(body, at).identity
        text = "\n".join(lines if is_blank else [*lines, body])
        found.add(Item(text, at, key, note.tags, _known(own, dates, repr(note.name))))
    if names := sorted(name for name in left_out if plain_name(name) not in notes.DATE_NAMES):
        found.remarks.append(texts.PROPERTIES_LEFT_OUT(names=listed(names)))


def _heading(name: str, properties: dict[str, str], body: str, template: set[str]) -> list[str]:
    """What the note says outside its body. A title is not said twice."""
    titles = [name, *(value for key, value in properties.items() if key.lower() == "title")]
    lines = [f"{key}: {value}" for key, value in properties.items() if key.lower() != "title"]
    lines = [line for line in lines if line not in template]
    for title in reversed(titles):
        said = _words(" ".join([*lines, body[:300].lstrip().partition("\n")[0]]))
        if title and title not in template and _words(title) not in said and not is_date(title):
            lines.insert(0, title)
    return lines


def _words(text: str) -> str:
    return " ".join(["", *re.findall(r"[^\W\d_]+", text.casefold()), ""])


def _known(properties: dict[str, str], dates: Dates, where: str) -> dict[str, Any]:
    known: dict[str, Any] = {}
    for name, value in properties.items():
        if _REVIEW_DAY.match(plain_name(name)) and is_date(day := value.strip("[]<>")):
            known["due_on"] = dates.read(day, where).date()
        elif _CONFIDENCE.match(plain_name(name)):
            with suppress(ValueError):
                number = float(value.rstrip("%％ ").replace(",", "."))
                # A bare 7 may be out of 10 or of 100, so it stays words.
                if (value.endswith(("%", "％")) or number > 10) and 0 <= number <= 100:
                    known["confidence"] = round(number / 100, 6)
                elif 0 < number < 1:
                    known["confidence"] = number
    return known


def _template(files: list[NoteFile]) -> set[str]:
    """The lines of any template, sections that recur, and prompts or titles of most notes."""
    most, template = max(2, len(files) // 2), set[str]()
    for note in files:
        if not note.day and _TEMPLATE_FILE.search(note.name):
            template |= _lines(note.body) | {f"{k}: {v}" for k, v in note.properties.items()}
    headings = Counter(line for n in files for line in _lines(n.body) if _is_heading(line))
    template |= {
        line for line, n in headings.items() if n > most or (n > 1 and _SECTION.fullmatch(line))
    }
    return template | {t for t, n in Counter(note.title for note in files).items() if n > most}


def _is_heading(line: str) -> bool:
    return bool(_SECTION.fullmatch(line) or _PROMPT.fullmatch(line))


def _lines(text: str) -> set[str]:
    return set(map(str.strip, text.split("\n")))


def _without_date_heading(body: str) -> str:
    first, _, rest = body.partition("\n")
    return rest if first.startswith("# ") and is_date(first[2:]) else body
