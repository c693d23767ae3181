"""Files, topics and ids, when Telegram does not do the simple thing."""

import asyncio
import sqlite3
from contextlib import closing

import pytest

from journal_bot.chat.frontend import Refused, TryLater
from journal_bot.frontends.telegram.bots import Bots
from journal_bot.settings import Settings
from journal_bot.store.messages import Reply
from journal_bot.store.models import User
from tests.support.telegram import ME, TOKENS, Refusal

UNAVAILABLE = Refusal(400, "Bad Request: wrong file_id or the file is temporarily unavailable")
FORBIDDEN = Refusal(400, "Bad Request: VOICE_MESSAGES_FORBIDDEN")


@pytest.fixture
def call(telegram, recorder, tmp_path):
    """Calls a method of the front end itself."""
    tokens = {f"{bot}_token": token for bot, token in TOKENS.items()}
    bots = Bots(Settings(data_dir=tmp_path, telegram_api_url=telegram.url, **tokens))
    recorder.send("/start")
    with asyncio.Runner() as runner:
        yield lambda method, *arguments: runner.run(getattr(bots, method)(*arguments))
        runner.run(bots.close())


def test_a_passing_fault_does_not_lose_a_file(bots, telegram, recorder):
    telegram.files, faults = {"p": b"picture"}, [UNAVAILABLE]
    telegram.trouble = lambda method, _: faults.pop() if method == "getFile" and faults else None
    bots.start()
    recorder.send(photo=[{"file_id": "p"}], caption="These tiles")
    recorder.send(voice={"file_id": "withheld"})
    recorder.sees("would not give me that file")  # files are fetched in order
    assert [file.read_bytes() for file in bots.data_dir.glob("attachments/*/*")] == [b"picture"]


def test_a_file_that_stays_unavailable_is_given_up(call, telegram):
    telegram.trouble = lambda *_: UNAVAILABLE
    for _ in range(9):
        with pytest.raises(TryLater):
            call("download", "recorder", "gone")
    with pytest.raises(Refused):
        call("download", "recorder", "gone")


def test_a_local_servers_files(call, telegram, tmp_path, caplog):
    (tmp_path / "note.oga").write_bytes(b"on this disk")
    elsewhere = f"{tmp_path}/not-mounted/{TOKENS['recorder']}/voice"
    telegram.paths = {"a": f"{tmp_path}/note.oga", "b": f"{elsewhere}/b", "c": f"{elsewhere}/c"}
    telegram.files = {"voice/b": b"served"}
    assert call("download", "recorder", "a") == b"on this disk"
    assert call("download", "recorder", "b") == b"served"
    with pytest.raises(TryLater):
        call("download", "recorder", "c")
    assert "its working directory" in caplog.text and TOKENS["recorder"] not in caplog.text


def test_a_voice_note_that_is_not_played_comes_as_a_file_or_is_mentioned(
    call, telegram, recorder, tmp_path
):
    def play(*refused):
        telegram.trouble = lambda method, _: FORBIDDEN if method in refused else None
        reply = Reply(bot="recorder", text="", file="1.ogg", file_kind="voice")
        call("send", User(telegram_id=ME), reply, 1)
        return recorder.sees()

    assert "missing from the data directory" in play().text
    (tmp_path / "1.ogg").write_bytes(b"sound")
    assert play().method == "sendVoice"
    assert play("sendVoice").file == b"sound"
    assert "would not deliver it" in play("sendVoice", "sendDocument").text


def test_replies_stay_in_their_topic_while_it_exists(bots, telegram, recorder):
    topic = {"message_thread_id": 7, "is_topic_message": True}
    bots.start()
    recorder.send("Selling the car, 70% sure", **topic)
    assert recorder.sees("Noted").thread == 7
    recorder.send("/export", **topic)
    assert telegram.until(lambda: [m for m in recorder.messages if m.file])[0].thread == 7
    recorder.catch_up()
    gone = Refusal(400, "Bad Request: message thread not found")
    telegram.trouble = lambda _, fields: gone if "message_thread_id" in fields else None
    recorder.send("Keeping the bike", **topic)
    assert recorder.sees("Noted").thread is None


@pytest.mark.parametrize("knows", ["its id", "its username", "its username, then setup"])
def test_a_new_bots_messages_are_not_taken_for_the_old_ones(bots, telegram, recorder, knows):
    bots.start()
    recorder.send("Took the cheaper mover")
    recorder.sees("Noted")
    bots.kill()
    if knows != "its id":
        with closing(sqlite3.connect(bots.data_dir / "journal.db")) as db, db:
            db.execute("DELETE FROM facts WHERE name = 'recorder_id'")
    telegram.replace_bot("recorder")
    bots.settings |= telegram.settings
    if "setup" in knows:
        bots.command("setup", input="\n" * 5)
    bots.start()
    recorder.edit(recorder.send("/frobnicate"), "/hlep")
    recorder.sees("I don't know /hlep")
    assert bots.texts() == ["Took the cheaper mover"]


def test_a_bot_with_a_new_token_and_username_keeps_its_messages(bots, telegram, recorder):
    bots.start()
    first = recorder.send("Taking the trian")
    recorder.sees("Noted")
    bots.kill()
    telegram.tokens["recorder"], telegram.usernames["recorder"] = "111:" + "z" * 35, "renamed_bot"
    bots.start(**telegram.settings)
    recorder.edit(first, "Taking the train")
    recorder.sees("Revised")


def test_ids_that_start_again_during_an_outage_lose_nothing(bots, telegram, recorder):
    def outage(method, fields):
        if method != "getUpdates" or "offset" not in fields:
            return None
        telegram.trouble = lambda *_: None
        telegram.unconfirmed["recorder"].clear()
        telegram.restart_ids("recorder")
        recorder.send("A week later")
        return 502

    telegram.trouble = outage
    recorder.send("Before the outage")
    bots.start()
    recorder.sees("Noted")
    recorder.sees("Noted")
    assert bots.texts() == ["Before the outage", "A week later"]
