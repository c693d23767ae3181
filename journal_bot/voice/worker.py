"""The process that `local` starts: it prepares a model in a folder, loads one or listens with one.

It prints the words, or exits with 1 and prints a reason that is safe to log.
"""

import json
import os
import sys
from pathlib import Path

from journal_bot.errors import JournalError


def _work(task: str, model: str, path: Path) -> str:
    if task == "prepare":
        from journal_bot.voice.prepare import prepare

        prepare(model, path)
        return ""
    from journal_bot.voice.listen import listen, load

    if task == "load":
        load(path)
        return ""
    return listen(Path(model), path)


def main(task: str, model: str, path: str) -> int:
    # Both come before the heavy imports, which start threads and read the environment.
    if sys.platform != "win32":
        os.nice(10)
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # ONNX Runtime reports to Microsoft by default
    try:
        output, status = _work(task, model, Path(path)), 0
    except JournalError as error:
        output, status = str(error), 1
    except Exception as error:
        output, status = type(error).__name__, 1
    sys.stdout.buffer.write(output.encode())
    return status


if __name__ == "__main__":
    sys.exit(main(**json.load(sys.stdin)))
