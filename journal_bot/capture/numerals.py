"""Numbers below a hundred as people write them: 12, twelve, twenty-five, 十二, 两."""

_SMALL = (
    "one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|thirteen|fourteen|fifteen"
    "|sixteen|seventeen|eighteen|nineteen"
)
_TENS = "twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety"
_VALUES = {word: value for value, word in enumerate(_SMALL.split("|"), 1)}
_VALUES |= {word: value * 10 for value, word in enumerate(_TENS.split("|"), 2)}
_VALUES |= {word: value for value, word in enumerate("零一二三四五六七八九")}
_VALUES |= {"a": 1, "an": 1, "couple": 2, "两": 2, "俩": 2, "百": 100, "一百": 100, "hundred": 100}

# Loose, because it compiles faster than the list; `number` rejects what is no numeral.
ENGLISH = r"(?:[a-z]{3,5}ty[- ])?[a-z]{1,9}"
CHINESE = "[一二两俩三四五六七八九十百]"


def number(text: str) -> float:
    """Raises ValueError for anything else, such as the vague 七八 or "few"."""
    if text[:1].isdigit():
        return float(text)
    try:
        if "十" in text:
            tens, ones = text.split("十")
            return _VALUES[tens or "一"] * 10 + _VALUES[ones or "零"]
        return sum(_VALUES[word] for word in text.replace("-", " ").split())
    except KeyError:
        raise ValueError("not a number") from None
