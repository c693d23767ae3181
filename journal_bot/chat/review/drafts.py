"""The buttons on a draft."""

from journal_bot.cards import catalogue, changes
from journal_bot.chat import views
from journal_bot.chat.messages import Button
from journal_bot.chat.review import choices, flow, screens
from journal_bot.chat.routes import Routes
from journal_bot.chat.turn import Chat, StaleButton, Tap
from journal_bot.llm import may_use_model
from journal_bot.store.models import Card
from journal_bot.texts import cards as texts

routes = Routes()


def _draft(chat: Chat, tap: Tap) -> Card:
    card = chat.card(tap.id)
    if card.state != "draft":
        raise StaleButton
    return card


def show_after_change(chat: Chat, card: Card, replaces: int | None = None) -> None:
    review = flow.state(chat.journal)
    if review.entry_id == card.id and review.step != "idle":
        flow.move(chat, review, "draft")  # so that a redraft under way does not undo the change
    screens.draft(chat, chat.entry(card.id), card, replaces=replaces)


@routes.button("save")
def save(chat: Chat, tap: Tap) -> None:
    journal, card, entry = chat.journal, chat.card(tap.id), chat.entry(tap.id)
    if card.state != "draft":
        return  # a double tap
    changes.save(journal, entry, card)
    in_place = views.card_lines(card) if tap.message_id else []
    chat.say(
        *in_place, texts.SAVED, headings=views.LABELS, entry_id=card.id, replaces=tap.message_id
    )
    if card.reminds and not card.situations and may_use_model(journal):
        chat.later("situations", "upkeep", [card.id], card=card.id)

    review = flow.state(journal)
    at_hand = review.entry_id == card.id and review.step != "idle"
    journal.reviews.update(review, saved=[*review.saved, card.id])
    if card.reminds and journal.cards.first("state = 'saved' AND id != ?", card.id):
        if at_hand:
            flow.move(chat, review, "comparing")
        chat.later("compare", "upkeep now", card=card.id, turn=review.turn if at_hand else None)
    else:
        choices.leave(chat, entry)


@routes.button("no lesson")
def no_lesson(chat: Chat, tap: Tap) -> None:
    entry = chat.entry(_draft(chat, tap).id)
    changes.drop(chat.journal, entry)
    chat.say(texts.DROPPED, entry_id=entry.id, replaces=tap.message_id)
    choices.leave(chat, entry)


@routes.button("redraft")
def redraft(chat: Chat, tap: Tap) -> None:
    review = flow.state(chat.journal)
    if review.entry_id != _draft(chat, tap).id or review.step != "draft":
        raise StaleButton
    flow.redraft(chat, review)


@routes.button("edit")
def choose_field(chat: Chat, tap: Tap) -> None:
    fields = [chat.button(label, "field", tap.id, name) for name, label in texts.FIELDS.items()]
    _show_menu(chat, tap, fields)


@routes.button("field")
def edit_field(chat: Chat, tap: Tap) -> None:
    journal, card = chat.journal, chat.card(tap.id)
    if tap.value not in texts.FIELDS:
        raise StaleButton
    journal.reviews.update(
        flow.state(journal), editing_id=card.id, editing_field=tap.value, asked_at=journal.now
    )
    if tap.value == "pattern" and card.state == "draft":
        _show_menu(chat, tap, screens.pattern_buttons(chat, chat.entry(card.id), card))
    else:
        chat.say(texts.TYPE_FIELD(label=texts.FIELDS[tap.value]), about=[card.id])


def _show_menu(chat: Chat, tap: Tap, buttons: list[Button]) -> None:
    card = _draft(chat, tap)
    rows = [buttons[start : start + 3] for start in range(0, len(buttons), 3)]
    rows.append(
        [chat.button(texts.BACK, "draft", card.id), chat.button(texts.SAVE, "save", card.id)]
    )
    screens.draft(chat, chat.entry(card.id), card, replaces=tap.message_id, buttons=rows)


@routes.button("draft")
def back_to_draft(chat: Chat, tap: Tap) -> None:
    show_after_change(chat, _draft(chat, tap), tap.message_id)


@routes.button("verdict")
def verdict(chat: Chat, tap: Tap) -> None:
    card = _draft(chat, tap)
    if tap.value not in texts.GAPS:
        raise StaleButton
    gap = card.gap if views.has_own_gap(card) else chat.words(texts.GAPS[tap.value])
    changes.change(chat.journal, card, verdict=tap.value, gap=gap)
    show_after_change(chat, card, tap.message_id)


@routes.button("pattern")
def pattern(chat: Chat, tap: Tap) -> None:
    card, chosen = _draft(chat, tap), catalogue.patterns().get(tap.value)
    if not chosen:
        raise StaleButton
    changes.edit(chat.journal, card, {"pattern": chosen.name(chat.journal.language)})
    show_after_change(chat, card, tap.message_id)


@routes.button("outcome")
def outcome(chat: Chat, tap: Tap) -> None:
    card = _draft(chat, tap)
    if tap.value not in texts.OUTCOMES:
        raise StaleButton
    chat.journal.entries.update(chat.entry(card.id), outcome=tap.value)
    show_after_change(chat, card, tap.message_id)


@routes.button("followed")
def followed(chat: Chat, tap: Tap) -> None:
    card = _draft(chat, tap)
    if reminder := screens.reminder_for(chat.journal, chat.entry(card.id)):
        chat.journal.reminders.update(reminder, followed=tap.value == "yes")
    show_after_change(chat, card, tap.message_id)


@routes.button("call")
def good_call(chat: Chat, tap: Tap) -> None:
    card = _draft(chat, tap)
    changes.change(chat.journal, card, good_call=tap.value == "yes")
    show_after_change(chat, card, tap.message_id)
