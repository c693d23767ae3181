"""Turns the time words of both languages into one small alphabet, a letter for each kind.

n 1 to 31   N any other number    T end of day
a "a"      h half     & and       t "or two"   - to, or
u unit      w weekday  m month    y year      s holiday, season or quarter
d today…    f 15/03    o 3rd      c 3号       r this, next, last        p past, 最近
e early…    z end, 底 (which may also follow what it is the end of)
I in, on    K by       P before   A after     S since      (these come first)
J 内        G ago, 前  L later, 后                         (these come last)
? few, every           x any other word
"""

import re
from functools import cache
from typing import Any, NamedTuple

from .holidays import NAMED, SPRING_FESTIVAL, lunar
from .numerals import CHINESE, NUMBER, bounds


class Token(NamedTuple):
    kind: str
    value: Any
    start: int
    end: int


_MONTHS = (
    "jan(?:uary)? feb(?:r?uary)? mar(?:ch)? apr(?:il)? may june? july? aug(?:ust)?"
    " sep(?:t|tember)? oct(?:ober)? nov(?:ember)? dec(?:ember)?"
)
_WEEKDAYS = (
    "mon(?:day)? tue(?:s|sday)? wed(?:s|nesday|ensday)? thu(?:rs?|rsday)? fri(?:day)?"
    " sat(?:urday)? sun(?:day)?"
)
_ORDINALS = (
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth"
    " fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"
)
_WEEK = "(?:周|星期|礼拜)"
_UNCOUNTED = (
    rf"(?<![\d半几]|{CHINESE})(?<!(?:[\d几]|{CHINESE})[个多 ])"  # unlike 三年前 or 两周一次
)
_OF_DAY = "(?:morning|afternoon|arvo|evening|night|nite)"

# The first pattern that matches wins, and gives a kind and a value, or several. A space stands
# for any gap, or none. A word with no kind changes nothing in a date.
_WORDS: dict[str, tuple[Any, ...]] = {
    **{pattern: ("s", find) for pattern, find in NAMED.items()},
    f"{_UNCOUNTED}年前": ("s", SPRING_FESTIVAL, "G", 0),
    f"{_UNCOUNTED}年后|过[完了]年": ("s", SPRING_FESTIVAL, "L", 0),
    "大前天": ("d", -3),
    "day before yesterday|前天|前儿个?": ("d", -2),
    "yesterday|y'?day|yest|last (?:night|nite)|昨[天日晚夜]|昨儿个?|寻日": ("d", -1),
    f"today|tonight|tonite|this {_OF_DAY}|今[天日晚早夜]|今儿个?": ("d", 0),
    "day after (?:tomorrow|tmrw?)|后天|后儿个?": ("d", 2),
    "tomm?orr?ow|tmrw?|tmw|tomo[zr]?|2moro|明[天日晚早]|明儿个?|听日": ("d", 1),
    "大后天": ("d", 3),
    "eod|cob|end of (?:the )?(?:day|play)|close of (?:business|play)": ("T", 0),
    **{f"eo{unit[0]}": ("z", "end", "u", unit) for unit in ("week", "month", "quarter", "year")},
    "ytd|year to date": ("r", 0, "u", "year"),
    "before the year is out": ("K", 0, "r", 0, "u", "year"),
    **{f"{unit} after next": ("r", 2, "u", unit) for unit in ("week", "month", "year")},
    **{f"{unit} before last": ("r", -2, "u", unit) for unit in ("week", "month", "year")},
    **{
        f"{word}年": ("r", n, "u", "year")
        for n, word in enumerate(("大前", "前", "[去旧]", "今", "[明来出]", "后", "大后"), -3)
    },
    rf"{_OF_DAY}|noon|midday|midnight|lunch(?:time)?|first thing|(?:this|same) time|o'?clock"
    r"|\d\d?(?:[:.]\d\d)? [ap]m|\d\d?:\d\d|[上中下]午|[早晚]上|傍晚|凌晨|[上下]班|这个?时候"
    rf"|(?:\d\d?|{CHINESE}{{1,3}})点[半钟]?": (),
    "the|of|about|around|roughly|approx|like|maybe|say|or so|ish|some ?time|just|exactly|more"
    "|another|full|whole|~(?<![0-9]~)|大[概约]|差不多|左右|前后|的?时候|期间|长假|假期|那天|当天"
    "|(?<=十)来|[的个份多整约]": (),
    "然后|目前|当前": ("x", 0),
    "few|several|many|some|every|each|[几每]|数(?=[天周月年个])": ("?", 0),
    **{name: ("m", n) for n, name in enumerate(_MONTHS.split(), 1)},
    **{name: ("w", n) for n, name in enumerate(_WEEKDAYS.split())},
    **{
        f"{_UNCOUNTED}{_WEEK}(?:{name})": ("W", n)
        for n, name in enumerate(["一(?!定[^了下])", *"二三四五六", "日|天(?![气天])"])
    },
    f"week end|wknd|{_WEEK}末": ("w", "weekend"),
    "(?:business|working|work) days?|工作[日天]": ("u", "workday"),
    "minutes?|mins?|分钟": ("u", "minute"),
    "hours?|hrs?|小时|钟头": ("u", "hour"),
    r"days?|nights|(?<=\d)d|天|日": ("u", "day"),
    rf"weeks?|wks?|(?<=\d)w|{_WEEK}": ("u", "week"),
    "fortnights?": ("u", "fortnight"),
    r"months?|mn?ths?|mos?|(?<=\d)m|月": ("u", "month"),
    "quarters?|qtrs?|季度?": ("u", "quarter"),
    r"years?|yrs?|(?<=\d)y|年": ("u", "year"),
    "(?:a )?couple": ("n", 2),
    "or two": ("t", 1),
    "an?": ("a", 1),
    "half|半": ("h", 0.5),
    "and|&|零|又": ("&", 0),
    "thirtieth": ("o", 30),
    "thirty first": ("o", 31),
    **{name: ("o", n) for n, name in enumerate(_ORDINALS.split(), 1)},
    **{f"twenty {name}": ("o", n) for n, name in enumerate(_ORDINALS.split()[:9], 21)},
    "start|beginning": ("e", "start"),
    "early|earlier": ("e", "early"),
    "mid|middle": ("e", "mid"),
    "late|later(?= (?:this|next|in))": ("e", "late"),
    "初|上旬|(?<=[月年])头": ("z", "early"),
    "中旬?": ("z", "mid"),
    "end|ending|底|末尾?|尾|(?<=年)终|结束|下旬": ("z", "end"),
    "(?<=ll )last|(?<=ould )last|in|on|at|for|over|during|until|till?|untill": ("I", 0),
    "past|最近|过去|近": ("p", 0),
    "下下": ("r", 2),
    "上上": ("r", -2),
    "next|nxt|下一?(?![天年])|未来|接下来|今后": ("r", 1),
    "this(?: coming)?|coming|current|my(?= (?:week|month|quarter|year))|这|本": ("r", 0),
    "last|previous|final|最后一|上一?(?![天年])": ("r", -1),
    "by|within|inside|through|thru|no later than|最[晚迟]|截[止至]到?": ("K", 0),
    "before|b4|ahead of|prior to": ("P", 0),
    "later|from (?:now|today)|hence|[之以过]?后": ("L", 0),
    "after|following|post|过[完了]": ("A", "after"),
    "from|过": ("A", 0),
    "since|自从": ("S", 0),
    "ago|back(?! (?:in|on|by))|[之以]?前": ("G", 0),
    "[之以]?内|为止": ("J", 0),
    "以来|至今": ("J", "since"),
    r"to|or|或者?|[到至]|(?<=\d)[-~](?=\d)": ("-", 0),
    ",": (",", 0),
}
_MEANINGS = list(_WORDS.values())
_NUMERIC = (
    r"(?P<date>\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.](?:\d\d){1,2}|\d\d?/\d\d?"
    r"|\d\d?\.\d\d?(?=[号日]))(?![\d%])[号日]?"
    r"|(?P<month>20\d\d[-/][01]\d)(?!\d)"
    r"|(?P<year>(?:19|20)\d\d(?= ?年)|20[1-6]\d(?![\d%]|[.,]\d)|二[〇零][一二三四].(?=年))(?: ?年)?"
    rf"|(?P<lunar>[正冬腊]月|[农阴]历(?:{CHINESE}{{1,2}}|[正冬腊])月|{CHINESE}{{1,2}}月(?=初{CHINESE})"
    rf"|大年(?=初))(?:初?(?P<lunar_day>{CHINESE}{{1,3}}))?"
)
_COUNTED = (
    rf"(?P<nth>第)?(?P<number>{NUMBER})"
    r"(?P<suffix>(?:st|nd|rd|th)(?![a-z])| ?(?:[月号%成]|日(?![之以]?[后内])|per ?cent|/\d+))?"
)


@cache
def _scanner() -> tuple[re.Pattern[str], re.Pattern[str], re.Pattern[str]]:
    """Compiled on first use. An empty group after each word tells which one matched."""
    gaps = (re.sub(r" (?![?\])])", "[ -]{0,2}", pattern) for pattern in _WORDS)
    words = "|".join(f"(?:{pattern})()" for pattern in gaps)
    return (
        re.compile(_NUMERIC),
        re.compile(f"(?:{words})(?:(?<![a-z])|(?![a-z])|(?<=next))"),
        re.compile(
            rf"{_COUNTED}|[$£€¥]\d[\d,.]*|[a-z]+|(?P<gap> +|(?<! )-|(?<=[a-z])\.(?= ?\d\d?\b))|(?s:.)"
        ),
    )


def tokenize(folded: str) -> list[Token]:
    numeric, words, other = _scanner()
    tokens: list[Token] = []
    position = 0
    while position < len(folded):
        if found := numeric.match(folded, position):
            meaning = _date(found)
        elif found := words.match(folded, position):
            meaning = _MEANINGS[(found.lastindex or 0) - 1]
        elif found := other.match(folded, position):
            meaning = _count(found) if found["number"] else () if found["gap"] else ("x", 0)
        assert found
        for kind, value in zip(meaning[::2], meaning[1::2], strict=True):
            _add(tokens, Token(kind, value, position, found.end()))
        position = found.end()
    return tokens


def _add(tokens: list[Token], token: Token) -> None:
    before = "".join(each.kind for each in tokens[-2:])
    if token.kind == "W":  # 上周一 is in last week, though "last Monday" may be in this one
        if before.endswith("r"):
            tokens.append(token._replace(kind="u", value="week"))
        token = token._replace(kind="w")
    elif token.kind in "nNcm" and before in ("n-", "N-"):  # "2-3 weeks" are over after three
        token = token._replace(start=tokens[-2].start)
        del tokens[-2:]
    tokens.append(token)


def _date(found: re.Match[str]) -> tuple[Any, ...]:
    if written := found["date"]:
        first, second, *year = map(int, re.split(r"\D", written))
        is_date = year or (0 < min(first, second) <= 12 and max(first, second) <= 31)
        return ("f", written) if is_date else ("x", 0)
    if found["month"]:
        return ("y", int(found["month"][:4]), "m", int(found["month"][5:]))
    try:
        if year_digits := found["year"]:
            return ("y", int("".join(f"{bounds(digit)[0]:.0f}" for digit in year_digits)))
        name = found["lunar"].strip("农阴历月")
        month = {"正": 1, "大年": 1, "冬": 11, "腊": 12}.get(name) or int(bounds(name)[1])
        day = int(bounds(found["lunar_day"])[1]) if found["lunar_day"] else 0
    except ValueError:
        return ("?", 0)
    return (
        ("s", lunar(month, day or 1, 1 if day else 29))
        if 0 < month <= 12 and day <= 30
        else ("?", 0)
    )


def _count(found: re.Match[str]) -> tuple[Any, ...]:
    try:
        value = bounds(found["number"])[1]
    except ValueError:
        return ("x", 0)
    suffix = (found["suffix"] or "").strip()
    if found["nth"] or suffix in ("st", "nd", "rd", "th"):
        return ("o", int(value))
    if suffix == "月":
        is_length = found["number"] in "两俩仨" or value > 12
        return ("n", value, "u", "month") if is_length else ("m", int(value))
    if suffix in ("号", "日"):
        return ("c", int(value))
    return ("x", 0) if suffix else ("n" if value <= 31 and value % 1 == 0 else "N", value)
