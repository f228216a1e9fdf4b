"""The owner's own pages: the Markdown files that `pages` in papershelf.toml names."""

import posixpath
import re
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from urllib.parse import quote, unquote

from markupsafe import Markup
from msgspec import Struct

from papershelf.core.config import Config
from papershelf.core.problems import Location, Problem, error
from papershelf.core.runner import Runner
from papershelf.render.files import is_file_inside, visible_files
from papershelf.render.markup import SCHEME, from_root
from papershelf.render.slugs import unique_slugs
from papershelf.render.theme import Page
from papershelf.render.views import Link, Site
from papershelf.sources import is_ignored

MARKDOWN = (".md", ".markdown")
IMAGES = (".avif", ".gif", ".jpeg", ".jpg", ".png", ".svg", ".webp")
FRONT_MATTER = re.compile(r"\A---\n(?=[\w-]+:)(.*?)\n---\n", re.DOTALL)
ROOT = "../../"


class Outline(Struct, frozen=True):
    title: str
    links: tuple[str, ...]


class Document(Struct, frozen=True):
    title: str
    path: str
    _source: str
    _targets: dict[str, str | None]
    """From each link as written to the one to publish."""

    @property
    def html(self) -> Markup:
        from papershelf.render.converter import convert

        return convert(self._source, self._targets.get, is_page=True).html


class Documents(Struct, frozen=True):
    label: str = ""
    entries: tuple[Document, ...] = ()
    files: dict[str, bytes] = {}
    problems: tuple[Problem, ...] = ()

    @property
    def home(self) -> str:
        return self.entries[0].path if len(self.entries) == 1 else "pages/"

    def pages(self, site: Site) -> Iterator[Page]:
        links = tuple(Link(entry.title, entry.path) for entry in self.entries)
        context = {"site": site, "heading": self.label, "pages": links}
        if links:
            yield Page("pages/index.html", "pages.html", context)
        for entry in self.entries:
            yield Page(f"{entry.path}index.html", "page.html", context | {"page": entry})


def read_documents(config: Config, folder: Path, runner: Runner) -> Documents:
    folders, names = _find(config, folder)
    slugs = unique_slugs(set(names.values()))
    paths: dict[str, str] = {}
    for file, name in names.items():
        # Two folders can each hold a file of one name.
        path = f"pages/{slugs[name]}/"
        paths[file] = path if path not in paths.values() else f"{path[:-1]}--{len(paths)}/"
    linker = _Linker(folder, folders, paths)
    entries = []
    for file, path in paths.items():
        text = _read(folder, file).decode("utf-8-sig", "replace").replace("\r\n", "\n")
        source = FRONT_MATTER.sub("", text)
        outline = runner.call(_outline, source)
        targets = {url: linker.target(url, file, text) for url in outline.links}
        title = outline.title or _front_matter_title(text) or _label(names[file])
        entries.append(Document(title, path, source, targets))
    label = _label(PurePosixPath(folders[0]).name) if len(folders) == 1 else ""
    label = entries[0].title if len(entries) == 1 else label or "Pages"
    return Documents(label, tuple(entries), linker.files, tuple(linker.problems))


def _find(config: Config, catalog: Path) -> tuple[list[str], dict[str, str]]:
    """The folders named, and what to name each page after, by its file's path in the catalog."""
    folders: list[str] = []
    names: dict[str, str] = {}
    for entry in config.pages:
        relative = posixpath.normpath(entry.replace("\\", "/"))
        path = catalog / relative
        if PurePosixPath(relative).is_absolute() or relative.split("/")[0] == "..":
            found = {}
        elif relative.lower().endswith(MARKDOWN) and is_file_inside(path, catalog):
            found = {relative: path.name}
        else:
            folders.append(relative)
            found = {
                posixpath.normpath(f"{relative}/{name}"): name
                for name, file in visible_files(path).items()
                if name.lower().endswith(MARKDOWN) and is_file_inside(file, catalog)
            }
        if not found:
            cause = f"pages: `{entry}` holds no Markdown file inside the catalog's folder"
            raise error(config.locate("pages", entry), cause, "name a folder of .md files, or one")
        names |= {file: name.rpartition(".")[0] for file, name in found.items()}
    return folders, names


def _outline(source: str) -> Outline:
    from papershelf.render.converter import convert

    links: list[str] = []
    title = convert(source, lambda url: links.append(url), is_page=True).title
    return Outline(title, tuple(dict.fromkeys(links)))


def _front_matter_title(text: str) -> str:
    matter = FRONT_MATTER.match(text)
    title = re.search(r"^title:(.*)", matter[1], re.MULTILINE) if matter else None
    return title[1].strip().strip("\"'") if title else ""


def _label(name: str) -> str:
    return re.sub(r"[-_/]+", " ", name).capitalize()


def _read(catalog: Path, file: str) -> bytes:
    try:
        return (catalog / file).read_bytes()
    except OSError as failure:
        cause = f"cannot be read: {failure.strerror}"
        raise error(Location(file), cause, "check its permissions") from None


class _Linker:
    """Turns links between files into links between pages, and gathers the files they need."""

    def __init__(self, catalog: Path, folders: list[str], paths: dict[str, str]) -> None:
        self.catalog, self.folders, self.paths = catalog, folders, paths
        self.files: dict[str, bytes] = {}
        self.problems: list[Problem] = []

    def target(self, url: str, file: str, text: str) -> str | None:
        if url.startswith(("#", "/")) or SCHEME.match(url):
            return from_root(url, ROOT)
        path, mark, fragment = url.partition("#")
        relative = unquote(path.partition("?")[0])
        name = posixpath.normpath(posixpath.join(posixpath.dirname(file), relative))
        for page in (name, f"{name}.md", f"{name}/README.md", f"{name}/index.md"):
            if page in self.paths:
                return f"{ROOT}{self.paths[page]}{mark}{fragment}"
        if name in self.folders:
            return f"{ROOT}pages/"
        if self._may_publish(name):
            self.files[f"media/{name}"] = _read(self.catalog, name)
            return f"{ROOT}media/{quote(name)}{mark}{fragment}"
        if not name.startswith("../") and not _exists(self.catalog / name):
            where = Location(file, text.count("\n", 0, max(text.find(url), 0)) + 1)
            self.problems.append(Problem(where, f"there is no file {name}", "correct the link"))
        return None

    def _may_publish(self, name: str) -> bool:
        """Images from anywhere in the catalog, and other files only from a folder of pages."""
        beside_pages = any(name.startswith(f"{folder}/") for folder in self.folders)
        return (
            (beside_pages or name.lower().endswith(IMAGES))
            and not any(part == ".." or is_ignored(part) for part in name.split("/"))
            and is_file_inside(self.catalog / name, self.catalog)
        )


def _exists(path: Path) -> bool:
    try:
        return path.exists()
    except (OSError, ValueError):
        return False
