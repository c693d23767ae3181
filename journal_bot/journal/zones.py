"""Time zones by the name of a city or country."""

import tomllib
import unicodedata
import zoneinfo
from functools import cache

from journal_bot.shipped import DATA


def zones_for(place: str) -> list[str]:
    """Usually one zone; several if the name is ambiguous; none if it is unknown."""
    name = _plain(place)
    return _by_name().get(name) or _by_name().get(name.removesuffix("市").removesuffix("时间"), [])


@cache
def _by_name() -> dict[str, list[str]]:
    names: dict[str, list[str]] = {}
    for zone in sorted(zoneinfo.available_timezones() - {"localtime", "Factory"}):
        names[_plain(zone)] = [zone]
        # Etc/GMT+8 is eight hours behind, the opposite of what anyone who types GMT+8 means.
        if "/" in zone and not zone.startswith("Etc/") and zone.count("/") == 1:
            names.setdefault(_plain(zone.partition("/")[2]), []).append(zone)
    for hours in range(-12, 15):
        for prefix in ("utc", "gmt"):
            names[f"{prefix}{hours:+d}"] = [f"Etc/GMT{-hours:+d}"]
    listed: dict[str, list[str]] = {}
    for zone, places in tomllib.loads((DATA / "cities.toml").read_text(encoding="utf-8")).items():
        for place in places.split(", "):
            listed.setdefault(_plain(place), []).append(zone)
    return names | listed


def _plain(name: str) -> str:
    letters = unicodedata.normalize("NFKD", name.lower())
    return "".join(c for c in letters if c.isalnum() or c in "/+-")
