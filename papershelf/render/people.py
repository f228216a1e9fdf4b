"""The members of a lab: their profiles, and the page that lists them by role."""

import re
from collections import defaultdict
from collections.abc import Iterator

from msgspec import Struct

from papershelf.core import paths
from papershelf.core.model import Picture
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
