"""What is left on disk after forgetting, or after a kill."""

import json
import subprocess
import sys

from journal_bot.settings import Settings
from journal_bot.store import snapshots
from tests.support.process import environment

SECRET = "Lent Quillon my savings, expect them back"

SECRET_ZH = "决定把积蓄借给欧阳澈，预期他会还"


def holders(data_dir, *words):
    """The files that hold any of the words: as they are, in lower case, or escaped for JSON."""
    forms = {form.encode() for w in words for form in (w, w.lower(), json.dumps(w)[1:-1])}
    files = (path for path in data_dir.rglob("*") if path.is_file())
    return sorted(path.name for path in files if any(map(path.read_bytes().__contains__, forms)))


def texts_in(snapshot):
    with snapshots.open_to_read(snapshot) as db:
        return [text for (text,) in db.execute("SELECT text FROM entries ORDER BY id")]


# Runs a command on copy after copy of a data directory, killing it a few lines later each time.
KILLER = """
import itertools, os, shutil, signal, sys
import journal_bot.chat.commands.forget
from journal_bot.frontends.cli import main

original, copies, *sys.argv[1:] = sys.argv[1:]
seen = set()

def trace(frame, event, _):
    if any(name in frame.f_code.co_filename for name in ("/backup/", "/forget/", "/snapshots.py")):
        seen.add((frame.f_code.co_filename, frame.f_lineno))
        if len(seen) >= last_line:
            os.kill(os.getpid(), signal.SIGKILL)
        return trace

for last_line in itertools.count(1, 5):
    os.environ["JOURNAL_DATA_DIR"] = shutil.copytree(original, f"{copies}/{last_line}")
    if os.fork() == 0:
        sys.settrace(trace)
        main()
    if not os.WIFSIGNALED(status := os.wait()[1]):
        sys.exit(os.waitstatus_to_exitcode(status))
"""


def killed_all_along(data_dir, *command):
    copies = data_dir.with_name("killed")
    arguments = [sys.executable, "-c", KILLER, data_dir, copies, *command]
    subprocess.run(arguments, env=environment({"JOURNAL_TIMEZONE": "UTC"}), check=True)
    found = [Settings(data_dir=copy, timezone="UTC") for copy in copies.iterdir()]
    assert len(found) > 15
    return found
