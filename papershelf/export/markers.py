"""The part of a file that `export --into` owns: what lies between two comments."""

import re

from papershelf.core.problems import Location, error

START, END = "<!-- papershelf:start -->", "<!-- papershelf:end -->"
# A README may also quote a marker, as code.
_MARKER = re.compile(rb"(?<!`)<!-- ?papershelf:(start|end) ?-->")
_LINE_END = re.compile(rb"\r\n|\r|\n")


def between_markers(content: bytes, text: str, name: str) -> bytes:
    """The file with this text between its markers, and every other byte as it was."""
    markers = list(_MARKER.finditer(content))
    words = [marker[1] for marker in markers]
    if words != [b"start", b"end"]:
        misplaced = (
            m for m, word in zip(markers, (b"start", b"end", b""), strict=False) if m[1] != word
        )
        marker = next(misplaced, markers[0] if markers else None)
        line = content.count(b"\n", 0, marker.start()) + 1 if marker else 1
        cause = "this marker has no partner, or is one too many" if marker else "it has no markers"
        remedy = f"put {START} and then {END}, once each, where the list goes, and save it as UTF-8"
        raise error(Location(name, line), cause, remedy)
    start, end = markers
    found = _LINE_END.search(content, start.end()) or _LINE_END.search(content)
    # The blank lines keep Markdown from taking the list for part of a comment's HTML block.
    lines = f"\n\n{text.strip()}\n\n".encode().replace(b"\n", found[0] if found else b"\n")
    return content[: start.end()] + lines + content[end.start() :]
