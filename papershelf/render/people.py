"""The members of a lab: their profiles, and the page that lists them by role."""

import re
from collections import defaultdict
from collections.abc import Iterator

from msgspec import Struct

from papershelf.core import paths
from papershelf.core.config import Config
from papershelf.core.model import Picture
from papershelf.core.problems import error
from papershelf.render.groups import Groups
from papershelf.render.theme import Page
from papershelf.render.views import Address, Site, address

FORMER = re.compile(
    r"\b(former|alumn|past\b|previous|ex-|ehemalig|ancien|antigu?[oa])|卒業|校友", re.IGNORECASE
)


class Profile(Struct, frozen=True, gc=False):
    name: str
    path: str
    """Of their list of papers."""
    count: int
    role: str
    bio: str
    url: str
    portrait: Picture | None

    @property
    def image(self) -> Address | None:
        return address("", self.portrait.url) if self.portrait else None

    @property
    def initials(self) -> str:
        words = self.name.split()
        return "".join(word[0] for word in (words[:1] + words[1:][-1:]))


def profile(name: str, groups: Groups) -> Profile:
    person, authors = groups.people[name], groups.authors
    portrait, count = groups.portraits.get(person.name), len(authors.rows[name])
    role = " ".join(person.role.split())
    return Profile(name, authors.links[name].path, count, role, person.bio, person.url, portrait)


def old_addresses(groups: Groups, config: Config) -> dict[str, str]:
    """From each person's address in the site that this one replaces, to their page."""
    moves: dict[str, str] = {}
    for name, person in groups.people.items():
        if not person.redirect_from:
            continue
        address, link = paths.of_page(person.redirect_from), groups.authors.links.get(name)
        if not address or address in moves:
            cause = (
                "is another person's too" if address else "is not that of a page inside the site"
            )
            where = config.locate("people", person.redirect_from)
            remedy = "make `redirect_from` a path such as author/ada-olm/"
            raise error(where, f"the old address `{person.redirect_from}` {cause}", remedy)
        if link and link.path != address:
            moves[address] = link.path
    return moves


def people_pages(groups: Groups, site: Site) -> Iterator[Page]:
    """Roles come in the order of their first use, but those of former members last."""
    if not groups.has_profiles:
        return
    by_role = defaultdict(list)
    for member in (profile(name, groups) for name, one in groups.people.items() if one.is_member):
        by_role[member.role.casefold()].append(member)
    order = sorted(by_role, key=lambda role: (bool(FORMER.search(role)), not role))
    roles = [(by_role[role][0].role, by_role[role]) for role in order]
    yield Page(paths.file_of(paths.PEOPLE), "people.html", {"site": site, "roles": roles})
