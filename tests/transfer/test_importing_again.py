"""A second import neither brings back what was removed nor doubles what was edited."""

import pytest

from journal_bot.backup import rotation
from journal_bot.journal import entries
from journal_bot.store import OWNER
from journal_bot.transfer.exports import export
from tests.support.backups import restore
from tests.support.importing import import_file
from tests.support.stories import MOVER
from tests.support.traces import SECRET


@pytest.fixture
def take(diary, tmp_path):
    def take(*rows):
        path = tmp_path / "old.csv"
        path.write_text("date,text\n" + "".join(f'2026-03-{d},"{text}"\n' for d, text in rows))
        return import_file(diary.store, path)

    return take


def texts(diary):
    return [entry.text for entry in diary.journal.entries.where()]


def exported(diary, folder, format):
    with (path := folder / f"export.{format}").open("wb") as out:
        export(diary.store, OWNER, format, out)
    return path


def forget(diary, which, button="Forget it"):
    diary.write(f"/forget {which}")
    diary.tap(button)


def test_a_forgotten_entry_does_not_return_even_after_a_restore(diary, take):
    rows = [(14, SECRET), (14, "Sold the car"), (14, "Sold the car")]
    take(*rows)
    backup = rotation.back_up(diary.store)
    forget(diary, 1)
    forget(diary, 2)
    assert not take(*rows).adds_anything
    restore(diary, backup)
    take((14, f"{SECRET}\nNo word yet"), *rows[1:], (14, "Bought a bike"))
    assert texts(diary) == ["Sold the car", "Bought a bike"]


@pytest.mark.parametrize("format", ["json", "csv", "jsonl"])
def test_our_own_export(diary, tmp_path, format):
    diary.keep_card(*MOVER)
    for text in ("Oops", "Taking the Lisbon job", "Quit choir", "And the band"):
        diary.wait(minutes=1)
        diary.write(text)
        if "Lisbon" in text:
            to_edit = diary.last_sent
    path = exported(diary, tmp_path, format)
    diary.press("recorder", "join:5:4")
    diary.write("Staying in Porto after all", edited=True, message_id=to_edit)
    diary.press("recorder", "undo:2")
    forget(diary, 1)

    import_file(diary.store, path)
    assert texts(diary) == ["Staying in Porto after all", "Quit choir\nAnd the band"]
    forget(diary, "all", "Erase everything")
    import_file(diary.store, path)
    assert MOVER[0] in texts(diary)


def test_an_edit_in_the_source_is_taken_once_and_the_old_wording_kept(diary, take):
    take((14, "Took the job, 70% sure"), (15, "决定先不换工作，等年底再说"))
    edited = [(14, "Took the job, 80% sure"), (15, "决定先不换工作，等年底再说\n老板答应加薪")]
    assert take(*edited).edits == 2
    assert not take(*edited).adds_anything
    assert not take((14, "Took the job, 70% sure")).adds_anything
    assert texts(diary) == [text for _, text in edited] and diary.journal.revisions.count() == 2


def test_an_edit_made_here_stands_against_one_in_the_source(diary, take):
    take((14, "Took the job in Lisbon"))
    here = "Took the job in Lisbon, and regret it"
    entries.revise(diary.journal, diary.journal.entries.get(1), here, diary.now)
    take((14, "Took the new job in Lisbon"))
    assert texts(diary) == [here]
    assert diary.journal.revisions.last().content["text"] == "Took the new job in Lisbon"


def test_another_entry_of_the_same_day_is_no_edit(diary, take):
    take((14, "Sold the car"))
    take((14, "Sold the bike"))
    take((14, "Sold the car"), (14, "Sold the car to Ana"), (14, "Joined a choir"))
    assert len(texts(diary)) == 4
