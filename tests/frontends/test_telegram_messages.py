"""Whatever people send through Telegram."""

import re

from hypothesis import given, settings
from hypothesis import strategies as st

from journal_bot.frontends.telegram import markup
from tests.support.loopback import Loopback
from tests.support.telegram import visible

PHOTO = [{"file_id": "small"}, {"file_id": "large"}]


def test_markup_and_the_longest_message_are_shown_as_written(bots, recorder):
    text = ("<b>x</b> & *y* _z_ &amp; 🙂" + "é" * 4096)[:4095]
    bots.start()
    recorder.send(text)
    recorder.sees()
    recorder.send("/entries 1")
    recorder.send("/frobnicate")
    recorder.sees("I don't know")
    assert text in "".join(message.text for message in recorder.messages)
    assert bots.texts() == [text]


def test_edits_replies_albums_forwards_and_pastes(bots, telegram, recorder):
    telegram.files = {"large": b"picture"}
    bots.start()
    first = recorder.send("Taking the trian")
    recorder.edit(first, "Taking the train")
    recorder.sees("Revised")
    recorder.send("It was on time", reply_to_message=first)
    recorder.sees("Added to “Taking the train”")
    recorder.send(photo=PHOTO, media_group_id="7")
    recorder.send(photo=PHOTO, media_group_id="7", caption="Chose these tiles")
    origin = {"type": "user", "sender_user": {"first_name": "Ana"}}
    recorder.send("The rent goes up, 90% sure", forward_origin=origin)
    assert recorder.sees("from Ana").text == "Noted · from Ana"
    recorder.send("a" * 4096)
    recorder.send("the end")
    recorder.send("Something else")
    recorder.send("/entries 2")
    recorder.sees("Entry 2")

    assert bots.texts() == [
        "Taking the train",
        "Chose these tiles",
        "The rent goes up, 90% sure",
        "a" * 4096 + "the end",
        "Something else",
    ]
    recorder.send("/entries 2")
    assert telegram.until(lambda: [m.file for m in recorder.messages if m.file])[0] == b"picture"
    assert [f.read_bytes() for f in bots.data_dir.glob("attachments/*/*.jpg")] == [b"picture"] * 2


def test_a_rich_message_keeps_every_file(bots, telegram, recorder):
    telegram.files = {"a": b"kitchen", "b": b"garden", "c": b"tour"}
    bots.start()
    collage = {"type": "collage", "blocks": [{"photo": [{"file_id": id}]} for id in "ab"]}
    blocks = [{"text": "Took the flat"}, collage, {"video": {"file_id": "c"}}]
    recorder.send(rich_message={"blocks": blocks})

    def kept():
        return {file.read_bytes(): file.suffix for file in bots.data_dir.glob("attachments/*/*")}

    telegram.until(lambda: kept() == {b"kitchen": ".jpg", b"garden": ".jpg", b"tour": ".mp4"})
    assert bots.texts() == ["Took the flat"]
    assert not any("can't keep" in message.text for message in recorder.messages)


def test_what_cannot_be_an_entry_gets_an_honest_reply_and_blocks_nothing(bots, telegram, recorder):
    bots.start()
    recorder.send(sticker={"file_id": "s"})
    recorder.sees("can't keep that")
    recorder.send("/frobnicate")
    recorder.sees("I don't know /frobnicate")
    telegram.deliver("recorder", from_the_future={"anything": []})
    telegram.deliver("recorder", message="not even an object")
    recorder.send(rich_message={"blocks": []})
    recorder.sees("can't keep that")
    recorder.send(photo="malformed")
    recorder.sees("can't keep that")
    recorder.send(document={"file_id": "d", "file_size": 2**25}, caption="Signed this lease")
    recorder.sees("20 MB")
    recorder.send(voice={"file_id": "withheld"}, caption="Said no")
    recorder.sees("would not give me that file")
    recorder.send("half an emoji \ud83d")
    telegram.until(lambda: not telegram.unconfirmed["recorder"])
    assert bots.texts() == ["Signed this lease", "Said no", "half an emoji \ufffd"]


_SHOWABLE = st.characters(exclude_categories=["Cs", "Cc", "Cn"]) | st.sampled_from("<>&\n 🙂。")


@settings(derandomize=True, database=None, deadline=None)
@given(
    st.text(_SHOWABLE, max_size=300), st.integers(2, 40), st.lists(st.text(_SHOWABLE, max_size=2))
)
def test_any_text_is_split_within_the_limit_and_reads_as_written(text, limit, headings):
    pieces = markup.split(text, limit)
    assert all(0 < len(piece.encode("utf-16-le")) // 2 <= limit for piece in pieces)
    assert "".join(visible(markup.as_html(piece, headings)) for piece in pieces) == text


class Transcriber(Loopback):
    """Hears in a voice note the words that its bytes spell."""

    def serve(self, request):
        request.respond(200, {"text": re.search(rb"<<(.*)>>", request.body)[1].decode()})


def test_voice_and_video_notes_are_written_out_as_entries_and_as_answers(
    bots, telegram, recorder, reviewer
):
    telegram.files = {"a": b"<<Taking the ferry, 70% sure>>", "b": b"<<It was cancelled>>"}
    with Transcriber() as server:
        bots.start(JOURNAL_TRANSCRIPTION_URL=server.url)
        recorder.send(voice={"file_id": "a"})
        assert recorder.sees().text == "Noted"
        recorder.sees("I heard: “Taking the ferry, 70% sure”")
        recorder.sees("Noted · 70%")
        reviewer.send("/review")
        reviewer.sees("Taking the ferry, 70% sure")
        reviewer.send(video_note={"file_id": "b"})
        reviewer.sees("next time?")
        reviewer.send("idk")
        reviewer.sees("Actual: It was cancelled")
