"""Between reviews: asking whether an expectation came true, and listing what is waiting."""

from journal_bot.chat import views
from journal_bot.chat.commands import browse
from journal_bot.chat.review import detours
from journal_bot.chat.review.restatement import you_wrote
from journal_bot.chat.routes import button, command
from journal_bot.chat.turn import Chat, Line, StaleButton
from journal_bot.journal import entries, schedule
from journal_bot.journal.sitting import Sitting
from journal_bot.journal.story import tell
from journal_bot.store.messages import Button
from journal_bot.store.models import Entry, Outcome
from journal_bot.texts import cards as card_texts
from journal_bot.texts import review as texts
from journal_bot.words import clip, percent

_LISTED = 8


def prompt(chat: Chat, due: list[Entry]) -> None:
    """One message, however many fell due."""
    several = len(due) > 1
    blocks = [_as_written(chat, entry, numbered=several) for entry in due]
    rows = [_answer_buttons(chat, entry, f"#{entry.id} " if several else "") for entry in due]
    question = texts.FELL_DUE(n=len(due)) if several else texts.DID_IT_COME_TRUE
    chat.replace(
        chat.words(*blocks, question, between="\n\n"),
        buttons=[*rows, [review_now.button(chat, texts.REVIEW_NOW, due[0])]],
        entry_id=None if several else due[0].id,
    )


def _as_written(chat: Chat, entry: Entry, numbered: bool) -> str:
    quoted = clip(views.body(chat, entry), 300)
    # The expectation may have come in a review, or lie beyond what is quoted.
    expected = tell(entry.text, chat.journal.notes.on(entry))["expected"]
    is_shown = not expected or expected == tell(quoted)["expected"]
    return chat.words(
        chat.words(numbered and f"#{entry.id}", you_wrote(chat, entry)),
        texts.QUOTE(text=quoted),
        None if is_shown else texts.YOU_EXPECTED(text=clip(expected or "", 300)),
        between="\n",
    )


def _answer_buttons(chat: Chat, entry: Entry, prefix: str) -> list[Button]:
    answers = [
        came_true.button(chat, prefix + chat.words(label), entry, outcome)
        for outcome, label in texts.ANSWERS.items()
    ]
    return [*answers, detours.ask_when.button(chat, prefix + chat.words(texts.LATER), entry)]


@button("came true")
def came_true(chat: Chat, entry: Entry, outcome: Outcome) -> None:
    journal = chat.journal
    journal.entries.update(entry, outcome=outcome)
    title = views.title(chat, entry)
    noted = texts.OUTCOME_NOTED(title=title, outcome=card_texts.OUTCOME_WAS[outcome])
    asked = journal.entries.due_without_outcome(journal.today, prompted=True)
    if others := [other for other in asked if not entries.has_result(journal, other)]:
        chat.say(noted, entry_id=entry.id)
        prompt(chat, others[: schedule.SITTING])
    else:
        now = review_now.button(chat, texts.REVIEW_NOW, entry) if entry.status == "open" else None
        chat.replace(noted, buttons=[[now]], entry_id=entry.id)


@button("review now")
def review_now(chat: Chat, first: Entry) -> None:
    journal = chat.journal
    if not (fell_due := journal.entries.prompted(journal.today, first, schedule.SITTING)):
        raise StaleButton
    Sitting(journal).begin(fell_due)


@command("open")
def list_open(chat: Chat, _: str = "") -> None:
    table, today = chat.journal.entries, chat.journal.today
    ready, later = table.ready(today, _LISTED), table.not_yet_due(today, _LISTED)
    unscored = table.unscored(_LISTED // 2)
    headings = [chat.words(text) for text in (texts.READY, texts.AWAITING, texts.UNSCORED)]
    lines: list[Line] = []
    for heading, listed in zip(headings, (ready, later, unscored), strict=True):
        if listed:
            lines += ["" if lines else None, heading, *(_line(chat, entry) for entry in listed)]
    more = table.count(status="open") - len(ready) - len(later)
    chat.say(
        *lines or [texts.NOTHING_OPEN],
        texts.AND_MORE(n=more) if more else None,
        buttons=browse.number_buttons(chat, browse.show_entry, [*ready, *unscored]),
        headings=headings,
    )


def _line(chat: Chat, entry: Entry) -> str:
    return chat.words(
        f"#{entry.id}",
        entry.check_day or entry.written_at.date(),
        views.title(chat, entry),
        entry.confidence is not None and percent(entry.confidence),
    )
