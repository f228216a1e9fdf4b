"""Renders only the pages that changed since the last build, and none if no input did."""

import contextlib
import functools
import os
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Self

from msgspec import Struct

from papershelf.build import output
from papershelf.build.attachments import pdfs_among_sources
from papershelf.build.cache import MISSING, Cache, digest, files_digest
from papershelf.build.local_files import file_stamp
from papershelf.build.pictures import without_location
from papershelf.build.project import Project
from papershelf.build.runner import CachingRunner
from papershelf.catalog import Counts
from papershelf.core import paths
from papershelf.core.clock import today
from papershelf.core.config import Config
from papershelf.core.packing import decode, encode
from papershelf.core.problems import Problem
from papershelf.render import OwnPages, Page, Renderer, Templates, Theme

FILES_A_BATCH = 125


class Report(Struct, frozen=True):
    counts: Counts = Counts()
    problems: tuple[Problem, ...] = ()
    tips: tuple[str, ...] = ()
    written: int = 0
    deleted: int = 0


class LastBuild(Struct, frozen=True):
    inputs: str = ""
    lock: str = ""
    tried: dict[str, output.Stamp | None] = {}
    """Where local files were looked for, which is known only once the sources are read."""
    report: Report = Report()
    files: dict[str, tuple[str, output.Stamp]] = {}
    """By path: a digest of what the file was made from, and how the build left it."""

    @staticmethod
    def recall(cache: Cache, site: Path) -> "LastBuild":
        last: LastBuild = cache.get(_cache_key(site), LastBuild)
        return LastBuild() if last is MISSING else last

    def is_current(self, inputs: str, project: Project) -> bool:
        return (
            (self.inputs, self.lock) == (inputs, _lock_digest(project))
            and all(file_stamp(path) == was for path, was in self.tried.items())
            and self.files.keys() == output.owned_files(project.site)
            and all(
                output.stamp(project.site, path) == was for path, (_, was) in self.files.items()
            )
        )


def input_digest(project: Project, config: Config, theme: Theme, pages: OwnPages) -> str:
    """Covers everything that a build reads, but the lock."""
    files = project.source_files(config)
    names = [*(file.name for file in files), *map(ascii, pdfs_among_sources(project))]
    loaded = [config, theme, pages, names, not project.folder, today()]
    return digest(encode(loaded), files_digest(file.path for file in files))


class SiteWriter(contextlib.ExitStack):
    """Stages the files that changed, and then publishes them together.

    The other cores start on each part of the site as it is added, while this one plans the next.
    """

    def __init__(
        self, project: Project, last: LastBuild, templates: Templates, runner: CachingRunner
    ) -> None:
        super().__init__()
        self.project, self.last, self.runner = project, last, runner
        self.templates = encode(templates)
        self.owned = output.owned_files(project.site)
        self.made_from: dict[str, str] = {}
        self.paths: list[str] = []
        self.parts: list[Iterator[tuple[dict[str, str], list[str]]]] = []
        self.staged: list[str] = []

    def __enter__(self) -> Self:
        self.area = self.enter_context(output.staging_area(self.project.site))
        return self

    def add(self, pages: Sequence[Page], files: Mapping[str, bytes | Path]) -> None:
        if output.is_foreign(self.project.site, paths.ROBOTS):  # The owner's own wins.
            files = {path: content for path, content in files.items() if path != paths.ROBOTS}
        added: list[_Asset | Page] = [*pages, *(_Asset(*file) for file in files.items())]
        self.paths += (file.path for file in added)
        output.refuse_clashes(self.project.site, self.paths)

        # A page that the last build did not make is stale anyway, and a worker can digest it.
        known, version = (p for p in pages if p.path in self.last.files), digest(self.templates)
        self.made_from |= {page.path: _page_digest(page, version) for page in known}
        self.made_from |= {path: _file_digest(content) for path, content in files.items()}
        stale = [(file, file.path in self.owned) for file in added if self._is_stale(file.path)]
        batches = [stale[at : at + FILES_A_BATCH] for at in range(0, len(stale), FILES_A_BATCH)]
        folders = self.project.site.resolve(), self.area.resolve()
        self.parts.append(
            self.enter_context(self.runner.spread(_render, batches, self.templates, *folders))
        )

    def stage(self) -> None:
        """Join in from the last part, which the other cores come to last."""
        for part in reversed(self.parts):
            for made_from, staged in part:
                self.made_from |= made_from
                self.staged += staged

    @contextlib.contextmanager
    def publishing(self) -> Iterator[tuple[int, int]]:
        """Gives how many files are written and deleted. A failure inside restores the site."""
        with output.publishing(self.project.site, self.made_from, self.area, self.staged) as gone:
            yield len(self.staged), gone

    def remember(self, inputs: str, tried: dict[str, output.Stamp | None], report: Report) -> None:
        stamps = {path: output.stamp(self.project.site, path) for path in self.made_from}
        # A file that is missing is left out, and so is never current.
        files = {path: (self.made_from[path], stamp) for path, stamp in stamps.items() if stamp}
        last = LastBuild(inputs, _lock_digest(self.project), tried, report, files)
        self.runner.cache.put(_cache_key(self.project.site), last)
        self.runner.cache.sweep()

    def _is_stale(self, path: str) -> bool:
        last = self.last.files.get(path)
        return not last or last != (self.made_from[path], output.stamp(self.project.site, path))


class _Asset(Struct, frozen=True):
    path: str
    content: bytes | Path
    """A local file is read only when it is needed: together they may not fit in memory."""

    def published(self) -> bytes:
        content = self.content.read_bytes() if isinstance(self.content, Path) else self.content
        return without_location(self.path, content)


def _file_digest(content: bytes | Path) -> str:
    """An unchanged local file is not read again."""
    if isinstance(content, Path):
        return digest(os.fsencode(content), encode(file_stamp(str(content))))
    return digest(content)


def _render(
    files: Sequence[tuple[_Asset | Page, bool]], templates: bytes, site: Path, area: Path
) -> tuple[dict[str, str], list[str]]:
    """Stage the files; return each page's digest, and the paths of those that changed."""
    render, version = _renderer(templates).render, digest(templates)
    contents = (
        (file.path, render(file) if isinstance(file, Page) else file.published(), is_owned)
        for file, is_owned in files
    )
    digests = {f.path: _page_digest(f, version) for f, _ in files if isinstance(f, Page)}
    return digests, output.stage(contents, site, area)


def _page_digest(page: Page, templates_version: str) -> str:
    return digest(templates_version.encode(), encode(page))


@functools.lru_cache(maxsize=1)
def _renderer(templates: bytes) -> Renderer:
    """Takes the templates encoded, so that a process compiles them once for all its batches."""
    return Renderer(decode(templates, Templates))


def _lock_digest(project: Project) -> str:
    return digest(project.lock_content() or b"")


def _cache_key(site: Path) -> str:
    return digest(b"last build", os.fsencode(site.resolve()))
