"""The runner of real builds: it works out each step once for an input, and on every core."""

import atexit
import functools
import gc
import multiprocessing
import os
import signal
import sys
import threading
import zlib
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor, wait
from typing import Any, Self, get_type_hints

from papershelf.build.cache import MISSING, Cache, digest
from papershelf.core.packing import Parcel, encode
from papershelf.core.problems import Location, error
from papershelf.core.runner import Args, Item, Result, Runner

MEAN_BATCH = 256
FEWEST_BATCHES_FOR_WORKERS = 8
QUEUE_A_WORKER = 3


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


class CachingRunner(Runner):
    def __init__(self, cache: Cache | None = None, jobs: int = 1) -> None:
        self.cache = cache or Cache()
        self.jobs = jobs
        self._pool: ProcessPoolExecutor | None = None
        self._queued: dict[Future[Any], int] = {}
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
        """Return `step(batch, *args)` for consecutive batches of the items, in order.

        Batches end where the items' content says, so changing one item recomputes one batch.
        """
        shared = digest(_name(step), encode(args)).encode()
        batches = [(digest(shared, content), batch) for content, batch in _cut(items)]
        results = {key: self.cache.get(key, _result_type(step)) for key, _ in batches}
        missing = {key: batch for key, batch in batches if results[key] is MISSING}
        computed = self._share(
            list(missing.values()),
            lambda batch: step(batch, *args),
            lambda batch: self._submit(1, _elsewhere, step, _parcel(step, batch), *args),
        )
        for key, result in zip(missing, computed, strict=True):
            self.cache.put(key, result)
            results[key] = result
        return [results[key] for key, _ in batches]

    def spread(
        self, step: Callable[[Item, *Args], Result], batches: Sequence[Item], *args: *Args
    ) -> list[Result]:
        """Return `step(batch, *args)` for each batch, in order and without the cache."""
        return self._share(
            batches,
            lambda batch: step(batch, *args),
            lambda batch: self._submit(1, step, batch, *args),
        )

    def start(
        self, step: Callable[[Sequence[Item], Runner], Result], items: Sequence[Item]
    ) -> Callable[[], Result]:
        """Start `step(items, runner)` on another core; return the function that waits for it."""
        if self.jobs == 1 or len(items) < FEWEST_BATCHES_FOR_WORKERS * MEAN_BATCH:
            return functools.cache(lambda: step(items, self))
        parcel, cache = _parcel(step, items), self.cache.for_worker()
        future = self._submit(QUEUE_A_WORKER, _alone, step, parcel, cache)

        def finish() -> Result:
            result, used = future.result()
            self.cache.used |= used
            return result

        return finish

    def _share(
        self,
        batches: Sequence[Item],
        work: Callable[[Item], Result],
        send: Callable[[Item], Future[Any]],
    ) -> list[Result]:
        """Work from the front, while the other processes are sent batches from the back."""
        waiting, here, elsewhere = deque(batches), [], []
        try:
            while waiting:
                while len(batches) >= FEWEST_BATCHES_FOR_WORKERS and waiting and self._has_room():
                    elsewhere.append(send(waiting.pop()))
                if waiting:
                    here.append(work(waiting.popleft()))
        finally:
            wait(elsewhere)  # After a failure too, so that no worker is left writing files.
        return here + [future.result() for future in reversed(elsewhere)]

    def _has_room(self) -> bool:
        self._queued = {future: size for future, size in self._queued.items() if not future.done()}
        return sum(self._queued.values()) < QUEUE_A_WORKER * (self.jobs - 1)

    def _submit(self, size: int, job: Callable[[*Args], Result], *args: *Args) -> Future[Result]:
        spawn = multiprocessing.get_context("spawn")
        self._pool = self._pool or ProcessPoolExecutor(self.jobs - 1, spawn, follow_parent)
        future = self._pool.submit(job, *args)
        self._queued[future] = size
        return future

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object = None, failure: object = None, trace: object = None) -> None:
        if self._pool:
            self._pool.shutdown(cancel_futures=True)
        if isinstance(failure, BrokenExecutor):
            cause = "a worker process was killed, perhaps for lack of memory"
            remedy = "try again, or build with --jobs 1"
            raise error(Location("papershelf"), cause, remedy) from None


def _parcel(step: Callable[..., object], items: object) -> Any:
    """Packs the items as the type of the step's first parameter."""
    return Parcel(items, next(iter(_types(step).values())))


def _elsewhere(step: Callable[..., object], *args: object) -> Parcel:
    return Parcel(step(*args), _result_type(step))


def _alone(
    step: Callable[[Item, Runner], Result], items: Item, cache: Cache
) -> tuple[Result, set[str]]:
    return step(items, CachingRunner(cache)), cache.used


def _cut(items: Sequence[Item]) -> Iterator[tuple[bytes, Sequence[Item]]]:
    start, parts = 0, []
    for end, item in enumerate(items, 1):
        parts.append(encode(item))
        if zlib.crc32(parts[-1]) % MEAN_BATCH == 0 or end == len(items):
            yield b"".join(parts), items[start:end]
            start, parts = end, []


def _name(step: Callable[..., object]) -> bytes:
    return f"{step.__module__}.{step.__qualname__}".encode()


def _result_type(step: Callable[..., object]) -> Any:
    return _types(step)["return"]


_types = functools.cache(get_type_hints)
