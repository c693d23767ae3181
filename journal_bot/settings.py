"""Settings, from the environment or the settings file. The environment wins."""

import json
import os
import re
from contextlib import suppress
from functools import cached_property
from ipaddress import ip_address
from pathlib import Path
from typing import Annotated, Any
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo

import platformdirs
from dotenv import dotenv_values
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
# Libraries look for these in the environment alone, so those in the settings file are put there.
NETWORK_VARIABLES = (
    *("HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY", "NO_PROXY"),
    *("HF_ENDPOINT", "HF_TOKEN"),
)
BAD_PROXY = "the proxy in ALL_PROXY or HTTPS_PROXY must start with http://, https:// or socks5://"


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


def _folder(path: Path) -> Path:
    if re.search(r"[\x00-\x1f]", str(path)):  # "C:\new" in double quotes has a line break
        raise ValueError("it has a control character; put a path with backslashes in single quotes")
    return path.expanduser().absolute()


def _web_address(url: str) -> str:
    parts = urlsplit(url)
    if parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0:
        raise ValueError("expected an address that starts with http:// or https://")
    return url.rstrip("/")


def _with_socks_version(url: str) -> str:
    """GNOME and Clash write socks://, which the HTTP clients refuse."""
    return re.sub(r"(?i)^socks://", "socks5://", url)


def _proxy_address(url: SecretStr) -> SecretStr:
    url = SecretStr(_with_socks_version(url.get_secret_value()))
    try:
        parts = urlsplit(url.get_secret_value())
        if parts.scheme in ("http", "https", "socks5", "socks5h") and parts.hostname:
            _ = parts.port
            return url
    except ValueError:  # its message may quote the password
        pass
    raise ValueError("expected an address such as http://host:port or socks5://host:port")


def is_at_home(url: str) -> bool:
    """On this machine or its network. What is meant for such a server goes through no proxy."""
    host = urlsplit(url).hostname or ""
    try:
        return not ip_address(host).is_global
    except ValueError:
        return "." not in host or host.endswith(".local")


Url = Annotated[str, AfterValidator(_web_address)]


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="JOURNAL_", extra="ignore", env_file_encoding="utf-8-sig"
    )

    data_dir: Annotated[Path, AfterValidator(_folder)] = Field(
        default_factory=lambda: platformdirs.user_data_path(APP)
    )
    recorder_token: SecretStr | None = None
    reviewer_token: SecretStr | None = None
    allowed_users: Annotated[tuple[int, ...], NoDecode] = ()
    telegram_api_url: Url = "https://api.telegram.org"
    proxy: Annotated[SecretStr, AfterValidator(_proxy_address)] | None = None  # for Telegram
    timezone: Annotated[str, AfterValidator(_known_zone)] | None = None
    review_at: Annotated[str, AfterValidator(lambda at: str(WeeklyTime.parse(at)))] = "sun 20:00"
    http_port: int | None = Field(None, ge=1, le=65535)
    http_host: str = "127.0.0.1"

    model: str | None = None
    fast_model: str | None = None
    openai_base_url: Url = Field("https://api.openai.com/v1", validation_alias="OPENAI_BASE_URL")
    openai_api_key: SecretStr | None = Field(None, validation_alias="OPENAI_API_KEY")
    extra_body: Annotated[dict[str, Any], NoDecode] = {}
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

    @field_validator("extra_body", mode="before")
    @classmethod
    def _read_fields(cls, value: Any) -> Any:
        with suppress(ValueError, TypeError):
            value = json.loads(value)
        if not isinstance(value, dict):
            raise ValueError('expected a JSON object, such as {"temperature": 0.2}')
        if taken := value.keys() & {"model", "messages", "stream"}:
            raise ValueError(f"it may not set {min(taken)}")
        return value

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


def setting_name(field: str) -> str:
    return field.upper() if field.upper().startswith("OPENAI_") else f"JOURNAL_{field.upper()}"


def reasons(invalid: ValidationError) -> dict[str, str]:
    """Only each name and what is wrong with it: the value may be a secret."""
    return {
        setting_name(str(error["loc"][0])): error["msg"].removeprefix("Value error, ")
        for error in invalid.errors()
    }


def export_network_variables() -> None:
    given = {name.upper() for name in os.environ}
    for name, value in dotenv_values(settings_file(), encoding="utf-8-sig").items():
        if value and name.upper() in NETWORK_VARIABLES and name.upper() not in given:
            os.environ[name.upper()] = value
    for name, value in os.environ.items():
        if name.upper() in NETWORK_VARIABLES and value.lower().startswith("socks"):
            os.environ[name] = _with_socks_version(value)
            os.environ.setdefault("HF_HUB_DISABLE_XET", "1")  # Xet has its own HTTP client


def load_settings() -> Settings:
    try:
        export_network_variables()
        return Settings(_env_file=settings_file())
    except ValidationError as invalid:
        name, reason = next(iter(reasons(invalid).items()))
        raise JournalError(f"{name}: {reason}") from None
    except UnicodeDecodeError:
        raise JournalError(f"{settings_file()} is not UTF-8 text. Save it as UTF-8.") from None
