"""The turns of phrase that tell what a clause, or a whole answer, is doing."""

import re

from journal_bot.reading.reading import Verdict


def _cue(*alternatives: str) -> re.Pattern[str]:
    return re.compile("|".join(alternatives), re.IGNORECASE)


_SUBJECT = r"(?:(?:I|we)(?:['’](?:d|m|re|ve)| had| have| am| are| was| were)? )?"

# These match at the start of a clause. What they match is left off the card, since the field's
# label says it; words in a lookahead stay.
EXPECTING = _cue(
    _SUBJECT + r"(?:really |fully |still )?(?:expect(?:ing)?|hope|hoping|predict|reckon|bet(?! on))"
    r"\b(?:(?: it)? to be| to| that| for|:)?\s*",
    r"(?:my |the )?(?:expectation|prediction|forecast|goal|expected(?: result| outcome)?)"
    r"(?: is|:)\s*",
    r"hopefully\s+",
    r"(?:I|we) think (?=.{0,60}(?:\bwill\b|['’]ll\b|\bwon['’]t\b))",
    r"(?=(?:it|this|that) should\b(?! have)|should (?:be|take|cost|save|get|cut|bring)\b)",
    r"我?们?(?:的)?(?:预期|预计|期望|希望|估计|预测|指望|目标)(?:是|[:：])?",
    r"(?=应该(?:能|会|可以))|我?(?:觉得|感觉)(?=.{0,12}[会能])",
)
HAD_EXPECTED = _cue(
    _SUBJECT + r"(?:expected|hoped|assumed|figured(?! out)|thought(?! (?:about|of|it over|hard)))"
    r"\b(?:(?: it)? to be| to| that| for)?\s*",
    r"(?:I|we) (?:was|were) (?:sure|expecting|hoping)(?: that| for| to)?\s+",
    r"我?们?(?:本来|原本|原来|当时|本|原)?以为",
    r"我?们?(?:本来|原本|原来|当时)(?:预期|预计|希望|觉得|想着|估计)的?是?",
)
RESULT = _cue(
    r"(?:as )?(?:it )?turn(?:ed|s) out(?: that)?,?\s+",
    r"(?:in the end|in reality),?\s+",
    r"(?:the )?(?:result|outcome|update|actual)(?: was|:)\s*",
    r"(?=(?:it|that|this) (?:ended up|worked|failed|went (?:well|badly|wrong|fine)|paid off"
    r"|backfired|actually))",
    r"结果(?!出来|还|未|要|会|将|如何|怎|待|[明后]天|下[周个月]|月底|等)(?:是|[:：，,])?",
    r"(?:实际(?:上|是|[:：])|没想到|事实证明|到头来)[，,]?",
)
LESSON = _cue(
    r"(?:the )?(?:lesson(?: learn(?:ed|t))?|takeaway)(?: is|:)\s*",
    _SUBJECT + r"(?:learn(?:ed|t)|reali[sz]ed)(?: that|:)\s*",
    r"(?=" + _SUBJECT + r"should(?:n['’]t| not)?(?: have|['’]ve)\b)",
    r"(?:教训|经验|心得)(?:就?是|[:：])",
    r"我?(?:学到了?|明白了|意识到)[:：]?",
    r"(?=早知道|本该|早该|当初应该|当初不该)",
)
NEXT_TIME = _cue(
    r"(?=next time (?:I|we|you|a|an|the|someone)\b(?!['’]ll| will| should))",
    r"(?:next time|from now on|in (?:the )?future|going forward)\b[,:]?\s*"
    r"(?:(?:I|we)(?:['’]ll| will| should) )?",
    r"(?=.{0,120}\bnext time\W*$)",
    r"(?:下一?次|下回|以后|今后|往后)[，,:：]?",
)
_IMPERATIVE = (
    r"(?:always|never|don['’]t|do not|ask|add|agree|allow|avoid|be|block|book|bring|budget|build"
    r"|buy|call|check|compare|confirm|count|do|double|get|give|insist|keep|leave|list|look|make"
    r"|measure|pay|pick|plan|put|read|run|say|send|set|sleep|start|stop|take|talk|tell|test|try"
    r"|use|verify|visit|wait|walk|write)\s(?!(?:is|are|was|were|isn|aren|matters?)\b)"
)
# Only in an answer about the lesson, where advice to oneself is the action.
ADVICE = _cue(
    r"(?:I|we)(?:['’]ll| will| should| need to| must) (?!have\b|not\b|never\b)",
    rf"(?={_IMPERATIVE}|before |(?:when(?:ever)?|if|every time) [^.,]{{1,80}}, {_IMPERATIVE})",
    r"(?=先(?![^，。]{0,30}了(?:[，。]|$))|要先|一定要|务必|记得|别再?|不要|提前|我会|我要|[^，。]{1,12}前，?[都就]?(?:先|要|必须|一定))",
)
CHOOSING = _cue(
    r"\b(?:decided?|deciding|chose|choosing|going (?:to|with)|gonna|plan(?:ning)? to|opted)\b",
    r"决定|打算|选了|选择|准备",
)
ASIDE = _cue(
    r"(?:also|btw|p\.?s\b|forgot|because|the reason|one more|plus\b|to be clear)",
    r"(?:另外|补充|对了|还有|顺便|因为|原因)",
)
CONJUNCTION = _cue(r"(?:(?:and|but|so|then|though)\s+|但是?|可是|不过|所以|然后)?")
CONTRAST = _cue(r"but\b|但|可是|不过")

_NON_ANSWER = _cue(
    r"idk|dunno|(?:i )?(?:don['’]?t|do not) (?:know|remember)|no idea|not sure|nothing|none|n/?a"
    r"|ok(?:ay)?|k|hm+|meh|pass|thanks?(?: you)?|thx|",
    r"我?也?不(?:知道|清楚|记得|确定|好说)|没想法|说不上来?|没有?|无|好的?|好吧|嗯+|哦|行|谢谢|忘了",
)
_TOO_EARLY = _cue(
    r"(?:it['’]?s |still |way )?too (?:early|soon)(?: to (?:tell|say|know))?|not yet"
    r"|no (?:results?|news|outcome) yet|(?:i )?(?:don['’]?t|do not) know yet|still waiting",
    r"(?:现在|暂时)?还?(?:没有?出?结果|太早了?)呢?|还不知道呢?|结果还没出来?|还没呢?|还早呢?|还在等",
)
_NOT_DENIED = r"(?<!nothing )(?<!never )(?<!not )(?<!n['’]t )(?<!no )"
_WENT_BADLY = _cue(
    _NOT_DENIED
    + r"\b(?:late|worse|fail\w*|broke|lost|regret\w*|mistake|wrong|extra|over budget|charged"
    r"|longer|delayed|missed|wasted?|backfired|bad(?:ly)?|didn['’]t work|not (?:good|worth))\b",
    r"(?<![没不])(?:失败|后悔|亏了|超了|延期|迟到|多收|多花|加收|更差|糟|坏了|白费)"
    r"|没成|才到|才完|不好|不顺",
)
_WENT_WELL = _cue(
    _NOT_DENIED
    + r"\b(?:better|great|worked|went (?:well|fine)|paid off|success\w*|saved|glad|smooth\w*"
    r"|on time|ahead of|as expected)\b",
    r"(?<![没不])(?:顺利|成功|不错|很好|挺好|省了|赚了|提前完|值得|更好|符合预期)",
)


def _bare(answer: str) -> str:
    return answer.strip(" \n.,!?~-—…。，！？🤷👍")


def says_nothing(answer: str) -> bool:
    return bool(_NON_ANSWER.fullmatch(_bare(answer)))


def says_too_early(answer: str) -> bool:
    return bool(_TOO_EARLY.fullmatch(_bare(answer)))


def seeming_verdict(result: str) -> Verdict | None:
    """A guess, good for choosing a question or ordering buttons. It never goes on a card."""
    badly, well = bool(_WENT_BADLY.search(result)), bool(_WENT_WELL.search(result))
    if badly == well:
        return None
    return "worse" if badly else "better"


def reports_a_result(text: str) -> bool:
    return bool(RESULT.search(text) or _WENT_BADLY.search(text) or _WENT_WELL.search(text))
