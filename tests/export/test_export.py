import csv
import io
import json

import pybtex.database
import pytest
import rispy
from hypothesis import example, given
from hypothesis import strategies as st

from papershelf.core.model import Catalog, Paper, Work
from papershelf.export import FORMATS
from papershelf.export.bibtex import bibtex_entry
from papershelf.export.jsonl import record_line
from papershelf.export.spelling import cited_url
from papershelf.sources import read_bytes

SUFFIXES = {"jsonl": "jsonl", "bibtex": "bib", "ris": "ris", "csl": "json", "csv": "csv"}
KEPT = "kind year month venue volume issue pages publisher doi arxiv url pdf links authors"
KEPT = [*KEPT.split(), "keywords", "collections"]
KEPT += ["editors", "more_authors", "genre", "retraction", "selected", "labelled_links", "fields"]

PAPERS = [
    {
        "title": "=SUM(A1) & GPUs: 95% of {braces} in $O(n^{2})$ <b>time</b>",
        "authors": [
            {"given": "Ana María", "family": "Ruiz de Luna"},
            {"given": "Piet", "family": "van Dam", "suffix": "Jr."},
            {"family": "Barnes and Noble, Limited"},
            {"family": "Open Source Friends"},
        ],
        "abstract": '-1 is "small", and $a<b$ -- see https://example.org/a_b. ER  - is no end.',
        "kind": "conference",
        "date": "2021-07-04",
        "venue": "@Examples & Co",
        "pages": "1-10",
        "doi": "10.1000/a_b",
        "arxiv": "2101.00010",
        "url": "https://example.org/a?b=1&c=%20#d",
        "pdf": "https://example.org/~a.pdf",
        "links": ["https://example.org/code"],
        "keywords": ["nets, sparse", "+plus"],
        "collections": ["Monday, early"],
        "more_authors": True,
        "editors": ["Cy Cedar", "Di Dunn"],
        "retraction": "retracted",
        "selected": True,
        "labelled_links": [{"label": "Talk & demo", "url": "https://example.org/talk?a=1;b"}],
        "fields": {"session": ["3", "Hall A; late"], "room": ["North, 2"], "award": ["Best paper"]},
    },
    {"title": "Mud", "kind": "thesis", "genre": "Master's thesis", "venue": "Fen University"},
    {"title": "Reeds", "kind": "thesis", "venue": "Fen University", "publisher": "Fen Press"},
    {"title": "Newts", "kind": "report", "genre": "Memo", "issue": "42", "publisher": "Fen Press"},
    {"abstract": "We propose Untitled Nets (UN), a method that no one has named. It works."},
    {"id": "one", "title": "Editorial", "authors": [{"given": "Ana Maria", "family": "Ruiz Luna"}]},
    {"id": "two", "title": "Editorial", "authors": [{"given": "Ana Maria", "family": "Ruiz Luna"}]},
]


def exported(project, format):
    project.write("papershelf.toml", '[fields.session]\nfrom = "Session ID"\n[fields.room]\n')
    project.write_papers(PAPERS)
    return project.run("export", "--format", format).stdout


def facts(papers):
    keys = (*KEPT, "title", "title_derived", "abstract")
    return sorted(
        f"{paper['title']} {key}: {json.dumps(paper.get(key), sort_keys=True)}"
        for paper in papers
        for key in keys
    )


@pytest.mark.parametrize("format", FORMATS)
def test_an_export_reads_back_as_the_same_papers(project, format):
    text, papers = exported(project, format), project.export()
    (project.root / "content/papers.jsonl").unlink()
    project.write(f"content/again.{SUFFIXES[format]}", text)
    assert len(papers) == len(PAPERS)
    assert facts(project.export()) == facts(papers)


@pytest.mark.parametrize("format", ["bibtex", "ris", "csl", "csv"])
def test_a_derived_title_is_not_exported_as_a_title(project, format):
    records = read_bytes("again", exported(project, format).encode()).records
    assert [r.title.plain for r in records if r.abstract.plain.startswith("We propose")] == [""]


def test_pybtex_accepts_the_bibtex(project):
    entries = pybtex.database.parse_string(exported(project, "bibtex"), "bibtex").entries
    (first,) = (entry for entry in entries.values() if entry.type == "inproceedings")
    assert len(entries) == len(PAPERS)
    assert [person.lineage_names for person in first.persons["author"]] == [[], ["Jr."], [], [], []]
    assert first.fields["booktitle"] == r"@Examples \& Co"


def test_rispy_accepts_the_ris(project):
    entries = rispy.loads(exported(project, "ris"))
    (first,) = (entry for entry in entries if "doi" in entry)
    assert len(entries) == len(PAPERS)
    assert (first["authors"][1], first["year"]) == ("van Dam, Piet, Jr.", "2021")


def test_every_csl_item_has_an_id_and_a_type(project):
    items = json.loads(exported(project, "csl"))
    assert len({item["id"] for item in items}) == len(PAPERS)
    assert {item["type"] for item in items} == {"article", "paper-conference", "thesis", "report"}


def test_no_csv_cell_is_a_formula(project):
    rows = list(csv.reader(io.StringIO(exported(project, "csv")), strict=True))
    assert [len(row) for row in rows] == [len(rows[0])] * (len(PAPERS) + 1)
    assert not [cell for row in rows for cell in row if cell.startswith(tuple("=+-@\t\r"))]
    assert any(cell.startswith("'=SUM") for row in rows for cell in row)


def test_what_is_unknown_is_null_or_empty(project):
    project.write_papers([{"id": "nets", "title": "Nets"}])
    (paper,) = project.export()
    assert (paper["path"], paper["title_derived"]) == ("papers/nets/", False)
    for key in ("abstract", "summary", "notes", "year", "venue", "doi", "arxiv", "url", "pdf"):
        assert paper[key] is None
    for key in ("authors", "other_abstracts", "keywords", "collections", "related"):
        assert paper[key] == []
    added = ("editors", "labelled_links", "fields", "more_authors", "selected", "image")
    assert [paper[key] for key in added] == [[], [], {}, False, False, None]


def catalog(records):
    papers = (
        Paper(id=f"p{n}", **{key: getattr(record, key) for key in Work.__struct_fields__})
        for n, record in enumerate(records)
    )
    return Catalog(tuple(papers), (), {}, {})


def read_own(papers):
    return read_bytes("a.json", json.dumps(papers).encode()).records


def test_a_page_offers_the_citation_alone():
    paper = {"title": "GPUs in Paris", "authors": ["Bo Li"], "abstract": "Words.", "year": 2020}
    assert bibtex_entry(catalog(read_own([paper])).papers[0]) == (
        "@misc{p0,\n  title = {{GPUs} in Paris},\n  author = {Li, Bo},\n  year = {2020},\n}"
    )


def test_a_fetched_record_is_written_without_an_id():
    (record,) = read_own([{"id": "nets", "title": "Nets", "date": "2020-02"}])
    assert json.loads(record_line(record)) == {"title": "Nets", "year": 2020, "date": "2020-02"}


SIGNS = [*"{}$%&#_~^\\*`\"'<>=+-@,;|:", "--", "$x^2$", "<i>", "&amp;", "\\emph{a}", "\n", " and "]
TEXTS = st.lists(st.sampled_from([*SIGNS, " ", "net", "GPU", "é", "β", "网"]), max_size=8).map(
    "".join
)
WORDS = st.sampled_from(
    ["Ann", "Li", "van", "de", "O'Neil", "Müller", "J.", "Jean-Luc", "张", "and"]
)
NAME_PARTS = (
    st.lists(WORDS, min_size=1, max_size=3)
    .map(" ".join)
    .filter(lambda s: s.split()[0] != "and" != s.split()[-1])
)
LINKS = st.text("a_~%&#=?/;,", max_size=6).map("https://example.org/{}a".format)
RECORDS = st.fixed_dictionaries(
    {"title": TEXTS.map("{}T".format)},
    optional={
        "authors": st.lists(
            st.fixed_dictionaries({"family": NAME_PARTS}, optional={"given": NAME_PARTS}),
            max_size=3,
        ),
        "abstract": TEXTS,
        "venue": TEXTS,
        "publisher": TEXTS,
        "kind": st.sampled_from(
            ["article", "conference", "book", "chapter", "thesis", "report", "preprint"]
        ),
        "date": st.sampled_from(["1905", "2021-07", "2021-12-31"]),
        "pages": st.sampled_from(["7", "1-10", "e12"]),
        "doi": st.text("a1_()<>;:#", max_size=5).map("10.1000/{}x".format),
        "arxiv": st.sampled_from(["2101.00010", "hep-th/9901001"]),
        "url": LINKS,
        "pdf": LINKS,
        "links": st.lists(LINKS, max_size=2),
        "keywords": st.lists(TEXTS, max_size=3),
        "collections": st.lists(TEXTS, max_size=2),
    },
)


@pytest.mark.parametrize("format", FORMATS)
@example(papers=[{"title": "T", "keywords": [one]} for one in ("_", "* {", "a;net")])
@given(papers=st.lists(RECORDS, min_size=1, max_size=3))
def test_any_papers_survive_a_round_trip(format, papers):
    def said(record):
        kept = {key: getattr(record, key) for key in KEPT}
        kept["url"] = cited_url(record)
        if record.kind == "article" and record.arxiv and not record.venue:
            kept["kind"] = "preprint"  # INSPIRE writes its preprints as such articles.
        return kept | {"title": record.title.plain, "abstract": record.abstract.plain}

    records = read_own(papers)
    text = "".join(FORMATS[format](catalog(records)))
    again = read_bytes(f"again.{SUFFIXES[format]}", text.encode())
    assert again.problems == ()
    assert [said(record) for record in again.records] == [said(record) for record in records]
