"""What the command line asks of `add`, checked whole before the first connection."""

import datetime
from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from papershelf.build.project import today
from papershelf.commands.add.arxiv import check_query
from papershelf.commands.add.feeds import parse_day
from papershelf.commands.add.identifiers import Identifier, parse_identifier

# Somewhere it is tomorrow already.
TIME_ZONES = datetime.timedelta(days=1)


class Request(Struct, frozen=True):
    """An empty request runs the feeds."""

    identifiers: tuple[Identifier, ...] = ()
    queries: tuple[str, ...] = ()
    daily: datetime.date | Literal["latest"] | None = None
    since: datetime.date | None = None
    missing: bool = False
    identify: bool = False


def parse_request(
    ids: Sequence[str],
    queries: Sequence[str],
    daily: str | None,
    since: str | None,
    *,
    missing: bool,
    has_feeds: bool,
    identify: bool = False,
) -> Request:
    """Raises ValueError for wrong usage."""
    if since is not None and not queries and daily != "latest":
        raise ValueError("--since goes with --arxiv, or with --daily in place of its date")
    request = Request(
        tuple(map(parse_identifier, ids)),
        tuple(map(check_query, queries)),
        "latest" if daily == "latest" else _past_day("--daily", daily),
        _past_day("--since", since),
        missing,
        identify,
    )
    if request == Request() and not has_feeds:
        raise ValueError("nothing to add: name some papers, or list [[feeds]] in papershelf.toml")
    return request


def _past_day(option: str, written: str | None) -> datetime.date | None:
    if written is None:
        return None
    try:
        day = parse_day(written)
    except ValueError as invalid:
        raise ValueError(f"{option}: {invalid}") from None
    if day > today() + TIME_ZONES:
        raise ValueError(f"{option}: {day} is still to come")
    return day
