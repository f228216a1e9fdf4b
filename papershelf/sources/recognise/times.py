"""Times of day, with any date and zone that are written beside them."""

import contextlib
import datetime
import functools
import re
import zoneinfo
from typing import NamedTuple

from papershelf.sources.recognise.dates import SPREADSHEET_EPOCH, parse_date

_NUMERIC_DATE = re.compile(r"\d{4}[-./]\d\d?[-./]\d\d?|\d\d?([-./])\d\d?\1\d{2,4}(?![:\d])")
_CLOCK = re.compile(
    r"(?<![\d:])(\d\d?)(?=[:.h]\d\d|h\b| ?[ap]\.?m\b)(?:[:.h](\d\d)(?::\d\d(?:\.\d+)?)?|h)?"
    r"(?: ?([ap])\.?m\b\.?)?",
    re.I,
)
_OFFSET = re.compile(
    # In "9:00-10:30" the hyphen joins two times, so a minus needs more to be an offset's.
    r"(?:\b(?:UTC|GMT) ?|(?=\+)|(?<=T\d\d:\d\d)|(?<=:\d\d:\d\d)|(?<=\.\d{3})|(?<=\d )|(?=-\d{4}$))"
    r"([-+])(\d\d?)(?::?(\d\d))?$|(?<=\d)Z$|\b(?:UTC|GMT)$"
)
_ZONE = re.compile(r"\b(?:[A-Z][a-z]+|US)(?:/[A-Za-z_-]+)+$|\b(?![AP]M)[A-Z]{1,4}T$")


class Moment(NamedTuple):
    day: datetime.date | None = None
    clocks: tuple[datetime.timedelta, ...] = ()
    """Since midnight: one time, or the two of a range."""
    zone: datetime.tzinfo | None = None
    abbreviation: str = ""
    """Such as CST, which is that of several zones."""
    is_ambiguous: bool = False
    """Its day and month could be either way round."""


@functools.lru_cache(4096)  # Parallel sessions share their times.
def parse_moment(written: str) -> Moment:
    text = " ".join(written[:200].replace("−", "-").replace("(", "").replace(")", "").split())
    if re.fullmatch(r"[2-5]\d{4}\.\d+|0\.\d{3,}", text):
        days, minutes = divmod(round(float(text) * 1440), 1440)
        day = SPREADSHEET_EPOCH + datetime.timedelta(days) if days else None
        return Moment(day, (datetime.timedelta(minutes=minutes),))
    text, zone, abbreviation = _without_zone(re.sub(r"(?i)\bnoon\b", "12:00 pm", text))
    numeric = _NUMERIC_DATE.search(text)
    rest = text.replace(numeric[0], " ") if numeric else text
    date = parse_date(numeric[0] if numeric else _CLOCK.sub(" ", rest))
    day = None
    # A spreadsheet gives a time that has no date one in 1899 or 1900.
    if date.year and date.month and date.day and date.year > 1900:
        day = datetime.date(date.year, date.month, date.day)
    return Moment(day, _clocks(_CLOCK.findall(rest)), zone, abbreviation, date.ambiguous)


def parse_duration(written: str) -> datetime.timedelta | None:
    """Of "1:30", "1h30", "1.5 hours" or "90"."""
    if found := re.fullmatch(r"(\d\d?) ?[:h] ?(\d\d)(?::\d\d| ?m\w*)?", written):
        return datetime.timedelta(hours=int(found[1]), minutes=int(found[2]))
    if found := re.fullmatch(r"(\d{1,4}(?:\.\d+)?) ?(?:(h)\w*|m\w*\.?)?", written, re.I):
        return datetime.timedelta(minutes=round(float(found[1]) * (60 if found[2] else 1)))
    return None


def zone_named(name: str) -> datetime.tzinfo | None:
    with contextlib.suppress(ValueError, KeyError, OSError):
        return zoneinfo.ZoneInfo(name)
    return None


def _without_zone(text: str) -> tuple[str, datetime.tzinfo | None, str]:
    found = _OFFSET.search(text)
    if found and _CLOCK.search(text[: found.start()]) and int(found[2] or 0) < 15:
        offset = datetime.timedelta(hours=int(found[2] or 0), minutes=int(found[3] or 0))
        return text[: found.start()], datetime.timezone(-offset if found[1] == "-" else offset), ""
    if found := _ZONE.search(text):
        zone = zone_named(found[0]) if "/" in found[0] else None
        return text[: found.start()], zone, "" if zone else found[0]
    return text, None, ""


def _clocks(found: list[tuple[str, str, str]]) -> tuple[datetime.timedelta, ...]:
    minutes = []
    for hour, minute, half in found:
        hours = int(hour) % 12 + 12 * (half in "pP") if half else int(hour)
        if int(hour) > 24 or int(minute or 0) > 59 or (half in ("a", "A") and int(hour) > 12):
            return ()
        minutes.append(hours * 60 + int(minute or 0))
    # In "1:00-2:30 pm" the start is in the afternoon too, but not in "11:00-12:30 pm".
    if len(found) == 2 and found[1][2] and not found[0][2] and minutes[0] + 720 < minutes[1]:
        minutes[0] += 720
    return tuple(datetime.timedelta(minutes=one) for one in minutes) if len(found) < 3 else ()
