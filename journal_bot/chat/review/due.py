"""Between reviews: asking whether an expectation came true, and listing what is waiting."""

from journal_bot.cards.story import tell
from journal_bot.chat import views
from journal_bot.chat.commands.browse import number_buttons
from journal_bot.chat.messages import Button
from journal_bot.chat.review import flow, screens
from journal_bot.chat.routes import Routes
from journal_bot.chat.turn import Chat, Line, StaleButton, Tap
from journal_bot.journal import entries, schedule
from journal_bot.store.models import Entry
from journal_bot.texts import cards as card_texts
from journal_bot.texts import review as texts
from journal_bot.words import clip, percent

routes = Routes()
_LISTED = 8


def prompt(chat: Chat, due: list[Entry], replaces: int | None = None) -> None:
    """One message, however many fell due."""
    several = len(due) > 1
    blocks = [_as_written(chat, entry, numbered=several) for entry in due]
    rows = [_answer_buttons(chat, entry, f"#{entry.id} " if several else "") for entry in due]
    question = texts.FELL_DUE(n=len(due)) if several else texts.DID_IT_COME_TRUE
    chat.say(
        chat.words(*blocks, question, between="\n\n"),
        buttons=[*rows, [chat.button(texts.REVIEW_NOW, "review now", due[0].id)]],
        about=[entry.id for entry in due],
        entry_id=None if several else due[0].id,
        replaces=replaces,
    )


def _as_written(chat: Chat, entry: Entry, numbered: bool) -> str:
    quoted = clip(views.body(chat, entry), 300)
    # The expectation may have come in a review, or lie beyond what is quoted.
    expected = tell(entry.text, chat.journal.notes_on(entry.id))["expected"]
    is_shown = not expected or expected == tell(quoted)["expected"]
    return chat.words(
        chat.words(numbered and f"#{entry.id}", screens.you_wrote(chat, entry)),
        texts.QUOTE(text=quoted),
        None if is_shown else texts.YOU_EXPECTED(text=clip(expected or "", 300)),
        between="\n",
    )


def _answer_buttons(chat: Chat, entry: Entry, prefix: str) -> list[Button]:
    return [
        *(
            chat.button(prefix + chat.words(label), "came true", entry.id, outcome)
            for outcome, label in texts.ANSWERS.items()
        ),
        chat.button(prefix + chat.words(texts.LATER), "later", entry.id),
    ]


@routes.button("came true")
def came_true(chat: Chat, tap: Tap) -> None:
    journal, entry = chat.journal, chat.entry(tap.id)
    if tap.value not in texts.ANSWERS:
        raise StaleButton
    journal.entries.update(entry, outcome=tap.value)
    noted = texts.OUTCOME_NOTED(
        title=views.title(chat, entry), outcome=card_texts.OUTCOME_WAS[tap.value]
    )
    if others := _still_unanswered(chat):
        chat.say(noted, entry_id=entry.id)
        prompt(chat, others, replaces=tap.message_id)
    else:
        now = chat.button(texts.REVIEW_NOW, "review now", entry.id)
        buttons = [[now]] if entry.status == "open" else []
        chat.say(noted, buttons=buttons, entry_id=entry.id, replaces=tap.message_id)


def _still_unanswered(chat: Chat) -> list[Entry]:
    asked = schedule.due_without_outcome(chat.journal, prompted=True)
    return [entry for entry in asked if not entries.has_result(chat.journal, entry)][
        : schedule.SITTING
    ]


@routes.button("review now")
def review_now(chat: Chat, tap: Tap) -> None:
    journal = chat.journal
    fell_due = journal.entries.where(
        "status = 'open' AND (id = ? OR (prompted AND coalesce(revisit_on, '') <= ?))",
        *(tap.id, journal.today),
        order=f"id != {chat.entry(tap.id).id}, id DESC",
        limit=schedule.SITTING,
    )
    if not fell_due:
        raise StaleButton
    flow.begin(chat, fell_due, announce=False)


@routes.command("open")
def list_open(chat: Chat, _: str) -> None:
    journal = chat.journal
    ready, later = schedule.ready(journal, _LISTED), schedule.not_yet_due(journal, _LISTED)
    unscored = journal.entries.where(
        "status IN ('done', 'parked') AND forecast IS NOT NULL AND outcome IS NULL",
        order="id DESC",
        limit=_LISTED // 2,
    )
    headings = [chat.words(text) for text in (texts.READY, texts.AWAITING, texts.UNSCORED)]
    lines: list[Line] = []
    for heading, listed in zip(headings, (ready, later, unscored), strict=True):
        if listed:
            lines += ["" if lines else None, heading, *(_line(chat, entry) for entry in listed)]
    more = journal.entries.count("status = 'open'") - len(ready) - len(later)
    chat.say(
        *lines or [texts.NOTHING_OPEN],
        texts.AND_MORE(n=more) if more else None,
        buttons=number_buttons(chat, "entry", [entry.id for entry in (*ready, *unscored)]),
        headings=headings,
        about=[entry.id for entry in (*ready, *later, *unscored)],
    )


def _line(chat: Chat, entry: Entry) -> str:
    return chat.words(
        f"#{entry.id}",
        schedule.check_day(entry) or entry.written_at.date(),
        views.title(chat, entry),
        entry.confidence is not None and percent(entry.confidence),
    )
