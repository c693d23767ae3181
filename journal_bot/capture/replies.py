"""Short replies that are nothing but a date or a correction."""

from datetime import date

from .clauses import Span, fold, overwrite
from .date_phrases import date_phrases
from .days import Aim, DatePhrase
from .figures import figures
from .patterns import Pattern
from .tags import find_tags, tag_names

_LONGEST_REPLY = 200
_AROUND_A_DATE = Pattern(
    r"(?:\b(?:until|till|til|for|to|through|on|by|the)\b|[直到至前为止 .!\n]|暂停)*"
)
_NO_DATE = Pattern(
    r"\b(?:(?:no|(?:remove|clear|drop|cancel|forget)(?: the)?)"
    r" (?:due |check |review )?(?:date|reminder|deadline)"
    r"|(?:don't|do not|no need to) (?:remind|ask|check)(?: me)?)\b"
    r"|(?:不用|不要|不必|别|无需|不需要)再?(?:提醒|问|回顾)我?|(?:没有|取消|去掉|删掉|不要|不设)(?:日期|提醒)"
)
_NO_CONFIDENCE = Pattern(
    r"\b(?:no|(?:remove|clear|drop|forget)(?: the)?) (?:confidence|percentage|probability)\b"
    r"|(?:去掉|删掉|取消|不要|不填|清除)(?:把握|信心|概率)"
)
_DECIDED = Pattern(r"decid|decision|\bwas\b|决定|定的")
_CHECK = Pattern(r"check|review|ask|remind|revisit|due|问|提醒|回顾|复盘|看")
_DENIAL = Pattern(r"(?:\bnot|\binstead of|不是) ?(?:on |in )?$")
_FILLER = Pattern(
    r"(?:\b(?:actually|no|nope|sorry|oops|oh|wait|ok|i|i'm|i'd|am|meant?|say|make|change|set|move"
    r"|it|it's|that|this|to|the|is|was|should|be|more like|about|around|maybe|only|rather|instead"
    r"|of|not|please|pls|and|but|on|in|at|by|me|back|again|sure|confident|certain|confidence|chance"
    r"|likely|check|review|ask|remind|revisit|due|date|decided|decision|tag|tags|add|as"
    r"|made(?= (?:it )?(?:on|yes|last))|correction|let's|thanks)\b"
    r"|其实|应该|不对|不是|抱歉|说错|改|换|成|为|到|是|有|我|的|吧|了|请|再|问|提醒|回顾|复盘|看|结果|把握|信心"
    r"|概率|大概|左右|决定|定|做|日期|时间|加上?|个|标签|一下|还|只|这|[ ,.;:!=~*|\n-])*+"
)


def read_date(text: str, today: date) -> date | None:
    """The day named by a text that is only a future date or a length of time."""
    if len(text) > _LONGEST_REPLY:
        return None
    folded = fold(text).strip()
    phrases = date_phrases(folded)
    if len(phrases) != 1:
        return None
    phrase = phrases[0]
    if not _AROUND_A_DATE.fullmatch(overwrite(folded, [(phrase.start, phrase.end)], " ")):
        return None
    return phrase.day(today, Aim.NEXT)


def read_correction(text: str, today: date) -> dict[str, object] | None:
    """The fields of a `Reading` that a reply changes, if it does nothing else.

    None as a value clears the field; "tags" holds the tags to add.
    """
    if len(text) > _LONGEST_REPLY:
        return None
    tags = find_tags(text)
    folded = overwrite(fold(text), (span for _, span in tags), "|")
    changes: list[tuple[str, object]] = [("tags", tag_names(tags))] if tags else []
    used: list[Span] = []
    for field, pattern in (("due_on", _NO_DATE), ("confidence", _NO_CONFIDENCE)):
        for found in pattern.finditer(folded):
            changes.append((field, None))
            used.append(found.span())
    for figure in figures(folded):
        if figure.value is not None and not figure.may_be_date:
            used.append((figure.start, figure.end))
            if not _DENIAL.search(figure.before):
                changes.append(("confidence", figure.value))
    for phrase in date_phrases(overwrite(folded, used, "|")):
        used.append((phrase.start, phrase.end))
        if not _DENIAL.search(phrase.before):
            field, day = _corrected_day(phrase, today)
            if day is None:
                return None
            changes.append((field, day))
    fields = dict(changes)
    if len(fields) != len(changes) or not _FILLER.fullmatch(overwrite(folded, used, " ")):
        return None
    return fields or None


def _corrected_day(phrase: DatePhrase, today: date) -> tuple[str, date | None]:
    # In "decided Monday and check Friday", each date goes with the words nearest to it.
    before = phrase.before.rpartition(" and ")[2]
    clause = before + " " + phrase.after.partition(" and ")[0]
    coming = phrase.day(today, Aim.NEXT)
    if _CHECK.search(before) or (_CHECK.search(clause) and not _DECIDED.search(before)):
        return "due_on", coming
    if _DECIDED.search(clause) or coming is None or (clause.isspace() and coming == today):
        return "decided_on", phrase.day(today, Aim.PAST)
    return "due_on", coming
