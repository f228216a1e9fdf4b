"""The value that holds one person's or organisation's name."""

from msgspec import Struct


class Name(Struct, frozen=True, order=True, gc=False):
    """A name as printed. An organisation or a one-word name has only `family`."""

    given: str
    family: str
    suffix: str = ""
    marks: str = ""
    """Such as `*` for an equal contribution. They belong to one paper, not to the person."""

    def __str__(self) -> str:
        return f"{self.given} {self.family} {self.suffix}".strip()
