"""What `add` has to tell, as it happens. Only the CLI prints it."""

import enum
from collections import Counter
from collections.abc import Iterable
from typing import TypeAlias

from msgspec import Struct

from papershelf.core.problems import Problem


class Status(enum.Enum):
    ADDED = "added"
    COMPLETED = "completed"
    """Was there without an abstract, and now has one."""
    THERE = "already there"
    NO_ABSTRACT = "without abstract"
    NOT_FOUND = "not found"


class Outcome(Struct, frozen=True):
    status: Status
    identifier: str
    title: str = ""
    remark: str = ""
    routine: bool = False
    """Worth counting but not listing, as when a feed repeats itself."""

    def __str__(self) -> str:
        remark = self.remark and f"({self.remark})"
        parts = (f"{self.status.value.capitalize()}:", self.identifier, self.title, remark)
        return printable(" ".join(filter(None, parts)))


Message: TypeAlias = Outcome | Problem | str


def summary(outcomes: Iterable[Outcome]) -> str:
    counts = Counter(outcome.status for outcome in outcomes)
    always = (Status.ADDED, Status.THERE, Status.NOT_FOUND)
    return ", ".join(f"{counts[s]:,} {s.value}" for s in Status if counts[s] or s in always)


def printable(text: str) -> str:
    """One line, with nothing that a terminal would take for a command."""
    return "".join(char if char.isprintable() else " " for char in text)
