"""The end of a sitting: a digest and, now and then, a look at old cards."""

from datetime import timedelta

from journal_bot.chat import views
from journal_bot.chat.commands import browse
from journal_bot.chat.review import agents, draft, opening
from journal_bot.chat.routes import button
from journal_bot.chat.turn import Chat
from journal_bot.journal.sitting import Sitting
from journal_bot.store.models import Card
from journal_bot.texts import cards as card_texts
from journal_bot.texts import review as texts
from journal_bot.words import clip

_CLEAN_UP_EVERY_DAYS = 91
_STALE_AFTER = timedelta(days=365)


def close(chat: Chat, sitting: Sitting) -> None:
    journal = chat.journal
    _digest(chat, sitting)
    sitting.close()
    if not journal.was_told("clean-up", _CLEAN_UP_EVERY_DAYS):
        for card in journal.cards.doubtful(journal.today - _STALE_AFTER, limit=3):
            journal.mark_told("clean-up")
            _offer_clean_up(chat, card)
    agents.begin(chat)


def _digest(chat: Chat, sitting: Sitting) -> None:
    journal, saved = chat.journal, sitting.saved
    advice = next((card.action for card in reversed(saved) if _has_a_plan(chat, card)), None)
    more = journal.entries.count_waiting(journal.today, except_ids=sitting.queue)
    chat.say(
        texts.DONE(n=len(saved)) if saved else texts.DONE_WITHOUT_CARDS,
        texts.TAKE_ALONG(text=clip(advice, 200))
        if advice
        else texts.IN_JOURNAL(n=journal.cards.count(state="saved")),
        texts.MORE_WAITING(n=more) if more else opening.whats_next(chat),
        buttons=[[opening.continue_review.button(chat, texts.CONTINUE)]] if more else [],
    )


def _has_a_plan(chat: Chat, card: Card) -> bool:
    answers = chat.journal.notes.on(chat.entry(card.id))
    return bool(card.action) and all(note.says != "vague" for note in answers)


def _offer_clean_up(chat: Chat, card: Card) -> None:
    ways = [
        keep.button(chat, card_texts.KEEP, card),
        draft.edit_field.button(chat, card_texts.REWRITE, card, "lesson"),
        browse.shelve.button(chat, card_texts.ARCHIVE, card, "saved"),
    ]
    question = card_texts.STILL_TRUE(day=chat.entry(card.id).decided_on)
    chat.say(question, *views.lesson_lines(chat, card), buttons=[ways], entry_id=card.id)


@button("keep")
def keep(chat: Chat, card: Card) -> None:
    chat.journal.cards.update(card, checked_on=chat.journal.today)
    chat.replace(views.gist(card), card_texts.KEPT)
