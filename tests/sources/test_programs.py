"""What each known program's export says of a paper, beyond its title and authors."""

import json

import pytest

from papershelf.sources import read_bytes

VIRTUAL = {
    "id": 1,
    "name": "T",
    "authors": [{"fullname": "Ada Olm", "url": "http://icml.cc/api/miniconf/users/1"}],
    "virtualsite_url": "/virtual/2024/poster/1",
    "paper_url": None,
}
CROSSREF = {"DOI": "10.1000/a", "title": ["T"], "type": "journal-article"}
ORCID_IDS = [
    {"external-id-type": "doi", "external-id-value": doi, "external-id-relationship": relation}
    for doi, relation in (("10.1000/book", "part-of"), ("10.1000/a", "self"))
]


def pdf_link(use):
    link = {"URL": "https://example.org/a", "content-type": "application/pdf"}
    return CROSSREF | {"link": [link | {"intended-application": use}]}


CASES = {
    "virtual.json": (
        VIRTUAL,
        {"venue": "ICML", "year": 2024, "url": "https://icml.cc/virtual/2024/poster/1", "id": ""},
    ),
    "download.csv": (
        "type,name,virtualsite_url,speakers/authors\nOral,T,https://neurips.cc/virtual/2023/oral/1,",
        {"venue": "NeurIPS", "year": 2023, "fields": {"decision": ("Oral",)}},
    ),
    "copilot.json": (
        {"id": "a", "title": "T", "author": "A B", "site": "", "track": "", "pdf": "/pdf/a.pdf"},
        {"pdf": "https://openreview.net/pdf/a.pdf", "id": ""},
    ),
    "own.json": ({"id": "a", "title": "T", "author": "A B", "track": "main"}, {"id": "a"}),
    "ebsco.csv": (
        "longDBName,title,publicationDate,source,pageStart,pageEnd,plink\n"
        "X,T,20210301,Ponds,3,9,https://example.org/1",
        {"venue": "Ponds", "year": 2021, "pages": "3-9", "url": "https://example.org/1"},
    ),
    "cochrane.csv": ("CENTRAL ID,Title,Source,Year\nCN-1,T,Ponds,2021", {"venue": "Ponds"}),
    "perish.csv": (
        "Cites,Title,Source,ArticleURL,GSRank,Type\n3,T,Ponds,https://example.org/1,1,Book",
        {"venue": "Ponds", "url": "https://example.org/1", "kind": "book"},
    ),
    "scopus.csv": ("Title,Source title,Art. No.\nT,Ponds,e12", {"pages": "e12"}),
    "numbered.csv": ("Number,Title\n7,T", {"issue": ""}),
    "scholar.csv": ("Title,Volume,Number\nT,3,7", {"issue": "7"}),
    "two-links.csv": (
        "Title,URL,Link\nT,https://example.org/1,https://example.org/2",
        {"links": ("https://example.org/2",)},
    ),
    "names.yml": ("title: T\nproject: node.js\ngroup: [a]", {"labelled_links": ()}),
    "by-year.yml": ("2021:\n- title: T\n", {"year": 2021}),
    "sections.yml": ("- title: Old\n  papers:\n  - {title: T, page: 3-9}", {"pages": "3-9"}),
    "styled.yml": (
        "main:\n- title: T\n  conference: <b>PC 2023.</b>",
        {"venue": "PC 2023", "year": 2023},
    ),
    "strong.yml": ("- title: T\n  venue: <strong>PC</strong>", {"venue": "PC"}),
    "beside.yml": ("papers: []\ntopics: [{title: X}]\npreprints: [{title: T, authors: A}]", {}),
    "display.yml": (
        "- title: T\n  link: {url: 'https://example.org/1', display: 'Pond Letters 4, 12 (2021)'}",
        {"venue": "Pond Letters", "year": 2021},
    ),
    "master.bib": (
        "@mastersthesis{k, title={T}, school={Fen University}}",
        {"kind": "thesis", "genre": "Master's thesis", "venue": "Fen University"},
    ),
    "biblatex.bib": ("@thesis{k, title={T}, type={phdthesis}}", {"genre": "PhD thesis"}),
    "report.bib": ("@techreport{k, title={T}, type={White paper}}", {"genre": "White paper"}),
    "scopus.bib": ("@article{k, title={T}, type={Review}}", {"genre": ""}),
    "thesis.json": (
        {"type": "thesis", "title": "T", "publisher": "Fen University", "genre": "MSc thesis"},
        {"venue": "Fen University", "publisher": "", "genre": "MSc thesis"},
    ),
    "pages.nbib": ("PMID- 1\nTI  - T\nPG  - 1234-9\n", {"pages": "1234-1239"}),
    "orcid.json": (
        {"title": {"title": {"value": "T"}}, "external-ids": {"external-id": ORCID_IDS}},
        {"doi": "10.1000/a"},
    ),
    "snapshot.json": (
        {"title": "T", "journal-ref": "Ponds 4", "comments": "This paper has been withdrawn"},
        {"retraction": "withdrawn", "fields": {"journal_reference": ("Ponds 4",)}},
    ),
    "number.json": (CROSSREF | {"article-number": "e12"}, {"pages": "e12"}),
    "mining.json": (pdf_link("text-mining"), {"pdf": ""}),
    "reading.json": (pdf_link("unspecified"), {"pdf": "https://example.org/a"}),
    "chapter.json": (
        CROSSREF | {"type": "book-chapter", "container-title": ["Fens", "Lecture Notes in Mud"]},
        {"venue": "Fens"},
    ),
    "retracted.json": (
        CROSSREF | {"updated-by": [{"type": "correction"}, {"type": "retraction"}]},
        {"retraction": "retracted"},
    ),
    "notice.json": (CROSSREF | {"update-to": [{"type": "retraction"}]}, {"retraction": ""}),
    "openalex.json": (
        {"id": "https://openalex.org/W1", "title": "T", "is_retracted": True},
        {"retraction": "retracted"},
    ),
}


def only(name, content):
    text = content if isinstance(content, str) else json.dumps(content)
    reading = read_bytes(name, text.encode())
    assert not [problem for problem in reading.problems if problem.severity == "warning"]
    (record,) = reading.records
    return record


@pytest.mark.parametrize("name", CASES)
def test_an_export_keeps_its_facts(name):
    content, expected = CASES[name]
    record = only(name, content)
    assert record.title.plain == "T"
    assert {key: getattr(record, key) for key in expected} == expected


def test_crossrefs_escaped_tags_are_tags():
    abstract = "<jats:p>&lt;p&gt;If a &lt; b, &lt;i&gt;frogs&lt;/i&gt; sing.&lt;/p&gt;</jats:p>"
    assert (
        only("a.json", CROSSREF | {"abstract": abstract}).abstract.plain == "If a < b, frogs sing."
    )


def test_papercopilot_names_the_conference_in_the_file(read_catalog):
    papers = [{"title": "T", "author": "A B", "site": "", "status": s} for s in ("Oral", "Reject")]
    config = "[[sources]]\npath = 'content'\nexclude = { status = [] }"
    reading = read_catalog(config, {"content/nips2021.json": papers})
    assert [(one.venue, one.year) for one in reading.records] == [("NeurIPS", 2021), ("", 2021)]
    assert "NeurIPS 2021" in reading.problems[0].cause


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", "Title,Authors,Editors\nT,Ada Olm et al.,Ben Birch"),
        ("a.bib", "@book{k, title={T}, author={Ada Olm and others}, editor={Ben Birch}}"),
        ("a.yaml", "title: T\nauthors: [Ada Olm, et al.]\neditor: Ben Birch"),
        (
            "a.json",
            CROSSREF
            | {"author": [{"family": "Olm"}, {"literal": "others"}], "editor": ["B Birch"]},
        ),
    ],
)
def test_editors_and_others(name, content):
    record = only(name, content)
    people = [[name.family for name in names] for names in (record.authors, record.editors)]
    assert (people, record.more_authors) == ([["Olm"], ["Birch"]], True)
