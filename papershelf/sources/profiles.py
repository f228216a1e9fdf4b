"""A Hugo site's authors, whom its papers name by the slug of their profile, such as `admin`."""

import re
from collections.abc import Iterable, Mapping
from pathlib import Path

from msgspec.structs import replace

from papershelf.sources.decoding import decode
from papershelf.sources.entry import Complaint, Entry, UnreadableError
from papershelf.sources.values import dig, string
from papershelf.text import Name

_PROFILE = re.compile(r"/(?:authors?/([^/]+)/_index\.md|data/authors/([^/]+)\.ya?ml)$")
_OTHER_SCRIPT = re.compile(
    r"[ (（]*([\u0400-\u1dff\u3040-\ud7a3][\u0400-\u1dff\u3040-\ud7a3 ]*)[)）]?"
)
_OWNER = ("admin", "me")
_NAME_KEYS = ("name.display", "name", "title", "first_name", "last_name")


def profile_slug(path: str) -> str:
    """Whose profile a file is, if it is one."""
    found = _PROFILE.search(path.replace("\\", "/")) if "author" in path else None
    return (found[1] or found[2]).lower() if found else ""


def profiles_beside(folder: Path) -> list[Path]:
    """Where Hugo keeps them, seen from content/ or from a folder of papers in it."""
    content = next((one for one in (folder, *folder.parents[:2]) if one.name == "content"), None)
    # A site in several languages has them in content/en/.
    tops = dict.fromkeys([folder.parent, content or folder.parent])
    beside = (file for top in tops for file in top.glob("authors/*/_index.md"))
    return [*beside, *(content.parent.glob("data/authors/*.y*ml") if content else ())]


def profile_name(path: str) -> str:
    return names_in_profile(path)[0]


def names_in_profile(path: str) -> tuple[str, str]:
    """The name that papers give, and the same in another script if that stands beside it."""
    from papershelf.sources.syntax.frontmatter import has_front_matter, split_front_matter
    from papershelf.sources.syntax.yaml import load_yaml

    try:
        text = decode(Path(path).read_bytes())[0]
        pages = [split_front_matter(text)[0]] if has_front_matter(text) else load_yaml(text).values
    except (OSError, UnreadableError):
        return "", ""
    parts = {key: string(dig(pages, key)) for key in _NAME_KEYS}
    joined = f"{parts['first_name']} {parts['last_name']}".strip()
    name = parts["name.display"] or parts["name"] or parts["title"] or joined
    other = _OTHER_SCRIPT.search(name)
    latin = _OTHER_SCRIPT.sub("", name).strip()
    return (latin, other[1].strip()) if other and " " in latin else (name, "")


def with_full_names(entry: Entry, names: Mapping[str, str], complaints: list[Complaint]) -> Entry:
    if isinstance(entry.authors, str) or not (names or "publication_types" in entry.raw):
        return entry
    return replace(entry, authors=tuple(_full_names(entry.authors, names, complaints)))


def _full_names(
    authors: Iterable[str | Name], names: Mapping[str, str], complaints: list[Complaint]
) -> Iterable[str | Name]:
    for author in authors:
        slug = author.rstrip("*†‡§¶") if isinstance(author, str) else ""
        if name := names.get(slug.lower()):
            yield name + str(author)[len(slug) :]
            continue
        if slug in _OWNER:
            cause = f"the author `{slug}` has no profile, and is shown by that name"
            remedy = f"add authors/{slug}/_index.md, or make it an alias in [[people]]"
            complaints.append(Complaint(cause, remedy, once=True, severity="notice"))
        yield author
