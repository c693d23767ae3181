"""How sure the writer says they are."""

import re
from collections.abc import Iterator

from .clauses import Context, Span, fold
from .due import expects
from .numerals import CHINESE, ENGLISH, number
from .patterns import Cue, Pattern

_PERCENT = Pattern(r"(?<![\d.$])(\d{1,3}(?:\.\d{1,2})?) ?(?:%|per ?cent\b|pct\b)", "% cent pct")
_PERCENT_IN_WORDS = Pattern(rf"\b({ENGLISH}) per ?cent\b", "percent per")
_CHINESE_PERCENT = Pattern(rf"百分之({CHINESE}{{1,3}}|\d{{1,3}})|百分(百)", "百分")
_TENTHS = Pattern(rf"(?<![\d.])({CHINESE}{{1,2}}|\d\d?)成(半|[一二三四五六七八九]\b)?", "成")
_RATIO = Pattern(
    r"(?<![\d./])(\d\d?(?:\.5)?)(?:/| out of | in )(\d{1,3})(?![\d/])", "/ out chance odds"
)
_DECIMAL = Pattern(r"(?<![\w.$])(0?\.\d\d?)(?![\d%]|\.\d)", "0. =.")
_EVEN = Pattern(
    r"\b50[/-]50\b|\bfifty[- ]fifty\b|五五开|一半(?=的?[把概几])", "50 fifty 五五开 一半"
)

_HEDGE = (
    r"(?:(?:about|around|roughly|maybe|only|like|say|just|at least|probably|a|an|at|is|of) |~)*"
)
_CHINESE_HEDGE = "(?:大概|大约|差不多|也就|只|还|有|是|为|在|约|估计|至少|[:= ])*"
_CUE_AFTER = Cue(
    r"^(?:-?ish| or so)? ?(?:sure|confident|certain|confidence|conf|certainty|convinced"
    r"|(?P<odds>likely|chance|probability|likelihood|odds|shot))\b(?! interval| level)",
    "^(?:左右|以上|多)? ?的?(?:把握|信心|确定|肯定|确信|胜算|(?P<odds>(?:成功)?(?:概率|几率|可能性?)|成功率|机会|希望))",
)
_CUE_BEFORE = Cue(
    r"\b(?:my )?(?:confidence(?: level)?|conf|certainty|how sure|sureness"
    r"|(?P<odds>(?:probability|prob|odds|chances?|likelihood)(?: (?:of|it|that|i|we) [a-z' ]{1,30}?)?)"
    rf"|p(?= ?[=:])|i(?:'d| would)? (?:give (?:it|this)|put (?:it|this|the odds) at))"
    rf"(?: are)? ?[:=]? ?{_HEDGE}$",
    f"(?:把握度?|信心(?:指数|值|度)?|置信度|确定性|胜算|(?P<odds>(?:成功的?)?(?:概率|几率|可能性)|成功率)){_CHINESE_HEDGE}$",
    "conf certain sure prob odds chance likel p= p: = give put",
)
_SPEAKER = Cue(
    rf"(?:\b(?:and|but|with) )?(?:\b(?:i'm|im|i am|we're|we are|i feel|i'd say|i think|there's) )*{_HEDGE}$",
    f"(?:我们?|觉得|感觉)*{_CHINESE_HEDGE}$",
)
_GUESS = Cue(
    r"^ ?(?:i'd|i would) (?:say|guess) (?:about |maybe )?$", "^我?(?:觉得|感觉)有?$", "say guess"
)
_DENIED = Cue(
    rf"(?:\bnot|n't|never|n't be|n't say|nobody is|no one is|\bwas|\bwere|less than|\bif .*) (?:even |yet |quite |i'm )?{_HEDGE}$",
    "(?:没有?|不是|不到|不敢说|不能|并非|不足|没法|无法|谈不上|本来有?|当时有?|如果.*)$",
)
_SOMEONE_ELSE = Cue(
    r"\b(?:he|she|they|says|(?<!\bi )said|told|claims?|gives|gave|thinks|reckons|puts|according"
    r"|forecast|consumer|shows?)\b(?!.*\bi(?:'m|'d| am| think)\b)"
    r"|(?<!confidence)(?<!there)(?<!\bit) (?:is|seems) $(?<!chance is )(?<!probability is )",
    "(?:(?<!我)(?<!来)说|[他她]们?(?:有|觉得)|预报|声称|表示|显示|消费者|医生|中介|律师)(?!.*我)",
)
_WEATHER = Cue(
    r"\b(?:rain|snow|showers|storms?|thunderstorms?|precipitation|frost)\b",
    "[下降有阵][雨雪水]|台风",
    "rain snow shower storm precip frost",
)
_RANGE_BEFORE = Pattern(r"\d%?(?: ?[-~到至] ?| (?:to|or) )$")
_RANGE_AFTER = Pattern(r"(?: ?[-~到至] ?| (?:to|or) )\d")
_AMOUNT = Cue(
    r"\b(?:up|down|growth|returns?|raise|rise|increase|drop|discount|margin|rate|yield|cut|gain)$",
    "(?:涨|跌|增长|提升|下降|收益|回报|率|折扣|降价)$",
)
_BARE_BEFORE = Cue(
    rf"^ *(?:(?:i'm|i am|i'd say|i guess|i think|hmm) )*{_HEDGE}$",
    f"^我?(?:觉得|感觉)?{_CHINESE_HEDGE}$",
)
_BARE_AFTER = Pattern("(?:-?ish|or so|maybe|i think|i guess|左右|吧| )*")
_DEADLINE_BEFORE = Pattern(r"(?:\bby \w+|\bwork|\bfine|\bon time|能成|没问题|完成|搞定) $")
_CHINESE_WILL = Pattern("(?:能|会|可以|没问题)")


class Figure(Context):
    """A number that could be a probability. `value` is None for a range or an impossible one."""

    def __init__(
        self, found: re.Match[str], value: float | None, *, needs_cue: bool = False
    ) -> None:
        super().__init__(found.string, *found.span())
        vague = _RANGE_BEFORE.search(self.before[-8:]) or _RANGE_AFTER.match(self.after)
        self.value = None if vague or value is None or value > 1 else round(value, 4)
        self.needs_cue = needs_cue
        self.cue_after = _CUE_AFTER.search(self.after)
        self.cue_before = None if self.cue_after else _CUE_BEFORE.search(self.before)

    @property
    def is_bare(self) -> bool:
        return bool(
            _BARE_AFTER.fullmatch(self.after)
            and (not self.before or _BARE_BEFORE.search(self.before))
        )

    @property
    def is_confidence(self) -> bool:
        cue = self.cue_after or self.cue_before
        if not cue:
            return self._follows_expectation()
        subject = self.before[: cue.start()] if self.cue_before else self.before
        if _DENIED.search(self.before) or _SOMEONE_ELSE.search(subject):
            return False
        if (
            self.cue_before
            and not _BARE_AFTER.fullmatch(self.after)
            and self.after.startswith((" of", " more", " higher", " lower"))
        ):
            return False
        return not (cue["odds"] and _WEATHER.search(self.before[-20:] + " " + self.after[:30]))

    def _follows_expectation(self) -> bool:
        if self.needs_cue:
            return False
        if self.is_bare:
            claim = self.previous_clause
            return bool(_GUESS.search(self.before) or expects(claim)) and not _AMOUNT.search(claim)
        return bool(_CHINESE_WILL.match(self.after) and _GUESS.search(self.before))

    @property
    def removable_span(self) -> Span | None:
        """The words that state the confidence, unless the sentence needs them."""
        start, end = self.clause_span
        if self.cue_before:
            if self.before[: self.cue_before.start()].strip() not in (
                "",
                "and",
                "with",
                "我",
                "我的",
            ):
                return (
                    (start + self.cue_before.start(), self.end)
                    if not self.cue_before["odds"] and not self.after.strip()
                    else None
                )
            return (
                (start, end)
                if _BARE_AFTER.fullmatch(self.after) and len(self.cue_before["odds"] or "") < 12
                else None
            )
        if not self.cue_after:
            return (start, end) if self.is_bare else None
        speaker = (
            _SPEAKER.search(self.before)
            if self.before.isascii()
            else _CHINESE_SPEAKER.search(self.before)
        )
        start += speaker.start() if speaker else len(self.before)
        rest = self.after[self.cue_after.end() :]
        if _BARE_AFTER.fullmatch(rest):
            return start, end
        # Without its figure, "30% chance it works" would say the opposite.
        if (self.value or 0) < 0.5 or rest.startswith((" of", " to", " about", " in", " on")):
            return None
        return start, end - len(rest.removeprefix(" that"))


_CHINESE_SPEAKER = Pattern(f"(?:我们?|觉得|感觉)*{_CHINESE_HEDGE}$")


def figures(folded: str) -> Iterator[Figure]:
    for pattern in (_PERCENT, _PERCENT_IN_WORDS, _CHINESE_PERCENT):
        for found in pattern.finditer(folded):
            yield Figure(found, _share(found[found.lastindex or 1], "100"))
    for found in _TENTHS.finditer(folded):
        tenths = _share(found[1], "10")
        extra = 0.05 if found[2] == "半" else _share(found[2] or "0", "100")
        yield Figure(found, None if tenths is None else tenths + (extra or 0))
    for found in _RATIO.finditer(folded):
        if found[0] != "50/50":
            yield Figure(found, _share(found[1], found[2]), needs_cue=found[2] != "10")
    for found in _DECIMAL.finditer(folded):
        yield Figure(found, float(found[1]))
    for found in _EVEN.finditer(folded):
        yield Figure(found, 0.5)


def _share(part: str, whole: str) -> float | None:
    try:
        return number(part) / number(whole)
    except (ValueError, ZeroDivisionError):
        return None


def stated_confidence(folded: str) -> float | None:
    return _only({figure.value for figure in figures(folded) if figure.is_confidence})


def read_confidence(text: str) -> float | None:
    """The confidence in an answer to "How sure are you?", where a bare figure needs no cue."""
    found = list(figures(fold(text)))
    stated = {figure.value for figure in found if figure.is_confidence}
    return _only(stated or {figure.value for figure in found if _answers_how_sure(figure)})


def _answers_how_sure(figure: Figure) -> bool:
    if figure.is_bare:
        return not _AMOUNT.search(figure.previous_clause)
    if _BARE_AFTER.fullmatch(figure.after):
        return bool(_DEADLINE_BEFORE.search(figure.before))
    opens = not figure.before or _BARE_BEFORE.search(figure.before)
    return bool(
        opens
        and (
            figure.after.startswith((" it", " that", " i ", " i'", " we"))
            or _CHINESE_WILL.match(figure.after)
        )
    )


def _only(values: set[float | None]) -> float | None:
    return values.pop() if len(values) == 1 else None
