"""BibTeX and biblatex."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from papershelf.core.fields import WITHIN
from papershelf.sources.dialects import Dialect, Made, with_subtitle
from papershelf.sources.dialects.zotero import documents
from papershelf.sources.entry import EXPORTED_ID, Complaint, Found, Object, Objects, quoted
from papershelf.sources.kinds import GENRES, kind_named
from papershelf.sources.recognise.bibnames import split_bibtex_names
from papershelf.sources.recognise.identifiers import arxiv_named_in, find_arxiv, leads_to_paper
from papershelf.sources.recognise.labels import label_of
from papershelf.sources.values import labelled, split_list, string
from papershelf.text import parse_text

_VENUES = "journal journaltitle booktitle eventtitle school institution conference"
_INHERITED = "booktitle booksubtitle journal journaltitle year month date publisher volume editor"
_NEXT_NOTE = "\f"
_REPEATABLE = {
    "author": " and ",
    "keywords": ", ",
    "doi": " ",
    "file": ";",
    "annote": _NEXT_NOTE,
    "annotation": _NEXT_NOTE,
}
_VERBATIM = ("doi", "url", "ee", "link", "preview", "eprint", "arxivid")
_ESCAPED_FORMULA = re.compile(r"(?<![\w$])((?:\\\$){1,2})[^\s$}][^$]{0,2000}(?<!\s)\1(?![\d$])")
_ESCAPED_PROTECTION = re.compile(r"\{\\\{\}([A-Z][\w+-]*)\{\\\}\}")
"""Mendeley takes the braces that protect `{IEEE}` for text, and escapes them."""
_ESCAPED_ENTITY = re.compile(r"\\&\\?(#\d+|Reg|Trade|[LR][ds]quo|[MN]dash);")
"""ACM's exports escape HTML's entities, and in a title give them a capital."""
_MARKED_NOTE = re.compile(r"[*†‡§¶]|\$\^|\\(text)?dag")
_EXPORTERS_NOTE = re.compile(r"[\w .\\{}-]{2,30}: ?\S|cited by|untitled abstract", re.I)
_ADDRESS_ALONE = r"(?i)(?:available|online|url|at|\W)*?((?:\\url|https?:)\S+)"
_ADDRESS = re.compile(r"https?:|\\url")


def _papers(found: list[Found]) -> Objects:
    """Each entry with what it inherits, leaving out those that only describe a volume."""
    paths, members = _groups("\n".join(entry.get("#tree", "") for _, entry in found))
    found = [(line, _tidied(entry)) for line, entry in found if "#tree" not in entry]
    for _, entry in found if paths else ():
        named = [paths.get(name, name) for name in _items(entry.get("groups", ""))]
        entry["#collections"] = named + members.get(entry.get("key", ""), [])
        entry["#bookkeeping"] = (*entry.get("#bookkeeping", ()), "groups")
    by_key = {entry.get("key", "").lower(): entry for _, entry in reversed(found)}
    parents = {entry.get("crossref", "").lower() for _, entry in found} - {""}
    header: Object = {}
    for index, (line, entry) in enumerate(found):
        type_ = entry["entrytype"]
        parent = (entry.get("crossref") or entry.get("xdata", "")).lower()
        if type_ == "proceedings" and entry.get("key", "").lower() in parents:
            continue
        if type_ == "proceedings" and _is_header(entry, found[index + 1 : index + 2]):
            header = _heritage(entry)
        elif type_ not in ("xdata", "set"):
            yield from ((line, complaint) for complaint in _undefined(entry))
            if parent and parent not in by_key and "year" not in entry:
                cause = f"the crossref {quoted(parent)} is missing"
                yield line, Complaint(cause, "add it to this file")
            inherited = header if type_ == "inproceedings" else {}
            inherited = _heritage(by_key[parent]) if parent and parent in by_key else inherited
            yield line, inherited | entry


def _tidied(entry: Object) -> Object:
    tidy = {}
    for name, value in entry.items():
        if isinstance(value, list):
            value = _REPEATABLE[name].join(value) if name in _REPEATABLE else value[0]
        if isinstance(value, str):
            value = _verbatim(value) if name in _VERBATIM or label_of(name) else value.strip()
        if "\\&" in value:
            value = _ESCAPED_ENTITY.sub(lambda entity: f"&{entity[1].lower()};", value)
        if "{\\{}" in value:
            value = _ESCAPED_PROTECTION.sub(r"{\1}", value)
        if value:
            tidy[name] = value
    if _EXPORTERS_NOTE.match(tidy.get("note", "")):
        tidy["#bookkeeping"] = ("note",)
    return tidy


def _is_header(entry: Object, following: Sequence[Found]) -> bool:
    """PMLR describes a volume once, above its papers."""
    is_needed = any({"year", "date", "crossref"}.isdisjoint(other) for _, other in following)
    return "title" not in entry or "published" in entry or is_needed


def _heritage(parent: Object) -> Object:
    heritage = {"booktitle": parent.get("title") or parent.get("name")}
    heritage |= {"booksubtitle": parent.get("subtitle"), "date": parent.get("published")}
    heritage |= {name: parent[name] for name in _INHERITED.split() if name in parent}
    return {name: value for name, value in heritage.items() if value}


def _undefined(entry: Object) -> Iterator[Complaint]:
    for field, name in entry.pop("#undefined", {}).items():
        if field in ("title", "author", "publisher", *_VENUES.split()):
            cause = f"no @string defines {quoted(name)}, so it is shown as it is"
            yield Complaint(cause, "define it higher up in this file", once=True)


def _verbatim(value: str) -> str:
    """A link or a DOI, without the escapes and the markup that some exporters put around it."""
    if wrapped := re.search(r"""\\(?:url|href)\s*\{([^{}]*)|<a\s[^>]*?href=["']([^"']*)""", value):
        value = wrapped[1] or wrapped[2] or ""
    value = re.sub(r"\\textunderscore\s*", "_", value).replace("\\textasciitilde", "~")
    return re.sub(r"[\\{}]", "", value).strip()


def _with_formulas(value: str) -> str:
    r"""Zotero escapes a formula as if it were text: \${\textbackslash}alpha\$."""

    def restore(escaped: re.Match[str]) -> str:
        formula = parse_text(escaped[0], "tex").plain
        text = parse_text(formula)
        is_one = [(m.start, m.end) for m in text.formulas()] == [(0, len(formula))]
        return formula if is_one and text.plain == formula else escaped[0]

    return _ESCAPED_FORMULA.sub(restore, value) if "\\$" in value else value


def _author_note(annotation: Any, authors: Any) -> str:
    """al-folio explains the authors' marks here. Any other annotation is a private note."""
    explains = _MARKED_NOTE.match(string(annotation)) and _MARKED_NOTE.search(string(authors))
    return string(annotation).replace("<br>", "; ") if explains else ""


def _notes(notes: Any, annotation: Any, authors: Any) -> list[str]:
    written = [notes, "" if _author_note(annotation, authors) else annotation]
    return [note for one in written if one for note in one.split(_NEXT_NOTE)]


def _files(value: str) -> list[str]:
    """Each is a path, or `name:path:type`, with a backslash before any other colon."""
    files = (re.split(r"(?<!\\):", file) for file in re.split(r"(?<!\\);", value))
    paths = (":".join(parts[1:-1] if len(parts) > 2 else parts) for parts in files)
    return [re.sub(r"\\([\\:;_&%#$])", r"\1", path) for path in paths]


def _groups(tree: str) -> tuple[dict[str, str], dict[str, list[str]]]:
    """Better BibTeX writes collections as a tree of groups: their paths by name, and by member."""
    line: list[str] = []
    paths, members = {}, defaultdict(list)
    for depth, rest in re.findall(
        r"(?m)^(\d{1,2}) (?:Explicit|Static)Group:((?s:.*?))(?<!\\);$", tree
    ):
        name, *keys = rest.replace("\n", "").split("\\;")
        line[max(int(depth) - 1, 0) :] = [name.replace("\\", "")]
        paths[line[-1]] = WITHIN.join(line)
        for key in filter(None, keys[1:]):
            members[key].append(paths[line[-1]])
    return paths, members


def _genre(type_: str, written: Any) -> str:
    is_issued = kind_named(type_) in ("thesis", "report")
    return GENRES.get(string(written).lower() or type_, string(written)) if is_issued else ""


def _kind(type_: str, state: Any, is_published: Any, *ids: Any) -> str:
    is_only_on_arxiv = not is_published and type_ in ("misc", "online", "article") and _arxiv(*ids)
    return "preprint" if is_only_on_arxiv or state == "prepublished" else type_


def _venue(type_: str, title: Any, venue: Any, subtitle: Any, published: Any) -> str:
    if type_ in ("book", "collection", "proceedings") and venue == title:
        return ""
    is_place = published and not _ADDRESS.search(published) and "online]" not in published.lower()
    return with_subtitle(venue, subtitle) or (published if is_place else "")


def _address_in(published: Any, note: Any, files: Any) -> str:
    """A note that says more than an address may be about another paper."""
    if published and _ADDRESS.search(published):
        return _verbatim(published)
    is_address = note and re.fullmatch(_ADDRESS_ALONE, note)
    if is_address:
        return _verbatim(is_address[1])
    # JabRef lists links among the files. One that is not to a publisher may be a private share.
    online = (one for one in _files(files or "") if one.startswith("http"))
    return next((one for one in online if leads_to_paper(one.replace(".pdf", ""))), "")


def _arxiv(named: Any, eprint: Any, archive: Any, note: Any) -> str:
    is_arxivs = "arxiv" in (archive or "arxiv").lower()
    if found := find_arxiv(named or "") or (is_arxivs and eprint and find_arxiv(eprint)):
        return found
    # Zotero keeps the id in a note of its own; any other note may be about another paper.
    noted = re.findall(r"(?im)^\s*arxiv: ?\S+", note or "")
    return arxiv_named_in(" ".join([*noted, archive or ""]))


def _keywords(keywords: Any, year: Any) -> list[str]:
    # Web of Science puts every value in two pairs of braces.
    is_doubled = string(year).startswith("{") and re.fullmatch(r"\{[^}]*\}", string(keywords))
    return _items(keywords.strip("{}") if is_doubled else string(keywords))


def _items(value: str) -> list[str]:
    return split_list(value, "tex")


_ARXIV = ("arxiv arxivid", "eprint", "archiveprefix eprinttype", "?note")
BIBTEX = Dialect(
    "BibTeX",
    fields={
        "key": "key",
        "bibtex_key": "key",
        "title": Made(lambda *parts: _with_formulas(with_subtitle(*parts)), "title", "subtitle"),
        "authors": Made(split_bibtex_names, "author authors"),
        "author_note": Made(_author_note, "annotation", "?author"),
        "editors": Made(split_bibtex_names, "editor editors"),
        "abstract": Made(_with_formulas, "abstract abstractnote"),
        "kind": Made(
            _kind,
            "entrytype",
            "pubstate",
            f"?{_VENUES} howpublished doi",
            *(f"?{place}" for place in _ARXIV),
        ),
        "genre": Made(_genre, "?entrytype", "type"),
        "retraction": "retraction",
        "date": "date",
        "year": "year",
        "month": "month",
        "day": "day",
        "venue": Made(
            _venue, "?entrytype", "?title", _VENUES, "booksubtitle journalsubtitle", "howpublished"
        ),
        "volume": "volume",
        "issue": "number",
        "pages": "pages",
        "article_number": Made(lambda at: "arXiv" not in at and at, "eid articleno art_number"),
        "publisher": "publisher",
        "doi": "doi",
        "arxiv": Made(_arxiv, *_ARXIV),
        "url": "url ee link",
        "links": Made(lambda links: list(map(_verbatim, links.split())), "links"),
        "labelled_links": Made(
            lambda links: [(label, _verbatim(url)) for label, url in labelled(links)],
            "labelled_links",
        ),
        "keywords": Made(_keywords, "keywords author_keywords keyword", "?year"),
        "collections": Made(_items, "collections"),
        "attachments": Made(lambda files: documents(_files(files)), "file"),
        "private_notes": Made(_notes, "annote", "annotation", "?author"),
        "id": EXPORTED_ID,
    },
    otherwise={
        "issue": "issue",
        "collections": "#collections",
        "url": Made(_address_in, "howpublished", "?note", "?file"),
    },
    markup="tex",
    bookkeeping=r"e-?print.*|primaryclass|crossref|xdata|ids|address|location|city|venue|place|series"
    r"|edition|chapter|organi[sz]ation|.*is[sb]n.*|lccn|coden|pmc?id|mag_id|mr.*|zbl.*|acmid|numpages"
    r"|pagetotal|issue_date|lang.*|copyright|rights|accessed|timestamp|owner|.*date.*|files?|source"
    r"|local-url|bdsk-.*|mendeley-.*|bib.*|ads.*|slaccitation|reportnumber|collaboration|annote"
    r"|(short|sort|index|orig|main|book|issue|related|entry|editor|article-|unique-|funding).*"
    r"|affiliations?|correspondence_address.*|abbrev_source_title|publication_stage|document_type"
    r"|references|options|label|volumes|part|version|readstatus|altmetric|dimensions"
    r"|google_scholar_id|inspirehep_id",
    prepare=_papers,
)
