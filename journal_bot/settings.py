"""Settings, from the environment or the settings file. The environment wins."""

from functools import cached_property
from pathlib import Path
from typing import Annotated, Any
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo

import platformdirs
from pydantic import (
    AfterValidator,
    Field,
    SecretStr,
    ValidationError,
    field_validator,
    model_validator,
)
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from journal_bot.clock import WeeklyTime
from journal_bot.errors import JournalError

APP = "journal-bot"


def config_dir() -> Path:
    return platformdirs.user_config_path(APP)


def settings_file() -> Path:
    return config_dir() / "settings.env"


def cache_dir() -> Path:
    """Where downloaded models live: nothing here is personal."""
    return platformdirs.user_cache_path(APP)


def _known_zone(name: str) -> str:
    try:
        ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        raise ValueError(f"unknown time zone {name!r}; use a name like Europe/Berlin") from None
    return name


def _web_address(url: str) -> str:
    parts = urlsplit(url)
    if parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0:
        raise ValueError("expected an address that starts with http:// or https://")
    return url.rstrip("/")


Url = Annotated[str, AfterValidator(_web_address)]


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="JOURNAL_", extra="ignore", env_file_encoding="utf-8-sig"
    )

    data_dir: Annotated[Path, AfterValidator(lambda path: path.expanduser().absolute())] = Field(
        default_factory=lambda: platformdirs.user_data_path(APP)
    )
    recorder_token: SecretStr | None = None
    reviewer_token: SecretStr | None = None
    allowed_users: Annotated[tuple[int, ...], NoDecode] = ()
    telegram_api_url: Url = "https://api.telegram.org"
    timezone: Annotated[str, AfterValidator(_known_zone)] | None = None
    review_at: Annotated[str, AfterValidator(lambda at: str(WeeklyTime.parse(at)))] = "sun 20:00"

    model: str | None = None
    fast_model: str | None = None
    openai_base_url: Url = Field("https://api.openai.com/v1", validation_alias="OPENAI_BASE_URL")
    openai_api_key: SecretStr | None = Field(None, validation_alias="OPENAI_API_KEY")
    model_timeout: float = Field(45, gt=0)
    monthly_tokens: int = Field(1_000_000, ge=0)

    embedding_model: str | None = None
    embedding_url: Url | None = None
    embedding_key: SecretStr | None = None

    transcription_url: Url | None = None
    transcription_model: str | None = None
    transcription_key: SecretStr | None = None

    @model_validator(mode="before")
    @classmethod
    def _blank_means_default(cls, given: dict[str, Any]) -> dict[str, Any]:
        trimmed = {k: v.strip() if isinstance(v, str) else v for k, v in given.items()}
        return {name: value for name, value in trimmed.items() if value != ""}

    @field_validator("allowed_users", mode="before")
    @classmethod
    def _split_ids(cls, value: Any) -> Any:
        if not isinstance(value, str):
            return value
        ids = value.translate(str.maketrans(",;，", "   ")).split()
        if not all(id.isdecimal() and len(id) < 19 for id in ids):
            raise ValueError("expected numeric Telegram user ids, separated by commas")
        return ids

    @cached_property
    def zone(self) -> ZoneInfo:
        """For users who have set none."""
        if self.timezone:
            return ZoneInfo(self.timezone)
        import tzlocal

        try:
            return tzlocal.get_localzone()
        except (KeyError, ValueError):
            raise JournalError(
                "This machine's time zone has no name that I know. "
                "Set JOURNAL_TIMEZONE, for example to Europe/Berlin."
            ) from None


def load_settings() -> Settings:
    try:
        return Settings(_env_file=settings_file())
    except ValidationError as invalid:
        # Only the name and the reason: the value may be a secret.
        error = invalid.errors()[0]
        field = str(error["loc"][0])
        name = field if field.isupper() else f"JOURNAL_{field.upper()}"
        raise JournalError(f"{name}: {error['msg'].removeprefix('Value error, ')}") from None
    except UnicodeDecodeError:
        raise JournalError(f"{settings_file()} is not UTF-8 text. Save it as UTF-8.") from None
