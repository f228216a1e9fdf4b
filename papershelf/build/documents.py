"""Loads the owner's Markdown pages and introduction, and the files that they link to."""

import posixpath
import re
from pathlib import Path, PurePosixPath
from urllib.parse import quote, unquote

from papershelf.build.files import is_file_inside, read_file, visible_files
from papershelf.build.pictures import PICTURES
from papershelf.core import paths
from papershelf.core.config import Config
from papershelf.core.problems import Location, Problem, error
from papershelf.core.runner import Runner
from papershelf.core.slugs import unique_slugs
from papershelf.render.documents import OwnPage, OwnPages, skim
from papershelf.render.markup import SCHEME, from_root
from papershelf.sources import is_ignored

MARKDOWN = (".md", ".markdown")
FIRST_PAGE = re.compile(r"(^|/)(readme|index)\.\w+$", re.I)
FRONT_MATTER = re.compile(r"\A---\n(?=[\w-]+:)(.*?)\n---\n", re.DOTALL)


def load_pages(config: Config, folder: Path | None, runner: Runner) -> OwnPages:
    if folder is None:
        return OwnPages()
    folders, names = _find(config, folder)
    slugs = unique_slugs(set(names.values()))
    pages: dict[str, str] = {}
    for file, name in names.items():
        # Two folders can each hold a file of one name.
        path = paths.within(paths.PAGES, slugs[name])
        pages[file] = path if path not in pages.values() else f"{path[:-1]}--{len(pages)}/"
    linker = _Linker(folder, folders, pages)

    def load(file: str, path: str, default_title: str) -> OwnPage:
        text = read_file(folder, file).decode("utf-8-sig", "replace").replace("\r\n", "\n")
        source = FRONT_MATTER.sub("", text)
        heading, anchor, links = runner.call(skim, source)
        targets = {url: linker.target(url, file, text, paths.root_from(path)) for url in links}
        title = heading or _front_matter_title(text) or default_title
        return OwnPage(title, anchor, path, source, targets)

    entries = tuple(load(file, path, _label(names[file])) for file, path in pages.items())
    intro = load(_intro_file(config, folder), paths.HOME, "") if config.home.intro else None
    label = _label(PurePosixPath(folders[0]).name) if len(folders) == 1 else ""
    label = entries[0].title if len(entries) == 1 else label or config.wording.say("Pages")
    first = next(iter(pages), "")
    has_first_page = len(pages) == 1 or first in config.pages or FIRST_PAGE.search(first)
    home = pages[first] if has_first_page else paths.PAGES
    return OwnPages(label, entries, home, intro, linker.files, tuple(linker.problems))


def _intro_file(config: Config, catalog: Path) -> str:
    file = posixpath.normpath(config.home.intro.replace("\\", "/"))
    if not is_file_inside(catalog / file, catalog):
        cause = f"intro: there is no file `{file}` inside the catalog's folder"
        raise error(config.locate("home", "intro"), cause, "name a Markdown file")
    return file


def _reading_order(name: str) -> tuple[object, ...]:
    """A folder's README or index first, then by name, with 2 before 10."""
    runs = re.split(r"(\d{1,9})", FIRST_PAGE.sub(r"\1", name.lower()))
    return tuple(int(run) if at % 2 else run for at, run in enumerate(runs))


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
                for name in sorted(visible_files(path), key=_reading_order)
                if name.lower().endswith(MARKDOWN) and is_file_inside(path / name, catalog)
            }
        if not found:
            cause = f"pages: `{entry}` holds no Markdown file inside the catalog's folder"
            raise error(config.locate("pages", entry), cause, "name a folder of .md files, or one")
        names |= {file: name.rpartition(".")[0] for file, name in found.items()}
    return folders, names


def _front_matter_title(text: str) -> str:
    matter = FRONT_MATTER.match(text)
    title = re.search(r"^title:(.*)", matter[1], re.MULTILINE) if matter else None
    return title[1].strip().strip("\"'") if title else ""


def _label(name: str) -> str:
    return re.sub(r"[-_/]+", " ", name).capitalize()


class _Linker:
    """Turns links between files into links between pages, and gathers the files they need."""

    def __init__(self, catalog: Path, folders: list[str], pages: dict[str, str]) -> None:
        self.catalog, self.folders, self.pages = catalog, folders, pages
        self.files: dict[str, bytes] = {}
        self.problems: list[Problem] = []

    def target(self, url: str, file: str, text: str, root: str) -> str | None:
        if url.startswith(("#", "/")) or SCHEME.match(url):
            return from_root(url, root)
        path, mark, fragment = url.partition("#")
        relative = unquote(path.partition("?")[0])
        name = posixpath.normpath(posixpath.join(posixpath.dirname(file), relative))
        for page in (name, f"{name}.md", f"{name}/README.md", f"{name}/index.md"):
            if page in self.pages:
                return f"{root}{self.pages[page]}{mark}{fragment}"
        if name in self.folders:
            return f"{root}{paths.PAGES}"
        if self._may_publish(name):
            self.files[paths.MEDIA + name] = read_file(self.catalog, name)
            return f"{root}{paths.MEDIA}{quote(name)}{mark}{fragment}"
        if not name.startswith("../") and not _exists(self.catalog / name):
            where = Location(file, text.count("\n", 0, max(text.find(url), 0)) + 1)
            self.problems.append(Problem(where, f"there is no file {name}", "correct the link"))
        return None

    def _may_publish(self, name: str) -> bool:
        """Images from anywhere in the catalog, and other files only from a folder of pages."""
        beside_pages = any(name.startswith(f"{folder}/") for folder in self.folders)
        return (
            (beside_pages or name.lower().endswith(PICTURES))
            and not any(part == ".." or is_ignored(part) for part in name.split("/"))
            and is_file_inside(self.catalog / name, self.catalog)
        )


def _exists(path: Path) -> bool:
    try:
        return path.exists()
    except (OSError, ValueError):
        return False
