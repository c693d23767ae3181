"""What holds for any text, and while the encoder is away."""

import json
import subprocess
import sys
import tomllib
from concurrent.futures import ThreadPoolExecutor
from datetime import date, datetime
from pathlib import Path

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from journal_bot.encoder import download
from journal_bot.encoder.model import MOST_TOKENS, Encoder
from journal_bot.reading import grammar, reader
from journal_bot.reading.labels import EVIDENCE
from journal_bot.reading.reading import Reading
from journal_bot.shipped import DATA

pytestmark = pytest.mark.usefixtures("real_embedder")
TODAY = date(2027, 1, 6)
ENTRY = "Taking the night train, expect to sleep. 70% sure. Check in 2 weeks #travel"
BITS = [
    *ENTRY.split(),
    "决定不续约",
    "七成把握",
    "月底",
    "，",
    "。",
    "\n",
    "(",
    ")",
    '"',
    "🙂",
    "-",
]


@settings(max_examples=80, derandomize=True, deadline=None, database=None)
@given(st.text(max_size=40) | st.lists(st.sampled_from(BITS), max_size=16).map(" ".join))
@example("")
@example(" \n ")
@example("🙂")
@example("sold it \ud800\x00 80%")
@example("Ich habe die Wohnung gekündigt, zu 70% sicher")
@example("मैंने नौकरी छोड़ने का फैसला किया")
@example("x" * 50_000)
@example("(" * 50_000)
@example(" " * 49_000 + "sold the car")
def test_any_text_gives_a_reading_that_can_be_stored(text):
    reading = reader.read(text, TODAY)

    assert reading.learned
    assert Reading.model_validate_json(reading.model_dump_json()) == reading
    assert len(reading.patterns) <= 8
    for parts in reading.parts.values():
        assert list(parts) == sorted(parts, key=lambda part: part.start)
        for _, start, end in parts:
            assert 0 <= start < end <= len(text)
            assert text[start:end] == text[start:end].strip(" \n,;，。")
    if any(map(str.isalpha, text)):
        assert "decision" in [part.role for part in reading.parts["entry"]]
    assert len(reader.without_bookkeeping(text)) <= len(text) + 8


def test_parts_hold_no_tag_or_confidence():
    text = "#money selling the van #work, 80% it goes for 4,500 or more."
    words = [text[start:end] for _, start, end in reader.read(text, TODAY).parts["entry"]]
    assert words == ["selling the van", "it goes for 4,500 or more"]


def test_only_the_start_and_end_of_a_long_text_are_encoded(monkeypatch):
    lengths, run = [], Encoder._run

    def counted(self, text):
        encoded = run(self, text)
        lengths.append(len(encoded.spans))
        return encoded

    monkeypatch.setattr(Encoder, "_run", counted)
    filler = "The meeting went on about the roadmap. " * 1250
    reading = reader.read(f"I am taking the Leeds job. {filler}70% sure. Check in 2 weeks", TODAY)
    assert sum(lengths) <= 2 * MOST_TOKENS
    assert (reading.confidence, reading.due_on) == (0.7, date(2027, 1, 20))


@pytest.mark.parametrize(
    ("text", "left"),
    [
        (ENTRY, "Taking the night train, expect to sleep."),
        ("决定不续约，七成把握，两周后复盘 #工作", "决定不续约"),
        ("Raising prices, expect 100 users by March", "Raising prices, expect 100 users by March"),
        ("Bought the sofa at 30% off", "Bought the sofa at 30% off"),
    ],
)
def test_bookkeeping_is_left_out_and_nothing_else(text, left):
    assert reader.without_bookkeeping(text) == left


def test_threads_read_alike():
    texts = [f"{ENTRY} {number}" for number in range(4)] * 3
    with ThreadPoolExecutor(6) as pool:
        readings = list(pool.map(lambda text: reader.read(text, TODAY), texts))
    assert readings == [reader.read(text, TODAY) for text in texts]


@pytest.mark.parametrize("is_damaged", [False, True])
def test_explicit_forms_are_read_while_the_encoder_is_away(tmp_path, monkeypatch, is_damaged):
    with monkeypatch.context() as patch:
        patch.setattr(download, "cache_dir", lambda: tmp_path)
        if is_damaged:
            download.folder().mkdir()
        reader.warm_up()
        reading = reader.read(ENTRY, TODAY)
        assert not reader.is_ready()
        assert reading == grammar.explicit(ENTRY, TODAY)
        assert (reading.learned, reading.confidence) == (False, 0.7)
        assert "#" not in reader.without_bookkeeping(ENTRY)
    assert reader.is_ready()


def test_importing_loads_nothing_heavy():
    script = (
        "import sys, journal_bot.reading.reader;"
        "print({'numpy', 'onnxruntime', 'sentencepiece', 'dateparser'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"


def test_the_patterns_are_those_of_the_catalogue():
    assert set(EVIDENCE["patterns"]) == set(tomllib.loads((DATA / "patterns.toml").read_text()))


def test_most_of_the_tidy_cases_are_read_rightly():
    """Many are near misses by design. Some are read otherwise on purpose: a range is its
    middle, a promise's deadline is a date, and of two dates or figures the likelier counts.
    """
    paths = (Path(__file__).parents[1] / "cases").glob("capture*.jsonl")
    cases = [json.loads(line) for path in paths for line in path.read_bytes().splitlines()]
    right = {"decided_on": 0, "due_on": 0, "confidence": 0}
    for case in cases:
        today = datetime.fromisoformat(case["at"]).date()
        reading = reader.read(case["text"], today).model_dump(mode="json")
        reading["decided_on"] = reading["decided_on"] or today.isoformat()
        for name in right:
            right[name] += reading[name] == case[name]
    assert min(right.values()) >= 0.9 * len(cases), right
