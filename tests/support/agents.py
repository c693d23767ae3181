"""An agent named support, and logs for it."""

import json
import socket
import time
from contextlib import suppress

import httpx

from journal_bot.agents import accounts, learn

REFUNDS = [
    "My refund has not arrived",
    "Where is my refund? It has been two weeks",
    "I am still waiting for my refund",
]
PASSWORD = "How do I reset my password?"
DENIAL, THANKS = "That's wrong, and it is not what I asked", "Great, thank you!"
WHEN, DO = "a refund has not arrived", "look up the order and give the date it was sent"


def chat(id, question, reaction=DENIAL, answer="Refunds are instant.", **more):
    said = [("user", question), ("assistant", answer), ("user", reaction)]
    return {"id": id, "messages": [{"role": r, "content": c} for r, c in said if c], **more}


def refunds(prefix="r", reaction=DENIAL):
    return [chat(f"{prefix}{n}", question, reaction) for n, question in enumerate(REFUNDS)]


def write(path, records):
    path.parent.mkdir(exist_ok=True)
    path.write_text("".join(json.dumps(record) + "\n" for record in records), encoding="utf-8")
    return path


class Support:
    def __init__(self, diary, name="support"):
        self.diary, self.name = diary, name
        self.log = diary.settings.data_dir.parent / "logs" / f"{name}.jsonl"
        with diary.store.transaction():
            self.key = accounts.add(diary.store, name)

    @property
    def journal(self):
        return accounts.named(self.diary.store, self.name)

    def learn(self, records):
        with learn.begin(self.journal, write(self.log, records)) as run:
            run.score(remember=True)
            run.draw_lessons()
            return run.summary

    def teach(self, records=None):
        """One approved lesson on refunds. Returns its id."""
        self.learn(records or refunds())
        self.diary.answer("/review")
        self.diary.answer(f"When {WHEN}, {DO}")
        self.diary.tap("Save")
        return self.journal.cards.last(state="saved").id


def serve(home, key):
    """Start `run` with HTTP on a free port. Returns a client for it."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    home.start(JOURNAL_HTTP_PORT=str(port))
    headers = {"Authorization": f"Bearer {key}"}
    client = httpx.Client(base_url=f"http://127.0.0.1:{port}", headers=headers, timeout=120)
    while home.process.poll() is None:
        with suppress(httpx.ConnectError):
            assert client.post("/retrieval").json() == {"records": []}  # as Dify probes
            return client
        time.sleep(0.1)
    raise AssertionError("".join(home.output))
