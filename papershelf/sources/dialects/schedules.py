"""Conferences' schedules: pretalx's and frab's, and MiniConf's sessions and calendar."""

import re
from typing import Any
from urllib.parse import urljoin

from papershelf.sources.dialects import Dialect, Made, always, every, with_subtitle
from papershelf.sources.entry import Object
from papershelf.sources.values import dig, listed, string, strings

_SESSION_STARTS = ("start", "start_time", "date")


def schedule_in(value: Any) -> list[Object]:
    """The talks or the sessions of a whole file. None, unless it is a schedule."""
    if isinstance(value, dict) and dig(value, "schedule.conference.days"):
        return _talks(value["schedule"]["conference"])
    named = value.items() if isinstance(value, dict) else (("", one) for one in listed(value)[:500])
    sessions = [(name, one) for name, one in named if _is_session(one)]
    for name, one in sessions:
        title = string([one.pop(key, "") for key in ("session", "long_name", "title", "name")])
        start = string([one.pop(key, "") for key in _SESSION_STARTS])
        one |= {"#session": "yes", "session": title or name, "start": start}
    return [one for _, one in sessions]


def _is_session(value: Any) -> bool:
    papers = value.get("papers") if isinstance(value, dict) else None
    is_list = isinstance(papers, list) and not any(isinstance(one, dict) for one in papers)
    return is_list and any(key in value for key in _SESSION_STARTS)


def _talks(conference: Object) -> list[Object]:
    """A talk that is given several times is listed once for each."""
    talks: dict[tuple[str, ...], Object] = {}
    about = {"#talk": "yes", "#venue": conference.get("title")}
    for event in (one for one in listed(dig(conference, "days.rooms.*")) if isinstance(one, dict)):
        speakers = _speakers(event.get("persons"))
        first: Object = event | about | {"#slots": [], "#abstracts": []}
        talk = talks.setdefault((string(event.get("title")), *sorted(speakers)), first)
        slot = {"start": event.get("date"), "time_zone": conference.get("time_zone_name")}
        talk["#slots"].append(slot | {key: event.get(key) for key in ("duration", "room")})
        if event.get("abstract") != talk.get("abstract"):
            talk["#abstracts"].append(event.get("abstract"))
    own = ("date", "start", "end", "duration", "room")
    return [{key: one[key] for key in one if key not in own} for one in talks.values()]


def _speakers(persons: Any) -> list[str]:
    """Some add their employer in brackets."""
    names = (string([dig(one, "public_name"), dig(one, "name")]) for one in listed(persons))
    return [re.sub(r" ?[(\[].*", "", name) for name in names]


def _further_text(description: Any, abstract: Any) -> str:
    return description if string(abstract) not in ("", string(description)) else ""


def _attachments(files: Any, page: Any) -> list[tuple[str, str]]:
    named = ((string(dig(one, "title")), string(dig(one, "url"))) for one in listed(files))
    return [(title or "File", urljoin(string(page), url)) for title, url in named if url]


PRETALX = Dialect(
    "pretalx's schedule",
    "#talk",
    {
        "title": Made(with_subtitle, "title", "subtitle"),
        "authors": Made(_speakers, "persons"),
        "abstract": "abstract description",
        "other_abstracts": "#abstracts",
        "notes": Made(_further_text, "description", "?abstract"),
        "venue": "#venue",
        "year": Made(lambda slots: string(dig(slots, "start"))[:4], "#slots"),
        "kind": always("conference"),
        "url": "url",
        "links": every("links.url"),
        "labelled_links": Made(_attachments, "attachments", "?url"),
        "key": "code guid",
        "slots": "#slots",
    },
    bookkeeping="(?!track$).*",
)
SESSION = Dialect("a session of MiniConf's", "#session", {"joins": Made(strings, "papers")})
CALENDAR = Dialect(
    "MiniConf's calendar", "calendarId+start", {"title": "title", "programme_only": always("true")}
)
