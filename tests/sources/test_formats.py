"""One paper, as each format writes it."""

import gzip
import json
import lzma

import pytest
from hypothesis import given
from hypothesis import strategies as st

from papershelf.core.problems import BuildError
from papershelf.sources import read_bytes

TITLE, ABSTRACT = "Sparse nets", "We prune nets."
NAMES = ["Piet van Dam", "Bo Li"]
PEOPLE = [{"given": "Piet", "family": "van Dam"}, {"given": "Bo", "family": "Li"}]
NAMED = [{"name": name} for name in NAMES]
NOTE = {"title": TITLE, "abstract": ABSTRACT, "authors": NAMES, "authorids": ["a@example.org"]}
JULY_2021 = 1625400000000

OBJECTS = {
    "own": [{"title": TITLE, "abstract": ABSTRACT, "authors": NAMES, "year": 2021}],
    "csl": [
        {
            "id": "dam21",
            "title": TITLE,
            "abstract": ABSTRACT,
            "author": [PEOPLE[0] | {"family": "Dam", "non-dropping-particle": "van"}, PEOPLE[1]],
            "issued": {"raw": "July 2021"},
            "note": "private",
        }
    ],
    "crossref": {
        "status": "ok",
        "message": {
            "DOI": "10.1000/nets",
            "title": [TITLE],
            "abstract": f"<jats:title>Abstract</jats:title><jats:p>{ABSTRACT}</jats:p>",
            "author": PEOPLE,
            "issued": {"date-parts": [[None]]},
            "published": {"date-parts": [[2021, 7]]},
        },
    },
    "snapshot": {
        "id": "2107.00010",
        "title": TITLE,
        "abstract": ABSTRACT,
        "authors_parsed": [["van Dam", "Piet", ""], ["Li", "Bo", "", "An institute"]],
        "versions": [{"created": "Sun, 4 Jul 2021 19:18:42 GMT"}, {"created": "1 Jan 2023"}],
    },
    "openreview-1": {"notes": [{"id": "abc", "cdate": JULY_2021, "content": NOTE}]},
    "openreview-2": {
        "abc": {"id": "abc", "pdate": JULY_2021, "content": {k: {"value": NOTE[k]} for k in NOTE}}
    },
    "hugging-face": [
        {
            "title": TITLE,
            "paper": {
                "id": "2107.00010",
                "summary": ABSTRACT,
                "authors": NAMED,
                "publishedAt": "2021-07-04T00:00:00.000Z",
            },
        }
    ],
    "openalex": {
        "meta": {"count": 1},
        "results": [
            {
                "id": "https://openalex.org/W1",
                "display_name": TITLE,
                "abstract_inverted_index": {"nets.": [10], "We": [0], "prune": [2]},
                "authorships": [{"author": {"display_name": name}} for name in NAMES],
                "publication_year": 2021,
                "primary_location": None,
            }
        ],
    },
    "semantic-scholar": [
        None,
        {"paperId": "c3", "title": TITLE, "abstract": ABSTRACT, "authors": NAMED, "year": 2021},
    ],
    "conference": {
        "results": [
            {
                "id": 17,
                "name": TITLE,
                "abstract": ABSTRACT,
                "authors": [{"fullname": name} for name in NAMES],
                "year": 2021,
            }
        ]
    },
}
SAMPLES = {f"{name}.json": json.dumps(value, indent=1) for name, value in OBJECTS.items()} | {
    "a.bib": f"@string{{y = 2021}}\n@article{{k,\n title = {{{TITLE}}}, year = y,\n"
    f' author = "Piet van Dam and Li, Bo",\n abstract = {{{ABSTRACT}}}\n}}\n',
    "a.ris": f"Provider: A library\n\nTY  - JOUR\nID  - k\nT1  - Sparse\nnets\nAB  - {ABSTRACT}\n"
    "AU  - van Dam, Piet\nAU  - Li, Bo\nPY  - 2021///\nDA  - Jul\nN1  - private\nER  -\n",
    "a.nbib": f"PMID- 1\nTI  - Sparse \n      nets\nAB  - {ABSTRACT}\nDP  - 2021 Jul\n"
    "FAU - van Dam, Piet\nAU  - van Dam P\nAD  - a@example.org\nFAU - Li, Bo\nAU  - Li B\n",
    "a.csv": f'title,authors,abstract,year\n{TITLE},"Piet van Dam|Bo Li",{ABSTRACT},2021\n',
    "a.yaml": f"- title: {TITLE}\n  abstract: &a {ABSTRACT}\n  summary: *a\n  authors: {NAMES}\n"
    "  <<: {year: 2021}\n",
    "a.xml": '<?xml version="1.0"?>\n<feed xmlns="http://www.w3.org/2005/Atom"><title>Query</title>'
    f"<entry><id>http://arxiv.org/abs/2107.00010v2</id><title>Sparse\n  nets</title>"
    f"<summary>{ABSTRACT}</summary><published>2021-07-04T10:00:00Z</published>"
    f"{''.join(f'<author><name>{name}</name></author>' for name in NAMES)}</entry></feed>",
    "hugo.md": f"---\ntitle: {TITLE}\nauthors: {NAMES}\nabstract: {ABSTRACT}\ndate: 2021-07-04\n"
    "publication_types: ['2']\nurl_pdf: /home/bo/private.pdf\n---\nprivate\n",
    "academicpages.md": f"---\ntitle: {TITLE}\ncollection: publications\nabstract: {ABSTRACT}\n"
    "date: 2021-07-04\ncitation: ' Piet van Dam,  Bo Li, &quot;Sparse nets.&quot;'\n---\nprivate",
    "pmlr.md": f"---\ntitle: {TITLE}\nid: dam21a\nmonth: 0\nauthor: {PEOPLE}\n"
    f"abstract: {ABSTRACT}\nissued:\n  date-parts: [2021, 7, 4]\n---\n",
}


@pytest.mark.parametrize("name", SAMPLES)
@pytest.mark.parametrize(
    ("rename", "pack"),
    [("{}", bytes), ("{}.txt", bytes), ("{}.gz", gzip.compress), ("download", lzma.compress)],
)
def test_each_format_is_told_by_its_content(read, name, rename, pack):
    (record,) = read(rename.format(name), pack(SAMPLES[name].encode())).records
    assert (record.title.plain, record.abstract.plain, record.year) == (TITLE, ABSTRACT, 2021)
    assert [{"given": n.given, "family": n.family} for n in record.authors] == PEOPLE
    assert (record.id, record.collections) == ("", ())
    assert "private" not in repr(record)
    assert "@" not in repr(record)


def test_ris_records_that_lack_their_end_are_all_read(read):
    text = "TY  - JOUR\nTI  - One\nTY  - JOUR\nTI  - Two\nKW  - a\nb\nER  -\nTI  - Three\n"
    records = read("a.ris", text).records
    assert [(r.title.plain, r.source.line) for r in records] == [
        ("One", 1),
        ("Two", 3),
        ("Three", 8),
    ]
    assert records[1].keywords == ("a", "b")


def test_old_medline_has_only_abbreviated_names(read):
    (record,) = read(
        "a.txt", "PMID- 1\nTI  - Nets\nAU  - van Dam PA Jr\nCN  - The Net Set\n"
    ).records
    assert [str(name) for name in record.authors] == ["PA van Dam Jr", "The Net Set"]


def test_reviews_and_drafts_are_skipped_aloud(read):
    review = {"id": "b", "replyto": "a", "content": {"title": "Review", "rating": "3"}}
    draft = {"title": "Soon", "publication_types": ["2"], "draft": True}
    reading = read("a.json", json.dumps([review, draft]), warnings=1)
    assert (reading.records, reading.skipped, reading.excluded) == ((), 1, 1)


def read_or_refuse(name, content):
    """Any other exception fails the test."""
    try:
        reading = read_bytes(name, content)
    except BuildError as refusal:
        problems = refusal.problems
    else:
        problems = reading.problems
        assert all(record.title or record.abstract or record.id for record in reading.records)
        assert len(problems) >= reading.skipped
        repr(reading).encode()
    assert all(problem.where.file == name and problem.where.line > 0 for problem in problems)


SPLICES = st.binary(max_size=4) | st.text("{}[]()\"'\\@#%&*:;,=<>-|\n\t 019", max_size=6).map(
    str.encode
)


@pytest.mark.parametrize("name", [*SAMPLES, "a.txt"])
@given(edits=st.lists(st.tuples(st.integers(0, 400), st.integers(0, 30), SPLICES), max_size=4))
def test_no_damaged_file_gives_a_traceback(name, edits):
    content = SAMPLES.get(name, f"# List\n\n1. {TITLE}\n{ABSTRACT}\n\n- {ABSTRACT}").encode()
    for start, length, splice in edits:
        start %= len(content) + 1
        content = content[:start] + splice + content[start + length :]
    read_or_refuse(name, content)


VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters(), max_size=9),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=2)
    ),
    max_leaves=4,
)


@pytest.mark.parametrize("name", OBJECTS)
@given(data=st.data())
def test_no_value_of_the_wrong_type_gives_a_traceback(name, data):
    parent = value = json.loads(json.dumps(OBJECTS[name]))
    while True:
        key = data.draw(
            st.sampled_from([*parent] if isinstance(parent, dict) else range(len(parent)))
        )
        if not isinstance(parent[key], dict | list) or data.draw(st.integers(0, 3)) == 3:
            break
        parent = parent[key]
    parent[key] = data.draw(VALUES)
    read_or_refuse("a.json", json.dumps(value).encode())


@pytest.mark.parametrize(
    ("name", "pasted"),
    [
        ("a.json", '// From a chat\n[{"title": "Nets // and, ]", "authors": ["Bo Li",],},]'),
        ("a.csv", '```csv\ntitle,authors\n"Nets // and, ]",Bo Li\n```\n'),
        ("a.yaml", "- title:\xa0Nets // and, ]\n  authors: Bo Li\n"),
        ("a.ris", "TY  - JOUR\nTI  – Nets // and, ]\nAU\xa0 - Li, Bo\nER  -\n"),
    ],
)
def test_a_file_that_went_through_a_clipboard(read, name, pasted):
    (record,) = read(name, pasted).records
    assert (record.title.plain, str(record.authors[0])) == ("Nets // and, ]", "Bo Li")


def test_a_terminals_colours_are_not_text(read):
    text = f"TY  - JOUR\nTI  - \x1b[32mNets\x1b[0m\nAB  - {'Words. ' * 40}\nER  -\n"
    assert read("a.ris", text).records[0].title.plain == "Nets"


def test_an_empty_file_is_reported(read):
    assert read("a.bib", "\n", warnings=1).problems[0].cause == "the file is empty"


def only(name, content):
    text = content if isinstance(content, str) else json.dumps(content)
    (record,) = read_bytes(name, text.encode()).records
    return record


def test_zoteros_json_keeps_its_notes_private():
    item = {"itemType": "journalArticle", "title": TITLE, "notes": ["Dull."], "id": "7"}
    record = only("a.json", {"items": [item]})
    assert (record.title.plain, record.notes, record.id) == (TITLE, "", "")


def test_an_export_that_is_not_read_is_no_listing():
    text = "1. Sea. 2020.\n\nTides.\n\nAuthor information:\n(1)bo@example.org.\n\nWet.\n\nPMID: 1\n"
    with pytest.raises(BuildError) as failure:
        read_bytes("saved.txt", text.encode())
    assert "export the papers as RIS" in str(failure.value.problems[0])


def test_ris_with_both_tags_for_authors_and_a_range_of_pages():
    record = only("a.ris", "TY  - JOUR\nT1  - T\nA1  - Dam, P\nAU  - Li, B\nSP  - 3-9\nEP  - 9\n")
    assert ([name.family for name in record.authors], record.pages) == (["Dam", "Li"], "3-9")


@pytest.mark.parametrize("issued", ["[{year: 2020, month: 3}]", "{year: 2020, month: 3}"])
def test_csl_in_yaml_names_the_parts_of_a_date(issued):
    record = only("a.yaml", f"references:\n- title: T\n  issued: {issued}\n")
    assert (record.year, record.month) == (2020, 3)


def test_a_chapter_from_crossref():
    work = {"DOI": "10.1000/a", "type": "book-chapter", "title": ["On CO\n    <sub>2</sub>\n  gas"]}
    record = only("a.json", work | {"container-title": ["Lecture Notes", "Gases 2020"]})
    assert (record.title.plain, record.venue) == ("On CO2 gas", "Gases 2020")


@pytest.mark.parametrize("venue", ["arXiv.org", "ArXiv"])
def test_arxiv_is_one_venue(venue):
    record = only("a.json", {"paperId": "a", "title": TITLE, "venue": venue})
    assert (record.venue, record.kind) == ("arXiv", "preprint")


@pytest.mark.parametrize("ending", ["", "/", ".pdf", "/abstract", "/full;jsessionid=1", "/epdf"])
def test_a_publishers_link_shows_the_doi(ending):
    record = only("a.json", {"title": TITLE, "url": f"https://example.org/doi/10.1000/a.1{ending}"})
    assert record.doi == "10.1000/a.1"


def test_every_list_of_papers_in_an_envelope_is_read():
    reading = read_bytes("a.json", b'{"papers": [{"title": "A"}], "data": [{"title": "B"}]}')
    assert sorted(record.title.plain for record in reading.records) == ["A", "B"]


@pytest.mark.parametrize(
    ("authors", "names"),
    [
        ("Piet van Dam · Bo Li 0001", NAMES),
        ("[{'id': 1, 'name': 'Piet van Dam'}, {'id': 2, 'name': 'Bo Li'}]", NAMES),
        ("van Dam P, Li XL.", ["P van Dam", "XL Li"]),
        ("张三，李四", ["张三", "李四"]),
        ([{"first": "Bo", "middle": ["X"], "last": "Li"}], ["Bo X Li"]),
    ],
)
def test_more_ways_to_list_authors(authors, names):
    assert list(map(str, only("a.json", {"title": TITLE, "authors": authors}).authors)) == names


def test_ris_with_all_authors_on_one_line():
    record = only("a.ris", "TY  - JOUR\nTI  - T\nAU  - van Dam, Piet; Li, Bo\n")
    assert list(map(str, record.authors)) == NAMES
