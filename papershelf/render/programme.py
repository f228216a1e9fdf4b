"""A conference's programme: its days, its sessions' pages and its calendars.

An *item* is one slot of a paper or of a break. A *block* is the items of a session that follow each
other in one room, or an item that has no session. A *band* is the blocks that start together.
"""

import itertools
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from papershelf.core import paths
from papershelf.core.alphabets import natural
from papershelf.core.fields import Slot, Work
from papershelf.core.model import Catalog, Paper
from papershelf.core.times import clock, day_name, day_of, instant, zone_name
from papershelf.core.wording import phrase
from papershelf.export.calendar import Event, write_calendar
from papershelf.render.groups import Groups
from papershelf.render.lists import list_pages
from papershelf.render.theme import Page
from papershelf.render.views import Link, Site, SlotView
from papershelf.search.facets import search_path
from papershelf.text import Text
from papershelf.text.folding import slugify

MOST_ITEMS_FOR_ONE_PAGE = 600
"""Past this, each day has a page."""
MOST_ITEMS_A_PAGE = 1500
"""Past this, a day's longest sessions leave their papers to their own pages."""
LONGEST_PAUSE = 45 * 60
"""In seconds, within one block."""
MOST_COLUMNS = 6
MOST_CHOICES = 60
TRACK = phrase("Track")
"""This field narrows the programme even if the owner has not declared it."""


class Item(Struct, frozen=True, gc=False, array_like=True):
    id: str
    """Empty for a break."""
    title: Text
    people: str
    slot: Slot
    tags: str
    """Those of the choices that show it."""


class Block(Struct, frozen=True, gc=False):
    when: SlotView
    column: int
    """From 1; 0 where the rooms have no columns."""
    items: tuple[Item, ...]
    count: int
    tags: str
    is_timed: bool
    """Its items have times of their own."""


class Day(Struct, frozen=True, gc=False):
    date: str
    label: str
    rooms: tuple[str, ...]
    """None if they are too many to have a column each."""
    bands: tuple[tuple[Block, ...], ...]


class Choice(Struct, frozen=True, gc=False):
    """One way to narrow the programme."""

    name: str
    label: str
    values: dict[str, str]
    """Each with its tag."""


class Calendar(Struct, frozen=True):
    name: str
    events: tuple[Event, ...]

    def content(self) -> bytes:
        return write_calendar(self.name, self.events)


class _Placed(NamedTuple):
    item: Item
    event: Event


def programme_pages(catalog: Catalog, groups: Groups, site: Site) -> Iterator[Page]:
    if not site.programme:
        return
    choices = _choices(catalog, groups)
    placed = sorted(_placed(catalog, groups, choices, site), key=lambda one: _order(one.item.slot))
    yield from _day_pages([one.item for one in placed], choices, groups, site)
    yield Page(paths.CALENDAR, "", {"data": Calendar(site.title, tuple(p.event for p in placed))})
    by_session = defaultdict(list)
    for one in placed:
        by_session[one.item.slot.session].append(one)
    for name, link in groups.sessions.items():
        yield from _session_pages(link, by_session[name], groups, site)


def _order(slot: Slot) -> tuple[int, int]:
    return instant(slot.start), slot.order


def _choices(catalog: Catalog, groups: Groups) -> list[Choice]:
    papers = [paper for paper in catalog.papers if paper.slots]
    rooms = {slot.room for work in (*papers, *catalog.events) for slot in work.slots} - {""}
    in_order = partial(natural, locale=groups.wording.locale)
    found = [("room", groups.wording.say("Room"), sorted(rooms, key=in_order))]
    for name in dict.fromkeys([TRACK.lower(), *groups.filters]):
        used = {value for paper in papers for value in paper.fields.get(name, ())}
        ordered = (
            [v for v in groups.filters[name].rows if v in used] if name in groups.filters else []
        )
        if name not in ("room", "session", "day") and 1 < len(used) <= MOST_CHOICES:
            values = [*ordered, *sorted(used.difference(ordered), key=in_order)]
            found.append((name, groups.field_labels[name], values))
    numbers = map(str, itertools.count())
    return [Choice(name, label, dict(zip(some, numbers))) for name, label, some in found]  # noqa: B905


def _placed(
    catalog: Catalog, groups: Groups, choices: Sequence[Choice], site: Site
) -> Iterator[_Placed]:
    """In the order of their sources."""
    papers = sorted((paper for paper in catalog.papers if paper.slots), key=lambda p: p.sources)
    rooms, *fields = choices
    numbers = Counter[str]()
    work: Work
    for work in (*papers, *catalog.events):
        tags = [c.values[value] for c in fields for value in work.fields.get(c.name, ())]
        if isinstance(work, Paper):
            id_, people, day = work.id, groups.rows[work.id].authors, work.first_seen
        else:
            id_, people, day = "", ", ".join(map(str, work.authors)), ""
        for slot in work.slots:
            name = id_ or f"{slugify(work.title.plain)}.{slot.start[:4]}.break"
            numbers[name] += 1
            own = " ".join([*tags, rooms.values[slot.room]] if slot.room else tags)
            url = site.base_url and site.base_url + (paths.paper(id_) if id_ else site.programme)
            event = Event(uid(name, numbers[name]), slot, work.title.plain, people, url, day)
            yield _Placed(Item(id_, work.title, people, slot, own), event)


def uid(name: str, number: int) -> str:
    """static/js/programme/calendar.js makes the same."""
    return f"{name}/{number}@papershelf"


def _day_pages(
    items: Sequence[Item], choices: Sequence[Choice], groups: Groups, site: Site
) -> Iterator[Page]:
    by_day = defaultdict(list)
    for item in items:
        by_day[day_of(item.slot.start)].append(item)
    days = [_day(date, by_day[date], groups) for date in sorted(by_day)]
    parts = [days] if len(items) <= MOST_ITEMS_FOR_ONE_PAGE else [[day] for day in days]
    places = [paths.numbered(paths.PROGRAMME, number + 1) for number in range(len(parts))]
    links = [
        (
            Link(day_name(day.date, groups.wording.locale, "short"), f"{path}#day-{day.date}"),
            by_day[day.date][0].slot.start,
            max((item.slot.end for item in by_day[day.date]), key=instant),
        )
        for path, part in zip(places, parts, strict=True)
        for day in part
    ]
    context = {
        "site": site,
        "links": links,
        "zone": zones(item.slot for item in items),
        "choices": [choice for choice in choices if len(choice.values) > 1],
    }
    for path, part in zip(places, parts, strict=True):
        yield Page(paths.file_of(path), "programme.html", context | {"days": part})


def zones(slots: Iterable[Slot]) -> str:
    """Such as "Europe/Vienna (CEST)"."""
    times = dict.fromkeys((slot.start, slot.time_zone) for slot in slots)
    names = ", ".join(dict.fromkeys(itertools.starmap(zone_name, times)))
    known = {zone.replace("_", " ") for _, zone in times}
    return f"{min(known)} ({names})" if len(known) == 1 and known - {"", names} else names


def _day(date: str, items: Sequence[Item], groups: Groups) -> Day:
    runs, latest = list[list[Item]](), dict[tuple[str, str], tuple[list[Item], int]]()
    for item in items:
        slot = item.slot
        run, end = latest.get((slot.room, slot.session), ([], 0))
        if not (slot.session and item.id) or instant(slot.start) > end + LONGEST_PAUSE or not run:
            runs.append(run := [])
        run.append(item)
        if item.id:
            latest[slot.room, slot.session] = run, max(end, instant(slot.end))
    rooms = sorted({item.slot.room for item in items if item.id} - {""}, key=natural)
    rooms = rooms if 1 < len(rooms) <= MOST_COLUMNS else []
    totals = itertools.accumulate(sorted(map(len, runs)))
    pairs = zip(sorted(map(len, runs)), totals, strict=True)
    longest = min(
        (size for size, total in pairs if total > MOST_ITEMS_A_PAGE), default=len(items) + 1
    )
    blocks = [_block(run, rooms, groups, is_listed=len(run) < max(longest, 2)) for run in runs]
    blocks.sort(key=lambda block: (instant(block.when.start), natural(block.when.room)))
    bands = itertools.groupby(blocks, lambda block: instant(block.when.start))
    label = day_name(date, groups.wording.locale)
    return Day(date, label, tuple(rooms), tuple(tuple(band) for _, band in bands))


def _block(run: Sequence[Item], rooms: Sequence[str], groups: Groups, *, is_listed: bool) -> Block:
    slot = replace(run[0].slot, end=max((item.slot.end for item in run), key=instant))
    return Block(
        when=groups.slot_view(slot if run[0].id else replace(slot, session="")),
        column=rooms.index(slot.room) + 1 if slot.room in rooms else 0,
        items=tuple(run) if is_listed else (),
        count=len(run),
        tags=" ".join(dict.fromkeys(tag for item in run for tag in item.tags.split())),
        is_timed=len({clock(item.slot.start) for item in run}) > 1,
    )


def _session_pages(
    link: Link, placed: Sequence[_Placed], groups: Groups, site: Site
) -> Iterator[Page]:
    spans: dict[tuple[str, str], Slot] = {}
    for slot in (one.item.slot for one in placed):
        first = spans.get(place := (day_of(slot.start), slot.room), slot)
        spans[place] = replace(first, end=max(first.end, slot.end, key=instant))
    context = {
        "site": site,
        "heading": link.label,
        "parents": (Link(groups.wording.say("Programme"), paths.PROGRAMME),),
        "search": search_path("session", placed[0].item.slot.session),
        "slots": [groups.slot_view(slot) for slot in spans.values()],
        "calendar": link.path + paths.SESSION_CALENDAR,
    }
    ids = dict.fromkeys(one.item.id for one in placed if one.item.id)
    yield from list_pages(link.path, "session.html", [((), groups.rows[i]) for i in ids], context)
    calendar = Calendar(link.label, tuple(one.event for one in placed))
    yield Page(link.path + paths.SESSION_CALENDAR, "", {"data": calendar})
