"""Reads PDFs in other processes. One that crashes or hangs is replaced, and its file is blamed.

A `ProcessPoolExecutor` would not do: it can neither stop one task nor outlive one worker.
"""

import contextlib
import multiprocessing
import signal
from collections import deque
from collections.abc import Generator, Iterable
from multiprocessing.connection import Connection
from pathlib import Path

import msgspec

from papershelf.pdf.pages import Document, read_document

SECONDS_A_FILE = 20.0


def read_documents(paths: Iterable[Path], jobs: int) -> Generator[tuple[Path, Document]]:
    """In the order given, with no more files under way than there are workers."""
    busy: deque[_Worker] = deque()
    try:
        for path in paths:
            if len(busy) < jobs:
                busy.append(_Worker(path))
                continue
            done = busy[0].result()
            busy[0].give(path)
            busy.rotate(-1)
            yield done
        for worker in busy:
            yield worker.result()
    finally:
        for worker in busy:
            worker.stop()


class _Worker:
    def __init__(self, path: Path) -> None:
        self._start()
        self.give(path)

    def give(self, path: Path) -> None:
        if not self._process.is_alive():
            self._start()
        self._path = path
        self._pipe.send(str(path))

    def result(self) -> tuple[Path, Document]:
        failure = "hangs"
        try:
            if self._pipe.poll(SECONDS_A_FILE):
                return self._path, msgspec.msgpack.decode(self._pipe.recv_bytes(), type=Document)
        except (EOFError, OSError):
            failure = "crashes"
        self.stop()
        return self._path, Document(failure=failure)

    def stop(self) -> None:
        self._process.kill()
        self._process.join()

    def _start(self) -> None:
        spawn = multiprocessing.get_context("spawn")
        self._pipe, theirs = spawn.Pipe()
        self._process = spawn.Process(target=_serve, args=(theirs,), daemon=True)
        self._process.start()
        theirs.close()


def _serve(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # Whatever goes wrong ends this process, which its parent takes for a crash.
    with contextlib.suppress(Exception):
        while True:
            pipe.send_bytes(msgspec.msgpack.encode(read_document(pipe.recv())))
