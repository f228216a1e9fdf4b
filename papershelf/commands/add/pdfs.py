"""`add PATH...`: reads each new PDF once, into a record that has the file as its attachment.

A record's *checksum* has two parts. That of the file's bytes spares reading it again. That of its
first pages' text still knows the file after its owner has highlighted or annotated it.
"""

import contextlib
import hashlib
import json
import os
import re
import shutil
from collections.abc import Iterator, Sequence
from pathlib import Path

from msgspec.structs import replace

from papershelf.build.attachments import attached_file, find_pdfs, publishing
from papershelf.build.local_files import Finder, local_links
from papershelf.build.output import replace_file
from papershelf.build.project import Project
from papershelf.build.runner import every_core
from papershelf.commands.add.files import FOLDER
from papershelf.commands.add.messages import Message, Outcome, Status
from papershelf.commands.add.storing import RecordStore
from papershelf.commands.progress import counted
from papershelf.commands.repository import find_repository
from papershelf.core.config import Config
from papershelf.core.model import Reading, Record
from papershelf.core.problems import Location, Problem
from papershelf.core.runner import Runner
from papershelf.lock.entries import short_hash
from papershelf.pdf.facts import find_facts
from papershelf.pdf.pages import Document
from papershelf.pdf.workers import read_documents

_BY_HAND = "write its record yourself, with this file under `attachments`"
FAILURES = {
    "scan": ("it is a scan with no text", f"run OCR on it, or {_BY_HAND}"),
    "garbled": ("its fonts do not say which letters they draw", f"run OCR on it, or {_BY_HAND}"),
    "encrypted": ("it is encrypted", "save a copy without the password"),
    "damaged": ("it is damaged, or no PDF", "download it again"),
    "slides": ("it looks like slides", f"to have it all the same, {_BY_HAND}"),
    "untitled": ("its first page has nothing like a paper's title", _BY_HAND),
    "crashes": ("it crashed the PDF parser", f"download it again, or {_BY_HAND}"),
    "hangs": ("the PDF parser did not finish it in time", f"download it again, or {_BY_HAND}"),
    "closed": ("it cannot be opened", "check that it is there, and its permissions"),
    "misnamed": ("its name has characters that are not text", "rename it"),
}


class PdfImport:
    def __init__(self, store: RecordStore, reading: Reading, config: Config) -> None:
        self._store, self._config = store, config
        records = Finder([Path()], config.files, Runner()).locate(reading).records
        self._linked = {Path(link).resolve() for one in records for link in local_links(one)}
        self._by_checksum = {part: r for r in records for part in r.checksum.split("-") if part}
        self._by_file = {file.resolve(): r for r in records for file in _places(r).values()}
        self._digests: dict[Path, str] = {}
        self._record_of: dict[Path, Record] = {}
        self._outcomes: list[Outcome] = []
        self._to_look_at: list[Problem] = []

    def run(self, paths: Sequence[Path]) -> Iterator[Message]:
        files = find_pdfs(paths)
        # Before any is read, since the run may be stopped.
        repository = find_repository(Path())
        private = [one for one in files if one.resolve() not in self._linked]
        ignored = repository.ignore(one for one in private if _as_stored(one)[:7] != "static/")
        new = filter(self._is_new, counted(files, "Reading PDFs"))
        with contextlib.closing(read_documents(new, every_core())) as documents:
            for file, document in documents:
                self._take(file, document)
        published = self._bring_published()
        repository.stop_ignoring(published)
        yield from self._outcomes
        if any(outcome.status in (Status.ADDED, Status.ATTACHED) for outcome in self._outcomes):
            yield from [] if published else [_held_back(is_ignored=ignored)]
        if self._to_look_at:
            yield f"Files that need a look: {len(self._to_look_at):,}"
        yield from sorted(self._to_look_at)

    def _is_new(self, file: Path) -> bool:
        """Otherwise it is dealt with here, without being parsed."""
        owner = self._by_file.get(file.resolve())
        if file.resolve() in self._linked or (owner and not owner.checksum):
            self._record_of |= {file: owner} if owner else {}
            self._outcomes.append(Outcome(Status.THERE, str(file), routine=True))
            return False
        if re.search(r"[\0-\x1f\x7f-\x9f\ud800-\udfff]", _as_stored(file)):
            self._refuse(file, "misnamed")
            return False
        try:
            if not file.is_file():  # A pipe would block for ever.
                raise FileNotFoundError
            with file.open("rb") as content:
                self._digests[file] = hashlib.file_digest(content, "sha256").hexdigest()[:12]
        except OSError:
            self._refuse(file, "closed")
            return False
        return not self._is_known(file, self._digests[file])

    def _take(self, file: Path, document: Document) -> None:
        text = short_hash(" ".join(line.text for page in document.pages for line in page.lines))
        if self._is_known(file, text):
            return
        record, doubts, failure = find_facts(document)
        if failure:
            self._refuse(file, failure)
            return
        if before := self._by_file.get(file.resolve()):
            cause = f"it is no longer the file that {before.source.file} was read from"
            remedy = "if it is another paper, take it out of that record's `attachments`"
            self._to_look_at.append(Problem(Location(str(file)), cause, remedy))
        checksum, doubted = f"{self._digests[file]}-{text}", " and the ".join(doubts)
        record = replace(record, attachments=(_as_stored(file),), checksum=checksum)
        written, paper = self._store.attach(record, doubts)
        self._remember(file, written)
        status = Status.ATTACHED if paper else Status.ADDED
        self._outcomes.append(Outcome(status, str(file), (paper or written).title.plain))
        if doubts and not paper:
            cause, remedy = f"the {doubted} may be wrong or missing", f"check {written.source.file}"
            self._to_look_at.append(Problem(Location(str(file)), cause, remedy, "notice"))

    def _is_known(self, file: Path, digest: str) -> bool:
        if not (record := self._by_checksum.get(digest)):
            return False
        places, remark = _places(record), ""
        if any(place.resolve() == file.resolve() for place in places.values()):
            self._record_of[file] = record
        elif gone := [one for one, place in places.items() if not place.exists()]:
            remark = f"moved from {gone[0]}"
            self._follow(record, gone[0], file)
        elif places:
            remark = f"a copy of {record.attachments[0]}"
        title = record.title.plain
        self._outcomes.append(Outcome(Status.THERE, str(file), title, remark, routine=not remark))
        return True

    def _remember(self, file: Path, record: Record) -> None:
        self._record_of[file] = record
        self._by_checksum |= dict.fromkeys(record.checksum.split("-"), record)

    def _follow(self, record: Record, old: str, file: Path) -> None:
        """The one change that `add` makes to a file: this path, where it stands as `add` put it."""
        source, new = Path(record.source.file), _as_stored(file)
        content = source.read_bytes()
        before, after = (json.dumps(path, ensure_ascii=False).encode() for path in (old, new))
        if content.count(before) == 1:
            replace_file(source, content.replace(before, after))
        else:
            remedy = f"put {after.decode()} under `attachments`"
            self._to_look_at.append(Problem(record.source, f"{old} has moved", remedy))
        self._remember(file, replace(record, attachments=(new,)))

    def _bring_published(self) -> list[Path]:
        """The files that are published. A workflow needs them in the catalog's folder."""
        sources = publishing(Project().source_files(self._config), self._config)
        published = []
        for file, record in list(self._record_of.items()):
            if record.source.file not in sources or self._store.is_hidden(record):
                continue
            if record.checksum and (old := _as_stored(file)).startswith("../"):
                copy = FOLDER / record.checksum[:8] / file.name
                copy.parent.mkdir(parents=True, exist_ok=True)
                self._follow(record, old, Path(shutil.copyfile(file, copy)))
            else:
                copy = file
            published.append(copy)
        return published

    def _refuse(self, file: Path, failure: str) -> None:
        cause, remedy = FAILURES[failure]
        self._outcomes.append(Outcome(Status.NOT_READ, str(file), routine=True))
        self._to_look_at.append(Problem(Location(str(file)), f"not read: {cause}", remedy))


def _places(record: Record) -> dict[str, Path]:
    return {one: attached_file(one, record.source.file) for one in record.attachments}


def _as_stored(file: Path) -> str:
    """From the catalog's folder, so that the record does not name the owner's home."""
    return Path(os.path.relpath(file.parent.resolve() / file.name)).as_posix()


def _held_back(*, is_ignored: bool) -> Problem:
    cause = "the PDFs themselves stay off the site" + ", and git now ignores them" * is_ignored
    table = f'[[sources]] with path = "{FOLDER.as_posix()}" and publish = ["attachments"]'
    remedy = f"if they are yours to publish, add {table}, and add them again"
    return Problem(Location(FOLDER.as_posix()), cause, remedy, "notice")
