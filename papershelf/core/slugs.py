"""A folder name for each of some names, with no two alike."""

import hashlib
import itertools
from collections.abc import Iterable, Iterator

from papershelf.core import paths
from papershelf.text.folding import slugify


def slugs_for(name: str) -> Iterator[str]:
    """The slugs that a name may have, the best first.

    A rival for the first adds a digest of itself, and no counter: that would depend on the others.
    """
    slug = slugify(name)
    if slug not in ("", paths.LATER_PAGES) and slug == paths.portable(slug):
        yield slug
    # No slug has two hyphens in a row, so this cannot be another name's.
    digest = hashlib.sha256(name.encode("utf-8", "replace")).hexdigest()[:8]
    yield (own := f"{slug or 'name'}--{digest}")
    yield from (f"{own}-{number}" for number in itertools.count(2))


def plainest_first(names: Iterable[str]) -> list[str]:
    """The order in which names choose their slugs."""
    return sorted(names, key=lambda name: (not name.isascii(), len(name), name))


def unique_slugs(names: Iterable[str]) -> dict[str, str]:
    owners: dict[str, str] = {}
    for name in plainest_first(set(names)):
        owners[next(slug for slug in slugs_for(name) if slug not in owners)] = name
    return {name: slug for slug, name in owners.items()}
