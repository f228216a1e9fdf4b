"""Which of a catalog's files may be published, and reading them."""

import os
from pathlib import Path

from papershelf.core.problems import Location, error
from papershelf.sources import is_ignored
from papershelf.sources.entry import MAX_DEPTH


def visible_files(folder: Path) -> dict[str, Path]:
    """What is under a folder, by POSIX path from it, sorted. Links to folders are not followed."""
    found = {}
    for parent, folders, names in os.walk(folder):
        if len(Path(parent).relative_to(folder).parts) > MAX_DEPTH:
            cause = f"has folders nested more than {MAX_DEPTH} deep"
            raise error(Location(folder.name), cause, "flatten them")
        folders[:] = [name for name in folders if not is_ignored(name)]
        links = [name for name in folders if Path(parent, name).is_symlink()]
        for path in (Path(parent, name) for name in names + links if not is_ignored(name)):
            found[path.relative_to(folder).as_posix()] = path
    return dict(sorted(found.items()))


def is_file_inside(path: Path, catalog: Path) -> bool:
    """Whether the path is a file that, with its links followed, is in the catalog's folder."""
    try:
        return path.is_file() and path.resolve().is_relative_to(catalog.resolve())
    except (OSError, ValueError):
        return False


def read_file(folder: Path, name: str) -> bytes:
    try:
        return (folder / name).read_bytes()
    except OSError as failure:
        cause = f"cannot be read: {failure.strerror}"
        raise error(Location(name), cause, "check its permissions") from None
