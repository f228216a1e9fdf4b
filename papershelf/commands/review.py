"""`papershelf review`: what the changes since a git revision do to the catalog, in Markdown."""

import contextlib
import filecmp
import functools
import re
import tempfile
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from msgspec import Struct

from papershelf import pipeline
from papershelf.build.project import Project
from papershelf.build.runner import CachingRunner, every_core
from papershelf.commands.git import git
from papershelf.core.model import Paper
from papershelf.core.problems import BuildError, Problem
from papershelf.lock.changes import compare_locks
from papershelf.lock.entries import Lock, LockedPaper
from papershelf.text.folding import squeezed
from papershelf.text.markdown import escape_markdown

MOST_LISTED = 200
"""GitHub drops a summary of more than 1 MiB."""
COUNTED_BY_RECORD = (".json", ".xlsx")
"""In these files, a problem's line is no line of the text."""

Symptom = tuple[str, str]
"""What stays the same about a warning when its line moves."""


class Review(Struct, frozen=True):
    summary: str
    warnings: list[Problem]
    """Those that the changes bring in."""


class _Revision(Struct, frozen=True):
    lock: Lock = Lock()
    papers: dict[str, Paper] = {}
    warnings: list[tuple[Symptom, Problem]] = []


def review_changes(base: str) -> Review:
    """Compare the catalog, as it is on disk, with the commit at which it branched from `base`."""
    commit = git(Path(), "merge-base", "--end-of-options", base, "HEAD")
    with CachingRunner(jobs=every_core()) as runner:
        after = _read(runner)
        with _checked_out(commit) as folder:
            before = _read_earlier(folder, runner, after)
    warnings = list(_brought_in(before, after))
    to_fix = [escape_markdown(str(one)) for one in warnings]
    sections = {"Problems to fix": to_fix} | _changes(before, after)
    listed = [_section(heading, lines) for heading, lines in sections.items() if lines]
    return Review("\n".join(listed) or "No paper was added, merged or removed.\n", warnings)


def _read(runner: CachingRunner) -> _Revision:
    project = Project()
    config = project.config()
    merged = pipeline.read_papers(project, config, project.lock(), runner)
    analysed = pipeline.analyse_papers(merged, config, runner, indexed=False)
    lines_of = functools.cache(lambda name: Path(name).read_bytes().splitlines())

    def symptom(warning: Problem) -> Symptom:
        # Skipped records share a few causes, so only their text tells a new one from an old one.
        file, line = warning.where.file, warning.where.line
        has_text = warning.cause.startswith("record skipped") and not file.endswith(
            COUNTED_BY_RECORD
        )
        text = b"".join(lines_of(file)[line - 1 : line]) if has_text else b""
        return re.sub(r"\d+", "", warning.cause), squeezed(text.decode(errors="ignore"))

    warnings = [one for one in (*merged.problems, *analysed.problems) if one.severity != "notice"]
    papers = {paper.id: paper for paper in analysed.catalog.papers}
    return _Revision(analysed.lock, papers, [(symptom(one), one) for one in warnings])


@contextlib.contextmanager
def _checked_out(commit: str) -> Iterator[Path]:
    """The catalog's folder as it was at a commit. The repository is left as it is."""
    top = Path(git(Path(), "rev-parse", "--show-toplevel"))
    with tempfile.TemporaryDirectory() as scratch:
        index, tree = Path(scratch, "index"), Path(scratch, "tree")
        git(top, "read-tree", commit, index=index)
        git(top, "checkout-index", "--all", f"--prefix={tree.as_posix()}/", index=index)
        folder = tree / git(Path(), "rev-parse", "--show-prefix")
        folder.mkdir(parents=True, exist_ok=True)
        yield folder


def _read_earlier(folder: Path, runner: CachingRunner, after: _Revision) -> _Revision:
    with contextlib.chdir(folder), contextlib.suppress(BuildError):
        return _read(runner)
    # It did not build. Its lock has its papers, and a file that is unchanged had the same warnings.
    lock = Lock()
    with contextlib.chdir(folder), contextlib.suppress(BuildError):
        lock = Project().lock()

    @functools.cache
    def is_unchanged(name: str) -> bool:
        return (folder / name).is_file() and filecmp.cmp(folder / name, name, shallow=False)

    return _Revision(lock, {}, [one for one in after.warnings if is_unchanged(one[1].where.file)])


def _brought_in(before: _Revision, after: _Revision) -> Iterator[Problem]:
    known = Counter(symptom for symptom, _ in before.warnings)
    for symptom, warning in after.warnings:
        known[symptom] -= 1
        if known[symptom] < 0:
            yield warning


def _changes(before: _Revision, after: _Revision) -> dict[str, list[str]]:
    changes = compare_locks(before.lock, after.lock)

    def name(entry: LockedPaper) -> str:
        paper = after.papers.get(entry.id) or before.papers.get(entry.id)
        return escape_markdown(entry.title or (paper.title.plain if paper else entry.id))

    # A duplicate leaves no trace in the lock, but adds to its paper's sources.
    targets = {target.id for _, target in changes.merged}
    joined = {
        id_: paper
        for id_, paper in after.papers.items()
        if id_ in before.papers and id_ not in targets
        if len(paper.sources) > len(before.papers[id_].sources)
    }
    corrected = [one for one in changes.changed if one.id not in joined and one.id not in targets]
    return {
        "Added": list(map(name, changes.added)),
        "Merged": [f"{name(old)}, into {name(new)}" for old, new in changes.merged]
        + [escape_markdown(_with_records(paper)) for paper in joined.values()],
        "Removed": list(map(name, changes.removed)),
        "Moved": [f"{name(new)}, from `{old.id}` to `{new.id}`" for old, new in changes.renamed],
        "Corrected": list(map(name, corrected)),
    }


def _with_records(paper: Paper) -> str:
    return f"{paper.title} was there already, and is now at {', '.join(map(str, paper.sources))}"


def _section(heading: str, lines: Sequence[str]) -> str:
    more = [f"and {len(lines) - MOST_LISTED:,} more"] if lines[MOST_LISTED:] else []
    items = "".join(f"- {line}\n" for line in (*lines[:MOST_LISTED], *more))
    return f"### {heading} ({len(lines):,})\n\n{items}"
