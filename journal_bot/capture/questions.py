"""Tells a question put to the journal from a decision phrased as one."""

from .clauses import fold
from .patterns import Cue

_LONGEST_QUESTION = 300
_DELIBERATES = Cue(
    r"\b(?:should|shall|ought) (?:i|we)\b|\bwhat (?:if|was i thinking)\b|\b(?:decided to|going to)\b.*[.,]"
    r"|[.?!] +(?:i |we |i'm )?(?:decided|chose|took|going|bought|signed)\b",
    "要不要|该不该|应不应该|值不值|怎么办|该选|(?:^|[,?\n])我?(?:今天|这次|现在)?(?:决定|打算)(?!过)",
)
_ASKS = Cue(
    r"^(?:(?:hey|so|ok|hmm|and|please|can you|could you),? )*(?:"
    r"(?:what|which|when|where|why|who|how)(?: \w+){0,3}? (?:did|have|had) (?:i|we)\b"
    r"|(?:what|how sure|how confident) (?:was|were) (?:i|we|my|our|the lessons?)\b"
    r"|what(?:'s| is| are) (?:my|the) (?:\w+ )?(?:lessons?|patterns?|track record|mistakes|decisions)"
    r"|what do (?:i|you) (?:know|have|remember|usually)\b|what does (?:my|the) journal"
    r"|what happened (?:the )?(?:last time|when i|with)\b|what went (?:wrong|well) (?:last|with|when)"
    r"|how (?:did|was) .{1,60} (?:go|turn out|work out|end|last time)\b|how often do i|when was the last"
    r"|(?:have|had) (?:i|we) (?!made (?:a|the right)|lost|gone|just|done the right)"
    r"(?:ever\b|.*(?:\?|\bbefore\b))"
    r"|did (?:i|we) (?:ever|already|write|note|record|learn|decide|say|log|mention|.*\b(?:before|last time))\b"
    r"|(?:do (?:i|you) have|are there|is there) (?:any\w*|a) .{0,20}(?:lesson|note|card|entr|about|on\b)"
    r"|any (?:past |previous )?(?:lessons?|notes?|cards?|entries|decisions)\b|anything (?:on|about) .*\?"
    r"|do i (?:usually|tend to|often|always)\b"
    r"|(?:show|tell|remind) me (?:what|how|why|when|of|my|about my|(?:the |all |past )*(?:lesson|decision|card))"
    r"|(?:show|find|list|search) (?:my |all |past |the )+(?:\w+ )?(?:lessons|decisions|cards|notes|entries|journal))",
    "(?:之前|以前|上次|上回|过去|曾经|当时|当初|去年|历史上).{0,30}(?:什么|啥|吗|哪些|怎么|如何|有没有|多少|几次|是否)"
    "[^,\n]*$|学到[了过]?(?:什么|啥|哪些)|(?:什么|哪些|啥|有没有).{0,12}(?:教训|经验|记录)"
    "|(?:教训|经验|记录)(?:是什么|有哪些|吗)|我.{0,12}过.{0,15}(?:吗|没有?)[? ]*$|我有没有.{1,10}过"
    "|^(?:帮我)?(?:查|找|搜|看)(?:一下|查|找|看|下)?.{0,20}(?:教训|记录|的决定)|我.{0,6}做[了过](?:什么|哪些)决定",
)
_STATEMENT = Cue(r"^what (?:i|we)\b", "没有?(?:学到)?(?:什么|啥)|不怎么|什么[都也]|不知道", "what")


def asks_journal(text: str) -> bool:
    if len(text) > _LONGEST_QUESTION:
        return False
    folded = fold(text).strip()
    if not _ASKS.search(folded) or _DELIBERATES.search(folded):
        return False
    return "有没有" in folded or not _STATEMENT.search(folded)
