"""Loads the templates and static files: the built-in ones, and a catalog's own."""

from pathlib import Path

from papershelf.build.files import is_file_inside, read_file, visible_files
from papershelf.core.problems import Location, Problem
from papershelf.render import Theme, ThemeFiles

_PACKAGE = Path(__file__).resolve().parent.parent
BUILT_IN = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent


def load_theme(folder: Path | None) -> Theme:
    """`folder` is the catalog's, or None in a build that stands alone."""
    built_in = _read(BUILT_IN, visible_files(BUILT_IN / "static"))
    if folder is None or folder.resolve() == BUILT_IN:
        return Theme(built_in)
    static = visible_files(folder / "static")
    inside = {name: path for name, path in static.items() if is_file_inside(path, folder)}
    cause = "not published, since it does not lead to a file in the catalog's folder"
    problems = tuple(
        Problem(Location(f"static/{name}"), cause, "replace the link with a copy")
        for name in static
        if name not in inside
    )
    return Theme(built_in, _read(folder, inside), problems)


def _read(folder: Path, static: dict[str, Path]) -> ThemeFiles:
    templates = [
        name for name, path in visible_files(folder / "templates").items() if path.is_file()
    ]
    return ThemeFiles(
        templates={name: read_file(folder, f"templates/{name}") for name in templates},
        static={name: read_file(folder, f"static/{name}") for name in static},
    )
