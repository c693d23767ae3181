"""Looking through entries and cards, and their earlier versions."""

from typing import Literal

from journal_bot.cards import changes
from journal_bot.chat import sharing, views
from journal_bot.chat.commands import forget
from journal_bot.chat.routes import Action, button, command
from journal_bot.chat.turn import Chat, Line, StaleButton
from journal_bot.journal import entries
from journal_bot.journal.story import said_about
from journal_bot.store.messages import Button
from journal_bot.store.models import Card, Entry, Outcome, Revision
from journal_bot.texts import Text
from journal_bot.texts import cards as card_texts
from journal_bot.texts import recorder as texts
from journal_bot.words import clip, percent

_PAGE = 8
_VERSIONS_SHOWN = 3


def number_buttons(chat: Chat, opens: Action[[Entry]], listed: list[Entry]) -> list[list[Button]]:
    return views.in_rows([opens.button(chat, f"#{entry.id}", entry) for entry in listed], 4)


@command("entries")
def entries_command(chat: Chat, argument: str) -> None:
    if not argument:
        entries_page(chat, 0)
    elif entry := views.entry_named(chat, argument):
        show_entry(chat, entry)


@command("cards")
def cards_command(chat: Chat, argument: str) -> None:
    if not argument:
        cards_page(chat, 0)
    elif entry := views.entry_named(chat, argument):
        show_card_or_entry(chat, entry)


@button("entries")
def entries_page(chat: Chat, skip: int) -> None:
    table = chat.journal.entries
    if page := table.page(skip, _PAGE):
        lines = [_entry_line(chat, entry) for entry in page]
        _show_page(chat, texts.ENTRIES, page, lines, skip, table.count(), entries_page, show_entry)
    else:
        chat.say(texts.NO_ENTRIES)


def _entry_line(chat: Chat, entry: Entry) -> str:
    if entry.status == "question":
        return chat.words(entry.written_at.date(), texts.STATES["question"], clip(entry.text, 48))
    return chat.words(entry.written_at.date(), views.title(chat, entry))


@button("cards")
def cards_page(chat: Chat, skip: int) -> None:
    cards, total = chat.journal.cards.page(skip, _PAGE)
    if page := [chat.entry(card.id) for card in cards]:
        lines = [chat.words(views.gist(card), texts.STATES.get(card.state)) for card in cards]
        _show_page(chat, texts.CARDS, page, lines, skip, total, cards_page, show_card_or_entry)
    else:
        chat.say(texts.NO_CARDS)


def _show_page(
    chat: Chat,
    heading: Text,
    page: list[Entry],
    lines: list[str],
    skip: int,
    total: int,
    turns: Action[[int]],
    opens: Action[[Entry]],
) -> None:
    last = skip + len(page)
    turning = [
        turns.button(chat, texts.NEWER, max(0, skip - _PAGE)) if skip else None,
        turns.button(chat, texts.OLDER, last) if last < total else None,
    ]
    chat.replace(
        heading(first=skip + 1, last=last, n=total),
        *(f"#{entry.id} · {line}" for entry, line in zip(page, lines, strict=True)),
        buttons=[*number_buttons(chat, opens, page), turning],
    )


@button("show")
def show_card_or_entry(chat: Chat, entry: Entry) -> None:
    if card := chat.journal.cards.get(entry.id):
        show_card(chat, card)
    else:
        show_entry(chat, entry)


@button("entry")
def show_entry(chat: Chat, entry: Entry) -> None:
    journal, card = chat.journal, chat.journal.cards.get(entry.id)
    heading = chat.words(
        texts.ENTRY_HEADING(id=entry.id, day=entry.written_at.date()),
        texts.FORWARDED(origin=entry.origin) if entry.origin else None,
        entry.confidence is not None and percent(entry.confidence),
        texts.DUE_ON(day=entry.due_on) if entry.due_on else None,
        card_texts.OUTCOME_WAS[entry.outcome] if entry.outcome else None,
        texts.RESULT_OF(id=entry.result_of)
        if entry.kind == "result" and entry.result_of
        else texts.STATES.get(entry.status),
        texts.STATES.get(entry.source),
    )
    reviewable = entry.status != "open" and not (card and card.state != "draft")
    revised = journal.revisions.history(entry, of_card=False, before=0, limit=1)
    is_due = entry.due_on <= journal.today if entry.due_on else entry.forecast is not None
    outcomes = [resolve.button(chat, t, entry, o) for o, t in card_texts.OUTCOMES.items()]
    others = [
        show_card_or_entry.button(chat, texts.SHOW_CARD, entry) if card else None,
        reopen.button(chat, texts.REOPEN, entry) if reviewable else None,
        history.button(chat, texts.HISTORY, entry, "entry") if revised else None,
        forget.ask_to_forget.button(chat, texts.FORGET, entry),
    ]
    said = [*journal.notes.on(entry), *(n for n in said_about(journal, entry) if not n.id)]
    views.show_files(chat, journal.attachments.where(entry_id=entry.id))
    chat.say(
        heading,
        views.body(chat, entry),
        *(views.note_line(note, 4000) for note in said),
        buttons=[outcomes if is_due and not entry.outcome else [], others],
        headings=[heading],
        entry_id=entry.id,
    )


def show_card(chat: Chat, card: Card, in_place: bool = False) -> None:
    entry = chat.entry(card.id)
    heading = chat.words(
        card_texts.HEADING(id=card.id, day=entry.decided_on), texts.STATES.get(card.state)
    )
    others = [day for day in changes.occasions(chat.journal, card) if day != entry.decided_on]
    shelving = {"saved": card_texts.ARCHIVE, "archived": card_texts.UNARCHIVE}.get(card.state)
    buttons = [
        how_to_edit.button(chat, card_texts.EDIT, card),
        history.button(chat, texts.HISTORY, entry, "card"),
        shelve.button(chat, shelving, card, card.state) if shelving else None,
        show_entry.button(chat, texts.SHOW_ENTRY, entry),
    ]
    (chat.replace if in_place else chat.say)(
        heading,
        *views.card_lines(chat, card),
        views.taps_line(chat, entry, card),
        card_texts.EVIDENCE(days=chat.listed(*others)) if others else None,
        *views.rule_record(chat, card),
        buttons=[buttons, [sharing.offer(chat, card)]],
        headings=[heading, *views.LABELS],
        entry_id=card.id,
    )


@button("how to edit")
def how_to_edit(chat: Chat, card: Card) -> None:
    chat.say(card_texts.HOW_TO_EDIT(id=card.id), entry_id=card.id)


@button("shelve")
def shelve(chat: Chat, card: Card, state_shown: str) -> None:
    if card.state != state_shown or card.state not in ("saved", "archived"):
        raise StaleButton
    chat.journal.revise_card(card, state="archived" if card.state == "saved" else "saved")
    show_card(chat, card, in_place=True)


@button("reopen")
def reopen(chat: Chat, entry: Entry) -> None:
    if (card := chat.journal.cards.get(entry.id)) and card.state != "draft":
        raise StaleButton
    (entries.reopen if entry.is_decision else entries.make_decision)(chat.journal, entry)
    chat.say(texts.REOPENED, entry_id=entry.id)


@button("resolve")
def resolve(chat: Chat, entry: Entry, outcome: Outcome) -> None:
    show_entry(chat, chat.journal.entries.update(entry, outcome=outcome))


@button("history")
def history(chat: Chat, entry: Entry, of: Literal["entry", "card"], before: int = 0) -> None:
    """The latest few versions, and a button for those before."""
    versions = chat.journal.revisions.history(entry, of == "card", before, _VERSIONS_SHOWN + 1)
    if not versions:
        chat.say(texts.NO_HISTORY)
    shown = versions[:_VERSIONS_SHOWN]
    for version in shown:
        buttons, lines = [], list[Line]([version.content.get("text")])
        if version.of == "card":
            lines = views.card_lines(chat, Card.model_validate(version.content))
            buttons.append(restore.button(chat, texts.RESTORE, version))
        if version is shown[-1] and len(versions) > len(shown):
            buttons.append(history.button(chat, texts.OLDER, entry, of, version.id))
        until = texts.UNTIL(day=version.at.astimezone(chat.journal.zone).date())
        chat.say(until, *lines, buttons=[buttons], headings=views.LABELS)


@button("restore")
def restore(chat: Chat, revision: Revision) -> None:
    if revision.of != "card":
        raise StaleButton
    card = chat.card(revision.entry_id)
    changes.restore(chat.journal, card, revision)
    show_card(chat, card)
