"""`build --explain`: what a build makes of one file or folder."""

from pathlib import Path

from papershelf.core.config import load_config
from papershelf.core.problems import Location, Problem, error
from papershelf.sources import explain_sources, find_files, find_sources


def explain(path: Path) -> tuple[list[str], tuple[Problem, ...]]:
    """It is read with the settings of the current folder, as a build there would read it."""
    root = Path.cwd()
    config, wanted = load_config(root), {file.path for file in find_files([path], root)}
    files = [file for file in find_sources([path], config, root) if file.path in wanted]
    if originals := [file for file in files if file.is_original]:
        cause = "a build reads the public copy of this file"
        raise error(Location(originals[0].name), cause, "explain that copy instead")
    lines, reading = explain_sources(files, config)
    return lines, reading.problems
