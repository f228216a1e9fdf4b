"""The build, from top to bottom. The preview and `export` run its first stages."""

from collections.abc import Callable, Sequence
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from papershelf.analysis import analyse
from papershelf.analysis.titles import add_titles
from papershelf.build import output
from papershelf.build.guards import (
    refuse_empty,
    refuse_lock_change,
    refuse_mass_drop,
    refuse_warnings,
)
from papershelf.build.incremental import LastBuild, Report, SiteWriter, input_digest
from papershelf.build.project import Project, today
from papershelf.build.runner import CachingRunner
from papershelf.catalog import Shelf, shelve
from papershelf.catalog.lock import LOCK_FILE, Lock, dump_lock
from papershelf.core.config import Config
from papershelf.core.model import Catalog
from papershelf.core.problems import Problem
from papershelf.render import Theme, plan_site
from papershelf.search import index_files, index_words, searched_fields
from papershelf.sources import SourceFile, read_sources


class Options(Struct, frozen=True):
    strict: bool = False
    locked: bool = False
    prune: bool = False
    refit: bool = False


def build(
    project: Project, options: Options, runner: CachingRunner, phase: Callable[[str], None]
) -> Report:
    config, theme, files = project.config(), Theme(project.folder), project.source_files()
    output.check_folder(project.site, project.source_paths, project.published(config))
    inputs = input_digest(files, theme, config, project)
    last = LastBuild.recall(runner.cache, project.site)
    if not options.refit and last.is_current(inputs, project):
        refuse_warnings(last.report.problems, strict=options.strict)
        return replace(last.report, written=0, deleted=0)

    phase("Reading")
    old_lock = project.lock()
    shelf = read_shelf(project, files, config, old_lock, runner)
    refuse_empty(shelf, project)
    if not options.prune:
        refuse_mass_drop(shelf, old_lock)

    phase("Finding topics")
    shelf = title_shelf(shelf, runner)
    words = runner.start(index_words, list(map(searched_fields, shelf.papers)))
    catalog, lock, problems = analyse_shelf(shelf, config, runner, refit=options.refit)
    if options.locked and project.folder:
        refuse_lock_change(old_lock, lock)

    phase("Indexing")
    plan = plan_site(catalog, config, theme, project.folder, runner)
    problems = (*shelf.problems, *problems, *plan.problems)
    refuse_warnings(problems, strict=options.strict)
    pages = plan.pages.all()
    assets = plan.files | index_files(catalog, words(), runner)

    with SiteWriter(project, theme, last, runner) as writer:
        phase("Rendering")
        writer.stage(pages, assets)
        phase("Writing")
        if project.folder and lock != old_lock:
            output.replace_file(Path(LOCK_FILE), dump_lock(lock))
        written, deleted = writer.publish()
    report = Report(shelf.counts, problems, bool(config.base_url), written, deleted)
    writer.remember(inputs, report)
    return report


def read_shelf(
    project: Project, files: Sequence[SourceFile], config: Config, lock: Lock, runner: CachingRunner
) -> Shelf:
    reading = read_sources(files, config, runner)
    return shelve(reading, lock, config.aliases, runner, today() if project.folder else None)


def title_shelf(shelf: Shelf, runner: CachingRunner) -> Shelf:
    return replace(shelf, papers=add_titles(shelf.papers, runner))


def analyse_shelf(
    shelf: Shelf, config: Config, runner: CachingRunner, *, refit: bool = False
) -> tuple[Catalog, Lock, tuple[Problem, ...]]:
    analysis = analyse(shelf.papers, shelf.lock.topic_state(), config, runner, refit=refit)
    catalog = replace(analysis.catalog, redirects=analysis.catalog.redirects | shelf.redirects)
    return catalog, shelf.lock.with_topics(analysis.state), analysis.problems
