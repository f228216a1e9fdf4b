"""The lock as a file: one JSON object with an entry a line, sorted, to merge well in git."""

import re
from collections.abc import Iterable

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from papershelf.core import paths
from papershelf.core.problems import BuildError, Location, error
from papershelf.lock.entries import FORMAT, LOCK_FILE, NAME, Conflict, Lock
from papershelf.lock.sealing import sealed_id

SECTIONS = ("topics", "papers", "lists", "sealed", "abstracts")
# git's conflict markers. In the style diff3, the common ancestor's lines follow `|||||||`.
_MARKER = re.compile(rb"^([<|=>])\1{6}(?: [^\n]*)?\r?$", re.M)
_TARGET = re.compile(r"(?!/)[\w/-]*(\?|\Z)")


class _Version(Struct):
    format: int


def dump_lock(lock: Lock) -> bytes:
    def section(name: str, entries: Iterable[Struct]) -> bytes:
        lines = msgspec.json.Encoder().encode_lines(entries).replace(b"\n", b",\n")
        return b'"%s": [\n%s]' % (name.encode(), lines and lines[:-2] + b"\n")

    sections = (section(name, getattr(lock, name)) for name in SECTIONS)
    return b'{"format": %d,\n%s}\n' % (FORMAT, b",\n".join(sections))


def entry_lines(lock: Lock) -> dict[str, int]:
    """By address, the line on which `dump_lock` puts its entry."""
    papers = [paths.paper(paper.id) for paper in lock.papers]
    lines = [*papers, "]", "lists", *(one.path for one in lock.lists)]
    return {path: line for line, path in enumerate(lines, len(lock.topics) + 5)}


def parse_lock(content: bytes) -> Lock:
    content = content.removeprefix(b"\xef\xbb\xbf")
    markers = list(_MARKER.finditer(content)) if b"<<<<<<<" in content else []
    if not re.fullmatch(rb"(<\|?=>)+", b"".join(marker[1] for marker in markers)):
        return _decode(content)
    ours, theirs = (_decode(_side(content, opening)) for opening in (b"<", b"="))
    return _union(ours, theirs, content.count(b"\n", 0, markers[0].start()) + 1)


def _side(content: bytes, opening: bytes) -> bytes:
    """One side's lock. The other's lines are left blank, so that an error has the right line."""
    first, *rest = _MARKER.split(content)
    parts = [first]
    for marker, lines in zip(rest[::2], rest[1::2], strict=True):
        parts.append(lines if marker in (opening, b">") else b"\n" * lines.count(b"\n"))
    return b"".join(parts)


def _union(ours: Lock, theirs: Lock, line: int) -> Lock:
    """Every entry of both sides. The build then sees what has become of each."""
    papers, displaced = {paper.id: paper for paper in ours.papers}, []
    for paper in theirs.papers:
        # The first to have an id keeps it, and a redirect is the later news of one paper.
        kept, other = sorted(
            (papers.get(paper.id, paper), paper), key=lambda one: (one.first_seen, not one.moved_to)
        )
        was = tuple(sorted({*kept.was, *other.was}))
        papers[paper.id] = replace(kept, was=was, lists=f"{kept.lists} {other.lists}")
        if kept is not other and kept.state != other.state and other.state not in kept.was:
            displaced.append(other)
    topics = {topic.slug: replace(topic, found=False) for topic in theirs.topics}
    had_page = {topic.slug for topic in theirs.topics if not topic.unlisted}
    topics |= {
        t.slug: replace(t, unlisted=t.unlisted and t.slug not in had_page) for t in ours.topics
    }
    lists = {
        one.tag: one for one in sorted(theirs.lists + ours.lists, key=lambda e: not e.is_sealed)
    }
    shown = set(map(sealed_id, papers))
    sealed = {one.id: one for one in theirs.sealed + ours.sealed if one.id not in shown}
    abstracts = {abstract.fingerprint: abstract for abstract in theirs.abstracts + ours.abstracts}
    return Lock(
        min(ours.format, theirs.format),
        tuple(topics[slug] for slug in sorted(topics)),
        tuple(papers[id_] for id_ in sorted(papers)),
        tuple(lists.values()),
        tuple(sealed[name] for name in sorted(sealed)),
        tuple(abstracts[name] for name in sorted(abstracts)),
        Conflict(line, tuple(displaced)),
    )


def _decode(content: bytes) -> Lock:
    try:
        version = msgspec.json.decode(content, type=_Version).format
        if version > FORMAT:
            cause = f"the lock has format {version}, and this papershelf reads up to {FORMAT}"
            raise error(Location(LOCK_FILE), cause, "upgrade papershelf")
        lock = msgspec.json.decode(content, type=Lock)
    except (ValueError, RecursionError) as invalid:
        raise _damaged(str(invalid), _line_of(str(invalid), content)) from None
    if version < 1:
        raise _damaged(f"there is no format {version}", 1)
    _check_names(content, "id", [paper.id for paper in lock.papers])
    _check_names(content, "slug", [topic.slug for topic in lock.topics])
    if stray := next((one for one in lock.lists if not _TARGET.match(one.moved_to)), None):
        raise _damaged(f"`{stray.moved_to}` is no address", entry_lines(lock)[stray.path])
    return lock


def _check_names(content: bytes, field: str, names: list[str]) -> None:
    seen, is_name = set(), re.compile(NAME).match
    for name in names:
        if name in seen or not is_name(name):
            line = content.count(b"\n", 0, content.rfind(f'"{field}":"{name}"'.encode())) + 1
            raise _damaged(f"the {field} `{name}` is repeated or malformed", line)
        seen.add(name)


def _line_of(message: str, content: bytes) -> int:
    if byte := re.search(r"\(byte (\d+)\)", message):
        return content.count(b"\n", 0, int(byte[1])) + 1
    if entry := re.search(r"`\$\.(\w+)\[(\d+)\]", message):
        start = content.find(f'"{entry[1]}": ['.encode())
        return content.count(b"\n", 0, start) + int(entry[2]) + 2
    return content.rstrip().count(b"\n") + 1 if "truncated" in message else 1


def _damaged(cause: str, line: int) -> BuildError:
    remedy = "restore it from version control, or delete it and lose the URLs that it remembers"
    return error(Location(LOCK_FILE, line), f"the lock is damaged ({cause})", remedy)
