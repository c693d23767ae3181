"""The owner approves an agent's lessons, and finds out whether they helped."""

import json

import pytest

from journal_bot.agents import effect
from journal_bot.store.models import User
from tests.support.agents import DO, PASSWORD, REFUNDS, THANKS, WHEN, Support, chat, refunds

CRITIQUE = {
    "cause": "made up",
    "quote": "Refunds are instant",
    "when": WHEN,
    "do": DO,
    "unless": "it was paid by voucher",
    "better_answer": "Let me look up when your refund was sent.",
}


@pytest.fixture
def support(diary):
    return Support(diary)


def test_with_no_model_it_shows_the_exchange_and_asks_largest_group_first(diary, support):
    support.learn([chat("p", PASSWORD), *refunds()])
    asked = diary.answer("/review")
    assert "support · 3 conversations, one lesson" in asked
    assert "Agent: Refunds are instant." in asked and "What should it do" in asked
    assert f"When: {WHEN}\nDo: {DO}" in diary.answer(f"When {WHEN}, {DO}")
    diary.tap("Edit")
    diary.tap("Unless")
    assert "Unless: it was paid in cash" in diary.answer("it was paid in cash")
    after = diary.answer("save")
    assert "now served to support" in after and PASSWORD in after
    assert "That is all" in diary.tap("Skip")
    assert "Nothing to review" in diary.answer("/review")
    assert diary.journal.entries.count() == diary.journal.cards.count() == 0


def test_it_follows_the_owners_own_entries_and_comes_weekly_without_any(diary, support):
    support.learn(refunds())
    diary.write("Took the cheaper mover, expect to be done by noon")
    assert "support" not in diary.answer("/review")
    assert "3 conversations" in diary.tap("Skip")
    diary.answer("/stop")
    diary.journal.entries.delete()
    assert "3 conversations" in diary.wait(days=7)
    assert diary.wait(hours=1) == ""


def test_the_journals_never_mix_and_no_one_else_reviews(home, diary, support):
    diary.write("My refund from the clinic has not arrived, so I will ring them")
    diary.answer("/review")
    diary.tap("Skip")
    diary.answer("/stop")
    support.learn(refunds())
    guest = diary.store.users.add(User(telegram_id=5, invited=True)).id
    assert "Nothing to review" in diary.answer("/review", user=guest)
    [(entry, _)] = support.journal.to_review()
    diary.press("reviewer", f"agent drop:{entry.id}", user=guest)
    assert len(support.journal.to_review()) == 1
    assert ["clinic" in each["text"] for each in diary.recall(REFUNDS[0])["results"]] == [True]
    assert home.json("stats")["entries"] == 1


def test_a_repeat_is_caught_before_save(diary, support):
    lesson = support.teach()
    support.learn(refunds("later"))
    assert f"Lesson {lesson} is close to this" in diary.answer("/review")
    reworded = diary.answer("When the refund is late, check the order and say when it was paid")
    assert f"Lesson {lesson} is close to this" in reworded
    diary.tap("Same lesson")
    assert support.journal.cards.ids(state="saved") == [lesson]


def test_save_does_not_approve_words_that_have_changed_since(diary, support):
    support.learn(refunds())
    diary.answer("/review")
    diary.answer(DO)
    old_save = diary.last.buttons[0][0].data
    diary.answer("do: promise nothing")
    diary.press("reviewer", old_save)
    assert support.journal.cards.count(state="saved") == 0


def test_a_critics_lesson_is_exported_once_approved(home, assisted, model):
    support = Support(assisted)
    no_fault = dict.fromkeys(CRITIQUE) | {"cause": "not the agent's fault", "quote": PASSWORD}
    model.script["critic"] = [CRITIQUE, no_fault]
    done = support.learn([*refunds(), chat("p", f"{PASSWORD} I am jo@example.com")])
    assert (done.drafted, done.nothing_to_keep) == (1, 1)
    assert "jo@example.com" not in json.dumps(model.requests)
    assert home.command("agent", "export", "support").stdout == ""

    assert "Cause: made up (“Refunds are instant”)" in assisted.answer("/review")
    assert "That is all" in assisted.tap("Save")
    asked, answered = json.loads(home.command("agent", "export", "support").stdout)["messages"]
    assert asked["content"] in REFUNDS
    assert answered == {"role": "assistant", "content": CRITIQUE["better_answer"]}
    causes = home.json("agent", "report", "support")["causes"]
    assert list(causes.items()) == [("made up", 3), ("not the agent's fault", 1)]


@pytest.mark.parametrize(
    "flaw",
    [
        {"quote": "We never refund"},
        {"do": "say that it takes 45 days"},
        {"when": "where is my refund? It has been two weeks"},
        {"do": "ring [PHONE_1]"},
    ],
)
def test_a_critique_that_fails_the_checks_leaves_it_to_the_owner(assisted, model, flaw):
    model.script["critic"] = [CRITIQUE | flaw] * 2
    assert Support(assisted).learn(refunds()).drafted == 0
    assert "What should it do" in assisted.answer("/review")


def test_the_critic_keeps_to_the_budget(open_diary, model):
    diary = open_diary(model="big", OPENAI_BASE_URL=f"{model.url}/v1", monthly_tokens=50)
    model.script["critic"] = [CRITIQUE]
    assert Support(diary).learn([*refunds(), chat("p", PASSWORD)]).groups == 2
    assert len(model.requests) == 1


def test_like_conversations_are_counted_before_and_after(diary, support):
    support.teach([*refunds(), chat("ok", REFUNDS[0], THANKS), chat("p", PASSWORD, THANKS)])
    diary.wait(days=1)
    dated_earlier = chat("old", REFUNDS[0], THANKS, created_at="2026-12-01T10:00:00Z")
    support.learn([*refunds("later", THANKS), chat("x", REFUNDS[1]), dated_earlier])
    [lesson] = effect.report(support.journal)["lessons"]
    assert lesson["before"] == {"failed": 3, "conversations": 5}
    assert lesson["after"] == {"failed": 1, "conversations": 4}


def test_a_lesson_that_harms_or_lies_idle_comes_up(home, diary, support):
    lesson = support.teach()
    home.command("agent", "feedback", "support", lesson, "harmed")
    assert "reported to harm" in diary.answer("/review")
    diary.tap("Keep")
    assert "Nothing to review" in diary.answer("/review")
    assert "not been served for a month" in diary.wait(days=35)
    diary.tap("Retire")
    assert effect.report(support.journal)["lessons"] == []


def test_so_does_one_after_which_more_fail(diary, support):
    support.teach([*refunds(), *(chat(n, REFUNDS[0], THANKS) for n in range(9))])
    diary.wait(days=1)
    support.learn([chat(f"x{n}", REFUNDS[0]) for n in range(10)])
    assert "fail more often since" in diary.answer("/review")


def test_one_command_takes_back_a_batch_and_another_the_agent(home, diary, support):
    def stored():
        return b"".join(f.read_bytes() for f in home.data_dir.rglob("*") if f.is_file())

    support.teach()
    support.learn([chat("p", PASSWORD)])
    home.command("backup")
    home.command("agent", "undo", "support", 1, "--yes")
    [listed] = home.json("agent", "list")
    assert (listed["conversations"], listed["lessons"], listed["waiting"]) == (1, 0, 1)
    assert DO.encode() not in stored() and PASSWORD.encode() in stored()

    assert home.command("agent", "remove", "support", input="n\n", check=False).returncode
    home.command("agent", "remove", "support", "--yes")
    assert home.json("agent", "list") == [] and PASSWORD.encode() not in stored()
    key = home.json("agent", "add", "support")["key"]
    assert key.encode() not in stored()
    assert "already" in home.command("agent", "add", "support", check=False).stderr
