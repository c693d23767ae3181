"""Forgetting, in the conversations. Each test ends by searching every file for the words."""

import json
import sqlite3
from contextlib import closing

import pytest

from journal_bot.backup import rotation
from journal_bot.forget import files, rows
from journal_bot.runtime import inbox
from journal_bot.store import OWNER, Store, database, snapshots
from journal_bot.store.messages import Incoming
from journal_bot.store.models import User
from tests.support.stories import MOVER, MOVER_AGAIN, SECOND
from tests.support.traces import SECRET, SECRET_ZH, holders, texts_in


def left(diary, *words):
    return holders(diary.settings.data_dir, *words)


def forget(diary, id, **who):
    diary.write(f"/forget {id}", **who)
    return diary.tap("Forget it", **who)


def test_it_asks_first_and_then_names_what_it_cannot_reach(diary):
    diary.write(SECRET)
    assert f"Forget #1 of Mon 4 Jan?\n“{SECRET}”" in diary.write("/forget #1")
    assert diary.tap("Cancel") == "Nothing was removed."
    assert left(diary, "Quillon")

    diary.press("recorder", "ask to forget:1:")
    question = diary.last_id
    said = diary.tap("Forget it")
    assert "#1 is forgotten" in said and "Telegram chats, your exports" in said
    assert "Quillon" not in said and diary.shown[-2][2].replaces == question
    assert left(diary, "Quillon") == []


def test_only_ones_own_entries_can_be_forgotten(diary):
    guest = diary.store.users.add(User(invited=True)).id
    diary.write(SECRET)
    assert "no entry 1" in diary.write("/forget 1", user=guest)
    diary.press("recorder", "forget:1:", user=guest)
    for unclear in ("", "it", "1 2", "-1"):
        assert "Which entry?" in diary.write(f"/forget {unclear}")
    assert "no entry" in diary.write(f"/forget {'9' * 40}")
    assert diary.journal.entries.count() == 1


def test_all_that_came_of_an_entry_goes_with_it(diary):
    diary.keep_card(SECRET, "Quillon vanished", "Never lend to Quillon")
    diary.write("/note 1 lesson: Ask Quillon for a contract")
    diary.write("Quillon's note", reply_to=diary.last_id, file_kind="photo", file_id="Quillon.jpg")
    diary.write("/recall lending to Quillon")
    diary.write("Chose the blue tiles", file_kind="photo", file_id="tiles")
    diary.write("/entries")
    with diary.store.transaction():
        diary.store.db.execute(
            "INSERT INTO jobs (user_id, channel, lane, kind, payload, about, attempts, failed,"
            " queued_at) VALUES (1, 'telegram', 'send', 'send', ?, '[2, 1]', 3, 1, ?)",
            [json.dumps({"bot": "recorder", "text": SECRET}), diary.now.isoformat()],
        )
    (diary.settings.data_dir / "outgoing").mkdir()
    (diary.settings.data_dir / "outgoing/report.html").write_text(SECRET)
    rotation.back_up(diary.store)

    forget(diary, 1)
    assert left(diary, "Quillon") == []
    assert left(diary, "tiles") and list(diary.settings.data_dir.glob("attachments/1/*"))
    (only,) = snapshots.newest_first(diary.settings)
    assert texts_in(only.path) == ["Chose the blue tiles"]
    assert "blue tiles" in diary.write("/recall tiles")


def test_copies_that_sqlite_leaves_when_it_moves_rows_go_too(diary):
    journal = diary.journal
    diary.write(SECRET)
    sample = journal.entries.get(1)
    with diary.store.transaction():
        for n in range(2, 1500):
            text = f"<{n}>" + "x" * (n * 37 % 200)
            journal.entries.add(sample.model_copy(update={"id": n, "text": text}))
            journal.entries.update(journal.entries.get(n * 7919 % 1009 % n + 1), origin="y" * n)
        doomed = range(2, 1500, 3)
        for n in doomed:
            rows.forget(journal, journal.entries.get(n))
    files.finish_forgetting(diary.settings, diary.store.clock)
    assert left(diary, *(f"<{n}>x" for n in doomed)) == []


def test_waiting_messages_lose_only_what_they_hold_of_it(diary):
    diary.write(SECRET)
    edit = {"text": "Lent Quillon half", "edited": True, "message_id": diary.last_sent}
    waiting = [edit, {"text": SECRET}, {"text": f"Regret this: {SECRET}"}, {"text": "Sold the car"}]
    with diary.store.transaction():
        for key, more in enumerate(waiting):
            diary.store.inbox.put(
                OWNER, str(key), Incoming(bot="recorder", at=diary.now, **more), diary.now
            )
        diary.store.db.execute("UPDATE inbox SET failed = 1 WHERE key = '1'")
        rows.forget(diary.journal, diary.journal.entries.get(1))
    files.finish_forgetting(diary.settings, diary.store.clock)
    assert left(diary, "Quillon") == []
    inbox.drain(diary.store, diary.channel, diary.store.inbox.waiting(100))
    assert [e.text for e in diary.journal.entries.where()] == ["Regret this: …", "Sold the car"]


@pytest.mark.parametrize(("id", "word"), [(1, "Lisbon"), (2, "Quillon"), (3, "choir")])
def test_one_part_of_a_split_message(diary, id, word):
    parts = ["Taking the Lisbon job, 80% sure", "Selling the car to Quillon", "Quit choir"]
    diary.write("\n".join(f"{n}. {part}" for n, part in enumerate(parts, 1)))
    backup = rotation.back_up(diary.store)
    diary.answer("/review")
    diary.tap("Split into 3")
    forget(diary, id)
    assert all(part in "".join(texts_in(backup)) for part in parts if word not in part)
    assert left(diary, word) == []
    assert [e.text for e in diary.journal.entries.where()] == [p for p in parts if word not in p]


def test_the_newest_merged_card_stands_again_with_the_votes(diary):
    for story in (MOVER, SECOND, ("Hired Quillon, the cheaper mover", *MOVER[1:])):
        diary.keep_card(*story)
        if "Merge" in [b.label for _, _, r in diary.shown[-2:] for row in r.buttons for b in row]:
            diary.tap("Merge")
        diary.wait(days=5)
    assert [card.merged_into for card in diary.journal.cards.where()] == [3, 3, None]
    diary.write(MOVER_AGAIN)
    diary.tap("Helpful")

    forget(diary, 3)
    assert left(diary, "Quillon") == []
    cards = diary.journal.cards.where()
    assert [(card.state, card.merged_into) for card in cards] == [("merged", 2), ("saved", None)]
    assert diary.journal.reminders.first(helpful=True).card_id == 2
    forget(diary, 1)
    assert left(diary, "$650") == [] and diary.journal.cards.get(2).reminds


def test_a_question_that_a_model_drew_from_it_goes_and_the_answer_stays(assisted, model):
    assisted.keep_card(*MOVER)
    assisted.wait(days=5)
    assisted.write(MOVER_AGAIN)
    model.script["question"] = [{"question": "What did the mover charge for the stairs this time?"}]
    assert "stairs this time" in assisted.answer("/review")
    assisted.answer("It came to what they said")
    assert "model's provider" in forget(assisted, 1)
    assert left(assisted, "stairs") == []
    assert (
        assisted.journal.notes.on(assisted.journal.entries.get(2))[0].text
        == "It came to what they said"
    )


def test_an_answer_that_is_being_written_meanwhile_is_written_again_without_it(assisted, model):
    assisted.keep_card(*MOVER)

    def forget_and_then_answer(request):
        with closing(Store(assisted.settings)) as store, store.transaction():
            rows.forget(store.journal(), store.journal().entries.get(1))
        content = json.dumps({"answer": "A phone quote isn't a price [1]"})
        request.respond(200, {"choices": [{"message": {"role": "assistant", "content": content}}]})

    model.script["answer"] = [forget_and_then_answer]
    said = assisted.write("what did I learn about movers?")
    assert model.asked("answer") and said and "phone quote" not in said
    rotation.look_after(assisted.settings, assisted.store.clock)
    assert left(assisted, "phone quote") == []


def test_the_review_goes_on_without_it(diary):
    diary.write(SECRET)
    diary.write("Sold the car")
    diary.answer("/review")
    assert "/review goes on" in forget(diary, 1)
    assert "Sold the car" in diary.answer("/review")


def test_other_users_keep_their_journals_and_their_older_backups(diary):
    guest = diary.store.users.add(User(invited=True)).id
    diary.write("Sold the car", file_kind="photo", file_id="car")
    diary.write("Lending my savings", "to Quillon", user=guest)
    monday = rotation.back_up(diary.store)
    diary.tap("Add to previous", user=guest)  # in Monday's backup, they are still two entries
    diary.wait(days=1)
    diary.write("Bought a bike")
    diary.write("Quit choir", user=guest)
    rotation.back_up(diary.store)

    forget(diary, 2, user=guest)
    assert left(diary, "Quillon", "savings") == []
    assert texts_in(monday) == ["Sold the car"]

    assert "Its one entry" in diary.write("/forget all", user=guest)
    assert "Your journal is erased" in diary.tap("Erase everything", user=guest)
    assert left(diary, "choir") == []
    assert texts_in(monday) == ["Sold the car"] and diary.journal.entries.count() == 2
    assert [path.read_text() for path in diary.settings.data_dir.glob("attachments/*/*")] == ["car"]
    assert diary.write("Starting afresh", user=guest) == "Noted"


def test_erasing_in_chinese(diary):
    diary.keep_card(SECRET_ZH, "结果欧阳澈失联了", "下次借钱给欧阳澈要写借条")
    diary.write("/recall 欧阳澈")
    assert "清空你的整本日记？" in diary.write("/forget 全部")
    assert "你的日记已清空" in diary.tap("全部清空")
    assert left(diary, "欧阳", "借条") == []


def test_an_old_erase_button_erases_nothing(diary):
    diary.write(SECRET)
    diary.write("/forget all")
    diary.wait(minutes=11)
    diary.tap("Erase everything")
    diary.write("/forget all")
    diary.write("Sold the car")
    diary.tap("Erase everything")
    assert diary.journal.entries.count() == 2


def test_it_is_not_called_done_while_a_reader_keeps_the_log_alive(diary, monkeypatch):
    monkeypatch.setattr(database, "_CHECKPOINT_TRIES", 2)
    diary.write(SECRET)
    with closing(sqlite3.connect(diary.store.path)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM entries").fetchall()
        with diary.store.transaction():
            rows.forget(diary.journal, diary.journal.entries.get(1))
        with pytest.raises(database.StillBeingRead):
            files.finish_forgetting(diary.settings, diary.store.clock)
    rotation.look_after(diary.settings, diary.store.clock)
    assert left(diary, "Quillon") == []
