"""The order of the stages: read, analyse, plan, write.

`build` runs all four. The preview runs the first three, and `export` the first two.
"""

from collections.abc import Callable
from pathlib import Path

from msgspec import Struct
from msgspec.structs import asdict, replace

from papershelf.build import output
from papershelf.build.attachments import published_from_outside, publishing, with_attachments
from papershelf.build.documents import load_pages
from papershelf.build.guards import (
    refuse_empty,
    refuse_lock_change,
    refuse_mass_drop,
    refuse_taken_addresses,
    refuse_warnings,
)
from papershelf.build.incremental import LastBuild, Report, SiteWriter, input_digest
from papershelf.build.local_files import Finder
from papershelf.build.project import Project
from papershelf.build.runner import CachingRunner, release_memory
from papershelf.build.theme import load_theme
from papershelf.build.tips import say_what_went, suggest_next_steps
from papershelf.catalog import Merged, merge_records
from papershelf.catalog.values import unknown_values
from papershelf.core.clock import today
from papershelf.core.config import Config
from papershelf.core.model import Catalog, Picture, TopicPath, Work
from papershelf.core.problems import Problem
from papershelf.lock.entries import LOCK_FILE, Lock
from papershelf.lock.file import dump_lock
from papershelf.lock.lists import AddressBook
from papershelf.render import plan_site
from papershelf.render.extracts import extract, steady, with_extracts
from papershelf.render.groups import group_papers
from papershelf.search import index_files, index_words, searched_fields
from papershelf.sources import read_sources
from papershelf.titles import add_titles


class Options(Struct, frozen=True):
    strict: bool = False
    locked: bool = False
    prune: bool = False
    refit: bool = False
    merges: bool = False


class Loaded(Merged, frozen=True, kw_only=True):
    """The papers, and what else their sources bring to the site."""

    outline: tuple[TopicPath, ...]
    local_files: dict[str, bytes | Path]
    """By path in the site."""
    portraits: dict[str, Picture]
    events: tuple[Work, ...]
    tried: dict[str, output.Stamp | None]
    """Where local files were looked for."""


class Analysed(Struct, frozen=True):
    catalog: Catalog
    lock: Lock
    problems: tuple[Problem, ...]
    index: Callable[[Lock], dict[str, bytes]]
    """Waits for the search index's files, by path. The lock says which topics moved."""


def build(
    project: Project, options: Options, runner: CachingRunner, phase: Callable[[str], None]
) -> Report:
    config = project.config()
    output.check_folder(project.site, project.inputs(config), project.published(config))
    theme, pages = load_theme(project.folder), load_pages(config, project.folder, runner)
    inputs = input_digest(project, config, theme, pages)
    last = LastBuild.recall(runner.cache, project.site)
    if not (options.refit or options.merges) and last.is_current(inputs, project):
        refuse_warnings(last.report.problems, strict=options.strict)
        return replace(last.report, written=0, deleted=0)

    phase("Reading")
    old_lock = project.lock()
    merged = read_papers(project, config, old_lock, runner)
    if not options.prune:
        refuse_mass_drop(merged, old_lock)

    phase("Finding topics and indexing")
    analysed = analyse_papers(merged, config, runner, refit=options.refit)
    release_memory()

    phase("Rendering")
    plan = plan_site(analysed.catalog, analysed.lock, config, theme, pages)
    refuse_taken_addresses(merged, plan, config)
    if options.locked and project.folder:
        refuse_lock_change(old_lock, plan.lock)
    problems = (*merged.problems, *analysed.problems, *plan.problems)
    refuse_warnings(problems, strict=options.strict)
    with SiteWriter(project, last, plan.templates, runner) as writer:
        writer.add(plan.pages.of_papers(), {})
        writer.add(plan.pages.others(), plan.files | analysed.index(plan.lock) | merged.local_files)
        writer.stage()
        phase("Writing")
        with writer.publishing() as (written, deleted):
            if project.folder and not options.locked and plan.lock != old_lock:
                output.replace_file(Path(LOCK_FILE), dump_lock(plan.lock))
    tips = suggest_next_steps(analysed.catalog, merged.counts.excluded, config, project)
    report = Report(merged.counts, problems, tips, written, deleted)
    if not old_lock.conflict:  # Its notice is not to be said again.
        writer.remember(inputs, merged.tried, report)
    asked_for = map(str, (*merged.merges, *merged.duplicates)) if options.merges else ()
    return replace(report, tips=(*asked_for, *say_what_went(old_lock, plan.lock), *tips))


def first_lock(project: Project, runner: CachingRunner) -> Lock:
    """The lock that a build would write."""
    config = project.config()
    merged = read_papers(project, config, project.lock(), runner)
    return lock_with_lists(analyse_papers(merged, config, runner, indexed=False), config)


def lock_with_lists(analysed: Analysed, config: Config) -> Lock:
    """What `plan_site` would make of the lock."""
    book = AddressBook(analysed.lock)
    group_papers(analysed.catalog, config, book)
    return book.close()[0]


def read_papers(project: Project, config: Config, lock: Lock, runner: CachingRunner) -> Loaded:
    """From the source files to papers with their ids."""
    finder = Finder(project.roots, config.files, runner)
    files = project.source_files(config)
    reading = finder.locate(read_sources(files, config, runner))
    reading = with_attachments(reading, publishing(files, config), finder, project)
    day = today() if project.folder else None
    merged = merge_records(reading, lock, config, runner, day)
    refuse_empty(merged, project)
    papers, (portraits, refused) = list(map(finder.place, merged.papers)), finder.portraits(config)
    problems = (*merged.problems, *unknown_values(reading.records, config), *refused)
    problems += tuple(published_from_outside(finder, project))
    return Loaded(
        **asdict(replace(merged, papers=papers, problems=problems)),
        outline=reading.outline,
        local_files=finder.published,
        portraits=portraits,
        events=reading.events,
        tried=finder.tried,
    )


def analyse_papers(
    merged: Loaded,
    config: Config,
    runner: CachingRunner,
    *,
    refit: bool = False,
    indexed: bool = True,
) -> Analysed:
    """Derive the missing titles. Then find the topics, while other cores do all that needs none.

    Only the site needs the index and the map.
    """
    from papershelf.analysis import analyse, read_corpus  # scipy takes long to import.

    papers = add_titles(merged.papers, runner)
    state = merged.lock.topic_state()
    corpus = read_corpus(papers, state, config, runner, refit=refit)
    words = runner.start(index_words, list(map(searched_fields, papers))) if indexed else None
    extracts = runner.begin(extract, list(map(steady, papers)), config.citation_style)
    config = replace(config, map=config.map and indexed)
    analysis = analyse(corpus, state, config, runner, outline=merged.outline)
    catalog = replace(
        analysis.catalog,
        papers=with_extracts(analysis.catalog.papers, extracts()),
        portraits=merged.portraits,
        events=merged.events,
    )

    def index(lock: Lock) -> dict[str, bytes]:
        addressed = replace(catalog, redirects=lock.redirects())
        return index_files(addressed, config, words(), runner) if words else {}

    return Analysed(catalog, merged.lock.with_topics(analysis.state), analysis.problems, index)
