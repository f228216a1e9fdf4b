"""BibTeX and biblatex: what the fields mean."""

import re
from collections.abc import Iterator, Sequence

from papershelf.sources.entry import (
    EXPORTED_ID,
    Complaint,
    Entry,
    Items,
    UnreadableError,
    broken,
    quoted,
)
from papershelf.sources.formats.bibsyntax import Block, Parser
from papershelf.sources.kinds import GENRES, kind_named
from papershelf.sources.recognise.bibnames import split_bibtex_names
from papershelf.sources.recognise.identifiers import arxiv_named_in, find_arxiv
from papershelf.sources.recognise.labels import label_of
from papershelf.sources.values import Columns, labelled
from papershelf.text import parse_text
from papershelf.text.tex import split_outside_braces

VENUES = ("journal", "journaltitle", "booktitle", "eventtitle", "school", "institution")
INHERITED = (
    "booktitle",
    "journal",
    "journaltitle",
    "year",
    "month",
    "date",
    "publisher",
    "volume",
    "editor",
)
_SHOWN = ("title", "author", "publisher", *VENUES)
_ESCAPED_FORMULA = re.compile(r"(?<![\w$])((?:\\\$){1,2})[^\s$}][^$]{0,2000}(?<!\s)\1(?![\d$])")
_MARKED_NOTE = re.compile(r"[*†‡§¶]|\$\^|\\(text)?dag")
_EXPORTERS_NOTE = re.compile(r"[\w .\\{}-]{2,30}: ?\S|cited by|untitled abstract", re.I)
# The fields that `_entry` reads, then what BibTeX, biblatex and the exporters add for themselves.
_KNOWN_FIELDS = re.compile(
    rf"{'|'.join(VENUES)}|(sub)?title|authors?|editor|abstract|date|year|month|day|volume|number"
    rf"|issue|pages|publisher|doi|url|ee|links|labelled_links|retraction|collections|{EXPORTED_ID}"
    r"|(author_)?keywords?|howpublished|pubstate|arxiv(id)?|e-?print.*|archiveprefix|primaryclass"
    r"|type|eid|articleno|crossref|xdata|key|ids|address|location|city|venue|place|series|edition"
    r"|chapter|organi[sz]ation|.*is[sb]n.*|lccn|coden|pmc?id|mag_id|mr.*|zbl.*|acmid|numpages"
    r"|pagetotal|issue_date|lang.*|copyright|rights|urldate|accessed|timestamp|owner|.*date.*"
    r"|files?|local-url|bdsk-.*|mendeley-.*|bib.*|ads.*|slaccitation|reportnumber|collaboration"
    r"|(short|sort|index|orig|main|book|issue|related|entry|editor|article-|unique-|funding).*"
    r"|affiliations?|correspondence_address.*|abbrev_source_title|publication_stage|source"
    r"|document_type|art_number|references|options|label|volumes|part|version|readstatus"
    r"|altmetric|dimensions|google_scholar_id|inspirehep_id|annotation|annote"
)


def is_bibtex(head: str) -> bool:
    first = re.search(r"^[ \t]*@[A-Za-z_]+\s*[{(]", head, re.M)
    # Scopus and al-folio put a few lines first; a page of prose that quotes an entry is no .bib.
    return bool(first and len(re.sub(r"%.*|\s", "", head[: first.start()])) < 200)


def read_bibtex(text: str, _columns: Columns) -> Items:
    blocks = list(Parser(text).blocks())
    if not blocks and not is_bibtex(text) and re.sub(r"%.*|\s|---", "", text):
        raise UnreadableError("no BibTeX entry in it", "start each entry with `@article{key,`")
    by_key = {block.key.lower(): block for block in reversed(blocks)}
    parents = {block.fields.get("crossref", "").strip().lower() for block in blocks} - {""}
    header: dict[str, str] = {}
    for index, block in enumerate(blocks):
        if block.fault:
            yield block.line, broken(block.fault, "check this entry's braces, quotes and commas")
        elif block.type == "proceedings" and block.key.lower() in parents:
            continue
        elif _is_header(block, blocks[index + 1 : index + 2]):
            header = _heritage(block)
        elif block.type not in ("xdata", "set"):
            yield from ((block.line, complaint) for complaint in _complaints(block, by_key))
            inherited = header if block.type == "inproceedings" else {}
            parent = by_key.get(_parent_key(block)) if _parent_key(block) else None
            yield block.line, _entry(block, _heritage(parent) if parent else inherited)


def _parent_key(block: Block) -> str:
    return (block.fields.get("crossref") or block.fields.get("xdata", "")).strip().lower()


def _is_header(block: Block, following: Sequence[Block]) -> bool:
    """PMLR describes a volume once, above its papers."""
    if block.type != "proceedings":
        return False
    is_needed = any({"year", "date", "crossref"}.isdisjoint(other.fields) for other in following)
    return "title" not in block.fields or "published" in block.fields or is_needed


def _heritage(parent: Block) -> dict[str, str]:
    fields = parent.fields
    heritage = {name: fields[name] for name in INHERITED if name in fields}
    stand_ins = {"booktitle": fields.get("title") or fields.get("name", "")}
    return stand_ins | {"date": fields.get("published", "")} | heritage


def _complaints(block: Block, by_key: dict[str, Block]) -> Iterator[Complaint]:
    for field, name in block.undefined.items():
        if field in _SHOWN:
            cause = f"no @string defines {quoted(name)}, so it is shown as it is"
            yield Complaint(cause, "define it higher up in this file", once=True)
    if (parent := _parent_key(block)) and parent not in by_key and "year" not in block.fields:
        yield Complaint(f"the crossref {quoted(parent)} is missing", "add it to this file")


def _entry(block: Block, inherited: dict[str, str]) -> Entry:
    fields = inherited | {name: value for name, value in block.fields.items() if value.strip()}

    def get(*names: str) -> str:
        return next((fields[name].strip() for name in names if name in fields), "")

    published = get("howpublished")
    published_at = _verbatim(published) if re.search(r"https?:|\\url", published) else ""
    arxiv = _arxiv(fields)
    keywords = get("keywords", "author_keywords", "keyword")
    if get("year").startswith("{") and keywords.startswith("{") and keywords.count("}") == 1:
        keywords = keywords.strip("{}")  # Web of Science puts every value in two pairs of braces.
    venue = get(*VENUES) or ("" if published_at else published)
    if block.type in ("book", "collection", "proceedings") and venue == get("title"):
        venue = ""
    is_only_on_arxiv = (
        arxiv and block.type in ("misc", "online", "article") and not (venue or get("doi"))
    )
    number = get("eid", "articleno", "art_number")
    is_link = {name: bool(label_of(name)) or name == "preview" for name in fields}
    return Entry(
        dialect="tex",
        key=block.key,
        bibtex_key=block.key,
        title=_with_formulas(": ".join(filter(None, (get("title"), get("subtitle"))))),
        raw={
            name: (_verbatim(value) if is_link[name] else value.strip(),)
            for name, value in fields.items()
            if name != "abstract"
        }
        | {"key": (block.key,), "entrytype": (block.type,)},
        unread=tuple(_unread(block.fields)),
        authors=split_bibtex_names(get("author", "authors")),
        author_note=_author_note(get("annotation"), get("author")),
        editors=split_bibtex_names(get("editor")),
        genre=_genre(block.type, get("type")),
        retraction=get("retraction"),
        abstract=_with_formulas(get("abstract")),
        kind="preprint" if is_only_on_arxiv or get("pubstate") == "prepublished" else block.type,
        date=get("date"),
        year=get("year"),
        month=get("month"),
        day=get("day"),
        venue=venue,
        volume=get("volume"),
        issue=get("number", "issue"),
        pages=get("pages") or ("" if "arXiv" in number else number),
        publisher=get("publisher"),
        doi=_verbatim(get("doi")),
        arxiv=arxiv,
        url=_verbatim(get("url", "ee")) or published_at,
        links=tuple(map(_verbatim, get("links").split())),
        labelled_links=tuple(
            (label, _verbatim(url)) for label, url in labelled(get("labelled_links"))
        ),
        keywords=_items(keywords),
        collections=_items(get("collections")),
        id=get(EXPORTED_ID),
    )


def _unread(fields: dict[str, str]) -> Iterator[str]:
    for name, value in fields.items():
        if not (_KNOWN_FIELDS.fullmatch(name) or (name == "note" and _EXPORTERS_NOTE.match(value))):
            yield name


def _author_note(annotation: str, authors: str) -> str:
    """al-folio explains the authors' marks here. Any other annotation is a private note."""
    explains = _MARKED_NOTE.match(annotation) and _MARKED_NOTE.search(authors)
    return annotation.replace("<br>", "; ") if explains else ""


def _genre(entry_type: str, written: str) -> str:
    if kind_named(entry_type) not in ("thesis", "report"):
        return ""
    return GENRES.get(written.lower() or entry_type, written)


def _with_formulas(value: str) -> str:
    r"""Zotero escapes a formula as if it were text: \${\textbackslash}alpha\$."""

    def restore(escaped: re.Match[str]) -> str:
        formula = parse_text(escaped[0], "tex").plain
        text = parse_text(formula)
        is_one = [(m.start, m.end) for m in text.formulas()] == [(0, len(formula))]
        return formula if is_one and text.plain == formula else escaped[0]

    return _ESCAPED_FORMULA.sub(restore, value) if "\\$" in value else value


def _verbatim(value: str) -> str:
    """A link or a DOI, without the escapes that some exporters put in."""
    if wrapped := re.search(r"\\(?:url|href)\s*\{([^{}]*)", value):
        value = wrapped[1]
    value = re.sub(r"\\textunderscore\s*", "_", value).replace("\\textasciitilde", "~")
    return re.sub(r"[\\{}]", "", value).strip()


def _arxiv(fields: dict[str, str]) -> str:
    archive = fields.get("archiveprefix") or fields.get("eprinttype") or "arxiv"
    eprint = fields.get("eprint", "") if "arxiv" in archive.lower() else ""
    named = (fields.get("arxiv", ""), fields.get("arxivid", ""), eprint)
    if found := next(filter(None, (find_arxiv(_verbatim(value)) for value in named)), ""):
        return found
    # Zotero keeps the id in a note of its own; any other note may be about another paper.
    return arxiv_named_in(" ".join(re.findall(r"(?im)^\s*arxiv: ?\S+", fields.get("note", ""))))


def _items(value: str) -> tuple[str, ...]:
    strong = split_outside_braces(value, "[;|]")
    return tuple(
        strong if len(strong) > 1 or value.endswith(";") else split_outside_braces(value, ",")
    )
