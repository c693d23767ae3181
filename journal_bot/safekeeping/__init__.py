"""Keeping a journal safe, and ridding it of what its writer wants gone."""

from journal_bot.safekeeping.backups import back_up, latest_backup, look_after
from journal_bot.safekeeping.forgetting import erase, forget
from journal_bot.safekeeping.restoring import restore
from journal_bot.safekeeping.scrubbing import finish_forgetting

__all__ = [
    "back_up",
    "erase",
    "finish_forgetting",
    "forget",
    "latest_backup",
    "look_after",
    "restore",
]
