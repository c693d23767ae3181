"""Looking through entries and cards, and their earlier versions."""

from journal_bot.cards import changes
from journal_bot.chat import views
from journal_bot.chat.messages import Button
from journal_bot.chat.routes import Routes
from journal_bot.chat.turn import Chat, Line, StaleButton, Tap
from journal_bot.journal import entries
from journal_bot.store import NEWEST_FIRST
from journal_bot.store.models import Card, Entry
from journal_bot.texts import Text
from journal_bot.texts import cards as card_texts
from journal_bot.texts import recorder as texts
from journal_bot.words import percent

routes = Routes()
_PAGE = 8
_VERSIONS_SHOWN = 3
_NOT_A_DRAFT = "state IN ('saved', 'archived')"


def number_buttons(chat: Chat, action: str, ids: list[int]) -> list[list[Button]]:
    buttons = [chat.button(f"#{id}", action, id) for id in ids]
    return [buttons[start : start + 4] for start in range(0, len(buttons), 4)]


@routes.command("entries")
def entries_command(chat: Chat, argument: str) -> None:
    if not argument:
        entries_page(chat, Tap("entries"))
    elif entry := entry_named(chat, argument):
        show_entry(chat, entry)


@routes.command("cards")
def cards_command(chat: Chat, argument: str) -> None:
    if not argument:
        cards_page(chat, Tap("cards"))
    elif entry := entry_named(chat, argument):
        open_either(chat, Tap("show", entry.id))


def entry_named(chat: Chat, argument: str) -> Entry | None:
    """The entry whose number a command was given. If there is none, the user is told."""
    number = argument.strip().removeprefix("#")[:18]
    entry = chat.journal.entries.get(int(number)) if number.isdecimal() else None
    if not entry:
        chat.say(texts.NO_SUCH_ENTRY(id=number))
    return entry


@routes.button("entries")
def entries_page(chat: Chat, tap: Tap) -> None:
    table = chat.journal.entries
    page = table.where(order=NEWEST_FIRST, limit=_PAGE, skip=tap.id)
    lines = {e.id: chat.words(e.written_at.date(), views.title(chat, e)) for e in page}
    _show_page(chat, tap, lines, table.count(), texts.ENTRIES, texts.NO_ENTRIES, "entry")


@routes.button("cards")
def cards_page(chat: Chat, tap: Tap) -> None:
    table = chat.journal.cards
    page = table.where(_NOT_A_DRAFT, order="id DESC", limit=_PAGE, skip=tap.id)
    lines = {card.id: chat.words(views.gist(card), texts.STATES.get(card.state)) for card in page}
    _show_page(chat, tap, lines, table.count(_NOT_A_DRAFT), texts.CARDS, texts.NO_CARDS, "show")


def _show_page(
    chat: Chat, tap: Tap, lines: dict[int, str], total: int, heading: Text, empty: Text, opens: str
) -> None:
    if not lines:
        chat.say(empty)
        return
    skipped, last = tap.id, tap.id + len(lines)
    turning = [
        chat.button(texts.NEWER, tap.action, max(0, skipped - _PAGE)) if skipped else None,
        chat.button(texts.OLDER, tap.action, last) if last < total else None,
    ]
    chat.say(
        heading(first=skipped + 1, last=last, n=total),
        *(f"#{id} · {line}" for id, line in lines.items()),
        buttons=[*number_buttons(chat, opens, list(lines)), turning],
        about=lines,
        replaces=tap.message_id,
    )


@routes.button("show")
def open_either(chat: Chat, tap: Tap) -> None:
    if card := chat.journal.cards.get(tap.id):
        show_card(chat, card)
    else:
        open_entry(chat, tap)


@routes.button("entry")
def open_entry(chat: Chat, tap: Tap) -> None:
    show_entry(chat, chat.entry(tap.id))


def show_entry(chat: Chat, entry: Entry) -> None:
    journal = chat.journal
    card = journal.cards.get(entry.id)
    heading = chat.words(
        texts.ENTRY_HEADING(id=entry.id, day=entry.written_at.date()),
        texts.FORWARDED(origin=entry.origin) if entry.origin else None,
        entry.confidence is not None and percent(entry.confidence),
        texts.DUE_ON(day=entry.due_on) if entry.due_on else None,
        card_texts.OUTCOME_WAS[entry.outcome] if entry.outcome else None,
        texts.STATES.get(entry.status),
        texts.STATES.get(entry.source),
    )
    reviewable = entry.status != "open" and not (card and card.state != "draft")
    revised = journal.revisions.first("entry_id = ? AND \"of\" != 'card'", entry.id)
    is_due = entry.due_on <= journal.today if entry.due_on else entry.forecast is not None
    unresolved = is_due and not entry.outcome
    views.show_files(chat, entry)
    chat.say(
        heading,
        views.body(chat, entry),
        *(views.note_line(note, 4000) for note in journal.notes_on(entry.id)),
        buttons=[
            [
                chat.button(label, "resolve", entry.id, outcome)
                for outcome, label in card_texts.OUTCOMES.items()
                if unresolved
            ],
            [
                chat.button(texts.SHOW_CARD, "show", entry.id) if card else None,
                chat.button(texts.REOPEN, "reopen", entry.id) if reviewable else None,
                chat.button(texts.HISTORY, "history", entry.id, "entry") if revised else None,
                chat.button(texts.FORGET, "ask to forget", entry.id),
            ],
        ],
        headings=[heading],
        entry_id=entry.id,
    )


def show_card(chat: Chat, card: Card, replaces: int | None = None) -> None:
    entry = chat.entry(card.id)
    heading = chat.words(
        card_texts.HEADING(id=card.id, day=entry.decided_on), texts.STATES.get(card.state)
    )
    others = [day for day in changes.occasions(chat.journal, card) if day != entry.decided_on]
    shelving = {"saved": card_texts.ARCHIVE, "archived": card_texts.UNARCHIVE}.get(card.state)
    chat.say(
        heading,
        *views.card_lines(card),
        views.taps_line(chat, entry, card),
        card_texts.EVIDENCE(days=chat.listed(*others)) if others else None,
        buttons=[
            [
                chat.button(card_texts.EDIT, "how to edit", card.id),
                chat.button(texts.HISTORY, "history", card.id, "card"),
                chat.button(shelving, "shelve", card.id, card.state) if shelving else None,
                chat.button(texts.SHOW_ENTRY, "entry", card.id),
            ]
        ],
        headings=[heading, *views.LABELS],
        entry_id=card.id,
        replaces=replaces,
    )


@routes.button("how to edit")
def how_to_edit(chat: Chat, tap: Tap) -> None:
    chat.say(card_texts.HOW_TO_EDIT(id=tap.id), entry_id=chat.card(tap.id).id)


@routes.button("shelve")
def shelve(chat: Chat, tap: Tap) -> None:
    card = chat.card(tap.id)
    if card.state != tap.value or card.state not in ("saved", "archived"):
        raise StaleButton
    changes.change(chat.journal, card, state="archived" if card.state == "saved" else "saved")
    show_card(chat, card, replaces=tap.message_id)


@routes.button("reopen")
def reopen(chat: Chat, tap: Tap) -> None:
    card = chat.journal.cards.get(tap.id)
    if card and card.state != "draft":
        raise StaleButton
    entries.reopen(chat.journal, chat.entry(tap.id))
    chat.say(texts.REOPENED, entry_id=tap.id)


@routes.button("resolve")
def resolve(chat: Chat, tap: Tap) -> None:
    if tap.value not in card_texts.OUTCOMES:
        raise StaleButton
    show_entry(chat, chat.journal.entries.update(chat.entry(tap.id), outcome=tap.value))


@routes.button("history")
def history(chat: Chat, tap: Tap) -> None:
    """The latest few versions, and a button for those before. The value is `card` or `entry`."""
    subject, _, before = tap.value.partition(" ")
    versions = chat.journal.revisions.where(
        "entry_id = ? AND (\"of\" = 'card') = ? AND (NOT ? OR id < CAST(? AS INTEGER))",
        *(chat.entry(tap.id).id, subject == "card", bool(before), before),
        order="id DESC",
        limit=_VERSIONS_SHOWN + 1,
    )
    if not versions:
        chat.say(texts.NO_HISTORY)
    shown = versions[:_VERSIONS_SHOWN]
    for version in shown:
        buttons, lines = [], list[Line]([version.content.get("text")])
        if version.of == "card":
            lines = views.card_lines(Card.model_validate(version.content))
            buttons.append(chat.button(texts.RESTORE, "restore", version.id))
        if version is shown[-1] and len(versions) > len(shown):
            buttons.append(chat.button(texts.OLDER, "history", tap.id, f"{subject} {version.id}"))
        until = texts.UNTIL(day=version.at.astimezone(chat.journal.zone).date())
        chat.say(until, *lines, buttons=[buttons], headings=views.LABELS, about=[tap.id])


@routes.button("restore")
def restore(chat: Chat, tap: Tap) -> None:
    revision = chat.journal.revisions.get(tap.id)
    if not revision or revision.of != "card":
        raise StaleButton
    card = chat.card(revision.entry_id)
    changes.restore(chat.journal, card, revision)
    show_card(chat, card)
