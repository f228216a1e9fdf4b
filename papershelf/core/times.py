"""How a slot's times are shown. They are always the event's."""

import functools
import zoneinfo
from collections.abc import Iterable
from datetime import date, datetime
from typing import Literal

from papershelf.core.fields import Slot

_WEEKDAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday"
_MONTHS = "January February March April May June July August September October November December"


@functools.lru_cache(4096)
def instant(time: str) -> int:
    return int(datetime.fromisoformat(time).timestamp())


def in_order_of_time(slots: Iterable[Slot]) -> list[Slot]:
    return sorted(slots, key=lambda slot: (instant(slot.start), instant(slot.end), slot.room))


def day_of(time: str) -> str:
    return time[:10]


def clock(time: str) -> str:
    return time[11:16]


@functools.lru_cache(1024)
def day_name(day: str, locale: str, length: Literal["full", "long", "short"] = "full") -> str:
    """Such as "Tuesday 18 March 2025", "18 March 2025" or "Tue 18 Mar"."""
    on = date.fromisoformat(day)
    if locale:
        from babel.dates import format_date, format_skeleton

        if length == "short":
            return format_skeleton("MMMEd", datetime.fromisoformat(day), locale=locale)
        return format_date(on, length, locale)
    weekday, month = _WEEKDAYS.split()[on.weekday()], _MONTHS.split()[on.month - 1]
    if length == "short":
        return f"{weekday[:3]} {on.day} {month[:3]}"
    return f"{weekday} " * (length == "full") + f"{on.day} {month} {on.year}"


@functools.lru_cache(4096)
def zone_name(time: str, zone: str) -> str:
    """Such as "CEST", or else "UTC+02:00"."""
    moment = datetime.fromisoformat(time)
    named = moment.astimezone(zoneinfo.ZoneInfo(zone)).tzname() if zone else ""
    return named if named and named.isalpha() else str(moment.tzname()).replace("-", "−")


def when_and_where(slot: Slot, locale: str) -> str:
    """For a row: "Tue 18 Mar, 13:00–13:25 EDT · Hall A"."""
    day, zone = day_name(day_of(slot.start), locale, "short"), zone_name(slot.start, slot.time_zone)
    when = f"{day}, {clock(slot.start)}–{clock(slot.end)} {zone}"
    return f"{when} · {slot.room}" if slot.room else when
