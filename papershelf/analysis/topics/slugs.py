"""A new topic's slug, and the links between slugs that make a tree."""

from collections.abc import Container

from papershelf.core import paths
from papershelf.text.folding import slugify


def free_slug(name: str, taken: Container[str]) -> str:
    base = slugify(name) or "topic"
    slug, number = paths.portable(base), 1
    while slug in taken:
        number += 1
        slug = f"{base}-{number}"
    return slug


def without_circles(parents: dict[str, str]) -> dict[str, str]:
    """Each slug's parent, or none if that is unknown or lies under the slug."""
    kept = dict.fromkeys(parents, "")
    for slug, parent in parents.items():
        above = parent
        while above and above != slug:
            above = kept.get(above, slug)
        kept[slug] = "" if above else parent
    return kept
