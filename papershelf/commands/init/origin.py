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
_SCP_STYLE = re.compile(r"git@([\w.-]+):([^/].*)")


def installable(url: str) -> str:
    """The URL as pip wants it. A bare name is refused: on an index it may be a stranger's."""
    if scp_style := _SCP_STYLE.fullmatch(url):
        url = f"ssh://git@{scp_style[1]}/{scp_style[2]}"
    if not re.fullmatch(r"(git\+)?(https?|ssh|file)://[^\s\"'`$\\{}]+", url):
        raise ValueError("give the URL of papershelf's git repository, or of a wheel")
    return url if url.startswith("git+") or urlsplit(url).path.endswith(ARCHIVE) else f"git+{url}"


def own_source() -> str | None:
    """Where this copy, or the clone that it was installed from, came from, if that is remote."""
    origin = json.loads(metadata.distribution("papershelf").read_text("direct_url.json") or "{}")
    url, commit = origin.get("url", ""), origin.get("vcs_info", {}).get("commit_id")
    if url.startswith("file:"):
        url, commit = _upstream_of(Path(url2pathname(urlsplit(url).path)))
    url = re.sub(r"^(https?://)[^/]*@", r"\1", url)  # Without any password.
    if not urlsplit(url).netloc:
        return None
    return f"git+{url}@{commit}" if commit else url


def _upstream_of(clone: Path) -> tuple[str, str]:
    """A clone's origin, as it is reached without a key, and the clone's last commit from there."""
    with contextlib.suppress(BuildError, OSError):
        if (clone / ".git").exists():
            url = _SCP_STYLE.sub(r"https://\1/\2", git(clone, "remote", "get-url", "origin"))
            return url, git(clone, "merge-base", "HEAD", "origin/HEAD")
    return "", ""
