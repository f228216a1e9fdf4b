"""What an unfinished `--identify` or `--missing` sought in vain, so that the next run goes on.

A run that ends forgets it, since a paper that is not found today may be next month.
"""

import contextlib
from pathlib import Path

import msgspec

from papershelf.build.cache import CACHE_FOLDER
from papershelf.commands.add.messages import Outcome
from papershelf.lock.entries import short_hash


class Misses:
    def __init__(self, name: str) -> None:
        self._path = Path(CACHE_FOLDER, f"{name}.jsonl")
        self._outcomes: dict[str, Outcome] = {}
        for line in self._path.read_bytes().splitlines() if self._path.exists() else ():
            # An interruption may have cut a line short.
            with contextlib.suppress(ValueError):
                self._outcomes.update([msgspec.json.decode(line, type=tuple[str, Outcome])])

    def of(self, sought: object) -> Outcome | None:
        return self._outcomes.get(short_hash(repr(sought)))

    def note(self, sought: object, outcome: Outcome) -> Outcome:
        self._path.parent.mkdir(exist_ok=True)
        with self._path.open("ab") as file:
            file.write(b"\n" + msgspec.json.encode((short_hash(repr(sought)), outcome)))
        return outcome

    def forget(self) -> None:
        self._path.unlink(missing_ok=True)
