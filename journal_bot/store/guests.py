"""Who came by a link and is still let in. It is also kept as files, to outlive the database."""

from collections.abc import Callable
from pathlib import Path

from sqlite_utils import Database

from journal_bot.settings import Settings
from journal_bot.store.models import User
from journal_bot.store.table import Columns, Table


class Users(Table[User, Columns]):
    def __init__(self, db: Database, model: Callable[Columns, User], settings: Settings) -> None:
        super().__init__(db, "users", model)
        self._settings = settings

    def update(self, row: User, /, *args: Columns.args, **changes: Columns.kwargs) -> User:
        super().update(row, *args, **changes)
        if "invited" in changes:
            note_access(self._settings, row)
        return row


def note_access(settings: Settings, user: User) -> None:
    path = _path(settings, user)
    if user.invited:
        path.parent.mkdir(mode=0o700, exist_ok=True)
        path.touch()
    else:
        path.unlink(missing_ok=True)


def is_still_invited(settings: Settings, user: User) -> bool:
    return _path(settings, user).exists()


def _path(settings: Settings, user: User) -> Path:
    return settings.data_dir / "invited" / str(user.telegram_id)
