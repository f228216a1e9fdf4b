"""The reasons to stop a build whose inputs could all be read."""

from collections.abc import Sequence
from pathlib import Path

from papershelf.build.project import Project
from papershelf.catalog import Merged
from papershelf.core import paths
from papershelf.core.config import CONFIG_FILE, Config
from papershelf.core.problems import BuildError, Location, Problem, error
from papershelf.lock.changes import compare_locks, first_change
from papershelf.lock.entries import LOCK_FILE, Lock
from papershelf.lock.file import entry_lines
from papershelf.render.plan import Plan

MOST_DROPPED_SHARE = 1 / 5
FEW_DROPPED = 5
MOST_NAMED = 50
README = "[Rr][Ee][Aa][Dd][Mm][Ee].md"


def refuse_empty(merged: Merged, project: Project) -> None:
    if not merged.papers and not merged.counts.hidden:
        remedy = (
            "put BibTeX, RIS, CSV or JSON files there, or a text file with one abstract a paragraph"
        )
        where = Location(project.source_paths[0].as_posix())
        folders = filter(Path.is_dir, (*project.source_paths, *project.roots))
        if readme := next((one for path in folders for one in path.glob(README)), None):
            name = readme.as_posix()
            remedy = f"a README is read only when named: run `papershelf build {name}`"
            if project.folder:
                remedy += f', or add [[sources]] with path = "{name}" to {CONFIG_FILE}'
        raise BuildError(*merged.problems, Problem(where, "no papers found", remedy, "error"))


def refuse_mass_drop(merged: Merged, old: Lock) -> None:
    """A file that went missing must not take a fifth of the site's URLs with it unnoticed."""
    before = sum(not paper.gone and not paper.moved_to for paper in old.papers)
    if len(merged.dropped) <= max(FEW_DROPPED, before * MOST_DROPPED_SHARE):
        return
    lines = entry_lines(old)
    named = (
        Problem(
            Location(LOCK_FILE, lines[paths.paper(paper.id)]),
            f"no record is left of {paper.id}" + (f" ({paper.title})" if paper.title else ""),
            "its page would go",
        )
        for paper in merged.dropped[:MOST_NAMED]
    )
    cause = f"this build would drop {len(merged.dropped)} of {before} papers"
    remedy = "restore their files, or build with --prune"
    raise BuildError(*merged.problems, *named, Problem(Location(LOCK_FILE), cause, remedy, "error"))


def refuse_taken_addresses(merged: Merged, plan: Plan, config: Config) -> None:
    old = merged.old_addresses | {at: config.locate("people", at[:-1]) for at in plan.old_addresses}
    if not old:
        return
    taken = {page.path for page in plan.pages.others() if page.template != "redirect.html"}
    taken |= {paths.file_of(paths.paper(paper.id)) for paper in plan.lock.papers}
    taken |= {paths.file_of(one.path) for one in plan.lock.lists}
    taken |= {*plan.files, *(f"{name}/{paths.INDEX_FILE}" for name in (*taken, *plan.files))}
    for address, where in old.items():
        if paths.file_of(address) in taken:
            cause = f"the old address {address} is that of another page of this site"
            raise error(where, cause, f"change `redirect_from` in {CONFIG_FILE}")


def refuse_lock_change(old: Lock, new: Lock) -> None:
    if line := first_change(old, new):
        remedy = "build once without --locked, and commit the lock"
        changes, cause = compare_locks(old, new), "the lock is out of date"
        for papers, state in ((changes.added, "new"), (changes.removed, "gone")):
            more = f" and {len(papers) - 1:,} more" * (len(papers) > 1)
            cause += f" ({state}: `{papers[0].id}`{more})" if papers else ""
        raise error(Location(LOCK_FILE, line), cause, remedy)


def refuse_warnings(problems: Sequence[Problem], *, strict: bool) -> None:
    warnings = [problem for problem in problems if problem.severity != "notice"]
    if strict and warnings:
        cause = "--strict makes a warning an error"
        remedy = "correct what is listed above"
        raise BuildError(*problems, Problem(warnings[0].where, cause, remedy, "error"))
