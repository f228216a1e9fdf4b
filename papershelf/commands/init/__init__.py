"""`papershelf init` writes the files of a new catalog, or takes newer papers into one.

It replaces no file but a copy of its own making that nobody has edited since. The *intake* is what
becomes of the owner's files of papers. The *source* is the address from which the catalog's
workflows install papershelf.
"""

import contextlib
import os
import re
from collections.abc import Sequence
from importlib import resources
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from papershelf.build.attachments import attached_file, publishing
from papershelf.build.project import CONTENT_FOLDER, Project
from papershelf.build.runner import CachingRunner, every_core
from papershelf.commands.add import Outcome, Request, add, summary
from papershelf.commands.init.intake import Intake, plan_intake
from papershelf.commands.init.origin import installable, own_source
from papershelf.commands.init.settings import fill_in, toml
from papershelf.commands.init.workflows import fill_in_workflow, workflow_path, workflow_problems
from papershelf.commands.repository import Repository, find_repository, private_patterns
from papershelf.core.config import CONFIG_FILE, Config, load_config
from papershelf.core.model import Record
from papershelf.core.problems import BuildError, Location, Problem
from papershelf.core.runner import Runner
from papershelf.lock.entries import LOCK_FILE
from papershelf.lock.file import dump_lock
from papershelf.pipeline import first_lock
from papershelf.sources import SourceFile, read_sources
from papershelf.sources.copies import COPIES_FILE, digest_of, dump_copies, load_copies

__all__ = ["installable", "start_catalog"]

EXAMPLE = f"{CONTENT_FOLDER}/example.md"
MOST_LISTED = 12


class Started(Struct, frozen=True):
    folder: Path
    done: dict[str, str] = {}
    """By path from the folder, what became of each file: Made, Kept, Updated or Removed."""
    problems: list[Problem] = []
    said: list[str] = []

    @property
    def lines(self) -> list[str]:
        lines = [f"{verb} {self.shown(name)}" for name, verb in self.done.items()]
        more = len(lines) - MOST_LISTED
        listed = [*lines[:MOST_LISTED], f"… and {more:,} more files"] if more > 1 else lines
        return [*listed, *self.said]

    @property
    def next_step(self) -> str:
        serve = "`papershelf serve`" + (f" in {self.folder}" if self.folder != Path() else "")
        if self.done.get(EXAMPLE) == "Made":
            take_in = f"Take your files in with `papershelf init {self.folder} FILE`"
            return f"{take_in}, delete {self.folder / EXAMPLE}, and run {serve}."
        return f"To view the site, run {serve}."

    def shown(self, name: str) -> str:
        return Path(os.path.normpath(self.folder / name)).as_posix()

    def name_of(self, path: Path) -> str:
        return Path(os.path.relpath(path, self.folder.resolve())).as_posix()

    def create(self, name: str, content: bytes) -> bool:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with path.open("xb") as file:
                file.write(content)
        except FileExistsError:
            self.done.setdefault(name, "Kept")
            return False
        self.done[name] = "Made"
        return True


def start_catalog(
    folder: Path, source: str | None, *, schedule: bool, files: Sequence[Path] = ()
) -> Started:
    if folder.is_file():
        folder, files = Path(), (folder, *files)
    repository, config, content = (
        find_repository(folder),
        load_config(folder),
        folder / CONTENT_FOLDER,
    )
    has_content, is_new = any(content.glob("[!.]*")), not (folder / LOCK_FILE).exists()
    intake = plan_intake(repository, config, files or [content] * (has_content and is_new))
    started = Started(folder, problems=intake.problems)
    _write_config(started, intake, files)
    _write_gitignore(started, repository, intake)
    for model in ("publish.yml", "update.yml") if schedule else ("publish.yml",):
        path = workflow_path(repository, model)
        text = fill_in_workflow(_model(model), repository, source or own_source())
        started.create(started.name_of(path), text.encode())
        if is_new or started.done[started.name_of(path)] == "Made":
            started.problems.extend(workflow_problems(path, started.shown(started.name_of(path))))
    _write_copies(started, intake)
    if not (files or has_content or config.sources):
        started.create(EXAMPLE, _model("example.md").encode())
    try:
        _add_pdfs(started, intake.pdfs)
        _write_lock(started)
    except BuildError as failure:
        # The catalog stands, and its first build writes the lock. It fails only on what was named.
        problems = failure.problems
        started.problems.extend(p if files else replace(p, severity="warning") for p in problems)
    return started


def _model(name: str) -> str:
    return (resources.files(__package__) / "files" / name).read_text("utf-8")


def _write_config(started: Started, intake: Intake, given: Sequence[Path]) -> None:
    text = fill_in(_model(CONFIG_FILE), intake, started.folder.resolve(), given)
    started.create(CONFIG_FILE, text.encode())
    known = {Path(table.path).as_posix() for table in load_config(started.folder).sources}
    for path in (path for path in intake.named if path not in known):
        cause = f"this file is kept, and does not name {path}"
        remedy = f"add [[sources]] with path = {toml(path)}"
        started.problems.append(Problem(Location(started.shown(CONFIG_FILE)), cause, remedy))


def _write_gitignore(started: Started, repository: Repository, intake: Intake) -> None:
    _add_lines(started, ".gitignore", _model("gitignore").split())
    if not intake.given:
        return
    names = (*intake.files, *load_copies(started.folder))
    with contextlib.chdir(started.folder):
        sources = Project().source_files(config := load_config(Path()))
        attached = _published_attachments(sources, config)
    public = {*intake.published, *(repository.catalog / name for name in names)}
    public |= {Path(file.path).resolve() for file in sources if not file.is_original}
    public = (public | attached) - set(intake.private)
    repository.stop_ignoring(attached | set(_no_longer_copied(started, intake).values()))
    if lines := private_patterns(repository, intake.private, public, is_review=intake.left_out > 0):
        _add_lines(started, started.name_of(repository.top / ".gitignore"), lines, is_private=True)


def _no_longer_copied(started: Started, intake: Intake) -> dict[str, Path]:
    """By its old copy, each original that now holds nothing private, and is read where it lies."""
    copies, root = load_copies(started.folder), started.folder.resolve()
    originals = {name: root / copy.original for name, copy in copies.items()}
    return {name: path for name, path in originals.items() if path in intake.published}


def _published_attachments(sources: Sequence[SourceFile], config: Config) -> set[Path]:
    records: Sequence[Record] = ()
    if names := publishing(sources, config):
        with contextlib.suppress(BuildError):  # The first build says why.
            records = read_sources(sources, config, Runner()).records
    shown = (one for one in records if one.source.file in names and not one.hidden)
    return {attached_file(a, one.source.file).resolve() for one in shown for a in one.attachments}


def _add_lines(started: Started, name: str, lines: Sequence[str], is_private: bool = False) -> None:
    path = started.folder / name
    is_made = started.create(name, b"")
    content = path.read_bytes()
    for wildcard in (line for line in lines if is_private and "/*." in line):
        # A paper that has been withdrawn since loses its exception.
        folder, suffix = (re.escape(os.fsencode(part)) for part in wildcard.rsplit("*", 1))
        for old in re.findall(rb"(?m)^!" + folder + rb"[^/\n]*" + suffix + rb"\r?\n", content):
            if os.fsdecode(old).rstrip() not in lines:
                path.write_bytes(content := content.replace(old, b""))
    there = {line.strip().strip(b"/") for line in content.splitlines()}
    lacking = [line for line in lines if os.fsencode(line).strip(b"/") not in there]
    if not lacking:
        return
    ending = b"\r\n" if b"\r\n" in content else b"\n"
    opening = ending if content and not content.endswith(b"\n") else b""
    with path.open("ab") as file:
        file.write(opening + ending.join(map(os.fsencode, lacking)) + ending)
    named = " and ".join(lacking[:3]) + " and more" * (len(lacking) > 3)
    where = Location(started.shown(name), len(content.splitlines()) + 1)
    if is_private:
        cause = f"git now passes over what the site does not publish: {named}"
        started.problems.append(Problem(where, cause, "to commit one, remove its line", "notice"))
    elif not is_made:
        started.problems.append(
            Problem(where, f"added {named} to this file", "commit it", "notice")
        )


def _write_copies(started: Started, intake: Intake) -> None:
    """Also removes the copies of what a newer export no longer publishes."""
    copies = load_copies(started.folder)
    has_failed = any(problem.severity == "error" for problem in intake.problems)
    needless = _no_longer_copied(started, intake)
    for name, copy in list(copies.items()):
        is_replaced = copy.intake in intake.given or name in needless
        if is_replaced and name not in intake.files and not has_failed:
            path = started.folder / name
            is_inside = path.resolve().is_relative_to(started.folder.resolve())
            if is_inside and path.is_file() and digest_of(path.read_bytes()) == copy.digest:
                path.unlink()
                started.done[name] = "Removed"
            del copies[name]
    for name, file in intake.files.items():
        content = file if isinstance(file, bytes) else file.read_bytes()
        if not started.create(name, content) and (started.folder / name).read_bytes() != content:
            (started.folder / name).write_bytes(content)
            started.done[name] = "Updated"
    if intake.copies or (started.folder / COPIES_FILE).exists():
        (started.folder / COPIES_FILE).write_bytes(dump_copies(copies | intake.copies))


def _add_pdfs(started: Started, pdfs: Sequence[Path]) -> None:
    if not pdfs:
        return
    with contextlib.chdir(started.folder), CachingRunner(jobs=every_core()) as runner:
        request = Request(pdfs=tuple(Path(os.path.relpath(pdf)) for pdf in pdfs))
        messages = list(add(request, Project().config(), runner))
    started.said.append(f"PDFs: {summary(one for one in messages if isinstance(one, Outcome))}")
    for problem in (one for one in messages if isinstance(one, Problem)):
        started.problems.append(replace(problem, where=Location(started.shown(problem.where.file))))


def _write_lock(started: Started) -> None:
    if (started.folder / LOCK_FILE).exists():
        started.done[LOCK_FILE] = "Kept"
        return
    with contextlib.chdir(started.folder), CachingRunner(jobs=every_core()) as runner:
        lock = first_lock(Project(), runner)
    started.create(LOCK_FILE, dump_lock(lock))
