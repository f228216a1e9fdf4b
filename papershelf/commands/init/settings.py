"""The papershelf.toml of a new catalog, from what its papers and their old site say."""

import json
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from papershelf.commands.init.intake import Intake
from papershelf.commands.init.old_site import Profile
from papershelf.core.model import Record, venue_and_year
from papershelf.sources import list_title

_NO_NAME = re.compile(
    r"(my|new|the)? ?(papers?|publications?|proceedings|catalog|shelf|site|docs|content|library"
    r"|pdfs?|downloads|refs|references|main|data|export|submissions|readme)|.{0,2}",
    re.I,
)


def fill_in(model: str, intake: Intake, catalog: Path, given: Sequence[Path]) -> str:
    opening = [f"title = {toml(_title(intake, catalog, given))}"]
    folders = {name: None for site in intake.sites.values() for name in site.folders}
    paths = [*map(Path, intake.files), *(file.relative_to(catalog) for file in intake.published)]
    if used := [
        one for one in folders if one != "static" and any(p.is_relative_to(one) for p in paths)
    ]:
        opening.append(f"files = {toml(used)}")
    tables = [*_sources(intake, paths), *map(_person, _in_order(intake))]
    return model.replace('title = "Papers"', "\n".join(opening)) + "".join(
        f"\n{one}" for one in tables
    )


def toml(value: str | bool | list[str]) -> str:
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "")


def _title(intake: Intake, catalog: Path, given: Sequence[Path]) -> str:
    names = [catalog.name, *(path.name.partition(".")[0] for path in given[:1])]
    words = (" ".join(re.split(r"[\s_-]+", name.removesuffix(".github.io"))) for name in names)
    titles = (
        *(site.title for site in intake.sites.values()),
        list_title(given[0]) if len(given) == 1 else "",
        _what_they_share(intake.records),
        *(
            name.title() if name.islower() else name
            for name in words
            if not _NO_NAME.fullmatch(name)
        ),
    )
    return next(filter(str.strip, titles), "Papers")


def _what_they_share(records: Sequence[Record]) -> str:
    """Their conference, or the author of nearly all of them."""
    venues = Counter(venue_and_year(one.venue, one.year) for one in records if one.venue)
    authors = Counter(
        f"{one.given} {one.family}".strip() for paper in records for one in paper.authors
    )
    shared = (*venues.most_common(1), *authors.most_common(1))
    return next((name for name, count in shared if count >= max(3, 0.8 * len(records))), "")


def _sources(intake: Intake, paths: Sequence[Path]) -> Iterator[str]:
    yield from (f"[[sources]]\npath = {toml(path)}\n" for path in intake.named)
    for place in intake.sites:
        section = Path(place).name
        pages = [one for one in paths if one.is_relative_to(place) and one.suffix == ".md"]
        addresses = {
            ("**/*.md", "{permalink}")
            if section.startswith("_")
            else ("*/index.md", f"{section}/{{folder}}/")
            if page.name == "index.md"
            else ("*.md", f"{section}/{{file}}/")
            for page in pages
        }
        for pattern, address in sorted(addresses):
            path = toml(f"{place}/{pattern}")
            yield f"[[sources]]\npath = {path}\nredirect_from = {toml(address)}\n"


def _in_order(intake: Intake) -> list[Profile]:
    """Roles are shown in the order of their first members."""
    named = {profile.name: profile for profile in intake.profiles}.values()
    groups = [group for site in intake.sites.values() for group in site.groups]
    places = {group: groups.index(group) for group in groups}
    return sorted(named, key=lambda one: (places.get(one.role, -1), not one.is_owner, one.role))


def _person(profile: Profile) -> str:
    image = profile.picture.as_posix() if profile.picture else ""
    keys = {
        "name": profile.name,
        "role": profile.role,
        "url": profile.url,
        "image": image,
        "bio": profile.bio,
        "redirect_from": profile.address,
    }
    lines = "".join(f"{key} = {toml(value)}\n" for key, value in keys.items() if value)
    return f"[[people]]\n{lines}highlight = true\n"
