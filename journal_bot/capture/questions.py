"""Tells a question put to the journal from a decision phrased as one."""

from .clauses import fold
from .patterns import Cue, Pattern

_LONGEST_QUESTION = 300
_GREETING = r"(?:(?:hey|so|ok|hmm|and|please|can you|could you),? )*"
_KEPT = "(?:lesson|pattern|track record|mistake|decision|card|note|entr|journal)"
_QUESTIONS = (
    r"(?:what|which|when|where|why|who|how)(?: \w+){0,3}? (?:did|have|had) (?:i|we)\b",
    r"(?:what|how sure|how confident) (?:was|were) (?:i|we|my|our|the lessons?)\b",
    rf"what(?:'s| is| are)? (?:my |the )?(?:\w+ )?{_KEPT}",
    r"what (?:do (?:i|you) (?:know|have|remember|usually)|does (?:my|the) journal)\b",
    r"(?:what|where|why|how) do (?:i|we) (?:\w+ )?(?:get wrong|go wrong|keep|tend to|learn)\b",
    r"what (?:happened|went wrong|went well) (?:the )?(?:last|when|with)\b",
    r"how (?:did|was) .{1,60} (?:go|turn out|work out|end|last time)\b",
    r"how often do i|when was the last|do i (?:usually|tend to|often|always)\b",
    r"ha(?:ve|d) (?:i|we) (?!made (?:a|the right)|lost|gone|just)(?:ever\b|.*(?:\?|\bbefore\b))",
    r"did (?:i|we) (?:ever|already|write|note|record|learn|decide|say|log|mention)\b",
    r"did (?:i|we) .*\b(?:before|last time)\b",
    rf"(?:do (?:i|you) have|are there|is there) (?:anything (?:on|about)|an?y? .{{0,20}}{_KEPT})",
    rf"any (?:past |previous )?{_KEPT}|(?:anything|lessons?) (?:on|about|from) .*\?$",
    r"(?:show|tell|remind) me (?:what|how|why|when|about my)\b",
    rf"(?:show|find|list|search)(?: me)? (?:my |all |past |the )*(?:\w+ )?{_KEPT}",
)
_CHINESE_QUESTIONS = (
    "(?:之前|以前|上次|上回|过去|曾经|当时|当初|去年).{0,30}"
    "(?:什么|啥|吗|哪些|怎么|如何|有没有|多少|几次|是否)[^,\n]*$",
    "学到[了过]?(?:什么|啥|哪些)|(?:什么|哪些|啥|有没有).{0,12}(?:教训|经验|记录)",
    "我.{0,12}(?:总是|老是|经常|常|容易)(?:犯|错在|栽在).{0,3}(?:什么|哪|啥)",
    "(?:教训|经验|记录)(?:是什么|有哪些|吗)|我.{0,6}做[了过](?:什么|哪些)决定",
    "我.{0,12}(?<![错难不太])过.{0,15}(?:吗|没有?)[? ]*$|我有没有.{1,10}过",
    "^(?:帮我)?[查找搜看](?:一下|[查找看下])?.{0,20}(?:教训|记录|的决定)",
)
_ENGLISH = Pattern(
    f"{_GREETING}(?:{'|'.join(_QUESTIONS)})",
    "? wh how have had did do there any show tell remind find list search",
)
_CHINESE = Pattern("|".join(_CHINESE_QUESTIONS), "什么 啥 吗 哪 怎 如何 没 多少 几 否 查 找 搜 看")
_DELIBERATES = Cue(
    r"\b(?:should|shall) (?:i|we)\b|\bwhat was i thinking\b|\bmistake\b.*\.$"
    r"|[.?!] +(?:i |we |i'm )?(?:decided|chose|took|going|bought|signed)\b",
    "要不要|该不该|应不应该|值不值|怎么办|该选|(?:^|[,?\n])我?(?:今天|这次|现在)?(?:决定|打算)(?!过)",
)
# Chinese question words also mean "any" and "however".
_CHINESE_STATEMENT = Pattern(
    "(?<!有)没有?(?:学到)?(?:什么|啥|多少)|不怎么|(?:什么|怎么).{0,3}[都也]|不知道|不管|无论"
)
_ASKING = Pattern(
    r"(?i)\b(?:what|which|when|where|why|who|how|often|did|do|does|have|had|was|were|is|are|there"
    r"|i|we|me|my|our|you|the|any|anything|ever|already|usually|always|tend to|past|previous"
    r"|before|last time|learn(?:ed|t)?|lessons?|journal|cards?|notes?|entries|mistakes?|patterns?"
    r"|decisions?|decided?|write|wrote|say|know|remember|happened|(?:get|got|go|went) wrong"
    r"|turn out|about|from|with|on|show|tell|remind|find|list|search|please)\b(?:['’]s)?|[?？]"
    "|之前|以前|上次|上回|过去|曾经|当时|当初|关于|方面|学到[了过]?|有没有|容易|老是|有?(?:什么|哪些|啥)|的?教训"
    "|的?经验|的?记录|怎么样?|如何|总是|经常|犯[了过]?|错误?|帮我|[查找搜看]一下|我们?|[吗呢]"
)


def topic_of(question: str) -> str:
    """What a question to the journal is about: "movers" in "what did I learn about movers?"."""
    return " ".join(_ASKING.compiled.sub(" ", question).split()) or question


def asks_journal(text: str) -> bool:
    if len(text) > _LONGEST_QUESTION:
        return False
    folded = fold(text).strip()
    asks = _ENGLISH.match(folded) or (
        _CHINESE.search(folded) and not _CHINESE_STATEMENT.search(folded)
    )
    return bool(asks) and not _DELIBERATES.search(folded)
