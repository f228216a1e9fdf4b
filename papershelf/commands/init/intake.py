"""Works out what a catalog gets from the files that the owner names, which are never changed."""

import contextlib
import json
import os
import re
from collections.abc import Sequence
from fnmatch import fnmatch
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from papershelf.build.attachments import find_pdfs
from papershelf.build.local_files import DOCUMENTS, Finder, file_stamp, local_links
from papershelf.build.project import CONTENT_FOLDER
from papershelf.commands.init.joined import public_rows
from papershelf.commands.init.old_site import OldSite, Profile, find_old_site, papers_in, profile_of
from papershelf.commands.init.public import TABLES, Public, public_copy
from papershelf.commands.repository import Repository
from papershelf.core.config import CONFIG_FILE, Config, SourceRule
from papershelf.core.model import Reading, Record
from papershelf.core.problems import BuildError, Location, Problem, error
from papershelf.core.runner import Runner
from papershelf.sources import SourceFile, find_files
from papershelf.sources.copies import Copy, digest_of, load_copies
from papershelf.sources.entry import UnreadableError, quoted
from papershelf.sources.formats import suffix_of
from papershelf.sources.original import Original, read_original
from papershelf.sources.profiles import profile_name, profile_slug
from papershelf.sources.reading import load
from papershelf.sources.rules import Rules, catalog_rules, file_rules

MOST_KEYS_NAMED = 20
ATTACHMENTS = "attachments"
_NOT_IN_CONTENT = (".doc", ".docx", ".odt")
"""A build would take these for sources there."""


class Intake(Struct):
    """Paths that are strings are from the catalog's folder."""

    files: dict[str, bytes | Path] = {}
    copies: dict[str, Copy] = {}
    """An entry for each of `files`."""
    given: list[str] = []
    named: list[str] = []
    """What a build reads only if a `[[sources]]` table names it."""
    private: list[Path] = []
    """The originals that hold more than their copies."""
    published: set[Path] = set()
    """The sources that are read where they lie, and the files that their papers link to."""
    pdfs: list[Path] = []
    """The files and folders for `add` to read."""
    records: list[Record] = []
    profiles: list[Profile] = []
    sites: dict[str, OldSite] = {}
    """By the place of the papers that came from it."""
    left_out: int = 0
    problems: list[Problem] = []


def plan_intake(repository: Repository, config: Config, given: Sequence[Path]) -> Intake:
    planner = _Planner(repository, config)
    for path in given:
        if not path.exists():
            raise error(Location(path.as_posix()), "there is no such file", "check the path")
        if path.is_file() and find_pdfs([path]):
            planner.intake.pdfs.append(path.absolute())
        else:
            planner.take(papers_in(path))
    planner.take_rows()
    return planner.intake


class _Planner:
    def __init__(self, repository: Repository, config: Config) -> None:
        self.repository, self.config, self.root = repository, config, repository.catalog
        self.intake, self.earlier = Intake(), load_copies(self.root)
        self.sources: dict[Path, Original] = {}
        self.rows: list[tuple[Original, Path, Path, Path]] = []
        """Each source that adds to papers, with its path, its place and that of its intake."""

    def take(self, path: Path) -> None:
        """What lies in the catalog's folder stays where its owner edits it. The rest is copied."""
        real = path.resolve() if path.is_dir() else path.parent.resolve() / path.name
        is_inside = real.is_relative_to(self.root)
        self.given, self.site = real, find_old_site(real)
        self.place = real.relative_to(self.root) if is_inside else Path(CONTENT_FOLDER, real.name)
        found = [
            file
            for file in find_files([real], Path.cwd())
            if is_inside or not Path(file.path).is_relative_to(self.root)
        ]
        profiles = {slug: file.path for file in found if (slug := profile_slug(file.path))}
        rules = catalog_rules(self.config, {s: profile_name(p) for s, p in profiles.items()})
        if real.is_file() and found and not is_inside:
            self.place = self._older_export(found[0], rules) or self.place
        self.intake.given.append(self.place.as_posix())
        self.is_pile, known = not self.site, len(self.intake.records)
        stays = [self._source(file, rules) for file in found if not profile_slug(file.path)]
        self._pdfs(path, len(self.intake.records) - known)
        for slug, file in profiles.items():
            self._profile(slug, Path(file))
        is_readme = path.is_file() and path.name.lower().startswith("readme")
        if any(stays) and (is_readme or not self.place.is_relative_to(CONTENT_FOLDER)):
            self.intake.named.append(self.place.as_posix())
        if self.site and stays:
            self.intake.sites[self.place.as_posix()] = self.site

    def _older_export(self, file: SourceFile, rules: Rules) -> Path | None:
        """The place of `papers.csv`, if this is `papers (1).csv` and has most of its papers."""

        def titles(one: SourceFile) -> set[str]:
            return {record.title.plain for record in _read(one, rules).records}

        for name, copy in self.earlier.items():
            if _undated(place := Path(copy.intake)) == _undated(self.place) and place != self.place:
                for old in find_files([self.root / name], self.root):
                    if 2 * len((before := titles(old)) & titles(file)) > len(before):
                        return place
        return None

    def _pdfs(self, path: Path, records: int) -> None:
        """Those beside an export may be rejected papers or drafts, so only a pile is read."""
        linked = {*self.intake.published, *self.intake.files.values()}
        pdfs = [one for one in find_pdfs([self.given]) if one not in linked]
        if self.is_pile and len(pdfs) > records:
            self.intake.pdfs += pdfs
        elif self.is_pile and pdfs:
            cause = f"PDFs that no paper names are not read ({len(pdfs):,})"
            remedy = "if they are papers, run `papershelf add` on them in the catalog's folder"
            self.intake.problems.append(Problem(Location(path.as_posix()), cause, remedy, "notice"))

    def _source(self, file: SourceFile, common: Rules) -> bool:
        """Returns whether a build must look for it at its own place."""
        path = Path(file.path)
        place = self.place / path.relative_to(self.given)
        is_inside = path.is_relative_to(self.root)
        if is_inside and place.as_posix() in self.earlier:
            return True
        tables = [table for table in self.config.sources if _applies(table, place)]
        original = _read(file, file_rules(common, file.name, tables))
        _refuse_lost_exclusions(self.config, tables, original, place)
        is_committed = is_inside and self.repository.tracks(path)
        is_library = any(entry.attachments and not entry.own for entry in original.entries)
        is_table = original.records and suffix_of(file.name) in (*TABLES, ".json")
        self.is_pile &= not (is_library or is_table or original.left_out)
        if original.rows and not is_committed:
            self.rows.append((original, path, place, self.place))
            return True
        if not original.records:
            self._report(original, place, is_named=path == self.given)
            self.intake.private.append(path)
            return is_committed
        is_asked = any("attachments" in table.publish for table in tables)
        is_copied = is_asked and is_library and not is_committed
        attached = self._attach(original, path) if is_copied else {}
        public = Public(None) if is_committed else public_copy(original, attached)
        self.intake.records += original.records
        self._link_files(original, path, place)
        self.sources[self.root / self._name_of_copy(place, public, is_inside)] = original
        return self._copy(original, path, place, public)

    def take_rows(self) -> None:
        """Last, since only the rows of published papers are copied."""
        rules = catalog_rules(self.config, {})
        for file in find_files([self.root / CONTENT_FOLDER], self.root) if self.rows else ():
            if Path(file.path) not in self.sources and file.name in self.earlier:
                self.sources[Path(file.path)] = _read(file, rules)
        for original, path, place, intake in self.rows:
            self.place = intake
            self._copy(original, path, place, public_rows(original, list(self.sources.values())))

    def _copy(self, original: Original, path: Path, place: Path, public: Public) -> bool:
        is_inside = path.is_relative_to(self.root)
        name = self._name_of_copy(place, public, is_inside)
        if public.content is not None:
            self._report(original, place, is_named=True)
            self.intake.private.append(path)
            self.intake.problems += (*public.problems, _notice(original, name, public))
        elif is_inside and name == place:
            self.intake.published.add(path)
            return True
        self._add(name, path if public.content is None else public.content, path)
        self.intake.copies[name.as_posix()] = replace(
            self.intake.copies[name.as_posix()],
            original=place.as_posix() if name != place else "",
            original_digest=digest_of(path.read_bytes()) if name != place else "",
            withheld=public.withheld,
        )
        return name.parent == place.parent

    def _name_of_copy(self, place: Path, public: Public, is_inside: bool) -> Path:
        if public.content is None:
            return place
        name = place.name.removesuffix(".gz").removesuffix(".xz")
        stem = name if suffix_of(name) == "." else name.rpartition(".")[0]
        if len(place.parts) == 1:
            return Path(CONTENT_FOLDER, stem + public.suffix)
        return place.with_name(stem + ".public" * is_inside + public.suffix)

    def _report(self, original: Original, place: Path, *, is_named: bool) -> None:
        """What a build would have said of the original, which it will never see."""
        self.intake.left_out += original.left_out
        theirs, ours = (
            f"path = {json.dumps(name, ensure_ascii=False)}"
            for name in (original.name, place.as_posix())
        )
        for problem in original.problems:
            if theirs in problem.remedy:
                # A table names a file by its place in the catalog.
                remedy = problem.remedy.replace(theirs, ours)
                problem = replace(problem, remedy=f"{remedy}, and run `papershelf init` again")
            if problem.severity == "error":
                remedy = f"{problem.remedy}, and run `papershelf init` with it again"
                severity = problem.severity if is_named else "warning"
                problem = replace(problem, remedy=remedy, severity=severity)
            if not problem.cause.startswith("keys not used"):
                self.intake.problems.append(problem)

    def _link_files(self, original: Original, path: Path, place: Path) -> None:
        """Bring the documents and pictures that the published papers name, and no others."""
        beside = self.given if self.given.is_dir() else self.given.parent
        top = self.site.root if self.site else beside
        names = (*self.config.files, *(self.site.folders if self.site else ()))
        folders = [top / name for name in names]
        finder = Finder([top], list(map(str, folders)), Runner())
        records = (replace(one, source=Location(path.as_posix())) for one in original.records)
        with contextlib.chdir(top):
            found = finder.locate(Reading(tuple(one for one in records if not one.hidden))).records
            files = {Path(link).resolve() for record in found for link in local_links(record)}
        for file in files:
            is_beside = file.is_relative_to(beside) and not any(map(file.is_relative_to, folders))
            if file.is_relative_to(self.root):
                self.intake.published.add(file)
            elif is_beside and (self.given.is_dir() or file.suffix.lower() not in _NOT_IN_CONTENT):
                self._add(place.parent / os.path.relpath(file, path.parent), file, file)
            else:
                self._add(file.relative_to(top), file, file)

    def _attach(self, original: Original, path: Path) -> dict[str, str]:
        """Bring the attachments that are published. Returns the new path of each."""
        places = {}
        for name in (a for one in original.records if not one.hidden for a in one.attachments):
            file = path.parent / name
            if file_stamp(str(file)) and (real := file.resolve()).suffix.lower() in DOCUMENTS:
                places[name] = f"{ATTACHMENTS}/{digest_of(real.read_bytes())[:8]}/{real.name}"
                self._add(Path(places[name]), real, real)
            else:
                cause = f"{quoted(name)} is missing, or no document"
                remedy = "export the library with its files, and run `papershelf init` again"
                self.intake.problems.append(Problem(Location(original.name), cause, remedy))
        return places

    def _profile(self, slug: str, path: Path) -> None:
        """Papers name a member by their slug, so a page with their name alone is kept."""
        if not (profile := profile_of(path, slug, self.site)):
            return
        picture = profile.picture if profile.is_listed else None
        if path.is_relative_to(self.root):
            image = picture.relative_to(self.root) if picture else None
        else:
            folder = Path(CONTENT_FOLDER, "authors", slug)
            self._add(folder / "_index.md", profile.name_page(), path)
            image = folder / picture.name if picture else None
            if picture and image:
                self._add(image, picture, picture)
        if profile.is_listed:
            self.intake.profiles.append(replace(profile, picture=image))

    def _add(self, place: Path, content: bytes | Path, source: Path) -> None:
        name = Path(os.path.normpath(place)).as_posix()
        digest = digest_of(content if isinstance(content, bytes) else content.read_bytes())
        rivals = {self.intake.copies[name].digest} if name in self.intake.copies else set()
        if (there := self.root / name).exists():
            earlier = self.earlier.get(name)
            rivals |= {digest_of(there.read_bytes())} - {earlier.digest if earlier else ""}
        if rivals - {digest}:
            cause = f"another file has its name ({name})"
            remedy = "rename one of the two"
            if name in self.earlier:
                cause, remedy = f"its copy {name} has been edited", "to replace that, delete it"
            raise error(Location(Path(os.path.relpath(source)).as_posix()), cause, remedy)
        self.intake.files[name] = content
        self.intake.copies[name] = Copy(digest, self.place.as_posix())


def _undated(path: Path) -> str:
    return re.sub(r"v?\d+|[\W_]|copy|new|final|updated", "", path.name.lower())


def _read(file: SourceFile, rules: Rules) -> Original:
    try:
        return read_original(file.name, load(file.path), rules)
    except UnreadableError as failure:
        raise error(Location(file.name), failure.cause, failure.remedy) from None


def _applies(table: SourceRule, place: Path) -> bool:
    """To the original or to its copy, whichever suffix that has."""
    places = (place, Path(CONTENT_FOLDER, place)) if len(place.parts) == 1 else (place,)
    stem = place.name.partition(".")[0]
    names = (place.name, *(stem + suffix for suffix in (".csv", ".bib", ".jsonl")))
    return any(
        one.is_relative_to(table.path) or fnmatch(one.as_posix(), table.path.replace("**/", "*"))
        for one in (other.with_name(name) for other in places for name in names)
    )


def _refuse_lost_exclusions(
    config: Config, tables: Sequence[SourceRule], original: Original, place: Path
) -> None:
    """A newer export may have renamed the column, and its rows must not reach the copy."""
    for table in (table for table in tables if Path(table.path).stem == place.stem):
        for key in table.exclude.keys() - original.named if original.records else ():
            cause = f"no record in {quoted(original.name)} has the key or column {quoted(key)}"
            where = config.locate(table.path, key)
            raise BuildError(Problem(where, cause, "check its spelling", "error"))


def _notice(original: Original, name: Path, public: Public) -> Problem:
    cause = f"its copy {name.as_posix()} holds only what the site shows"
    keys = [key for key in public.withheld if key in original.unused]
    if keys:
        more = f" and {len(keys) - MOST_KEYS_NAMED} more" * (len(keys) > MOST_KEYS_NAMED)
        cause += f", and not {', '.join(map(quoted, keys[:MOST_KEYS_NAMED]))}{more}"
    remedy = (
        f"to take in a newer file, or a key that you have named in {CONFIG_FILE}, run "
        "`papershelf init . FILE` in the catalog's folder"
    )
    return Problem(Location(original.name), cause, remedy, "notice")
