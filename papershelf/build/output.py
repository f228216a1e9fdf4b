"""The only code that writes or deletes in the site's folder.

Everything is first staged in a hidden folder there. Publishing only renames files, and a build that
fails meanwhile renames them back, so it changes nothing, even on a full disk. The list of our files
is extended first and cut last, so the build after a killed one knows what to repair.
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


def stage(files: Iterable[tuple[str, bytes, bool]], site: Path, area: Path) -> list[str]:
    """Lay out in the area, as in the site, the files that differ from the site's; name them.

    Each comes with whether it is ours already: a disk may find `a.pdf` under the name `A.pdf`.
    """
    staged = []
    for path, content, is_owned in files:
        if not (is_owned and _has_content(f"{site}/{path}", content)):
            create(f"{area}/{path}", content)
            staged.append(path)
    return staged


def refuse_clashes(site: Path, paths: Sequence[str]) -> None:
    clashes = _folders_of(paths).intersection(paths)
    clashes |= {path for path, times in Counter(paths).items() if times > 1}
    if clashes:
        where = Location(f"{site}/{min(clashes)}")
        raise error(where, "two pages need this path", "change the id or name of one of them")


@contextlib.contextmanager
def publishing(
    site: Path, paths: Iterable[str], area: Path, staged: Iterable[str]
) -> Iterator[int]:
    """Move what is staged in, and our files that are not in `paths` out; give the count of those.

    All of it is undone if anything fails, in the body of the `with` too.
    """
    owned, wanted = owned_files(site), set(paths)
    aside = (area / f".old-{number}" for number in itertools.count())
    with contextlib.ExitStack() as undo:

        def move(source: Path, target: Path) -> None:
            os.replace(source, target)
            undo.callback(os.replace, target, source)

        def put(source: Path, target: Path) -> None:
            if os.path.lexists(target):
                move(target, next(aside))
            move(source, target)

        # Each state of the list is written now, while a full disk can do no harm.
        states = (owned, owned | wanted, wanted) if owned != wanted else ()
        lists = [_list_of(files, next(aside)) for files in states]
        if lists:
            os.replace(lists[1], site / MANIFEST)
            restore = functools.partial(os.replace, lists[0]) if owned else os.unlink
            undo.callback(restore, site / MANIFEST)

        # These go first: on some disks, a name that differs only in case is the same file.
        unwanted = owned - wanted
        links = tuple(f"{name}/" for name in _folders_of(unwanted) if not _is_folder(site, name))
        for path in unwanted:
            if not path.startswith(links) and stamp(site, path) and not _is_folder(site, path):
                move(site / path, next(aside))
        for folder in sorted(_folders_of(unwanted), reverse=True):
            if not f"{folder}/".startswith(links):
                with contextlib.suppress(OSError):  # It still holds something.
                    (site / folder).rmdir()
                    undo.callback((site / folder).mkdir)
        for path in _moves(site, staged, owned):
            put(area / path, site / path)
        if lists:
            os.replace(lists[2], site / MANIFEST)
        yield len(unwanted)
        undo.pop_all()


def _moves(site: Path, staged: Iterable[str], owned: set[str]) -> list[str]:
    """What to move in: each staged file, or the whole folder where the site has none yet.

    Refuses to replace what is not ours, or to follow a link out of the site.
    """
    moves, is_folder = set(), functools.cache(functools.partial(_is_folder, site))
    for path in staged:
        steps = itertools.accumulate(path.split("/"), "{}/{}".format)
        moves.add(next((step for step in steps if not is_folder(step)), path))
    taken = sorted(p for p in moves if (p not in owned or is_folder(p)) and stamp(site, p))
    if taken:
        cause = "papershelf needs this path, and did not write what is there"
        raise BuildError(
            *(Problem(Location(f"{site}/{path}"), cause, "move it", "error") for path in taken[:10])
        )
    return sorted(moves)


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


def _list_of(paths: set[str], file: Path) -> Path:
    create(str(file), "".join(f"{path}\n" for path in sorted(paths)).encode())
    return file


def create(path: str, content: bytes) -> None:
    folder = path.rpartition("/")[0]
    try:
        os.mkdir(folder)
    except FileExistsError:
        pass
    except FileNotFoundError:
        os.makedirs(folder, exist_ok=True)
    try:
        with open(path, "wb") as file:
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
