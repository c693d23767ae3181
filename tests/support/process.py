"""The installed command, as a real process."""

import json
import os
import subprocess
import sys
import threading
from pathlib import Path

COMMAND = str(Path(sys.executable).with_name("journal-bot"))


def environment(settings):
    ours = ("JOURNAL_", "OPENAI_")
    return {k: v for k, v in os.environ.items() if not k.startswith(ours)} | settings


class Installation:
    """One data directory and its settings."""

    def __init__(self, folder, **settings):
        self.data_dir = folder / "data"
        self.settings = {
            "JOURNAL_DATA_DIR": str(self.data_dir),
            "XDG_CONFIG_HOME": str(folder / "config"),
            "JOURNAL_TIMEZONE": "UTC",
            **settings,
        }
        self.process = None
        self.output = []

    def command(self, *arguments, input="", check=True, **settings):
        done = subprocess.run(
            [COMMAND, *map(str, arguments)],
            env=environment(self.settings | settings),
            input=input,
            capture_output=True,
            encoding="utf-8",
            timeout=300,
        )
        assert "Traceback" not in done.stderr, done.stderr
        assert not check or done.returncode == 0, done.stderr
        return done

    def json(self, *arguments):
        return json.loads(self.command(*arguments, "--json").stdout)

    def texts(self):
        return [entry["text"] for entry in self.json("list")]

    def start(self, **settings):
        self.process = subprocess.Popen(
            [COMMAND, "run"],
            env=environment(self.settings | settings),
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )
        self._reader = threading.Thread(target=self._read, args=[self.process], daemon=True)
        self._reader.start()

    def _read(self, process):
        with process.stdout:
            for line in process.stdout:
                self.output.append(line)

    def kill(self):
        if self.process:
            self.process.kill()
            self.wait()

    def wait(self):
        status = self.process.wait(30)
        self._reader.join(5)
        return status
