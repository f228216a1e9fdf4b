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
from papershelf.sources.identifiers import arxiv_named_in, find_arxiv
from papershelf.sources.values import Columns
from papershelf.text import Name, parse_text
from papershelf.text.names import ORGANISATION, name_from_words, split_names, tidy_name

VENUES = ("journal", "journaltitle", "booktitle", "eventtitle", "school", "institution")
LINKS = ("html", "code", "website", "software", "video", "slides", "poster", "supp", "blog")
INHERITED = ("booktitle", "journal", "journaltitle", "year", "month", "date", "publisher", "volume")
_SHOWN = ("title", "author", "publisher", *VENUES)
_ESCAPED_FORMULA = re.compile(r"(?<![\w$])((?:\\\$){1,2})[^\s$}][^$]{0,2000}(?<!\s)\1(?![\d$])")
_NAME_PART = re.compile(r"(family|given|prefix|suffix)\s*=(.*)", re.S)
_TOKEN = re.compile(r"\\[cvuHkrdb] +\w|\\.|.", re.S)


def is_bibtex(head: str) -> bool:
    first = re.search(r"^[ \t]*@[A-Za-z]+\s*[{(]", head, re.M)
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
    is_only_on_arxiv = arxiv and block.type in ("misc", "online") and not (published or get("doi"))
    return Entry(
        dialect="tex",
        title=_with_formulas(": ".join(filter(None, (get("title"), get("subtitle"))))),
        authors=_authors(get("author", "authors")),
        abstract=_with_formulas(get("abstract")),
        kind="preprint" if is_only_on_arxiv or get("pubstate") == "prepublished" else block.type,
        date=get("date"),
        year=get("year"),
        month=get("month"),
        day=get("day"),
        venue=get(*VENUES) or ("" if published_at else published),
        volume=get("volume"),
        issue=get("number", "issue"),
        pages=get("pages"),
        publisher=get("publisher"),
        doi=_verbatim(get("doi")),
        arxiv=arxiv,
        url=_verbatim(get("url", "ee")) or published_at,
        pdf=_verbatim(get("pdf")),
        links=tuple(map(_verbatim, (*get("links").split(), *filter(None, map(get, LINKS))))),
        keywords=_items(keywords),
        collections=_items(get("collections")),
        id=get(EXPORTED_ID),
    )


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
    masked = _masked(value)
    return tuple(_split(value, masked, "[;|]" if re.search("[;|]", masked) else ","))


def _masked(value: str) -> str:
    """The value with whatever braces or a backslash protect blotted out, at the same length."""
    if "{" not in value and "\\" not in value:
        return value
    depth, masked = 0, []
    for token in _TOKEN.findall(value):
        depth += token == "{"
        masked.append("_" * len(token) if depth > 0 or len(token) > 1 else token)
        depth -= token == "}"
    return "".join(masked)


def _split(value: str, masked: str, separator: str) -> list[str]:
    cuts = [0, *(at for found in re.finditer(separator, masked) for at in found.span()), len(value)]
    pieces = (value[start:end].strip() for start, end in zip(cuts[::2], cuts[1::2], strict=True))
    return [piece for piece in pieces if piece]


def _authors(value: str) -> tuple[str | Name, ...]:
    names = _split(value, _masked(value), r"(?i)(?<!\S)and(?!\S)|;")
    if any(_is_list(name, is_alone=len(names) == 1) for name in names):
        return tuple(split_names(parse_text(value, "tex").plain))
    return tuple(_name(name) for name in names if name.strip("{}").lower() != "others")


def _is_list(written: str, *, is_alone: bool) -> bool:
    """Not BibTeX, but people type it: "A One, B Two, C Three and D Four"."""
    if written.count(",") < 2 or "=" in written:
        return False
    parts = [part.strip() for part in _masked(written).split(",")]
    return (is_alone and len(parts) > 3) or (
        len(parts) > 2 and all(" " in part for part in parts if part)
    )


def _labelled_name(written: str, masked: str) -> Name:
    """biblatex's `family=Dam, given=Piet, prefix=van`, which Better BibTeX writes."""
    found = map(_NAME_PART.match, _split(written, masked, ","))
    parts = {part[1]: tidy_name(part[2]) for part in found if part}
    prefix = parts.get("prefix", "")
    family = prefix + ("" if prefix.endswith(("'", "’")) else " ") + parts.get("family", "")
    return Name(parts.get("given", ""), family.strip(), parts.get("suffix", ""))


def _name(written: str) -> str | Name:
    masked = _masked(written)
    if "family" in masked and _NAME_PART.match(masked):
        return _labelled_name(written, masked)
    if masked == written and "~" not in written and not ORGANISATION.search(written):
        return written
    parts = [_split(part, _masked(part), r"[\s~]+") for part in _split(written, masked, ",")]
    words = [[tidy_name(word) for word in part] for part in parts]
    if len(words) == 1 and ORGANISATION.search(written):
        return Name("", " ".join(words[0]))
    return name_from_words([list(filter(None, part)) for part in words])
