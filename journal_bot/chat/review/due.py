"""Between reviews: asking whether an expectation came true, and listing what is waiting."""

from journal_bot.cards import changes
from journal_bot.chat import views
from journal_bot.chat.commands import browse
from journal_bot.chat.review import detours
from journal_bot.chat.review.restatement import in_a_sentence
from journal_bot.chat.routes import button, command
from journal_bot.chat.turn import Chat, Line, StaleButton
from journal_bot.journal import entries, schedule
from journal_bot.journal.sitting import Sitting
from journal_bot.reading.reading import Says
from journal_bot.store.messages import Button
from journal_bot.store.models import Entry, Outcome
from journal_bot.texts import Text, recorder
from journal_bot.texts import cards as card_texts
from journal_bot.texts import review as texts

_LISTED = 8
_WITH_A_STOP_RULE = ("stop rule", "grounds", "expectation")
_MEANINGS: list[list[Says]] = [["yes"], ["no"], ["unknown"], ["not-yet", "values", "skip"]]


def prompt(chat: Chat, due: list[Entry]) -> None:
    """One message, however many fell due."""
    chat.journal.answer_in_language_of(due[0].text)
    several = len(due) > 1
    blocks = [_as_written(chat, entry, numbered=several) for entry in due]
    rows = [_answer_buttons(chat, entry, numbered=several) for entry in due]
    question = texts.FELL_DUE(n=len(due)) if several else texts.DID_IT_COME_TRUE
    chat.replace(
        chat.words(*blocks, question, between="\n\n" if several else "\n"),
        buttons=[*rows, [review_now.button(chat, texts.REVIEW_NOW, due[0])]],
        entry_id=None if several else due[0].id,
    )


def ask_again(chat: Chat, entry: Entry) -> None:
    """The user told what happened, and not whether that makes it true."""
    added = recorder.ADDED_TO(title=views.title(chat, entry))
    buttons = [_answer_buttons(chat, entry, numbered=False)[:-1]]
    chat.say(added, texts.DID_IT_COME_TRUE, buttons=buttons, entry_id=entry.id)


def _as_written(chat: Chat, entry: Entry, numbered: bool) -> str:
    rules = [each for each in chat.journal.notes.on(entry) if each.topic in _WITH_A_STOP_RULE]
    return chat.words(
        chat.words(numbered and f"#{entry.id}", in_a_sentence(chat, entry)),
        *(views.note_line(rule, 300) for rule in rules if rule.text and not rule.says_nothing),
        between="\n",
    )


def _answer_buttons(chat: Chat, entry: Entry, numbered: bool) -> list[Button]:
    def label(text: Text) -> Text | str:
        return f"#{entry.id} {chat.words(text)}" if numbered else text

    buttons = [
        came_true.button(chat, label(t), entry, answer) for answer, t in texts.ANSWERS.items()
    ]
    buttons.append(detours.later_button(chat, label(texts.LATER), entry))
    # With several due, a bare "nope" could be about any of them.
    return (
        buttons
        if numbered
        else [b.meaning(*says) for b, says in zip(buttons, _MEANINGS, strict=True)]
    )


@button("came true")
def came_true(chat: Chat, entry: Entry, outcome: Outcome) -> None:
    journal = chat.journal
    changes.set_outcome(journal, entry, outcome)
    title = views.title(chat, entry)
    noted = texts.OUTCOME_NOTED(title=title, outcome=card_texts.OUTCOME_WAS[outcome])
    asked = journal.entries.due_without_outcome(journal.today, prompted=True)
    if others := [other for other in asked if not entries.has_result(journal, other)]:
        chat.say(noted, entry_id=entry.id)
        prompt(chat, others[: schedule.SITTING])
    else:
        now = review_now.button(chat, texts.REVIEW_NOW, entry) if entry.status == "open" else None
        # Typed words may have been misread.
        instead = [
            came_true.button(chat, label, entry, other)
            for other, label in card_texts.OUTCOMES.items()
            if other != outcome and not chat.tapped
        ]
        chat.replace(noted, buttons=[instead, [now]], entry_id=entry.id)


@button("review now")
def review_now(chat: Chat, first: Entry) -> None:
    journal = chat.journal
    if not (fell_due := journal.entries.prompted(journal.today, first, schedule.SITTING)):
        raise StaleButton
    Sitting(journal).begin(fell_due)


@command("open")
def list_open(chat: Chat, _: str) -> None:
    show_open(chat)


def show_open(chat: Chat, offer: Button | None = None) -> None:
    table, today = chat.journal.entries, chat.journal.today
    ready, later = table.ready(today, _LISTED), table.not_yet_due(today, _LISTED)
    unscored = table.unscored(_LISTED // 2)
    headings = [chat.words(text) for text in (texts.READY, texts.AWAITING, texts.UNSCORED)]
    lines: list[Line] = []
    for heading, listed in zip(headings, (ready, later, unscored), strict=True):
        if listed:
            rows = (views.list_line(chat, e, e.check_day or e.written_at.date()) for e in listed)
            lines += ["" if lines else None, heading, *rows]
    more = table.count(status="open") - len(ready) - len(later)
    chat.say(
        *lines or [texts.NOTHING_OPEN],
        recorder.AND_MORE(n=more) if more else None,
        buttons=[*browse.number_buttons(chat, browse.show_entry, [*ready, *unscored]), [offer]],
        headings=headings,
    )
