"""Each user's review time, zone, language and pauses."""

import zoneinfo
from datetime import date, timedelta
from typing import Literal

from journal_bot.chat.routes import button, command
from journal_bot.chat.turn import Chat, StaleButton
from journal_bot.clock import WeeklyTime
from journal_bot.journal import zones
from journal_bot.llm import usage_this_month
from journal_bot.reading import grammar
from journal_bot.store import Journal
from journal_bot.store.messages import Incoming
from journal_bot.store.models import Language
from journal_bot.texts import WEEKDAYS, Text
from journal_bot.texts import general as texts

_CITY_AWAITED_FOR = timedelta(minutes=10)
_LANGUAGE_NAMES: dict[str, Language | Literal["auto"]] = {
    **dict.fromkeys(("en", "english", "英文", "英语"), "en"),
    **dict.fromkeys(("zh", "chinese", "中文"), "zh"),
    **dict.fromkeys(("auto", "自动"), "auto"),
}


def weekly(journal: Journal) -> Text:
    weekday, at = journal.review_time
    return texts.WEEKLY(day=WEEKDAYS[weekday], time=f"{at:%H:%M}")


def next_review_day(journal: Journal) -> date:
    return journal.review_time.next(journal.now, journal.zone).date()


@command("settings")
def show(chat: Chat, _: str) -> None:
    journal, settings = chat.journal, chat.journal.settings
    calls, tokens = usage_this_month(journal)
    chat.say(
        texts.SETTINGS(
            when=weekly(journal),
            day=next_review_day(journal),
            zone=journal.zone,
            language=texts.LANGUAGES[journal.user.language or "auto"],
        ),
        texts.MODEL_USE(
            model=settings.model,
            calls=calls,
            tokens=f"{tokens:,}",
            budget=f"{settings.monthly_tokens:,}",
        )
        if settings.model
        else texts.NO_MODEL,
        buttons=[
            [choose_language.button(chat, name, code) for code, name in texts.LANGUAGES.items()]
        ],
    )


@command("time")
def set_time(chat: Chat, when: str) -> None:
    try:
        chat.journal.update_user(review_at=str(WeeklyTime.parse(when)))
    except ValueError:
        chat.say(texts.TIME_UNCLEAR)
    else:
        chat.say(texts.TIME_SET(when=weekly(chat.journal), zone=chat.journal.zone))


@command("zone")
def set_zone(chat: Chat, place: str) -> None:
    found = zones.zones_for(place[:100])
    if not place:
        ask_for_city(chat)
    elif len(found) == 1:
        choose_zone(chat, found[0])
    elif found:
        choices = [[choose_zone.button(chat, zone, zone)] for zone in found]
        chat.say(texts.WHICH_ZONE, buttons=choices)
    else:
        chat.say(texts.ZONE_UNKNOWN(place=place[:100]))


@button("city")
def ask_for_city(chat: Chat) -> None:
    chat.journal.update_user(city_asked_at=chat.journal.now)
    chat.say(texts.WHICH_CITY)


def took_city(chat: Chat, message: Incoming) -> bool:
    """Whether this message is the awaited city. Anything but a known place goes its usual way."""
    journal, asked_at = chat.journal, chat.journal.user.city_asked_at
    if not asked_at:
        return False
    journal.update_user(city_asked_at=None)
    in_time = abs(journal.now - asked_at) <= _CITY_AWAITED_FOR
    if (
        message.file_kind
        or not in_time
        or len(message.text) > 100
        or not zones.zones_for(message.text)
    ):
        return False
    set_zone(chat, message.text)
    return True


@button("zone")
def choose_zone(chat: Chat, zone: str) -> None:
    if zone not in zoneinfo.available_timezones():
        raise StaleButton
    journal = chat.journal
    journal.update_user(zone=zone)
    chat.say(texts.ZONE_SET(zone=zone, time=f"{journal.now.astimezone(journal.zone):%H:%M}"))


@command("language")
def set_language(chat: Chat, name: str) -> None:
    if code := _LANGUAGE_NAMES.get(name.strip().lower()):
        choose_language(chat, code)
    else:
        show(chat, "")


@button("language")
def choose_language(chat: Chat, code: Language | Literal["auto"]) -> None:
    chat.journal.update_user(language=None if code == "auto" else code)
    chat.say(texts.LANGUAGE_SET(language=texts.LANGUAGES[code]))


@command("pause")
def pause(chat: Chat, how_long: str) -> None:
    if until := grammar.only_day(how_long[:200], chat.journal.today):
        pause_until(chat, until)
    else:
        days = {chat.journal.today + timedelta(n): texts.SPANS[n] for n in (7, 14, 30)}
        spans = [pause_until.button(chat, days[day], day).meaning("values") for day in days]
        chat.say(texts.PAUSE_HOW_LONG, buttons=[spans])


@button("pause")
def pause_until(chat: Chat, day: date) -> None:
    if day < chat.journal.today:
        raise StaleButton
    chat.journal.update_user(paused_until=day)
    # Time away does not count toward the three weeks after which an entry is parked.
    chat.journal.entries.clear_offers()
    chat.say(texts.PAUSED(day=day))


@command("resume")
def resume(chat: Chat, _: str) -> None:
    chat.journal.update_user(paused_until=None)
    chat.say(texts.RESUMED)
