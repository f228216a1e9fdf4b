"""The git repository that a catalog is in, or will be, and what `git add .` must pass over."""

import contextlib
import os
import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from pathlib import Path

from msgspec import Struct

from papershelf.build.local_files import DOCUMENTS
from papershelf.build.output import replace_file
from papershelf.commands.git import git
from papershelf.core.problems import BuildError

_DATA = (".csv", ".tsv", ".xls", ".xlsx", ".ods", ".zip", ".json", ".xml", ".txt")
_NOT_SEARCHED = ("site", "static", "node_modules", "venv")


class Repository(Struct, frozen=True):
    top: Path
    catalog: Path
    tracked: frozenset[Path] = frozenset()

    def tracks(self, path: Path) -> bool:
        return path in self.tracked

    def would_stage(self, path: Path) -> bool:
        return path.is_relative_to(self.top) and not self.tracks(path)

    def pattern(self, path: Path) -> str:
        """The line of the topmost .gitignore for this file alone."""
        return "/" + re.sub(r"[\\*?\[]| $", r"\\\g<0>", path.relative_to(self.top).as_posix())

    def ignore(self, files: Iterable[Path]) -> bool:
        """Returns whether git would have staged any of them."""
        lines, wanted = self._ignored(), self._lines_for(files)
        if new := [line for line in wanted if line not in lines]:
            self._write_ignored([*lines, *new])
        return bool(new)

    def stop_ignoring(self, files: Iterable[Path]) -> None:
        lines, unwanted = self._ignored(), self._lines_for(files)
        if unwanted.keys() & lines:
            self._write_ignored(line for line in lines if line not in unwanted)

    def _lines_for(self, files: Iterable[Path]) -> dict[bytes, None]:
        places = (file.parent.resolve() / file.name for file in files)
        patterns = (self.pattern(place) for place in places if self.would_stage(place))
        return dict.fromkeys(os.fsencode(re.sub("[\r\n]", "?", one)) for one in patterns)

    def _ignored(self) -> list[bytes]:
        path = self.top / ".gitignore"
        return path.read_bytes().splitlines() if path.exists() else []

    def _write_ignored(self, lines: Iterable[bytes]) -> None:
        path = self.top / ".gitignore"
        ending = b"\r\n" if path.exists() and b"\r\n" in path.read_bytes() else b"\n"
        replace_file(path, b"".join(line + ending for line in lines))


def find_repository(folder: Path) -> Repository:
    """A folder that is in no repository, or is ignored by it, will be one of its own."""
    catalog = folder.resolve()
    with contextlib.suppress(BuildError, OSError):
        existing = next(filter(Path.is_dir, (catalog, *catalog.parents)))
        top = Path(git(existing, "rev-parse", "--show-toplevel")).resolve()
        with contextlib.suppress(BuildError):
            git(top, "check-ignore", "--", f"{catalog.as_posix()}/papershelf.toml")
            return Repository(catalog, catalog)
        names = filter(None, git(top, "ls-files", "-z").split("\0"))
        return Repository(top, catalog, frozenset(top / name for name in names))
    return Repository(catalog, catalog)


def private_patterns(
    repository: Repository, originals: Sequence[Path], public: Collection[Path], *, is_review: bool
) -> list[str]:
    """Lines of .gitignore for the originals, and for the documents around that no page links to.

    Beside a review's table a file's very name may be a rejected paper's title, so there the lines
    ignore every such file, and name the public ones.
    """
    lines = [repository.pattern(path) for path in originals if repository.would_stage(path)]
    folders = {repository.catalog, *(one.parent for one in originals if is_review)}
    suffixes = DOCUMENTS + _DATA * is_review
    around = {
        file
        for folder in folders
        if folder.is_relative_to(repository.top)
        for file in _files_under(folder)
        if file.suffix.lower() in suffixes and not repository.tracks(file)
    }
    wholly = set()
    for file in sorted(around - {*public, *originals}):
        folder = repository.pattern(file.parent / "x").removesuffix("x")
        lines.append(f"{folder}*{file.suffix}" if is_review else repository.pattern(file))
        wholly.add((file.parent, file.suffix) if is_review else None)
    lines += (
        f"!{repository.pattern(one)}"
        for one in sorted(public)
        if (one.parent, one.suffix) in wholly
    )
    return list(dict.fromkeys(lines))


def _files_under(top: Path) -> Iterator[Path]:
    for folder, folders, names in os.walk(top):
        folders[:] = (one for one in folders if one[0] != "." and one not in _NOT_SEARCHED)
        yield from (Path(folder, name) for name in names if name[0] != ".")
