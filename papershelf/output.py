"""The only code that writes or deletes in the site's folder.

Everything is first staged elsewhere, so a build that fails changes nothing. Then the list of our
files is extended, each file is replaced whole, and what is left over is deleted last, so the
build after a killed one knows what to repair.
"""

import contextlib
import errno
import os
import shutil
import tempfile
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from papershelf.cache import digest
from papershelf.problems import BuildError, Location, Problem, error

MANIFEST = ".papershelf-files"
SPARE_FILE = ".papershelf-partial"

Stamp = tuple[int, int]
"""A file's size and time of change."""


def check_folder(site: Path, sources: Sequence[Path], published: Sequence[Path]) -> None:
    """Refuse a folder in which a build could do harm, or from which it would copy itself."""
    where, remedy = Location(str(site)), "choose a new or empty folder with -o"
    for path in published:
        if site.resolve().is_relative_to(path.resolve()):
            raise error(where, f"the output folder is inside {path}, which is published", remedy)
    for path in (*sources, *published):
        if path.resolve().is_relative_to(site.resolve()):
            raise error(where, f"the output folder holds the source {path}", remedy)
    if site.exists() and not site.is_dir():
        raise error(where, "the output folder is a file", remedy)
    if site.exists() and not (site / MANIFEST).exists():
        visible = sorted(path.name for path in site.iterdir() if not path.name.startswith("."))
        if visible:
            cause = f"the output folder has files that papershelf did not write ({visible[0]})"
            raise error(where, cause, remedy)


def owned_files(site: Path) -> set[str]:
    try:
        lines = (site / MANIFEST).read_text("utf-8", "replace").splitlines()
    except FileNotFoundError:
        return set()
    return set(filter(_stays_inside, lines))


def stamp(site: Path, path: str) -> Stamp | None:
    try:
        status = os.lstat(f"{site}/{path}")
    except OSError:
        return None
    return status.st_size, status.st_mtime_ns


@contextlib.contextmanager
def staging_area(site: Path, near: Path) -> Iterator[Path]:
    """An empty folder, under `near` if that is writable so that files can be moved, not copied."""
    area = near / f"staging-{digest(os.fsencode(site.resolve()))[:8]}"
    shutil.rmtree(area, ignore_errors=True)
    try:
        area.mkdir(parents=True)
    except OSError:
        area = Path(tempfile.mkdtemp())
    try:
        yield area
    finally:
        shutil.rmtree(area, ignore_errors=True)


def stage(files: Iterable[tuple[str, bytes]], site: Path, area: Path) -> dict[str, str]:
    """Stage the files that differ from the site's; return where each is waiting."""
    folder, staged = tempfile.mkdtemp(dir=area), {}
    for number, (path, content) in enumerate(files):
        if not _has_content(f"{site}/{path}", content):
            staged[path] = f"{folder}/{number}"
            with open(staged[path], "wb") as file:
                file.write(content)
    return staged


def check_paths(site: Path, paths: Sequence[str], staged: Iterable[str]) -> None:
    """Refuse to write one path twice, or over something that is not ours."""
    owned, wanted = owned_files(site), set(paths)
    clashes = wanted & _folders_of(wanted)
    clashes |= {path for path, times in Counter(paths).items() if times > 1}
    if clashes:
        where = Location(f"{site}/{min(clashes)}")
        raise error(where, "two pages need this path", "change the id or name of one of them")
    if not site.exists():
        return
    new = set(staged) - owned
    taken = {path for path in new if stamp(site, path)}
    taken |= {
        name for name in _folders_of(staged) if stamp(site, name) and not _is_folder(site, name)
    }
    if taken:
        cause = "papershelf needs this path, and did not write what is there"
        problems = (
            Problem(Location(f"{site}/{p}"), cause, "move it", "error") for p in sorted(taken)
        )
        raise BuildError(*list(problems)[:10])


def publish(site: Path, paths: Iterable[str], staged: Mapping[str, str]) -> int:
    """Move the staged files in, delete ours that are not in `paths`, and count the deleted."""
    owned, wanted = owned_files(site), set(paths)
    site.mkdir(parents=True, exist_ok=True)
    _write_manifest(site, owned | wanted)
    for folder in sorted(_folders_of(staged)):
        with contextlib.suppress(FileExistsError):
            os.mkdir(f"{site}/{folder}")
    for path, waiting in staged.items():
        _move(waiting, site, path)

    unwanted = owned - wanted
    for path in unwanted:
        if all(_is_folder(site, folder) for folder in _folders_of([path])):
            with contextlib.suppress(FileNotFoundError, IsADirectoryError):
                (site / path).unlink()
    for folder in sorted(_folders_of(unwanted), reverse=True):
        with contextlib.suppress(OSError):  # It still holds something.
            (site / folder).rmdir()
    (site / SPARE_FILE).unlink(missing_ok=True)
    _write_manifest(site, wanted)
    return len(unwanted)


def replace_file(path: Path, content: bytes) -> None:
    """Write a file whole or not at all, and leave it alone if it has this content."""
    if not _has_content(str(path), content):
        spare = path.with_name(SPARE_FILE)
        spare.unlink(missing_ok=True)
        spare.write_bytes(content)
        spare.replace(path)


def _write_manifest(site: Path, paths: set[str]) -> None:
    replace_file(site / MANIFEST, "".join(f"{path}\n" for path in sorted(paths)).encode())


def _move(waiting: str, site: Path, path: str) -> None:
    try:
        os.replace(waiting, f"{site}/{path}")
    except OSError as failure:
        if failure.errno != errno.EXDEV:
            raise
        shutil.copyfile(waiting, site / SPARE_FILE)
        (site / SPARE_FILE).replace(site / path)


def _has_content(path: str, content: bytes) -> bool:
    try:
        with open(path, "rb") as file:
            return file.read(len(content) + 1) == content
    except OSError:
        return False


def _is_folder(site: Path, name: str) -> bool:
    """A link to a folder is not one: it could lead out of the site."""
    return (site / name).is_dir() and not (site / name).is_symlink()


def _folders_of(paths: Iterable[str]) -> set[str]:
    folders = set()
    for path in paths:
        while (path := path.rpartition("/")[0]) and path not in folders:
            folders.add(path)
    return folders


def _stays_inside(path: str) -> bool:
    parts = path.split("/")
    return {"", ".", "..", ".git"}.isdisjoint(parts) and not any(sign in path for sign in "\\:\0")
