"""Numbers as people write them: 1,200, 8k, seventy five, 仨, 三千五, 2万3, 七八."""

import re

_ONES = "one|two|three|four|five|six|seven|eight|nine"
_TEENS = "ten|eleven|twelve|thirteen|fourteen|fifteen|sixteen|seventeen|eighteen|nineteen"
_TENS = "twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety"
_VALUES = {word: value for value, word in enumerate(f"{_ONES}|{_TEENS}".split("|"), 1)}
_VALUES |= {word: value * 10 for value, word in enumerate(_TENS.split("|"), 2)}
_VALUES |= {word: value for value, word in enumerate("零一二三四五六七八九")}
_VALUES |= {"zero": 0, "〇": 0, "两": 2, "俩": 2, "仨": 3}
_SCALES = {"hundred": 100, "k": 1e3, "thousand": 1e3, "million": 1e6}
_SCALES |= {"十": 10, "百": 100, "千": 1e3, "万": 1e4, "亿": 1e8}

_WORD = rf"(?:(?:{_TENS})(?:[ -]?(?:{_ONES}))?|{_TEENS}|{_ONES}|zero)"
_LARGE = "(?:hundred|thousand|million)"
CHINESE = "[零〇一二两俩仨三四五六七八九十百千万亿]"
NUMBER = (
    r"(?:(?:\d{1,3}(?:,\d{3}){1,4}(?!\d)|\d{1,15})(?:\.\d{1,6})?"
    rf"(?: ?(?:k|{_LARGE})(?![a-z])| ?[百千万亿]{{1,2}}(?:\d(?!\d)[百千]?)?)?"
    rf"|(?<![a-z])(?:{_WORD}|a(?= {_LARGE})|hundred)"
    rf"(?: {_LARGE}(?:(?: and)? {_WORD})?){{0,3}}(?![a-z])"
    rf"|(?!百分){CHINESE}{{1,12}})"
)
_PIECE = re.compile("|".join([r"[\d.]+", *sorted([*_VALUES, *_SCALES], key=len, reverse=True)]))
_ROUGH = re.compile("一两|两三|二三|三四|三五|四五|五六|六七|七八|八九")


def bounds(numeral: str) -> tuple[float, float]:
    """The least and the most that a numeral can mean: 七八 is 7 to 8, and 二三十 is 20 to 30."""
    if rough := _ROUGH.search(numeral):
        low, high = (number(numeral.replace(rough[0], digit, 1)) for digit in rough[0])
        return low, high
    return (number(numeral),) * 2


def number(numeral: str) -> float:
    """The value of a match of `NUMBER`. Raises ValueError if it has no single one."""
    pieces = _PIECE.findall(numeral.replace(",", ""))
    is_chinese = not numeral.isascii()
    groups: list[float] = []
    digit, last_scale = 0.0, 10.0
    for piece in pieces:
        if scale := _SCALES.get(piece):
            while groups and groups[-1] < scale:
                digit += groups.pop()
            groups.append((digit or 1) * scale)
            digit, last_scale = 0, scale
        elif digit and is_chinese:
            raise ValueError("two digits in a row")
        else:
            digit += _VALUES[piece] if piece in _VALUES else float(piece)
            last_scale = last_scale if digit else 10
    # In 三千五 the last digit counts hundreds; after a 零 it counts ones.
    return round(sum(groups) + digit * (last_scale / 10 if is_chinese else 1), 6)
