"""How sure the writer says they are."""

from .clauses import Span, fold
from .expectations import WEATHER, states_expectation
from .figures import Figure, figures
from .patterns import Cue, Pattern

_HEDGE = r"(?:(?:about|around|roughly|maybe|only|like|say|just|at least|probably|an?|at|is) |~)*"
_CHINESE_HEDGE = "(?:大概|大约|差不多|也就|估计|至少|[只还有是为在约:= ])*"
_CHINESE_ODDS = "(?:成功的?)?(?:概率|几率|可能性?)|成功率"

# The group "odds" marks a cue that may also be about the world rather than the writer.
_CUE_AFTER = Cue(
    r"^(?:-?ish| or so)? ?(?:sure|confident|certain|confidence|conf|certainty|convinced"
    r"|(?P<odds>likely|chance|probability|likelihood|odds|shot))\b(?! interval)",
    f"^(?:左右|以上|多)? ?的?(?:把握|信心|确定|肯定|确信|胜算|(?P<odds>{_CHINESE_ODDS}|机会|希望))",
)
_CUE_BEFORE = Cue(
    r"\b(?:my )?(?:confidence(?: level)?|confident(?= at|:)|conf|certainty|how sure|p(?= ?[=:])"
    r"|(?P<odds>(?:probability|prob|odds|chances?|likelihood)"
    r"(?: (?:of|it|that|this|i|we) [a-z' ]{1,30}?)?)"
    r"|(?:i'd |i |^)(?:give (?:it|this)|put (?:it|this|the odds) at))"
    rf"(?: are| of)? ?[:=]? ?{_HEDGE}$",
    f"(?:把握度?|信心(?:指数|值|度)?|置信度|确定性|胜算|(?P<odds>{_CHINESE_ODDS})){_CHINESE_HEDGE}$",
    "conf certain sure prob odds chance likel p: = give put",
)
_SPEAKER = Pattern(
    r"(?:\b(?:and|but|with) )?"
    rf"(?:\b(?:i'm|im|i am|we're|we are|i feel|i'd say|i think|i guess|there's|it's) )*{_HEDGE}"
    f"(?:我们?|觉得|感觉)*{_CHINESE_HEDGE}$"
)
_TRAILER = Pattern("(?:-?ish|or so|maybe|though|i think|i guess|左右|吧| )*")
_GUESSES = ("i'd say", "i'd guess", "觉得", "感觉")
_DENIED = Cue(
    r"(?:\bnot|n't|never|n't be|n't say|\bwas|\bwere|less than|far from|(?:to|be) be"
    rf"|\b(?:if|unless|until|when) [\w' ]{{1,12}}) (?:even |yet |quite |i'm )?{_HEDGE}$",
    "(?:没有?|不是|不到|不敢说|不能|并非|不足|没法|无法|谈不上|本来有?|当时有?|(?:如果|除非).*)$",
    "not n't never was were than from be if unless until when",
)
_SOMEONE_ELSE = Cue(
    r"\b(?:(?:he|she|they)(?:'s|'re| is| are)|says|(?<!\bi )said|told|claims?|gives|gave|thinks"
    r"|reckons|puts|according|forecast|consumer|shows?|(?<!there )(?<!\bit )is(?= $))\b"
    r"(?!.*\bi(?:'m|'d| am| think)\b)",
    "(?:(?<![我来])说|[他她]们?(?:有|觉得)|预报|声称|表示|显示|消费者|医生|中介|律师)(?!.*我)",
)
_AMOUNT = Cue(
    r"\b(?:up|down|growth|returns?|raise|rise|increase|drop|discount|margin|rate|yield|cut|gain)$",
    "(?:涨|跌|增长|提升|下降|收益|回报|率|折扣|降价)$",
)
_ENDS_A_CLAIM = Pattern(r"(?:\bby \w+|\bwork|\bfine|\bon time|能成|没问题|完成|搞定) ?$")
_STARTS_A_CLAIM = (" it ", " it'", " that", " i ", " i'", " we", "能", "会", "可以", "没问题")


def stated_confidence(folded: str) -> float | None:
    return _only({figure.value for figure in figures(folded) if _is_confidence(figure)})


def read_confidence(text: str) -> float | None:
    """The confidence in an answer to "How sure are you?", where a bare figure needs no cue."""
    found = list(figures(fold(text)))
    stated = {figure.value for figure in found if _is_confidence(figure)}
    return _only(stated or {figure.value for figure in found if _answers_how_sure(figure)})


def confidence_spans(folded: str) -> list[Span]:
    """The words that state a confidence, where the sentence can do without them."""
    spans = (_removable(figure) for figure in figures(folded) if _is_confidence(figure))
    return [span for span in spans if span]


def _only(values: set[float | None]) -> float | None:
    return values.pop() if len(values) == 1 else None


def _is_confidence(figure: Figure) -> bool:
    before, after = figure.before, figure.after
    if cue := _CUE_AFTER.search(after):
        subject = before
    elif cue := _CUE_BEFORE.search(before):
        subject = before[: cue.start()]
        if after.startswith((" of", " more", " higher", " lower")):
            return False
    else:
        return _qualifies_a_guess(figure)
    if _DENIED.search(before) or _SOMEONE_ELSE.search(subject):
        return False
    return not (cue["odds"] and WEATHER.search(f"{before[-30:]} {after[:30]}"))


def _qualifies_a_guess(figure: Figure) -> bool:
    """As in "expect it to hold (60%)" or "I'd say 60%"."""
    is_guess = any(guess in figure.before for guess in _GUESSES)
    if not _TRAILER.fullmatch(figure.after):
        return is_guess and _answers_how_sure(figure)
    return (is_guess or states_expectation(figure.previous_clause)) and _stands_alone(figure)


def _stands_alone(figure: Figure) -> bool:
    return bool(
        _TRAILER.fullmatch(figure.after)
        and _SPEAKER.match(figure.before.lstrip())
        and not (figure.may_be_date or _AMOUNT.search(figure.previous_clause))
    )


def _answers_how_sure(figure: Figure) -> bool:
    if _TRAILER.fullmatch(figure.after):
        return _stands_alone(figure) or bool(_ENDS_A_CLAIM.search(figure.before))
    return figure.after.startswith(_STARTS_A_CLAIM) and bool(_SPEAKER.match(figure.before.lstrip()))


def _removable(figure: Figure) -> Span | None:
    start, end = figure.clause_span
    if cue := _CUE_AFTER.search(figure.after):
        speaker = _SPEAKER.search(figure.before)
        start += speaker.start() if speaker else len(figure.before)
        claim = figure.after[cue.end() :]
        if _TRAILER.fullmatch(claim):
            return start, end
        # Without its figure, "30% chance it works" would say the opposite.
        if (figure.value or 0) < 0.5 or claim.startswith((" of", " to", " about", " in ", " on")):
            return None
        return start, end - len(claim.removeprefix(" that"))
    if not _TRAILER.fullmatch(figure.after):
        return None
    if cue := _CUE_BEFORE.search(figure.before):
        opening = figure.before[: cue.start()].strip()
        names_the_claim = " " in (cue["odds"] or "") or (cue["odds"] and len(opening) > 3)
        if names_the_claim:
            return None
        start += 0 if opening in ("and", "with", "the", "我", "我的") else cue.start()
    return start, end
