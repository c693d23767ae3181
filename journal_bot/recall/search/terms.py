"""Text to the terms that keyword search matches: stems, numbers, Chinese characters and pairs."""

import re
import unicodedata

import Stemmer

# Scripts where spaces do not set words apart: Thai, kana, Chinese characters and Hangul.
_UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af\U00020000-\U0003134f"
_IS_UNSPACED = re.compile(f"[{_UNSPACED}]")
_TOKEN = re.compile(rf"([{_UNSPACED}]+)|(\d+(?:\.\d+)*)|([^\W\d_{_UNSPACED}]{{1,40}})")
_CODE = re.compile(r"\b(?=[a-z]*\d)(?=\d*[a-z])[a-z\d]{2,40}\b", re.ASCII)  # A38, 401k
_DROPPED = re.compile(
    r"[\u0300-\u036f]|(?<=\d),(?=\d{3}(?!\d))|['’](?:s|ll|d|ve|re|m)\b|['’](?=t\b)"
)


def fold(text: str) -> str:
    """Without case, accents, full-width forms, thousands separators or English clitics."""
    return unicodedata.normalize(
        "NFC", _DROPPED.sub("", unicodedata.normalize("NFKD", text).casefold())
    )


def terms(text: str) -> list[str]:
    """Each distinct term, in order."""
    stem = Stemmer.Stemmer("english", 0).stemWord
    found: list[str] = []
    folded = fold(text)
    for run, number, word in _TOKEN.findall(folded):
        if run:
            found += run
            found += map(str.__add__, run, run[1:])
        else:
            found.append(number or stem(word))
    return list(dict.fromkeys(found + _CODE.findall(folded)))


def is_unspaced(term: str) -> bool:
    return bool(_IS_UNSPACED.match(term))
