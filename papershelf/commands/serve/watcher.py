"""Turns the file system's many events into one signal for each thing that a person did."""

import os
import queue
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Self

from watchdog import events
from watchdog.observers import Observer
from watchdog.observers.api import BaseObserver
from watchdog.observers.polling import PollingObserver

from papershelf.core.problems import Location, error
from papershelf.sources import is_ignored

POLL_SECONDS = 0.4
# A save is over at once; a copy of many files may pause.
QUIET_AFTER_SAVE = 0.05
QUIET_AFTER_BURST = 0.7
MOST_PATHS_IN_A_SAVE = 3

# Reading a file also raises events, and a folder counts as modified whenever a swap file is.
# Asking the system for only these spares a large catalog thousands of events at each rebuild.
CHANGES: list[type[events.FileSystemEvent]] = [
    events.FileCreatedEvent,
    events.FileDeletedEvent,
    events.FileModifiedEvent,
    events.FileMovedEvent,
    events.DirCreatedEvent,
    events.DirDeletedEvent,
    events.DirMovedEvent,
]


class Watcher(events.FileSystemEventHandler):
    def __init__(self, site: Path, tell: Callable[[str], None], *, poll: bool) -> None:
        self._site, self._tell, self._poll = site.resolve(), tell, poll
        self._inputs: list[Path] = []
        self._watched: dict[tuple[Path, bool], int] = {}
        self._observer: BaseObserver | None = None
        self._changes: queue.SimpleQueue[Path | None] = queue.SimpleQueue()

    def watch(self, inputs: Sequence[Path]) -> None:
        """Watch these files and folders from now on, whether or not they exist yet."""
        real = {Path(os.path.realpath(path)) for path in inputs}
        self._inputs = [path for path in real if real.isdisjoint(path.parents)]
        folders = {(path, True) for path in self._inputs if os.path.isdir(path)}  # noqa: PTH112
        # Its parent tells when an input is made, removed or replaced.
        folders |= {
            (next(filter(os.path.isdir, path.parents), path), False) for path in self._inputs
        }
        watched = {folder: folder[0].stat().st_ino for folder in folders}
        if watched == self._watched:
            return
        self._watched = watched
        try:
            self._start()
        except OSError as failure:
            self._tell(f"Watching by polling, since the system's events fail: {failure}")
            self._poll = True
            self._start()
        except RecursionError:
            cause = "a folder is nested too deep to be watched"
            raise error(
                Location("papershelf"), cause, "run `papershelf build` to find it"
            ) from None

    def wake(self) -> None:
        self._changes.put(None)

    def wait(self) -> bool:
        """Return True once changes have settled, or False when woken."""
        while True:
            try:
                # Windows lets Ctrl-C through only between waits.
                first = self._changes.get(timeout=0.5)
            except queue.Empty:
                continue
            if first is None:
                return False
            self._settle({first})
            return True

    def on_any_event(self, event: events.FileSystemEvent) -> None:
        if isinstance(event, events.DirDeletedEvent):
            self._watched = {}  # A folder made in its place may even get the same inode.
        for name in filter(None, (event.src_path, event.dest_path)):
            if self._is_input(path := Path(os.fsdecode(name))):
                self._changes.put(path)

    def _is_input(self, path: Path) -> bool:
        if path.is_relative_to(self._site):
            return False
        return any(
            source.is_relative_to(path)
            or (
                path.is_relative_to(source)
                and not any(map(is_ignored, path.relative_to(source).parts))
            )
            for source in self._inputs
        )

    def _settle(self, seen: set[Path | None]) -> None:
        try:
            while True:
                burst = len(seen) > MOST_PATHS_IN_A_SAVE
                seen.add(
                    self._changes.get(timeout=QUIET_AFTER_BURST if burst else QUIET_AFTER_SAVE)
                )
        except queue.Empty:
            if None in seen:
                self.wake()

    def _start(self) -> None:
        self._stop()
        self._observer = PollingObserver(timeout=POLL_SECONDS) if self._poll else Observer()
        for folder, recursive in list(self._watched):
            self._observer.schedule(self, str(folder), recursive=recursive, event_filter=CHANGES)
        self._observer.start()

    def _stop(self) -> None:
        if self._observer:
            self._observer.stop()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._stop()
