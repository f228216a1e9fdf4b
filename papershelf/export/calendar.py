"""Slots as an iCalendar file (RFC 5545), with one event each."""

import functools
import re
from collections.abc import Iterable
from datetime import UTC, datetime

from msgspec import Struct

from papershelf.core.fields import Slot
from papershelf.core.times import instant

MOST_OCTETS = 75
_ESCAPES = ("\\", r"\\"), (";", r"\;"), (",", r"\,"), ("\n", r"\n")
_CONTROLS = re.compile(r"[\x00-\x1f\x7f]")


class Event(Struct, frozen=True, gc=False, array_like=True):
    uid: str
    """It says nothing of time or place, so that a calendar follows an event that moves."""
    slot: Slot
    title: str
    people: str
    url: str
    first_seen: str


def write_calendar(name: str, events: Iterable[Event]) -> bytes:
    lines = ["BEGIN:VCALENDAR", "VERSION:2.0", "PRODID:-//papershelf//programme//EN"]
    lines += [f"X-WR-CALNAME:{_text(name)}", "REFRESH-INTERVAL;VALUE=DURATION:PT1H"]
    for event in events:
        slot = event.slot
        properties = {
            "UID": event.uid,
            # A build has no clock but the day on which it first saw a paper.
            "DTSTAMP": (event.first_seen or "1970-01-01").replace("-", "") + "T000000Z",
            "DTSTART": _utc(slot.start),
            "DTEND": _utc(slot.end),
            "SUMMARY": _text(event.title),
            "LOCATION": _text(slot.room),
            "DESCRIPTION": _text("\n".join(filter(None, (event.people, slot.session, event.url)))),
            "URL": event.url,
        }
        lines += ["BEGIN:VEVENT", *(f"{k}:{v}" for k, v in properties.items() if v), "END:VEVENT"]
    return b"".join(map(_folded, [*lines, "END:VCALENDAR"]))


@functools.lru_cache(4096)
def _utc(time: str) -> str:
    return datetime.fromtimestamp(instant(time), UTC).strftime("%Y%m%dT%H%M%SZ")


def _text(text: str) -> str:
    for special, escape in _ESCAPES:
        text = text.replace(special, escape)
    return _CONTROLS.sub(" ", text)


def _folded(line: str) -> bytes:
    rest, parts = line.encode("utf-8", "replace"), []
    while len(rest) > MOST_OCTETS:
        cut = MOST_OCTETS
        while rest[cut] & 0xC0 == 0x80:  # Never inside a character.
            cut -= 1
        parts.append(rest[:cut])
        rest = b" " + rest[cut:]
    return b"\r\n".join([*parts, rest, b""])
