"""Keeps contact details, account numbers, keys and passwords out of what a model server is sent.

Each repeat in a pattern is bounded, or can start only at the edge of its run, so time is linear.
"""

import re

from phonenumbers import Leniency, PhoneNumberMatcher

# Patterns read the text with one plain character for each wide one, odd space or odd hyphen.
# Chinese commas stay, since they end a password where an ASCII one may be part of it.
_PLAIN = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F) if chr(code) not in "，；"}
_PLAIN |= dict.fromkeys([0x9, 0xA0, *range(0x2000, 0x200C), 0x202F, 0x205F, 0x2060, 0x3000], 0x20)
_PLAIN |= dict.fromkeys([*range(0x2010, 0x2014), 0x2212], 0x2D)

# \b treats Chinese characters as letters, so these patterns name their own edges.
_START, _END = r"(?<![A-Za-z0-9])", r"(?![A-Za-z0-9])"
_HAN = r"[\u3400-\u9fff]"
_WORD_START = rf"(?:{_START}|(?={_HAN}))"
_LETTER = r"\w\u00c0-\u1fff"  # of any alphabet, with its accents

_DATE = r"(?:(?:19|20)\d\d-(?:\d\d?-\d\d?|(?:19|20)\d\d)|\d\d?-\d\d?-(?:19|20)\d\d)(?![\d-])"
_CURRENCY = r"[元块万亿円€£]|[美欧日港]元|(?i:dollars|euros|pounds|yuan|yen|usd|rmb)"
_PRICE_END = rf"[.,]\d\d?(?!\d)| ?(?:{_CURRENCY})"
_NUMBER = rf"(?<![\w$€£¥￥])(?!{_DATE})(?P<secret>\d(?:-?\d| \d(?=\d)(?!\d{{3}}-\d\d?-)){{7,21}})"
_NUMBER += rf"(?!\d|{_PRICE_END})"
_IS = r"(?:[\s:=#*\"'(是为]|(?i:is|was)){0,8}"
_SAME_CLAUSE = r"[^\d\n.,;!?。，；]{0,30}?"

_PASSWORD = (
    rf"(?:(?i:pass(?:word|wd|code|phrase)s?|pwd|(?:secret|access|api)[ _-]?key)|{_START}PIN"
    r"|密码|密碼|口令|密钥)"
)
_QUOTED = r"\"[^\"\n]{1,200}\"|'[^'\n]{1,200}'|“[^”\n]{1,200}”|「[^」\n]{1,200}」"
_TOKEN = r"[!-~\u00c0-\u1fff]*[!-+/-~\u00c0-\u1fff-]"  # less the comma or full stop after it
_ODD_TOKEN = rf"(?=[A-Za-z]{{0,64}}(?:[!-+/-@\[-`]|[.,-]\w))(?=[!-~]{{4}}){_TOKEN}"
# Plain words may be a passphrase, which runs to the end of its clause, or to a price or a date.
_PHRASE = rf"(?:[^\s。，；,.;]|[,.;](?=\S)| (?![$€£¥￥]|{_DATE}))+"
_NOT_HIDDEN_YET = r"(?!\[[A-Z]+_\d)"

# Eighteen characters with a date of birth in the middle, grouped in any way.
_CHINESE_ID = "[ -]?".join([*[r"\d"] * 6, "[12]", "[90]", r"\d", r"\d", "[01]", r"\d", "[0-3]"])
_CHINESE_ID += r"(?:[ -]?\d){4}[ -]?[\dXx]"


def _called(kind: str, number: str, thing: str) -> list[tuple[str, str]]:
    """Digits that only their label gives away. A `thing` has sums too, so it must be close."""
    return [
        (kind, rf"{_WORD_START}(?i:{number}){_SAME_CLAUSE}{_IS}{_NUMBER}"),
        (kind, rf"{_WORD_START}(?i:{thing}){_IS}{_NUMBER}"),
        (kind, rf"{_NUMBER} ?(?:\(|(?i:is (?:\w{{1,12}} ){{1,2}})|是{_HAN}{{0,6}})(?i:{number})"),
    ]


_PATTERNS = [
    (kind, re.compile(pattern, re.ASCII))
    for kind, pattern in (
        ("KEY", r"-----BEGIN [A-Z ]*PRIVATE KEY-----[^-]*(?:-----END [A-Z ]*PRIVATE KEY-----)?"),
        (
            "PASSWORD",
            rf"{_PASSWORD}(?: (?:for|to|of) [\w .-]{{1,30}}?)?(?: is| was)?[\"'* ]{{0,3}}"
            rf"(?:[:=]|(?:就?是|改?为|改成):?)(?:\*\* )?\s{{0,8}}+{_NOT_HIDDEN_YET}"
            rf"(?P<secret>{_QUOTED}|{_ODD_TOKEN}(?: (?![$\d.,-]++{_END}){_ODD_TOKEN})*"
            rf"|\w++(?={_HAN})|{_PHRASE})",
        ),
        # With no colon, "the password is too short" gives none away.
        (
            "PASSWORD",
            rf"{_PASSWORD}(?: (?:for|to|of) [\w .-]{{1,30}}?(?= is | was ))?"
            rf"(?: (?:is|was|to) | |(?<={_HAN})){_NOT_HIDDEN_YET}(?![$:=]|{_DATE})"
            rf"(?P<secret>{_QUOTED}|(?=[!-~]{{0,64}}[\d@#%&*_]){_ODD_TOKEN}"
            r"|(?<= is )\w++(?=[.,;\n]|\Z))",
        ),
        ("PASSWORD", r"://[\w.%-]{0,64}:(?P<secret>[^\s@/\[]{1,128})@"),
        ("KEY", rf"{_START}(?:[sprk]k|gh[pousr]|github_pat|glpat|xox[a-z]|hf|gsk)[-_][\w-]{{16,}}"),
        ("KEY", rf"{_START}(?:(?:AKIA|ASIA|LTAI)\w{{12,}}|AIza[\w-]{{30,}}|eyJ[\w.-]{{30,}})"),
        ("KEY", rf"{_START}\d{{4,12}}:[\w-]{{30,}}"),
        # An AWS secret key. A path of that length has fewer capitals.
        ("KEY", r"(?<![\w/+])(?=(?:[a-z\d/+]{0,34}+[A-Z]){6})[A-Za-z\d/+]{40}(?![\w/+])"),
        (
            "EMAIL",
            rf"(?:(?<![{_LETTER}.+%-])[{_LETTER}.+%-]++(?:'[{_LETTER}.]{{1,64}})?|{_HAN}{{1,4}})"
            rf"@[{_LETTER}-]{{1,63}}(?:\.[{_LETTER}-]{{1,63}})+",
        ),
        (
            "ACCOUNT",  # an IBAN in lower case has digits in its groups, as words do not
            rf"{_START}(?:[A-Z]{{2}}\d\d(?:[ -]?[A-Z0-9]{{4}}){{3,7}}|[A-Za-z]{{2}}\d\d[ -]?\w{{4}}"
            rf"(?:[ -]?(?=[A-Za-z]{{0,3}}\d)\w{{4}}){{2,6}})(?:[ -]?\d{{1,3}})?{_END}",
        ),
        # Any long run of letters and digits mixed is a secret or an identifier.
        ("KEY", rf"{_START}(?=[A-Za-z]*\d)(?=\d*[A-Za-z])[A-Za-z0-9]{{28,}}"),
        ("ID", rf"{_START}(?:\d{{17}}[\dXx]|(?!{_DATE}){_CHINESE_ID}|[A-Z]{{1,2}}\d{{7,9}}){_END}"),
        ("ID", rf"{_START}(?<![$€£¥￥])\d{{3}}([ .-])\d\d\1\d{{4}}{_END}"),
        ("ID", rf"{_START}[A-Z]{{2}} ?\d\d ?\d\d ?\d\d ?[A-D]{_END}"),
        (
            "ACCOUNT",
            r"(?<![\w+])(?:\d{13,19}|\d{4}(?:[ -]\d{3,6}){2,4}(?<=[\d -]{16}))(?!\w)",
        ),
        ("PHONE", rf"(?<![\w+])(?:\+?86[ -]?)?1[3-9]\d[ -]?\d{{4}}[ -]?\d{{4}}{_END}"),
        (
            "PHONE",
            r"(?<![\w+])(?:\+?1[ .-]?)?(?:\(\d{3}\) ?|\d{3}[.-])\d{3}[.-]\d{4}(?!\w)",
        ),
        *_called(
            "ACCOUNT",
            r"(?:account|acct?\.?|a/c|card|routing) ?(?:number|num\b|no\b\.?|#)"
            r"|[账帐賬帳卡]户?[号號]",
            r"account|acct?\.?|a/c|routing|[账帐賬帳][户戶]|银行卡",
        ),
        *_called(
            "ID", r"ssn|(?:social security|passport|id) (?:number|no\b\.?)|[证照]号", "身份证"
        ),
    )
]
# For numbers written without a country code.
_REGIONS = ("US", "CN", "GB")
_MANY_DIGITS = re.compile(r"\d(?:[ ().-]{0,2}\d){8}")
_PLACEHOLDER = re.compile(r"\[?(?<![A-Z])((?:KEY|PASSWORD|EMAIL|ID|ACCOUNT|PHONE)_\d+)\]?")


class Redactor:
    """Swaps private details for placeholders such as [PHONE_1], and back. One per exchange."""

    def __init__(self) -> None:
        self._placeholders: dict[str, str] = {}
        self._secrets: dict[str, str] = {}

    def hide(self, text: str) -> str:
        plain = text.translate(_PLAIN)
        for kind, pattern in _PATTERNS:
            group = pattern.groupindex.get("secret", 0)
            if spans := [match.span(group) for match in pattern.finditer(plain)]:
                text = self._replace(text, kind, spans)
                plain = text.translate(_PLAIN)
        for region in _REGIONS:
            if _MANY_DIGITS.search(plain):
                numbers = PhoneNumberMatcher(plain, region, leniency=Leniency.VALID)
                spans = [(n.start, n.end) for n in numbers if _MANY_DIGITS.search(n.raw_string)]
                text = self._replace(text, "PHONE", spans)
                plain = text.translate(_PLAIN)
        return text

    def restore(self, text: str) -> str:
        return _PLACEHOLDER.sub(lambda match: self._secrets.get(match[1], match[0]), text)

    def _replace(self, text: str, kind: str, spans: list[tuple[int, int]]) -> str:
        pieces, position = [], 0
        for start, end in spans:
            fresh = f"{kind}_{len(self._placeholders) + 1}"
            secret = self.restore(text[start:end])  # a passphrase may hold a hidden key
            placeholder = self._placeholders.setdefault(secret, fresh)
            self._secrets[placeholder] = secret
            pieces += [text[position:start], f"[{placeholder}]"]
            position = end
        return "".join([*pieces, text[position:]])
