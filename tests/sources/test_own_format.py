import json

import pytest
from msgspec.structs import replace

from papershelf.sources import read_bytes
from papershelf.text import Name

YAML = """\
# A comment.
- id: 7
  title: Sparse *nets*
  authors: [Ann One, {given: Bo, family: Two, suffix: Jr.}]
  arxiv: 2101.00010
  date: 2021-07-04
  doi: null
  keywords: graphs, nets
- {id: gone, hidden: yes}
"""
OBJECTS = [
    {
        "id": 7,
        "title": "Sparse *nets*",
        "authors": ["Ann One", {"given": "Bo", "family": "Two", "suffix": "Jr."}],
        "arxiv": 2101.00010,
        "date": "2021-07-04",
        "doi": float("nan"),
        "keywords": ["graphs", "nets"],
    },
    {"id": "gone", "hidden": True},
]


@pytest.mark.parametrize(
    ("name", "content", "lines"),
    [
        ("a.yaml", YAML, [2, 9]),
        ("a.txt", YAML, [2, 9]),
        ("a.json", json.dumps(OBJECTS, indent=2), [1, 2]),
        ("a.json", json.dumps({"title": "Mine", "papers": OBJECTS}), [1, 2]),
        ("a.jsonl", json.dumps(OBJECTS, indent=2), [1, 2]),
        ("a.json", "\n\n".join(map(json.dumps, OBJECTS)), [1, 3]),
    ],
)
def test_the_same_records_in_each_syntax(read, name, content, lines):
    paper, hidden = read(name, content).records
    assert (paper.id, paper.title.plain, paper.arxiv) == ("7", "Sparse nets", "2101.00010")
    assert paper.authors == (Name("Ann", "One"), Name("Bo", "Two", "Jr."))
    assert (paper.year, paper.month, paper.day, paper.doi) == (2021, 7, 4, "")
    assert paper.keywords == ("graphs", "nets")
    assert (hidden.id, hidden.hidden, paper.hidden) == ("gone", True, False)
    assert [paper.source.line, hidden.source.line] == lines


@pytest.mark.parametrize(
    "matter",
    [
        "---\ntitle: Nets\n---",
        "---\n{title: Nets}\n---",
        '---\n{\n  "title": "Nets"\n}\n---',
        "---\n$schema: paper\ntitle: Nets\n---",
        '+++\ntitle = "Nets"\n+++',
        '+++\nparams.math = true\ntitle = "Nets"\n+++',
    ],
)
def test_the_body_below_front_matter_is_the_notes(project, matter):
    project.write("content/nets.md", f"{matter}\n\nRead **this**\n\n---\nfirst.\n")
    (paper,) = project.export()
    assert (paper["title"], paper["notes"]) == ("Nets", "Read **this**\n\n---\nfirst.")


def test_what_is_computed_is_not_read(read):
    exported = {"title": "Guess", "title_derived": True, "abstract": "Words.", "topics": ["A"]}
    (record,) = read("a.json", json.dumps(exported | {"path": "x", "sources": []})).records
    assert (record.title.plain, record.pin_topics) == ("", ())


def test_a_misspelt_key_is_named_once_a_file(read):
    line = json.dumps({"title": "Nets", "abstarct": "Words.", "area": "AI", "status": "read"})
    problem, notice = read("a.jsonl", f"{line}\n{line}\n", warnings=1).problems
    assert notice.cause == "keys not used: `area`, `status`"
    assert str(problem).endswith("`abstarct` is ignored; did you mean `abstract`?")


@pytest.mark.parametrize("bad", ["Smith2020", "../up", "-x", "a b", "x" * 201])
def test_an_invalid_id_is_reported_and_the_paper_kept(read, bad):
    reading = read("a.json", json.dumps({"id": bad, "title": "Nets"}), warnings=1)
    assert "is not valid" in reading.problems[0].cause
    assert [(record.id, record.title.plain) for record in reading.records] == [("", "Nets")]


def test_broken_lines_are_named_and_the_rest_builds(project):
    lines = ['{"title": "Cut', '{"title": "Nets"}', "[1]", '{"year": 2020}', '{"title": "Graphs"}']
    project.write("content/a.jsonl", "\n".join(lines))
    result = project.run("export", "--format", "jsonl")
    assert len(result.stdout.splitlines()) == 2
    for line in (1, 3, 4):
        assert f"content/a.jsonl:{line}: warning: record skipped" in result.stderr
    project.build("--strict", status=1)


@pytest.mark.parametrize(
    ("fields", "doi", "arxiv"),
    [
        ({"doi": "https://doi.org/10.1000/AB%2Fc."}, "10.1000/ab/c", ""),
        ({"doi": "doi: 10.1000/0031(81)9"}, "10.1000/0031(81)9", ""),
        ({"doi": "10.48550/arXiv.2101.00010"}, "", "2101.00010"),
        ({"url": "https://dl.acm.org/doi/abs/10.1145/1.2?x=1"}, "10.1145/1.2", ""),
        ({"pdf": "https://arxiv.org/pdf/2101.00010v3.pdf"}, "", "2101.00010"),
        ({"arxiv": "arXiv:math.GT/0309136v2"}, "", "math/0309136"),
        ({"arxiv": 704.001}, "", "0704.0010"),
        ({"venue": "arXiv preprint arXiv:2101.00010"}, "", "2101.00010"),
        ({"links": ["https://arxiv.org/abs/2101.00010", "https://doi.org/10.5281/z.1"]}, "", ""),
    ],
)
def test_identifiers(read, fields, doi, arxiv):
    (record,) = read("a.json", json.dumps({"title": "Nets"} | fields)).records
    assert (record.doi, record.arxiv) == (doi, arxiv)


@pytest.mark.parametrize(
    "link", ["javascript:alert(1)", "file:///a.pdf", "/a.html", "https://me:secret@example.org/"]
)
def test_only_web_links_are_kept(read, link):
    content = json.dumps({"title": "Nets", "url": link, "links": [link, "www.example.org"]})
    (record,) = read("a.json", content, warnings=2).records
    assert (record.url, record.links) == ("", ("https://www.example.org",))


@pytest.mark.parametrize(
    ("written", "parts"),
    [
        *(
            (written, (2021, 7, 24))
            for written in (
                "2021/07/24/",
                "20210724",
                "2021-07-24T23:30:00-04:00",
                "24.07.2021",
                "7/24/21",
                "24-Jul-21",
                "July 24th, 2021",
                "24 juillet 2021",
                "Sat, 24 Jul 2021 19:18:42 GMT",
                "2021年7月24日",
                "44401",
            )
        ),
        ("2021 Jul-Aug", (2021, 7, None)),
        ("2021-02-30", (2021, 2, None)),
        ("Spring 2021", (2021, None, None)),
        ("2019-2021", (2019, None, None)),
        ("2021.0", (2021, None, None)),
        ("in press", (None, None, None)),
    ],
)
def test_dates(read, written, parts):
    (record,) = read("a.json", json.dumps({"title": "Nets", "date": written})).records
    assert (record.year, record.month, record.day) == parts


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_a_long_file_of_json_lines_in_any_encoding(read, encoding):
    text = "\r\n" + "".join(
        f'{{"title": "Le café des étangs {number}"}}\r\n' for number in range(2000)
    )
    records = read("a.jsonl", text.encode(encoding)).records
    assert (len(records), records[0].title.plain, records[-1].source.line) == (
        2000,
        "Le café des étangs 0",
        2001,
    )


@pytest.mark.parametrize(
    "paper",
    [
        {"title": " Tides ", "authors": [" Ada Olm", "", "Birch, B."], "year": 2020, "doi": ""},
        {"title": "On <i>Rana</i>", "venue": "Pond Letters 15(5), 1-9", "arxiv": "2101.00010"},
        {"title": "Tides", "url": "https://example.org/1; https://example.org/2"},
        {"title": "Tides", "authors": "Ada Olm, Ben Birch", "abstract": ["Wet.", "Cold."]},
    ],
)
def test_a_json_line_reads_as_the_same_object_in_an_array(paper):
    line, array = (
        read_bytes(name, json.dumps(value).encode()).records[0]
        for name, value in (("a.jsonl", paper), ("a.json", [paper]))
    )
    assert replace(line, source=array.source) == array
