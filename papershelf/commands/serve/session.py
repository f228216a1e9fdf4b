"""Keeps the previewed site up to date.

In a large catalog a save shows at once under the last analysis and index, while another process
works out new ones. A thread would not do: it would hold the interpreter against the next save.
"""

import functools
import multiprocessing
import time
from collections.abc import Callable
from multiprocessing.pool import AsyncResult, Pool
from pathlib import Path
from typing import Self
from urllib.parse import urlsplit

from msgspec import Struct
from msgspec.structs import replace

from papershelf.build.cache import CACHE_FOLDER, DiskCache, MemoryCache
from papershelf.build.documents import load_pages
from papershelf.build.project import Project
from papershelf.build.runner import CachingRunner, every_core, follow_parent
from papershelf.build.theme import load_theme
from papershelf.catalog import Counts, Merged
from papershelf.catalog.lock import Lock
from papershelf.commands.serve.interim import with_last_analysis
from papershelf.commands.serve.view import State, View
from papershelf.core.config import Config
from papershelf.core.model import Catalog
from papershelf.core.problems import BuildError, Problem, problems_of
from papershelf.pipeline import Analysed, analyse_papers, read_papers
from papershelf.render import Renderer, plan_site

MOST_PAPERS_TO_WAIT_FOR = 500


class Update(Struct, frozen=True):
    counts: Counts | None
    """None when there is no new count to report."""
    problems: tuple[Problem, ...]
    seconds: float = 0


class Session:
    def __init__(self, project: Project, origin: str, wake: Callable[[], None]) -> None:
        """`wake` is called, from another thread, when `catch_up` has something to do."""
        self.view = View()
        self._project, self._origin, self._wake = project, origin, wake
        self._runner = CachingRunner(_memory(), every_core())
        self._stored_lock: bytes | None = None
        self._lock = Lock()
        self._read: tuple[Config, Merged] | None = None
        self._analysed: Analysed | None = None
        self._pool: Pool | None = None
        self._running: tuple[Merged, AsyncResult[Analysed]] | None = None

    def inputs(self) -> list[Path]:
        try:
            return self._project.inputs(self._project.config())
        except (BuildError, OSError):
            return self._project.inputs(Config())

    def rebuild(self) -> Update:
        started, edits = time.monotonic(), self.view.state.edits + 1
        try:
            config, merged = self._read_again()
            if self._analysed and len(merged.papers) > MOST_PAPERS_TO_WAIT_FOR:
                catalog = with_last_analysis(merged, self._analysed.catalog)
                problems = self._show(config, catalog, self._analysed.index, edits)
                self._analyse_elsewhere(merged)
            else:
                self._running = None
                problems = self._adopt(config, analyse_papers(merged, config, self._runner), edits)
        except (BuildError, OSError) as failure:
            return self._show_failure(failure, edits)
        self._runner.cache.sweep()
        return Update(merged.counts, merged.problems + problems, time.monotonic() - started)

    def catch_up(self) -> Update | None:
        """Show the other process's analysis, or ask for another if there was a save meanwhile."""
        if not self._running or not self._read:
            return None
        (asked_for, result), self._running = self._running, None
        (config, merged), state = self._read, self.view.state
        if state.errors:
            return None
        if asked_for is not merged:
            self._analyse_elsewhere(merged)
            return None
        try:
            analysed = result.get()
            self._adopt(config, analysed, state.edits)
        except (BuildError, OSError) as failure:
            return self._show_failure(failure, state.edits)
        return Update(None, analysed.problems)

    def _read_again(self) -> tuple[Config, Merged]:
        project = self._project
        # The lock lives on in memory, so that a page keeps its URL while its title is edited.
        if (stored := project.lock_content()) != self._stored_lock:
            self._lock, self._stored_lock = project.lock(), stored
        config = project.config()
        merged = read_papers(project, config, self._lock, self._runner)
        self._lock, self._read = merged.lock, (config, merged)
        return self._read

    def _adopt(self, config: Config, analysed: Analysed, edits: int) -> tuple[Problem, ...]:
        self._analysed, self._lock = analysed, analysed.lock
        return analysed.problems + self._show(config, analysed.catalog, analysed.index, edits)

    def _show(
        self, config: Config, catalog: Catalog, index: dict[str, bytes], edits: int
    ) -> tuple[Problem, ...]:
        prefix = urlsplit(config.base_url).path or "/"
        config = replace(config, base_url=config.base_url and self._origin + prefix)
        folder = self._project.folder
        pages = load_pages(config, folder, self._runner)
        plan = plan_site(catalog, config, load_theme(folder), pages)
        renderer = self.view.state.renderer
        if not renderer or renderer.templates != plan.templates:
            renderer = Renderer(plan.templates)
            # A broken template must fail now, while the last good site can still stay up.
            for page in {page.template: page for page in plan.pages.all()}.values():
                renderer.render(page)
        self.view.show(State(renderer, plan.pages, plan.files | index, prefix, edits=edits))
        return plan.problems

    def _show_failure(self, failure: BuildError | OSError, edits: int) -> Update:
        problems = problems_of(failure)
        self.view.show(replace(self.view.state, errors=problems, edits=edits))
        return Update(None, problems)

    def _analyse_elsewhere(self, merged: Merged) -> None:
        if self._running:
            return
        self._pool = self._pool or multiprocessing.get_context("spawn").Pool(1, follow_parent)

        def done(outcome: object) -> None:
            self._wake()

        inputs = self._project, merged.lock
        self._running = merged, self._pool.apply_async(_read_and_analyse, inputs, {}, done, done)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._runner.__exit__()
        if self._pool:
            self._pool.terminate()


def _memory() -> MemoryCache:
    return MemoryCache(DiskCache(Path(CACHE_FOLDER)))


@functools.cache
def _own_runner() -> CachingRunner:
    return CachingRunner(_memory())


def _read_and_analyse(project: Project, lock: Lock) -> Analysed:
    """Reads the sources again, which costs the waiting reader less than being sent the papers."""
    runner, config = _own_runner(), project.config()
    merged = read_papers(project, config, lock, runner)
    analysed = analyse_papers(merged, config, runner)
    runner.cache.sweep()
    return analysed
