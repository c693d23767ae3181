"""Folders of notes: what dates one, what belongs to its text, and what is only a template."""

import zipfile
from contextlib import closing
from datetime import UTC, date, datetime

import pytest

from journal_bot.settings import Settings
from journal_bot.store import Store
from journal_bot.texts import render
from tests.support.importing import import_file

NOW = datetime(2027, 1, 4, 10, tzinfo=UTC)


class Vault:
    def __init__(self, store, path):
        self.store, self.path = store, path

    def bring(self, files):
        """Imports them zipped, and returns the summary."""
        with zipfile.ZipFile(self.path, "w") as archive:
            for name, text in files.items():
                archive.writestr(name, text)
        return self.bring_zip()

    def bring_zip(self):
        lines = import_file(self.store, self.path).lines(done=True)
        return "\n".join(render(line, "en", NOW.date()) for line in lines)

    @property
    def entries(self):
        return list(self.store.journal().entries.oldest_first())

    @property
    def texts(self):
        return [entry.text for entry in self.entries]


@pytest.fixture
def vault(tmp_path):
    with closing(Store(Settings(data_dir=tmp_path / "data", timezone="UTC"), lambda: NOW)) as store:
        yield Vault(store, tmp_path / "notes.zip")


def test_every_file_is_read_or_named(vault):
    said = vault.bring(
        {
            "2024/04/09.txt": "[09/04/2024 08:00] Sold the van\n\n[09/04/2024 09:00] Biked\n",
            "earlier.txt": "[25/01/2024 08:00] Bought a van\n",
            "2024-04-10.txt": "Hired Ana\n[2024-01-01 10:00] Ana: hello\n",
            "a.org": ":PROPERTIES:\n:ID: 7\n:END:\n#+date: <2024-04-11 Thu>\n* Got a dog\n",
            "shopping.txt": "Milk",
            "plan.docx": "PK",
            "van.jpg": "picture",
        }
    )
    assert vault.texts == [
        *("Bought a van", "Sold the van", "Biked"),
        *("Hired Ana\n[2024-01-01 10:00] Ana: hello", "* Got a dog"),
    ]
    assert "No date in: shopping.txt" in said and said.endswith("1 file left out: plan.docx")


def test_notes_beside_an_export_are_named(vault):
    export = '{"entries": [{"creationDate": "2024-04-09T08:00:00Z", "text": "Sold the van"}]}'
    assert "left out: more/old.txt" in vault.bring({"Journal.json": export, "more/old.txt": "Hi"})


@pytest.mark.parametrize(
    ("name", "body", "text"),
    [
        ("2024-04-09 Sell the van.md", "Too costly", "Sell the van\nToo costly"),
        ("2024-04-09-sell-the-van.md", "", "sell the van"),
        ("$1500 for the van (2024-04-09).md", "Fair", "$1500 for the van\nFair"),
        ("2024年4月9日 卖车.md", "太贵", "卖车\n太贵"),
        ("2024-04-09 Sat the exam.md", "Hard", "Sat the exam\nHard"),
        ("2024-04-09-sell-the-van.md", "# Sell the van\nYes", "# Sell the van\nYes"),
        ("2024-04-09 Tuesday.md", "Too costly", "Too costly"),
        ("2024-04-09T0830.md", ":tada: Sold", ":tada: Sold"),
    ],
)
def test_a_title_in_the_name_is_part_of_the_entry(vault, name, body, text):
    vault.bring({name: body})
    assert vault.texts == [text]


def test_a_note_that_is_given_a_title_is_the_same_entry(vault):
    vault.bring({"2024-04-09.md": "Too costly"})
    assert "Nothing new" in vault.bring({"2024-04-09 Sell the van.md": "Too costly"})


@pytest.mark.parametrize("encoding", ["utf-8", "gbk"])
def test_a_chinese_name_survives_a_zip_that_does_not_state_its_encoding(vault, encoding):
    name = "卖车".encode(encoding)
    vault.bring({f"2024-04-09 {'x' * len(name)}.md": ""})
    vault.path.write_bytes(vault.path.read_bytes().replace(b"x" * len(name), name))
    vault.bring_zip()
    assert vault.texts[-1] == "卖车"


@pytest.mark.parametrize("confidence", ["70%", "70", "0.7"])
def test_front_matter_gives_the_decision_its_confidence_and_its_review(vault, confidence):
    front = f"decision: Sell the van\nconfidence: {confidence}\nreview_date: 2024-06-01\nicon: car"
    said = vault.bring({"2024-04-09.md": f"---\n{front}\n---\n"})
    [entry] = vault.entries
    assert entry.text == front.rpartition("\n")[0]
    assert (entry.forecast, entry.due_on) == (0.7, date(2024, 6, 1))
    assert "Properties left out: icon" in said


def test_aliases_in_front_matter_are_never_expanded(vault):
    levels = [f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}, *a{n}]" for n in range(40)]
    note = "\n".join(["---", "a0: &a0 van", *levels, "decision: *a40", "---", "Sold"])
    vault.bring({"2024-04-09.md": note})
    assert vault.texts == [note]


@pytest.mark.parametrize(
    "top",
    [
        "# 7. Sell the van\n\nDate: 2024-04-09",
        "# Sell the van\n* Review date: 2024-06-01\n* **Date:** April 9, 2024",
        "# Sell the van\n## Review\n2024-06-01\n## Date\n\n2024-04-09",
        "| Status | accepted |\n| Date | 2024-04-09 |",
        "# 卖车\n日期：2024年4月9日",
        "# Tuesday, 9 April 2024",
    ],
)
def test_a_date_in_the_body_dates_a_note(vault, top):
    vault.bring({"van.md": f"{top}\n\nToo costly", "other.md": "Asked around\n\n2024-01-05"})
    assert [entry.written_at.date() for entry in vault.entries] == [date(2024, 4, 9)]


def test_a_heading_is_the_template_only_if_it_recurs_or_waits_to_be_filled(vault):
    said = vault.bring(
        {
            "2024-04-09.md": "## Morning\n## Decided to sell the van\n",
            "2024-04-10.md": "## Morning\n",
            "2024-04-11.md": "## Thanks\n- \n\nMood:\n",
        }
    )
    assert vault.texts == ["## Morning\n## Decided to sell the van"]
    assert "Skipped 2: only the template" in said


def test_code_and_links_give_no_tags(vault):
    text = "See [[#Budget]] and [why](#reasons) #home\n```c\n#include <van.h>\n```"
    vault.bring({"2024-04-09.md": text})
    assert vault.entries[0].tags == ["home"]
