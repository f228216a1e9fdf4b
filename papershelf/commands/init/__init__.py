"""`papershelf init`: the files of a new catalog."""

import contextlib
import json
import re
from importlib import metadata, resources
from pathlib import Path
from urllib.parse import urlsplit

from msgspec import Struct

from papershelf.build.project import CONTENT_FOLDER, Project
from papershelf.build.runner import CachingRunner, every_core
from papershelf.catalog.lock import LOCK_FILE, dump_lock
from papershelf.core.problems import Location, Problem
from papershelf.pipeline import analyse_papers, read_papers

FILES = {
    "papershelf.toml": "papershelf.toml",
    ".gitignore": "gitignore",
    ".github/workflows/publish.yml": "publish.yml",
}
EXAMPLE = {f"{CONTENT_FOLDER}/example.md": "example.md"}
SCHEDULE = {".github/workflows/update.yml": "update.yml"}
SOURCE_TO_FILL_IN = '"" # FILL IN: the URL to install papershelf from, such as git+https://...'
ARCHIVE = (".whl", ".zip", ".tar.gz")


class Started(Struct, frozen=True):
    made: list[str]
    kept: list[str]
    problems: list[Problem]


def start_catalog(folder: Path, source: str | None, *, schedule: bool) -> Started:
    """Write whichever of the files are not there. `source` is what workflows install from."""
    source = source or _own_source()
    has_content = any((folder / CONTENT_FOLDER).glob("[!.]*"))
    started = Started([], [], [])
    for name, model in (
        FILES | ({} if has_content else EXAMPLE) | (SCHEDULE if schedule else {})
    ).items():
        text = (resources.files(__package__) / "files" / model).read_text("utf-8")
        before, slot, _ = text.partition("SOURCE_URL")
        filled = text.replace("SOURCE_URL", json.dumps(source) if source else SOURCE_TO_FILL_IN)
        is_new = _create(folder / name, filled.encode())
        (started.made if is_new else started.kept).append(name)
        if is_new and slot and not source:
            where = Location((folder / name).as_posix(), before.count("\n") + 1)
            cause = "this copy of papershelf has no remote source for the workflow to install from"
            started.problems.append(Problem(where, cause, "fill in its URL on this line"))
    with contextlib.chdir(folder):
        _first_lock(started)
    return started


def installable(url: str) -> str:
    """The URL as pip wants it. A bare name is refused: on an index it may be a stranger's."""
    if scp_style := re.fullmatch(r"(git@[\w.-]+):([^/].*)", url):
        url = f"ssh://{scp_style[1]}/{scp_style[2]}"
    if not re.fullmatch(r"(git\+)?(https?|ssh|file)://[^\s\"'`$\\{}]+", url):
        raise ValueError("give the URL of papershelf's git repository, or of a wheel")
    return url if url.startswith("git+") or urlsplit(url).path.endswith(ARCHIVE) else f"git+{url}"


def _own_source() -> str | None:
    """Where the installer says that this copy came from, if that is another machine."""
    origin = json.loads(metadata.distribution("papershelf").read_text("direct_url.json") or "{}")
    url = re.sub(r"^(https?://)[^/]*@", r"\1", origin.get("url", ""))  # Without any password.
    if urlsplit(url).scheme in ("", "file"):
        return None
    commit = origin.get("vcs_info", {}).get("commit_id")
    return f"git+{url}@{commit}" if commit else url


def _first_lock(started: Started) -> None:
    if Path(LOCK_FILE).exists():
        started.kept.append(LOCK_FILE)
        return
    project = Project()
    config = project.config()
    with CachingRunner(jobs=every_core()) as runner:
        merged = read_papers(project, config, project.lock(), runner)
        lock = analyse_papers(merged, config, runner, indexed=False).lock
    _create(Path(LOCK_FILE), dump_lock(lock))
    started.made.append(LOCK_FILE)


def _create(path: Path, content: bytes) -> bool:
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with path.open("xb") as file:
            file.write(content)
    except FileExistsError:
        return False
    return True
