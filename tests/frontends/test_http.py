"""Dify's view of an agent's lessons: the real `run`, on a loopback port of the test's own."""

import time

from journal_bot.frontends.http.server import BURST, LARGEST_BODY
from journal_bot.store import snapshots
from tests.support.agents import DO, PASSWORD, WHEN, Support, chat, refunds, serve


def retrieve(client, query, **more):
    setting = {"top_k": 4, "score_threshold": 0.5}
    body = {"knowledge_id": "support", "query": query, "retrieval_setting": setting}
    return client.post("/retrieval", json=body, **more)


def test_only_that_agents_approved_and_close_lessons_are_served(home, diary):
    support, sales = Support(diary), Support(diary, "sales")
    lesson = support.teach()
    support.learn([chat("p", PASSWORD)])
    diary.answer("/review")
    diary.answer("When someone cannot reset their password, send a link")
    client = serve(home, support.key)

    [record] = retrieve(client, "I have not received my refund").json()["records"]
    assert record == {
        "content": f"When: {WHEN}\nDo: {DO}",
        "score": 1.0,
        "title": f"Lesson {lesson}",
        "metadata": {"lesson_id": lesson, "when": WHEN, "do": DO},
    }
    for query in (PASSWORD, "Can I change the delivery address?", "Tell me a joke", ""):
        assert retrieve(client, query).json() == {"records": []}
    as_sales = {"headers": {"Authorization": f"Bearer {sales.key}"}}
    assert retrieve(client, "I have not received my refund", **as_sales).json() == {"records": []}

    vote = {"lesson_id": lesson, "effect": "helped"}
    assert client.post("/feedback", json=vote, **as_sales).status_code == 404
    assert client.post("/feedback", json=vote).status_code == 200
    [counted] = home.json("agent", "report", "support")["lessons"]
    assert (counted["served"], counted["helped"]) == (1, 1)
    home.process.terminate()
    assert home.wait() == 0


def test_a_lesson_with_no_when_is_served_for_a_question_in_other_words(home, diary):
    support = Support(diary)
    support.learn(refunds())
    diary.answer("/review")
    diary.answer(DO)
    diary.tap("Save")
    client = serve(home, support.key)
    [record] = retrieve(client, "my refund hasnt come").json()["records"]
    assert record["content"] == f"Do: {DO}"
    assert retrieve(client, "how do I change my address").json() == {"records": []}


def test_with_no_bots_the_daily_backup_is_still_taken(home, diary):
    support = Support(diary)
    support.learn(refunds())
    serve(home, support.key)
    for _ in range(600):
        if taken := snapshots.newest_first(diary.settings):
            break
        time.sleep(0.1)
    assert [snapshot.kind for snapshot in taken] == ["daily"]
    home.process.terminate()
    assert home.wait() == 0


def test_beside_the_bots_it_needs_the_key_and_limits_size_and_rate(bots, diary, recorder):
    client = serve(bots, Support(diary).key)
    assert retrieve(client, "x", headers={"Authorization": ""}).status_code == 401
    assert (
        retrieve(client, "x", headers={"Authorization": "Bearer no"}).json()["error_code"] == 1002
    )
    assert retrieve(client, "x" * LARGEST_BODY).status_code == 413
    assert retrieve(client, 7).status_code == 400
    assert client.post("/retrieval", content=b"\xff{").status_code == 400
    assert any(retrieve(client, "").status_code == 429 for _ in range(BURST * 20))

    taken = bots.command("run", check=False, JOURNAL_HTTP_PORT=str(client.base_url.port))
    assert taken.returncode and "Cannot serve HTTP" in taken.stderr
    new_key = bots.json("agent", "key", "support")["key"]
    assert retrieve(client, "x").status_code == 403
    assert retrieve(client, "x", headers={"Authorization": f"Bearer {new_key}"}).status_code == 200
    bots.process.terminate()
    assert bots.wait() == 0
