"""Every feature through each interface, on journals of 100, 10,000 and 100,000 entries.

    uv run --extra mcp python -m benchmarks.everything

Each figure is the median of several tries on fresh text, in milliseconds, with no chat model.
"""

import argparse
import asyncio
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import contextmanager
from pathlib import Path

from mcp import Client, StdioServerParameters

from benchmarks.seeding import fresh_text, seed
from tests.support.process import COMMAND, Installation, environment
from tests.support.telegram import Telegram

BASELINE = "Python importing sqlite-utils and pydantic-settings"
TRIES = 5


class Stopwatch:
    def __init__(self):
        self.times = defaultdict(lambda: defaultdict(list))
        self.size = self.interface = None

    @contextmanager
    def timing(self, feature):
        start = time.perf_counter()
        yield
        self.times[self.interface, feature][self.size].append((time.perf_counter() - start) * 1000)

    def report(self, sizes):
        print("| interface | feature | " + " | ".join(f"{size:,}" for size in sizes) + " |")
        print("| --- | --- " + "| ---: " * len(sizes) + "|")
        for (interface, feature), by_size in self.times.items():
            cells = (f"{statistics.median(by_size[size]):,.0f}" for size in sizes)
            print(f"| {interface} | {feature} | {' | '.join(cells)} |")


def converse(watch, say, tap):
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
        step("`/recall`", say, "recorder", f"/recall {fresh_text()}", "")
        step("`/entries`", say, "recorder", "/entries", "Entries 1")
        step("`/cards`", say, "recorder", "/cards", "Cards 1")
        step("`/open`", say, "recorder", "/open", "Ready to review")
        step("`/review`", say, "reviewer", "/review", "?")
        step("answer", say, "reviewer", f"He came {n + 2} days late", "next time?")
        step("draft", say, "reviewer", "Trades overbook. Ask for a date in writing", "Action:")
        step("save, compare, digest", tap, "reviewer", "Save", "Done")
        step("`/patterns`", say, "recorder", "/patterns", "recur")
        step("`/settings`", say, "recorder", "/settings", "Zone")
        say("recorder", f"Decided on hat {n}", "Noted")
        step("`/undo`", say, "recorder", "/undo", "Undone")
    step("`/stats`", say, "recorder", "/stats", "decisions")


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

        def file_after(act):
            seen = len(telegram.shown)
            act()
            ends = ("50 MB",)  # a file too large to send is refused, which also takes time
            telegram.until(
                lambda: any(
                    m.file or any(e in m.text for e in ends) for m in telegram.shown[seen:]
                ),
                600,
            )

        with watch.timing("start to first acknowledgement"):
            home.start(**telegram.settings, JOURNAL_ALLOWED_USERS="1001")
            say("recorder", "Decided to start", "Noted")
        say("recorder", "/undo", "Undone")
        time.sleep(10)  # the day's backup, and loading the search
        converse(watch, say, tap)
        time.sleep(5)
        for feature, command in (("chart", "/stats"), ("`/report`", "/report")):
            with watch.timing(feature):
                file_after(lambda command=command: recorder.send(command))
        with watch.timing("`/export`"):
            file_after(lambda: recorder.send("/export json"))
        say("recorder", "/forget 7", "Forget #7")
        with watch.timing("`/forget`"):
            tap("recorder", "Forget it", "is forgotten")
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
    exported = folder / "export.json"
    for command in (
        ["recall", fresh_text()],
        ["list"],
        ["stats"],
        ["patterns"],
        ["report", "-o", folder / "report.html"],
        ["export", "-o", exported],
        ["backup"],
        ["doctor"],
        ["forget", "8", "--yes"],
    ):
        with watch.timing(f"`{command[0]}`"):
            home.command(*command)
    with watch.timing("`import`"):
        home.command("import", exported, JOURNAL_DATA_DIR=str(folder / "empty"))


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
            watch.interface = "MCP"
            asyncio.run(as_an_ai_tool(watch, home))
    watch.report(sizes)


if __name__ == "__main__":
    main()
