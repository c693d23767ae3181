"""`journal-bot doctor`: the order of the checks, and those of the settings and what they name."""

import asyncio
import io
import os
import shlex
from collections.abc import Iterable, Iterator
from contextlib import closing
from difflib import get_close_matches

from dotenv.parser import parse_stream

from journal_bot import encoder, voice
from journal_bot.encoder import download
from journal_bot.errors import JournalError
from journal_bot.frontends.cli import journal_checks, probes
from journal_bot.frontends.cli import settings_file as file
from journal_bot.frontends.cli.findings import Finding, note, ok, problem
from journal_bot.frontends.telegram.bots import BOTS, token_setting
from journal_bot.frontends.terminal.console import progress, show
from journal_bot.llm.deadlines import DEADLINES
from journal_bot.llm.server import ServerError
from journal_bot.recall import embedder
from journal_bot.settings import Settings, export_network_variables, settings_file
from journal_bot.store import Store
from journal_bot.store.database import DATABASE_FILE
from journal_bot.voice import local as local_voice

_SETUP = "Run `journal-bot setup`."


class _Report:
    def __init__(self) -> None:
        self.problems = 0

    def add(self, topic: str, findings: Iterable[Finding]) -> bool:
        """Print each finding as it comes. True if none is a problem."""
        before = self.problems
        for found in _surviving(findings):
            self.problems += found.verdict == "PROBLEM"
            show(f"{found.verdict:<9}{topic:<12}{found.what}")
            if found.fix:
                show(f"{'→':>20} {found.fix}")
        return self.problems == before


def _surviving(findings: Iterable[Finding]) -> Iterator[Finding]:
    try:
        yield from findings
    except JournalError as error:
        yield problem(str(error), "")
    except Exception as error:  # its message may hold a token or journal text
        reason = (isinstance(error, OSError) and error.strerror) or type(error).__name__
        yield problem(f"The check failed: {reason}.", "Fix any other problem, and try again.")


def examine(retry: bool) -> bool:
    """True if there is no problem."""
    report = _Report()
    try:
        text = file.read()
        export_network_variables()
    except (OSError, UnicodeDecodeError):
        fix = "Make it readable UTF-8 text, or run `journal-bot setup` for a new one."
        report.add("Settings", [problem(f"Cannot read {settings_file()}.", fix)])
        progress("Nothing else was checked: that file may say where the journal is.")
        return False
    settings, wrong = file.validate(file.values_in(text) | file.from_environment())
    report.add("Settings", _settings(text, wrong))

    # The default in place of a mistyped address would send a token or key to the wrong server.
    may_connect = not any(name.endswith(("_URL", "_PROXY")) for name in wrong)
    skipped = [note("Not checked until the address above is fixed.")]
    report.add("Telegram", _telegram(settings) if may_connect else skipped)
    report.add("Model", _model(settings) if may_connect else skipped)
    report.add("Embedder", _embedder(settings) if may_connect else skipped)
    report.add("Voice", _voice(settings) if may_connect else skipped)

    sound = report.add("Database", journal_checks.database(settings))
    if sound and (settings.data_dir / DATABASE_FILE).exists():
        with closing(Store(settings)) as store:
            report.add("Index", journal_checks.index(store) if may_connect else skipped)
            report.add("Backup", journal_checks.backup(store))
            report.add("Work", journal_checks.work(store, retry))
            report.add("Review", journal_checks.review(store))
    count = report.problems
    show(f"\n{count} problem{'s' * (count > 1)}." if count else "\nNo problems.")
    return not count


def _settings(text: str, wrong: dict[str, str]) -> Iterator[Finding]:
    path, environment = settings_file(), file.from_environment()
    if not wrong:
        yield ok(str(path) if path.exists() else f"The environment and defaults; no {path}")
    for name, reason in wrong.items():
        fix = "Fix or unset it in the environment." if name in environment else _SETUP
        yield problem(f"{name}: {reason}.", fix)
    if os.name == "posix" and path.exists() and path.stat().st_mode & 0o077:
        yield problem("Others may read the settings file.", f"chmod 600 {shlex.quote(str(path))}")
    for statement in parse_stream(io.StringIO(text)):
        if statement.error:
            lines, first = statement.original
            line = first + lines.removesuffix(lines.lstrip()).count("\n")
            yield problem(f"Line {line} is ignored.", "Write it as NAME='value', or delete it.")
    saved = file.values_in(text)
    for name in sorted({*saved, *os.environ} - {*file.NAMES, "JOURNAL_STREAM"}):  # systemd's own
        if name.startswith("JOURNAL_") and name.isidentifier():
            near = get_close_matches(name, file.NAMES, 1, cutoff=0.85)
            yield note(f"{name} is no setting.", f"Did you mean {near[0]}?" if near else "")
    for name in environment:
        if saved.get(name) and saved[name] != environment[name]:
            yield note(f"The environment overrides the file's {name}.")


def _telegram(settings: Settings) -> Iterator[Finding]:
    tokens = settings.recorder_token, settings.reviewer_token
    if not any(tokens):
        yield ok("Not used. `journal-bot setup` connects it.")
        return
    if tokens[0] == tokens[1]:
        yield problem("The recorder and the reviewer have the same token.", _SETUP)
        return
    for bot, token in zip(BOTS, tokens, strict=True):
        try:
            if not token:
                yield problem(f"{token_setting(bot)} is not set.", _SETUP)
            elif username := probes.bot_username(settings, token.get_secret_value()):
                yield ok(f"The {bot} is @{username}.")
            else:
                fix = "Send /token to @BotFather, and give the token to `journal-bot setup`."
                yield problem(f"Telegram rejected {token_setting(bot)}.", fix)
        except probes.Unreachable as error:
            yield problem(str(error), "Check the network. `journal-bot setup` takes a proxy.")
            return


def _model(settings: Settings) -> Iterator[Finding]:
    if not settings.model:
        yield ok("None; reviews are guided.")
        return
    host = probes.host_of(settings.openai_base_url)
    for model in dict.fromkeys((settings.model, settings.fast_model or settings.model)):
        name = "JOURNAL_MODEL" if model == settings.model else "JOURNAL_FAST_MODEL"
        with probes.model_trial(settings) as trial:
            try:
                seconds = trial.greet(model)
            except ServerError as error:
                extra = " JOURNAL_EXTRA_BODY," * bool(settings.extra_body)
                fix = f"Check the server, {name},{extra} OPENAI_BASE_URL and OPENAI_API_KEY."
                yield problem(f"{model} at {host}: {error}.", fix)
                continue
            yield ok(f"{model} at {host} answers.")
            yield from _speed(settings, trial, model, first_reply=seconds)


def _speed(
    settings: Settings, trial: probes.ModelTrial, model: str, first_reply: float
) -> Iterator[Finding]:
    for prompt, deadline in DEADLINES.items():
        if deadline.model(settings) != model:
            continue
        limit = settings.model_timeout * deadline.share
        job = f"{deadline.job}, which has {limit:g} s"
        try:
            in_time = trial.is_in_time(model, prompt, limit)
        except ServerError as error:
            yield note(f"{model} could not be timed: {error}.")
            return
        if not in_time:
            name = "JOURNAL_FAST_MODEL" if deadline.fast else "JOURNAL_MODEL"
            fix = f"Set {name} to a faster model, or raise JOURNAL_MODEL_TIMEOUT."
            yield problem(f"{model} is too slow for {job}.", fix)
        elif first_reply > limit:
            fix = "Have the server keep it loaded; for Ollama, set OLLAMA_KEEP_ALIVE=-1."
            yield note(f"After a pause, {model} starts too slowly for {job}.", fix)


def _voice(settings: Settings) -> Iterator[Finding]:
    try:
        if settings.transcription_url:
            fix = "Check the server and the three JOURNAL_TRANSCRIPTION_ settings."
            probes.transcribe_silence(settings)
            yield ok(f"{probes.host_of(settings.transcription_url)} transcribes.")
            return
        fix = "Delete that folder; the next voice note prepares it again."
        if not voice.is_available(settings):
            yield ok("No transcription; voice notes are kept and played back.")
        elif asyncio.run(local_voice.load(settings)):
            yield ok("The local speech model loads.")
        else:
            yield note("The speech model is downloaded with the first voice note.")
    except JournalError as error:
        yield problem(str(error), fix)


def _embedder(settings: Settings) -> Iterator[Finding]:
    if not download.is_done():
        fix = "`run`, `chat` and `recall` download it. If they cannot, set HF_ENDPOINT to a mirror."
        yield note("Not downloaded yet, so search is by keyword only.", fix)
        return
    try:
        encoder.load()  # it reads every message, whichever model search uses
        embedder.load(settings).embed(["hello"])
        yield ok(f"{settings.embedding_model or 'The local model'} works.")
    except JournalError as error:
        remote = "Check JOURNAL_EMBEDDING_MODEL, JOURNAL_EMBEDDING_URL and JOURNAL_EMBEDDING_KEY."
        local = "The next start then prepares it again."
        yield problem(str(error), remote if settings.embedding_model else local)
