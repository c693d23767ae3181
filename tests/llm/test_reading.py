"""The model reads each message too. Its replies are model-written and replayed."""

import json
from contextlib import closing
from datetime import date

import pytest

from journal_bot.chat.frontend import Channel
from journal_bot.journal import entries
from journal_bot.journal.story import tell
from journal_bot.store import Store
from tests.support.stories import MOVER

TILES = "Going with the blue tiles, 70% sure, check in 2 weeks"
SHOPPING = "eggs, milk, bread"
FLIGHT = "Took the early flight to save a hotel night"


def test_the_acknowledgement_is_corrected_in_place(assisted, model):
    assisted.write(FLIGHT)
    model.script["read"] = [{"kind": "decision", "decision": SHOPPING}]
    assisted.write(SHOPPING)
    (_, first_id, first), (_, second_id, second) = assisted.shown[-2:]
    assert first_id == second_id == second.replaces and first.text != second.text
    assert assisted.journal.entries.get(2).status == "open"
    assert model.asked("read")[-1]["model"] == "small"
    assert "flight" not in json.dumps(model.asked("read")[-1])


def test_where_nothing_can_be_edited_it_is_said_anew_only_if_it_differs(assisted, model):
    assisted.channel = Channel("terminal")
    assisted.restart()
    model.script["read"] = [{"kind": "other"}, {"kind": "decision"}]
    assisted.write(SHOPPING)
    assert len(assisted.shown) == 1
    assisted.write(SHOPPING)
    assert len(assisted.shown) == 3 and not assisted.last.replaces


def test_days_and_figures_are_worked_out_from_its_quotes(assisted, model):
    quotes = {"decided": "Yesterday", "due": "in 3 weeks", "confidence": "60%"}
    model.script["read"] = [{"kind": "decision", **quotes}]
    assisted.write("Yesterday: blue tiles. The grout cracks in 3 weeks or never. My gut: 60%")
    entry = assisted.journal.entries.get(1)
    assert (entry.decided_on, entry.due_on) == (date(2027, 1, 3), date(2027, 1, 25))
    assert entry.forecast == 0.6 and "60%" in assisted.last.text


def test_a_quote_cannot_leave_out_a_not(assisted, model):
    model.script["read"] = [
        {"kind": "decision", "decision": "renewing the lease", "expected": "rents will fall"}
    ]
    assisted.write("Not renewing the lease, rents will fall")
    story = tell(assisted.journal.entries.get(1))
    assert (story["decision"], story["expected"]) == ("Not renewing the lease", "Rents will fall")


@pytest.mark.parametrize(
    "lie",
    [
        {"kind": "other"},
        {"kind": "question"},
        {"kind": "decision"},
        {"kind": "decision", "confidence": "95%", "due": "tomorrow"},
        {"kind": "decision", "confidence": "blue", "due": "tiles"},
        {"kind": "result", "about": 7},
        "no JSON",
        500,
    ],
)
def test_a_lying_or_broken_model_changes_nothing(assisted, model, lie):
    model.script["read"] = [lie] * 2
    assisted.write(TILES)
    entry = assisted.journal.entries.get(1)
    assert (entry.status, entry.forecast, entry.due_on) == ("open", 0.7, date(2027, 1, 18))
    assert model.asked("read") and len(assisted.shown) == 1


def test_a_model_that_fails_the_trial_is_sent_no_message(assisted, model):
    model.weak = {"small"}
    assisted.write(FLIGHT)
    assisted.write(TILES)
    assert len(model.trials) == 1 and not model.requests


def test_a_result_moves_to_the_open_decision_that_it_is_about(assisted, model):
    assisted.keep_card(FLIGHT, "Slept through the meeting", "Rest is worth a hotel night")
    assisted.write(MOVER[0])
    assisted.write("Hired a piano mover for the upright")
    model.script["read"] = [{"kind": "result", "about": 3}]
    assisted.write("The cheaper mover came at 3pm and charged more")
    assert {each["number"] for each in model.sent("read")["open"]} == {2, 3}
    news = assisted.journal.entries.get(4)
    assert (news.status, news.result_of) == ("done", 3)
    assert "piano" in assisted.last.text and assisted.last.replaces == assisted.shown[-2][1]
    assisted.write("He dropped it too", reply_to=assisted.last_id)
    assert assisted.journal.notes.last().entry_id == 3


def test_open_decisions_are_shown_only_once_it_is_taken_for_a_result(assisted, model):
    assisted.write(FLIGHT)
    model.script["read"] = [{"kind": "result"}, {"kind": "result", "about": 1}]
    assisted.write(SHOPPING)
    assert "open" not in model.sent("read", -2) and model.sent("read")["open"]
    assert assisted.journal.entries.get(2).result_of == 1


def test_the_acknowledgement_goes_first_and_a_correction_meanwhile_stands(assisted, model):
    def correct_and_then_read(request):
        with closing(Store(assisted.settings)) as store, store.transaction():
            journal = store.journal()
            entries.correct(journal, journal.entries.get(1), journal.now, tags=["travel"])
        shown.extend(assisted.shown)
        request.respond(200, {"choices": [{"message": {"content": '{"kind": "other"}'}}]})

    shown, model.script["read"] = [], [correct_and_then_read]
    assisted.write(FLIGHT)
    assert len(shown) == 1 and shown == assisted.shown
    assert assisted.journal.entries.get(1).status == "open"
