"""A catalog's workflows for GitHub, which looks for them only at the top of a repository."""

import itertools
import json
import re
from collections.abc import Iterator
from pathlib import Path

from papershelf.commands.repository import Repository
from papershelf.core.problems import Location, Problem

WORKFLOWS = ".github/workflows"
TO_FILL_IN = '"" # FILL IN: the URL to install papershelf from, such as git+https://...'
_SOURCE = re.compile(r"(?m)^  PAPERSHELF_SOURCE: (.*)")
_DEPLOYS = re.compile(r"deploy-pages|gh-pages|pages-deploy")


def workflow_path(repository: Repository, model: str) -> Path:
    """The catalog's own workflow of this kind, or else a name that no other has."""
    others = (f"papershelf-{number}-{model}" for number in itertools.count(2))
    names = itertools.chain([model, f"papershelf-{model}"], others)
    paths = (repository.top / WORKFLOWS / name for name in names)
    return next(path for path in paths if not path.exists() or _is_own(path, repository))


def _is_own(path: Path, repository: Repository) -> bool:
    text = path.read_text("utf-8", "replace")
    folder = re.search(r'(?m)^ +working-directory: "(.*)"', text)
    return bool(_SOURCE.search(text)) and (folder[1] if folder else ".") == _folder(repository)


def _folder(repository: Repository) -> str:
    return repository.catalog.relative_to(repository.top).as_posix()


def fill_in_workflow(model: str, repository: Repository, source: str | None) -> str:
    text = model.replace("SOURCE_URL", json.dumps(source) if source else TO_FILL_IN)
    text = text.replace("run publish.yml", f"run {workflow_path(repository, 'publish.yml').name}")
    if (folder := _folder(repository)) == ".":
        return text
    # This holds for commands alone, and only a job that checks the repository out has the folder.
    quoted = json.dumps(folder, ensure_ascii=False)
    defaults = f"    defaults:\n      run:\n        working-directory: {quoted}\n"
    steps = "    steps:\n      - uses: actions/checkout"
    site = json.dumps(f"{folder}/site", ensure_ascii=False)
    return text.replace(steps, defaults + steps).replace("path: site", f"path: {site}")


def workflow_problems(path: Path, shown: str) -> Iterator[Problem]:
    """What must be put right before the first push."""
    text = path.read_text("utf-8", "replace")
    if (source := _SOURCE.search(text)) and re.match(r'""|"(git\+)?(file|ssh):|$', source[1]):
        where = Location(shown, text.count("\n", 0, source.start()) + 1)
        cause = "GitHub has no address that it could install papershelf from"
        remedy = "before you push, put the https:// address of its public repository on this line"
        yield Problem(where, cause, remedy)
    for other in sorted(path.parent.glob("*.y*ml")) if _DEPLOYS.search(text) else ():
        if other != path and _DEPLOYS.search(other.read_text("utf-8", "replace")):
            cause = f"{other.name} also publishes to GitHub Pages, where a repository has one site"
            yield Problem(
                Location(shown), cause, "delete one, or give the catalog its own repository"
            )
