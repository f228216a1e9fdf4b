"""A folder name for each of some names, with no two alike."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable

from papershelf.core import paths
from papershelf.text.folding import slugify


def unique_slugs(names: Iterable[str]) -> dict[str, str]:
    """Of names that give one slug, the plainest keeps it and the others add a digest of their own.

    A counter would do, but then a new name could move the pages of all the others.
    """
    rivals = defaultdict(list)
    for name in names:
        rivals[slugify(name)].append(name)
    slugs = {}
    for slug, group in rivals.items():
        group.sort(key=lambda name: (not name.isascii(), len(name), name))
        for rank, name in enumerate(group):
            if rank == 0 and slug not in ("", paths.LATER_PAGES) and slug == paths.portable(slug):
                slugs[name] = slug
            else:
                # No slug has two hyphens in a row, so this cannot be another name's.
                digest = hashlib.sha256(name.encode("utf-8", "replace")).hexdigest()[:8]
                slugs[name] = f"{slug or 'name'}--{digest}"
    return slugs
