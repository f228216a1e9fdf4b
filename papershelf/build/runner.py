"""The runner of real builds: it works out each step once for an input, and on every core."""

import atexit
import contextlib
import ctypes
import functools
import gc
import multiprocessing
import os
import signal
import sys
import threading
import zlib
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor, wait
from typing import Any, Self, get_type_hints

from msgspec import Raw

from papershelf.build.cache import MISSING, Cache, digest
from papershelf.core.packing import decode, encode
from papershelf.core.problems import Location, error
from papershelf.core.runner import Args, Item, Result, Runner

MEAN_BATCH = 256
FEWEST_BATCHES_FOR_WORKERS = 8


def every_core() -> int:
    """The cores that this process may use. Past a dozen, starting workers costs what they save."""
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count()
    return min(cores or 1, 12)


def follow_parent() -> None:
    """Set up a worker: its parent handles Ctrl-C, and it ends when that does, even if killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    relax_garbage_collection()

    def end_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=end_with_parent, daemon=True).start()


@functools.cache
def relax_garbage_collection() -> None:
    """A build makes millions of objects and next to no cycles."""
    gc.set_threshold(1_000_000, 10, 10)
    atexit.register(gc.freeze)  # Or Python would look for them once more, on its way out.


def release_memory() -> None:
    """glibc keeps what numpy has freed, where Python's own objects cannot use it."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)


class CachingRunner(Runner):
    def __init__(self, cache: Cache | None = None, jobs: int = 1) -> None:
        self.cache = cache or Cache()
        self.jobs = jobs
        self._pool: ProcessPoolExecutor | None = None
        relax_garbage_collection()

    def call(self, step: Callable[[*Args], Result], *args: *Args) -> Result:
        """Return `step(*args)`, from the cache if it was worked out before."""
        key = digest(_name(step), encode(args))
        result: Result = self.cache.get(key, _result_type(step))
        if result is MISSING:
            result = step(*args)
            self.cache.put(key, result)
        return result

    def map(
        self, step: Callable[[Sequence[Item], *Args], Result], items: Sequence[Item], *args: *Args
    ) -> list[Result]:
        return self.begin(step, items, *args)()

    def begin(
        self, step: Callable[[Sequence[Item], *Args], Result], items: Sequence[Item], *args: *Args
    ) -> Callable[[], list[Result]]:
        """Have the other cores start on `map`; return the function that finishes it.

        Batches end where the items' content says, so changing one item recomputes one batch. An
        item is packed once, both for its batch's key and to be sent, and so is a result.
        """
        shared, kind = digest(_name(step), encode(args)).encode(), _result_type(step)
        batches = [(digest(shared, packed), packed, batch) for packed, batch in _cut(items)]
        results = {key: self.cache.get(key, kind) for key, _, _ in batches}
        keys, missing = (
            [key for key, _, _ in batches],
            [b for b in batches if results[b[0]] is MISSING],
        )
        futures = self._offer(_elsewhere, [(step, packed, *args) for _, packed, _ in missing])

        def finish() -> list[Result]:
            for (key, _, batch), future in zip(missing, futures, strict=True):
                if future.cancel():
                    results[key] = step(batch, *args)
                    self.cache.put(key, results[key])
                else:
                    results[key] = decode(packed := future.result(), kind)
                    self.cache.put(key, results[key], packed)
            return [results[key] for key in keys]

        return finish

    @contextlib.contextmanager
    def spread(
        self, step: Callable[[Item, *Args], Result], batches: Sequence[Item], *args: *Args
    ) -> Iterator[Iterator[Result]]:
        """Have the other cores start on `step(batch, *args)`, without the cache. This one joins in
        as the results, which are in order, are asked for."""
        futures = self._offer(step, [(batch, *args) for batch in batches])
        try:
            yield (
                step(batch, *args) if future.cancel() else future.result()
                for batch, future in zip(batches, futures, strict=True)
            )
        finally:  # After a failure, no worker may be left writing files.
            wait([future for future in futures if not future.cancel()])

    def start(
        self, step: Callable[[Sequence[Item], Runner], Result], items: Sequence[Item]
    ) -> Callable[[], Result]:
        """Start `step(items, runner)` on another core; return the function that waits for it."""
        if self.jobs == 1 or len(items) < FEWEST_BATCHES_FOR_WORKERS * MEAN_BATCH:
            return functools.cache(lambda: step(items, self))
        future = self._workers().submit(_alone, step, encode(items), self.cache.for_worker())

        def finish() -> Result:
            result, used = future.result()
            self.cache.used |= used
            return result

        return finish

    def _offer(
        self, job: Callable[..., Any], arguments: Sequence[tuple[Any, ...]]
    ) -> list[Future[Any]]:
        """Work stealing: the workers take jobs from the back, and the caller cancels those at the
        front, to do them itself."""
        if self.jobs == 1 or len(arguments) < FEWEST_BATCHES_FOR_WORKERS:
            return [Future() for _ in arguments]
        return [self._workers().submit(job, *own) for own in reversed(arguments)][::-1]

    def _workers(self) -> ProcessPoolExecutor:
        # A worker waits while a thread here reads its result, which needs the GIL for each 64 KB.
        sys.setswitchinterval(0.0002)
        spawn = multiprocessing.get_context("spawn")
        self._pool = self._pool or ProcessPoolExecutor(self.jobs - 1, spawn, follow_parent)
        return self._pool

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object = None, failure: object = None, trace: object = None) -> None:
        if self._pool:
            self._pool.shutdown(cancel_futures=True)
        if isinstance(failure, BrokenExecutor):
            cause = "a worker process was killed, perhaps for lack of memory"
            remedy = "try again, or build with --jobs 1"
            raise error(Location("papershelf"), cause, remedy) from None


def _elsewhere(step: Callable[..., object], items: bytes, *args: object) -> bytes:
    return encode(step(_unpacked(step, items), *args))


def _alone(step: Callable[..., Result], items: bytes, cache: Cache) -> tuple[Result, set[str]]:
    return step(_unpacked(step, items), CachingRunner(cache)), cache.used


def _unpacked(step: Callable[..., object], items: bytes) -> Any:
    """As the type of the step's first parameter."""
    return decode(items, next(iter(_types(step).values())))


def _cut(items: Sequence[Item]) -> Iterator[tuple[bytes, Sequence[Item]]]:
    """Content-defined chunking. Bounds on a batch's size also bound the cost of one change."""
    start, parts, half = 0, [], MEAN_BATCH // 2
    for end, item in enumerate(items, 1):
        parts.append(Raw(part := encode(item)))
        is_edge = len(parts) >= half and zlib.crc32(part) % half == 0
        if is_edge or len(parts) == 2 * MEAN_BATCH or end == len(items):
            yield encode(parts), items[start:end]
            start, parts = end, []


def _name(step: Callable[..., object]) -> bytes:
    return f"{step.__module__}.{step.__qualname__}".encode()


def _result_type(step: Callable[..., object]) -> Any:
    return _types(step)["return"]


_types = functools.cache(get_type_hints)
