"""Which files of a folder may hold papers."""

import glob
import itertools
import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from papershelf.core.config import Config
from papershelf.core.problems import Location, error
from papershelf.sources.copies import digest_of, load_copies
from papershelf.sources.entry import MAX_DEPTH
from papershelf.sources.profiles import profile_slug, profiles_beside

_BUILT_SITE = ".papershelf-files"
_IGNORED = re.compile(
    r"^(\.|~\$|#.*#$)|(~|\.(bak|backup|old|orig|rej|sav|sw[a-p]|tmp|part|crdownload))$"
    r"|^(thumbs\.db|desktop\.ini|__macosx|4913)$|___jb_\w+___$|:zone\.identifier$",
    re.I,
)
_NOT_PAPERS = re.compile(
    r"^(readme|licen[cs]e|_index)([.][a-z-]{2,5})?([.](md|txt|rst))$|^(readme|licen[cs]e)$"
    r"|^papershelf\.(toml|lock)$"
    r"|\.(avif|bmp|css|djvu|eps|epub|gif|heic|ico|jpe?g|js|key|m4[av]|mov|mp[34]|odp|pdf|png"
    r"|pptx?|ps|py|sh|svg|tiff?|ttf|wav|web[mp]|woff2?)$",
    re.I,
)
_ATTACHMENT = re.compile(r"^cite\.bib$|\.(docx?|html?|ipynb|py|tar|tar\.gz|tex|tgz|zip)$", re.I)
"""What else a Hugo page keeps beside its index.md. Its cite.bib is the same paper again."""


class SourceFile(Struct, frozen=True, order=True):
    name: str
    """As messages show it."""
    path: str
    tables: tuple[int, ...] = ()
    """The positions of the `[[sources]]` tables that match it."""
    withheld: tuple[str, ...] = ()
    """For a public copy, the keys that only its original has."""
    is_original: bool = False
    """Its public copy is read in its place."""
    is_changed: bool = False
    """It is an original that has changed since it was copied."""


def is_ignored(name: str) -> bool:
    """Whether a file or folder of this name is hidden, or an editor's backup or swap file."""
    return bool(_IGNORED.search(name))


def find_sources(paths: Sequence[Path], config: Config, root: Path) -> list[SourceFile]:
    """The files under these paths and those that `[[sources]]` names."""
    found = {file.path: file for file in find_files(paths, root)}
    copies = {
        name: copy for name, copy in load_copies(root).items() if copy.original or copy.withheld
    }
    copy_of = {Path(copy.original): name for name, copy in copies.items() if copy.original}
    for index, table in enumerate(config.sources):
        copied = (Path(name) for path, name in copy_of.items() if path.is_relative_to(table.path))
        for file in find_files([*_matches(table.path, root), *copied], root):
            known = found.get(file.path, file)
            found[file.path] = replace(known, tables=(*known.tables, index))
    for file in [file for file in found.values() if file.name in copies]:
        copy = copies[file.name]
        found[file.path] = replace(file, withheld=copy.withheld)
        if (root / copy.original).is_file():
            (original,) = find_files([Path(copy.original)], root)
            is_changed = digest_of(Path(original.path).read_bytes()) != copy.original_digest
            found[original.path] = replace(original, is_original=True, is_changed=is_changed)
    return sorted(found.values())


def source_roots(config: Config) -> list[Path]:
    """The files and folders in which `[[sources]]` looks."""
    paths = (Path(table.path) for table in config.sources)
    return [path if path.exists() else _before_wildcard(path) for path in paths]


def _before_wildcard(path: Path) -> Path:
    return Path(*itertools.takewhile(lambda part: not re.search(r"[*?\[]", part), path.parts))


def _matches(pattern: str, root: Path) -> list[Path]:
    """A file that is named is read whatever it is. A glob passes over what a folder does."""
    if (root / pattern).exists():
        return [Path(pattern)]
    paths = map(Path, glob.glob(pattern, root_dir=root, recursive=True))  # noqa: PTH207
    return [
        path
        for path in paths
        if not any(map(is_ignored, set(path.parts) - {".."}))
        and not any((root / folder / _BUILT_SITE).exists() for folder in path.parents)
        and (
            (root / path).is_dir()
            or _may_hold_papers(path.name, (root / path).with_name("index.md").exists())
        )
    ]


def _may_hold_papers(name: str, is_beside_index: bool) -> bool:
    return not (_NOT_PAPERS.search(name) or (is_beside_index and _ATTACHMENT.search(name)))


def find_files(paths: Sequence[Path], root: Path) -> list[SourceFile]:
    """The files that are named, and those under the named folders, each once and sorted."""
    prefix = os.path.join(os.path.abspath(root), "")  # noqa: PTH100, PTH118 (keeps symlinks)
    found: dict[str, SourceFile] = {}
    seen: set[Path] = set()
    for path in sorted(Path(os.path.normpath(root.absolute() / path)) for path in paths):
        try:
            files = list(_walk(path, seen, prefix)) if path.is_dir() else [str(path)]
            if any(file.endswith(".md") for file in files):
                files += map(str, profiles_beside(path))
            for file in files:
                found[file] = SourceFile(_shown(file, prefix), file)
        except OSError as failure:
            where = Location(_shown(str(failure.filename or path), prefix))
            raise error(where, f"cannot be listed: {failure.strerror}", "check it") from None
    return sorted(found.values())


def _shown(path: str, prefix: str) -> str:
    name = path.removeprefix(prefix).replace(os.sep, "/")
    return name.encode(errors="replace").decode()


def _walk(folder: Path, seen: set[Path], prefix: str, depth: int = 0) -> Iterator[str]:
    if depth > MAX_DEPTH:
        where = Location(_shown(str(folder.parents[MAX_DEPTH - 1]), prefix))
        raise error(where, f"holds folders nested more than {MAX_DEPTH} levels deep", "flatten it")
    if (real := folder.resolve()) in seen:
        return
    seen.add(real)
    with os.scandir(folder) as listing:
        children = {child.name: child for child in listing}
    if _BUILT_SITE in children:
        return
    for name, child in sorted(children.items()):
        if is_ignored(name):
            continue
        if child.is_dir():
            yield from _walk(folder / name, seen, prefix, depth + 1)
        elif not _may_hold_papers(name, "index.md" in children) and not profile_slug(child.path):
            continue
        # A dangling link is kept so that it is reported; a pipe would block for ever.
        elif child.is_file() or not Path(child).exists():
            yield child.path
