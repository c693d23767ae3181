"""How entries and cards are shown, in either conversation."""

from datetime import date
from typing import NamedTuple

from journal_bot.cards import changes
from journal_bot.chat.turn import Chat, Line
from journal_bot.journal.story import tell
from journal_bot.recall.search import Hit
from journal_bot.store.messages import Button
from journal_bot.store.models import Attachment, Card, Entry, Note
from journal_bot.texts import Text, render
from journal_bot.texts import cards as card_texts
from journal_bot.texts import recorder as texts
from journal_bot.texts.review import AGENT_ADDED, YOU_ADDED
from journal_bot.words import clip, language_of, percent

LABELS = [f"{t.en}:" for t in card_texts.FIELDS.values()]
LABELS += [f"{t.zh}：" for t in card_texts.FIELDS.values()]
_TAPPED_GAPS = {words for t in card_texts.GAPS.values() for words in (t.en, t.zh)}
_MOST_FILES_SHOWN = 4
_BARE_DECISION_BYTES = 20


def title(chat: Chat, entry: Entry, width: int = 60) -> str:
    card = chat.journal.cards.get(entry.id)
    words = (
        (card and card.decision)
        or tell(entry, chat.journal.notes.where(entry_id=entry.id, topic="choice"))["decision"]
        or ""
    )
    # "Said yes" or 转了 means nothing without what came before it.
    lead = entry.text[: max(entry.text.lower().find(words.lower()), 0)]
    if len(words.encode()) <= min(_BARE_DECISION_BYTES, 2 * len(lead.encode())):
        words = entry.text[: len(lead) + len(words)]
    return clip(words[: width * 10], width) or body(chat, entry)


def body(chat: Chat, entry: Entry) -> str:
    """The entry's text, or what stands for it when it is only a file."""
    file = None if entry.text else chat.journal.attachments.first(entry_id=entry.id)
    return entry.text or chat.words(texts.FILE_KINDS[file.kind if file else "document"])


def note_line(note: Note, width: int) -> Text:
    if note.topic == "stop rule":
        return texts.STOP_RULE(text=clip(note.text, width))
    return (AGENT_ADDED if note.by_agent else YOU_ADDED)(text=clip(note.text, width))


def list_line(chat: Chat, entry: Entry, day: date) -> str:
    sure = entry.confidence is not None and percent(entry.confidence)
    ended = entry.outcome and card_texts.OUTCOME_WAS[entry.outcome]
    return chat.words(f"#{entry.id}", day, title(chat, entry), sure, ended)


def expectation(entry: Entry, expected: str) -> Text | None:
    if entry.confidence is None:
        return texts.YOU_EXPECTED(text=expected) if expected else None
    sure = texts.YOU_WERE_SURE_OF if expected else texts.YOU_WERE_SURE
    return sure(percent=percent(entry.confidence), text=expected)


def entry_named(chat: Chat, argument: str) -> Entry | None:
    """The entry whose number a command was given. If there is none, the user is told."""
    number = argument.strip().removeprefix("#")[:18]
    entry = chat.journal.entries.get(int(number)) if number.isdecimal() else None
    if not entry:
        chat.say(texts.NO_SUCH_ENTRY(id=number))
    return entry


def in_rows(buttons: list[Button], width: int) -> list[list[Button]]:
    return [buttons[start : start + width] for start in range(0, len(buttons), width)]


def show_files(chat: Chat, files: list[Attachment]) -> None:
    for file in [file for file in files if file.path][:_MOST_FILES_SHOWN]:
        chat.say(file=file.path, file_kind=file.kind, entry_id=file.entry_id)


def card_lines(chat: Chat, card: Card) -> list[Line]:
    """The fields that are filled, labelled in the card's own language."""
    filled = {name: value for name, value in card.fields().items() if value}
    language = language_of(" ".join(filled.values())) or chat.journal.language
    lines = []
    for name, text in filled.items():
        value: Line = text
        if name == "expected" and card.hindsight:
            value = card_texts.IN_HINDSIGHT(value=value)
        if name in card.suggested:
            value = card_texts.GUESSED(value=value)
        lines.append(card_texts.FIELD(label=card_texts.FIELDS[name], value=value))
    if filled.keys() & card.suggested:
        lines.append(card_texts.MY_GUESS)
    return [render(line, language, chat.journal.today) for line in lines]


def has_own_gap(card: Card) -> bool:
    """Whether the gap says more than a tap on Better or Worse does."""
    return bool(card.gap) and card.gap not in _TAPPED_GAPS


def taps_line(chat: Chat, entry: Entry, card: Card) -> str | None:
    """What the optional taps have said, apart from the fields."""
    reminder = chat.journal.reminders.given_for(entry)
    verdict = card_texts.GAPS[card.verdict] if card.verdict and has_own_gap(card) else None
    said = chat.words(
        verdict and (card_texts.GUESSED(value=verdict) if "gap" in card.suggested else verdict),
        entry.outcome and card_texts.FORECAST(outcome=card_texts.OUTCOME_WAS[entry.outcome]),
        reminder and reminder.followed is not None and card_texts.FOLLOWED[reminder.followed],
        card.good_call is not None and card_texts.CALLS[card.good_call],
    )
    return said or None


def advice_lines(card: Card) -> list[Line]:
    return [
        card.lesson and texts.YOU_LEARNED(lesson=card.lesson),
        card.action and texts.YOU_PLANNED(action=card.action),
        card.unless and texts.UNLESS(unless=card.unless),
    ]


def lesson_lines(chat: Chat, card: Card) -> list[Line]:
    times = len(changes.occasions(chat.journal, card))
    return [*advice_lines(card), texts.TIMES(n=times) if times > 1 else None]


def rule_record(chat: Chat, card: Card) -> list[Line]:
    """How it went when the lesson was followed, and when it was not."""
    counts = {did: changes.when_followed(chat.journal, card, did) for did in (True, False)}
    return [
        card_texts.WHEN_FOLLOWED[did](n=n, worse=worse) for did, (n, worse) in counts.items() if n
    ]


def gist(card: Card) -> str:
    return clip(card.lesson or card.action or card.decision or "", 160)


def advice(card: Card) -> str:
    return clip(card.action, 160) if card.action else gist(card)


class Results(NamedTuple):
    text: str
    headings: list[str]
    entries: list[Entry]


def results(chat: Chat, hits: list[Hit]) -> Results:
    """What a search found: the lesson where there is one, and otherwise the entry."""
    journal = chat.journal
    found = [entry for hit in hits if (entry := journal.entries.get(hit.entry_id))]
    blocks, headings = [], []
    for entry in found:
        card = journal.cards.get(entry.id)
        lesson = chat.words(*lesson_lines(chat, card), between="\n") if card else None
        state = texts.STATES.get(card.state) if card else None
        headings.append(chat.words(f"#{entry.id}", entry.decided_on, state))
        summary = title(chat, entry, 100) if lesson else clip(body(chat, entry), 300)
        blocks.append(chat.words(headings[-1], summary, lesson or None, between="\n"))
    text = "\n\n".join(blocks) or chat.words(texts.NOTHING_FITS)
    return Results(text, headings, found)
