"""Keeps contact details, account numbers and keys out of what is sent to a model server."""

import re

from phonenumbers import Leniency, PhoneNumberMatcher

# \b treats Chinese characters as letters, so these patterns name their own edges.
_START, _END = r"(?<![A-Za-z0-9])", r"(?![A-Za-z0-9])"
_PATTERNS = [
    (kind, re.compile(pattern, re.ASCII))
    for kind, pattern in (
        ("KEY", r"-----BEGIN [A-Z ]*PRIVATE KEY-----[^-]*(?:-----END [A-Z ]*PRIVATE KEY-----)?"),
        ("KEY", rf"{_START}(?:[sprk]k|gh[pousr]|github_pat|glpat|xox[a-z]|hf|gsk)[-_][\w-]{{16,}}"),
        ("KEY", rf"{_START}(?:(?:AKIA|ASIA|LTAI)\w{{12,}}|AIza[\w-]{{30,}}|eyJ[\w.-]{{30,}})"),
        ("KEY", rf"{_START}\d{{4,12}}:[\w-]{{30,}}"),
        ("EMAIL", r"(?<![\w.+-])[\w.+-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63})+"),
        # Any long run of letters and digits mixed is a secret or an identifier.
        ("KEY", rf"{_START}(?=[A-Za-z]*\d)(?=\d*[A-Za-z])[A-Za-z0-9]{{28,}}"),
        ("ID", rf"{_START}(?:\d{{17}}[\dXx]|\d{{3}}-\d\d-\d{{4}}|[A-Z]{{1,2}}\d{{7,9}}){_END}"),
        ("ID", rf"{_START}[A-Z]{{2}} ?\d\d ?\d\d ?\d\d ?[A-D]{_END}"),
        ("ACCOUNT", rf"{_START}[A-Z]{{2}}\d\d(?: ?[A-Z0-9]{{4}}){{3,7}}(?: ?\d{{1,3}})?{_END}"),
        (
            "ACCOUNT",
            r"(?<![\w+])(?:\d{13,19}|\d{4}(?:[ -]\d{3,6}){2,4}(?<=[\d -]{16}))(?!\w)",
        ),
        ("PHONE", rf"(?<![\w+])(?:\+?86[ -]?)?1[3-9]\d[ -]?\d{{4}}[ -]?\d{{4}}{_END}"),
        (
            "PHONE",
            r"(?<![\w+])(?:\+?1[ .-]?)?(?:\(\d{3}\) ?|\d{3}[.-])\d{3}[.-]\d{4}(?!\w)",
        ),
    )
]
_HALF_WIDTH = {code: code - 0xFEE0 for code in map(ord, "０１２３４５６７８９＠＋－")}
# For numbers written without a country code.
_REGIONS = ("US", "CN", "GB")
_MANY_DIGITS = re.compile(r"\d(?:[ ().-]{0,2}\d){8}")
_PLACEHOLDER = re.compile(r"\[?(?<![A-Z])((?:KEY|EMAIL|ID|ACCOUNT|PHONE)_\d+)\]?")


class Redactor:
    """Swaps private details for placeholders such as [PHONE_1], and back. One per exchange."""

    def __init__(self) -> None:
        self._placeholders: dict[str, str] = {}

    def hide(self, text: str) -> str:
        for kind, pattern in _PATTERNS:
            found = pattern.finditer(text.translate(_HALF_WIDTH))
            text = self._replace(text, kind, [match.span() for match in found])
        for region in _REGIONS:
            if _MANY_DIGITS.search(text):
                numbers = PhoneNumberMatcher(text, region, leniency=Leniency.VALID)
                spans = [(n.start, n.end) for n in numbers if _MANY_DIGITS.search(n.raw_string)]
                text = self._replace(text, "PHONE", spans)
        return text

    def restore(self, text: str) -> str:
        originals = {placeholder: secret for secret, placeholder in self._placeholders.items()}
        return _PLACEHOLDER.sub(lambda match: originals.get(match[1], match[0]), text)

    def _replace(self, text: str, kind: str, spans: list[tuple[int, int]]) -> str:
        pieces, position = [], 0
        for start, end in spans:
            fresh = f"{kind}_{len(self._placeholders) + 1}"
            placeholder = self._placeholders.setdefault(text[start:end], fresh)
            pieces += [text[position:start], f"[{placeholder}]"]
            position = end
        return "".join([*pieces, text[position:]])
