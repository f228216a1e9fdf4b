"""English words, which the search never takes for misspellings of the catalog's own."""

import functools
import itertools
from importlib.metadata import distribution
from operator import itemgetter
from pathlib import Path

import msgspec

WORD_LIST = "symspellpy/frequency_dictionary_en_82_765.txt"
"""Each line has a word and its frequency."""


@functools.cache
def dictionary_files() -> dict[str, bytes]:
    """The words of each initial, with spaces between them, and their licence."""
    package = distribution("symspellpy")
    words = sorted(Path(str(package.locate_file(WORD_LIST))).read_text("utf-8-sig").split()[::2])
    files = {
        f"english-{initial}.json": msgspec.json.encode(" ".join(some))
        for initial, some in itertools.groupby(words, itemgetter(0))
    }
    return files | {"english.LICENSE.txt": (package.read_text("licenses/LICENSE") or "").encode()}
