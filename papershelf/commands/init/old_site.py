"""What a Hugo or Jekyll site can hand on: its name, its members and where it keeps its files."""

import json
import re
import tomllib
from pathlib import Path
from typing import Any

from msgspec import Struct

from papershelf.build.pictures import PICTURES
from papershelf.core import paths
from papershelf.sources.entry import UnreadableError
from papershelf.sources.profiles import names_in_profile
from papershelf.sources.syntax.frontmatter import has_front_matter, split_front_matter
from papershelf.sources.syntax.yaml import load_yaml
from papershelf.sources.values import dig, string, strings

_SETTINGS = (
    *("_config.yml", "_config.yaml"),
    *(
        f"{name}.{suffix}"
        for name in ("config/_default/hugo", "config/_default/config", "hugo", "config")
        for suffix in ("yaml", "toml")
    ),
)
_PAPERS = (
    "content/publication",
    "content/publications",
    "content/en/publication",
    "_publications",
    "_bibliography",
)
_MEMBERS = ("people", "team", "members")
_FILES = ("assets/pdf", "assets/img/publication_preview", "static")
_NO_TITLE = re.compile(
    r"|blank|your name.*|site title|academic|research group|hugo .*|.*theme", re.I
)
"""What the themes come with."""


class OldSite(Struct, frozen=True):
    root: Path
    title: str
    folders: tuple[str, ...]
    """Where it looks for a paper's files."""
    groups: tuple[str, ...]
    """The roles that its page of members shows, in order. None are known without such a page."""
    member_address: str
    """Hugo's pattern for it, if the site has set one."""


class Profile(Struct, frozen=True):
    name: str
    role: str
    bio: str
    url: str
    picture: Path | None
    is_owner: bool
    is_listed: bool
    address: str

    def name_page(self) -> bytes:
        return f"---\ntitle: {json.dumps(self.name, ensure_ascii=False)}\n---\n".encode()


def papers_in(path: Path) -> Path:
    """The folder of publications, if the path is that of a whole site."""
    folders = (path / name for name in _PAPERS if _settings_of(path))
    return next(filter(Path.is_dir, folders), path)


def find_old_site(papers: Path) -> OldSite | None:
    for root in papers.parents[:3]:
        folders = tuple(name for name in _FILES if (root / name).is_dir())
        is_usual = any(papers.is_relative_to(root / name) for name in _PAPERS)
        if is_usual or (_settings_of(root) and root in papers.parents[:2]):
            settings = _load(path)[0] if (path := _settings_of(root)) else {}
            address = string(dig(settings, "permalinks.authors"))
            return OldSite(root, _title(settings), folders, _groups(root), address)
    return None


def _settings_of(root: Path) -> Path | None:
    return next(filter(Path.is_file, (root / name for name in _SETTINGS)), None)


def _title(settings: Any) -> str:
    title, first, last, name = (
        string(dig(settings, key)) for key in ("title", "first_name", "last_name", "name")
    )
    names = (title, f"{first} {last}".strip(), name)
    return next((one for one in names if not _NO_TITLE.fullmatch(one)), "")


def _groups(root: Path) -> tuple[str, ...]:
    pages = (page for name in _MEMBERS for page in sorted(root.glob(f"content/**/{name}/*.md")))
    places = ("sections.content.user_groups", "content.user_groups")
    return tuple(strings([dig(_load(page)[0], place) for page in pages for place in places]))


def _load(path: Path) -> tuple[Any, str]:
    """The keys, and a page's body. These files only make a better start, so none can stop it."""
    text = path.read_text("utf-8-sig", "replace")
    try:
        if has_front_matter(text) and path.suffix == ".md":
            return split_front_matter(text)
        keys = tomllib.loads(text) if path.suffix == ".toml" else load_yaml(text).values[0]
    except (UnreadableError, ValueError, IndexError):
        return {}, ""
    return keys, ""


def profile_of(path: Path, slug: str, site: OldSite | None) -> Profile | None:
    (keys, body), groups = _load(path), site.groups if site else ()
    name, other_name = names_in_profile(str(path))
    if not name or string(dig(keys, "draft")).lower() == "true":
        return None
    places = [
        *path.parent.glob("avatar.*"),
        *path.parents[2].glob(f"assets/media/authors/{slug}.*"),
    ]
    links = [
        one
        for key in ("social", "profiles", "links")
        if isinstance(some := dig(keys, key), list)
        for one in some
    ]
    homes = (
        string([dig(link, "link"), dig(link, "url")])
        for link in links
        if re.search("globe|home|link$", string(dig(link, "icon")))
    )
    shown = [group for group in groups if group in strings(dig(keys, "user_groups"))]
    bio = _portable(body) or _portable(string(dig(keys, "bio")))
    is_owner = slug in ("admin", "me") or string(dig(keys, "superuser")).lower() == "true"
    return Profile(
        name,
        string([shown, dig(keys, "user_groups"), dig(keys, "role")]),
        f"{other_name}\n\n{bio}".strip(),
        next((home for home in homes if home.startswith("http")), ""),
        next((file for file in sorted(places) if file.suffix.lower() in PICTURES), None),
        is_owner,
        is_listed=bool(shown or is_owner or not groups),
        address=_address(keys, site.member_address if site else ""),
    )


def _address(keys: Any, pattern: str) -> str:
    """Hugo makes a slug of a title by dropping its signs, and joining its words with hyphens."""
    words = re.sub(r"[^\w\s.+~-]", "", string([dig(keys, "slug"), dig(keys, "title")])).split()
    address = pattern.replace(":slug", "-".join(words).lower())
    return paths.of_page(address) if words and ":slug" in pattern and ":" not in address else ""


def _portable(markdown: str) -> str:
    """Without Hugo's shortcodes, HTML, and links to the rest of the old site."""
    text = re.sub(r"(?s)\{\{[<%].*?[>%]\}\}|<!--.*?-->|\{style=.*?\}", "", markdown)
    text = re.sub(r"</?[a-z]+\d?(?:\s[^<>]*)?/?>", "", re.sub(r"<br ?/?>", "\n", text))
    text = re.sub(r"!\[[^\]]*\]\([^)]*\)|(?m:^#+ .*)", "", text)
    return re.sub(r"\[([^\]]*)\]\((?!https?:)[^)]*\)", r"\1", text).strip()
