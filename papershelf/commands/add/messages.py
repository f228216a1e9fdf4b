"""What `add` has to tell, as it happens. Only the CLI prints it."""

import enum
from collections import Counter
from collections.abc import Iterable
from typing import TypeAlias

from msgspec import Struct

from papershelf.commands.add.connection import RefusalError, Service, ServiceError
from papershelf.core.problems import Location, Problem


class Status(enum.Enum):
    ADDED = "added"
    COMPLETED = "completed"
    """Was there without its abstract or its published citation, and now has it."""
    IDENTIFIED = "identified"
    ATTACHED = "attached"
    """A PDF has joined a paper that was there."""
    THERE = "already there"
    NO_ABSTRACT = "without abstract"
    REFUSED = "close but refused"
    NOT_FOUND = "not found"
    NOT_READ = "not read"


class Outcome(Struct, frozen=True):
    status: Status
    identifier: str
    """Or the place of a paper that has none."""
    title: str = ""
    remark: str = ""
    routine: bool = False
    """Worth counting but not listing, as when a feed repeats itself."""
    progress: str = ""
    command: str = ""
    """What confirms a refused candidate."""

    def __str__(self) -> str:
        remark = self.remark and f"({self.remark})"
        progress = self.progress and f"[{self.progress}]"
        status = f"{self.status.value.capitalize()}:"
        parts = (progress, status, self.identifier, self.title, remark)
        confirm = self.command and f"\n  If it is the same paper, run: {printable(self.command)}"
        return printable(" ".join(filter(None, parts))) + confirm


Message: TypeAlias = Outcome | Problem | str


def summary(outcomes: Iterable[Outcome]) -> str:
    counts = Counter(outcome.status for outcome in outcomes)
    always = (Status.ADDED, Status.THERE, Status.NOT_FOUND)
    return ", ".join(f"{counts[s]:,} {s.value}" for s in Status if counts[s] or s in always)


def failed(
    service: Service, failure: ServiceError, effect: str = "", where: Location | None = None
) -> Problem:
    remedy = "what arrived is kept, so run the command again later"
    if isinstance(failure, RefusalError):
        remedy = "check the query, the date or the id"
    cause = f"{service.name} {failure}{effect}"
    return Problem(where or Location(service.name), cause, remedy, "error")


def printable(text: str) -> str:
    """One line, with nothing that a terminal would take for a command."""
    return "".join(char if char.isprintable() else " " for char in text)
