"""`papershelf init` writes the files of a new catalog, and never overwrites one.

The *intake* is what becomes of the user's own files of papers. The *source* is the address from
which the catalog's workflows install papershelf.
"""

import contextlib
import json
from collections.abc import Sequence
from importlib import resources
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from papershelf.build.project import CONTENT_FOLDER, Project
from papershelf.build.runner import CachingRunner, every_core
from papershelf.commands.init.origin import installable, own_source
from papershelf.commands.init.papers import plan_intake
from papershelf.core.config import CONFIG_FILE, load_config
from papershelf.core.problems import BuildError, Location, Problem
from papershelf.lock.entries import LOCK_FILE
from papershelf.lock.file import dump_lock
from papershelf.pipeline import first_lock
from papershelf.sources import list_title

__all__ = ["installable", "start_catalog"]

EXAMPLE = f"{CONTENT_FOLDER}/example.md"
WORKFLOWS = ".github/workflows"
SOURCE_TO_FILL_IN = '"" # FILL IN: the URL to install papershelf from, such as git+https://...'


class Started(Struct, frozen=True):
    folder: Path
    made: list[str] = []
    kept: list[str] = []
    problems: list[Problem] = []

    @property
    def next_step(self) -> str:
        serve = "`papershelf serve`" + (f" in {self.folder}" if self.folder != Path() else "")
        if EXAMPLE in self.made:
            return f"Replace {self.folder / EXAMPLE} with your own files, and run {serve}."
        return f"To view the site, run {serve}."

    def create(self, name: str, content: bytes) -> bool:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with path.open("xb") as file:
                file.write(content)
        except FileExistsError:
            self.kept.append(name)
            return False
        self.made.append(name)
        return True


def start_catalog(
    folder: Path, source: str | None, *, schedule: bool, files: Sequence[Path] = ()
) -> Started:
    if folder.is_file():
        folder, files = Path(), (folder, *files)
    intake, started = plan_intake(folder, files), Started(folder)
    has_papers = files or load_config(folder).sources or any(folder.glob(f"{CONTENT_FOLDER}/[!.]*"))
    _write_config(started, intake.named, list_title(files[0]) if len(files) == 1 else "")
    _write_gitignore(started)
    _write_workflows(started, source or own_source(), schedule=schedule)
    for name, file in intake.copies.items():
        started.create(name, file.read_bytes())
    if not has_papers:
        started.create(EXAMPLE, _model("example.md").encode())
    try:
        _write_lock(started)
    except BuildError as failure:
        # The catalog stands, and its first build writes the lock. It fails only on what was named.
        problems = failure.problems
        started.problems.extend(p if files else replace(p, severity="warning") for p in problems)
    return started


def _model(name: str) -> str:
    return (resources.files(__package__) / "files" / name).read_text("utf-8")


def _write_config(started: Started, named: Sequence[str], title: str) -> None:
    model = _model(CONFIG_FILE)
    if title:
        model = model.replace(
            'title = "Papers"', f"title = {json.dumps(title, ensure_ascii=False)}"
        )
    lines = {path: f"path = {json.dumps(path, ensure_ascii=False)}" for path in named}
    tables = "".join(f"\n[[sources]]\n{line}\n" for line in lines.values())
    started.create(CONFIG_FILE, (model + tables).encode())
    known = {Path(table.path).as_posix() for table in load_config(started.folder).sources}
    where = Location((started.folder / CONFIG_FILE).as_posix())
    started.problems.extend(
        Problem(
            where, f"this file is kept, and does not name {path}", f"add [[sources]] with {line}"
        )
        for path, line in lines.items()
        if path not in known
    )


def _write_gitignore(started: Started) -> None:
    model, path = _model("gitignore").encode(), started.folder / ".gitignore"
    if started.create(path.name, model):
        return
    content = path.read_bytes()
    ignored = {line.strip().strip(b"/") for line in content.splitlines()}
    if lacking := [line for line in model.split() if line.strip(b"/") not in ignored]:
        ending = b"\r\n" if b"\r\n" in content else b"\n"
        opening = ending if content and not content.endswith(b"\n") else b""
        with path.open("ab") as file:
            file.write(opening + ending.join(lacking) + ending)
        cause = f"added {b' and '.join(lacking).decode()} to this file"
        where = Location(path.as_posix(), len(content.splitlines()) + 1)
        started.problems.append(Problem(where, cause, "commit it", "notice"))


def _write_workflows(started: Started, source: str | None, *, schedule: bool) -> None:
    for model in ("publish.yml", "update.yml") if schedule else ("publish.yml",):
        name, (before, _, after) = f"{WORKFLOWS}/{model}", _model(model).partition("SOURCE_URL")
        filled = before + (json.dumps(source) if source else SOURCE_TO_FILL_IN) + after
        if started.create(name, filled.encode()) and not source:
            where = Location((started.folder / name).as_posix(), before.count("\n") + 1)
            cause = "this copy of papershelf has no address that GitHub could install it from"
            remedy = "before you publish, fill in its repository's URL on this line"
            started.problems.append(Problem(where, cause, remedy))


def _write_lock(started: Started) -> None:
    if (started.folder / LOCK_FILE).exists():
        started.kept.append(LOCK_FILE)
        return
    with contextlib.chdir(started.folder), CachingRunner(jobs=every_core()) as runner:
        lock = first_lock(Project(), runner)
    started.create(LOCK_FILE, dump_lock(lock))
