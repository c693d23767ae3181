"""The real process under crashes, outages and a full disk."""

import random
import resource
import shutil
import sqlite3
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest

from tests.support.telegram import ME


def acknowledged(window):
    """The ids of the entries confirmed, in order."""
    return [int(m.buttons["Undo"].split(":")[1]) for m in window.messages if "Undo" in m.buttons]


def change_database(bots, sql, *values):
    with closing(sqlite3.connect(bots.data_dir / "journal.db")) as db, db:
        db.execute(sql, values)


def test_two_hundred_messages_across_repeated_kills(bots, telegram, recorder):
    chance, texts = random.Random(7), [f"Decided to buy lamp number {n}" for n in range(200)]
    for batch in range(10):
        polls = telegram.methods["getUpdates"]
        bots.start()
        telegram.until(lambda polls=polls: telegram.methods["getUpdates"] > polls)
        killer = threading.Timer(chance.uniform(0, 0.12), bots.process.kill)
        killer.start()
        for text in texts[batch * 20 :][:20]:
            recorder.send(text)
            time.sleep(chance.uniform(0, 0.01))
        killer.join()
        bots.wait()
    bots.start()
    telegram.until(lambda: len(set(acknowledged(recorder))) == 200)
    assert bots.texts() == texts


def test_replies_wait_out_an_outage_and_arrive_in_order(bots, telegram, recorder):
    troubles = [500, "hang up", 429, 502]
    polls = [502, "hang up"]

    def trouble(method, _):
        queue = {"sendMessage": troubles, "getUpdates": polls}.get(method)
        return queue.pop() if queue else None

    telegram.trouble = trouble
    for n in range(5):
        recorder.send(f"Decided to buy lamp number {n}")
    bots.start()
    telegram.until(lambda: len(acknowledged(recorder)) == 5)
    assert acknowledged(recorder) == [1, 2, 3, 4, 5] and not troubles


def test_when_a_polling_loop_dies_the_process_exits_for_systemd_to_restart(
    bots, telegram, recorder, monkeypatch
):
    bots.start()
    recorder.send("Took the cheaper mover")
    recorder.sees("Noted")
    call = telegram._call

    def no_list_of_updates(bot, method, fields):
        return 5 if method == "getUpdates" else call(bot, method, fields)

    with monkeypatch.context() as patch:
        patch.setattr(telegram, "_call", no_list_of_updates)
        recorder.send("Signing up for the choir")
        assert bots.wait() == 1 and "Stopped by a fault" in bots.output[-1]
    bots.start()
    telegram.until(lambda: 2 in acknowledged(recorder))


def test_a_worker_that_dies_is_replaced_at_the_next_tick(diary, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(diary.store.jobs, "first", lambda **_: 1 / 0)
        assert diary.write("Took the cheaper mover") == ""
    assert diary.wait(seconds=15) == "Noted"


def test_a_block_a_refusal_and_a_fault_hold_up_nothing(bots, telegram, recorder):
    bots.command("list")
    change_database(
        bots,
        "CREATE TRIGGER fault BEFORE INSERT ON entries"
        " WHEN new.text = 'A cursed one' AND new.reading NOT NULL"
        " BEGIN SELECT RAISE(ABORT, 'A cursed one'); END",
    )
    telegram.blocked.add(1002)
    telegram.trouble = lambda _, fields: "#refused" in fields.get("text", "") and 400
    bots.start(JOURNAL_ALLOWED_USERS=f"{ME},1002")
    telegram.chat("recorder", 1002).send("From one who blocked the bot")
    for text in ("Took the bus #refused", "A cursed one", "Last"):
        recorder.send(text)
    assert "your words are safe" in recorder.sees().text
    recorder.sees("Noted")
    assert bots.texts() == ["Took the bus #refused", "A cursed one", "Last"]
    assert "cursed" not in "".join(bots.output)


def test_a_hanging_model_delays_neither_recording_nor_another_user(
    bots, telegram, recorder, reviewer, model
):
    model.script["question"] = [model.hang]
    bots.command("add", "Took the early flight")
    bots.start(**model.settings, JOURNAL_ALLOWED_USERS=f"{ME},1002", JOURNAL_MODEL_TIMEOUT="600")
    reviewer.send("/review")
    while not model.requests:
        time.sleep(0.05)
    assert telegram.methods["sendChatAction"]
    recorder.send("Still recording")
    recorder.sees("Noted")
    other = telegram.chat("reviewer", 1002)
    other.send("Took the night bus")
    other.send("/review")
    other.sees("What happened")


@pytest.mark.parametrize("harm", ["deleted", "damaged"])
def test_recording_and_recall_go_on_when_the_index_is(bots, recorder, harm):
    bots.start()
    recorder.send("Bought the blue kayak")
    recorder.send("/recall kayak")
    recorder.sees("blue kayak")
    files = [file for file in (bots.data_dir / "index").rglob("*") if file.is_file()]
    assert files
    if harm == "deleted":
        shutil.rmtree(bots.data_dir / "index")
    for file in files if harm == "damaged" else []:
        file.write_bytes(b"rubbish")
    recorder.send("Sold the red kayak")
    recorder.sees("Noted")
    recorder.send("/recall kayak")
    assert "blue kayak" in recorder.sees("red kayak").text


@pytest.mark.skipif(sys.platform != "linux", reason="changes another process's limits")
def test_on_a_full_disk_the_message_stays_with_telegram_until_there_is_room(
    bots, telegram, recorder
):
    def allow_file_size(size):
        resource.prlimit(bots.process.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

    bots.start()
    recorder.send("Before")
    recorder.sees("Noted")
    allow_file_size(0)
    recorder.send("While the disk is full")
    polls = telegram.methods["getUpdates"]
    telegram.until(lambda: telegram.methods["getUpdates"] >= polls + 3)
    assert len(telegram.unconfirmed["recorder"]) == 1 and len(recorder.messages) == 1

    allow_file_size(resource.RLIM_INFINITY)
    recorder.sees("Noted")
    assert bots.texts() == ["Before", "While the disk is full"]


def test_the_command_line_writes_while_the_bots_do(bots, telegram, recorder):
    bots.start()
    with ThreadPoolExecutor(3) as pool:
        adding = [pool.submit(bots.command, "add", f"Typed {n}") for n in range(9)]
        sent = 0
        while not all(add.done() for add in adding):
            recorder.send(f"Decided to sell chair {sent}")
            sent += 1
            time.sleep(0.03)
    assert all(add.result() for add in adding)
    telegram.until(lambda: len(acknowledged(recorder)) == sent)
    expected = [f"Typed {n}" for n in range(9)] + [
        f"Decided to sell chair {n}" for n in range(sent)
    ]
    assert sorted(bots.texts()) == sorted(expected)


def test_two_hundred_users_write_at_once(bots, telegram):
    users = range(ME, ME + 200)
    bots.start(JOURNAL_ALLOWED_USERS=",".join(map(str, users)))
    for user in users:
        telegram.chat("recorder", user).send(f"Decision of user {user}")
    telegram.until(lambda: len(telegram.shown) == 200)
    assert {message.user for message in telegram.shown} == set(users)
    with closing(sqlite3.connect(bots.data_dir / "journal.db")) as db:
        stored = db.execute(
            "SELECT telegram_id, text FROM entries JOIN users ON users.id = user_id"
        )
        assert sorted(stored) == [(user, f"Decision of user {user}") for user in users]


def test_after_a_day_offline_the_user_is_warned_once(bots, recorder):
    bots.command("list")
    last_online = (datetime.now(UTC) - timedelta(hours=25)).isoformat()
    change_database(bots, "INSERT INTO facts VALUES ('last_online', ?)", last_online)
    bots.start()
    for text in ("Back again", "And again"):
        recorder.send(text)
        recorder.sees("Noted")
    assert sum("may have dropped" in message.text for message in recorder.messages) == 1
