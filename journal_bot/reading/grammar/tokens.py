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
_COUNT = r"[\d几半一二两俩仨三四五六七八九十]"
_UNCOUNTED = f"(?<!{_COUNT})(?<!{_COUNT}[个多])"  # unlike 三年前 or 两周一次
_OF_DAY = "(?:morning|afternoon|arvo|evening|night|nite)"

# The first pattern that matches wins, and gives a kind and a value, or several. A space stands
# for any gap, or none. A word with no kind changes nothing in a date.
_WORDS: dict[str, tuple[Any, ...]] = {
    "(?:spring|summer|fall|winter) break|long weekend|following": ("?", 0),
    **{pattern: ("s", find) for pattern, find in NAMED.items()},
    rf"{_UNCOUNTED}(?<!\d )年前": ("s", SPRING_FESTIVAL, "G", "before"),
    rf"{_UNCOUNTED}(?<!\d )年后|过[完了]年(?!底)": ("s", SPRING_FESTIVAL, "L", "after"),
    rf"{_UNCOUNTED}(?<!\d )年内": ("r", 0, "u", "year"),
    "十天半个?月": ("n", 15, "u", "day"),
    "大前天": ("d", -3),
    "day before yesterday|前[天晚日]|前儿个?": ("d", -2),
    "yesterday|y'?day|yest|last (?:night|nite)|昨[天日晚夜]|昨儿个?|寻日": ("d", -1),
    f"today|tonight|tonite|this {_OF_DAY}|今[天日晚早夜]|今儿个?": ("d", 0),
    "day after (?:tomorrow|tmrw?)|后[天日]|后儿个?": ("d", 2),
    "tomm?orr?ow|tmrw?|tmw|tomo[zr]?|2moro|明[天日晚早]|明儿个?|听日": ("d", 1),
    "大后天": ("d", 3),
    "eod|cob|end of (?:the )?(?:day|play)|close of (?:business|play)": ("T", 0),
    **{f"eo{unit[0]}": ("z", "end", "u", unit) for unit in ("week", "month", "quarter", "year")},
    "ytd|year (?:to date|so far)": ("r", 0, "u", "year"),
    **{f"this time next {unit}": ("n", 1, "u", unit) for unit in ("week", "month", "year")},
    "明年的?这个?时候": ("n", 1, "u", "year"),
    "within the(?= (?:week|month|quarter|year))": ("K", "by", "r", 0),
    **{f"{unit} after next": ("r", 2, "u", unit) for unit in ("week", "month", "year")},
    **{f"{unit} before last": ("r", -2, "u", unit) for unit in ("week", "month", "year")},
    **{
        f"{word}年": ("r", n, "u", "year")
        for n, word in enumerate(("大前", "前", "[去旧]", "今", "[明来出]", "后", "大后"), -3)
    },
    rf"{_OF_DAY}|noon|midday|midnight|lunch(?:time)?|first thing|(?:this|same) time|o'?clock"
    r"|\d\d?(?:[:.]\d\d)? [ap]m|\d\d?:\d\d|[上中下]午|[早晚]上|傍晚|凌晨|[上下]班|这个?时候"
    rf"|(?:\d\d?|{CHINESE}{{1,3}})点[半钟]?": (),
    r"(?<=(?:\dst|\dnd|\drd|rst|.th) )of the month": ("J", 0),
    "the|of|about|around|roughly|approx|like|maybe|say|or so|ish|some ?time|just|exactly|more"
    "|full|whole|~(?<![0-9]~)|大[概约]|差不多|左右|前后|的?时候|期间|长假|假期|那天|当天"
    "|(?<=十)来|[的个份多整约]": (),
    "然后|目前|当前": ("x", 0),
    "few|several|many|some|every|each|[几每]|初[一二三四五六七八九十]|数(?=[天周月年个])": ("?", 0),
    **{name: ("m", n) for n, name in enumerate(_MONTHS.split(), 1)},
    **{name: ("w", n) for n, name in enumerate(_WEEKDAYS.split())},
    **{
        f"(?:{_UNCOUNTED}|(?<=[第后上下].个)){_WEEK}(?:{name})": ("W", n)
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
    "quarters?|qtrs?|q|季度|(?<=[上下这本])季": ("u", "quarter"),
    r"years?|yrs?|(?<=\d)y|年": ("u", "year"),
    "(?:a )?couple": ("n", 2),
    "or two": ("t", 1),
    "an?|another": ("a", 1),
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
    "end|ending|(?:is|'s) out|底|末尾?|尾|(?<=年)终|结束|下旬": ("z", "end"),
    "(?<=ll )last|(?<=ould )last|in|on|at|for|over|during|until|till?|untill": ("I", 0),
    "past|最近|过去|近": ("p", 0),
    "下下|next next": ("r", 2),
    "[上大]上": ("r", -2),
    "next|nxt|下一?(?![天年])|未来|接下来|今后": ("r", 1),
    "this(?: coming)?|coming|current|my(?= (?:week|month|quarter|year))|这|本|今(?=个)": ("r", 0),
    "last|previous|最后一|上一?(?![天年])": ("r", -1),
    "by|within|w/in|inside|no later than|最[晚迟]|截[止至]到?": ("K", "by"),
    "through|thru": ("K", "by", "e", "end"),
    "before|b4|ahead of|prior to": ("P", "before"),
    "later|from (?:now|today)|hence|[之以过]?后|过[完了](?!\\w)": ("L", "after"),
    "after|过[完了]|出了": ("A", "after"),
    "from|过": ("A", 0),
    "since|自从": ("S", "since"),
    "ago|[之以]?前": ("G", "before"),
    "back(?! (?:in|on|by))": ("G", "back"),
    "[之以]?内|为止": ("J", "by"),
    "以来|至今|到现在": ("J", "since"),
    r"to|or|或者?|[到至]|(?<=\d)[-~](?=\d)": ("-", 0),
    ",": (",", 0),
}
_MEASURE = re.compile(" ?[个天周年块元人位家次单斤%k]")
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
# A space after a Chinese numeral ends a clause: 投了两万 年底看.
_GAP = r"(?<![半一二两三四五六七八九十百千万]) +|(?<! )-|(?<=[a-z])\.(?= ?\d\d?\b)"


@cache
def _scanner() -> tuple[re.Pattern[str], re.Pattern[str], re.Pattern[str]]:
    """Compiled on first use. An empty group after each word tells which one matched."""
    gaps = (re.sub(r" (?![?\])])", "[ -]{0,2}", pattern) for pattern in _WORDS)
    words = "|".join(f"(?:{pattern})()" for pattern in gaps)
    return (
        re.compile(_NUMERIC),
        re.compile(f"(?:{words})(?:(?<![a-z])|(?![a-z])|(?<=next))"),
        re.compile(rf"{_COUNTED}|[$£€¥]\d[\d,.]*|[a-z]+|(?P<gap>{_GAP})|(?s:.)"),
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
    """Settles the words whose kind depends on their neighbours."""
    before = "".join(each.kind for each in tokens[-2:])
    if token.kind == "W":  # 上周一 is in last week, though "last Monday" may be in this one
        if before.endswith("r"):
            tokens.append(token._replace(kind="u", value="week"))
        token = token._replace(kind="w")
    elif token.kind in "nNcm" and before in ("n-", "N-"):  # "2-3 weeks" are over after three
        low, _ = tokens.pop(-2), tokens.pop()
        if low.value < token.value:
            token = token._replace(start=low.start)
        else:
            tokens.append(low._replace(kind="x"))
    elif token.value == "back" and not before.endswith("u"):
        token = token._replace(kind="x")
    elif token.kind == "z" and token.end - token.start == 1 and before in ("nu", "Nu", "hu"):
        tokens[-2] = tokens[-2]._replace(kind="x")  # 投五万年底
    elif token.kind == "x" and before in ("wo", "do", "wm", "dm", "ym", "mm", "um"):
        last = tokens[-1]  # "Friday second opinion", "in 2028 may be"
        is_may = last.kind == "m" and last.value == 5 and last.end - last.start == 3
        if is_may or (last.kind == "o" and last.value <= 3):
            tokens[-1] = last._replace(kind="x") if token.start > last.end else last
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
    follows_month = found.string.endswith("月", 0, found.start()) and 10 <= value <= 31
    if suffix in ("号", "日") or (follows_month and not _MEASURE.match(found.string, found.end())):
        return ("c", int(value))
    return ("x", 0) if suffix else ("n" if value <= 31 and value % 1 == 0 else "N", value)
