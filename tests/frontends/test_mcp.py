"""An AI tool on the owner's journal: the SDK's own client, over stdio, to the real process."""

import json
import subprocess
import sys
from contextlib import contextmanager
from datetime import UTC, datetime

import pytest
from anyio.from_thread import start_blocking_portal
from filelock import FileLock

from journal_bot.encoder import download
from journal_bot.journal import entries
from journal_bot.store.models import MAX_ENTRY_LENGTH, User
from journal_bot.texts.cards import OUTCOMES
from tests.support.agents import DO, WHEN, Support
from tests.support.process import COMMAND, environment

mcp = pytest.importorskip("mcp")

REFUND = "Refunded the blender without a return. Expect no second claim, 80% sure #support"
CLAIMED_AGAIN = "The same customer claimed 3 more refunds"
ADVICE = {
    "lesson": "A refund with no return invites repeat claims",
    "action": "Check the customer's refund history first",
}
SITUATION = "A customer wants a refund without returning the toaster"
MOVER = "Took the cheaper mover, expect to be done by noon, 70% sure"


class Agent:
    def __init__(self, portal, client):
        self._portal, self.client = portal, client

    def tools(self):
        return {tool.name: tool for tool in self._portal.call(self.client.list_tools).tools}

    def call(self, tool, **arguments):
        result = self._portal.call(self.client.call_tool, tool, arguments)
        assert not result.is_error, result.content
        return result.structured_content

    def refused(self, tool, **arguments):
        result = self._portal.call(self.client.call_tool, tool, arguments)
        assert result.is_error
        return result.content[0].text


@contextmanager
def connected(home, *options, **settings):
    env = environment(home.settings | settings)
    client = mcp.Client(
        mcp.StdioServerParameters(command=COMMAND, args=["mcp", *options], env=env),
        read_timeout_seconds=120,
    )
    with start_blocking_portal() as portal, portal.wrap_async_context_manager(client):
        yield Agent(portal, client)


@pytest.fixture
def agent(home, diary):
    """Beside the diary, on the same journal and the same day."""
    diary.now = datetime.now(UTC)
    with connected(home) as agent:
        yield agent


def test_a_proposal_becomes_a_lesson_only_when_the_user_saves_it(home, diary, agent):
    with connected(home) as earlier_conversation:
        earlier_conversation.call("record_decision", text=REFUND)

    (entry,) = agent.call("list_open")["entries"]
    assert (entry["by"], entry["confidence"], entry["tags"]) == ("agent", 0.8, ["support"])
    agent.call("record_outcome", entry_id=entry["id"], happened=CLAIMED_AGAIN, came_true="no")
    agent.call("propose_card", entry_id=entry["id"], lesson="Never refund", action="Refuse")
    agent.call("propose_card", entry_id=entry["id"], expected="Trouble", **ADVICE)

    before = agent.call("recall_lessons", situation=SITUATION)
    assert before["lessons"] == [] and before["message"] == "No saved lesson fits this situation."
    assert before["other_entries"][0]["proposal_awaits_save"]
    assert ADVICE["lesson"] not in str(before)
    assert not home.json("recall", REFUND)["remind"]

    review = diary.answer("/review")
    assert "your AI tool wrote" in review and f"Your AI tool added: “{CLAIMED_AGAIN}”" in review
    assert f"{ADVICE['lesson']}*" in review
    assert "Your AI tool proposed this card." in review
    diary.tap("Save")

    (lesson,) = agent.call("recall_lessons", situation=SITUATION)["lessons"]
    assert lesson.items() >= ADVICE.items()
    assert (lesson["expected"], lesson["actual"]) == ("No second claim", CLAIMED_AGAIN)
    assert agent.call("list_open") == {"entries": [], "more": 0}
    assert diary.journal.entries.get(entry["id"]).forecast is None
    assert agent.call("recall_lessons", situation="Which roses to plant this spring") == {
        "lessons": [],
        "other_entries": [],
        "message": "No saved lesson fits this situation.",
    }


def test_a_failure_needs_no_earlier_entry_and_leaves_the_language_alone(diary, agent):
    failure = agent.call(
        "record_failure", attempted="没有备份就直接迁移了数据库", happened="丢了两个小时的订单"
    )
    agent.call("propose_card", entry_id=failure["id"], lesson="迁移总会出错", action="先做备份")

    review = diary.answer("/review")
    assert "实际：丢了两个小时的订单*" in review
    assert diary.journal.language == "en" and failure["outcome"] == "no"


def test_the_user_alone_says_how_their_forecast_turned_out(diary, agent):
    diary.write(MOVER)
    reply = agent.call("record_outcome", entry_id=1, happened="Done at 3pm", came_true="no")
    assert "left to the user" in reply["message"]
    assert diary.journal.entries.get(1).outcome is None

    review = diary.answer("/review")
    assert "Your AI tool added: “Done at 3pm”" in review and "Too early" in diary.labels
    assert "being reviewed" in agent.refused("propose_card", entry_id=1, **ADVICE)
    diary.answer("They finished at 4pm")
    diary.answer("/stop")

    card = agent.call("propose_card", entry_id=1, actual="Done at 3pm", **ADVICE)["proposal"]
    assert card["actual"] == "They finished at 4pm"
    review = diary.answer("/review")
    assert "Actual: They finished at 4pm\n" in review and "* my guess" in review


def test_an_outcome_that_the_user_gave_stands(diary, agent):
    agent.call("record_decision", text=REFUND)
    diary.answer("/review")
    diary.answer("No claim came")
    diary.answer("Most customers are honest")
    diary.tap(OUTCOMES["yes"].en)

    reply = agent.call("record_outcome", entry_id=1, happened=CLAIMED_AGAIN, came_true="no")
    assert reply["outcome"] == diary.journal.entries.get(1).outcome == "yes"


def test_a_card_in_the_users_hands_is_never_overwritten(diary, agent):
    diary.keep_card(MOVER, "They came at 3pm", "A phone quote isn't a price")
    diary.write("Bought the used bike, expect it to last")
    diary.answer("/review")
    diary.answer("The chain broke")
    diary.answer("Take a test ride")
    diary.answer("/stop")
    cards = diary.journal.cards.where()

    assert "the user saved" in agent.refused("propose_card", entry_id=1, **ADVICE)
    assert "own draft" in agent.refused("propose_card", entry_id=2, **ADVICE)
    agent.call("record_outcome", entry_id=2, happened="The brakes failed too")
    assert diary.journal.cards.where() == cards

    found = agent.call("recall_lessons", situation="Buying a used bike")
    assert found["other_entries"][0]["unsaved_draft"]["actual"] == "The chain broke"
    assert "test ride" not in str(found["lessons"])


def test_save_approves_only_the_wording_that_the_user_saw(diary, agent):
    agent.call("record_failure", attempted=REFUND, happened=CLAIMED_AGAIN)
    agent.call("propose_card", entry_id=1, **ADVICE)
    diary.answer("/review")
    diary.answer("/stop")

    refusal = agent.refused("propose_card", entry_id=1, lesson="Refund all", action="Never ask")
    assert "already seen" in refusal
    diary.tap("Save")
    assert diary.journal.cards.get(1).lesson == ADVICE["lesson"]


def test_a_proposal_brings_a_parked_entry_back_but_not_a_note(diary, agent):
    diary.write(MOVER, "Lovely weather for a walk")
    for _ in range(2):
        diary.answer("/review")
        diary.tap("Skip")
    assert [entry.status for entry in diary.journal.entries.where()] == ["parked", "note"]

    assert "is a note" in agent.refused("propose_card", entry_id=2, **ADVICE)
    agent.call("propose_card", entry_id=1, **ADVICE)
    assert "Your AI tool proposed this card." in diary.answer("/review")


def test_bad_input_is_a_clear_error_and_nothing_is_kept(diary, agent):
    partner = diary.store.journal(diary.store.users.add(User(telegram_id=2002)).id)
    theirs = entries.record(partner, REFUND, diary.now)
    diary.write(MOVER)
    mine, too_long = diary.journal.entries.first().id, "x" * (MAX_ENTRY_LENGTH + 1)

    for id in (theirs.id, 99, -1, 2**70):
        assert f"no entry {id}" in agent.refused("record_outcome", entry_id=id, happened="Fine")
        assert f"no entry {id}" in agent.refused("propose_card", entry_id=id, **ADVICE)
    for text, reason in ((" \n", "empty"), (too_long, "50,001 characters")):
        assert reason in agent.refused("recall_lessons", situation=text)
        assert reason in agent.refused("record_decision", text=text)
        assert reason in agent.refused("record_outcome", entry_id=mine, happened=text)
        assert reason in agent.refused("record_failure", attempted=REFUND, happened=text)
        assert reason in agent.refused("propose_card", entry_id=mine, lesson=text, action="Ask")

    (entry,) = agent.call("list_open")["entries"]
    assert entry["text"] == MOVER and not entry.keys() & {"notes", "proposal_awaits_save"}
    assert "blender" not in str(agent.call("recall_lessons", situation=REFUND))


def test_what_is_open_comes_a_page_at_a_time(agent):
    ids = [agent.call("record_decision", text=f"Chose supplier {n}")["id"] for n in range(23)]
    first, rest = agent.call("list_open"), agent.call("list_open", skip=20)
    assert (first["more"], rest["more"]) == (3, 0)
    assert [entry["id"] for entry in first["entries"] + rest["entries"]] == ids[::-1]


def test_it_serves_while_the_search_model_is_still_on_its_way(home, tmp_path):
    cache = tmp_path / "cache"
    (cache / "journal-bot").mkdir(parents=True)
    another_download = FileLock(cache / "journal-bot" / f"{download.folder().name}.lock")
    with another_download, connected(home, XDG_CACHE_HOME=str(cache), HF_HUB_OFFLINE="1") as agent:
        assert "recall_lessons" in agent.client.instructions
        assert agent.tools()["recall_lessons"].annotations.read_only_hint
        agent.call("record_decision", text=REFUND)

        another_download.release()
        found = agent.call("recall_lessons", situation="blender")
    assert "only keywords" in found["message"] and found["other_entries"][0]["text"] == REFUND


def test_standard_output_carries_only_the_protocol(home, tmp_path):
    client = {"name": "test", "version": "1"}
    hello = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": client}
    recall = {"name": "recall_lessons", "arguments": {"situation": SITUATION}}
    messages = [
        {"id": 1, "method": "initialize", "params": hello},
        {"method": "notifications/initialized"},
        {"id": 2, "method": "tools/call", "params": recall},
    ]
    no_model = {"XDG_CACHE_HOME": str(tmp_path / "cache"), "HF_HUB_OFFLINE": "1"}
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    env = environment(home.settings | no_model)
    with subprocess.Popen([COMMAND, "mcp"], env=env, text=True, **pipes) as server:
        for message in messages:
            print(json.dumps({"jsonrpc": "2.0", **message}), file=server.stdin, flush=True)
            if "id" in message:
                assert json.loads(server.stdout.readline())["id"] == message["id"]
        rest, log = server.communicate(timeout=60)
    assert (rest, server.returncode) == ("", 0)
    assert "Cannot download the language model" in log and "toaster" not in log


def test_without_the_extra_one_line_says_how_to_get_it():
    script = "import sys; sys.modules['mcp'] = None; import journal_bot.__main__"
    done = subprocess.run([sys.executable, "-c", script, "mcp"], capture_output=True, text=True)
    (line,) = done.stderr.splitlines()
    assert "--extra mcp" in line and (done.stdout, done.returncode) == ("", 1)


def test_an_agent_gets_its_own_lessons_and_nobodys_words(home, diary):
    diary.now = datetime.now(UTC)
    support = Support(diary)
    lesson = support.teach()
    with connected(home, "--agent", "support") as agent:
        entry = agent.call("record_failure", attempted=REFUND, happened="Rang +1 415 555 0132")
        agent.call("propose_card", entry_id=entry["id"], **ADVICE)
        assert "blender" not in json.dumps(agent.call("list_open"))
        assert "no lesson" in agent.refused("rate_lesson", lesson_id=entry["id"], effect="helped")
        shown = diary.answer("/review")
        assert ADVICE["action"] in shown and "Rang [PHONE_1]" in shown

        diary.write("My refund from the clinic has not arrived, so I will ring them")
        recalled = agent.call("recall_lessons", situation="My refund has not arrived")
        assert recalled == {"lessons": [{"id": lesson, "when": WHEN, "do": DO}]}
        agent.call("rate_lesson", lesson_id=lesson, effect="harmed")
        owners = diary.journal.entries.last().id
        assert "no entry" in agent.refused("record_outcome", entry_id=owners, happened="It came")
    assert "reported to harm" in diary.tap("Save")
    assert "no agent named" in home.command("mcp", "--agent", "sales", check=False).stderr
