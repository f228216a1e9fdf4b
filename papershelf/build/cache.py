"""Results of pure functions, by a digest of the function and its input.

Nothing here can fail a build: an entry that is missing, damaged or unwritable is worked out again.
Entries are MessagePack rather than pickles, so a cache from elsewhere cannot run code.
"""

import contextlib
import functools
import hashlib
import os
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from papershelf.core.packing import decode, encode

CACHE_FOLDER = ".papershelf"
MISSING: Any = object()
DIGEST_LENGTH = 32


def digest(*parts: bytes | memoryview) -> str:
    hasher = hashlib.sha256()
    for part in parts:
        hasher.update(len(part).to_bytes(8))
        hasher.update(part)
    return hasher.hexdigest()[:DIGEST_LENGTH]


def files_digest(paths: Iterable[str | Path]) -> bytes:
    """Covers the files' names and contents. One that cannot be read is left to its stage."""
    parts = []
    for path in paths:
        with contextlib.suppress(OSError), open(path, "rb", buffering=0) as file:  # noqa: PTH123
            hasher = hashlib.sha256()
            while chunk := file.read(2**16):
                hasher.update(chunk)
            parts += [os.fsencode(path), hasher.digest()]
    return digest(*parts).encode()


def make_cache_folder(folder: Path) -> None:
    if not folder.is_dir():
        folder.mkdir(parents=True, exist_ok=True)
        (folder / ".gitignore").write_bytes(b"*\n")


class Cache:
    """Remembers nothing."""

    def __init__(self) -> None:
        self.used: set[str] = set()
        """The keys that the next sweep keeps."""

    def for_worker(self) -> "Cache":
        """A cache that can be sent to another process."""
        return Cache()

    def get(self, key: str, kind: Any) -> Any:
        return MISSING

    def put(self, key: str, value: object, packed: bytes = b"") -> None:
        """`packed` is the value as it is encoded, if that is at hand."""

    def sweep(self) -> None:
        """Forget what has not been used since the last sweep."""


class DiskCache(Cache):
    def __init__(self, folder: Path) -> None:
        super().__init__()
        self.folder = folder / "results"

    def for_worker(self) -> Cache:
        return DiskCache(self.folder.parent)

    def get(self, key: str, kind: Any) -> Any:
        self.used.add(key)
        try:
            stored = memoryview((self.folder / key).read_bytes())
            payload = stored[DIGEST_LENGTH:]
            if stored[:DIGEST_LENGTH] != _seal(key, payload):
                return MISSING
            return decode(payload, kind)
        except (OSError, ValueError):
            return MISSING

    def put(self, key: str, value: object, packed: bytes = b"") -> None:
        self.used.add(key)
        payload = packed or encode(value)
        with contextlib.suppress(OSError):
            if not self.folder.is_dir():
                make_cache_folder(self.folder.parent)
                self.folder.mkdir(exist_ok=True)
            with (self.folder / key).open("wb") as file:
                file.writelines((_seal(key, payload), payload))

    def sweep(self) -> None:
        # A linked folder may be anything, and is not ours to empty.
        if not self.folder.is_symlink():
            with contextlib.suppress(OSError):
                for path in self.folder.iterdir():
                    if path.name not in self.used:
                        path.unlink()
        self.used.clear()


class MemoryCache(Cache):
    """Keeps values as they are, in front of another cache that it only reads."""

    def __init__(self, behind: Cache) -> None:
        super().__init__()
        self.behind = behind
        self._newer: dict[str, object] = {}
        self._older: dict[str, object] = {}

    def get(self, key: str, kind: Any) -> Any:
        value = self._newer.get(key, self._older.get(key, MISSING))
        if value is MISSING:
            value = self.behind.get(key, kind)
        if value is not MISSING:
            self._newer[key] = value
        return value

    def put(self, key: str, value: object, packed: bytes = b"") -> None:
        self._newer[key] = value

    def sweep(self) -> None:
        self._older, self._newer = self._newer, {}


def _seal(key: str, payload: bytes | memoryview) -> bytes:
    return digest(code_version(), key.encode(), payload).encode()


@functools.cache
def code_version() -> bytes:
    """Changes with papershelf's own code, and with Python or any installed library."""
    package = Path(__file__).parent.parent
    own = sorted(p for p in package.rglob("*.*") if p.is_file() and "__pycache__" not in p.parts)
    libraries = sorted(found.name for path in sys.path for found in Path(path).glob("*.dist-info"))
    return digest(encode([sys.version, libraries]), *map(Path.read_bytes, own)).encode()
