"""Record, scheduled review, saved card, reminder: the real process, over HTTP."""

from datetime import UTC, datetime, timedelta

import pytest

ENGLISH = {
    "entry": "Took the cheaper mover, $400 instead of $650, expect to be done by noon.",
    "noted": "Noted",
    "week": "Your week: 1 decision",
    "result": "They came at 3pm and charged $180 more for the stairs",
    "lesson": "A phone quote isn't a price. Get stairs and start time in writing first",
    "save": "Save",
    "done": "1 card saved",
    "again": "Booking a cheap mover for the office, they gave me a quote on the phone",
    "questions": ["What did the mover actually cost?", "What did the mover's quote leave out?"],
    "guided": {
        "scene": "Home",
        "decision": "Took the cheaper mover",
        "expected": "Done by noon",
        "actual": "They came at 3pm and charged $180 more for the stairs",
        "gap": "Worse than expected",
        "pattern": "Hidden costs",
        "lesson": "A phone quote isn't a price",
        "action": "Get stairs and start time in writing first",
    },
    "drafted": {
        "scene": "Choosing a mover",
        "gap": "3 hours late, and $580 instead of $400",
        "pattern": "Hidden costs",
        "insight": "The lowest price is often the least complete",
    },
    "why": "The price is again only a quote on the phone.",
}
CHINESE = {
    "entry": "选了便宜的搬家公司，800块而不是1300，预计中午就能搬完。",
    "noted": "记下了",
    "week": "本周复盘：1 个决定",
    "result": "下午三点才到，还加收了300块楼层费",
    "lesson": "电话报价不算数。下次先把楼层费和到场时间写进合同",
    "save": "保存",
    "done": "保存了 1 张卡片",
    "again": "办公室要搬家，打算找一家电话报价最便宜的搬家公司",
    "questions": ["搬家最后实际花了多少钱？", "搬家公司的报价漏掉了什么？"],
    "guided": {
        "scene": "居家",
        "decision": "选了便宜的搬家公司",
        "expected": "中午就能搬完",
        "actual": "下午三点才到，还加收了300块楼层费",
        "gap": "比预期差",
        "pattern": "隐性成本",
        "lesson": "电话报价不算数",
        "action": "先把楼层费和到场时间写进合同",
    },
    "drafted": {
        "scene": "挑选搬家公司",
        "gap": "花了1100块而不是800块",
        "pattern": "隐性成本",
        "insight": "最低的报价往往最不完整",
    },
    "why": "这次又只凭电话报价。",
}


def a_minute_ago():
    return f"{datetime.now(UTC) - timedelta(minutes=1):%a %H:%M}"


@pytest.mark.parametrize("with_model", [False, True], ids=["guided", "model"])
@pytest.mark.parametrize("story", [ENGLISH, CHINESE], ids=["en", "zh"])
def test_a_decision_becomes_a_lesson_that_comes_back(
    bots, recorder, reviewer, model, story, with_model
):
    card = story["guided"] | (story["drafted"] if with_model else {})
    if with_model:
        bots.settings |= model.settings
        model.script["question"] = [{"question": question} for question in story["questions"]]
        model.script["draft"] = [card]
        model.script["judge"] = [{"card": 1, "why": story["why"]}]
    bots.start(JOURNAL_REVIEW_AT=f"{datetime.now(UTC) - timedelta(days=1):%a %H:%M}")
    reviewer.send("/start")
    reviewer.sees("/review")
    recorder.send(story["entry"])
    assert recorder.sees().text == story["noted"]

    reviewer.send(f"/time {a_minute_ago()}")
    reviewer.sees(story["week"])
    reviewer.sees(story["questions"][0] if with_model else card["decision"])
    reviewer.send(story["result"])
    second = reviewer.sees()
    if with_model:
        assert story["questions"][1] in second.text
    reviewer.send(story["lesson"])
    reviewer.sees(card["action"])
    reviewer.tap(story["save"])
    reviewer.sees(story["done"])
    assert bots.json("list")[0]["card"] == {"insight": None, "unless": None} | card

    recorder.send(story["again"])
    assert recorder.sees().text == story["noted"]
    reminder = recorder.sees().text
    assert card["lesson"] in reminder and card["action"] in reminder
    assert (story["why"] in reminder) == with_model


def test_a_review_survives_a_kill_at_every_step(bots, recorder, reviewer):
    bots.command("add", ENGLISH["entry"])
    steps = [
        (lambda: reviewer.send("/review"), "What happened"),
        (lambda: reviewer.send(ENGLISH["result"]), "next time?"),
        (lambda: reviewer.send(ENGLISH["lesson"]), "Lesson:"),
        (lambda: reviewer.tap("Save"), "1 card saved"),
    ]
    for act, expected in steps:
        act()
        bots.start()
        reviewer.sees(expected)
        bots.kill()
    assert bots.json("list")[0]["card"] == ENGLISH["guided"] | {"insight": None, "unless": None}


def test_a_review_missed_while_off_comes_once_and_the_recorder_points_to_it(
    bots, telegram, recorder, reviewer
):
    bots.command("add", ENGLISH["entry"], "--at", datetime.now(UTC) - timedelta(days=2))
    bots.settings["JOURNAL_REVIEW_AT"] = a_minute_ago()
    recorder.send("/help")
    bots.start()
    assert "https://t.me/reviewer_bot" in recorder.sees("Your review is ready").text

    reviewer.send("/start")
    reviewer.sees(ENGLISH["guided"]["expected"])
    bots.process.terminate()
    assert bots.wait() == 0
    bots.start()
    reviewer.send("/open")
    reviewer.sees("Ready to review")
    assert sum("Your week" in message.text for message in reviewer.messages) == 1
    telegram.until(lambda: telegram.methods["setMyCommands"] >= 4)


def test_without_the_embedder_all_works_by_keyword_and_the_user_is_told(bots, recorder, tmp_path):
    bots.start(XDG_CACHE_HOME=str(tmp_path / "empty"), HF_HOME=str(tmp_path), HF_HUB_OFFLINE="1")
    recorder.send(ENGLISH["entry"])
    recorder.sees("Noted")
    recorder.send("/recall movers")
    assert "keyword only" in recorder.sees("Took the cheaper mover").text
