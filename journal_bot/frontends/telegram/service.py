"""`journal-bot run`: both bots, the scheduler and the index, wired together in one process."""

import asyncio
import logging
import signal
from contextlib import suppress
from datetime import timedelta
from itertools import count

from telegram import BotCommand
from telegram import error as errors

from journal_bot.background import log_failure, surviving
from journal_bot.chat.dispatch import MENUS
from journal_bot.errors import JournalError
from journal_bot.frontends.telegram import identity
from journal_bot.frontends.telegram.bots import BOTS, Bots, rejected
from journal_bot.frontends.telegram.poller import Poller
from journal_bot.journal import access
from journal_bot.runtime import Engine, damage, scheduler
from journal_bot.runtime.queue import back_off
from journal_bot.store import Store
from journal_bot.store.database import is_damage
from journal_bot.store.instance import only_instance
from journal_bot.store.models import Bot
from journal_bot.texts.general import COMMANDS

log = logging.getLogger(__name__)


def serve(store: Store) -> None:
    """Until SIGTERM or SIGINT. If a part dies, the whole stops with an error."""
    _ = store.settings.zone  # if it has no name, say so now and not at the first message
    with only_instance(store.settings):
        try:
            asyncio.run(_serve(store))
        except JournalError:
            raise
        except Exception as error:
            log_failure("Running", error)
            if is_damage(error):
                raise JournalError(damage.WAY_OUT) from None
            raise JournalError("Stopped by a fault. Nothing is lost; start it again.") from None


async def _serve(store: Store) -> None:
    bots = Bots(store.settings)
    engine = Engine(store, bots)
    running = asyncio.create_task(_run(store, bots, engine))
    for stop in (signal.SIGTERM, signal.SIGINT):
        with suppress(NotImplementedError):  # on Windows
            asyncio.get_running_loop().add_signal_handler(stop, running.cancel)
    try:
        await running
    except asyncio.CancelledError:
        log.info("Stopped.")
    except Exception as error:
        cause: BaseException = error
        while isinstance(cause, ExceptionGroup):
            cause = cause.exceptions[0]
        if is_damage(cause):  # nothing can be kept, so Telegram keeps what was not confirmed
            await damage.tell_owner(store, bots)
        raise cause from None
    finally:
        await engine.close()
        await bots.close()


async def _run(store: Store, bots: Bots, engine: Engine) -> None:
    async with asyncio.TaskGroup() as connecting:
        for name in BOTS:
            connecting.create_task(_connect(bots, name))
    with store.transaction():
        for name in BOTS:
            identity.note_start(store, name, bots[name].id, bots[name].username)
        access.bind_owner(store)
        code = access.invite(store, for_owner=True) if access.needs_pairing(store) else None
    log.info("Running: @%s records, @%s reviews.", *(bots[name].username for name in BOTS))
    if code:
        minutes = access.PAIRING_LIFETIME // timedelta(minutes=1)
        print(f"Nobody is allowed in yet. Open this link within {minutes} minutes to pair:")
        print(access.start_link(store, "recorder", code), flush=True)

    async with asyncio.TaskGroup() as parts:
        for name in BOTS:
            parts.create_task(Poller(name, bots, engine).run())
        parts.create_task(scheduler.run(engine))
        parts.create_task(_set_menus(bots))


async def _connect(bots: Bots, name: Bot) -> None:
    """Waits for the network, since a home server may well boot before its router."""
    for failures in count():
        try:
            await bots[name].initialize()
            await bots[name].delete_webhook()
            return
        except errors.InvalidToken:
            raise rejected(name) from None
        except errors.TelegramError:
            if failures % 20 == 0 and name == "recorder":
                log.warning("Cannot reach Telegram; trying again. Does it need HTTPS_PROXY?")
            await asyncio.sleep(back_off(failures))


async def _set_menus(bots: Bots) -> None:
    with surviving("Setting the command menus"):
        for name in BOTS:
            for language in (None, "zh"):
                menu = [BotCommand(c, getattr(COMMANDS[c], language or "en")) for c in MENUS[name]]
                await bots[name].set_my_commands(menu, language_code=language)
