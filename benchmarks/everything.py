"""Every feature through each interface, on journals of 100, 10,000 and 100,000 entries.

    uv run --extra mcp python -m benchmarks.everything

Each figure is the median of several tries on fresh text, in milliseconds, with no chat model.
"""

import argparse
import asyncio
import csv
import itertools
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from mcp import Client, StdioServerParameters

from benchmarks.recall_journals import read
from benchmarks.seeding import CARDS, fresh_text, seed
from tests.support import agents
from tests.support.diary import Diary
from tests.support.process import COMMAND, Installation, environment
from tests.support.telegram import Telegram

BASELINE = "Python importing sqlite-utils and pydantic-settings"
STREAMS = Path(__file__).parents[1] / "training" / "corpus" / "held-out" / "streams.jsonl"
TRIES, FEW_TRIES = 5, 3
_FORGETTABLE = itertools.cycle(range(1, 60))


class Stopwatch:
    def __init__(self):
        self.times = defaultdict(lambda: defaultdict(list))
        self.size = self.interface = None

    @contextmanager
    def timing(self, feature):
        start = time.perf_counter()
        yield
        self.note(feature, start)

    def note(self, feature, start):
        self.times[self.interface, feature][self.size].append((time.perf_counter() - start) * 1000)

    def report(self, sizes):
        """The last column is the largest size's time over that of the size before it."""
        print("| interface | feature | " + " | ".join(f"{n:,}" for n in sizes) + " | growth |")
        print("| --- | --- " + "| ---: " * (len(sizes) + 1) + "|")
        for (interface, feature), by_size in self.times.items():
            medians = [statistics.median(by_size[size]) for size in sizes]
            cells = " | ".join(f"{median:,.0f}" for median in medians)
            print(f"| {interface} | {feature} | {cells} | {medians[-1] / medians[-2:][0]:.1f}× |")


def converse(watch, say, tap, after_stats=lambda: None):
    """The same conversation in any chat. Each step waits for the words that end its reply."""

    def step(feature, act, *arguments):
        time.sleep(0.15)  # nobody types faster, and the last step's search gets to finish
        with watch.timing(feature):
            return act(*arguments)

    say("recorder", "/language en", "Language")
    say("recorder", "/recall xylophone", "fits that")
    for n in range(TRIES):
        step("record", say, "recorder", f"Decided to ask plumber {n} for a quote", "Noted")
        step("add to an entry", say, "recorder", "/note because he is nearby", "Added to")
        step("a question", say, "recorder", "what did i decide last month", "decision")
        step("`/recall`", say, "recorder", f"/recall {fresh_text()}", "")
        step("`/entries`", say, "recorder", "/entries", "Entries 1")
        step("`/cards`", say, "recorder", "/cards", "Cards 1")
        step("`/open`", say, "recorder", "/open", "Ready to review")
        step("`/review`", say, "reviewer", "/review", "?")
        step("answer", say, "reviewer", f"He came {n + 2} days late", "?")
        step("draft", say, "reviewer", "Trades overbook. Ask for a date in writing", "Action:")
        step("save, compare, digest", tap, "reviewer", "Save", "Done")
        step("`/patterns`", say, "recorder", "/patterns", "recur")
        say("recorder", f"Hiring painter {n} for the hall, 70% he is done by friday", "Noted")
        step("news", say, "recorder", f"painter {n} finished the hall three days late", "")
        say("recorder", "/undo", "Undone")
        say("recorder", "/undo", "Undone")
        step("help to decide", say, "recorder", f"cant decide whether to buy boat {n}", "undecided")
        step("think it through", tap, "recorder", "Think it through", "other option")
        say("recorder", "/undo", "Undone")
        step("a question on habits", say, "recorder", "what do i keep getting wrong", "recur")
        step("a summary", say, "recorder", "summarise last year", "decision")
        step("`/settings`", say, "recorder", "/settings", "Zone")
        say("recorder", f"Decided to buy hat {n}", "Noted")
        step("`/undo`", say, "recorder", "/undo", "Undone")
    for _ in range(TRIES):
        step("`/stats`", say, "recorder", "/stats", "decisions")
        after_stats()
    for _ in range(FEW_TRIES):
        step("`/report`", say, "recorder", "/report", "one page")
        step("`/export`", say, "recorder", "/export json", "restores it")
        step("`/export ics`", say, "recorder", "/export ics", "")
        say("recorder", f"/forget {next(_FORGETTABLE)}", "Forget #")
        step("`/forget`", tap, "recorder", "Forget it", "is forgotten")
        say("recorder", "/recall xylophone", "fits that")  # the index is rebuilt


def on_telegram(watch, home):
    with Telegram() as telegram:
        windows = {bot: telegram.chat(bot, 1001) for bot in ("recorder", "reviewer")}
        recorder = windows["recorder"]

        def say(bot, text, words):
            windows[bot].catch_up()
            windows[bot].send(text)
            return windows[bot].sees(words)

        def tap(bot, label, words):
            windows[bot].tap(label)
            return windows[bot].sees(words)

        def chart():
            with watch.timing("the chart after `/stats`"):
                recorder.sees("dashed line")

        with watch.timing("start to first acknowledgement"):
            home.start(**telegram.settings, JOURNAL_ALLOWED_USERS="1001")
            say("recorder", "Decided to start", "Noted")
        say("recorder", "/undo", "Undone")
        time.sleep(10)  # the day's backup, and loading the search
        for card in [card for card in CARDS if card["entry"].isascii()][: 4 * TRIES]:
            time.sleep(0.15)
            start = time.perf_counter()
            say("recorder", card["entry"], "")  # it may be read as news
            with suppress(AssertionError):  # half of them have no card to bring back
                telegram.until(lambda: "You learned" in recorder.messages[-1].text, 1)
                watch.note("record, to the reminder", start)
            say("recorder", "/undo", "Undone")
        converse(watch, say, tap, chart)
        for n in range(FEW_TRIES):
            rows = "".join(f'2020-01-0{n + 1},"Old decision {row}"\n' for row in range(100))
            telegram.files[f"table{n}"] = f"date,text\n{rows}".encode()
            with watch.timing("import 100 entries"):
                recorder.send(document={"file_id": f"table{n}", "file_name": "old.csv"})
                recorder.sees("Found 100")
                tap("recorder", "Import", "Imported 100")
        home.kill()


def in_the_terminal(watch, home):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "bufsize": 1}
    with subprocess.Popen([COMMAND, "chat"], env=environment(home.settings), **pipes) as chat:

        def say(_, text, words):
            print(text, file=chat.stdin)
            # Its echo first: what comes before that is the end of the last reply.
            next(line for line in chat.stdout if line.startswith("you"))
            next(line for line in chat.stdout if words in line)

        converse(watch, say, say)
        chat.communicate()


def on_the_command_line(watch, home, folder):
    baseline = [sys.executable, "-c", "import sqlite_utils, pydantic_settings"]
    for _ in range(3 * TRIES):
        with watch.timing(BASELINE):
            subprocess.run(baseline, check=True, capture_output=True)
        with watch.timing("`--help`"):
            home.command("--help")
        with watch.timing("`add`"):
            home.command("add", f"{fresh_text()}, 70% sure, check in 2 weeks")
        with watch.timing("`add`, with a year in its date"):
            home.command("add", f"{fresh_text()}, review on 15 March 2099")
    exported = folder / "export.json"
    for command in (
        ["recall", fresh_text()],
        ["list"],
        ["stats"],
        ["patterns"],
        ["report", "-o", folder / "report.html"],
        ["export", "-o", exported],
        ["export", "--format", "csv", "-o", folder / "export.csv"],
        ["export", "--format", "markdown", "-o", folder / "export.md"],
        ["backup"],
        ["doctor"],
        ["forget", "99", "--yes"],
    ):
        with watch.timing(f"`{' '.join(command[:3] if '--format' in command else command[:1])}`"):
            home.command(*command)
    backup = home.command("backup").stdout.strip()
    with watch.timing("`import`"):
        home.command("import", exported, JOURNAL_DATA_DIR=str(folder / "empty"))
    with watch.timing("`restore`"):
        home.command("restore", backup, JOURNAL_DATA_DIR=str(folder / "empty"))


def index_an_import(watch, home, folder):
    natural = [row["text"] for row in read(STREAMS) if row["kind"] == "decision"][:1000]
    with (folder / "new.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([["date", "text"], *(["2020-01-01", t] for t in natural)])
    home.command("recall", "warm up")
    home.command("import", folder / "new.csv")
    with watch.timing("the first `recall` after importing 1,000 entries"):
        home.command("recall", fresh_text())


def for_an_agent(watch, folder):
    """Its log has as many conversations as the journal has entries."""
    home = Installation(folder / "agent")
    with closing(Diary(home.data_dir)) as diary:
        support = agents.Support(diary)
        support.teach()
    asked = itertools.cycle([fresh_text() for _ in range(100)])
    said = itertools.cycle([agents.DENIAL, agents.THANKS, agents.THANKS])
    chats = (agents.chat(f"c{n}", next(asked), next(said)) for n in range(watch.size))
    log = agents.write(support.log, chats)
    with watch.timing("`learn`, on 100 questions that repeat"):
        home.command("learn", "support", log)
    try:
        client = agents.serve(home, support.key)
        for _ in range(3 * TRIES):
            with watch.timing("`POST /retrieval`"):
                client.post("/retrieval", json={"query": fresh_text()}).raise_for_status()
    finally:
        home.kill()


async def as_an_ai_tool(watch, home):
    server = StdioServerParameters(command=COMMAND, args=["mcp"], env=environment(home.settings))
    async with Client(server, read_timeout_seconds=600) as client:

        async def call(tool, **arguments):
            with watch.timing(f"`{tool}`"):
                result = await client.call_tool(tool, arguments)
            assert not result.is_error, result.content
            return result.structured_content

        await client.call_tool("recall_lessons", {"situation": "warm up"})
        for _ in range(TRIES):
            await call("recall_lessons", situation=fresh_text())
            id = (await call("record_decision", text=fresh_text()))["id"]
            await call("record_outcome", entry_id=id, happened="It took twice as long")
            await call("propose_card", entry_id=id, lesson="Estimates slip", action="Double them")
            await call("list_open")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--entries", type=int, nargs="+", default=[100, 10_000, 100_000])
    sizes, watch = parser.parse_args().entries, Stopwatch()
    for watch.size in sizes:
        with tempfile.TemporaryDirectory() as folder:
            home = Installation(Path(folder))
            seed(home.data_dir, watch.size)
            try:
                watch.interface = "Telegram"
                on_telegram(watch, home)
            finally:
                home.kill()
            watch.interface = "terminal chat"
            in_the_terminal(watch, home)
            watch.interface = "command"
            on_the_command_line(watch, home, Path(folder))
            index_an_import(watch, home, Path(folder))
            watch.interface = "MCP"
            asyncio.run(as_an_ai_tool(watch, home))
            watch.interface = "agent"
            for_an_agent(watch, Path(folder))
    watch.report(sizes)


if __name__ == "__main__":
    main()
