"""Each kind of file that people bring, as its source writes it and as they save it again."""

import json
import shutil
import zipfile
from contextlib import closing
from dataclasses import replace
from datetime import UTC, date, datetime
from pathlib import Path

import pytest

from journal_bot.errors import JournalError
from journal_bot.journal import entries
from journal_bot.settings import Settings
from journal_bot.store import Store
from journal_bot.store.models import MAX_ENTRY_LENGTH
from journal_bot.transfer.source import IN_CHAT
from tests.support.importing import import_file

FIXTURES = Path(__file__).parents[1] / "fixtures" / "imports"
NOW = datetime(2027, 1, 4, 10, tzinfo=UTC)


@pytest.fixture
def store(tmp_path):
    settings = Settings(data_dir=tmp_path / "data", timezone="Asia/Shanghai")
    with closing(Store(settings, lambda: NOW)) as store:
        yield store


@pytest.fixture
def bring(store, tmp_path):
    """Imports a fixture, or a file with the given content."""

    def bring(name, content=None, **options):
        path = FIXTURES / name
        if content is not None:
            path = tmp_path / name
            text = content if isinstance(content, str | bytes) else json.dumps(content)
            path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return import_file(store, path, **options)

    return bring


def kept(store):
    return list(store.journal().entries.oldest_first())


def dated(store):
    return [(f"{entry.written_at:%Y-%m-%d %H:%M}", entry.text) for entry in kept(store)]


def fixture(name):
    return (FIXTURES / name).read_text("utf-8")


@pytest.mark.parametrize("name", sorted(path.name for path in FIXTURES.iterdir()))
def test_importing_twice_adds_nothing_even_after_a_change_of_zone(store, bring, name):
    first = bring(name)
    store.journal().update_user(zone="America/Lima")
    again = bring(name)
    assert first.entries == len(kept(store)) == again.skipped["present"] > 0
    assert not again.adds_anything


def test_cards_arrive_saved_and_out_of_the_review(store, bring):
    bring("cards.jsonl")
    mover = kept(store)[0]
    card = store.journal().cards.get(mover.id)
    assert (mover.status, mover.source, mover.tags) == ("done", "import", ["home"])
    assert card.reminds and card.lesson == "A phone quote isn't a price"


def test_cards_with_no_date_are_known_by_their_words(store, bring):
    lines = '{"entry": "Hired fast", "lesson": "A"}\n{"entry": "Hired fast", "lesson": "B"}\n'
    assert bring("cards.jsonl", lines).cards == 2
    store.clock = lambda: NOW.replace(month=2)
    assert not bring("cards.jsonl", lines).adds_anything


def test_telegram_keeps_styled_text_and_does_not_score_a_forwarded_forecast(store, bring):
    summary = bring("telegram.json")
    assert dated(store) == [
        ("2024-03-05 17:15", "Took the cheaper mover (https://example.com/quote) #home"),
        ("2024-03-25 20:00", "90% sure the rent stays the same"),
        ("2024-04-02 20:00", "决定不续租\n通勤太远"),
    ]
    assert (kept(store)[1].origin, kept(store)[1].forecast) == ("Landlord", None)
    assert summary.skipped == {"present": 0, "service": 1, "media": 1}


def chat(name, kind, *senders):
    messages = [
        {"id": n, "date": f"2024-05-0{n}T10:00:00", "from": who, "from_id": f"user{len(who)}"}
        | {"text": f"{who} in {name}"}
        for n, who in enumerate(senders, 1)
    ]
    return {"name": name, "type": kind, "id": len(name), "messages": messages}


def test_a_whole_account_gives_saved_messages_unless_told_otherwise(store, bring):
    others = [chat("Ann", "personal_chat", "Ann", "Me"), chat("Club", "private_group", "Ann", "Me")]
    account = {"chats": {"list": [*others, json.loads(fixture("telegram.json"))]}}
    assert bring("result.json", account).skipped["chats"] == 4
    assert bring("result.json", account, chat="ann").skipped["others"] == 1
    with pytest.raises(JournalError, match="--author one of: 'Ann', 'Me'"):
        bring("result.json", account, chat="Club")
    club = chat("Club", "private_group", "Ann", "Ann", "Me")
    bring("result.json", club, author="Me")
    assert [entry.text for entry in kept(store)[3:]] == ["Me in Ann", "Me in Club"]


@pytest.mark.parametrize("kind", ["personal_chat", "bot_chat"])
def test_a_chat_where_only_the_other_one_wrote_has_nothing_of_the_users(bring, kind):
    summary = bring("result.json", chat("Ann", kind, "Ann"))
    assert (summary.entries, summary.skipped["others"]) == (0, 1)


def test_a_group_with_one_writer_says_who_was_taken_for_the_user(bring):
    summary = bring("result.json", chat("Notes", "private_group", "Me"))
    assert (summary.entries, summary.remarks[0].values) == (1, {"name": "Me"})


def test_jrnl_text_and_json_are_the_same_journal(store, bring):
    bring("jrnl.txt")
    assert [when for when, _ in dated(store)][:2] == ["2024-03-05 09:15", "2024-03-25 21:05"]
    first, second, _ = kept(store)
    assert first.text.endswith("[1] a footnote, not an entry\n[10:30] nor is this")
    assert (first.tags, second.text) == (["home"], "决定不续租")
    assert not bring("jrnl.json").adds_anything


@pytest.mark.parametrize(
    "pasted",
    ["[25/02/2024, 09:12:44] Ana: Friday?", "\n[25/02/2024 09:12] Hi", "[2024-02-25 09:12:44] 500"],
)
def test_a_pasted_stamp_in_another_format_starts_no_entry(store, bring, pasted):
    summary = bring("j.txt", f"[2024-03-10 19:47] Hired Ana\n{pasted}\n\n[2024-03-11 8:00:05] Paid")
    assert [entry.text for entry in kept(store)] == [f"Hired Ana\n{pasted}", "Paid"]
    assert summary.skipped["pasted"] == 1


def test_an_at_sign_in_code_is_no_jrnl_tag(store, bring):
    body = "```\n@cache\n```\nAsk ana@example.com @Work"
    entry = {"date": "2024-03-05", "title": "Cached it", "body": body, "tags": ["@cache", "@work"]}
    bring("jrnl.json", {"entries": [entry]})
    assert kept(store)[0].tags == ["work"]


def test_old_jrnl_has_no_brackets(store, bring):
    bring("journal.txt", "2013-06-10 15:40 Sold the car.\nNo regrets.\n\n2013-06-11 08:00 Biked\n")
    assert dated(store) == [
        ("2013-06-10 15:40", "Sold the car.\nNo regrets."),
        ("2013-06-11 08:00", "Biked"),
    ]


def test_day_one_is_unescaped_and_dated_where_it_was_written(store, bring, tmp_path):
    with zipfile.ZipFile(tmp_path / "export.zip", "w") as archive:
        archive.write(FIXTURES / "day-one.json", "Export/Journal.json")
        archive.writestr("Export/photos/b7.jpeg", b"picture")
        archive.writestr("__MACOSX/._Journal.json", b"\0")
    assert bring(tmp_path / "export.zip").skipped == {"present": 0, "media": 1, "empty": 1}
    assert dated(store) == [
        ("2024-03-05 07:30", "Took the cheaper mover. (They were free on Friday!)"),
        ("2024-03-25 12:00", "决定不续租"),
    ]
    assert kept(store)[0].tags == ["big-moves"]


def test_daily_notes_leave_out_the_template_zipped_or_not(store, bring, tmp_path):
    assert bring("notes").skipped == {"present": 0, "template": 1, "undated": 1}
    assert dated(store) == [
        ("2024-03-05 00:00", "## Decisions\n- Took the cheaper mover"),
        ("2024-03-25 00:00", "lease\n决定不续租"),
    ]
    assert kept(store)[0].tags == ["home"]
    zipped = shutil.make_archive(tmp_path / "vault", "zip", FIXTURES, "notes")
    assert bring(zipped).skipped["present"] == 2


def test_fatebook_scores_the_users_own_first_forecast(store, bring):
    bring("fatebook.csv")
    assert [(e.forecast, e.confidence, e.due_on, e.outcome, e.status) for e in kept(store)] == [
        (0.7, 0.9, date(2024, 6, 1), "no", "parked"),
        (0.85, 0.85, date(2024, 10, 15), "yes", "parked"),
        (0.25, 0.25, date(2024, 12, 31), "unclear", "parked"),
        (0.5, 0.5, date(2060, 1, 20), None, "open"),
    ]
    resolved = fixture("fatebook.csv").replace("2060-01-20 00:00:0,", "2060-01-20 00:00:0,NO")
    later = bring("later.csv", resolved)
    assert (later.entries, later.outcomes, kept(store)[3].outcome) == (0, 1, "no")


def test_fatebook_comments_are_kept_and_do_not_change_the_forecast(store, bring):
    bring("f.csv", fixture("fatebook.csv").replace(",false,,work", ",false,Me: now 10% sure,work"))
    first = kept(store)[0]
    assert first.text.endswith("both small\n\nMe: now 10% sure")
    assert (first.forecast, first.confidence) == (0.7, 0.9)


@pytest.mark.parametrize(
    "content",
    [
        "full_date,date,time,note\n2024-04-09,April 9,7:15 pm,Quit\n",
        "id,price,ts,text\n45001,52000,1712661300,Quit\n",
        "date,time,text\nTuesday,1712661300000,Quit\n",
        "timestamp,time,text\n1712661300,19:15,Quit\n",
        "date,time,text\n2024-04-09 00:00:00,19:15,Quit\n",
        "date,time,text\n45391,19:15,Quit\n",
        "date,time,text\n45391,0.802083333,Quit\n",
        "date,time,text\n2024-04-09,19:15-20:00,Quit\n",
        "日期,内容\n2024年4月9日 19时15分,Quit\n",
        "日期,时间,内容\n2024/4/9,晚上7点15分,Quit\n",
        "日期,内容\n2024/4/9 下午 7:15:00,Quit\n",
        "date\ttext\n2024-04-09 19:15\tQuit\n".encode("utf-16"),
    ],
)
def test_the_date_column_is_the_one_that_holds_dates(store, bring, content):
    bring("table.csv", content)
    assert dated(store) == [("2024-04-09 19:15", "Quit")]


@pytest.mark.parametrize(
    "content",
    [
        "\ufeffDate;Text\r\n05.03.2024;one\r\n25.03.2024;two\r\n;\r\n",
        "My decisions\n\nEntry\tDate (local)\none\t3/5/24\ntwo\t3/25/24\n",
        "sep=;\n日期;内容\n2024年3月5日 星期二;one\n2024/3/25;two",
        "2024-03-05, one\n2024-03-25, two\n",
        'Wann,Was\n"March 5, 2024",one\n25-Mar-2024,two\n',
        "Datum;Text\nDienstag, 5. März 2024;one\n25. März 2024;two\n",
        "Fecha;Texto\nmar, 5 de marzo de 2024;one\n25 de marzo de 2024;two\n",
        "date;text\nmar. 5 mars 2024;one\n25 марта 2024 г.;two\n",
        "date,text\n45356,one\n1711296000,two\n",
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(store, bring, content):
    bring("table.csv", content)
    assert dated(store) == [("2024-03-05 00:00", "one"), ("2024-03-25 00:00", "two")]


@pytest.mark.parametrize(
    ("name", "content"),
    [("t.csv", "date,text\n01/02/2024,Quit\n"), ("j.txt", "[01/02/2024 09:00] Quit\n")],
)
def test_day_or_month_first_is_never_guessed(store, bring, name, content):
    with pytest.raises(JournalError, match=r"1 February 2024 or 2 January 2024.*--date-order dmy"):
        bring(name, content)
    bring(name, content, date_order="mdy")
    assert kept(store)[0].decided_on == date(2024, 1, 2)


def test_a_span_in_the_time_column_is_no_offset(store, bring):
    bring("t.csv", "date,time,text\n2024-03-25,9:30-10:30,a\n2024-03-26,09:30:00-05:00,b\n")
    times = [entry.written_at.isoformat() for entry in kept(store)]
    assert times == ["2024-03-25T09:30:00+08:00", "2024-03-26T09:30:00-05:00"]


def test_another_encoding_has_to_be_named(store, bring):
    content = "日期,内容\n2024-03-25,决定不续租\n".encode("gb18030")
    with pytest.raises(JournalError, match="--encoding"):
        bring("t.csv", content)
    bring("t.csv", content, encoding="gb18030")
    assert kept(store)[0].text == "决定不续租"


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("t.csv", "date,text\n2024-03-05,fine\nMarch 5,no year\n", "Line 3: 'March 5' is not"),
        ("t.csv", "date,text\n2024-03-05,fine\n30. Februar 2024,x\n", "Line 3: '30. Februar"),
        ("t.csv", "date,text\n2024-03-05,fine\n5 Jahre 2024,x\n", "Line 3: '5 Jahre"),
        ("t.csv", "date,text\n2024-03-05,fine\n2024-13-05,x\n", "Line 3: '2024-13-05' is not"),
        ("t.csv", "date,text\n25/03/2024,a\n03/25/2024,b\n", "Line 3.*in the order dmy"),
        ("t.csv", "date,text\n2024-03-05,fine\n,undated\n", "Line 3 has a text but no date"),
        ("t.csv", 'date,text\n2024-03-05,"open\n2024-03-06,b\n', "Line 2 has a quotation mark"),
        ("t.csv", "2024-03-05,a, b\n2024-03-06,c\n", "Line 1 has more cells"),
        ("t.csv", "date,text\n2024-03-05,a\n2024-03-06 晚上12点,b\n", "Line 3: .* is not"),
        ("t.csv", "item,price\nsofa,400\n", 'columns "date" and "text"'),
        ("j.txt", "[2024-03-05 09:00] a\n\n[2024-02-30 09:00] b\n", "Line 3"),
        ("c.jsonl", '{"entry": "fine"}\n{"entry": "a", "lesson": []}\n', "Line 2: lesson"),
        ("r.json", '{"messages": [{"date": "2024-', "broken at line 1"),
        ("e.zip", "PK", "damaged"),
    ],
)
def test_a_fault_is_named_and_nothing_is_imported(store, bring, name, content, message):
    with pytest.raises(JournalError, match=message):
        bring(name, content)
    assert kept(store) == []


@pytest.mark.parametrize(
    ("chosen", "written", "language"),
    [(None, None, "zh"), (None, "ok", "zh"), (None, "Sold the old car", "en"), ("en", None, "en")],
)
def test_only_a_journal_with_no_language_takes_that_of_an_import(
    store, bring, chosen, written, language
):
    store.journal().update_user(language=chosen)
    if written:
        entries.record(store.journal(), written, NOW)
    bring("t.csv", "2024-03-05,决定不续租，搬去公司附近\n2024-03-06,把旧车卖掉了\n")
    assert store.journal().language == language


def test_twins_are_both_kept_and_a_longer_export_adds_only_what_is_new(store, bring):
    twins = "date,text\n2024-03-05,Said no\n2024-03-05,Said no\n"
    assert bring("t.csv", twins).entries == 2
    assert bring("t.csv", twins + "2024-03-05,Said no\n2024-03-06,Said yes\n").entries == 2
    assert len(kept(store)) == 4


def test_only_this_weeks_entries_and_those_not_yet_due_wait_for_review(store, bring):
    rows = [
        "2026-03-01,Took the job. Check in 2 weeks",
        "2026-12-01,Bought the flat. Check in 3 months",
        "2026-12-20,Sold the car",
        "2027-01-02,Joined the gym",
    ]
    bring("t.csv", "\n".join(rows))
    assert [entry.status for entry in kept(store)] == ["parked", "open", "parked", "open"]


def test_an_overlong_entry_is_kept_whole_in_parts(store, bring):
    text = "A long day of thinking it over. " * 4000 + "Done."
    summary = bring("t.csv", f"date,text\n2024-03-05,{text}\n")
    assert "".join(entry.text for entry in kept(store)) == text
    assert max(len(entry.text) for entry in kept(store)) <= MAX_ENTRY_LENGTH
    assert "kept whole" in summary.remarks[0].en


def test_what_is_too_large_is_refused_unread(store, bring, tmp_path):
    with (tmp_path / "huge.json").open("wb") as sparse:
        sparse.truncate(501_000_000)
    with pytest.raises(JournalError, match=r"501 MB.*up to 500 MB"):
        bring(tmp_path / "huge.json")

    with zipfile.ZipFile(tmp_path / "small.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("Journal.json", " " * 3_000_000)
    with pytest.raises(JournalError, match=r"3 MB.*up to 2 MB"):
        import_file(store, tmp_path / "small.zip", limits=replace(IN_CHAT, text_bytes=2_000_000))

    with pytest.raises(JournalError, match="up to 3 entries"):
        bring("plain.csv", limits=replace(IN_CHAT, entries=3))


@pytest.mark.parametrize(
    ("name", "piece"),
    [("a.json", "[],"), ("a.json", '{"":'), ("a.csv", ";"), ("a.jsonl", "{}\n"), ("a.md", "\n")],
)
def test_what_would_parse_into_something_huge_is_refused_unparsed(bring, tmp_path, name, piece):
    with zipfile.ZipFile(tmp_path / "small.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, "[" + piece * IN_CHAT.values)
    with pytest.raises(JournalError, match="over 4,000,000 values"):
        bring(tmp_path / "small.zip", limits=IN_CHAT)


def test_the_journal_can_be_written_to_while_a_file_is_read(store):
    def while_reading(found):
        with closing(Store(store.settings)) as bots:
            bots.db.execute("PRAGMA busy_timeout = 0")
            import_file(bots, FIXTURES / "plain.csv")
        return found

    summary = import_file(store, FIXTURES / "plain.csv", progress=while_reading)
    assert (summary.entries, len(kept(store))) == (0, 4)


def test_the_command_has_a_dry_run_and_its_cards_can_be_recalled(home):
    assert (
        "Found 2 new entries"
        in home.command("import", FIXTURES / "cards.jsonl", "--dry-run").stdout
    )
    assert home.texts() == []
    assert "Imported 2 entries" in home.command("import", FIXTURES / "cards.jsonl").stdout
    [best, *_] = home.json("recall", "hiring a moving company")["results"]
    assert best["card"]["lesson"] == "A phone quote isn't a price"
