"""What went wrong, where, and what to do about it.

Stages return their notices and warnings as values and raise `BuildError` for errors.
Only the CLI prints.
"""

from typing import Literal

from msgspec import Struct


class Location(Struct, frozen=True, order=True, gc=False):
    file: str
    line: int = 1
    """In a JSON array or a spreadsheet, the 1-based record or row."""

    def __str__(self) -> str:
        return f"{self.file}:{self.line}"


class Problem(Struct, frozen=True, order=True):
    where: Location
    cause: str
    remedy: str
    severity: Literal["notice", "warning", "error"] = "warning"
    """A warning means that something is lost or wrong. A notice is advice, and passes --strict."""

    def __str__(self) -> str:
        line = f"{self.where}: {self.severity}: {self.cause}; {self.remedy}"
        # A cause may quote the input, which must not reach a terminal as control codes.
        return "".join(map(_visible, line))


def _visible(char: str) -> str:
    return char if char.isprintable() else " " if char < "\xa0" else f"<U+{ord(char):04X}>"


class BuildError(Exception):
    """A failure that the user can fix. It is shown as its problems, without a traceback."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__(*problems)
        self.problems = problems

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


def error(where: Location, cause: str, remedy: str) -> BuildError:
    return BuildError(Problem(where, cause, remedy, "error"))


def problems_of(failure: BuildError | OSError) -> tuple[Problem, ...]:
    if isinstance(failure, BuildError):
        return failure.problems
    where = Location(str(failure.filename2 or failure.filename or "papershelf"))
    remedy = "check the path, its permissions and the disk's free space"
    return (Problem(where, failure.strerror or str(failure), remedy, "error"),)
