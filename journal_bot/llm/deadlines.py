"""Each of the chat model's jobs, by prompt: which model does it, and how long it may take."""

from typing import NamedTuple

from journal_bot.settings import Settings


class Deadline(NamedTuple):
    job: str
    share: float  # of JOURNAL_MODEL_TIMEOUT
    fast: bool = False

    def model(self, settings: Settings) -> str:
        return (self.fast and settings.fast_model) or settings.model or ""


DEADLINES = {
    "judge": Deadline("choosing a reminder", 0.2, fast=True),
    "question": Deadline("asking a review question", 0.5),
    "check": Deadline("checking a draft", 0.5, fast=True),
    "answer": Deadline("answering a question", 0.5),
    "check-answer": Deadline("checking an answer", 0.3, fast=True),
    "read": Deadline("reading a message", 0.3, fast=True),
    "situations": Deadline("saying where a lesson applies", 1, fast=True),
    "draft": Deadline("drafting a card", 1),
    "critic": Deadline("drafting an agent's lesson", 1),
}
