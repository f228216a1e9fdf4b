"""Mutual exclusion: one command at a time changes a catalog, its cache and its site."""

import contextlib
from collections.abc import Callable, Iterator
from pathlib import Path

from filelock import FileLock, Timeout

from papershelf.build.cache import CACHE_FOLDER, make_cache_folder

WAITING = "Waiting for another papershelf command in this folder to finish"


@contextlib.contextmanager
def exclusively(tell: Callable[[str], None]) -> Iterator[None]:
    """Wait for the current folder's turn. The system frees it when its holder dies."""
    mutex = FileLock(Path(CACHE_FOLDER, "busy"))
    with contextlib.suppress(OSError):  # A read-only folder can still be built, to another place.
        make_cache_folder(Path(CACHE_FOLDER))
        try:
            mutex.acquire(blocking=False)
        except Timeout:
            tell(WAITING)
            mutex.acquire()
    try:
        yield
    finally:
        mutex.release()
