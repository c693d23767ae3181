"""An agent's own journal over MCP. What it writes is redacted, and only lessons are read back."""

from collections.abc import Callable
from typing import Literal

from journal_bot.agents import accounts, lessons, logs
from journal_bot.frontends.mcp.server import Tool, ToolResult, Tools, clear_errors
from journal_bot.journal import entries
from journal_bot.recall.reminders import Recall
from journal_bot.store import Journal, Store
from journal_bot.store.agents import AgentJournal
from journal_bot.store.models import Card, Entry


class AgentTools(Tools):
    instructions = """\
Lessons from your own past failures, approved by a person. Call recall_lessons before you answer, \
and rate_lesson once you know whether one helped. When something goes wrong, record_failure, then \
propose_card in general terms, with no customer's words: `scene` is when, `action` what to do."""

    def __init__(
        self, name: str, store: Store, recall: Recall, progress: Callable[[str], None]
    ) -> None:
        super().__init__(store, recall, progress)
        self._name = name

    def adding(self) -> list[Tool]:
        return [*super().adding(), self.rate_lesson]

    async def recall_lessons(self, situation: str) -> ToolResult:
        """Call before answering, with the user's request. Each lesson says when, do and unless."""
        with clear_errors():
            query = entries.checked(situation)
            await self._search_is_ready()
            cards = await lessons.serve(self._recall, self._journal(), query)
        return {"lessons": [{"id": card.id, **lessons.parts(card)} for card in cards]}

    async def rate_lesson(self, lesson_id: int, effect: Literal["helped", "harmed"]) -> ToolResult:
        """Say what following a lesson did. One that harms goes back to a person for review."""
        with self._writing():
            lessons.rate(self._journal(), lesson_id, effect)
        return {"id": lesson_id, "effect": effect}

    def _journal(self) -> AgentJournal:
        return accounts.named(self._store, self._name)

    def _as_kept(self, text: str) -> str:
        return logs.redact(entries.checked(text)) if text.strip() else text

    def _entry(self, journal: Journal, entry: Entry) -> ToolResult:
        """Without its text, which may be another customer's."""
        return {"id": entry.id, "decided_on": entry.decided_on.isoformat(), "status": entry.status}

    def _proposal(self, card: Card) -> ToolResult:
        return {"do": card.action}
