"""The list of the files that `init` brought into a catalog.

An *original* is a file of the owner's that holds more than the site shows, such as a review
system's table. A catalog's repository gets a *public copy* of it, and a build reads that.
"""

import hashlib
from pathlib import Path

import msgspec
from msgspec import Struct

from papershelf.core.problems import Location, error

COPIES_FILE = ".papershelf-copies.json"
ORIGINAL_KEY = "original."
"""In a copy in our own format, this sets the original's keys apart from ours, such as `id`."""


class Copy(Struct, frozen=True, omit_defaults=True):
    """These fields are a file format."""

    digest: str
    """As it was written, so that a copy that the owner has edited is never replaced."""
    intake: str
    """The file or folder that it came with, by its place in the catalog."""
    original: str = ""
    """For a public copy under another name, where the original lies or would have lain."""
    original_digest: str = ""
    withheld: tuple[str, ...] = ()
    """The original's keys that it lacks."""


def load_copies(folder: Path) -> dict[str, Copy]:
    """By path in the catalog."""
    try:
        return msgspec.json.decode((folder / COPIES_FILE).read_bytes(), type=dict[str, Copy])
    except FileNotFoundError:
        return {}
    except msgspec.DecodeError as failure:
        raise error(Location(COPIES_FILE), f"damaged ({failure})", "restore it from git") from None


def dump_copies(copies: dict[str, Copy]) -> bytes:
    return msgspec.json.format(msgspec.json.encode(dict(sorted(copies.items()))), indent=1) + b"\n"


def digest_of(content: bytes) -> str:
    """The same after git has changed a file's line endings."""
    return hashlib.sha256(content.replace(b"\r\n", b"\n")).hexdigest()[:16]
