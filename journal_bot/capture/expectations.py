"""Dates by which a result will be known, or a stated expectation is to come true."""

from .checks import CHINESE_LEAD
from .days import DatePhrase, Kind
from .patterns import Cue, Pattern

_KNOWN_BEFORE = Pattern(
    r"(?:'ll|\bwill|should|won't|(?:expect|hope|going) to) (?:\w+ly )?"
    r"(?:know|find out|hear back|hear|get (?:the|an|my) (?:results?|answer|verdict))\b"
    r"(?: (?:if|whether|how|what|more|for|from|about|either|the (?:result|outcome|answer)).*"
    r"| (?:\w+ )?)$"
    r"|(?:^ *(?:i |we )?(?:know|find out|hear back)|(?:'ll|\bwill|let's) (?:see|tell))"
    r" (?:on |by )?$",
    "know find hear see tell result answer verdict",
)
_RESULT_BEFORE = Pattern(
    r"(?:^|\b(?:and|but|with|expect|expecting) ) *(?:(?!got|had|saw|sent|gave)\w+ ){0,2}"
    r"(?:results?|verdict|outcome|answer|decision|notification|reply|scores|grades):?"
    r"(?P<verb>(?: (?:is|are|will|should|be|due|comes?|coming|out|back|in|expected|announced"
    r"|arrives?|lands?|ready))*) (?:on |by |at |around )?$",
    "result verdict outcome answer decision notification reply scores grades",
)
_KNOWN_AFTER = Cue(
    r"^ (?:(?:i|we)(?:'ll| will| should)|will|should) (?:know|find out|hear)\b"
    r"|^ (?:so|and) (?:i|we)(?:'ll| will) (?:know|find out)(?: by)? then\b",
    f"{CHINESE_LEAD}(?:[就才应该能可以会]*(?:见分晓|知道|揭晓|放榜|开奖|出分|见效"
    "|(?:出|有|见|给|公布).{0,3}(?:结果|成绩|答复|回复|消息))|(?:结果|成绩)[就会才]?(?:出|公布))",
    "know find hear",
)
_CHINESE_RESULT_BEFORE = Pattern(
    "(?:结果|成绩|答复)(?:[要会将在等到]|大概|预计)*$", "结果 成绩 答复"
)
_CHINESE_RESULT_AFTER = Pattern("[前后就才会能]*(?:出(?:来|$)|公布|揭晓|知道|下来)")

_EXPECTS = Cue(
    r"(?<!they )(?<!n't )(?<!not )(?<!make )\b(?:expect(?:ing|ation)?(?! (?:me|us|a baby|our))"
    r"|expected(?=:)|predict(?:ion)?|i bet|betting"
    r"|(?:(?<=% )|(?<=cent ))(?:sure|confident|chance|likely)"
    r"|(?<!\bi )(?<!\bwe )(?<!^)should(?! (?:i|we)\b)|should (?:be|have|see|hit|reach))\b",
    "预计|预期|预测|估计|期望|我赌|把握|概率|应该(?=.{0,12}[能会可])",
    "expect predict bet sure confident chance likely should",
)
# These state an expectation only with "by", "within" or the like.
_HOPES = Cue(
    r"\b(?:hop(?:e|ing|efully)|think|reckon|guess|believe|aim(?:ing)?|goal|target|probably"
    r"|(?<!not )(?<!make )sure|confident)\b",
    "希望(?![我你])|目标|争取|期待|(?:觉得|相信|认为)(?=.*[能会])",
    "hop think reckon guess believe aim goal target probably sure confident",
)
_WILL = Pattern(r"(?:'ll|\bwill) (?:be|have|hit|reach|double|recover|pay off|break even)\b", "ll")
_INTENDS = Pattern(r"(?:^| )(?:i|we)(?:'ll| will| should| need| have to) (?!be|have|hit|reach|get)")
# A stop rule names the day on which it is applied: "if it isn't faster by March, I'll go back".
_STOP_RULE = Cue(r"^ *if .*(?:n't|\bnot?|\bstill)\b", "^(?:如果|要是).*(?:还|没|不)", "if")
_CHINESE_WILL = Pattern("[之以]?[前内后]?(?:应该|估计|大概率|肯定|预计)[就也]?[能会可]", "能 会 可")
_CHINESE_TAKES = Pattern("[就能]|回本|见效|完成|搞定|做完")
_BY = ("by ", "by the ", "before ", "before the ", "within ")
_CHINESE_BY = ("前", "之前", "以前", "内", "能")
# Between the cue and the date, these hand the date to something else.
_NEW_THOUGHT = Cue(r"\b(?:because|since|so|but|though|says?|said)\b", "因为|所以|但|不过|说")
_OCCASION = Pattern(r"\b(?:as|when|while|for|from|starts?|starting|until|flight|trip|wedding)\b")
WEATHER = Cue(
    r"\b(?:rain|snow|showers|(?:thunder)?storms?|precipitation|frost)\b",
    "[下降有阵][雨雪水]|降温|台风",
    "rain snow shower storm precip frost",
)
_HEARSAY = Cue(r"\b(?:says?|said|forecast|told)\b", "说|预报")


def states_expectation(text: str) -> bool:
    return bool(_EXPECTS.search(text) or _HOPES.search(text))


def is_result_day(phrase: DatePhrase) -> bool:
    if phrase.kind is Kind.LENGTH:
        return False
    if _KNOWN_BEFORE.search(phrase.before):
        return True
    if found := _RESULT_BEFORE.search(phrase.before):
        # "Decision on Monday: …" and "results on Monday were bad" look back.
        is_plain = found["verb"] or phrase.kind is Kind.FUTURE or phrase.previous_clause
        return bool(is_plain) and not phrase.after.startswith((":", " w", " show"))
    if _KNOWN_AFTER.search(phrase.sequel):
        return "了" not in phrase.after or "就" in phrase.after
    return bool(
        _CHINESE_RESULT_BEFORE.search(phrase.before) and _CHINESE_RESULT_AFTER.match(phrase.after)
    )


def is_deadline(phrase: DatePhrase) -> bool:
    before, after = phrase.before, phrase.after
    if phrase.kind is Kind.LENGTH:
        return before.endswith(("预计", "估计", "预期")) and bool(_CHINESE_TAKES.match(after))
    if _CHINESE_WILL.match(after):
        return True
    is_limit = before.endswith(_BY) or after.startswith(_CHINESE_BY) or "within" in phrase.text
    is_bounded = is_limit or phrase.text.startswith("in ") or phrase.text[-1] in "内底后"
    if is_bounded and before.strip() in ("", "by"):
        return bool(_EXPECTS.search(phrase.sequel)) and not _NEW_THOUGHT.search(phrase.sequel)
    if is_bounded and _STOP_RULE.search(before + after):
        return True
    # A Chinese cue may straddle the date: 应该月底能还.
    clause = before if before.isascii() else before + after
    cue = _EXPECTS.search(clause) or (_HOPES.search(clause) if is_bounded else None)
    cue = cue or (_WILL.search(before) if is_limit else None)
    if not cue or cue.start() >= len(before) or _HEARSAY.search(before[: cue.start()]):
        return False
    between = before[cue.end() :]
    if _NEW_THOUGHT.search(between):
        return False
    if not is_bounded and (phrase.is_premise or WEATHER.search(before + after)):
        return False
    return is_limit or not (_OCCASION.search(between) or _INTENDS.match(between))
