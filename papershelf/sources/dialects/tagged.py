"""RIS, MEDLINE, RefWorks, and EndNote's and Web of Science's text."""

import re
from typing import Any

from papershelf.sources.dialects import Dialect, Made, Place, arxiv_in, each, every
from papershelf.sources.dialects.zotero import documents
from papershelf.sources.entry import EXPORTED_ID, Object
from papershelf.sources.kinds import kind_named
from papershelf.sources.recognise.identifiers import find_doi
from papershelf.sources.syntax.tagged import Tagging
from papershelf.sources.values import labelled, listed, string, strings
from papershelf.text import Name
from papershelf.text.names import parse_indexed_name, parse_name

_PUBLISHER = re.compile(r"(?i)IEEE( Comp\w* Soc\w*)?|ACM|Assoc Comp Machinery|ASME|AAAI|IOP|SPIE")
_SUBHEADINGS = re.compile(r" \[\*?[a-z][^\]]*\]$")


def index_terms(place: str) -> Made:
    """Keywords, without the stars and subheadings that Embase and MEDLINE give them."""

    def terms(value: Any) -> list[str]:
        written = strings(value)
        keywords = (
            re.split(r"; |;(?<!&amp;)(?=[^\W\d]{2})", written[0]) if len(written) == 1 else written
        )
        return [_SUBHEADINGS.sub("", keyword).lstrip("*") for keyword in keywords]

    return Made(terms, place)


def first_doi(place: str) -> Made:
    return Made(lambda held: next(filter(None, map(find_doi, strings(held))), held), place)


def by_publication_types(place: str) -> dict[str, Place]:
    return {
        "kind": Made(lambda types: "Preprint" in strings(types) and "preprint", place),
        "retraction": Made(lambda types: "Retracted Publication" in str(types), place),
    }


def by_role(kind: str, authors: str, editors: str) -> dict[str, Place]:
    """An edited book has its editors where another has its authors."""

    def people(kind: Any, authors: Any, editors: Any) -> tuple[Any, Any]:
        is_edited = string(kind) in ("EDBOOK", "Edited Book", "Book, Edited", "Editorship")
        return (None, authors) if is_edited and not editors else (authors, editors)

    return {
        "authors": Made(lambda *held: people(*held)[0], f"?{kind}", authors, f"?{editors}"),
        "editors": Made(lambda *held: people(*held)[1], f"?{kind}", f"?{authors}", editors),
    }


def _ris(record: Object) -> Object:
    """Every database and reference manager means something else by a few tags."""
    kind = kind_named(string(record.get("TY")))
    # In an article, Ovid lists the authors that it cites as A2. In a book, they edit its series.
    editors = "A3" if kind == "book" else "A2" if kind in ("chapter", "conference") else "ED"
    for key, tags in (("#authors", ("AU", "A1")), ("#editors", ("ED", editors))):
        record[key] = [value for tag, value in record["#lines"] if tag in tags]
    if string(record.get("AN")).startswith("WOS:"):
        # Web of Science lists the publisher of proceedings as an author, and dates early access.
        record["#authors"] = [one for one in record["#authors"] if not _PUBLISHER.fullmatch(one)]
        record["#early"] = record.get("C6")
    # Elsewhere, C3 holds accession numbers or addresses.
    record["#proceedings"] = kind == "conference" and record.get("C3")
    record["#book"] = kind == "book" and record.get("BT")
    # Our own export keeps what RIS has no tag for in C8, as `key: value`.
    ours: Object = {}
    for key, _, value in (note.partition(": ") for note in record.get("C8", ())):
        ours.setdefault(key, []).append(value)
    fields = {key[6:]: values for key, values in ours.items() if key.startswith("field ")}
    return record | {"#ours": ours | {"fields": fields}}


def _misplaced_doi(links: Any, genre: Any) -> list[str]:
    """EBSCO has it in L3, and others in M3."""
    bare = (link for link in strings(links) if link.startswith("10."))
    return [*bare, *filter(find_doi, strings(genre))]


RIS_TAGS = Tagging(
    r" {0,4}([A-Z][A-Z0-9])[ \t\xa0]{1,3}[-–](?:\s+(.*)|$)",
    "TY  - ",
    titles=("TI", "T1"),
    openers=("TY", "TI"),
    lists=("KW", "UR"),
)
RIS = Dialect(
    "RIS",
    fields=by_role("TY", "#authors AU A1", "#editors ED")
    | {
        "title": "TI T1 CT #book",
        "abstract": "AB N2",
        "kind": "TY",
        "genre": "M3 M9",
        "date": "DA Y1 #early",
        "year": "PY Y1",
        "venue": "JF T2 JO BT JA J2 #proceedings",
        "volume": "VL",
        "issue": "IS",
        "first_page": "SP",
        "last_page": "EP",
        "article_number": "C7",
        "publisher": "#ours.publisher",
        "doi": first_doi("DO DI"),
        "arxiv": arxiv_in("AN", "?UR"),
        "url": "UR",
        "pdf": "L1",
        "links": every("L2", "L3"),
        "attachments": Made(documents, "L1", "L4"),
        # Zotero's are HTML. Databases put dates of export and counts of citations here.
        "private_notes": Made(lambda notes: [one for one in notes if one.startswith("<")], "N1"),
        "keywords": index_terms("KW"),
        "id": f"#ours.{EXPORTED_ID}",
        "labelled_links": Made(lambda links: labelled("; ".join(links or ())), "#ours.link"),
        "collections": "#ours.collection",
        **{key: f"#ours.{key}" for key in ("more_authors", "selected", "retraction", "fields")},
    },
    otherwise={
        "doi": Made(_misplaced_doi, "?L3 L2", "?M3"),
    },
    markup="html",
    prepare=each(_ris),
    issuer="PB PU",
)


def _medline_authors(lines: list[tuple[str, str]], full: Any, *_: Any) -> list[Name]:
    person, parse = ("FAU", parse_name) if full else ("AU", parse_indexed_name)
    named = ((tag, written) for tag, written in lines if tag in (person, "CN"))
    return [Name("", written) if tag == "CN" else parse(written) for tag, written in named]


MEDLINE_TAGS = Tagging(
    r"(?=.{2,4}[-–])([A-Z][A-Z0-9]{1,3})\s*[-–](?:\s+(.*)|$)",
    "PMID- ",
    titles=("TI",),
    openers=("PMID", "TI", "OWN"),
)
MEDLINE = Dialect(
    "MEDLINE",
    fields=by_publication_types("PT")
    | {
        "title": "TI BTI TT",
        "authors": Made(_medline_authors, "#lines", "FAU", "AU", "CN"),
        "editors": "FED ED",
        "abstract": "AB OAB",
        "date": "DP",
        "venue": "JT TA BTI",
        "volume": "VI",
        "issue": "IP",
        "pages": "PG",
        "publisher": "PB",
        "doi": Made(
            lambda *ids: [find_doi(one) for one in strings(ids) if one.endswith("[doi]")],
            "LID",
            "AID",
        ),
        "pmid": "PMID",
        "keywords": index_terms("OT"),
    },
    otherwise={
        "kind": Made(lambda book, _: "chapter" if book else "article", "?BTI", "#lines"),
        "keywords": Made(
            lambda terms: [t.partition("/")[0].lstrip("*") for t in terms if "*" in t], "MH"
        ),
    },
    markup="html",
)

ENDNOTE_TAGS = Tagging(
    r" {0,4}(%\S)(?:\s+(.*)|$)",
    "%0 ",
    titles=(),  # Some libraries put it before the kind.
    openers=("%0", "%T", "%A"),
    lists=("%K", "%U", "%A", "%E"),
)
ENDNOTE = Dialect(
    "EndNote's tagged text",
    fields=by_role("%0", "%A", "%E")
    | {
        "title": "%T",
        "abstract": "%X",
        "kind": "%0",
        "genre": "%9",
        "date": "%8",
        "year": "%D",
        "venue": "%J %B",
        "volume": "%V",
        "issue": "%N",
        "pages": "%P",
        "doi": first_doi("%R"),
        "url": "%U",
        "keywords": index_terms("%K"),
    },
    markup="html",
    issuer="%I",
)

REFWORKS_TAGS = Tagging(
    r"([A-Z][A-Z0-9])(?:\s(.*)|$)", "RT ", titles=("T1",), lists=("K1", "LK", "UL")
)
REFWORKS = Dialect(
    "RefWorks' tagged text",
    fields=by_role("RT", "A1", "A2")
    | {
        "title": "T1",
        "abstract": "AB",
        "kind": "RT",
        "date": "FD",
        "year": "YR",
        "venue": "JF T2 JO",
        "volume": "VO",
        "issue": "IS",
        "first_page": "SP",
        "last_page": "OP",
        "doi": first_doi("DO"),
        "url": "LK UL",
        "keywords": index_terms("K1"),
    },
    markup="html",
    issuer="PB",
)


def _web_of_science_kind(types: Any, source: Any) -> str:
    named = string(types).split("; ")
    by_source = {"J": "article", "C": "conference", "B": "book"}.get(string(source) or "J", "")
    return "chapter" if "Book Chapter" in named else next(filter(kind_named, named), by_source)


def _web_of_science_authors(people: Any, groups: Any) -> list[str | Name]:
    named: list[str | Name] = [name for name in listed(people) if name != "[Anonymous]"]
    return named + [Name("", group) for group in listed(groups)]


WEB_OF_SCIENCE_TAGS = Tagging(
    r"(?!FN\s|VR\s)([A-Z][A-Z0-9])(?:\s(.*)|$)",
    "PT ",
    titles=("TI",),
    lists=("AU", "AF", "BE", "CA"),
)
WEB_OF_SCIENCE = Dialect(
    "Web of Science",
    fields=by_publication_types("DT")
    | {
        "title": "TI",
        "authors": Made(_web_of_science_authors, "AF AU", "CA"),
        "editors": "BE",
        "abstract": "AB",
        "date": "PD EA",
        "year": "PY EY",
        "venue": "SO CT",
        "volume": "VL",
        "issue": "IS",
        "first_page": "BP",
        "last_page": "EP",
        "article_number": Made(lambda number: string(number).removeprefix("UNSP "), "AR"),
        "publisher": "PU",
        "doi": first_doi("DI"),
        "pmid": "PM",
        "keywords": index_terms("DE ID"),
    },
    otherwise={"kind": Made(_web_of_science_kind, "DT", "PT")},
    markup="html",
)
