"""Shows a long build's phases: a spinner on a terminal, plain lines anywhere else."""

import contextlib
import sys
import threading
import time
from collections.abc import Callable, Iterator

QUIET_SECONDS = 1.0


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
