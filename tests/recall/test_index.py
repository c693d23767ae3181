"""The index follows SQLite, and looks after itself."""

import shutil
import subprocess
import sys

import pytest

from journal_bot.errors import JournalError
from journal_bot.reading import reader
from journal_bot.recall.search import discard_index
from tests.support.searched import KNEE, LOAN, MOVER, MOVING_AGAIN, Searched


@pytest.fixture
def me(tmp_path, real_embedder):
    me = Searched(tmp_path / "data")
    me.mover = me.write(**MOVER)
    me.index = tmp_path / "data" / "index"
    yield me
    me.store.close()


def files(folder):
    return [path for path in folder.rglob("*") if path.is_file()]


def test_two_searches_share_an_index_and_each_sees_every_change(me, caplog):
    other = Searched(me.store.settings.data_dir)
    for number in range(20):
        saved = other.write(f"Invoice {7000 + number}", lesson="Chase it")
        if number % 2:
            other.search.catch_up()
        assert me.fitting(str(7000 + number))[0] == saved

    me.journal.entries.update(me.journal.entries.get(me.mover), text="Hired Quigley")
    assert other.fitting("Quigley")[0] == me.mover
    me.journal.entries.delete(id=me.mover)
    assert me.mover not in [hit.entry_id for hit in other.find("Quigley").hits]
    assert not caplog.records


def test_a_discarded_index_is_rebuilt_without_embedding_the_cards_again(me, monkeypatch):
    before = me.find(MOVING_AGAIN)
    discard_index(me.store.settings)
    assert not me.index.exists()

    embedded, embed = [], reader.scan_all
    monkeypatch.setattr(reader, "scan_all", lambda texts: embedded.extend(texts) or embed(texts))
    assert me.find(MOVING_AGAIN) == before
    assert embedded == [MOVING_AGAIN]


@pytest.mark.parametrize("part", ["state.json", "*/data/*", "*/_versions/*", "*/_indices/*/*"])
def test_a_damaged_index_heals(me, part):
    before = me.find("Brannigan")
    damaged = list((me.index / "1").glob(part))
    assert damaged
    for path in damaged:
        path.write_bytes(b"damaged")
    assert Searched(me.store.settings.data_dir).find("Brannigan") == before
    assert me.find("Brannigan") == before


def test_a_deleted_index_heals(me):
    before = me.find("Brannigan")
    shutil.rmtree(me.index)
    assert me.find("Brannigan") == before


def test_single_saves_do_not_pile_up_on_disk(me):
    counts = []
    for number in range(72):
        me.write(f"Entry {number}")
        me.search.catch_up()
        counts.append(len(files(me.index)))
    assert max(counts[-16:]) < 1.3 * max(counts[8:24])


def test_a_big_import_is_found_by_keyword_before_it_is_embedded(me):
    with me.store.transaction():
        ids = [me.write(f"Parcel {10_000 + number}") for number in range(150)]

    assert me.fitting("10000")[0] == ids[0]
    waiting = me.search.catch_up(10)
    assert waiting > 100
    steps = []
    assert me.search.catch_up(progress=lambda *step: steps.append(step)) == 0
    assert steps[-1] == (waiting, waiting)


def test_search_is_by_keyword_until_the_embedder_is_there(me, tmp_path, monkeypatch):
    loan, knee = me.write(**LOAN), me.write(**KNEE)
    with monkeypatch.context() as patch:
        patch.setattr("journal_bot.encoder.download.cache_dir", lambda: tmp_path / "empty")
        assert me.search.catch_up() == 0
        assert not me.find("借条").by_meaning
        assert me.fitting("借条") == [loan]
        assert me.reminder("Sore knee again, marathon soon") == knee
        assert me.fitting("lending money to family") == []

    assert me.find("借条").by_meaning
    assert me.fitting("lending money to family")[0] == loan


def test_discarding_loads_nothing_heavy(tmp_path):
    script = (
        "import sys; from journal_bot.recall import embedder, search;"
        "from journal_bot import settings;"
        f"search.discard_index(settings.Settings(data_dir={str(tmp_path)!r}));"
        "print({'lancedb', 'onnxruntime', 'huggingface_hub'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"


def test_without_avx2_entries_are_recorded_and_the_log_says_what_to_install(
    diary, real_embedder, monkeypatch, caplog
):
    monkeypatch.setattr("journal_bot.recall.search.processor._lacks_avx2", lambda: True)
    me = Searched(diary.settings.data_dir)
    me.write(**MOVER)
    assert diary.write(MOVING_AGAIN).startswith("Noted")
    diary.catch_up()
    assert diary.journal.entries.last().text == MOVING_AGAIN
    assert not (diary.settings.data_dir / "index").exists()
    assert caplog.text.count("pip install lancedb-compat") == 1
    with pytest.raises(JournalError, match="lancedb-compat"):
        me.find("Brannigan")
