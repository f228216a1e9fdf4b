"""What a personal library holds besides facts: attached files and notes, private by default."""

import json
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import TypeAlias

from msgspec.structs import replace

from papershelf.core.problems import Location, Problem
from papershelf.sources.entry import Entry
from papershelf.sources.values import Values
from papershelf.text import parse_text
from papershelf.text.markdown import escape_markdown

Held: TypeAlias = tuple[str, ...]
"""For each thing that is held back, its name in `publish`."""

_NOUNS = {"attachments": "attached file", "notes": "note"}


def with_published(entry: Entry, publish: Values) -> tuple[Entry, Held]:
    """Attachments stay with the record, for the owner's preview. A build checks `publish` again."""
    held = ("attachments",) * len(entry.attachments) * (not entry.own)
    held += ("notes",) * len(entry.private_notes)
    notes = [_as_markdown(note, entry) for note in entry.private_notes if "notes" in publish]
    shown = "\n\n---\n\n".join(filter(None, (entry.notes, *notes)))
    return replace(entry, notes=shown, private_notes=()), tuple(h for h in held if h not in publish)


def _as_markdown(note: str, entry: Entry) -> str:
    """Pages show Markdown's HTML as text and check its links, so a note can run nothing."""
    if not re.search(r"</(p|div|h\d|li|span|blockquote)>", note):
        blocks = (parse_text(one, entry.dialect).plain for one in re.split(r"\n\s*\n", note))
        return "\n\n".join(map(escape_markdown, blocks))
    from markdownify import markdownify

    try:
        markdown = markdownify(note, strip=["img"], heading_style="atx", escape_underscores=False)
    except RecursionError:
        return escape_markdown(parse_text(note, "html").plain)
    return markdown.strip()


def held_back(held: Mapping[Location, Held]) -> Iterator[Problem]:
    """One notice for the whole catalog."""
    counts = Counter(name for some in held.values() for name in some)
    if names := sorted(counts):
        things = " and ".join(f"{counts[n]:,} {_NOUNS[n]}{'s' * (counts[n] > 1)}" for n in names)
        where = next(iter(held))
        cause = f"{things} {'is' if counts.total() == 1 else 'are'} held back from the site"
        table = f"path = {json.dumps(where.file, ensure_ascii=False)}"
        remedy = f"to show them, add [[sources]] with {table} and publish = {json.dumps(names)}"
        yield Problem(where, cause, remedy, "notice")
