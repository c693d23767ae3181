"""What the reviewer shows: the week, a question, a draft, the digest."""

import math

from journal_bot import capture, insights
from journal_bot.cards import catalogue, changes, cues, guided, quality
from journal_bot.chat import views
from journal_bot.chat.commands import preferences
from journal_bot.chat.messages import Button
from journal_bot.chat.turn import Chat, Line
from journal_bot.journal import schedule
from journal_bot.llm import may_use_model
from journal_bot.store import Journal
from journal_bot.store.models import Card, Entry, Note, Reminder, Review
from journal_bot.texts import WEEKDAYS, Text
from journal_bot.texts import cards as card_texts
from journal_bot.texts import review as texts
from journal_bot.words import clip

_MINUTES_AN_ENTRY = 1.3
_RESTATED_IN_FULL = 4096
_OPTIONAL_ROWS = 2
_NAME_PATTERNS_EVERY_DAYS = 28
_CLEAN_UP_EVERY_DAYS = 91


def overview(chat: Chat, sitting: list[Entry]) -> None:
    heading = chat.words(
        texts.YOUR_WEEK(n=len(sitting), minutes=math.ceil(len(sitting) * _MINUTES_AN_ENTRY))
    )
    chat.say(
        heading,
        *(
            f"{number}. {chat.words(entry.written_at.date(), views.title(chat, entry, 48))}"
            for number, entry in enumerate(sitting, 1)
        ),
        buttons=[[chat.button(texts.CHANGE_ZONE, "city")]] if chat.channel == "telegram" else [],
        headings=[heading],
        about=[entry.id for entry in sitting],
    )


def you_wrote(chat: Chat, entry: Entry) -> Text:
    day = entry.written_at.date()
    age = (chat.journal.today - day).days
    when = WEEKDAYS[day.weekday()] if 0 < age < 7 else day
    if entry.source == "agent":
        return texts.AGENT_WROTE(day=when)
    return texts.YOU_WROTE_TODAY if age == 0 else texts.YOU_WROTE(day=when)


def reminder_for(journal: Journal, entry: Entry) -> Reminder | None:
    return journal.reminders.first("entry_id = ? AND helpful IS NOT 0", entry.id)


def _restatement(chat: Chat, review: Review, entry: Entry) -> list[Line]:
    # Files whose content the text does not already give.
    views.show_files(chat, entry, "NOT transcribed")
    text = views.body(chat, entry)
    shown = text if len(text) <= _RESTATED_IN_FULL else clip(text, _RESTATED_IN_FULL)
    notes = [n for n in chat.journal.notes_on(entry.id) if not cues.says_nothing(n.text)]
    return [
        chat.words(
            len(review.queue) > 1 and f"{review.position + 1}/{len(review.queue)}",
            you_wrote(chat, entry),
        ),
        texts.QUOTE(text=shown),
        *(views.note_line(note, 400) for note in notes[-4:]),
        "",
    ]


def question(chat: Chat, review: Review, entry: Entry, note: Note, restate: bool) -> None:
    journal = chat.journal
    lines = _restatement(chat, review, entry) if restate else []
    offers: list[Button] = []
    quoted = list(note.draws_on)
    if restate:
        if later := journal.entries.first("status = 'open' AND result_of = ?", entry.id):
            lines.insert(-1, texts.MAYBE_THE_RESULT(text=clip(later.text, 300)))
            offers.append(chat.button(texts.THAT_IS_THE_RESULT, "attach", later.id))
            quoted.append(later.id)
        if earlier := journal.entries.first("status = 'open' AND id = ?", entry.result_of):
            label = texts.RESULT_OF(title=views.title(chat, earlier, 24))
            offers.append(chat.button(label, "attach", entry.id))
            quoted.append(earlier.id)
        if (parts := len(capture.split_decisions(entry.text))) > 1:
            offers.append(chat.button(texts.SPLIT(n=parts), "split", entry.id))
    asks_for_result = note.topic not in guided.BEFORE_THE_RESULT
    ways_out = [
        chat.button(texts.TOO_EARLY, "too early", entry.id) if asks_for_result else None,
        chat.button(texts.SKIP, "skip", entry.id),
        chat.button(texts.NOT_A_DECISION, "not a decision", entry.id),
    ]
    chat.say(
        *lines,
        note.question,
        buttons=[*([offer] for offer in offers), ways_out] if restate else [],
        about=quoted,
        entry_id=entry.id,
        note_id=note.id,
    )


def draft(
    chat: Chat,
    entry: Entry,
    card: Card,
    restated: Review | None = None,
    replaces: int | None = None,
    buttons: list[list[Button]] | None = None,
) -> None:
    journal = chat.journal
    reminder = reminder_for(journal, entry)
    old = journal.cards.get(reminder.card_id) if reminder else None
    notes = chat.words(
        card_texts.BY_AGENT if card.author == "agent" else None,
        texts.WAS_REMINDED(text=views.gist(old)) if old else None,
        views.taps_line(chat, entry, card),
        _hint(card),
        between="\n",
    )
    may_redo = card.author == "user" and may_use_model(journal)
    closing = [
        chat.button(card_texts.SAVE, "save", card.id),
        chat.button(card_texts.EDIT, "edit", card.id),
        chat.button(card_texts.NO_LESSON, "no lesson", card.id),
        chat.button(card_texts.REDO, "redraft", card.id) if may_redo else None,
    ]
    chat.say(
        *_restatement(chat, restated, entry) if restated else (),
        *views.card_lines(card),
        f"\n{notes}" if notes else None,
        buttons=buttons or [*_optional_taps(chat, entry, card, reminder), closing],
        headings=views.LABELS,
        about=[old.id] if old else [],
        entry_id=entry.id,
        replaces=replaces,
    )


def _hint(card: Card) -> Text | None:
    if not (found := quality.shortcoming(card)):
        return None
    kind, word = found
    return card_texts.HINTS[kind](word=card_texts.FIELDS[word] if kind == "lacking" else word)


def _optional_taps(
    chat: Chat, entry: Entry, card: Card, reminder: Reminder | None
) -> list[list[Button]]:
    """The two that matter most of those not yet answered. Answering one uncovers the next."""

    def row(action: str, labels: dict[str, Text], wanted: object) -> list[Button]:
        buttons = [chat.button(label, action, card.id, value) for value, label in labels.items()]
        return buttons if wanted else []

    forecast_open = entry.confidence is not None and not entry.outcome
    verdict = row("verdict", card_texts.VERDICTS, not card.verdict)
    rows = [
        row("outcome", card_texts.OUTCOMES, forecast_open) or verdict,
        row("followed", card_texts.FOLLOWED, reminder and reminder.followed is None),
        [] if card.pattern else pattern_buttons(chat, entry, card)[:3],
        row("call", card_texts.CALLS, card.good_call is None),
    ]
    return [buttons for buttons in rows if buttons][:_OPTIONAL_ROWS]


def pattern_buttons(chat: Chat, entry: Entry, card: Card) -> list[Button]:
    """The whole catalogue, likeliest first."""
    said = "\n".join([entry.text, *(note.text for note in chat.journal.notes_on(entry.id))])
    verdict = card.verdict or guided.seeming_verdict(entry, card.actual)
    return [
        chat.button(pattern.name(chat.journal.language), "pattern", card.id, pattern.key)
        for pattern in catalogue.likeliest_patterns(said, verdict)
    ]


def next_ids(chat: Chat) -> list[int]:
    return [entry.id for entry in schedule.not_yet_due(chat.journal, limit=1)]


def whats_next(chat: Chat) -> Text:
    journal = chat.journal
    for entry in schedule.not_yet_due(journal, limit=1):
        return texts.NEXT_DUE(title=views.title(chat, entry, 40), day=schedule.check_day(entry))
    return texts.NEXT_REVIEW(day=preferences.next_review_day(journal))


def digest(chat: Chat, review: Review) -> None:
    journal = chat.journal
    saved = [card for id in review.saved if (card := journal.cards.get(id))]
    actions = [card.action for card in reversed(saved) if card.action]
    advice = next((action for action in actions if not quality.is_vague(action)), None)
    more = schedule.count_waiting(journal, except_ids=review.queue)
    chat.say(
        texts.DONE(n=len(saved)) if saved else texts.DONE_WITHOUT_CARDS,
        texts.TAKE_ALONG(text=clip(advice, 200))
        if advice
        else texts.IN_JOURNAL(n=journal.cards.count("state = 'saved'")),
        texts.MORE_WAITING(n=more) if more else whats_next(chat),
        buttons=[[chat.button(texts.CONTINUE, "continue")]] if more else [],
        about=[*review.saved, *next_ids(chat)],
    )
    month_is_over = not journal.was_told("top patterns", _NAME_PATTERNS_EVERY_DAYS)
    if month_is_over and (top := insights.top_patterns(journal, limit=3)):
        journal.mark_told("top patterns")
        named = chat.words(*(f"{name} ×{count}" for name, count in top))
        chat.say(texts.TOP_PATTERNS(patterns=named))
    quarter_is_over = not journal.was_told("clean-up", _CLEAN_UP_EVERY_DAYS)
    if quarter_is_over and (doubtful := changes.doubtful(journal, limit=3)):
        journal.mark_told("clean-up")
        for card in doubtful:
            _offer_clean_up(chat, card)


def _offer_clean_up(chat: Chat, card: Card) -> None:
    chat.say(
        card_texts.STILL_TRUE(day=chat.entry(card.id).decided_on),
        *views.lesson_lines(chat, card),
        buttons=[
            [
                chat.button(card_texts.KEEP, "keep", card.id),
                chat.button(card_texts.REWRITE, "field", card.id, "lesson"),
                chat.button(card_texts.ARCHIVE, "shelve", card.id, "saved"),
            ]
        ],
        entry_id=card.id,
    )
