"""Each field of a record, declared once.

A field's type and default stand beside a `Field`, which says how its value is written, what files
call it and how records are merged. A field of an existing form needs no other code to be read from
our own format, from tables and through `[columns]`, to be merged, and to be in the JSONL export.

An unknown text is empty and an unknown number is None.
"""

from collections.abc import Iterable
from typing import Annotated, Literal, NamedTuple, get_type_hints

from msgspec import Struct

from papershelf.core.problems import Location
from papershelf.text import EMPTY, Name, Text

Kind = Literal["", "article", "conference", "preprint", "book", "chapter", "thesis", "report"]
Retraction = Literal["", "retracted", "withdrawn"]

TopicPath = tuple[str, ...]
"""A topic's name, after the names of the topics above it."""

Form = Literal[
    "text",  # may hold formulas, emphasis and links
    "label",  # is shown plain, though it may be written in TeX or HTML
    "literal",  # is kept as it is written
    "number",
    "flag",
    "person",
    "link",  # a label and an address
    "path",  # of topics
    "table",  # labels by name
    "slot",
]

Merge = Literal[
    "first",  # the value of the best record that has one
    "version",  # the same, of the records of the version that gives the venue
    "all",  # every record's values
    "curated",  # the curator's values if there are any, else every record's
]

WITHIN = " > "
"""Separates the name of a collection from that of the one that it lies in."""


def with_outer(collections: Iterable[str]) -> tuple[str, ...]:
    """Some collections, each after those that it lies in. A paper in one is in those too."""
    nested = (name.split(WITHIN) for name in collections)
    return tuple(dict.fromkeys(WITHIN.join(n[: at + 1]) for n in nested for at in range(len(n))))


class LabelledLink(Struct, frozen=True, gc=False):
    label: str
    url: str


class Slot(Struct, frozen=True, gc=False, array_like=True):
    """When and where a paper is presented. Times are ISO 8601, with the event's offset."""

    start: str
    end: str
    room: str = ""
    session: str = ""
    time_zone: str = ""
    """The event's, where its name is known."""
    order: int = 0
    """Its place in the list of its session, for papers that start together."""


class Field(NamedTuple):
    form: Form
    keys: str = ""
    """What tables and people's own lists call it, best first. Without any, it is read only
    from our own format and from a column that `[columns]` names. A key that adds only a
    word such as "full" or "paper" to one of these counts too."""
    many: bool = False
    derived: bool = False
    """No key of our own format."""
    merge: Merge = "first"
    """Fields that depend on one another, such as the links, are merged in `catalog.merging`."""
    rare: bool = False
    """The JSONL export has its key only where it has a value."""


_TITLE = Field(
    "text",
    "title, paper title, article title, document title, item title, title of paper, "
    "title of the paper, full title, submission title, paper name, name, paper, titles, "
    "work label, "
    "título, titulo, titre, titel, titolo, название, 标题, 题名, 题目, 论文题目, タイトル, 제목",
)
_AUTHORS = Field(
    "person",
    "author full names, authors, author, speakers/authors, author(s), author names, author list, "
    "authors list, all authors, paper authors, author string, speakers, creators, "
    "autores, autor, auteurs, auteur, autoren, autori, авторы, 作者, 著者, 저자",
    many=True,
)
_ABSTRACT = Field(
    "text",
    "abstract, abstract note, abstracts, abstract text, paper abstract, summary, description, "
    "resumen, resumo, résumé, zusammenfassung, kurzfassung, riassunto, аннотация, 摘要, 抄録, 概要",
)
_VENUE = Field(
    "label",
    "venue, publication title, source title, journal, journal/book, booktitle, conference name, "
    "conference, publication, journal title, journal name, proceedings, proc title, published in, "
    "publication venue, publication name, venue name, journal/conference, conference/journal, "
    "journal or conference, conf, container title, outlet, howpublished, "
    "revista, periódico, revue, zeitschrift, rivista, журнал, 期刊, 文献来源",
)
_URL = Field(
    "literal",
    "url, link, paper url, paper link, forum url, article url, article link, link to paper, "
    "publication url, publication link, publisher url, external url, external link, href",
)
_KEYWORDS = Field(
    "label",
    "keywords, author keywords, manual tags, automatic tags, tags, index keywords, keyword",
    many=True,
    merge="curated",
)


class Work(Struct, frozen=True, kw_only=True, gc=False, array_like=True):
    """What a source can say about a paper.

    Every link is http or https, but `pdf`, `image` and a labelled link may name a local file
    instead. A reader gives its path as written, and a `Paper` has its path in the site.

    Not `omit_defaults`: that goes by identity, so a copy in a worker would get another digest.
    A new field goes last: those above `bibtex_key` decide between records, and so decide ids.
    """

    title: Annotated[Text, _TITLE] = EMPTY
    authors: Annotated[tuple[Name, ...], _AUTHORS] = ()
    more_authors: Annotated[bool, Field("flag")] = False
    """The source cut the list short, with "and others" or "et al."."""
    author_note: Annotated[str, Field("label", "author_note, authors_note", rare=True)] = ""
    """What the marks on the authors' names mean."""
    editors: Annotated[tuple[Name, ...], Field("person", "editors, editor", many=True)] = ()
    abstract: Annotated[Text, _ABSTRACT] = EMPTY
    other_abstracts: Annotated[tuple[Text, ...], Field("text", many=True)] = ()
    summary: Annotated[Text, Field("text", "summary, tldr")] = EMPTY
    summary_by: Annotated[str, Field("literal", "summary_by")] = ""
    """`model` labels the summary as model-written."""
    notes: Annotated[str, Field("literal")] = ""
    """The curator's notes, in Markdown."""
    kind: Annotated[
        Kind, Field("literal", "kind, item type, document type, entry type", merge="version")
    ] = ""
    genre: Annotated[str, Field("label", "genre", merge="version", rare=True)] = ""
    """What sort of thesis or report it is, such as "Master's thesis"."""
    retraction: Annotated[Retraction, Field("literal", "retraction", rare=True)] = ""
    """Its publisher retracted it, or its authors withdrew it from arXiv."""
    year: Annotated[
        int | None,
        Field("number", "year, publication year, año, ano, année, jahr, anno, год, 年份, 年"),
    ] = None
    month: Annotated[int | None, Field("number", "month")] = None
    day: Annotated[int | None, Field("number", "day")] = None
    venue: Annotated[str, _VENUE] = ""
    volume: Annotated[str, Field("label", "volume, vol", merge="version")] = ""
    issue: Annotated[str, Field("label", "issue, number, num, no", merge="version")] = ""
    pages: Annotated[str, Field("label", "pages, page range, pagination", merge="version")] = ""
    publisher: Annotated[str, Field("label", "publisher", merge="version")] = ""
    doi: Annotated[str, Field("literal", "doi, item doi, doi link, doi url, paper doi")] = ""
    """Bare and lower-case. arXiv's own DOIs (10.48550) are stored as `arxiv` instead."""
    arxiv: Annotated[str, Field("literal", "arxiv, arxiv id, arxiv url, arxiv link")] = ""
    """Bare and without a version."""
    url: Annotated[str, _URL] = ""
    pdf: Annotated[str, Field("literal", "pdf, pdf url, pdf link")] = ""
    links: Annotated[
        tuple[str, ...],
        Field("literal", "links, additional links, other links, extra links, urls", many=True),
    ] = ()
    """Every address besides `url` and `pdf`, with a label or without."""
    labelled_links: Annotated[
        tuple[LabelledLink, ...], Field("link", "labelled_links", many=True)
    ] = ()
    image: Annotated[str, Field("literal")] = ""
    selected: Annotated[bool, Field("flag")] = False
    fields: Annotated[dict[str, tuple[str, ...]], Field("table")] = {}
    """The owner's own fields, by name; `Config.field` says how each is shown."""
    keywords: Annotated[tuple[str, ...], _KEYWORDS] = ()
    collections: Annotated[
        tuple[str, ...], Field("label", "collections, collection", many=True, merge="all")
    ] = ()
    pin_topics: Annotated[tuple[str, ...], Field("label", many=True, merge="all")] = ()
    """Topic names that the curator chose, the main one first."""
    source_topics: Annotated[tuple[TopicPath, ...], Field("path", many=True, rare=True)] = ()
    """Topics that the source defines by using them: a list's headings, or `topics_from`."""
    bibtex_key: Annotated[str, Field("literal", derived=True)] = ""
    """The key by which the owner's documents cite it."""
    bibtex_title: Annotated[str, Field("literal", derived=True)] = ""
    """The title in TeX as the owner's BibTeX has it, where braces protect some of its letters."""
    slots: Annotated[tuple[Slot, ...], Field("slot", many=True)] = ()
    """In the order of their sources, which gives each its lasting number."""


class Record(Work, frozen=True, kw_only=True):
    """One entry of one file."""

    source: Location = Location("")
    id: Annotated[str, Field("literal")] = ""
    """Set only in a curator's record."""
    former_ids: Annotated[tuple[str, ...], Field("literal", many=True)] = ()
    """Ids whose papers this record takes over; their URLs redirect here."""
    claims: Annotated[tuple[str, ...], Field("literal", many=True)] = ()
    hidden: Annotated[bool, Field("flag")] = False
    programme_only: Annotated[bool, Field("flag")] = False
    """It is no paper but a break or the like, and has no page."""
    attachments: Annotated[tuple[str, ...], Field("literal", many=True)] = ()
    """Paths of the owner's copies of the paper. No `Paper` has them, so that no output can."""
    checksum: Annotated[str, Field("literal")] = ""
    """Of the PDF that the record was read from, by which `add` knows the file again."""
    redirect_from: Annotated[tuple[str, ...], Field("literal", derived=True)] = ()
    """Its addresses in the site that this one replaces."""
    key: Annotated[str, Field("literal", derived=True)] = ""
    """What its source calls it: a BibTeX key, a table's id, or a page's file name or folder."""


FIELDS: dict[str, Field] = {
    name: hint.__metadata__[0]
    for name, hint in get_type_hints(Record, include_extras=True).items()
    if hasattr(hint, "__metadata__")
}

PARTS = {
    "date": Field(
        "literal",
        "date, publication date, published, published at, published on, release date, posted, "
        "fecha",
    ),
    "first_page": Field("literal", "page start, start page, first page, beginning page"),
    "last_page": Field("literal", "page end, end page, last page, ending page"),
    "article_number": Field("literal", "article number, art no"),
    "pmid": Field("literal", "pmid, pubmed"),
    "joins": Field("literal", many=True),
    "citation": Field(
        "literal",
        "bibtex raw, bibtex entry, bibtex, bib, citation, reference, full citation, full ref, "
        "ref, apa, details",
    ),
    "private_notes": Field("literal", many=True),
}
"""What a source may state, but a record keeps as part of its date, pages, links or notes."""
