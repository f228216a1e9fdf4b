"""Which files of a folder may hold papers."""

import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from msgspec import Struct

from papershelf.core.problems import Location, error

_IGNORED = re.compile(
    r"^(\.|~\$|#.*#$)|(~|\.(bak|backup|old|orig|rej|sav|sw[a-p]|tmp|part|crdownload))$"
    r"|^(thumbs\.db|desktop\.ini|__macosx|4913)$|___jb_\w+___$|:zone\.identifier$",
    re.I,
)
_NOT_PAPERS = re.compile(
    r"^(readme|licen[cs]e|_index)([.][a-z-]{2,5})?([.](md|txt|rst))$|^(readme|licen[cs]e)$"
    r"|^papershelf\.(toml|lock)$"
    r"|\.(avif|bmp|css|djvu|eps|epub|gif|heic|ico|jpe?g|js|key|m4[av]|mov|mp[34]|odp|pdf|png"
    r"|pptx?|ps|svg|tiff?|ttf|wav|web[mp]|woff2?)$",
    re.I,
)
_ATTACHMENT = re.compile(r"^cite\.bib$|\.(docx?|html?|ipynb|py|tar|tar\.gz|tex|tgz|zip)$", re.I)
"""What else a Hugo page keeps beside its index.md. Its cite.bib is the same paper again."""


class SourceFile(Struct, frozen=True, order=True):
    name: str
    """As messages show it."""
    path: str


def is_ignored(name: str) -> bool:
    """Whether a file or folder of this name is hidden, or an editor's backup or swap file."""
    return bool(_IGNORED.search(name))


def find_files(paths: Sequence[Path], root: Path) -> list[SourceFile]:
    """The files that are named, and those under the named folders, each once and sorted."""
    prefix = os.path.join(os.path.abspath(root), "")  # noqa: PTH100, PTH118 (keeps symlinks)
    found: dict[str, SourceFile] = {}
    seen: set[Path] = set()
    for path in sorted(Path(os.path.normpath(root.absolute() / path)) for path in paths):
        try:
            for file in _walk(path, seen) if path.is_dir() else [str(path)]:
                found[file] = SourceFile(_shown(file, prefix), file)
        except OSError as failure:
            where = Location(_shown(str(failure.filename or path), prefix))
            raise error(where, f"cannot be listed: {failure.strerror}", "check it") from None
    return sorted(found.values())


def _shown(path: str, prefix: str) -> str:
    name = path.removeprefix(prefix).replace(os.sep, "/")
    return name.encode(errors="replace").decode()


def _walk(folder: Path, seen: set[Path]) -> Iterator[str]:
    if (real := folder.resolve()) in seen:
        return
    seen.add(real)
    with os.scandir(folder) as listing:
        children = {child.name: child for child in listing}
    if ".papershelf-files" in children:
        return
    for name, child in sorted(children.items()):
        if is_ignored(name):
            continue
        if child.is_dir():
            yield from _walk(folder / name, seen)
        elif _NOT_PAPERS.search(name) or ("index.md" in children and _ATTACHMENT.search(name)):
            continue
        # A dangling link is kept so that it is reported; a pipe would block for ever.
        elif child.is_file() or not Path(child).exists():
            yield child.path
