"""A simulated year of daily use by 20 people, on the real engine and search with a passed-in clock.

    uv run python -m benchmarks.year

Everyone writes a decision a day and answers their review. Linux only.
"""

import asyncio
import tempfile
from collections import Counter
from datetime import UTC, datetime, timedelta
from pathlib import Path

from benchmarks.recall_journals import resident_mb
from benchmarks.seeding import CARDS, fresh_text
from journal_bot.frontends.telegram.bots import Bots
from journal_bot.recall import embedder
from journal_bot.runtime import Engine
from journal_bot.settings import Settings
from journal_bot.store import Store
from journal_bot.store.messages import Incoming
from journal_bot.store.models import User

PEOPLE, WEEKS = 20, 52
ZONES = ("Asia/Shanghai", "Europe/Berlin", "America/New_York", "Australia/Sydney")


class Year:
    channel = Bots.channel

    def __init__(self, folder: Path) -> None:
        self.now = datetime(2027, 1, 4, 12, tzinfo=UTC)
        self.reviews, self.written = Counter(), 0
        self.store = Store(Settings(data_dir=folder, model=None), lambda: self.now)
        self.engine = Engine(self.store, self)
        self.people = [
            self.store.users.add(User(zone=ZONES[n % len(ZONES)], language="en")).id
            for n in range(PEOPLE)
        ]

    async def send(self, user, reply, job_id):
        if reply.text.startswith("Your week"):
            self.reviews[
                user.id, f"{self.now.astimezone(self.store.journal(user.id).zone):%G-%V}"
            ] += 1
        return [job_id]

    async def say(self, person: int, bot: str, text: str) -> None:
        self.written += len(text.encode())
        await self.engine.handle(person, Incoming(bot=bot, at=self.now, text=text))

    async def day(self) -> None:
        for person in self.people:
            await self.say(person, "recorder", f"Decided: {fresh_text()}")
        for _ in range(24):
            await self.engine.tick(self.people)
            await self.engine.queue.drained()
            while await self.answer_reviews():
                await self.engine.queue.drained()
            self.now += timedelta(hours=1)
        await self.engine.recall.catch_up(print)
        await self.engine.look_after()

    async def answer_reviews(self) -> bool:
        waiting = self.store.db.execute(
            "SELECT user_id, step, turn FROM reviews WHERE step != 'idle'"
        )
        for person, step, turn in (rows := waiting.fetchall()):
            card = CARDS[(person + turn) % len(CARDS)]
            answer = card["actual"] if turn % 2 else f"{card['lesson']}. {card['action']}"
            await self.say(person, "reviewer", "save" if step == "draft" else answer)
        return bool(rows)


def megabytes(*paths: Path) -> float:
    return sum(path.stat().st_size for path in paths if path.is_file()) / 2**20


async def main(folder: Path) -> None:
    year = Year(folder)
    embedder.prepare(year.store.settings, print)
    print("| week | memory | written | database | index | backups |\n" + "| ---: " * 6 + "|")
    for week in range(1, WEEKS + 1):
        for _ in range(7):
            await year.day()
        if week % 13 == 0 or week == 2:
            sizes = [resident_mb(), year.written / 2**20]
            sizes += [
                megabytes(*folder.glob(g)) for g in ("journal.db*", "index/**/*", "backups/**/*")
            ]
            print(
                f"| {week} | " + " | ".join(f"{size:.1f} MB" for size in sizes) + " |", flush=True
            )
    await year.engine.close()
    times = Counter(year.reviews.values())
    print(f"\nOf {PEOPLE * WEEKS:,} weekly reviews, {times[1]:,} were queued exactly once.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        asyncio.run(main(Path(temporary)))
