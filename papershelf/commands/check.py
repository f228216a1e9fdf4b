"""`papershelf check`: whether a built site is fit to publish."""

import functools
import html
import os
import posixpath
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from urllib.parse import unquote, urlsplit

from msgspec import Struct

from papershelf.build.output import MANIFEST, owned_files
from papershelf.build.runner import CachingRunner
from papershelf.core import paths
from papershelf.core.problems import Location, Problem, error
from papershelf.lock.entries import LOCK_FILE, Lock
from papershelf.lock.file import entry_lines

MIB = 2**20
FILES_A_BATCH = 500
MOST_NAMED = 100


class Host(Struct, frozen=True):
    name: str
    most_bytes: float = float("inf")
    most_files: float = float("inf")
    largest_file: float = float("inf")


HOSTS = {
    "github": Host("GitHub Pages", most_bytes=10**9),
    "cloudflare": Host("Cloudflare Pages", most_files=20_000, largest_file=25 * MIB),
}

# A real parser would take minutes on a large site, and text cannot look like a tag: it is escaped.
TAG_LINK = re.compile(
    r"""<!--.*?--> | <loc>([^<]*)
    | <[a-z]\w*+ (?:\s+[\w:-]++ (?:="[^"]*+"|='[^']*+'|=[^\s>]++)?+)*?
      \s+(?:href=|src=|content=(?="\d+;\s*url=))
      (?:"(?:\d+;\s*url=)?([^"]*) | '([^']*) | ([^\s>]+))""",
    re.DOTALL | re.IGNORECASE | re.VERBOSE,
)
LINKS = {
    ".html": TAG_LINK,
    ".xml": TAG_LINK,
    ".css": re.compile(r"""/\*.*?\*/|(?:url\(\s*["']?|@import\s+["'])([^"')]+)""", re.S),
    ".js": re.compile(r"""/\*.*?\*/|\b(?:from|import)\s*\(?["'](\.\.?/[^"']+)""", re.S),
}
CANONICAL = re.compile(r'<link rel="?canonical"? href="([^"]+)"')


class Findings(Struct, frozen=True):
    files: int
    size: int
    problems: list[Problem]


def check_site(site: Path, lock: Lock, host: Host, runner: CachingRunner) -> Findings:
    if not (site / MANIFEST).is_file():
        raise error(Location(site.as_posix()), "there is no built site", "run `papershelf build`")
    sizes = _sizes(site)
    home = (site / "index.html").read_text("utf-8", "replace") if "index.html" in sizes else ""
    base_url = html.unescape(found[1]) if (found := CANONICAL.search(home)) else ""
    linking = [name for name in sizes if posixpath.splitext(name)[1] in LINKS]
    batches = [linking[at : at + FILES_A_BATCH] for at in range(0, len(linking), FILES_A_BATCH)]

    targets: dict[str, Location] = {}
    tops = {name.partition("/")[0] for name in (*sizes, *owned_files(site))}
    with runner.spread(_internal_links, batches, site, base_url, tops) as results:
        for links in results:
            for target, where in links.items():
                targets.setdefault(target, where)
    problems = [
        *_broken_links(site, targets, sizes),
        *_missing_files(site, lock, sizes),
        *_passed_limits(site, sizes, host),
    ]
    return Findings(len(sizes), sum(sizes.values()), problems)


def _sizes(site: Path) -> dict[str, int]:
    sizes = {}
    for folder, folders, names in os.walk(site):
        folders[:] = sorted(set(folders) - {".git"})
        inside = Path(folder).relative_to(site).as_posix()
        for name in sorted(names):
            sizes[f"{inside}/{name}".removeprefix("./")] = Path(folder, name).lstat().st_size
    return sizes


def _internal_links(
    names: Sequence[str], site: Path, base_url: str, tops: set[str]
) -> dict[str, Location]:
    """Each target, as a path in the site with any fragment, and the first link to it."""
    targets: dict[str, Location] = {}
    for name in names:
        text = (site / name).read_text("utf-8", "replace")
        for link in LINKS[posixpath.splitext(name)[1]].finditer(text):
            address = html.unescape(link[link.lastindex]) if link.lastindex else ""
            if address.startswith("#") and _has_anchor(text, address[1:]):
                continue
            target = _resolve(address, name, base_url, tops)
            if target is not None and target not in targets:
                line = text.count("\n", 0, link.end()) + 1
                targets[target] = Location(f"{site.as_posix()}/{name}", line)
    return targets


def _resolve(address: str, page: str, base_url: str, tops: set[str]) -> str | None:
    """None for a link to another site. `tops` has the first step of each of our paths."""
    address, mark, fragment = address.partition("#")
    base_path = urlsplit(base_url).path or "/"
    if base_url and address.startswith(base_url):
        address = base_path + address.removeprefix(base_url)
    if not (address or fragment) or re.match(r"//|[a-zA-Z][\w+.-]*:", address):
        return None
    path = unquote(address.partition("?")[0])
    if not path:
        return page + mark + fragment
    if path.startswith(unquote(base_path)):
        path = "./" + path.removeprefix(unquote(base_path))
        if path.split("/")[1] not in ("", *tops):
            return None  # One site may lie inside another: name.github.io/project/.
    elif path.startswith("/"):
        return None  # The rest of the host is not ours to check.
    else:
        path = posixpath.join(posixpath.dirname(page), path)
    path = posixpath.normpath(path + "index.html" * path.endswith("/"))
    is_beside = base_url and path.startswith("../") and path.count("../") < base_path.count("/")
    return None if is_beside else path + mark + fragment


def _has_anchor(text: str, fragment: str) -> bool:
    name = unquote(fragment)
    spellings = (f'id="{name}"', f"id='{name}'", f"id={name}", f'name="{name}"')
    return name in ("", "top") or any(spelling in text for spelling in spellings)


def _broken_links(
    site: Path, targets: dict[str, Location], files: dict[str, int]
) -> Iterator[Problem]:
    read = functools.cache(lambda name: (site / name).read_text("utf-8", "replace"))
    remedy = "correct the link where it is written (a page, note, template or papershelf.toml)"
    for target, where in targets.items():
        path, _, fragment = target.partition("#")
        name = path if path in files else posixpath.normpath(f"{path}/index.html")
        if name not in files:
            cause = f"broken link to {path.removesuffix('index.html')}"
            yield Problem(where, cause, f"{remedy}, or add the file", "error")
        elif fragment and name.endswith(".html") and not _has_anchor(read(name), fragment):
            yield Problem(where, f"{name} has no #{fragment}", remedy, "error")


def _missing_files(site: Path, lock: Lock, files: dict[str, int]) -> Iterator[Problem]:
    locked = [*lock.pages(), *lock.redirects()]
    remedy = "run `papershelf build` again"
    lost = [path for path in locked if paths.file_of(path) not in files]
    lines = entry_lines(lock) if lost else {}
    for path in lost[:MOST_NAMED]:
        cause = f"the address {path} has neither a page nor a redirect"
        yield Problem(Location(LOCK_FILE, lines.get(path, 1)), cause, remedy, "error")
    for name in sorted(owned_files(site) - files.keys() - set(map(paths.file_of, lost))):
        yield Problem(
            Location(f"{site.as_posix()}/{name}"), "this file is missing", remedy, "error"
        )


def _passed_limits(site: Path, sizes: dict[str, int], host: Host) -> Iterator[Problem]:
    where, total = Location(site.as_posix()), sum(sizes.values())
    if total > host.most_bytes:
        allowed = f"{host.name} allows {host.most_bytes / 1e6:,.0f}"
        cause = f"the site has {total / 1e6:,.0f} MB and {allowed}"
        yield Problem(
            where, cause, "move large files out of static/, or split the catalog", "error"
        )
    if len(sizes) > host.most_files:
        cause = f"the site has {len(sizes):,} files and {host.name} allows {host.most_files:,}"
        remedy = "lower `author_pages` in papershelf.toml, or use a host without this limit"
        yield Problem(where, cause, remedy, "error")
    for name, size in sizes.items():
        if size > host.largest_file:
            allowed = f"{host.name} allows {host.largest_file / MIB:.0f}"
            cause = f"this file has {size / MIB:.1f} MiB and {allowed}"
            remedy = "shrink the file, or host it elsewhere and link to it"
            yield Problem(Location(f"{site.as_posix()}/{name}"), cause, remedy, "error")
