"""Works out how the files that the user names become a new catalog's sources."""

import filecmp
from collections.abc import Iterator, Sequence
from pathlib import Path

from msgspec import Struct

from papershelf.build.project import CONTENT_FOLDER
from papershelf.core.problems import Location, error
from papershelf.sources import is_ignored


class Intake(Struct, frozen=True):
    copies: dict[str, Path]
    """The files to copy, by their paths in the catalog."""
    named: list[str]
    """The paths that a build reads only if a `[[sources]]` table names them."""


def plan_intake(folder: Path, given: Sequence[Path]) -> Intake:
    """What lies in the catalog's folder stays where its owner edits it. The rest is copied."""
    intake, root = Intake({}, []), folder.resolve()
    for path in given:
        if not path.exists():
            raise error(Location(path.as_posix()), "there is no such file", "check the path")
        if (real := path.resolve()).is_relative_to(root):
            place = real.relative_to(root)
        else:
            place = Path(CONTENT_FOLDER, real.name if path.is_dir() else path.name)
            for name, file in _files(path, place, root):
                rival = intake.copies.setdefault(name, file)
                for other in filter(Path.exists, (rival, folder / name)):
                    if not filecmp.cmp(file, other, shallow=False):
                        cause = f"another file has its name ({other.as_posix()})"
                        raise error(Location(file.as_posix()), cause, "rename one of the two")
        is_readme = path.is_file() and place.name.lower().startswith("readme")
        if is_readme or not place.is_relative_to(CONTENT_FOLDER):
            intake.named.append(place.as_posix())
    return intake


def _files(path: Path, place: Path, catalog: Path) -> Iterator[tuple[str, Path]]:
    if not path.is_dir():
        yield place.as_posix(), path
        return
    for file in sorted(path.rglob("*")):
        inside = file.relative_to(path)
        is_wanted = file.is_file() and not any(map(is_ignored, inside.parts))
        if is_wanted and not file.resolve().is_relative_to(catalog):
            yield (place / inside).as_posix(), file
