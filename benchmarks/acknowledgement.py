"""Time to the acknowledgement beside a bare python-telegram-bot echo bot, on a loopback Bot API.

    uv run python -m benchmarks.acknowledgement

The bots take turns, so that both meet the same machine. Linux only.
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

from benchmarks.seeding import fresh_text, seed
from tests.support.model import ScriptedModel
from tests.support.process import Installation
from tests.support.telegram import TOKENS, Telegram

USERS = range(1001, 1201)
ROUNDS, MESSAGES = 5, 20
# Seconds between one acknowledgement and the next message.
PACES = {"back to back": 0, "100 ms apart": 0.1}

ECHO_BOT = """
import sys
from telegram.ext import Application, MessageHandler, filters

async def echo(update, context):
    await update.message.reply_text(update.message.text)

application = Application.builder().token(sys.argv[1]).base_url(sys.argv[2]).build()
application.add_handler(MessageHandler(filters.TEXT, echo))
application.run_polling()
"""


def milliseconds_to_acknowledge(telegram: Telegram, echo: bool) -> float:
    seen, text = len(telegram.shown), fresh_text().rstrip("?？")
    start = time.perf_counter()
    telegram.chat("recorder", USERS[0]).send(text)
    replies = telegram.until(
        lambda: [
            m for m in telegram.shown[seen:] if echo or {"Undo", "It's a decision"} & {*m.buttons}
        ]
    )
    return (replies[0].at - start) * 1000


def all_at_once(telegram: Telegram) -> float:
    """Seconds until the last of 200 users has a reply."""
    seen, start = len(telegram.shown), time.perf_counter()
    for user in USERS:
        telegram.chat("recorder", user).send(f"Took the early train ({user})")
    telegram.until(lambda: len({message.user for message in telegram.shown[seen:]}) == len(USERS))
    return time.perf_counter() - start


def idle_share_of_a_core(pid: int, seconds: int = 60) -> float:
    def used() -> float:
        fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    before = used()
    time.sleep(seconds)
    return (used() - before) / seconds


def start_ours(stack: ExitStack, cards: int, **settings: str) -> tuple[Telegram, Installation]:
    telegram = stack.enter_context(Telegram())
    ours = Installation(Path(stack.enter_context(tempfile.TemporaryDirectory())), **settings)
    seed(ours.data_dir, cards, card_share=1)
    ours.start(**telegram.settings, JOURNAL_ALLOWED_USERS=",".join(map(str, USERS)))
    stack.callback(ours.kill)
    window = telegram.chat("recorder", USERS[0])
    window.send("/language en")
    window.send("/recall xylophone")
    window.sees("fits that")
    return telegram, ours


def main() -> None:
    with ExitStack() as stack:
        model = stack.enter_context(ScriptedModel())
        model.script["judge"] = [lambda request: (time.sleep(5), request.respond(503, {}))] * 9999
        echo = stack.enter_context(Telegram())
        echo_bot = subprocess.Popen(
            [sys.executable, "-c", ECHO_BOT, TOKENS["recorder"], f"{echo.url}/bot"]
        )
        stack.callback(echo_bot.kill)
        plain, plain_process = start_ours(stack, 10_000)
        bots = {
            "echo bot": echo,
            "10,000 cards": plain,
            "10,000 cards, a model that takes 5 s": start_ours(stack, 10_000, **model.settings)[0],
        }
        time.sleep(5)
        print("| bot | " + " | ".join(f"{pace} | ratio" for pace in PACES) + " |")
        print("| --- " * (1 + 2 * len(PACES)) + "|")
        times = {(name, pace): [] for name in bots for pace in PACES}
        for _ in range(ROUNDS):
            for (name, pace), taken in times.items():
                for _ in range(MESSAGES):
                    taken.append(milliseconds_to_acknowledge(bots[name], echo=bots[name] is echo))
                    time.sleep(PACES[pace])
                time.sleep(2)  # its searches finish before the next bot's turn
        medians = {key: statistics.median(taken) for key, taken in times.items()}
        for name in bots:
            ratios = {pace: medians[name, pace] / medians["echo bot", pace] for pace in PACES}
            cells = [f"{medians[name, pace]:.1f} ms | {ratios[pace]:.1f}×" for pace in PACES]
            print(f"| {name} | {' | '.join(cells)} |", flush=True)
        print(
            f"\n200 users at once: {all_at_once(plain):.2f} s (echo bot: {all_at_once(echo):.2f} s)"
        )
        time.sleep(30)
        print(
            f"Idle with 200 users: {idle_share_of_a_core(plain_process.process.pid):.2%} of a core"
        )


if __name__ == "__main__":
    main()
