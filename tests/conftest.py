import os

import pytest

from journal_bot.recall import embedder
from journal_bot.settings import Settings
from tests.support.diary import Diary
from tests.support.model import ScriptedModel
from tests.support.process import Installation
from tests.support.telegram import ME, Telegram


@pytest.fixture(scope="session", autouse=True)
def _nobodys_settings(tmp_path_factory):
    """Whoever runs the tests keeps their own journal, tokens and keys out of them."""
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith(("JOURNAL_", "OPENAI_"))]:
            patch.delenv(name)
        patch.setenv("JOURNAL_DATA_DIR", str(tmp_path_factory.mktemp("data")))
        patch.setenv("XDG_CONFIG_HOME", str(tmp_path_factory.mktemp("config")))
        patch.setenv("NO_PROXY", "127.0.0.1")
        yield


@pytest.fixture(scope="session")
def real_embedder(_nobodys_settings):
    embedder.prepare(Settings(), print)


@pytest.fixture
def open_diary(tmp_path, real_embedder):
    opened = []

    def open_diary(**settings):
        opened.append(Diary(tmp_path / "data", **settings))
        return opened[-1]

    yield open_diary
    for diary in opened:
        diary.close()


@pytest.fixture
def diary(open_diary):
    return open_diary()


@pytest.fixture
def received(diary, monkeypatch):
    """The content of each file that the diary's users are sent."""
    received, send = [], diary.send

    async def receive(user, reply, job_id):
        if reply.file:
            received.append((diary.settings.data_dir / reply.file).read_bytes())
        return await send(user, reply, job_id)

    monkeypatch.setattr(diary, "send", receive)
    return received


@pytest.fixture
def model():
    with ScriptedModel() as model:
        yield model


@pytest.fixture
def assisted(open_diary, model):
    """A diary with the scripted chat model."""
    return open_diary(model="big", fast_model="small", OPENAI_BASE_URL=f"{model.url}/v1")


@pytest.fixture
def telegram():
    with Telegram() as telegram:
        yield telegram


@pytest.fixture
def home(tmp_path, real_embedder):
    """An installation with no Telegram."""
    home = Installation(tmp_path)
    yield home
    home.kill()


@pytest.fixture
def bots(home, telegram):
    """An installation with both bots and one allowed user, not yet started."""
    home.settings |= telegram.settings | {"JOURNAL_ALLOWED_USERS": str(ME)}
    return home


@pytest.fixture
def recorder(telegram):
    return telegram.chat("recorder", ME)


@pytest.fixture
def reviewer(telegram):
    return telegram.chat("reviewer", ME)
