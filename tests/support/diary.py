"""Both conversations on the real engine, store and search, with a clock that a test can move."""

import asyncio
from collections import Counter
from datetime import UTC, datetime, timedelta

from journal_bot.frontends.telegram.bots import Bots
from journal_bot.runtime import Engine
from journal_bot.settings import Settings
from journal_bot.store import OWNER, Store
from journal_bot.store.messages import Incoming

MONDAY = datetime(2027, 1, 4, 10, tzinfo=UTC)


class Diary:
    """Each action returns the text of all the replies that it led to."""

    channel = Bots.channel

    def __init__(self, data_dir, **settings):
        self.now = MONDAY
        self.settings = Settings(data_dir=data_dir, **{"timezone": "UTC", **settings})
        self.shown = []  # (user, message id, reply)
        self.typing_shown = 0
        self.last_sent = None
        self._last_id = Counter()
        self._runner = asyncio.Runner()
        self._start()

    def _start(self):
        self.store = Store(self.settings, lambda: self.now)
        self.engine = Engine(self.store, self)

    def _stop(self):
        self._runner.run(self.engine.close())
        self.store.close()

    def restart(self):
        self._stop()
        self._start()

    def close(self):
        self._stop()
        self._runner.close()

    @property
    def journal(self):
        return self.store.journal(OWNER)

    @property
    def last(self):
        return self.shown[-1][2]

    @property
    def last_id(self):
        return self.shown[-1][1]

    @property
    def labels(self):
        return [button.label for row in self.last.buttons for button in row]

    def write(self, *texts, **more):
        """To the recorder. Several texts arrive together, before any reply has gone out."""
        return self._say("recorder", texts, **more)

    def answer(self, *texts, **more):
        return self._say("reviewer", texts, **more)

    def tap(self, label, user=OWNER, times=1):
        id, reply, button = next(
            (id, reply, button)
            for to, id, reply in reversed(self.shown)
            for row in reply.buttons
            for button in row
            if to == user and button.label.startswith(label)
        )
        return self.press(reply.bot, button.data, id, user, times)

    def press(self, bot, data, message_id=None, user=OWNER, times=1):
        tap = Incoming(bot=bot, at=self.now, button=data, message_id=message_id)
        return self._run(user, [tap] * times)

    def wait(self, **span):
        self.now += timedelta(**span)
        return self._run(OWNER, [], tick=True)

    def wait_until(self, iso):
        return self.wait(seconds=(datetime.fromisoformat(iso) - self.now).total_seconds())

    def catch_up(self):
        self._runner.run(self.engine.recall.catch_up(print))

    def recall(self, query):
        return self._runner.run(self.engine.recall.as_json(self.journal, query))

    def keep_card(self, entry, result, lesson):
        """One entry through a guided review. Returns what follows Save."""
        self.write(entry)
        self.answer("/review")
        self.answer(result)
        self.answer(lesson)
        return self.tap("保存" if self.journal.language == "zh" else "Save")

    def _say(self, bot, texts, user=OWNER, **more):
        messages = [
            Incoming(
                **{"bot": bot, "at": self.now, "text": text, **self._number(bot, user), **more}
            )
            for text in texts
        ]
        self.last_sent = messages[-1].message_id
        return self._run(user, messages)

    def _number(self, bot, user):
        self._last_id[bot, user] += 1
        return {"message_id": self._last_id[bot, user], "follows": self._last_id[bot, user] - 1}

    def _run(self, user, messages, tick=False):
        async def turn():
            await self.engine.handle(user, *messages)
            with self.engine.receiving():  # whatever a test has put in the inbox
                pass
            if tick:
                await self.engine.tick([user.id for user in self.store.users.where()])
            await self.engine.drained()

        before = len(self.shown)
        self._runner.run(turn())
        said = "\n".join(reply.text for _, _, reply in self.shown[before:])
        assert "went wrong on my side" not in said and "出了点问题" not in said, said
        return said

    async def send(self, user, reply, job_id):
        id = reply.replaces or self._number(reply.bot, user.id)["message_id"]
        self.shown.append((user.id, id, reply))
        return [] if reply.replaces else [id]

    async def show_typing(self, user, bot):
        self.typing_shown += 1

    async def download(self, bot, file_id):
        return file_id.encode()
