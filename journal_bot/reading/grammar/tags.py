"""#tags, including the Chinese ＃tag and #topic#."""

import re
import unicodedata

from journal_bot.reading.reading import Span

from .spans import narrow

_LETTER = r"\w\u0300-\u036f\u0900-\u0e7f"  # \w lacks the vowel marks of Hindi or Thai.
_TAG = re.compile(rf"#((?:[{_LETTER}][/-]?){{0,63}}[{_LETTER}])(?![{_LETTER}])(?:#(?![a-z0-9]))?")
_COLOUR = re.compile(r"(?=.*\d)[0-9a-f]{6}")


def find_tags(text: str) -> list[tuple[str, Span]]:
    if "#" not in text and "＃" not in text:
        return []
    text = narrow(text)
    tags: list[tuple[str, Span]] = []
    for found in _TAG.finditer(text):
        start, end = found.span()
        previous = text[start - 1] if start else " "
        follows_tag = bool(tags) and tags[-1][1][1] == start
        is_attached = previous.isascii() and (previous.isalnum() or previous in "/&_#=")
        name = unicodedata.normalize("NFC", found[1].lower())
        if (follows_tag or not is_attached) and _is_name(name):
            tags.append((name, (start, end)))
    return tags


def _is_name(name: str) -> bool:
    """Not "#12", "#3号楼" or "#ff0000", though "#2027goals" and "#401k" are."""
    if name[0].isdigit() and not name.isascii() and not name[:4].isdigit():
        return False
    return any(map(str.isalpha, name)) and not _COLOUR.fullmatch(name)
