"""Closed by default, and clear about what is wrong."""

import re
import time
from datetime import timedelta

import pytest

from journal_bot.journal import access
from journal_bot.store.models import User
from tests.support.telegram import ME, TOKENS

FRIEND, STRANGER = 1002, 6660666


def everything_in(folder):
    return b"".join(file.read_bytes() for file in folder.rglob("*") if file.is_file())


def pairing_code(bots):
    for _ in range(600):
        if link := re.search(r"t\.me/recorder_bot\?start=(\S+)", "".join(bots.output)):
            return link[1]
        time.sleep(0.05)
    raise AssertionError(bots.output)


def test_the_pairing_link_admits_one_person_to_the_command_lines_journal(bots, telegram, recorder):
    bots.command("add", "Written before pairing")
    bots.start(JOURNAL_ALLOWED_USERS="")
    code = pairing_code(bots)
    recorder.send(f"/start {code}")
    assert "t.me/reviewer_bot" in recorder.sees("decision journal").text
    recorder.send("/entries")
    recorder.sees("Written before pairing")

    stranger = telegram.chat("recorder", STRANGER)
    stranger.send(f"/start {code}")
    stranger.sees("private")


def test_links_expire(diary):
    code = access.invite(diary.store, for_owner=True)
    diary.now += timedelta(minutes=16)
    assert access.admit(diary.store, ME, "Me", code) is None


def test_nothing_of_a_stranger_or_a_group_is_stored_or_logged(bots, telegram, recorder):
    bots.start()
    telegram.chat("recorder", STRANGER).send("a stranger's confession")
    recorder.send("said in a group", chat={"id": -5, "type": "group"})
    recorder.send("my private plan")
    recorder.sees("Noted")
    assert bots.texts() == ["my private plan"]
    bots.kill()

    stored = everything_in(bots.data_dir)
    assert b"confession" not in stored and b"in a group" not in stored
    assert str(STRANGER).encode() not in stored
    assert [message.user for message in telegram.shown] == [ME]
    log = "".join(bots.output)
    assert "private plan" not in log and not any(token in log for token in TOKENS.values())
    assert not any(p.stat().st_mode & 0o077 for p in (bots.data_dir, *bots.data_dir.iterdir()))


def test_the_owner_invites_and_removes_a_friend_who_has_their_own_journal(bots, telegram, recorder):
    bots.start()
    recorder.send("Bought the blue kayak")
    recorder.send("/invite")
    code = recorder.sees("?start=").text.rpartition("=")[2]
    friend = telegram.chat("recorder", FRIEND)
    friend.send(f"/start {code}")
    friend.send("/recall kayak")
    friend.sees("Nothing in your journal")
    friend.send("/invite")
    friend.sees("Only the owner")

    recorder.send("/people")
    recorder.tap(next(iter(recorder.sees("Others").buttons)))
    recorder.sees("no longer")
    friend.send("/start")
    friend.sees("private")


def test_the_owner_stays_when_the_list_is_reordered(bots, telegram, recorder):
    bots.start()
    recorder.send("Selling my car")
    recorder.sees("Noted")
    bots.kill()
    bots.start(JOURNAL_ALLOWED_USERS=f"{FRIEND}, {ME}")
    friend = telegram.chat("recorder", FRIEND)
    friend.send("Buying a bike")
    friend.sees("Noted")
    assert bots.texts() == ["Selling my car"]


def test_no_button_or_id_reaches_another_users_journal(diary):
    from journal_bot.chat.dispatch import routes

    diary.keep_card("Bought the blue kayak", "It leaked", "Test any kayak on water first")
    diary.write("Buying another blue kayak, it may have leaked")
    diary.answer("/review")
    other = diary.store.users.add(User(telegram_id=FRIEND)).id

    def mine():
        tables = ("entries", "cards", "notes", "reminders", "reviews", "revisions")
        return [getattr(diary.journal, table).where() for table in tables]

    before, seen = mine(), ""
    for action in routes.actions:
        for id in (1, 2):
            for value in ("", "1", "yes", "lesson", "card", "saved", "14"):
                seen += diary.press("reviewer", f"{action}:{id}:{value}", user=other)
    for command in routes.commands:
        seen += diary.write(f"/{command} 1", f"/{command} 1 leak", user=other)
    assert "kayak" not in seen.lower()
    assert mine() == before


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"JOURNAL_REVIEWER_TOKEN": ""}, "JOURNAL_REVIEWER_TOKEN is not set"),
        ({"JOURNAL_RECORDER_TOKEN": "123:wrong"}, "rejected JOURNAL_RECORDER_TOKEN"),
        ({"JOURNAL_REVIEWER_TOKEN": TOKENS["recorder"]}, "two tokens"),
        ({"JOURNAL_TIMEZONE": "Mars/Olympus"}, "unknown time zone"),
        ({"JOURNAL_REVIEW_AT": "sun 25:00"}, "JOURNAL_REVIEW_AT"),
        ({"JOURNAL_ALLOWED_USERS": "@me"}, "numeric Telegram user ids"),
        ({"OPENAI_BASE_URL": "localhost:8080"}, "OPENAI_BASE_URL"),
        ({"JOURNAL_DATA_DIR": "/dev/null/journal"}, "Cannot use the data directory"),
    ],
)
def test_a_bad_setting_gets_one_clear_line(bots, settings, words):
    done = bots.command("run", check=False, **settings)
    assert done.returncode == 1
    assert words in done.stderr and len(done.stderr.splitlines()) == 1
    assert "123:wrong" not in done.stderr


def test_a_second_instance_is_refused(bots, recorder):
    bots.start()
    recorder.send("/help")
    recorder.sees()
    assert "already running" in bots.command("run", check=False).stderr


def test_a_token_revoked_while_running_stops_the_process(bots, telegram, recorder):
    bots.start()
    recorder.send("/help")
    recorder.sees()
    telegram.trouble = lambda method, _: method == "getUpdates" and 401
    recorder.send("/help")
    assert bots.wait() == 1
    assert "rejected" in bots.output[-1]
