"""What the command line asks of `add`, checked whole before the first connection."""

import datetime
import os
from collections.abc import Sequence
from pathlib import Path
from typing import Literal

from msgspec import Struct

from papershelf.build.attachments import find_pdfs
from papershelf.commands.add.feeds import parse_day
from papershelf.commands.add.identifiers import Identifier, parse_identifier
from papershelf.commands.add.queries import check_query
from papershelf.core.clock import today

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
    pdfs: tuple[Path, ...] = ()
    """Files and folders."""
    place: str = ""
    """Where the paper stands that the one identifier is confirmed for."""


def parse_request(
    ids: Sequence[str],
    queries: Sequence[str],
    daily: str | None,
    since: str | None,
    *,
    missing: bool,
    has_feeds: bool,
    identify: bool = False,
    place: str | None = None,
) -> Request:
    """Raises ValueError for wrong usage."""
    if since is not None and not queries and daily != "latest":
        raise ValueError("--since goes with --arxiv, or with --daily in place of its date")
    pdfs = [one for one in ids if _is_path(one)]
    request = Request(
        tuple(parse_identifier(one) for one in ids if one not in pdfs),
        tuple(map(check_query, queries)),
        "latest" if daily == "latest" else _past_day("--daily", daily),
        _past_day("--since", since),
        missing,
        identify,
        tuple(map(Path, pdfs)),
        place or "",
    )
    if place is not None and not (place and len(request.identifiers) == 1):
        raise ValueError("--for takes one id and a place, as `add --identify` prints them")
    if request == Request() and not has_feeds:
        raise ValueError("nothing to add: name some papers, or list [[feeds]] in papershelf.toml")
    return request


def _is_path(typed: str) -> bool:
    """A name such as 2509.23135.pdf is a file's if there is one, and otherwise an id."""
    if os.path.exists(typed):  # noqa: PTH110 (never raises)
        if not find_pdfs([Path(typed)]):
            raise ValueError(f"{typed} has no PDF. For other files, run `papershelf init . FILE`")
        return True
    try:
        parse_identifier(typed)
    except ValueError as invalid:
        raise ValueError(f"{invalid}, nor a file or folder") from None
    return False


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
