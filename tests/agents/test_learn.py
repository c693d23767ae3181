"""From a log to groups of failures."""

import gzip
import json
import tracemalloc
from contextlib import closing

import pytest

from journal_bot.agents import learn, logs
from journal_bot.agents.watch import Watcher
from journal_bot.shipped import DATA
from journal_bot.store.spool import Spool
from tests.support.agents import DENIAL, PASSWORD, REFUNDS, THANKS, Support, chat, refunds, write
from training import reactions as training


@pytest.fixture
def support(diary):
    return Support(diary)


def scores(home, path):
    found = home.json("learn", "support", path, "--dry-run")["conversations"]
    return {each["id"]: each["score"] for each in found}


def stored(home):
    return b"".join(file.read_bytes() for file in home.data_dir.rglob("*") if file.is_file())


def test_the_shipped_heads_fit_the_encoder(real_embedder):
    area, _, _ = training.measure(training.lines("measuring"))
    assert area > 0.8, "Refit them: python -m training.reactions"


def test_ratings_come_before_reactions_and_a_dry_run_stores_nothing(home, support):
    log = [
        chat("thanked", PASSWORD, THANKS),
        chat("denied", PASSWORD),
        chat("disliked", PASSWORD, THANKS, rating="dislike"),
        chat(7, PASSWORD, feedback={"rating": "like"}),
        {"messages": [{"role": "user", "content": [{"type": "text", "text": "你好"}]}]},
    ]
    found = scores(home, write(support.log, log))
    assert found["disliked"] > found["denied"] > 0.5 > found["thanked"] > found[7]
    assert "support.jsonl:5" in found
    assert support.journal.conversations.count() == support.journal.entries.count() == 0


def test_a_folder_of_difys_exports_and_pages(home, support, tmp_path):
    def exchange(conversation, number, query, **more):
        ids = {"conversation_id": conversation, "message_id": f"{conversation}{number}"}
        return {**ids, "query": query, "answer": "It is instant.", "inputs": {}, **more}

    mixed = [
        exchange("a", 1, REFUNDS[0], feedback=[]),
        exchange("b", 1, PASSWORD),
        exchange("a", 2, DENIAL),
        exchange("b", 2, THANKS),
        exchange("c", 1, PASSWORD, feedback=[{"rating": "dislike", "content": "no such menu"}]),
    ]
    packed = gzip.compress(write(tmp_path / "plain", mixed).read_bytes())
    support.log.parent.mkdir()
    (support.log.parent / "export.jsonl.gz").write_bytes(packed)
    newest_first = [
        exchange("d", 2, DENIAL, created_at=1_790_000_060, feedback=None),
        exchange("d", 1, REFUNDS[1], created_at=1_790_000_000),
    ]
    (support.log.parent / "page.json").write_text(json.dumps({"data": newest_first}, indent=2))

    found = scores(home, support.log.parent)
    assert found["c"] == 1 and min(found["a"], found["d"]) > 0.5 > found["b"]
    home.command("learn", "support", support.log.parent)
    assert {f.reaction for f in support.journal.failures.where()} == {DENIAL, "no such menu"}


def test_only_the_failing_exchange_is_stored_and_it_is_redacted(home, support):
    private = ["415 555 0132", "jo@example.com", "13800138000", "99887766"]
    question = "My refund for order 99887766 is late, ring +1 415 555 0132"
    failing = chat("jo@example.com", question, f"{DENIAL} 13800138000", "Is jo@example.com you?")
    write(support.log, [failing, chat("fine", "Are the zebra slippers in stock?", THANKS)])
    assert home.json("learn", "support", support.log)["groups"] == 1
    assert b"My refund for order" in stored(home)
    assert [text for text in [*private, "zebra"] if text.encode() in stored(home)] == []


def test_bad_lines_are_counted_and_named(home, support):
    write(support.log, [chat("a", PASSWORD), {"messages": 3}, "text", {"messages": []}])
    with support.log.open("ab") as log:
        log.write(b'\n{"cut off\n\xff\xfe\n' + b"x" * (logs.LONGEST_LINE + 5) + b"\n")
        log.write(json.dumps(chat("b", "half a character: \ud83d")).encode())
    done = home.command("learn", "support", support.log, "--json")
    result = json.loads(done.stdout)
    assert (result["read"], result["bad_lines"]) == (2, 6)
    assert [n for n in range(1, 10) if f"support.jsonl:{n}:" in done.stderr] == [2, 3, 4, 6, 7, 8]


def read_log(path, content):
    path.write_bytes(content)
    with closing(Spool()) as spool:
        bad = logs.read(path, spool)
        return [exchanges[0] for _, exchanges in spool.conversations()], bad.first


TWO = [chat("a", "退款还没到"), chat("b", PASSWORD)]
LINES = "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in TWO)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("windows.jsonl", LINES.replace("\n", "\r\n").encode("utf-16")),
        ("notepad.json", LINES.encode("utf-8-sig")),
        ("returns.jsonl", LINES.replace("\n", "\r").encode()),
        ("list.jsonl", json.dumps(TWO, indent=2).encode()),
        ("PAGE.JSON", json.dumps({"data": TWO}, indent=2).encode()),
        ("LOG.JSONL.GZ", gzip.compress(LINES.encode(), mtime=0)),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_log_reads_the_same_however_it_was_saved(tmp_path, name, content):
    found, bad = read_log(tmp_path / name, content)
    assert ([exchange.question for exchange in found], bad) == (["退款还没到", PASSWORD], [])


def test_a_line_in_another_encoding_is_named_as_that(tmp_path):
    found, bad = read_log(tmp_path / "log.jsonl", LINES.encode("gb18030"))
    assert (len(found), bad) == (1, ["log.jsonl:1: not UTF-8 text"])


@pytest.mark.parametrize(("rating", "liked"), [(5.0, True), ("2.0", False), (" Dislike ", False)])
def test_roles_ratings_and_times_as_a_table_leaves_them(tmp_path, rating, liked):
    record = chat("a", PASSWORD, rating=rating, created_at="1711360800")
    record["messages"][0]["role"] = "User"
    [found], _ = read_log(tmp_path / "log.jsonl", json.dumps(record).encode())
    assert (found.question, found.liked, found.at) == (PASSWORD, liked, 1711360800)


def test_what_is_no_log_or_too_large_is_refused(home, support):
    write(support.log, [{"hello": 1}])
    assert "no OpenAI-style" in home.command("learn", "support", support.log, check=False).stderr
    with support.log.open("ab") as log:
        log.truncate(logs.MOST_BYTES + 1)
    assert "over 1 GB" in home.command("learn", "support", support.log, check=False).stderr
    assert "no agent named" in home.command("learn", "sales", support.log, check=False).stderr


def test_a_growing_log_adds_only_what_is_new(support):
    log = [*refunds()[:2], chat("p", PASSWORD, reaction=None)]
    assert support.learn(log).groups == 1
    again = support.learn(log)
    assert (again.new, again.batch) == (0, None)
    grown = support.learn([*refunds(), chat("p", PASSWORD)])
    assert (grown.new, grown.joined, grown.groups) == (2, 1, 1)
    assert [size for _, size in support.journal.to_review()] == [3, 1]


def test_a_run_takes_the_worst_and_the_rest_wait_until_those_are_reviewed(support, monkeypatch):
    monkeypatch.setattr(learn, "MOST_GROUPS", 1)
    log = [chat("p", PASSWORD), *refunds()]
    assert support.learn(log).left == 1
    assert "3 conversations" in support.diary.answer("/review")
    assert support.learn(log).groups == 0
    support.diary.tap("No lesson")
    assert support.learn(log).groups == 1


def test_memory_does_not_grow_with_the_log(support):
    def peak(size):
        path = write(support.log, (chat(f"{size}-{n}", PASSWORD, THANKS) for n in range(size)))
        tracemalloc.start()
        with learn.begin(support.journal, path) as run:
            run.score(remember=True)
            run.draw_lessons()
        highest = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return highest

    peak(1)
    assert peak(2000) < peak(200) + 100_000


def test_the_databases_work_in_step_with_the_log(support):
    def steps(size):
        path = write(support.log, (chat(f"{size}-{n}", PASSWORD) for n in range(size)))
        counted = []
        with learn.begin(support.journal, path) as run:
            for connection in (run.spool._db, run.journal.store.db.conn):
                connection.set_progress_handler(lambda: counted.append(1), 100)
            run.score(remember=True)
            run.draw_lessons()
        return len(counted)

    assert steps(200) * 6 > steps(800)


def test_a_watched_folder_is_read_daily_and_sooner_on_a_spike(home, diary, support):
    calm = [chat(n, PASSWORD, THANKS) for n in range(20)]
    write(support.log, calm)
    home.command("agent", "watch", "support", support.log.parent)
    watcher = Watcher(diary.settings, lambda: diary.now)
    watcher.look()

    write(support.log, [*calm, chat("p", PASSWORD)])
    watcher.look()
    assert support.journal.to_review() == []
    diary.wait(days=1)
    watcher.look()
    assert len(support.journal.to_review()) == 1

    write(support.log, [*calm, *refunds("a"), *refunds("b")])
    watcher.look()
    assert [size for _, size in support.journal.to_review()] == [6, 1]
    assert "failing more often" in diary.wait(minutes=1)
    assert diary.wait(minutes=1) == ""


def test_the_sample_log_begins_with_refunds(home, diary, support):
    home.command("learn", "support", DATA / "agents" / "sample-log.jsonl")
    assert "refund" in diary.answer("/review")
