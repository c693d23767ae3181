"""Words that Telegram carries outside a message's text."""

from datetime import UTC, datetime

import pytest

from journal_bot.frontends.telegram import updates
from tests.support.telegram import ME

NOW = datetime(2027, 1, 4, tzinfo=UTC)
MYSELF = {"id": ME, "first_name": "Mei", "last_name": "Lin"}
BOTS_MESSAGE = {"message_id": 2, "from": {"is_bot": True}}


def read(bot="recorder", **fields):
    chat = {"id": ME, "type": "private"}
    message = {"message_id": 5, "date": int(NOW.timestamp()), "from": MYSELF, "chat": chat}
    update = updates.read(bot, {"update_id": 1, "message": message | fields}, NOW)
    return update and update.message


def struck(offset, length):
    return {"type": "strikethrough", "offset": offset, "length": length}


def link(offset, length, url="https://a.example/flat"):
    return {"type": "text_link", "offset": offset, "length": length, "url": url}


def paragraph(text):
    return {"type": "paragraph", "text": text}


@pytest.mark.parametrize(
    ("text", "entities", "kept"),
    [
        ("🙂 租这套房", [link(4, 3)], "🙂 租这套房 (https://a.example/flat)"),
        ("Buy rent it", [struck(0, 3)], "~~Buy~~ rent it"),
        ("this, no", [struck(0, 4), link(0, 4)], "~~this (https://a.example/flat)~~, no"),
        ("https://a.example", [link(0, 17, "https://a.example/")], "https://a.example"),
        ("Sell it", [{"type": "bold", "offset": 0, "length": 4}], "Sell it"),
    ],
)
def test_addresses_and_struck_words(text, entities, kept):
    assert read(text=text, entities=entities).text == kept
    assert read(photo=[{"file_id": "p"}], caption=text, caption_entities=entities).text == kept


def test_a_rich_message():
    flat = {"type": "url", "text": {"type": "bold", "text": "flat"}, "url": "https://a.example"}
    items = [
        {"label": "1.", "blocks": [paragraph("Sign")]},
        {"label": "2.", "blocks": [paragraph("Pay")], "has_checkbox": True, "is_checked": True},
    ]
    blocks = [
        {"type": "heading", "text": "Lease", "size": 1},
        paragraph(["The ", {"type": "strikethrough", "text": "house"}, " ", flat]),
        {"type": "divider"},
        {"type": "list", "items": items},
        {"type": "table", "cells": [[{"text": "Rent"}, {"text": "900"}]], "caption": "Costs"},
        {"type": "details", "summary": "Why", "blocks": [paragraph("Near work")]},
        {"type": "blockquote", "blocks": [paragraph("Quiet")], "credit": "the agent"},
        {"type": "mathematical_expression", "expression": "12 * 900"},
        {"type": "photo", "photo": [{"file_id": "p"}], "caption": {"text": "The view"}},
    ]
    message = read(rich_message={"blocks": blocks})
    assert message.text.split("\n") == [
        *("Lease", "The ~~house~~ flat (https://a.example)", "1. Sign", "☑ Pay", "Rent | 900"),
        *("Costs", "Why", "Near work", "Quiet", "the agent", "12 * 900", "The view"),
    ]
    assert (message.file_id, message.cannot_keep) == ("p", None)


def test_a_file_that_is_too_large_costs_a_rich_message_no_other():
    large, small = ({"video": {"file_id": str(n), "file_size": n}} for n in (10**9, 5))
    message = read(rich_message={"blocks": [large, small, small]})
    assert (message.files, message.cannot_keep) == ([("document", "5", "video.mp4")], "size")


def test_a_checklist_and_tasks_added_to_it():
    tasks = [{"id": 1, "text": "Ring Ana", "completion_date": 9}, {"id": 2, "text": "Resign"}]
    message = read(checklist={"title": "Leaving", "tasks": tasks})
    assert (message.text, message.cannot_keep) == ("Leaving\n☑ Ring Ana\n☐ Resign", None)
    added = read(checklist_tasks_added={"checklist_message": {"message_id": 3}, "tasks": tasks[1:]})
    assert (added.text, added.reply_to) == ("☐ Resign", 3)


def test_a_quote_is_kept_unless_the_reply_is_an_instruction_or_an_answer():
    quoting = {"quote": {"text": "the cheap one"}, "reply_to_message": BOTS_MESSAGE}
    assert read(text="That was hopeful", **quoting).text == "> the cheap one\nThat was hopeful"
    for instruction in ("/recall movers", "80%", "check in 2 weeks", "lesson: ask first"):
        assert read(text=instruction, **quoting).text == instruction
    for shown in ("Noted · 70%", "I'll ask on Wed 31 Mar"):
        assert read(text="drop that", **quoting | {"quote": {"text": shown}}).text == "drop that"
    assert read("reviewer", text="They were late", **quoting).text == "They were late"
    assert read(text="80%", quote={"text": "Will\nit sell"}).text == "> Will\n> it sell\n80%"


@pytest.mark.parametrize(
    ("origin", "name"),
    [
        ({"sender_user": MYSELF}, None),
        ({"sender_user_name": "Mei Lin"}, None),
        ({"sender_user": MYSELF | {"id": 7}}, "Mei Lin"),
        ({"sender_user_name": "Ana"}, "Ana"),
        ({"chat": {"title": "News"}}, "News"),
    ],
)
def test_only_ones_own_forward_keeps_its_date_and_has_no_origin(origin, name):
    message = read(text="Selling", forward_origin=origin | {"date": 1_700_000_000})
    assert (message.origin, message.at.year) == (name, 2027 if name else 2023)


@pytest.mark.parametrize(
    "field",
    [
        "forum_topic_created",
        "chat_background_set",
        "checklist_tasks_done",
        "gift",
        "pinned_message",
    ],
)
def test_a_service_message_is_not_answered(field):
    assert read(**{field: {}}) is None


def test_they_reach_the_journal(bots, recorder):
    bots.start()
    recorder.send(forum_topic_created={"name": "Work"})
    mine = {"type": "user", "sender_user": {"id": ME}, "date": 1_700_000_000}
    recorder.send("Taking this flat, 70% sure", entities=[link(7, 9)], forward_origin=mine)
    noted = recorder.sees()
    assert noted.text.startswith("Noted · 70%")
    replied = {"message_id": noted.id, "from": {"is_bot": True}}
    recorder.send("80%", quote={"text": "70%"}, reply_to_message=replied)
    recorder.sees("80%")
    [entry] = bots.json("list")
    assert entry["text"] == "Taking this flat (https://a.example/flat), 70% sure"
    assert (entry["written_at"][:10], entry["confidence"]) == ("2023-11-14", 0.8)
