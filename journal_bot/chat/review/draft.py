"""Writing a card's draft, showing it, and the buttons under it."""

from journal_bot.background import surviving
from journal_bot.cards import catalogue, changes, guided, model_draft, quality
from journal_bot.chat import views
from journal_bot.chat.review import model_wait, repeats
from journal_bot.chat.review.restatement import restated
from journal_bot.chat.routes import button, job
from journal_bot.chat.turn import Buttons, Chat, Line, StaleButton
from journal_bot.chat.work import Finish, Work
from journal_bot.journal.sitting import Sitting
from journal_bot.llm import may_use_model
from journal_bot.reading.reading import Verdict
from journal_bot.store.messages import Button
from journal_bot.store.models import Card, Entry, Outcome
from journal_bot.texts import Text, general, review
from journal_bot.texts import cards as texts

_OPTIONAL_ROWS = 2


def write(chat: Chat, entry: Entry, restate: bool) -> None:
    if model_wait.model_helps(chat):
        (sitting := Sitting(chat.journal)).think()
        write_with_model.later(chat, sitting.turn, restate)
    else:
        show(chat, changes.put_draft(chat.journal, guided.draft(chat.journal, entry)), restate)


@job("draft", lane="review")
async def write_with_model(work: Work, turn: int, restate: bool) -> Finish:
    entry, card, health = model_wait.entry_waiting(work, turn), None, work.model.health
    if entry:
        if work.journal.cards.get(entry.id):  # a Redraft is worth the wait
            health.clear("draft")
        async with work.typing():
            with surviving("Drafting a card"):
                card = await model_draft.draft_card(work.model, work.journal, entry)

    def then(chat: Chat, entry: Entry) -> None:
        journal = chat.journal
        trouble = None if card else health.trouble.get("draft")
        if not card and journal.cards.get(entry.id):
            chat.say(general.MODEL_TROUBLE[trouble] if trouble else texts.REDO_FAILED)
        else:
            if trouble and journal.first_time("model trouble", within_days=6):
                chat.say(general.MODEL_TROUBLE[trouble])
            changes.put_draft(journal, card or guided.draft(journal, entry))
        show(chat, chat.card(entry.id), restate)

    return model_wait.if_still_waiting(turn, entry, then)


def show(chat: Chat, card: Card, restate: bool = False) -> None:
    opening = restated(chat, chat.entry(card.id)) if restate else []
    lines, buttons = _screen(chat, card)
    chat.say(*opening, *lines, buttons=buttons, headings=views.LABELS, entry_id=card.id)


@button("draft")
def show_in_place(chat: Chat, card: Card) -> None:
    _replace(chat, card)


def _replace(chat: Chat, card: Card, menu: Buttons | None = None) -> None:
    if card.state != "draft":
        raise StaleButton  # and whatever the button changed is rolled back
    lines, buttons = _screen(chat, card)
    chat.replace(*lines, buttons=menu or buttons, headings=views.LABELS, entry_id=card.id)


def _screen(chat: Chat, card: Card) -> tuple[list[Line], Buttons]:
    journal, entry = chat.journal, chat.entry(card.id)
    if (sitting := Sitting(journal)).is_at(card):
        sitting.show_draft()  # also so that a redraft under way does not undo a change
    reminder = journal.reminders.given_for(entry)
    old = journal.cards.get(reminder.card_id) if reminder else None
    notes = chat.words(
        texts.BY_AGENT if card.author == "agent" else None,
        review.WAS_REMINDED(text=views.gist(old)) if old else None,
        views.taps_line(chat, entry, card),
        _hint(card),
        between="\n",
    )
    may_redo = card.author == "user" and may_use_model(journal)
    closing = [
        save.button(chat, texts.SAVE, card),
        choose_field.button(chat, texts.EDIT, card),
        no_lesson.button(chat, texts.NO_LESSON, card),
        redraft.button(chat, texts.REDO, card) if may_redo else None,
    ]
    lines = [*views.card_lines(card), f"\n{notes}" if notes else None]
    return lines, [*_optional_taps(chat, entry, card), closing]


def _hint(card: Card) -> Text | None:
    if not (found := quality.shortcoming(card)):
        return None
    kind, word = found
    return texts.HINTS[kind](word=texts.FIELDS[word] if kind == "lacking" else word)


def _optional_taps(chat: Chat, entry: Entry, card: Card) -> list[list[Button]]:
    """The two that matter most of those not yet answered. Answering one uncovers the next."""
    reminder, rows = chat.journal.reminders.given_for(entry), []
    if entry.confidence is not None and not entry.outcome:
        rows.append([set_outcome.button(chat, t, card, o) for o, t in texts.OUTCOMES.items()])
    elif not card.verdict:
        rows.append([set_verdict.button(chat, t, card, v) for v, t in texts.VERDICTS.items()])
    if reminder and reminder.followed is None:
        rows.append([set_followed.button(chat, t, card, f) for f, t in texts.FOLLOWED.items()])
    if not card.pattern:
        rows.append(_pattern_buttons(chat, card)[:3])
    if card.good_call is None:
        rows.append([set_good_call.button(chat, t, card, g) for g, t in texts.CALLS.items()])
    return rows[:_OPTIONAL_ROWS]


def _pattern_buttons(chat: Chat, card: Card) -> list[Button]:
    """The whole catalogue, likeliest first."""
    entry = chat.entry(card.id)
    said = "\n".join([entry.text, *(note.text for note in chat.journal.notes.on(entry))])
    verdict = card.verdict or guided.seeming_verdict(entry, card.actual)
    return [
        set_pattern.button(chat, pattern.name(chat.journal.language), card, pattern.key)
        for pattern in catalogue.likeliest_patterns(said, verdict)
    ]


@button("save")
def save(chat: Chat, card: Card) -> None:
    if card.state != "draft":
        return  # a double tap
    changes.save(chat.journal, chat.entry(card.id), card)
    in_place = views.card_lines(card) if chat.tapped else []
    chat.replace(*in_place, texts.SAVED, headings=views.LABELS, entry_id=card.id)
    Sitting(chat.journal).count_saved(card)
    repeats.look_for(chat, card)


@button("no lesson")
def no_lesson(chat: Chat, card: Card) -> None:
    if card.state != "draft":
        raise StaleButton
    changes.drop(chat.journal, chat.entry(card.id))
    chat.replace(texts.DROPPED, entry_id=card.id)
    Sitting(chat.journal).leave(card)


@button("redraft")
def redraft(chat: Chat, card: Card) -> None:
    sitting = Sitting(chat.journal)
    if card.state != "draft" or not sitting.is_at(card) or sitting.step != "draft":
        raise StaleButton
    sitting.think()
    write_with_model.later(chat, sitting.turn, restate=False)


@button("edit")
def choose_field(chat: Chat, card: Card) -> None:
    _menu(chat, card, [edit_field.button(chat, t, card, name) for name, t in texts.FIELDS.items()])


@button("field")
def edit_field(chat: Chat, card: Card, name: str) -> None:
    if name not in texts.FIELDS:
        raise StaleButton
    if name == "pattern" and card.state == "draft":
        _menu(chat, card, _pattern_buttons(chat, card))
    else:
        chat.say(texts.TYPE_FIELD(label=texts.FIELDS[name]))
    Sitting(chat.journal).await_edit(card, name)


def _menu(chat: Chat, card: Card, buttons: list[Button]) -> None:
    last = [show_in_place.button(chat, texts.BACK, card), save.button(chat, texts.SAVE, card)]
    _replace(chat, card, [*views.in_rows(buttons, 3), last])


@button("verdict")
def set_verdict(chat: Chat, card: Card, verdict: Verdict) -> None:
    gap = card.gap if views.has_own_gap(card) else chat.words(texts.GAPS[verdict])
    chat.journal.revise_card(card, verdict=verdict, gap=gap)
    _replace(chat, card)


@button("pattern")
def set_pattern(chat: Chat, card: Card, key: str) -> None:
    if not (pattern := catalogue.patterns().get(key)):
        raise StaleButton
    changes.edit(chat.journal, card, {"pattern": pattern.name(chat.journal.language)})
    _replace(chat, card)


@button("outcome")
def set_outcome(chat: Chat, card: Card, outcome: Outcome) -> None:
    chat.journal.entries.update(chat.entry(card.id), outcome=outcome)
    _replace(chat, card)


@button("followed")
def set_followed(chat: Chat, card: Card, followed: bool) -> None:
    if reminder := chat.journal.reminders.given_for(chat.entry(card.id)):
        chat.journal.reminders.update(reminder, followed=followed)
    _replace(chat, card)


@button("call")
def set_good_call(chat: Chat, card: Card, good: bool) -> None:
    chat.journal.revise_card(card, good_call=good)
    _replace(chat, card)
