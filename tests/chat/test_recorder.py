from datetime import date

from journal_bot.store.models import User
from tests.support.stories import MOVER, MOVER_AGAIN


def texts(diary):
    return [entry.text for entry in diary.journal.entries.where()]


def test_the_acknowledgement_echoes_only_what_was_understood(diary):
    assert diary.write("I may quit") == "Noted"
    assert (
        diary.write("Yesterday I pushed the launch back, 70% sure. Check in 2 weeks #work")
        == "Noted · decided Sun 3 Jan · 70% · I'll ask on Mon 18 Jan · #work"
    )


def test_dates_are_read_in_the_users_zone_as_of_the_message(diary):
    diary.write("/zone Auckland")
    diary.wait(hours=3)  # 02:00 on Tuesday there
    assert "Wed 6 Jan" in diary.write("Applied for the grant, results tomorrow")


def test_undo_removes_the_entry_but_not_one_that_has_grown(diary):
    diary.write("Selling the car")
    assert diary.tap("Undo").startswith("Undone")
    assert "no longer applies" in diary.tap("Undo")
    diary.keep_card(*MOVER)
    assert "has answers or a card" in diary.tap("Undo")
    assert texts(diary) == [MOVER[0]]


def test_a_reply_corrects_what_was_understood(diary):
    diary.write("Pushing the launch back, 70% sure. Check in 2 weeks")
    assert diary.write("80%", reply_to=diary.last_id).startswith("Corrected · 80%")
    diary.tap("Change")
    assert diary.tap("No date") == "Corrected · 80%"
    entry = diary.journal.entries.get(1)
    assert (entry.confidence, entry.forecast, entry.due_on) == (0.8, 0.8, None)


def test_an_edit_keeps_the_old_wording_and_a_late_one_does_not_move_the_forecast(diary):
    diary.write("Launching on time, 70% sure")
    message = diary.last_sent
    diary.wait(days=2)
    said = diary.write("Launching on time, 95% sure", message_id=message, edited=True)
    assert said == "Revised · 95% · your first 70% is what gets scored"
    diary.write("/entries 1")
    assert "Launching on time, 70% sure" in diary.tap("History")
    assert diary.write("Launching on time, 95% sure", message_id=message, edited=True) == ""


def test_one_decision_in_three_messages_can_be_joined(diary):
    diary.write("Taking the Lisbon job")
    diary.write("because of the team")
    second = diary.last
    diary.write("80% sure, check in 3 weeks")
    diary.press("recorder", second.buttons[-1][-1].data)
    assert "80%" in diary.tap("Add to previous")
    assert texts(diary) == [
        "Taking the Lisbon job\nbecause of the team\n80% sure, check in 3 weeks"
    ]
    assert diary.journal.entries.get(1).due_on == date(2027, 1, 25)
    diary.wait(minutes=10)
    diary.write("Selling the car")
    assert diary.labels == ["Undo", "Change"]


def test_a_question_is_answered_and_kept_out_of_the_review(diary):
    diary.keep_card(*MOVER)
    assert "A phone quote isn't a price" in diary.write("what did I learn about movers?")
    assert "A phone quote isn't a price" in diary.write("我之前搬家学到了什么")
    assert "Nothing in your journal" in diary.write("what did I learn about surgery?")
    assert "Nothing to review" in diary.answer("/review")
    diary.tap("It's a decision")
    assert "what did I learn about surgery?" in diary.answer("/review")


def test_a_reply_is_in_the_language_of_the_message_unless_one_is_set(diary):
    assert diary.write("决定先不换工作，再观察一阵") == "记下了"
    assert diary.write("ok") == "记下了，不过没算作决定"
    assert diary.write("Signed the gym contract") == "Noted"
    assert diary.write("决定报个游泳班") == "记下了"
    diary.write("/language english")
    assert diary.write("决定每天早起跑步") == "Noted"


def test_any_other_language_is_stored_reviewed_and_found(diary):
    diary.keep_card("Я купил старый велосипед", "Он сломался", "Проверять тормоза до покупки")
    assert "Проверять тормоза" in diary.write("/recall велосипед")


def test_an_entry_past_the_limit_is_refused(diary):
    assert "an entry holds 50,000" in diary.write("x" * 50_001)
    assert texts(diary) == []


def test_browsing_pages_through_entries(diary):
    diary.write(*(f"Decision number {n}" for n in range(10)))
    assert "Entries 1–8 of 10" in diary.write("/entries")
    assert "Decision number 0" in diary.tap("Older")
    assert "Entry 1" in diary.tap("#1")
    assert "no entry 99" in diary.write("/entries 99")


def test_a_voice_note_that_cannot_be_written_out_is_played_back_in_the_review(diary, monkeypatch):
    monkeypatch.setattr("journal_bot.voice.is_available", lambda _: False)
    assert "JOURNAL_TRANSCRIPTION_URL" in diary.write("", file_kind="voice", file_id="sound")
    assert "(voice note)" in diary.answer("/review")
    (played,) = [reply.file for _, _, reply in diary.shown if reply.file]
    assert (diary.settings.data_dir / played).read_bytes() == b"sound"


def test_a_lesson_comes_back_once_and_then_rests_for_a_few_days(diary):
    diary.keep_card(*MOVER)
    assert diary.write("Trying a new lentil soup tonight") == "Noted"
    assert "You learned: A phone quote isn't a price" in diary.write(MOVER_AGAIN)
    assert diary.write(MOVER_AGAIN) == "Noted"
    diary.wait(days=4)
    assert "You learned" in diary.write(MOVER_AGAIN)
    assert all(reminder.why for reminder in diary.journal.reminders.where())


def test_a_lesson_is_never_again_shown_for_what_it_was_rejected_for(diary):
    diary.keep_card(*MOVER)
    diary.write(MOVER_AGAIN)
    diary.tap("Not relevant")
    diary.wait(days=4)
    assert diary.write(MOVER_AGAIN) == "Noted"


def test_recall_finds_entries_without_cards_keeps_to_a_tag_and_admits_when_nothing_fits(diary):
    diary.write("Bought a kayak #sport", "Sold a kayak #money")
    found = diary.write("/recall kayak #money")
    assert "Sold a kayak" in found and "Bought" not in found
    assert diary.write("/recall xylophone").startswith("Nothing in your journal fits that")


def test_recall_before_deciding_can_record_the_plan(diary):
    diary.keep_card(*MOVER)
    assert "Get stairs and start time in writing" in diary.write(f"/recall {MOVER_AGAIN}")
    assert texts(diary) == [MOVER[0]]
    assert diary.tap("Record this") == "Noted"
    assert texts(diary) == [MOVER[0], MOVER_AGAIN]


def test_help_offers_only_what_this_user_can_do(diary, home):
    guest = diary.store.users.add(User()).id
    assert "/invite" in diary.write("/help") and "/invite" not in diary.write("/help", user=guest)
    in_the_terminal = home.command("chat", input="/help\n").stdout
    assert "/review – " in in_the_terminal and "Edit your message" not in in_the_terminal
