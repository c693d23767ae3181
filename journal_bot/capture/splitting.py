"""The separate decisions in one message."""

from itertools import pairwise

from .clauses import REACH, fold, words
from .decided import CHINESE_VERBS, DECISION_VERBS
from .patterns import Cue, Pattern, word_set

_MARKER = Pattern(r"(?m)^ {0,8}(?:[-*•] |•|\(?\d\d?[.),](?!\d) ?|[一二三四五],|[①-⑨])")
_INLINE_NUMBER = Pattern(r"(?:^|(?<=[ ;:,\n]))\(?([1-9])[.)](?!\d) ?", "1. 1)")
_BREAKS = (
    Pattern(r"\n"),
    Pattern(
        r"(?<=[.;!]) {0,3}(?=(?:and |i |we |i've )?(?:also|separately|unrelated|on another note"
        r"|second(?:ly)?|third(?:ly)?|another decision)\b)",
        "also separately unrelated another second third",
    ),
    Pattern(
        "(?<=[.;!,]) {0,3}(?=另外|此外|还有|我?[还也又]决定|第[二三]|其次)",
        "另外 此外 还 也 又 第 其次",
    ),
)
_REASONS = Cue(
    r"\b(?:because|reasons?|why|options?|pros|cons|choices|between|alternatives|steps|plan|risks)\b",
    "因为|原因|理由|选项|方案|优点|缺点|好处|考虑|步骤|风险",
)
_HEADING = Cue(
    r"\bdecisions\b|\b(?:things|calls)\b|^\W*(?:today|decided)\W*$",
    "[两二三四五几\\d][个件].{0,2}[决事]|^今[天日]的?(?:决定)?\\W*$",
)
_OPENERS = word_set(
    "i we i've we've i'm we're am are also and separately unrelated finally today yesterday just"
    " on another note second secondly third thirdly first have not"
)
_UNDER_WAY = word_set(
    "going taking switching moving selling buying staying keeping quitting hiring dropping"
    " cancelling canceling pushing starting stopping joining leaving skipping renewing decision"
    " postponing delaying signing accepting declining turning booking putting cutting sticking"
)
# On a line of its own, one of these more often carries a decision out than makes another.
_STEPS = word_set("told said asked called went made gave paid sent let turned set left started")
_IMPERATIVES = word_set(
    "take switch move sell buy stay keep quit hire drop cancel start stop join leave skip renew"
    " postpone delay sign accept decline book will i'll we'll won't no"
)
_CHINESE_DECISION = Pattern(
    "(?:另外|此外|还有|其次|第[一二三]|今天|昨天|我们?|[还也又先不再]|已经|最终|[,: ])*"
    f"(?:[把给跟和].{{1,12}}?)??(?:{CHINESE_VERBS}|打算)"
)


def split_decisions(text: str) -> list[str]:
    """Each decision verbatim, or the whole text where it is not plainly several."""
    # Folding turns 。 into a line break, which it is not here.
    folded = fold(text.replace("。", ";"))
    return _list_items(text, folded) or _statements(text, folded) or [text]


def _list_items(text: str, folded: str) -> list[str]:
    markers = list(_MARKER.finditer(folded)) if "\n" in folded else []
    if len(markers) < 2:
        markers = list(_INLINE_NUMBER.finditer(folded))
        if [int(found[1]) for found in markers] != list(range(1, len(markers) + 1)):
            return []
    if len(markers) < 2:
        return []
    heading = folded[: markers[0].start()].strip()[-REACH:]
    announced = bool(_HEADING.search(heading))
    if _REASONS.search(heading) or (not announced and _is_decision(heading)):
        return [text]
    ends = [found.start() for found in markers[1:]] + [len(text)]
    spans = [(found.end(), end) for found, end in zip(markers, ends, strict=True)]
    decisions = sum(_is_decision(folded[a:b], listed=True) for a, b in spans)
    items = [text[start:end].strip() for start, end in spans]
    return items if all(items) and (announced or decisions >= max(2, len(spans) * 0.6)) else [text]


def _statements(text: str, folded: str) -> list[str]:
    breaks = {found.end() for pattern in _BREAKS for found in pattern.finditer(folded)}
    if not breaks or _REASONS.search(folded.partition("\n")[0].rstrip()[-12:]):
        return []
    bounds = pairwise(sorted({0, *breaks, len(text)}))
    starts = [start for start, end in bounds if _is_decision(folded[start:end])]
    if len(starts) < 2:
        return []
    return [text[start:end].strip() for start, end in pairwise([0, *starts[1:], len(text)])]


def _is_decision(folded: str, *, listed: bool = False) -> bool:
    opening = folded[:REACH].strip()
    verb = next((word for word in words(opening) if word not in _OPENERS), "")
    if (verb in _STEPS and not listed and "turned down" not in opening) or "going to be" in opening:
        return False
    if verb in DECISION_VERBS or verb in _UNDER_WAY or (listed and verb in _IMPERATIVES):
        return True
    return not opening.isascii() and bool(_CHINESE_DECISION.match(opening))
