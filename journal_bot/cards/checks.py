"""Checks on what a model wrote. They are in code, so they hold for a weak model too."""

import re
import unicodedata

from journal_bot.cards.quantities import unfounded
from journal_bot.cards.vocabulary import content_words

_CAPITALISED = re.compile(r"(?<![A-Za-z'’])[A-Z][A-Za-z]+")
_SURNAMES = "王李张刘陈杨黄赵吴周徐孙马朱胡郭何林罗郑梁谢宋唐许韩冯邓曹彭曾肖田董袁潘蒋蔡"
_CHINESE_NAME = re.compile(
    rf"[老小阿][{_SURNAMES}]|[{_SURNAMES}](?:总|经理|师傅|先生|女士|老师|医生|老板|哥|姐)"
    r"|[王李刘陈杨赵吴徐孙郭郑][伟芳娜敏静强磊军洋勇艳杰涛明超华]"
)
# A sentence may open with any word in capitals; one that opens like this is about somebody.
_ACTS_AS_A_NAME = re.compile(r"['’]s\b| (?:said|told|asked|came|quit|left|and I|\w{3,}ed)\b")
_NO_NAMES = set(
    re.findall(
        r"\w+",
        "you your we our he she they it the this that these those there both what which who get "
        "nobody everyone someone nothing everything something",
    )
)


def is_quoted(quote: str, source: str) -> bool:
    """Whether the words stand in the source, whatever the case, spacing and punctuation."""
    pieces = [_bare(piece) for piece in re.split(r"\.\.\.|…|\n", quote)]
    return any(pieces) and all(piece in _bare(source) for piece in pieces)


def _bare(text: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFKC", text).casefold() if c.isalnum())


def share_from(text: str, source: str) -> float:
    """How much of a text's vocabulary the source has."""
    own = content_words(text)
    return len(own & content_words(source)) / len(own) if own else 0


def inventions(text: str, source: str, may_calculate: bool = False) -> list[str]:
    """The numbers and names in `text` that do not come from `source`."""
    names = [name for name in _CHINESE_NAME.findall(text) if name not in source]
    known = content_words(source) | set(re.findall(r"[a-z]+", source.lower()))
    for match in _CAPITALISED.finditer(text):
        word, before = match[0], text[: match.start()].rstrip(" \"“'(")
        opens_sentence = not before or before[-1] in ".!?:;\n"
        if opens_sentence and not _ACTS_AS_A_NAME.match(text, match.end()) and word.isascii():
            continue
        if word.lower() not in known | _NO_NAMES and not content_words(word) & known:
            names.append(word)
    return unfounded(text, source, may_calculate) + names


def rambles(text: str, longest: int) -> bool:
    """Too long, or going round in circles, as a weak model does."""
    words = text.lower().split()
    return len(text) > longest or (len(words) > 12 and len(set(words)) < len(words) / 2)
