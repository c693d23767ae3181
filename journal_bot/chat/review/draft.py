"""Writing a card's draft, showing it, and the buttons under it."""

from typing import Any

from journal_bot.background import surviving
from journal_bot.cards import catalogue, changes, guided, model_draft, second_call
from journal_bot.chat import views
from journal_bot.chat.commands import amend
from journal_bot.chat.review import model_wait, repeats
from journal_bot.chat.review.restatement import restated
from journal_bot.chat.routes import button, job
from journal_bot.chat.turn import Buttons, Chat, Line, StaleButton
from journal_bot.chat.work import Finish, Work
from journal_bot.journal.sitting import Sitting
from journal_bot.journal.story import story_of
from journal_bot.llm import may_use_model
from journal_bot.reading.reading import Verdict
from journal_bot.store.messages import Button
from journal_bot.store.models import Card, Entry, Outcome
from journal_bot.texts import Text, general, review
from journal_bot.texts import cards as texts
from journal_bot.texts.model import OWN_WORDS, TOO_WEAK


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
            health.clear("check")
        async with work.typing():
            with surviving("Drafting a card"):
                card = await model_draft.draft_card(work.model, work.journal, entry)

    def then(chat: Chat, entry: Entry) -> None:
        journal = chat.journal
        trouble = None if card else _trouble(work)
        if not card and journal.cards.get(entry.id):
            chat.say(trouble or texts.REDO_FAILED)
        else:
            if trouble and journal.first_time("model trouble", within_days=6):
                chat.say(trouble)
            drafted = card or guided.draft(journal, entry)
            changes.put_draft(journal, model_draft.with_unknown_marked(journal, entry, drafted))
        show(chat, chat.card(entry.id), restate)

    return model_wait.if_still_waiting(turn, entry, then)


def _trouble(work: Work) -> Text | None:
    if second_call.is_ruled_out(work.journal):
        return TOO_WEAK
    trouble = work.model.health.trouble.get("draft") or work.model.health.trouble.get("check")
    return general.MODEL_TROUBLE[trouble] if trouble else None


def show(chat: Chat, card: Card, restate: bool = False) -> None:
    opening = [*restated(chat, chat.entry(card.id)), ""] if restate else []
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
    journal.answer_in_language_of(" ".join(filter(None, card.fields().values())))
    if (sitting := Sitting(journal)).is_at(card):
        sitting.show_draft()  # also so that a redraft under way does not undo a change
    reminder = journal.reminders.given_for(entry)
    old = journal.cards.get(reminder.card_id) if reminder else None
    notes = chat.words(
        texts.BY_AGENT if card.author == "agent" else None,
        review.WAS_REMINDED(text=views.advice(old)) if old else None,
        views.taps_line(chat, entry, card),
        None if card.lesson or card.action else texts.WILL_NOT_REMIND,
        between="\n",
    )
    closing = [
        save.button(chat, texts.SAVE, card),
        choose_field.button(chat, texts.EDIT, card),
        no_lesson.button(chat, texts.NO_LESSON, card),
    ]
    lines = [*views.card_lines(chat, card), f"\n{notes}" if notes else None]
    return lines, [_open_point(chat, entry, card), closing]


def _open_point(chat: Chat, entry: Entry, card: Card) -> list[Button]:
    """One optional row at most. A forecast is scored only on the user's own yes or no."""
    if awaits_outcome(entry):
        return [set_outcome.button(chat, texts.OUTCOMES[o], card, o) for o in amend.YES_OR_NO]
    reminder = chat.journal.reminders.given_for(entry)
    if reminder and reminder.followed is None:
        return _followed_buttons(chat, card)
    return []


def awaits_outcome(entry: Entry) -> bool:
    return entry.confidence is not None and not entry.outcome


def _followed_buttons(chat: Chat, card: Card) -> list[Button]:
    return [set_followed.button(chat, label, card, did) for did, label in texts.FOLLOWED.items()]


def _pattern_buttons(chat: Chat, card: Card) -> list[Button]:
    """The whole catalogue, likeliest first."""
    story = story_of(chat.journal, chat.entry(card.id))
    return [
        set_pattern.button(chat, Text(pattern.en, pattern.zh), card, pattern.key)
        for pattern in catalogue.likeliest_patterns(story)
    ]


@button("save")
def save(chat: Chat, card: Card) -> None:
    if card.state != "draft":
        return  # a double tap
    journal, entry = chat.journal, chat.entry(card.id)
    changes.save(journal, entry, card)
    in_place = views.card_lines(chat, card) if chat.tapped else []
    chat.replace(*in_place, texts.SAVED, headings=views.LABELS, entry_id=card.id)
    reminder = journal.reminders.given_for(entry)
    if reminder and reminder.followed is None and awaits_outcome(entry):  # it had no room before
        asked = review.WAS_REMINDED(text=views.advice(chat.card(reminder.card_id)))
        chat.say(asked, buttons=[_followed_buttons(chat, card)])
    Sitting(journal).count_saved(card)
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
    names = [name for name in texts.FIELDS if name != "insight" or card.insight]
    fields = [edit_field.button(chat, texts.FIELDS[name], card, name) for name in names]
    verdicts = [set_verdict.button(chat, label, card, v) for v, label in texts.VERDICTS.items()]
    calls = [set_good_call.button(chat, label, card, good) for good, label in texts.CALLS.items()]
    may_redo = card.author != "agent" and may_use_model(chat.journal)
    redo = [redraft.button(chat, texts.REDO, card)] if may_redo else []
    own = [use_own_words.button(chat, OWN_WORDS, card)] if _reworded(chat, card) else []
    _menu(chat, card, [*views.in_rows(fields, 3), verdicts, calls, [*own, *redo]])


def _reworded(chat: Chat, card: Card) -> dict[str, str]:
    """The user's own words for each field that the model has put differently."""
    if card.author != "model":
        return {}
    own = guided.draft(chat.journal, chat.entry(card.id))
    said = {name: words for name, words in own.fields().items() if name not in own.suggested}
    return {name: words for name in card.suggested if (words := said.get(name))}


@button("own words")
def use_own_words(chat: Chat, card: Card) -> None:
    words: dict[str, Any] = _reworded(chat, card)
    if "expected" in words:
        words["hindsight"] = story_of(chat.journal, chat.entry(card.id)).hindsight
    suggested = [name for name in card.suggested if name not in words]
    chat.journal.revise_card(card, **words, suggested=suggested)
    _replace(chat, card)


@button("field")
def edit_field(chat: Chat, card: Card, name: str) -> None:
    if name not in texts.FIELDS:
        raise StaleButton
    if name == "pattern" and card.state == "draft":
        _menu(chat, card, views.in_rows(_pattern_buttons(chat, card), 3))
    else:
        chat.say(texts.TYPE_FIELD(label=texts.FIELDS[name]))
    Sitting(chat.journal).await_edit(card, name)


def _menu(chat: Chat, card: Card, rows: list[list[Button]]) -> None:
    last = [show_in_place.button(chat, texts.BACK, card), save.button(chat, texts.SAVE, card)]
    _replace(chat, card, [*rows, last])


@button("verdict")
def set_verdict(chat: Chat, card: Card, verdict: Verdict) -> None:
    gap = card.gap if views.has_own_gap(card) else chat.words(texts.GAPS[verdict])
    suggested = [name for name in card.suggested if name != "gap"]
    chat.journal.revise_card(card, verdict=verdict, gap=gap, suggested=suggested)
    _replace(chat, card)


@button("pattern")
def set_pattern(chat: Chat, card: Card, key: str) -> None:
    if not (pattern := catalogue.patterns().get(key)):
        raise StaleButton
    typed = {"pattern": pattern.name(chat.journal.language)}
    if "insight" in card.suggested and catalogue.pattern_named(card.pattern or "") != pattern:
        typed["insight"] = ""  # it put the other pattern into words
    changes.edit(chat.journal, card, typed)
    _replace(chat, card)


@button("outcome")
def set_outcome(chat: Chat, card: Card, outcome: Outcome) -> None:
    changes.set_outcome(chat.journal, chat.entry(card.id), outcome)
    _replace(chat, chat.card(card.id))


@button("followed")
def set_followed(chat: Chat, card: Card, followed: bool) -> None:
    if reminder := chat.journal.reminders.given_for(chat.entry(card.id)):
        chat.journal.reminders.update(reminder, followed=followed)
    if card.state == "draft":
        _replace(chat, card)
    else:
        chat.replace(texts.FOLLOWED[followed])


@button("call")
def set_good_call(chat: Chat, card: Card, good: bool) -> None:
    chat.journal.revise_card(card, good_call=good)
    _replace(chat, card)
