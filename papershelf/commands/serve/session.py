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
from papershelf.catalog import Counts
from papershelf.commands.serve.interim import with_last_analysis
from papershelf.commands.serve.view import State, View
from papershelf.core.config import Config
from papershelf.core.problems import BuildError, Problem, problems_of
from papershelf.lock.entries import LOCK_FILE, Lock
from papershelf.pipeline import Analysed, Loaded, analyse_papers, lock_with_lists, read_papers
from papershelf.render import Renderer, plan_site

MOST_PAPERS_TO_WAIT_FOR = 500

Problems = tuple[Problem, ...]


class Update(Struct, frozen=True):
    counts: Counts | None
    """None when there is no new count to report."""
    problems: Problems
    seconds: float = 0


class Session:
    def __init__(self, project: Project, origin: str, wake: Callable[[], None]) -> None:
        """`wake` is called, from another thread, when `catch_up` has something to do."""
        self.view = View()
        self._project, self._origin, self._wake = project, origin, wake
        self._runner = CachingRunner(_memory(), every_core())
        self._stored_lock: bytes | None = None
        self._lock = Lock()
        self._read: tuple[Config, Loaded] | None = None
        self._analysed: Analysed | None = None
        self._pool: Pool | None = None
        self._running: tuple[Loaded, AsyncResult[Analysed]] | None = None

    def inputs(self) -> list[Path]:
        try:
            named = self._project.inputs(self._project.config())
        except (BuildError, OSError):
            named = self._project.inputs(Config())
        tried = [path for path in self._read[1].tried if Path(path).suffix] if self._read else []
        # A build writes the lock, which is no edit unless the lock may be what is broken.
        lock = [LOCK_FILE] if self.view.state.errors else []
        return [*named, *map(Path, (*tried, *lock))]

    def rebuild(self) -> Update:
        started, edits = time.monotonic(), self.view.state.edits + 1
        try:
            config, merged = self._read_again()
            if self._analysed and len(merged.papers) > MOST_PAPERS_TO_WAIT_FOR:
                catalog = with_last_analysis(
                    merged, self._analysed.catalog, config.citation_style, self._runner
                )
                interim = replace(self._analysed, catalog=catalog, lock=merged.lock, problems=())
                problems = self._show(config, merged, interim, edits)
                self._analyse_elsewhere(merged)
            else:
                self._running = None
                analysed = _analyse(merged, config, self._runner)
                problems = self._adopt(config, merged, analysed, edits)
        except (BuildError, OSError) as failure:
            return self._show_failure(failure, edits)
        self._runner.cache.sweep()
        return Update(merged.counts, problems, time.monotonic() - started)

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
            self._adopt(config, merged, analysed, state.edits)
        except (BuildError, OSError) as failure:
            return self._show_failure(failure, state.edits)
        return Update(None, analysed.problems)

    def _read_again(self) -> tuple[Config, Loaded]:
        project = self._project
        # The lock lives on in memory, so that a page keeps its URL while its title is edited.
        if (stored := project.lock_content()) != self._stored_lock:
            self._lock, self._stored_lock = project.lock(), stored
        config = project.config()
        merged = read_papers(project, config, self._lock, self._runner)
        self._lock, self._read = merged.lock, (config, merged)
        return self._read

    def _adopt(self, config: Config, merged: Loaded, analysed: Analysed, edits: int) -> Problems:
        self._analysed, self._lock = analysed, analysed.lock
        return self._show(config, merged, analysed, edits)

    def _show(self, config: Config, merged: Loaded, analysed: Analysed, edits: int) -> Problems:
        prefix = urlsplit(config.base_url).path or "/"
        config = replace(config, base_url=config.base_url and self._origin + prefix)
        folder = self._project.folder
        pages = load_pages(config, folder, self._runner)
        theme = load_theme(folder)
        plan = plan_site(analysed.catalog, analysed.lock, config, theme, pages, is_preview=True)
        renderer = self.view.state.renderer
        if not renderer or renderer.templates != plan.templates:
            renderer = Renderer(plan.templates)
            # A broken template must fail now, while the last good site can still stay up.
            for page in {page.template: page for page in plan.pages.all()}.values():
                renderer.render(page)
        problems = (*merged.problems, *analysed.problems, *plan.problems)
        last = self.view.state.before_skipping or self.view.state
        state = State(
            renderer,
            plan.pages,
            plan.files | analysed.index(plan.lock) | merged.local_files,
            prefix,
            warnings=tuple(problem for problem in problems if problem.severity == "warning"),
            edits=edits,
            skipped=merged.counts.skipped,
            before_skipping=last if last.pages and merged.counts.skipped > last.skipped else None,
        )
        self.view.show(state)
        return problems

    def _show_failure(self, failure: BuildError | OSError, edits: int) -> Update:
        problems = problems_of(failure)
        self.view.show(replace(self.view.state, errors=problems, edits=edits))
        return Update(None, problems)

    def _analyse_elsewhere(self, merged: Loaded) -> None:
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


def _analyse(merged: Loaded, config: Config, runner: CachingRunner) -> Analysed:
    """With the index finished, so that it can be shown many times, or by another process."""
    analysed = analyse_papers(merged, config, runner)
    files = analysed.index(lock_with_lists(analysed, config))
    return replace(analysed, index=functools.partial(_finished, files))


def _finished(files: dict[str, bytes], lock: Lock) -> dict[str, bytes]:
    return files


@functools.cache
def _own_runner() -> CachingRunner:
    return CachingRunner(_memory())


def _read_and_analyse(project: Project, lock: Lock) -> Analysed:
    """Reads the sources again, which costs the waiting reader less than being sent the papers."""
    runner, config = _own_runner(), project.config()
    merged = read_papers(project, config, lock, runner)
    analysed = _analyse(merged, config, runner)
    runner.cache.sweep()
    return analysed
