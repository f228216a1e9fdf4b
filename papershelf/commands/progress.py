"""Shows how far a long command is: a spinner or a bar on a terminal, else plain lines."""

import contextlib
import sys
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

QUIET_SECONDS = 1.0
SECONDS_A_LINE = 5.0

Item = TypeVar("Item")


def counted(items: Sequence[Item], name: str) -> Iterator[Item]:
    if sys.stdout.isatty():
        from rich.progress import track

        yield from track(items, name, transient=True)
        return
    last = time.monotonic()
    for done, item in enumerate(items):
        if time.monotonic() - last > SECONDS_A_LINE:
            last = time.monotonic()
            print(f"{name}: {done:,} of {len(items):,}", flush=True)
        yield item


def show_pause(who: str, seconds: float) -> None:
    print(f"Waiting {seconds:.0f} s, as {who} asks", flush=True)


@contextlib.contextmanager
def progress() -> Iterator[Callable[[str], None]]:
    """Yield the function to call as each phase starts. A short build shows nothing."""
    started, phases = time.monotonic(), ["Starting"]
    changed, done = threading.Event(), threading.Event()

    def phase(name: str) -> None:
        phases.append(name)
        changed.set()

    def show() -> None:
        if done.wait(QUIET_SECONDS):
            return
        with _display() as say:
            shown = ""
            while not done.is_set():
                changed.clear()
                if shown != (shown := phases[-1]):
                    say(f"{shown} ({time.monotonic() - started:.0f} s)")
                changed.wait(0.5)

    thread = threading.Thread(target=show, daemon=True)
    thread.start()
    try:
        yield phase
    finally:
        done.set()
        changed.set()
        thread.join()


@contextlib.contextmanager
def _display() -> Iterator[Callable[[str], None]]:
    if not sys.stdout.isatty():
        yield lambda line: print(line, flush=True)
        return
    from rich.console import Console

    with Console().status("") as status:
        yield status.update
