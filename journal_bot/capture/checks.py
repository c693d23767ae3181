"""Dates on which the writer asks to come back: "check in 2 weeks", 三个月后回顾."""

from .clauses import Span
from .days import DatePhrase, Kind
from .patterns import Cue, Pattern

_LEAD = (
    r"(?:^|\b(?:and|then|but|so|or) ) *(?:(?:i|we|let's|will|i'll|we'll|should|must|can|please|pls"
    r"|then|also|next|first|gonna|(?:need|plan|going|want|agreed|decided|remind me) to|i'm"
    r"|we're) )*"
)
_CHECK = (
    r"(?:(?:re-?)?(?:check|evaluate|assess)|review|revisit|reconsider|follow[ -]?up|due|retro"
    r"|(?:look|circle|report) back|come back to|(?:look|ask|decide) again|take stock|checkpoint"
    r"|evaluation|look at|(?:ask|remind|ping|nudge) me|remind(?:er)?|check-in)(?:ing)?"
    r"(?: (?:back|in|again|on|about|it|this|that|things|the|my|date|decision|choice|results?"
    r"|progress|outcome|numbers|metrics|data|how (?:it|this|that) \w+))*"
)
_CHINESE_CHECK = (
    "回顾|复盘|回看|复查|评估|验证|检验|跟进|提醒|再问|问我|再说|再决定|看|review|check"
)
CHINESE_LEAD = (
    "^(?:[ 前左右之以后内时再来要得会请]|的时候|[早晚]上|[上下]午|我们?|回来|回头|记得|重新"
    "|做(?:个|一?[次下])?)*"
)

_REQUEST_BEFORE = Pattern(
    rf"{_LEAD}{_CHECK}:? *(?:(?:on|at|by|around|in|before|early|sometime) )*$",
    "check evaluat assess re follow due back again stock look me",
)
_CHINESE_REQUEST_BEFORE = Pattern(
    "(?:(?:回顾|复盘|检查|提醒|评估)(?:时间|日期|日|[定放]在|于)|^(?:回顾|复盘|提醒我?))[:是 ]*$",
    "回顾 复盘 检查 提醒 评估",
)
_REQUEST_AFTER = Cue(
    rf"^ ?(?:(?:i|we|i'll|we'll|will|let's) )*{_CHECK} *$",
    f"{CHINESE_LEAD}(?:{_CHINESE_CHECK}|检查|总结)"
    "(?:[我下看吧 ]|一下|一次|结果|效果|情况|进展|这个决定|这件事)*$",
    "check evaluat assess review revisit follow back",
)
_CHINESE_OPENER = Pattern("(?:我们?|打算|计划|准备|[等到就那请先在 ]|大概|然后)*")
_TRAILER = Pattern(r"(?: (?:or so|please|pls|again|morning|evening|night|at \S+|[ap]m))* *")
_PURPOSE = (" if", " whether", " how", " to see", " and", " when", " with")

# Requests that also say what to look at, and so are more than bookkeeping.
_QUESTION_BEFORE = Pattern(
    rf"{_LEAD}(?:(?:{_CHECK}|see) (?:if|whether|how|where (?:i|we|things))\b"
    r"|(?:revisit|re-?assess|re-?evaluate|reconsider)\b)",
    "if whether how where revisit assess evaluate reconsider",
)
_MEASURE_BEFORE = Pattern(
    rf"{_LEAD}(?:(?:re-?)?(?:check|measure)|retest|evaluate|assess|compare|weigh)"
    r" (?!in\b|into|out\b)",
    "check measure retest evaluate assess compare weigh",
)
_QUESTION_AFTER = Cue(
    r"^ (?:(?:i|we|i'll|we'll|will) )*(?:check|review|see) (?:if|whether|how)",
    f"{CHINESE_LEAD}(?:回顾|复盘|再评估|验证|复查|(?:看|查|检查|对比|评估|问?问我|测|称).{{0,8}}"
    "(?:结果|效果|成效|情况|数据|进展|体检|体重|指标|收益|成绩|变化|表现|反馈|销量|留存|转化"
    r"|有没有|是否|怎么样|如何|(.)不\1))",
    "check review see",
)
_GIVING_TIME = Pattern(
    r"\bgiv(?:e|ing) (?:it|this|myself|him|her|them)(?: another| until| till)? $", "giv"
)
_TRIAL = Cue(r"\bfor (?:the next )?$", "(?:观察|试用?|试行|试试|坚持|[跑做用])个?$", "for")
_THEN_LOOK = Cue(
    rf"^ ?(?:and |then |to |i'll |we'll )+(?:{_CHECK}|see(?: if| how| whether|$)|decide)\b",
    "^(?:然后|之后|到时候?|再)*(?:看看?|再说|回顾|复盘|评估|再决定)(?:效果|结果|情况|吧|$)",
)
_TRAVEL = Pattern(r"\b(?:hotel|airbnb|flight|hostel|room|cabin|check[ -]?out)\b")


def request_span(phrase: DatePhrase) -> Span | None:
    """Where the phrase is part of a bare request to check, that request."""
    if not phrase.may_lie_ahead:
        return None
    start, end = phrase.clause_span
    found = _REQUEST_BEFORE.search(phrase.before) or _CHINESE_REQUEST_BEFORE.search(phrase.before)
    if found and _TRAILER.fullmatch(phrase.after):
        return None if _is_arrival(phrase) else (start + found.start(), end)
    if phrase.is_premise:
        return None
    if _REQUEST_AFTER.search(phrase.after) and (
        phrase.before.strip() in ("on", "at", "by") or _CHINESE_OPENER.fullmatch(phrase.before)
    ):
        return start, end
    return None


def is_check(phrase: DatePhrase) -> bool:
    before = phrase.before
    if request_span(phrase) or _GIVING_TIME.search(before):
        return True
    if phrase.kind is Kind.LENGTH:
        return bool(_TRIAL.search(before) and _THEN_LOOK.search(phrase.after or phrase.next_clause))
    if _REQUEST_BEFORE.search(before):
        return phrase.after.startswith(_PURPOSE) and not _is_arrival(phrase)
    if _QUESTION_AFTER.search(phrase.sequel):
        return not phrase.is_premise
    if phrase.is_whole_clause:
        return bool(_REQUEST_AFTER.search(phrase.sequel))
    # In "see if Tom is free on Friday", Friday is part of the question.
    if _QUESTION_BEFORE.search(before):
        return phrase.kind is Kind.FUTURE or not before.endswith(("free on ", "open on ", "for "))
    return bool(phrase.previous_clause and _MEASURE_BEFORE.search(before) and " for " not in before)


def _is_arrival(phrase: DatePhrase) -> bool:
    checks_in = any(words in phrase.before for words in ("check in", "check-in", "checking in"))
    return checks_in and bool(_TRAVEL.search(phrase.earlier + phrase.later))
