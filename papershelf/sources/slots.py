"""When and where a paper is presented: from the keys of a record to times with an offset.

A slot that is in doubt is left out, with a warning. A wrong time would do more harm than none.
"""

import datetime
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import TypeAlias

from msgspec.structs import replace

from papershelf.core.config import Programme
from papershelf.sources.entry import Complaint, Entry, quoted
from papershelf.sources.recognise.dates import day_comes_first, year_first
from papershelf.sources.recognise.times import Moment, parse_duration, parse_moment, zone_named
from papershelf.sources.values import Columns, Values, bare, known

Written: TypeAlias = dict[str, str]
"""One slot as its source spells it, by the names in `USUAL_KEYS`."""

USUAL_KEYS = {
    "start": "start starttime starts startsat startdatetime begin begins begintime from "
    "time timeslot slot when datetime",
    "end": "end endtime ends endsat enddatetime finish until to",
    "on": "startdate sessiondate day date",
    "duration": "duration minutes length",
    "room": "room roomname hall location",
    "session": "session sessionname sessiontitle sessions",
    "time_zone": "timezone tz",
}
_CANDIDATES = {name: keys.split() for name, keys in USUAL_KEYS.items()}
_VAGUE = ("from", "time", "slot", "when", "datetime")
"""By itself such a key may say when a record was made."""
_BREAK = re.compile(
    r"(?:(?:morning|afternoon|short|coffee|tea|lunch|conference|welcome|gala|opening|closing|and|&"
    r"|break|dinner|breakfast|banquet|reception|registration|remarks|ceremony|session|pause|\d+)"
    r"\b\W*)+(?:\(.*)?",
    re.I,
)
_DAY = datetime.timedelta(1)


class _DoubtError(Exception):
    """With a cause and a remedy."""


def slot_keys(raw: Mapping[str, Values], columns: Columns) -> dict[str, str]:
    """Which of a record's bare keys holds each part of a slot. None, unless one holds a start."""
    if raw.keys().isdisjoint(_CANDIDATES["start"]) and "start" not in columns:
        return {}
    found = {}
    for name, usual in _CANDIDATES.items():
        held = (key for key in (bare(columns.get(name, "")), *usual) if any(raw.get(key, ())))
        found[name] = next(held, "")
    is_placed = found["room"] or found["session"] or found["end"]
    if not (start := known(raw[found["start"]][0]) if found["start"] else ""):
        return {}
    moment = parse_moment(re.split("[;|]", start)[0])
    is_meant = found["start"] not in _VAGUE
    is_slot = is_meant or is_placed or not moment.day
    if not moment.clocks:  # It may be a first page, or the day on which a project began.
        is_slot = is_meant and bool(found["room"] or found["session"]) and not start.isdigit()
    return {name: key for name, key in found.items() if key} if is_slot else {}


def untimed(raw: Mapping[str, Values]) -> list[Complaint]:
    """Of a record with no slot: in a table of times, its room and session would go unseen."""
    has_column = any(key in raw for key in _CANDIDATES["start"] if key not in _VAGUE)
    places = (raw.get(key, ()) for key in (*_CANDIDATES["room"], *_CANDIDATES["session"]))
    if not has_column or not any(known(value) for values in places for value in values):
        return []
    cause = "it has a room or a session but no time, so it is not in the programme"
    return [Complaint(cause, "give it a start", counted=True, severity="notice")]


def written_slots(raw: Mapping[str, Values], keys: Mapping[str, str]) -> list[Written]:
    """A cell may hold several starts, and the other cells then one value or as many."""
    if not keys:
        return []
    count = len(_split(raw[keys["start"]]))
    cells = {name: _split(raw[key]) if count > 1 else raw[key] for name, key in keys.items()}
    return [
        {name: known(some[at if len(some) == count else 0]) for name, some in cells.items()}
        for at in range(count)
    ]


def _split(cells: Values) -> list[str]:
    return [part.strip() for cell in cells for part in re.split(r"[;|\n]", cell) if part.strip()]


def is_break(entry: Entry) -> bool:
    is_bare = not (entry.authors or entry.abstract or entry.doi or entry.arxiv)
    return is_bare and bool(_BREAK.fullmatch(entry.title[:100]))


def with_days_settled(entries: Sequence[Entry]) -> list[Entry]:
    """Respell a file's 01/07/2025 as its 30/06/2025 shows that it must be read."""
    dated = {*_CANDIDATES["start"], *_CANDIDATES["end"], *_CANDIDATES["on"]}
    keys = {key for key in {key for one in entries for key in one.raw} if bare(key) in dated}
    days = [day for one in entries for key in keys for day in one.raw.get(key, ())]
    if (day_first := day_comes_first(days)) is None:
        return list(entries)

    def respelled(cells: Values) -> Values:
        date = r"\b\d\d?([./-])\d\d?\1\d{2,4}\b(?!:)"
        return tuple(re.sub(date, lambda at: year_first(at[0], day_first), one) for one in cells)

    return [
        replace(one, raw={k: respelled(v) if k in keys else v for k, v in one.raw.items()})
        for one in entries
    ]


def settled(
    slots: Iterable[Written], programme: Programme, complaints: list[Complaint]
) -> tuple[Written, ...]:
    """Each with a whole `start` and `end` in the event's time. Doing it twice changes nothing."""
    found = []
    for slot in slots:
        try:
            found.append(_settled(slot, programme, complaints))
        except _DoubtError as doubt:
            cause, remedy = doubt.args
            complaints.append(Complaint(f"slot left out: {cause}", remedy, counted=True))
    return tuple(found)


def _settled(slot: Written, programme: Programme, complaints: list[Complaint]) -> Written:
    zone_name = programme.time_zone or slot.get("time_zone", "")
    events_zone = zone_named(zone_name) if zone_name else None
    usual = events_zone
    if own := slot.get("time_zone"):
        usual = zone_named(own) or parse_moment(f"0:00 {own}").zone
    first, last = (parse_moment(slot.get(name, "")) for name in ("start", "end"))
    on = first if first.day or first.is_ambiguous else parse_moment(slot.get("on") or "")
    if on.is_ambiguous or last.is_ambiguous:
        raise _DoubtError("its date could have the day or the month first", "write 2025-02-01")
    if not (first.clocks and on.day):
        written = " ".join(filter(None, (slot.get("on"), slot.get("start"))))
        raise _DoubtError(f"{quoted(written)} is not a date and a time", "write 2025-02-01 14:30")
    if slot.get("end") and not last.clocks:
        raise _DoubtError(f"its end {quoted(slot['end'])} is not a time", "write 14:30")
    start = _instant(on.day, first.clocks[0], first, usual)
    if clocks := last.clocks or first.clocks[1:]:
        clock = clocks[0] if clocks[0] or last.day else _DAY
        end = _instant(last.day or on.day, clock, last if last.zone else first, usual)
    else:
        length = _length(slot.get("duration", ""), programme, complaints)
        end = (start.astimezone(datetime.UTC) + length).astimezone(start.tzinfo)
    if end.timestamp() <= start.timestamp():
        cause = f"its end, {end:%Y-%m-%d %H:%M}, is not after its start, {start:%Y-%m-%d %H:%M}"
        raise _DoubtError(cause, "correct it, or give the end its own date")
    return slot | {
        "start": start.astimezone(events_zone or start.tzinfo).isoformat(),
        "end": end.astimezone(events_zone or start.tzinfo).isoformat(),
        "time_zone": zone_name if events_zone else "",
    }


def _instant(
    day: datetime.date, clock: datetime.timedelta, moment: Moment, usual: datetime.tzinfo | None
) -> datetime.datetime:
    local = datetime.datetime.combine(day, datetime.time(), moment.zone or usual) + clock
    if not local.tzinfo:
        remedy = (
            'add time_zone = "Europe/Vienna", or your own, under [programme] in papershelf.toml'
        )
        raise _DoubtError("its time has no zone", remedy)
    readings = [local, local.replace(fold=1)]
    if moment.abbreviation:
        readings = [one for one in readings if one.tzname() == moment.abbreviation]
    offsets = [one.utcoffset() or datetime.timedelta() for one in readings]
    remedy = "write its offset, as in 2025-02-01T14:30+01:00"
    if not readings:
        raise _DoubtError(f"{moment.abbreviation} is not the time in {local.tzinfo} then", remedy)
    if offsets[0] != offsets[-1]:
        how = "skips" if offsets[0] < offsets[-1] else "repeats"
        raise _DoubtError(f"daylight saving {how} {local:%Y-%m-%d %H:%M} in {local.tzinfo}", remedy)
    return readings[0]


def _length(written: str, programme: Programme, complaints: list[Complaint]) -> datetime.timedelta:
    if written:
        if (length := parse_duration(written)) is None:
            raise _DoubtError(f"{quoted(written)} is not a duration", "write it in minutes")
        return length
    if not programme.minutes:
        cause = "a slot that has no end is taken to last 20 minutes"
        remedy = "to change that, set `minutes` under [programme] in papershelf.toml"
        complaints.append(Complaint(cause, remedy, once=True, severity="notice"))
    return datetime.timedelta(minutes=programme.minutes or 20)
