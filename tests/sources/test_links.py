"""Links keep their labels, and local files their paths."""

import json

import pytest
from msgspec.structs import replace

CODE, SLIDES = "https://example.org/code", "https://example.org/slides"
LABELLED = {
    "al-folio.bib": f"@misc{{k, title={{T}}, code={{{CODE}}}, slides={{\\url{{{SLIDES}}}}}}}",
    "hugo.md": f"---\ntitle: T\nurl_pdf: ''\nurl_code: {CODE}\nurl_slides: {SLIDES}\n---",
    "blox.md": "---\ntitle: T\npublication_types: [x]\nlinks:\n"
    f"- {{type: code, url: '{CODE}'}}\n- {{name: Slides, url: '{SLIDES}'}}\n---",
    "pages.md": f"---\ntitle: T\npermalink: /t\ncodeurl: {CODE}\nslidesurl: {SLIDES}\n---",
    "table.csv": f"Title,GitHub,Slides Link\nT,{CODE},[here]({SLIDES})\n",
    "own.yaml": f"title: T\nlinks:\n- {{label: Code, url: '{CODE}'}}\n- slides: {SLIDES}",
    "mapping.yaml": f"title: T\nlinks:\n  code: {CODE}\n  slides: {SLIDES}",
}


def pairs(record):
    return [(link.label, link.url) for link in record.labelled_links]


@pytest.mark.parametrize("name", LABELLED)
def test_each_themes_names_for_links(read, name):
    reading = read(name, LABELLED[name])
    (record,) = reading.records
    assert pairs(record) == [("Code", CODE), ("Slides", SLIDES)]
    assert (record.links, reading.problems) == ((CODE, SLIDES), ())


def test_no_two_links_go_to_one_place(read):
    paper = {"title": "T", "url": "https://example.org/t", "website": "http://www.example.org/t/"}
    paper |= {"links": [f"{CODE}/"], "code": CODE, "github": CODE}
    (record,) = read("a.json", json.dumps(paper)).records
    assert (pairs(record), record.links) == ([("Code", CODE)], (CODE,))


def test_an_al_folio_entry(read):
    text = r"""@article{k, title={T}, author={Olm*, Ada and Birch*, Ben and others}, abbr={PC},
    pdf={my\_paper.pdf}, poster={/assets/p.pdf}, preview={t.png}, selected={true},
    html={https://example.org/t}, annotation={* Equal contribution}, bibtex_show={true}}"""
    reading = read("a.bib", text)
    (record,) = reading.records
    assert (record.pdf, record.image, record.url) == (
        "my_paper.pdf",
        "t.png",
        "https://example.org/t",
    )
    assert (pairs(record), record.links) == ([("Poster", "/assets/p.pdf")], ())
    assert (record.selected, record.more_authors, record.fields) == (True, True, {"abbr": ("PC",)})
    assert (record.authors[0].marks, record.author_note) == ("*", "* Equal contribution")
    assert reading.problems == ()


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.bib", "@misc{k, title={T}, file={files/1/mine.pdf}, annotation={* mine}}"),
        ("a.bib", "@misc{k, title={T}, pdf={/Users/mine/a.pdf}, slides={~/mine.pdf}}"),
        ("a.bib", r"@misc{k, title={T}, pdf={C:\mine\a.pdf}, poster={:mine.pdf:PDF}}"),
        ("a.ris", "TY  - JOUR\nTI  - T\nL1  - files/1/mine.pdf\nER  -\n"),
        ("a.csv", "Item Type,Title,File Attachments\nbook,T,files/1/mine.pdf\n"),
    ],
)
def test_attachments_stay_private(read, name, text):
    assert "mine" not in repr([replace(one, attachments=()) for one in read(name, text).records])


def test_a_table_may_name_local_files(read):
    (record,) = read("a.csv", "Title,PDF,Poster,Data\nT,pdf/t.pdf,t.png,MNIST\n").records
    assert (record.pdf, pairs(record)) == ("pdf/t.pdf", [("Poster", "t.png")])


def test_our_own_export_reads_back(project):
    paper = {
        "title": "Tides",
        "authors": [{"given": "Ada", "family": "Olm", "marks": "*"}],
        "more_authors": True,
        "author_note": "* Equal contribution",
        "editors": [{"given": "Ben", "family": "Birch"}],
        "kind": "thesis",
        "genre": "Master's thesis",
        "retraction": "retracted",
        "links": [CODE],
        "labelled_links": [{"label": "Our code", "url": CODE}],
        "image": "https://example.org/t.png",
        "selected": True,
        "fields": {"session": ["1; 2", "3"], "award": ["Best"]},
        "source_topics": [["Life", "Frogs"]],
    }
    project.write_papers([paper])
    (first,) = project.export()
    assert {key: first[key] for key in paper} == paper
    project.write_papers([first])
    result = project.run("export", "--format", "jsonl")
    assert (json.loads(result.stdout), result.stderr) == (first, "")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.yml", "- {title: Tides, link: tides.pdf}"),
        ("a.csv", "Title,Link\nTides,tides.pdf"),
        ("a.jsonl", '{"title": "Tides", "url": "tides.pdf"}'),
    ],
)
def test_a_link_that_names_a_local_pdf_is_the_pdf(read, name, text):
    (record,) = read(name, text).records
    assert (record.url, record.pdf) == ("", "tides.pdf")


def test_a_tables_link_is_kept_or_reported(read):
    cells = ("10.1234/a", "<a href='https://example.org/b'>Paper</a>", "see-page", "C:/Users/a.pdf")
    reading = read("a.csv", "Title,Link\n" + "".join(f"T{n},{c}\n" for n, c in enumerate(cells)))
    links = ["https://doi.org/10.1234/a", "https://example.org/b", "", ""]
    assert [record.url for record in reading.records] == links
    assert [(one.where.line, one.cause) for one in reading.problems] == [
        (4, "a link that is no web address is left out")
    ]


@pytest.mark.parametrize(
    ("written", "published"),
    [
        ("www.jstor.org.ezproxy.fen.ac.nz/stable/1", "www.jstor.org/stable/1"),
        ("www.pond.gov.au.libproxy.fen.edu:2048/a", "www.pond.gov.au/a"),
        ("go-gale-com.ezproxy3.library.fen.edu/i.do?p=1", "go.gale.com/i.do?p=1"),
        ("www-cairn-info.fen.idm.oclc.org/a", "www.cairn.info/a"),
        ("www.jstor.org.uf.idm.oclc.org/a", "www.jstor.org/a"),
        ("dl-acm-org.eu1.proxy.openathens.net/a", "dl.acm.org/a"),
        ("0-www-jstor-org.heron.library.fen.edu/a", "www.jstor.org/a"),
        ("ezproxy.fen.edu/login?url=https://a-b-com.ezproxy.fen.edu/?c=1&d=2", "a.b.com/?c=1&d=2"),
        ("go.openathens.net/redirector/fen.edu?url=https%3A%2F%2Fexample.org%2Fa", "example.org/a"),
        ("www.lib.fen.edu/a", ""),
        ("www-net.lib.fen.edu/a", ""),
        ("pond-db.library.fen.edu/a", ""),
        ("docs.pond.io.envoyproxy.io/a", ""),
        ("example.org/www.jstor.org.ezproxy.fen.edu/a", ""),
    ],
)
def test_a_librarys_proxy_is_taken_out_of_an_address(read, written, published):
    (record,) = read("a.ris", f"TY  - JOUR\nTI  - Tides\nUR  - https://{written}\nER  - \n").records
    assert record.url == f"https://{published or written}"
