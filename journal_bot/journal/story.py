"""Sorts the user's own clauses into decision, expectation, result, lesson and action."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal

from journal_bot import capture
from journal_bot.capture import cues
from journal_bot.store.models import Note, Topic

Role = Literal["decision", "expected", "actual", "lesson", "action"]

_SENTENCE_END = re.compile(
    r"(?<!\b[ap]\.m)(?<!\b[DM]r)(?<!\bvs)(?<!\be\.g)(?<![.!?;])[.!?;]++(?:\s+|$)"
    r"|[。！？；]+\s*|\n\s*"
)
_CLAUSE_END = re.compile(
    r",\s+|，\s*|,(?!\d)|\s[-–—]\s|——|(?<=[\u4e00-\u9fff]) +(?=[\u4e00-\u9fff])"
    r"|\s(?=(?:and|but|so) (?:I |we )?(?:expect|hope|next time|it turned out|in the end))"
    r"|\s(?=but |expecting |hoping )"
)
_LOOK_AHEAD = 20  # "When I promise a date" is advice only if ", block the hours" follows
_DEFAULT_ROLE: dict[Topic, Role] = {
    "addition": "actual",
    "expectation": "expected",
    "outcome": "actual",
    "hindsight": "expected",
    "lesson": "lesson",
    "action": "action",
}


@dataclass
class Story:
    parts: dict[Role, list[str]] = field(default_factory=dict)
    hindsight: bool = False  # the expectation was told along with the result, or after it

    def __getitem__(self, role: Role) -> str | None:
        """The clauses for one field, joined into sentences."""
        joined = ""
        for part in self.parts.get(role, []):
            stop = "" if not joined else "。" if joined[-1] >= "\u2e80" else ". "
            joined += stop + _capitalised(part)
        return joined or None


def tell(entry_text: str, notes: Sequence[Note] = ()) -> Story:
    story = Story()
    _add(story, _sort(capture.without_bookkeeping(entry_text), "decision"))
    for note in notes:
        if note.topic not in _DEFAULT_ROLE or cues.says_nothing(note.text):
            continue
        if note.topic == "expectation" and (
            story["expected"] or capture.read_correction(note.text, note.at.date())
        ):
            continue  # it only says how sure
        aside = note.topic == "addition" and cues.ASIDE.match(note.text)
        default = "decision" if aside else _DEFAULT_ROLE[note.topic]
        text = capture.without_bookkeeping(note.text) if default == "expected" else note.text
        _add(story, _sort(text, default), result_known=note.topic in ("outcome", "hindsight"))
    return story


def _add(story: Story, runs: list[tuple[Role, str]], result_known: bool = False) -> None:
    result_known = result_known or "actual" in story.parts or any(r == "actual" for r, _ in runs)
    expected_before = "expected" in story.parts
    for role, text in runs:
        if role == "expected" and result_known:
            if expected_before:
                continue  # memory must not rewrite what was written at the time
            story.hindsight = True
        story.parts.setdefault(role, []).append(text)


def _sort(text: str, default: Role) -> list[tuple[Role, str]]:
    """Runs of neighbouring clauses with one role, each verbatim but for its opening cue."""
    spans: list[tuple[Role, int, int]] = []
    role, looking_back = default, False
    for start, end, opens_sentence in _clauses(text):
        clause = text[start:end]
        cued, skip = _cued_role(clause, text[start : end + _LOOK_AHEAD], default, opens_sentence)
        if default == "decision" and cued not in (None, "expected") and not spans:
            cued = None  # "Turns out the flat is sold, so I'm moving" opens with background
        if cued:
            role, looking_back = cued, bool(cues.HAD_EXPECTED.search(clause[:skip]))
        elif role == "expected" and cues.CONTRAST.match(clause) and looking_back:
            role, skip = "actual", _after_conjunction(clause)
        elif role != default == "decision" and cues.CHOOSING.search(clause):
            role = default
            spans = [(default if r == "actual" else r, a, b) for r, a, b in spans]
        elif opens_sentence and role == "expected":
            role = default
        if spans and spans[-1][0] == role:
            spans[-1] = (role, spans[-1][1], end)
        else:
            spans.append((role, start + skip, end))
    trimmed = ((role, text[start:end].strip(" \n,.;:，。；：")) for role, start, end in spans)
    return [(role, run) for role, run in trimmed if run]


def _cued_role(
    clause: str, onwards: str, default: Role, opens_sentence: bool
) -> tuple[Role | None, int]:
    """The role that a clause announces, and where its content starts."""
    candidates: list[tuple[re.Pattern[str], Role]] = [(cues.LESSON, "lesson")]
    # In an entry, "next time" and 以后 often state the decision itself.
    if default != "decision" or opens_sentence or clause.startswith(("下次", "next time")):
        candidates.append((cues.NEXT_TIME, "action"))
    if default not in ("lesson", "action"):
        candidates += [
            (cues.HAD_EXPECTED, "expected"),
            (cues.RESULT, "actual"),
            (cues.EXPECTING, "expected"),
        ]
    elif opens_sentence or not clause.isascii():
        candidates.append((cues.ADVICE, "action"))
    for cue, role in candidates:
        if match := cue.match(
            onwards if cue is cues.ADVICE else clause, _after_conjunction(clause)
        ):
            return role, match.end()
    return None, 0


def _after_conjunction(clause: str) -> int:
    match = cues.CONJUNCTION.match(clause)
    return match.end() if match else 0


def _clauses(text: str) -> Iterator[tuple[int, int, bool]]:
    for first, last in _between(_SENTENCE_END, text, 0, len(text)):
        for start, end in _between(_CLAUSE_END, text, first, last):
            yield start, end, start == first


def _between(gap: re.Pattern[str], text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    for match in gap.finditer(text, start, end):
        if match.start() > start:
            yield start, match.start()
        start = match.end()
    if start < end:
        yield start, end


def _capitalised(text: str) -> str:
    """With a capital, unless the first word has its own spelling, as iPhone does."""
    first_word = text.split(maxsplit=1)[0]
    return text[0].upper() + text[1:] if first_word.isascii() and first_word.islower() else text
