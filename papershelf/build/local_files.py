"""The PDFs, slides and pictures that records and `[[people]]` name by a relative path.

Before merging, each such link is found on the disk or dropped with a warning. Once a paper has its
id, its links become paths beside its page.
"""

import itertools
import os
import re
import stat
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path, PurePosixPath
from typing import TypeVar
from urllib.parse import unquote

from msgspec.structs import astuple, replace

from papershelf.build.cache import digest
from papershelf.build.output import Stamp
from papershelf.build.pictures import PICTURES, Scaled, is_inert, scale
from papershelf.build.project import CONTENT_FOLDER
from papershelf.core import paths
from papershelf.core.config import Config
from papershelf.core.model import Paper, Picture, Reading, Record, Work
from papershelf.core.problems import Location, Problem
from papershelf.core.runner import Runner

DOCUMENTS = (".pdf", ".ps", ".epub", ".doc", ".docx", ".odt", ".ppt", ".pptx", ".odp", ".key")
HUGO_PICTURES = ("featured.jpg", "featured.jpeg", "featured.png", "featured.webp", "featured.gif")
REMOTE_SIZE = (320, 213)
"""A picture on another host is never fetched, so it is given the shape of a row's box."""

AnyWork = TypeVar("AnyWork", bound=Work)


class Finder:
    def __init__(self, inside: Sequence[Path], folders: Sequence[str], runner: Runner) -> None:
        """Files must lie under one of `inside`. `folders` is the configuration's `files`."""
        self._inside = [folder.resolve() for folder in inside]
        self._folders = [*map(Path, folders), *inside, Path("static"), Path(CONTENT_FOLDER)]
        self.tried: dict[str, Stamp | None] = {}
        """Every place that was looked in, since a file that appears there changes the site."""
        self.published: dict[str, bytes | Path] = {}
        """By path in the site."""
        self._runner = runner
        self._pictures: dict[str, Scaled] = {}

    def locate(self, reading: Reading) -> Reading:
        """Turn each relative link into its file's path."""
        problems = list(reading.problems)

        def located(record: Record) -> Record:
            def find(link: str, is_picture: bool) -> str:
                found = self._find(link, record.source, is_picture)
                if isinstance(found, str):
                    return found
                problems.append(found)
                return ""

            return _relinked(self._with_bundled_files(record), find)

        records = tuple(map(located, reading.records))
        return replace(reading, records=records, problems=tuple(problems))

    def place(self, paper: Paper) -> Paper:
        """Publish the paper's files beside its page."""

        def beside_page(name: str, content: bytes | Path) -> str:
            name = re.sub(r"[^\w.+-]+", "-", name)
            # Two folders can each hold a file of one name.
            names = itertools.chain([name], (f"{n}-{name}" for n in itertools.count(2)))
            places = (paths.paper_file(paper.id, one) for one in names)
            return next(p for p in places if self.published.setdefault(p, content) == content)

        def relink(link: str, is_picture: bool) -> str:
            scaled = self._pictures[link].for_page.content if is_picture else b""
            return beside_page(Path(link).name, scaled or Path(link))

        placed = _relinked(paper, relink)
        if not paths.is_local(paper.image):
            remote = Picture(paper.image, *REMOTE_SIZE) if paper.image else None
            return replace(placed, thumbnail=remote) if remote else placed
        large, small = astuple(self._pictures[paper.image])
        path = beside_page(f"thumbnail{small.suffix}", small.content)
        thumbnail = Picture(path, small.width, small.height)
        return replace(placed, image_size=(large.width, large.height), thumbnail=thumbnail)

    def portraits(self, config: Config) -> tuple[dict[str, Picture], tuple[Problem, ...]]:
        """Publish the members' pictures, and return them by name."""
        portraits, problems = {}, []
        for person in (person for person in config.people if person.image):
            if not paths.is_local(person.image):
                portraits[person.name] = Picture(person.image, *REMOTE_SIZE)
                continue
            where = config.locate("people", person.image)
            if isinstance(found := self._find(person.image, where, True), Problem):
                problems.append(found)
                continue
            small = self._pictures[found].for_row
            path = f"{paths.PEOPLE}{digest(small.content)[:12]}{small.suffix}"
            self.published[path] = small.content
            portraits[person.name] = Picture(path, small.width, small.height)
        return portraits, tuple(problems)

    def _with_bundled_files(self, record: Record) -> Record:
        """Hugo Blox shows the files beside an index.md that have these names."""
        if not record.source.file.endswith("/index.md"):
            return record
        folder = Path(record.source.file).parent

        def first(*names: str) -> str:
            return next((name for name in names if self.is_file(folder / name)), "")

        pdf = record.pdf or first(f"{folder.name}.pdf")
        return replace(record, pdf=pdf, image=record.image or first(*HUGO_PICTURES))

    def _find(self, link: str, where: Location, is_picture: bool) -> str | Problem:
        def refused(cause: str, remedy: str) -> Problem:
            return Problem(where, f"`{link[:200]}` {cause}", remedy)

        path = next(filter(self.is_file, self._places(link, where)), None)
        if path is None:
            remedy = 'put it beside this file, or name its folder in papershelf.toml: files = ["…"]'
            return refused("is missing", remedy)
        real = path.resolve()
        if not self.holds(real):
            return refused("is not published: it is hidden, or outside the catalog", "copy it in")
        if real.suffix.lower() not in (PICTURES if is_picture else PICTURES + DOCUMENTS):
            cause = "is not published: it is no " + ("picture" if is_picture else "document")
            return refused(cause, "put it in static/, and give its whole address")
        if not is_inert(real):
            return refused("is not published: it could run a script", "save it as a PNG")
        file = os.path.relpath(real)
        if is_picture and file not in self._pictures:
            scaled = self._runner.call(scale, file, self.tried[str(path)])
            if isinstance(scaled, str):
                return refused(scaled, "save it again as a PNG or JPEG of an ordinary size")
            self._pictures[file] = scaled
        return file

    def _places(self, link: str, where: Location) -> Iterator[Path]:
        """A link that starts with a slash is from the root of the site that it was written for."""
        folders = [Path(where.file).parent, *self._folders]
        for spelling in dict.fromkeys([link, unquote(link)]):
            relative = PurePosixPath(spelling.replace("\\", "/").lstrip("/"))
            yield from (folder / relative for folder in folders)
            if link.startswith(paths.PAPERS) and len(relative.parts) == 3:  # As `export` wrote it.
                yield from (folder / relative.name for folder in folders)

    def holds(self, path: Path) -> bool:
        """Whether a file really lies in the catalog, and in no hidden folder."""
        real = path.resolve()
        steps = [real.relative_to(top).parts for top in self._inside if real.is_relative_to(top)]
        return bool(steps) and not any(step.startswith(".") for step in steps[0])

    def is_file(self, path: Path) -> bool:
        self.tried[str(path)] = file_stamp(str(path))
        return self.tried[str(path)] is not None


def file_stamp(path: str) -> Stamp | None:
    """None for anything but a regular file."""
    try:
        status = Path(path).stat()
    except (OSError, ValueError):
        return None
    return (status.st_size, status.st_mtime_ns) if stat.S_ISREG(status.st_mode) else None


def local_links(work: Work) -> Iterator[str]:
    links = (work.pdf, work.image, *(link.url for link in work.labelled_links))
    return filter(paths.is_local, links)


def _relinked(work: AnyWork, relink: Callable[[str, bool], str]) -> AnyWork:
    """Apply `relink(link, is_picture)` to each local link. One that it empties is left out."""
    if not (work.image or work.labelled_links or paths.is_local(work.pdf)):
        return work

    def new(link: str, is_picture: bool = False) -> str:
        return relink(link, is_picture) if paths.is_local(link) else link

    pdf = new(work.pdf)
    links = (replace(link, url=new(link.url)) for link in work.labelled_links)
    kept = tuple(link for link in links if link.url)
    return replace(work, pdf=pdf, labelled_links=kept, image=new(work.image, is_picture=True))
