"""A record's attachments are the owner's copies of its paper, and most often not theirs to publish.

Before merging, an attachment becomes a link to a local file if its source says `publish`, or in a
preview that only this machine can open. Otherwise it goes no further than its record.
"""

import os
import shlex
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from msgspec.structs import replace

from papershelf.build.local_files import DOCUMENTS, Finder, file_stamp, local_links
from papershelf.build.output import MANIFEST
from papershelf.build.project import Project
from papershelf.core.config import Config
from papershelf.core.model import LabelledLink, Reading, Record
from papershelf.core.problems import Location, Problem
from papershelf.sources import SourceFile, is_ignored


def find_pdfs(places: Iterable[Path]) -> list[Path]:
    """The PDFs that are named, and those in the named folders, but not a built site's."""
    found = (file for place in places for file in (_walk(place) if place.is_dir() else [place]))
    return list(dict.fromkeys(file for file in found if file.suffix.lower() == ".pdf"))


def _walk(top: Path) -> Iterator[Path]:
    for folder, folders, names in os.walk(top):
        is_site = MANIFEST in names
        folders[:] = [] if is_site else sorted(name for name in folders if not is_ignored(name))
        pdfs = sorted(name for name in names if name[-4:].lower() == ".pdf" and not is_site)
        yield from (Path(folder, name) for name in pdfs if not is_ignored(name))


def publishing(files: Sequence[SourceFile], config: Config) -> set[str]:
    """The names of the source files whose attachments are published."""
    tables = {at for at, table in enumerate(config.sources) if "attachments" in table.publish}
    return {file.name for file in files if tables.intersection(file.tables)}


def attached_file(attachment: str, source: str) -> Path:
    """A relative path starts beside the source file, or else in the catalog's folder."""
    beside = Path(source).parent / attachment
    return beside if file_stamp(str(beside)) else Path(attachment)


def with_attachments(
    reading: Reading, published: set[str], finder: Finder, project: Project
) -> Reading:
    """`reading` has been located by the finder."""
    problems = [*reading.problems, *_unread_pdfs(reading, project)]

    def linked(record: Record) -> Record:
        is_published = record.source.file in published and not record.hidden
        for attachment in record.attachments if is_published or project.is_private else ():
            file = attached_file(attachment, record.source.file)
            cause = remedy = ""
            if not finder.is_file(file):
                cause, remedy = "is missing", "correct its path"
            elif file.resolve().suffix.lower() not in DOCUMENTS:
                cause, remedy = "is not published: it is no document", "save it as a PDF"
            # A file that the owner has named to `add` may lie anywhere.
            elif is_published and not finder.holds(file) and not record.checksum:
                cause = "is not published: it is hidden, or outside the catalog"
                remedy = f"`papershelf init . {shlex.quote(record.source.file)}` copies it in"
            else:
                record = _with_link(record, file)
            if cause and is_published:
                problems.append(Problem(record.source, f"`{attachment[:200]}` {cause}", remedy))
        return record

    records = tuple(linked(one) if one.attachments else one for one in reading.records)
    return replace(reading, records=records, problems=tuple(problems))


def published_from_outside(finder: Finder, project: Project) -> Iterator[Problem]:
    """Once the papers have been placed."""
    files = () if project.is_private else finder.published.values()
    if outside := [one for one in files if isinstance(one, Path) and not finder.holds(one)]:
        cause = f"a workflow will lack the PDFs that lie outside the catalog ({len(outside):,})"
        remedy = "run `papershelf add` on their folder, which copies them in"
        yield Problem(Location(outside[0].as_posix()), cause, remedy, "notice")


def _with_link(record: Record, file: Path) -> Record:
    # Relative, since a link that starts with a slash is one into the site.
    link = os.path.relpath(file.resolve())
    if link in local_links(record):
        return record
    kind = file.suffix[1:].upper()
    if kind == "PDF" and not record.pdf:
        return replace(record, pdf=link)
    return replace(record, labelled_links=(*record.labelled_links, LabelledLink(kind, link)))


def pdfs_among_sources(project: Project) -> list[Path]:
    return find_pdfs(filter(Path.is_dir, project.source_paths))


def _unread_pdfs(reading: Reading, project: Project) -> Iterator[Problem]:
    # Those of excluded records, such as rejected submissions, must not be offered for adding.
    if not (pdfs := [] if reading.excluded else pdfs_among_sources(project)):
        return
    used = set()
    for record in reading.records:
        attached = (attached_file(one, record.source.file) for one in record.attachments)
        used |= {file.resolve() for file in (*map(Path, local_links(record)), *attached)}
    # What lies beside a Hugo page belongs to that page.
    unread = [one for one in pdfs if one.resolve() not in used]
    if unread := [one for one in unread if not one.with_name("index.md").exists()]:
        others = f" and {len(unread) - 1:,} more belong" if unread[1:] else " belongs"
        cause = f"this PDF{others} to no paper, and a build reads no PDF"
        folder = next(one for one in project.source_paths if unread[0].is_relative_to(one))
        command = "add" if project.folder else "init NEW"
        remedy = f"run `papershelf {command} {shlex.quote(folder.as_posix())}`"
        yield Problem(Location(unread[0].as_posix()), cause, remedy, "notice")
