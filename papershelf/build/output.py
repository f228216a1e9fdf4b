"""The only code that writes or deletes in the site's folder.

Everything is first staged in a hidden folder there, so a build that fails changes nothing, even
on a full disk. Then the list of our files is extended, each file is replaced whole, and what is
left over is deleted last, so the build after a killed one knows what to repair.
"""

import contextlib
import functools
import itertools
import os
import shutil
import stat
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from papershelf.build.cache import digest
from papershelf.core.problems import BuildError, Location, Problem, error

MANIFEST = ".papershelf-files"
SPARE_FILE = ".papershelf-partial"

Stamp = tuple[int, int]
"""A file's size and time of change."""


def check_folder(site: Path, inputs: Sequence[Path], published: Sequence[Path]) -> None:
    """Refuse a folder in which a build could do harm, or from which it would copy itself."""
    where, remedy = Location(str(site)), "choose a new or empty folder with -o"
    for path in published:
        if site.resolve().is_relative_to(path.resolve()):
            raise error(where, f"the output folder is inside {path}, which is published", remedy)
    for path in inputs:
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


def is_foreign(site: Path, path: str) -> bool:
    """Whether the site has this file and no build wrote it."""
    return stamp(site, path) is not None and path not in owned_files(site)


def stamp(site: Path, path: str) -> Stamp | None:
    try:
        status = os.lstat(f"{site}/{path}")
    except OSError:
        return None
    return status.st_size, status.st_mtime_ns


@contextlib.contextmanager
def staging_area(site: Path) -> Iterator[Path]:
    """An empty folder inside the site: only there is a file sure to be on the site's own disk."""
    area = site / f".papershelf-staging-{digest(os.fsencode(Path.cwd()))[:8]}"
    made = [folder for folder in area.parents if not folder.exists()]
    shutil.rmtree(area, ignore_errors=True)
    area.mkdir(parents=True)
    try:
        yield area
    finally:
        shutil.rmtree(area, ignore_errors=True)
        with contextlib.suppress(OSError):  # Something was published.
            for folder in made:
                folder.rmdir()


def stage(files: Iterable[tuple[str, bytes]], site: Path, area: Path) -> list[str]:
    """Lay out in the area, as in the site, the files that differ from the site's; name them."""
    staged, is_first_build = [], not (site / MANIFEST).exists()
    for path, content in files:
        if is_first_build or not _has_content(f"{site}/{path}", content):
            create(f"{area}/{path}", content)
            staged.append(path)
    return staged


def refuse_clashes(site: Path, paths: Sequence[str]) -> None:
    clashes = _folders_of(paths).intersection(paths)
    clashes |= {path for path, times in Counter(paths).items() if times > 1}
    if clashes:
        where = Location(f"{site}/{min(clashes)}")
        raise error(where, "two pages need this path", "change the id or name of one of them")


def plan_moves(site: Path, staged: Iterable[str]) -> list[str]:
    """What to move in: each staged file, or the whole folder where the site has none yet.

    Refuses to replace what is not ours, or to follow a link out of the site.
    """
    owned, moves = owned_files(site), set()
    is_folder = functools.cache(functools.partial(_is_folder, site))
    for path in staged:
        steps = itertools.accumulate(path.split("/"), "{}/{}".format)
        moves.add(next((step for step in steps if not is_folder(step)), path))
    taken = sorted(path for path in moves if path not in owned and stamp(site, path))
    if taken:
        cause = "papershelf needs this path, and did not write what is there"
        raise BuildError(
            *(Problem(Location(f"{site}/{path}"), cause, "move it", "error") for path in taken[:10])
        )
    return sorted(moves)


def claim(site: Path, paths: Iterable[str]) -> None:
    """Add to the list of our files: the last write that needs room on the disk."""
    _write_manifest(site, owned_files(site).union(paths))


def publish(site: Path, paths: Iterable[str], area: Path, moves: Iterable[str]) -> int:
    """Move what is staged in, delete our files that are not in `paths`, and count those."""
    owned, wanted = owned_files(site), set(paths)
    for path in moves:
        os.replace(f"{area}/{path}", f"{site}/{path}")

    unwanted = owned - wanted
    links = tuple(f"{name}/" for name in _folders_of(unwanted) if not _is_folder(site, name))
    for path in unwanted:
        if not path.startswith(links) and not _is_folder(site, path):
            (site / path).unlink(missing_ok=True)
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
        try:
            create(str(spare.absolute()), content)
            spare.replace(path)
        finally:
            spare.unlink(missing_ok=True)


def _write_manifest(site: Path, paths: set[str]) -> None:
    replace_file(site / MANIFEST, "".join(f"{path}\n" for path in sorted(paths)).encode())


def create(path: str, content: bytes) -> None:
    folder = path.rpartition("/")[0]
    try:
        os.mkdir(folder)
    except FileExistsError:
        pass
    except FileNotFoundError:
        os.makedirs(folder, exist_ok=True)
    try:
        # It is new or empty, and truncating it would make ext4 write it out at once.
        with open(path, "ab") as file:
            file.write(content)
    except OSError as failure:
        failure.filename = path  # A full disk's error has none.
        raise


def _has_content(path: str, content: bytes) -> bool:
    if not os.access(path, os.R_OK):  # Much quicker than failing to open it.
        return False
    try:
        with open(path, "rb") as file:
            return file.read(len(content) + 1) == content
    except OSError:
        return False


def _is_folder(site: Path, name: str) -> bool:
    """A link to a folder is not one: it could lead out of the site."""
    try:
        return stat.S_ISDIR(os.lstat(f"{site}/{name}").st_mode)
    except OSError:
        return False


def _folders_of(paths: Iterable[str]) -> set[str]:
    folders = set()
    for path in paths:
        while (path := path.rpartition("/")[0]) and path not in folders:
            folders.add(path)
    return folders


def _stays_inside(path: str) -> bool:
    strange = "\\:\0" if os.name == "nt" else "\0"
    steps = path.split("/")
    return {"", ".", "..", ".git"}.isdisjoint(steps) and not any(map(path.__contains__, strange))
