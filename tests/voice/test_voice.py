"""Voice notes become words: with the real whisper-tiny, or through an endpoint on loopback."""

import asyncio
import wave
from importlib.util import find_spec
from pathlib import Path

import numpy as np
import pytest

from journal_bot import voice
from journal_bot.errors import JournalError
from journal_bot.settings import Settings
from journal_bot.voice import local, remote
from tests.support.loopback import Loopback

# Synthesized speech (Piper, voice en_US-ljspeech-medium), in Ogg Opus as Telegram sends it:
# "I decided to take the new job, and I will check in three months."
NOTE = Path(__file__).parents[1] / "fixtures" / "synthesized-english.ogg"

needs_the_extra = pytest.mark.skipif(not find_spec("faster_whisper"), reason="no voice extra")


def hear(path, **settings):
    return asyncio.run(voice.transcribe(Settings(**settings), path))


def record(path, samples, rate=16_000):
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, rate, 0, "NONE", ""))
        file.writeframes(samples.astype("<i2").tobytes())
    return path


class Endpoint(Loopback):
    def __init__(self):
        self.requests = []
        self.reply = (200, {"text": " 决定不买车。\n"})
        self.unknown_model = None
        super().__init__()

    def serve(self, request):
        self.requests.append((request.path, request.headers["Authorization"], request.body))
        if self.unknown_model and self.unknown_model in request.body:
            request.respond(404, {})
        elif self.reply:
            request.respond(*self.reply)
        else:
            self.closing.wait()


@pytest.fixture
def endpoint():
    with Endpoint() as endpoint:
        yield endpoint


@pytest.fixture
def workers(monkeypatch):
    """The real processes that are started, each checked to be the only one alive."""
    started, start = [], asyncio.create_subprocess_exec

    async def watched(*command, **options):
        assert all(worker.returncode is not None for worker in started)
        started.append(await start(*command, **options))
        return started[-1]

    monkeypatch.setattr(asyncio, "create_subprocess_exec", watched)
    return started


@needs_the_extra
def test_a_note_is_written_out_here_even_when_other_servers_are_set(endpoint):
    elsewhere = {"OPENAI_BASE_URL": endpoint.url, "embedding_url": endpoint.url, "model": "big"}
    assert voice.is_available(Settings())
    words = hear(NOTE, transcription_model="tiny", **elsewhere)
    assert "take the new job" in words
    assert "months" in words
    assert not endpoint.requests


@needs_the_extra
def test_chinese_gets_chinese_punctuation_and_numbers_keep_theirs():
    from journal_bot.voice.listen import with_chinese_punctuation

    heard = "房租是3,000元, 太贵了吗?10:30再谈"
    assert with_chinese_punctuation(heard) == "房租是3,000元，太贵了吗？10:30再谈"


@pytest.mark.parametrize("loudness", [0, 5000])
@needs_the_extra
def test_silence_and_noise_hold_no_words(tmp_path, loudness):
    noise = np.random.default_rng(0).normal(0, loudness, 5 * 16_000)
    assert hear(record(tmp_path / "pocket.wav", noise), transcription_model="tiny") == ""


@needs_the_extra
def test_a_damaged_note_fails_and_the_next_one_waits_its_turn(tmp_path, workers):
    damaged = tmp_path / "damaged.ogg"
    damaged.write_bytes(NOTE.read_bytes()[:40] + bytes(2000))
    settings = Settings(transcription_model="tiny")

    async def both():
        notes = (voice.transcribe(settings, path) for path in (damaged, NOTE))
        return await asyncio.gather(*notes, return_exceptions=True)

    failure, words = asyncio.run(both())
    assert isinstance(failure, JournalError)
    assert "new job" in words


@needs_the_extra
def test_a_playlist_is_not_followed_to_another_recording(tmp_path):
    (tmp_path / "other.ogg").write_bytes(NOTE.read_bytes())
    (tmp_path / "list.ogg").write_text("ffconcat version 1.0\nfile other.ogg\n")
    with pytest.raises(JournalError, match="Cannot transcribe"):
        hear(tmp_path / "list.ogg", transcription_model="tiny")


@needs_the_extra
def test_a_recording_past_the_limit_is_refused(tmp_path):
    lecture = record(tmp_path / "lecture.wav", np.zeros(31 * 60 * 1000), rate=1000)
    with pytest.raises(JournalError, match="longer than 30 minutes"):
        hear(lecture, transcription_model="tiny")


@needs_the_extra
def test_stopping_the_bots_ends_the_worker(workers):
    async def stop_midway():
        task = asyncio.create_task(voice.transcribe(Settings(transcription_model="tiny"), NOTE))
        while not (workers or task.done()):
            await asyncio.sleep(0)
        task.cancel()
        await task

    with pytest.raises(asyncio.CancelledError):
        asyncio.run(stop_midway())
    assert workers[0].returncode not in (None, 0)


@needs_the_extra
def test_a_worker_past_its_deadline_is_ended(workers, monkeypatch):
    monkeypatch.setattr(local, "DEADLINE_SECONDS", 0)
    with pytest.raises(JournalError, match="too long"):
        hear(NOTE, transcription_model="tiny")
    assert workers[0].returncode not in (None, 0)


def test_the_endpoint_gets_the_note_with_its_own_key_and_model(endpoint):
    settings = {"transcription_key": "for-audio", "transcription_model": "large-ears"}
    assert hear(NOTE, transcription_url=f"{endpoint.url}/v1", **settings) == "决定不买车。"
    [(path, authorization, body)] = endpoint.requests
    assert (path, authorization) == ("/v1/audio/transcriptions", "Bearer for-audio")
    assert NOTE.read_bytes() in body
    assert b"large-ears" in body
    assert b'filename="note.ogg"' in body


def test_the_chat_key_is_never_sent_with_audio(endpoint, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "chat")
    hear(NOTE, transcription_url=endpoint.url, OPENAI_BASE_URL=endpoint.url, OPENAI_API_KEY="chat")
    [(_, authorization, body)] = endpoint.requests
    assert authorization == "Bearer none"
    assert b"gpt-transcribe" in body


def test_a_server_that_knows_only_the_old_default_model_is_asked_for_that(endpoint):
    endpoint.unknown_model = b"gpt-transcribe"
    assert hear(NOTE, transcription_url=endpoint.url) == "决定不买车。"
    assert b"whisper-1" in endpoint.requests[1][2]
    with pytest.raises(JournalError, match="no such model"):
        hear(NOTE, transcription_url=endpoint.url, transcription_model="gpt-transcribe")


@needs_the_extra
def test_a_video_note_is_written_out(tmp_path):
    import av

    with av.open(NOTE) as note, av.open(tmp_path / "note.mp4", "w") as video:
        picture = video.add_stream("mpeg4", rate=1, width=64, height=64)
        sound = video.add_stream("aac", rate=48_000)
        video.mux(picture.encode(av.VideoFrame(64, 64, "yuv420p")))
        for frame in [*note.decode(audio=0), None]:
            video.mux(sound.encode(frame))
        video.mux(picture.encode(None))
    assert "new job" in hear(tmp_path / "note.mp4", transcription_model="tiny")
    assert asyncio.run(local.load(Settings(transcription_model="tiny")))


def test_audio_for_a_server_at_home_goes_through_no_proxy(endpoint, monkeypatch):
    with Endpoint() as proxy:
        monkeypatch.setenv("http_proxy", proxy.url)
        monkeypatch.setenv("no_proxy", "")
        hear(NOTE, transcription_url=endpoint.url)
    assert endpoint.requests
    assert not proxy.requests


@pytest.mark.parametrize("reply", [(500, b"private"), (200, {"error": "private"}), (200, b"\xff")])
def test_an_endpoint_that_fails_is_not_quoted(endpoint, reply, caplog):
    endpoint.reply = reply
    with pytest.raises(JournalError):
        hear(NOTE, transcription_url=endpoint.url)
    assert "gave no text" in caplog.text
    assert "private" not in caplog.text


def test_an_endpoint_that_hangs_is_given_up_on(endpoint, monkeypatch):
    endpoint.reply = None
    monkeypatch.setattr(remote, "DEADLINE_SECONDS", 0.1)
    with pytest.raises(JournalError, match="in time"):
        hear(NOTE, transcription_url=endpoint.url)
