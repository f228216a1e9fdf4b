"""What an unfinished `add --identify` could not identify, so that the next run goes on from there.

A run that ends forgets it, since a paper that is not found today may be next month.
"""

import contextlib
from pathlib import Path

import msgspec

from papershelf.build.cache import CACHE_FOLDER
from papershelf.commands.add.messages import Outcome
from papershelf.core.model import Work
from papershelf.lock.entries import short_hash

MISSES_FILE = Path(CACHE_FOLDER, "not-identified.jsonl")


class Misses:
    def __init__(self) -> None:
        self._outcomes: dict[str, Outcome] = {}
        for line in MISSES_FILE.read_bytes().splitlines() if MISSES_FILE.exists() else ():
            # An interruption may have cut a line short.
            with contextlib.suppress(ValueError):
                self._outcomes.update([msgspec.json.decode(line, type=tuple[str, Outcome])])

    def of(self, work: Work) -> Outcome | None:
        return self._outcomes.get(_digest(work))

    def note(self, work: Work, outcome: Outcome) -> Outcome:
        MISSES_FILE.parent.mkdir(exist_ok=True)
        with MISSES_FILE.open("ab") as file:
            file.write(b"\n" + msgspec.json.encode((_digest(work), outcome)))
        return outcome

    def forget(self) -> None:
        MISSES_FILE.unlink(missing_ok=True)


def _digest(work: Work) -> str:
    return short_hash(repr((work.title, work.authors, work.year, work.venue, work.abstract)))
