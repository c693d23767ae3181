"""`journal-bot setup`: from no bots at all to the pairing links."""

from contextlib import closing, suppress
from datetime import timedelta

from journal_bot.clock import WeeklyTime
from journal_bot.errors import JournalError
from journal_bot.frontends.cli import probes
from journal_bot.frontends.cli.interview import NONE, Interview, ask, choose
from journal_bot.frontends.cli.settings_file import validate
from journal_bot.frontends.telegram import identity
from journal_bot.frontends.telegram.bots import BOTS, token_setting
from journal_bot.frontends.terminal.console import progress, show
from journal_bot.journal import access
from journal_bot.journal.zones import zones_for
from journal_bot.settings import is_at_home, load_settings, settings_file
from journal_bot.store import Store
from journal_bot.store.models import Bot

_BOTFATHER = """\
1. Two bots: a recorder that takes your decisions, and a reviewer that asks about them.
   In Telegram, open https://t.me/BotFather, press Start, and for each bot:
   - send /newbot
   - give it any name, such as "Decisions" or "Weekly review"
   - give it a username that nobody has and that ends in "bot"
   - copy the token in the reply, which looks like 123456789:AAE…
   Whoever has a token can read what is sent to that bot, so it stays hidden as you paste it.
"""
_MODELS = """
3. A chat model is optional. It sharpens the questions and drafts the cards.
   none    Everything works, with guided questions, and no chat model sees your text.
   local   A server of your own, such as Ollama. Only that server gets the text.
   hosted  OpenAI, DeepSeek, OpenRouter or the like. The provider gets each entry under review
           with your answers, and new entries and questions with related cards. Phone, card and
           ID numbers, e-mail addresses and keys are masked first; names are not.
"""
_ADDRESSES = {"local": "http://localhost:11434/v1", "hosted": "https://api.openai.com/v1"}


def set_up() -> None:
    interview = Interview()
    for name, reason in validate(interview.environment)[1].items():
        raise JournalError(f"{name}, in the environment: {reason}. Fix or unset it first.")
    progress("Nothing is saved until the end, and Ctrl-C leaves everything as it was.\n")
    _fix_wrong_values(interview)
    progress(_BOTFATHER)
    usernames = {bot: _ask_token(interview, bot) for bot in BOTS}
    progress("\n2. When the weekly review comes. /time and /zone change this from the chat.\n")
    _ask_zone(interview)
    _ask_review_time(interview)
    progress(_MODELS)
    _ask_model(interview)

    interview.save()
    progress("")
    show(f"Saved in {settings_file()}, which only you can read.")
    for name in interview.overridden():
        progress(f"The environment overrides {name}. To use what was saved: unset {name}")
    with closing(Store(load_settings())) as store:
        _say_what_is_next(store, usernames)


def _fix_wrong_values(interview: Interview) -> None:
    for name, reason in interview.wrong_in_file().items():
        progress(f"In the settings file, {name} is wrong: {reason}.")
        if name in ("JOURNAL_TIMEZONE", "JOURNAL_REVIEW_AT"):
            interview.answers[name] = ""  # these have their own questions
        while name not in interview.answers:
            if answer := ask(f"New value, or {NONE} to remove it"):
                interview.accept(name, "" if answer == NONE else answer)
        progress("")


def _ask_token(interview: Interview, bot: Bot) -> str | None:
    """The bot's username, or None if its token was taken unchecked."""
    name = token_setting(bot)
    while True:
        token = ask(f"The {bot}'s token", interview.present(name), secret=True)
        if not token:
            continue
        if token == interview.answers.get(token_setting("recorder")):
            progress("That is the recorder's token. Send /newbot again to make the second bot.")
            continue
        try:
            username = _reach_telegram(interview, token)
        except probes.Unreachable:
            interview.answers[name] = token
            return None
        if username:
            progress(f"The {bot} is @{username}.")
            interview.answers[name] = token
            return username
        progress("Telegram does not know that token. Copy all of it, with the digits and colon.")


def _reach_telegram(interview: Interview, token: str) -> str | None:
    while True:
        try:
            return probes.bot_username(interview.settings, token)
        except probes.Unreachable as error:
            progress(
                f"{error} If Telegram needs a proxy here, give its address, such as\n"
                "http://127.0.0.1:7890 or socks5://127.0.0.1:1080. Enter tries again, "
                f"{NONE} drops a proxy,\nand `skip` takes the token unchecked."
            )
            answer = ask("Proxy")
            if answer.lower() == "skip":
                raise
            if answer:
                interview.accept("JOURNAL_PROXY", "" if answer == NONE else answer)


def _ask_zone(interview: Interview) -> None:
    present = interview.present("JOURNAL_TIMEZONE")
    with suppress(JournalError):  # the machine's zone may have no name
        present = present or interview.settings.zone.key
    while True:
        place = ask("Your city or time zone", present)
        zones = [place] if place and place == present else zones_for(place)
        if len(zones) != 1:
            several = f"That could be {' or '.join(zones)}. Which?"
            progress(several if zones else "Try a large city near you, or a name like Asia/Tokyo.")
        elif interview.accept("JOURNAL_TIMEZONE", zones[0]):
            return


def _ask_review_time(interview: Interview) -> None:
    name = "JOURNAL_REVIEW_AT"
    present = interview.present(name) or interview.settings.review_at
    while not interview.accept(name, ask("Day and time", present)):
        pass
    when = WeeklyTime.parse(interview.answers[name])
    interview.answers[name] = str(when)
    progress(f"Reviews come on {str(when).capitalize()}, {interview.settings.zone} time.")


def _ask_model(interview: Interview) -> None:
    before = dict(interview.answers)
    kind = _kind_of(_address(interview)) if interview.present("JOURNAL_MODEL") else "none"
    while (kind := choose("Model", ("none", "local", "hosted"), kind)) != "none":
        _ask_server(interview, kind)
        while not (model := ask("The model's name there", interview.present("JOURNAL_MODEL"))):
            pass
        interview.answers["JOURNAL_MODEL"] = model
        progress("Trying it with a greeting…")
        if not (trouble := probes.model_trouble(interview.settings, model)):
            progress("It answers.")
            return
        progress(f"It did not work: {trouble}.")
        if choose("Keep it anyway?", ("yes", "no"), "no") == "yes":
            return
    interview.answers = before | {"JOURNAL_MODEL": ""}


def _ask_server(interview: Interview, kind: str) -> None:
    old, key = _address(interview), interview.present("OPENAI_API_KEY")
    default = old if _kind_of(old) == kind else _ADDRESSES[kind]
    while not interview.accept("OPENAI_BASE_URL", ask("Its OpenAI-compatible address", default)):
        pass
    new = _address(interview)
    if kind == "local" and not is_at_home(new):
        progress(f"{probes.host_of(new)} is not a local address: the text will leave this machine.")
    if new != old:
        settings = interview.settings
        if settings.embedding_model and not settings.embedding_url:
            # Search must not follow, and send the whole journal to the new server.
            its_key = interview.present("JOURNAL_EMBEDDING_KEY") or key
            interview.answers |= {"JOURNAL_EMBEDDING_URL": old, "JOURNAL_EMBEDDING_KEY": its_key}
        # One server's key, models and fields are not for another.
        interview.answers |= {
            "JOURNAL_MODEL": "",
            "JOURNAL_FAST_MODEL": "",
            "JOURNAL_EXTRA_BODY": "",
        }
        key = ""
    key = ask("Its API key" if key else "Its API key, if it needs one", key, secret=True)
    interview.answers["OPENAI_API_KEY"] = "" if key == NONE else key


def _address(interview: Interview) -> str:
    return interview.present("OPENAI_BASE_URL").rstrip("/") or _ADDRESSES["hosted"]


def _kind_of(address: str) -> str:
    return "local" if is_at_home(address) else "hosted"


def _say_what_is_next(store: Store, usernames: dict[Bot, str | None]) -> None:
    with store.transaction():
        pairing = access.needs_pairing(store)
        code = access.invite(store, for_owner=True) if pairing else None
        for bot, username in usernames.items():
            if username:
                identity.note_username(store, bot, username)
    show("\nStart the bots with one of these, or restart them if they are running:")
    show("  journal-bot run              in this terminal")
    show("  journal-bot install-service  in the background, for good")
    if not all(usernames.values()):
        if pairing:
            show("\n`run` prints a pairing link once it reaches Telegram.")
        return
    minutes = access.PAIRING_LIFETIME // timedelta(minutes=1)
    show(f"\nThen{f', within {minutes} minutes,' * pairing} open each link and press Start:")
    show(f"  recorder  {access.start_link(store, 'recorder', code)}")
    show(f"  reviewer  {access.start_link(store, 'reviewer')}")
    if pairing:
        show("The first makes whoever opens it the owner. Each start of the bots prints a new one.")
