"""Joins a script and the modules that it imports into one file.

On a slow link each request costs a round trip, and a browser makes only six at a time. The modules
are simply put one after another, so those of one bundle cannot share a top-level name or rename
what they import. `import()` is left alone.
"""

import posixpath
import re
from collections.abc import Mapping

_IMPORT = re.compile(rb'^import (?:\{[^}]*\} from )?"(\.[^"]+)";\n', re.MULTILINE)


def bundle(entry: str, files: Mapping[str, bytes]) -> bytes:
    """The entry, after each of the files that it needs. Any other import stays as it is."""
    seen = {entry}

    def joined(name: str) -> bytes:
        def included(statement: re.Match[bytes]) -> bytes:
            path = posixpath.join(posixpath.dirname(name), statement[1].decode())
            path = posixpath.normpath(path)
            if path not in files:
                return statement[0]
            if path in seen:
                return b""
            seen.add(path)
            return joined(path)

        return _IMPORT.sub(included, files[name])

    return joined(entry)
