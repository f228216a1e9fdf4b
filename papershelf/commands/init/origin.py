"""Where a catalog's workflows install papershelf from."""

import contextlib
import json
import re
from importlib import metadata
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

from papershelf.commands.git import git
from papershelf.core.problems import BuildError

ARCHIVE = (".whl", ".zip", ".tar.gz")
_OVER_SSH = re.compile(r"(?:git\+)?ssh://(?:[^/@]+@)?([^/:]+)(?::\d+)?/|[\w.-]+@([\w.-]+):/?")
_PAGE_OF_A_REVISION = re.compile(r"(?:/-)?/(?:tree|commits?|releases/tag|tags)/([^?#]+).*")


def installable(url: str) -> str:
    """The URL as pip wants it. A bare name is refused: on an index it may be a stranger's."""
    url = _keyless(url.strip())
    if not re.fullmatch(r"(git\+)?(https?|file)://[^\s\"'`$\\{}]+", url):
        raise ValueError("give the URL of papershelf's git repository, or of a wheel")
    if urlsplit(url).path.endswith(ARCHIVE):
        return url
    if "file://" not in url:  # As it is copied from a browser.
        url = _PAGE_OF_A_REVISION.sub(r"@\1", re.sub(r"/?(\?.*|#readme)?$", "", url, count=1))
    return f"git+{url.removeprefix('git+')}"


def _keyless(url: str) -> str:
    """A workflow has no ssh key, and its file must hold no password."""
    if ssh := _OVER_SSH.match(url):
        url = f"https://{ssh[1] or ssh[2]}/{url[ssh.end() :]}"
    return re.sub(r"(https?://)[^/]*@", r"\1", url, count=1)


def own_source() -> str | None:
    """Where this copy, or the clone that it was installed from, came from, if that is remote."""
    origin = json.loads(metadata.distribution("papershelf").read_text("direct_url.json") or "{}")
    url, commit = origin.get("url", ""), origin.get("vcs_info", {}).get("commit_id")
    if url.startswith("file:"):
        url, commit = _upstream_of(Path(url2pathname(urlsplit(url).path)))
    url = _keyless(url)
    if not urlsplit(url).netloc:
        return None
    return f"git+{url}@{commit}" if commit else url


def _upstream_of(clone: Path) -> tuple[str, str]:
    """A clone's origin, and the clone's last commit from there."""
    for branch in ("origin/HEAD", "@{upstream}") if (clone / ".git").exists() else ():
        with contextlib.suppress(BuildError, OSError):
            url = git(clone, "remote", "get-url", "origin")
            return url, git(clone, "merge-base", "HEAD", branch)
    return "", ""
