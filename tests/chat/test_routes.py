"""A slip in a step, a job, a column or a button is caught before anything runs."""

import subprocess
import sys

import pytest

from journal_bot.chat import dispatch, routes

SLIPS = [
    'Sitting(chat.journal).step == "idel"',
    "remind.later(chat, entry_di=entry.id)",
    'chat.journal.entries.update(entry, statsu="open")',
    'chat.journal.entries.where(status="opne")',
    'detours.skpi.button(chat, "Skip", entry)',
    'detours.skip.button(chat, "Skip", entry.id)',
]
HEAD = """\
from journal_bot.chat.reminder import remind
from journal_bot.chat.review import detours
from journal_bot.chat.turn import Chat
from journal_bot.journal.sitting import Sitting
from journal_bot.store.models import Entry
def slips(chat: Chat, entry: Entry) -> None:
"""


def test_mypy_finds_each_slip(tmp_path):
    file = tmp_path / "slips.py"
    file.write_text(HEAD + "".join(f"    {slip}\n" for slip in SLIPS))
    said = subprocess.run(
        [sys.executable, "-m", "mypy", file], capture_output=True, text=True
    ).stdout
    first = HEAD.count("\n") + 1
    assert [s for n, s in enumerate(SLIPS, first) if f"slips.py:{n}: error" not in said] == [], said


@pytest.mark.parametrize(
    "register", [routes.command("help"), routes.button("save"), routes.job("send", "send")]
)
def test_a_name_cannot_be_taken_twice(register):
    assert dispatch.MENUS
    with pytest.raises(ValueError, match="Two handlers"):
        register(lambda chat: None)


@pytest.mark.parametrize("data", ["skip:x:", "skip", "skip:1:2:3", f"skip:{2**70}", "later:1:", ""])
def test_a_button_that_makes_no_sense_is_politely_refused(diary, data):
    diary.write("Took the bus")
    assert "no longer applies" in diary.press("reviewer", data)
