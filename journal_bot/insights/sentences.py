"""The numbers in plain words: the same sentences in a chat, the terminal and the report."""

from dataclasses import dataclass, field

from journal_bot.insights.calibration import ENOUGH_FORECASTS, Band
from journal_bot.insights.habits import Habit, habits
from journal_bot.insights.stats import Stats, TagCalibration
from journal_bot.store import Journal
from journal_bot.texts import Text, render
from journal_bot.texts import insights as texts
from journal_bot.texts.cards import FIELD
from journal_bot.words import clip, percent

# So that an answer fits one message.
_TAGS, _PATTERNS, _GOOD_HABITS, _SCENES, _CARDS = 6, 5, 3, 4, 4
_NAME_WIDTH, _LESSON_WIDTH = 48, 120


@dataclass
class Paragraphs:
    journal: Journal
    lines: list[str] = field(default_factory=list)
    headings: list[str] = field(default_factory=list)
    lesson_ids: list[int] = field(default_factory=list)

    @property
    def text(self) -> str:
        return "\n".join(self.lines).strip()

    def add(self, *parts: Text | str | None) -> None:
        """One line of the parts that are given, if any is."""
        if given := [part for part in parts if part is not None]:
            language, today = self.journal.language, self.journal.today
            self.lines.append(" · ".join(render(part, language, today) for part in given))

    def paragraph(self, sentences: list[Text]) -> None:
        if sentences:
            self.add("")
        for sentence in sentences:
            self.add(sentence)

    def section(self, heading: Text) -> None:
        self.paragraph([heading])
        self.headings.append(self.lines[-1])


def findings(stats: Stats) -> list[Text]:
    """What can be said of the forecasts as a whole, the main thing first."""
    calibration = stats.calibration
    if not calibration.resolved:
        return [texts.NONE_SCORED if stats.unresolved or stats.unclear else texts.NO_FORECASTS]
    if not calibration.lean:
        return [texts.TOO_FEW(enough=ENOUGH_FORECASTS)]
    right = calibration.times_right / calibration.resolved
    average = texts.ON_AVERAGE(sure=f"{calibration.sureness:.0%}", right=f"{right:.0%}")
    return [texts.LEANS[calibration.lean], average, texts.BRIER(score=f"{calibration.brier:.2f}")]


def band_sentence(band: Band) -> Text:
    lowest, highest = percent(band.lowest), percent(band.highest)
    said = highest if lowest == highest else f"{lowest[:-1]}–{highest}"
    is_likely = band.lowest >= 0.5
    if band.total == 1:
        results = ("wrong", "right") if is_likely else ("did not", "happened")
        return texts.ONCE[results[band.came_true]](said=said)
    sentence = texts.YOU_WERE_RIGHT if is_likely else texts.IT_HAPPENED
    return sentence(said=said, n=band.came_true, total=band.total)


def since_the_lesson(habit: Habit) -> Text | None:
    if not habit.first_saved_on or (habit.good and not habit.times_since):
        return None
    again = texts.KEPT_UP if habit.good else texts.RECURRED
    sentence = again if habit.times_since else texts.NOT_RECURRED
    return sentence(n=habit.times_since, saved=habit.first_saved_on, last=habit.last_on)


def lesson_of(journal: Journal, habit: Habit) -> str | None:
    card = journal.cards.get(habit.lesson_id)
    return (card.lesson or card.action) if card else None


def of_stats(journal: Journal, stats: Stats) -> Paragraphs:
    summary = Paragraphs(journal)
    tag = stats.tag and clip(stats.tag, _NAME_WIDTH)
    if tag and not stats.entries:
        summary.add(texts.NO_SUCH_TAG(tag=tag))
        return summary
    summary.add(tag and f"#{tag}", texts.DECISIONS(n=stats.decisions), texts.CARDS(n=stats.cards))
    summary.add(
        texts.SCORED(n=stats.calibration.resolved) if stats.calibration.resolved else None,
        texts.UNRESOLVED(n=stats.unresolved) if stats.unresolved else None,
        texts.UNCLEAR(n=stats.unclear) if stats.unclear else None,
    )
    summary.add(texts.DUE(n=stats.due) if stats.due else None)
    summary.paragraph(findings(stats))
    summary.paragraph([band_sentence(band) for band in stats.calibration.bands])
    if stats.by_tag:
        _add_tags(summary, stats.by_tag)
    if any(stats.luck):
        summary.section(texts.LUCK)
        for kind, count in stats.luck._asdict().items():
            summary.add(FIELD(label=texts.CALLS[kind], value=count) if count else None)
    return summary


def _add_tags(summary: Paragraphs, by_tag: list[TagCalibration]) -> None:
    summary.section(texts.BY_TAG)
    too_few = []
    for tag, calibration in by_tag[:_TAGS]:
        name = clip(tag, _NAME_WIDTH)
        if not calibration.is_telling:
            too_few.append(f"#{name} ({calibration.resolved})")
            continue
        summary.add(
            texts.TAG_SCORE(
                tag=name,
                sure=f"{calibration.sureness:.0%}",
                right=calibration.times_right,
                total=calibration.resolved,
                score=f"{calibration.brier:.2f}",
            )
        )
    summary.add(texts.TAG_TOO_FEW(tags=" ".join(too_few)) if too_few else None)
    summary.add(texts.MORE_TAGS(n=len(by_tag) - _TAGS) if by_tag[_TAGS:] else None)


def of_habits(journal: Journal) -> Paragraphs:
    summary = Paragraphs(journal)
    patterns, scenes = habits(journal)
    for heading, found, most, add in (
        (texts.PATTERNS, [p for p in patterns if not p.good], _PATTERNS, _add_pattern),
        (texts.GOOD_HABITS, [p for p in patterns if p.good], _GOOD_HABITS, _add_pattern),
        (texts.SCENES, scenes, _SCENES, _add_scene),
    ):
        if found:
            summary.section(heading)
        for habit in found[:most]:
            add(summary, habit)
        if found[most:]:
            summary.paragraph([texts.MORE_IN_REPORT(n=len(found) - most)])
    if not summary.lines:
        summary.add(texts.NOTHING_RECURS)
    return summary


def _add_pattern(summary: Paragraphs, habit: Habit) -> None:
    _add_name(summary, habit)
    if habit.lesson_id and (lesson := lesson_of(summary.journal, habit)):
        summary.add(texts.QUOTED(text=clip(lesson, _LESSON_WIDTH)))
        summary.lesson_ids.append(habit.lesson_id)
    summary.add(since_the_lesson(habit))
    _add_cards(summary, habit)


def _add_scene(summary: Paragraphs, habit: Habit) -> None:
    _add_name(summary, habit, texts.WENT_WORSE(n=habit.went_worse) if habit.went_worse else None)
    _add_cards(summary, habit)


def _add_name(summary: Paragraphs, habit: Habit, remark: Text | None = None) -> None:
    name = clip(habit.name, _NAME_WIDTH)
    summary.add("")
    summary.add(name, texts.TIMES(n=habit.count), remark)
    summary.headings.append(summary.lines[-1])


def _add_cards(summary: Paragraphs, habit: Habit) -> None:
    shown, others = habit.card_ids[:_CARDS], habit.count - _CARDS
    numbers = " ".join(f"#{id}" for id in shown)
    summary.add(numbers, texts.AND_MORE_CARDS(n=others) if others > 0 else None)
