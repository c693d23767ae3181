"""Which date in a message says when to come back to it."""

from datetime import date

from .clauses import Span
from .days import Aim, DatePhrase, Kind
from .patterns import Cue, Pattern

_LEAD = (
    r"(?:^|\b(?:and|then|but|so) ) *(?:(?:i|we|let's|will|i'll|we'll|should|must|can|please|pls"
    r"|then|also|next|(?:need|plan|going|want|remind me) to|i'm|we're) )*"
)
_CHECK = (
    r"(?:(?:re-?)?(?:check|evaluate|assess|view)|review|revisit|reconsider|follow[ -]?up|due"
    r"|(?:look|come|circle|report) back|look again|take stock|(?:ask|remind|ping|nudge) me|ask"
    r"|remind(?:er)?|check-in|checkpoint|retro)(?:ing)?"
)
_OUTCOME = (
    r"(?: (?:back|in|again|on|about|to|at|it|this|that|things|the|my|date|decision|choice|results?"
    r"|progress|outcome|numbers|metrics|how (?:it|this|that) \w+))*"
)
_LINK = r":? *(?:(?:on|at|by|around|in|before|early|sometime) )*$"
_CHINESE_LEAD = r"^ ?(?:[前左右之以后内]|的时候|时|[早晚]上|[上下]午|我们?|再|来|回来|回头|要|得|会|记得|请|做个?)* ?"
_CHINESE_CHECK = (
    "回顾|复盘|回看|回访|复查|评估|验证|检验|检查|跟进|总结|(?:提醒|问)(?:一?下)?我|提醒|再?问|再说"
    "|看看?|review|check"
)

# A clause that is only a request to come back: "check in 2 weeks", 三个月后回顾.
_REQUEST_BEFORE = Pattern(rf"{_LEAD}{_CHECK}{_OUTCOME}{_LINK}")
_REQUEST_AFTER = Cue(
    rf"^ (?:(?:i|we|i'll|we'll|will|let's) )*{_CHECK}{_OUTCOME} *$",
    rf"{_CHINESE_LEAD}(?:{_CHINESE_CHECK})(?:一下|一次|下|看|结果|效果|情况|进展|这个决定|这件事|吧| )*$",
    "check re follow back ask assess evaluate",
)
_CHINESE_REQUEST_BEFORE = Pattern(
    "(?:回顾|复盘|检查|提醒|评估|到期)(?:时间|日期|日|[定放]在|于)[:是 ]*$|^(?:回顾|复盘|提醒我?)[: ]*$",
    "回顾 复盘 检查 提醒 评估 到期",
)
_CHINESE_OPENER = Pattern("(?:我们?|打算|计划|准备|等到?|到|就|那|请|先|在|大概|然后| )*")
_TRAILER = Pattern(r"(?: (?:or so|please|pls|again|morning|evening|night|at \S+|[ap]m))* *")

# The same, with what is to be looked at; or when the result will be known.
_QUESTION_BEFORE = Pattern(
    rf"{_LEAD}(?:(?:{_CHECK}|see|decide){_OUTCOME} (?:if|whether|how)\b"
    r"|(?:revisit|re-?assess|re-?evaluate|reconsider)\b)",
    "if whether how revisit assess evaluate reconsider",
)
_MEASURE_BEFORE = Pattern(
    rf"{_LEAD}(?:(?:re-?)?(?:check|measure|test)|evaluate|assess|compare) (?!in\b|into|out\b)"
    r"|^ *(?:(?:i|we|i'll|we'll|will) )*(?:weigh[ -]in|decide again)",
    "check measure test evaluate assess compare weigh decide",
)
_KNOWN_BEFORE = Pattern(
    r"(?:(?:'ll|\bwill|should|to|won't|^ *(?:i |we )?) ?(?:\w+ly )?(?:know|find out|hear(?: back)?)\b"
    r"(?! (?:i|we|he|she|they|that|the|it|my)\b)[\w' ]{0,50}"
    r"|(?:'ll|will|let's|^ *) ?(?:see|tell) "
    r"|\b(?:results?|verdict|outcome|answer|(?:^ *|their |final )decision|scores?|grades)"
    r"(?: (?:is|are|will|should|be|due|comes?|coming|out|back|in|expected|announced|arrives?"
    rf"|lands?|ready))*{_LINK[:-1]})$",
    "know find hear see tell result verdict outcome answer decision score grades",
)
_KNOWN_AFTER = Cue(
    r"^ (?:(?:i|we)(?:'ll| will| should)|will|should) (?:know|find out|hear|see (?:if|whether|how))"
    r"|^ (?:(?:i|we|i'll|we'll|will) )*(?:check|review|see) (?:if|whether|how)",
    rf"{_CHINESE_LEAD}(?:[就才应该能可以会]*(?:见分晓|知道|揭晓|放榜|开奖|(?:出|有|见|给|公布).{{0,3}}"
    "(?:结果|成绩|答复|消息|分晓)|出分|见效)|(?:结果|成绩)[就会才]?(?:出|公布)|回顾|复盘|再?评估|验证|验收"
    "|(?:看|查|检查|对比|复查|问我|测|称).{0,8}(?:结果|效果|成效|情况|数据|进展|体检|体重|指标|收益|成绩"
    "|变化|表现|反馈|销量|留存|转化|有没有|是否|是不是|怎么样|如何|(.)不\\1)|复查)",
    "know find hear see check review",
)
_CHINESE_RESULT_BEFORE = Pattern(
    "(?:结果|成绩|答复)(?:要|会|将|在|大概|预计|等|到)*$", "结果 成绩 答复"
)
_CHINESE_RESULT_AFTER = Pattern("[前后就才会能]*(?:出|公布|揭晓|知道|下来)")
_TRIAL_BEFORE = Cue(
    r"\b(?:giv(?:e|ing) (?:it|this|myself|him|her|them)(?: another| until| till)?) $",
    "(?:观察|试用?|试行|试试|坚持)个?$",
    "giv",
)
_THEN_LOOK = Cue(
    rf"^ ?(?:and |then |to |i'll |we'll )+(?:{_CHECK}|see|decide)\b",
    "^(?:然后|之后|到时候?|再)*(?:看看?|再说|回顾|复盘|评估|再决定)(?:效果|结果|情况|吧|$)",
)

_EXPECTS = Cue(
    r"(?<!they )(?<!don't )(?<!not )\b(?:expect(?:ing|ation)?(?! (?:me|us|a baby))|predict(?:ion)?"
    r"|expected:|i bet|betting|sure|confident|chance|likely"
    r"|(?<!\bi )(?<!\bwe )should(?! (?:i|we)\b)|should (?:be|have|see|get|hit|reach))\b",
    "预计|预期|预测|估计|期望|我赌|把握|概率|应该.{0,12}[能会可]",
    "expect predict bet sure confident chance likely should",
)
_HOPES = Cue(
    r"\b(?:hop(?:e|ing|efully)|think|reckon|guess|believe|aim(?:ing)?|goal|target|probably)\b",
    "希望|目标|争取|觉得|相信|期待",
    "hop think reckon guess believe aim goal target probably",
)
_CHINESE_WILL = Pattern(
    "^(?:[之以]?[前内后])?(?:应该|估计|大概率|肯定|预计)(?:就|也)?[能会可]", "能 会 可"
)
_DEADLINE = Pattern(r"\b(?:by|before|within) (?:the )?$", "by before within")
_ASIDE = Cue(
    r"\b(?:because|since|as|so|but|though|when|while|for|from|starts?|starting|until|due|that's"
    r"|says?|said|flight|trip|wedding|meeting|party|last|make sure|not sure)\b",
    "因为|所以|但|不过|说|天气|[下有]雨",
)
_NOT_A_CHECK = Cue(
    r"\b(?:hotel|airbnb|flight|hostel|check[ -]?out)\b",
    "酒店|航班",
    "hotel airbnb flight hostel out",
)
_NOT_THAT_DAY = Cue(
    r"\b(?:every|each|since|not|from) $", "(?:每个?|从|不是)$", "every each since not from"
)
_COUNTED_FROM = Pattern(r" (?:after|before|of|from)\b", "after before of from")


def due_date(phrases: list[DatePhrase], today: date) -> date | None:
    """A request to check outranks the day of the result, which outranks a deadline."""
    usable = [phrase for phrase in phrases if _may_be_due(phrase)]
    for has_role in (_is_check, _is_result_day, _is_deadline):
        named = {p.text: p for p in usable if has_role(p)}.values()
        found: set[date | None] = set()
        for phrase in named:
            ends = has_role is not _is_check or phrase.before.endswith("by ")
            early = phrase.before.endswith("before ") or phrase.after.startswith(("前", "之前"))
            found.add(phrase.day(today, Aim.DEADLINE if ends and not early else Aim.NEXT))
            if len(found) > 1 or None in found:
                return None
        if found:
            return found.pop()
    return None


def request_span(phrase: DatePhrase) -> Span | None:
    """Where the phrase is part of a bare request to check, that request."""
    if not _may_be_due(phrase):
        return None
    before, after = phrase.before, phrase.after
    found = _REQUEST_BEFORE.search(before) or _CHINESE_REQUEST_BEFORE.search(before)
    if found and _TRAILER.fullmatch(after):
        if "check in" in before.replace("-", " ") and _NOT_A_CHECK.search(phrase.earlier):
            return None
        return phrase.start - len(before) + found.start(), phrase.end + len(after)
    opens = before.strip() in ("", "on", "at", "by") or _CHINESE_OPENER.fullmatch(before)
    if _REQUEST_AFTER.search(after) and opens:
        return phrase.clause_span
    return None


def expects(text: str) -> bool:
    return bool(_EXPECTS.search(text) or _HOPES.search(text))


def _may_be_due(phrase: DatePhrase) -> bool:
    return not (
        phrase.kind is Kind.PAST
        or phrase.text.startswith(("last", "yesterday", "昨", "前", "上"))
        or _NOT_THAT_DAY.search(phrase.before)
        or (
            (phrase.kind is Kind.LENGTH or "next" in phrase.text)
            and _COUNTED_FROM.match(phrase.after)
        )
    )


def _is_check(phrase: DatePhrase) -> bool:
    if request_span(phrase):
        return True
    before, after = phrase.before, phrase.after
    if phrase.kind is Kind.LENGTH:
        if before.endswith("for ") or _TRIAL_BEFORE.search(before):
            return "giv" in before or bool(_THEN_LOOK.search(after or phrase.next_clause))
        return False
    if phrase.is_whole_clause and _REQUEST_AFTER.search(" " + phrase.next_clause):
        return True
    if _REQUEST_BEFORE.search(before):
        return after.startswith(
            (" if", " whether", " how", " to see", " and", " when", " with", " on")
        )
    if _ASIDE.search(before.partition(" if ")[2] or before.partition(" whether ")[2]):
        return False
    return bool(
        _QUESTION_BEFORE.search(before)
        or (phrase.previous_clause and _MEASURE_BEFORE.search(before))
        or (before.endswith(("until ", "till ")) and _TRIAL_BEFORE.search(before))
        or (
            not after.isascii()
            and _REQUEST_AFTER.search(after)
            and phrase.kind is Kind.FUTURE
            and "看" not in after
        )
    )


def _is_result_day(phrase: DatePhrase) -> bool:
    if phrase.kind is Kind.LENGTH or (phrase.text.startswith("今") and "了" in phrase.after):
        return False
    return bool(
        _KNOWN_BEFORE.search(phrase.before)
        or _KNOWN_AFTER.search(phrase.after)
        or (phrase.is_whole_clause and _KNOWN_AFTER.search(" " + phrase.next_clause))
        or (
            _CHINESE_RESULT_BEFORE.search(phrase.before)
            and _CHINESE_RESULT_AFTER.match(phrase.after)
        )
    )


def _is_deadline(phrase: DatePhrase) -> bool:
    before, after = phrase.before, phrase.after
    if phrase.kind is Kind.LENGTH:
        return bool(
            before.endswith(("预计", "估计", "预期"))
            and after.startswith(("能", "就", "回本", "见效"))
        )
    if _CHINESE_WILL.search(after):
        return True
    bounded = bool(
        _DEADLINE.search(before)
        or phrase.text.startswith(("within", "in "))
        or phrase.text.endswith(("内", "底", "后"))
        or after.startswith(("前", "之前", "以前", "内", "能"))
    )
    if not before.strip().removesuffix("by") and bounded:
        return bool(_EXPECTS.search(after))
    scope = before + after[:2] if not before.isascii() else before
    cue = _EXPECTS.search(scope) or (_HOPES.search(scope) if bounded else None)
    if not cue:
        return False
    between = scope[cue.end() :]
    if between.startswith((" i'll ", " i will ", " we'll ")) and not _DEADLINE.search(before):
        return False
    if (
        "make sure" in scope
        or "not sure" in scope
        or _ASIDE.search(
            scope[: cue.start()][-12:]
            .replace("so ", "")
            .replace("but ", "")
            .replace("because", "")
            .replace("因为", "")
        )
    ):
        return False
    return bool(_DEADLINE.search(before) and "because" not in between) or not _ASIDE.search(between)
