"""`journal-bot report` and /report: where the file goes, and whose words it holds."""

import shutil
from pathlib import Path

from journal_bot.insights import render
from journal_bot.store.models import User
from tests.support.entries import write


def test_the_command_prints_the_path_and_overwrites_only_a_page(diary, home, tmp_path):
    write(diary.journal, "Took the job", card={"state": "draft", "lesson": "Never approved"})
    write(diary.journal, "What about movers?", status="question")
    path = Path(home.command("report").stdout.strip())
    page = path.read_text("utf-8")
    assert path.parent == home.data_dir / "outgoing" and not path.stat().st_mode & 0o077
    assert "Took the job" in page and "Never approved" not in page and "movers" not in page

    named = tmp_path / "mine.html"
    assert home.command("report", "-o", named).stdout.strip() == str(named)
    assert named.read_text("utf-8") == page
    refused = home.command("report", "-o", home.data_dir / "journal.db", check=False)
    assert "not a web page" in refused.stderr and len(home.texts()) == 2


def test_in_the_terminal_the_file_stays(diary, home):
    write(diary.journal, "Took the job")
    path = home.command("chat", input="/report\n").stdout.split()[-1]
    assert "Took the job" in Path(path).read_text("utf-8")


def test_each_user_gets_their_own_journal(diary, received):
    guest = diary.store.users.add(User(language="zh")).id
    write(diary.journal, "The owner's secret")
    write(diary.store.journal(guest), "换了工作")
    diary.write("/report", user=guest)
    page = received[0].decode()
    assert "换了工作" in page and "决策日记" in page and "secret" not in page


def test_what_is_forgotten_meanwhile_is_not_sent(diary, received, monkeypatch):
    secret, make = write(diary.journal, "A secret"), render.make

    async def make_and_forget(journal, path):
        await make(journal, path)
        if journal.entries.get(secret):
            journal.entries.delete(id=secret)
            shutil.rmtree(path.parent)

    monkeypatch.setattr(render, "make", make_and_forget)
    diary.write("/report")
    assert len(received) == 1 and b"A secret" not in received[0]
