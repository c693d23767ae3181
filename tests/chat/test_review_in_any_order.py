"""The review under any order of messages, stale buttons, double taps, waits and restarts."""

import tempfile
from pathlib import Path

import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from tests.support.diary import Diary

pytestmark = pytest.mark.usefixtures("real_embedder")

WORDS = st.sampled_from(
    [
        "Took the bus {}",
        "Selling the car {}, 70% sure, check in 2 weeks",
        "1. Taking job {}\n2. Selling the boat\n3. Quitting choir",
        "It failed {}. Next time, ask first",
        "lesson: ask {}",
        "need milk and {}",
        "cant decide whether to move to {}",
        "the bus {} broke down",
        "{}",
        "not yet {}",
    ]
)
# These take words away because the user asks them to.
DISCARDING = ("undo", "clear", "forget", "erase")


class AnyOrder(RuleBasedStateMachine):
    @initialize()
    def open(self):
        self.folder = tempfile.TemporaryDirectory()
        self.diary = Diary(Path(self.folder.name))
        self.marks = []
        self.diary.write("Took the train", "Bought a hat")
        self.diary.answer("/review")

    def teardown(self):
        try:
            self.a_review_can_still_be_finished()
        finally:
            self.diary.close()
            self.folder.cleanup()

    def marked(self, words):
        self.marks.append(f"mark{len(self.marks)}x")
        return words.format(self.marks[-1])

    @rule(words=WORDS)
    def record(self, words):
        self.diary.write(self.marked(words))

    @rule(words=st.lists(WORDS, min_size=1, max_size=2))
    def answer(self, words):
        self.diary.answer(*map(self.marked, words))

    @rule()
    def ask_for_the_city(self):
        self.diary.write("/zone")

    @rule(words=WORDS, back=st.integers(0, 6))
    def reply(self, words, back):
        _, id, reply = self.diary.shown[-1 - back % len(self.diary.shown)]
        say = self.diary.write if reply.bot == "recorder" else self.diary.answer
        say(self.marked(words), reply_to=id)

    @rule(
        words=st.sampled_from(["/review", "/stop", "/start", "idk", "too early", "save", "/zone"])
    )
    def steer(self, words):
        self.diary.answer(words)

    @rule(back=st.integers(0, 5) | st.integers(0, 60), times=st.integers(1, 2))
    def tap(self, back, times):
        buttons = [
            (reply.bot, button.data, id)
            for _, id, reply in self.diary.shown
            for row in reply.buttons
            for button in row
            if not button.data.startswith(DISCARDING)
        ]
        self.diary.press(*buttons[-1 - back % len(buttons)], times=times)

    @rule(hours=st.sampled_from([1, 5, 24 * 7]))
    def wait(self, hours):
        self.diary.wait(hours=hours)

    @rule()
    def restart(self):
        self.diary.restart()

    @invariant()
    def every_word_is_kept(self):
        """No prompt that is pending swallows a message."""
        journal = self.diary.journal
        tables = (journal.entries, journal.notes, journal.cards, journal.revisions)
        stored = "".join(str(table.where()) for table in tables)
        assert [mark for mark in self.marks if mark not in stored] == []

    @invariant()
    def nothing_is_stuck(self):
        journal = self.diary.journal
        assert journal.jobs.count() == 0
        assert journal.reviews.first().step in ("idle", "question", "draft")
        for card in journal.cards.approved():
            assert journal.entries.get(card.id).status == "done"

    def a_review_can_still_be_finished(self):
        self.diary.answer("/review")
        for _ in range(60):
            step = self.diary.journal.reviews.first().step
            if step == "idle":
                return
            self.diary.answer("save" if step == "draft" else "idk")
        raise AssertionError("the review never ends")


TestAnyOrder = AnyOrder.TestCase
TestAnyOrder.settings = settings(
    phases=[Phase.generate],
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=12,
    stateful_step_count=30,
)
