"""Runs git, for the commands that need to know a repository's past."""

import os
import subprocess
from pathlib import Path

from papershelf.core.problems import Location, error


def git(folder: Path, *args: str, index: Path | None = None) -> str:
    """What git prints. With `index`, that file stands in for the repository's own index."""
    environment = os.environ | ({"GIT_INDEX_FILE": str(index)} if index else {})
    done = subprocess.run(["git", *args], cwd=folder, env=environment, capture_output=True)
    if done.returncode:
        said = done.stderr.decode(errors="replace").strip() or "it found nothing"
        remedy = "run this in a clone that has the history of both branches"
        raise error(Location("git"), f"`git {args[0]}` failed ({said})", remedy)
    return os.fsdecode(done.stdout).rstrip("\n")
