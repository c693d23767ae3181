"""Waiting for the chat model in the middle of a review."""

from collections.abc import Callable

from journal_bot.chat.turn import Chat
from journal_bot.chat.work import Finish, Work
from journal_bot.journal.sitting import Sitting
from journal_bot.llm import may_use_model
from journal_bot.store.models import Entry
from journal_bot.texts import general

SEARCH_WAIT_SECONDS = 10


def model_helps(chat: Chat) -> bool:
    journal = chat.journal
    if may_use_model(journal):
        return True
    if journal.settings.model and journal.first_time("budget spent", within_days=20):
        chat.say(general.BUDGET_SPENT)
    return False


def entry_waiting(work: Work, turn: int) -> Entry | None:
    """None if the review has moved on since the job was queued."""
    sitting = Sitting(work.journal)
    return sitting.entry if sitting.turn == turn else None


def if_still_waiting(turn: int, entry: Entry | None, then: Callable[[Chat, Entry], None]) -> Finish:
    def finish(chat: Chat) -> None:
        if (sitting := Sitting(chat.journal)).turn == turn:
            current = sitting.skip_settled()
            if current and entry and current.id == entry.id:
                then(chat, current)
            else:
                sitting.resume()

    return finish
