"""Tells the owner which keys went unused, and which ones the configuration names in vain."""

import difflib
import json
import re
from collections.abc import Generator, Iterator, Mapping, Sequence
from typing import Literal

from papershelf.core.config import BUILT_IN_FIELDS, Config
from papershelf.core.problems import Location, Problem
from papershelf.sources.entry import KEYS, quoted
from papershelf.sources.files import SourceFile
from papershelf.sources.keys import Usage
from papershelf.sources.rules import PLACEHOLDER
from papershelf.sources.values import bare

MOST_KEYS_NAMED = 20
# A key that resembles one of the others is as likely to be the owner's own.
_OFTEN_MISSPELT = (
    *("title", "authors", "abstract", "other_abstracts", "summary", "summary_by", "notes", "kind"),
    *("date", "year", "month", "venue", "volume", "issue", "pages", "publisher", "arxiv", "links"),
    *("keywords", "collections", "pin_topics", "former_ids", "claims", "hidden"),
)

Severity = Literal["notice", "warning", "error"]
Usages = Mapping[Usage, Sequence[int]]
"""Of one file, each with the lines of its records."""


def usage_problems(usages: Mapping[str, Usages]) -> Iterator[Problem]:
    """A folder with a file for each paper gets one notice of its unused keys, as one file would."""
    scattered: dict[str, Location] = {}
    for name, found in usages.items():
        unused = yield from _misspellings(name, found)
        if name.endswith(".md") and sum(map(len, found.values())) == 1:
            scattered |= {key: where for key, where in unused.items() if key not in scattered}
        elif unused:
            yield _unused_keys(unused)
    if scattered:
        yield _unused_keys(scattered)


def _misspellings(name: str, usages: Usages) -> Generator[Problem, None, dict[str, Location]]:
    """Returns the other keys that no record of the file had a use for, with their first places."""
    settled = {key for usage in usages for key in usage.used}
    unused: dict[str, Location] = {}
    for usage, lines in sorted(usages.items(), key=lambda item: item[1][0]):
        for key in (key for key in usage.unused if key not in settled):
            settled.add(key)
            where = Location(name, lines[0])
            if meant := _meant(key, usage.lacking):
                cause = f"unknown key {quoted(key)}" + " is ignored" * (meant != "hidden")
                # Going on would publish a paper that was meant to be hidden.
                severity: Severity = "error" if meant == "hidden" else "warning"
                yield Problem(where, cause, f"did you mean `{meant}`?", severity)
            else:
                unused[key] = where
    return unused


def config_problems(
    config: Config, files: Sequence[SourceFile], usages: Mapping[str, Usages]
) -> Iterator[Problem]:
    named = {
        name: {key for usage in found for key in usage.named} for name, found in usages.items()
    }
    for file in (file for file in files if file.is_changed):
        cause = "this file has changed, and the site is built from its public copy"
        yield Problem(Location(file.name), cause, f"run `papershelf init . {file.name}`")
    withheld = {bare(key): file.name for file in files for key in file.withheld}

    def lacking(where: Location, key: str, cause: str, remedy: str, severity: Severity) -> Problem:
        if bare(key) in withheld:
            cause = f"the public copy {withheld[bare(key)]} was made without {quoted(key)}"
            remedy = "to take it in, run `papershelf init . FILE` with the original file"
            severity = "warning" if severity == "notice" else severity
        return Problem(where, cause, remedy, severity)

    for index, table in enumerate(config.sources):
        matched = [file.name for file in files if index in file.tables]
        # Going on without an exclusion would publish what it was written to keep out.
        severity: Severity = "error" if table.exclude else "warning"
        if not matched:
            cause = f"the path {quoted(table.path)} matches no file"
            remedy = "give a file, folder or glob, from the catalog's folder"
            yield Problem(config.locate("sources", table.path), cause, remedy, severity)
            continue
        for key in filter(None, (*table.exclude, table.topics_from)):
            if not any(key in named.get(name, ()) for name in matched):
                cause = f"no record in {quoted(table.path)} has the key or column {quoted(key)}"
                where, remedy = config.locate(table.path, key), "check its spelling"
                yield lacking(
                    where, key, cause, remedy, severity if key in table.exclude else "warning"
                )
    anywhere = set().union(*named.values())
    for key, column in config.columns.items():
        if column not in anywhere:
            cause = f"no file has the column {quoted(column)}"
            yield Problem(config.locate("columns", key), cause, "spell it as the header does")
    for label, template in config.links.items():
        for key in sorted(set(PLACEHOLDER.findall(template)) - anywhere):
            cause = f"no record has the key or column {quoted(key)}, so there is no {label} link"
            yield lacking(config.locate("links", label), key, cause, "check its spelling", "notice")
    for name in (name for name in config.fields if name not in BUILT_IN_FIELDS):
        if anywhere.isdisjoint((name, *config.field(name).keys)):
            cause = f"no record has a key or column for the field {quoted(name)}"
            key = next((key for key in config.field(name).keys if bare(key) in withheld), name)
            yield lacking(config.locate("fields", name), key, cause, "name one in `from`", "notice")


def _meant(key: str, lacking: Sequence[str]) -> str:
    # `note` is BibTeX's word for a remark such as "to appear", and no slip.
    absent = [other for other in _OFTEN_MISSPELT if other in lacking and key != "note"]
    close = difflib.get_close_matches(key[:40].lower(), absent, n=1, cutoff=0.75)
    return close[0] if close and abs(len(close[0]) - len(key)) <= 2 else ""


def _unused_keys(places: dict[str, Location]) -> Problem:
    keys = list(places)
    names = ", ".join(map(quoted, keys[:MOST_KEYS_NAMED]))
    if len(keys) > MOST_KEYS_NAMED:
        names += f" and {len(keys) - MOST_KEYS_NAMED} more"
    field = re.sub("[^a-z0-9]+", "_", keys[0].lower()).strip("_")[:40]
    field = field if field[:1].isalpha() and field not in KEYS else "extra"
    field = f"{field}_text" if field in BUILT_IN_FIELDS else field
    source = "" if bare(field) == bare(keys[0]) else f" with from = {_toml(keys[0])}"
    remedy = f"to show one, add a table such as [fields.{field}]{source} to papershelf.toml"
    return Problem(places[keys[0]], f"keys not used: {names}", remedy, "notice")


def _toml(value: str) -> str:
    return json.dumps(value, ensure_ascii=False)
