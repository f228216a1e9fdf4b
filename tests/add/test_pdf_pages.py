"""What is taken from a PDF's first pages. One run reads them all."""

import pytest
from pdfs import BODY, first_page, lines, paragraph, pdf, text
from support import Project

from papershelf.text import parse_text

ABSTRACT = (
    "Little is known about how mosses colonise the shaded walls of abandoned quarries. We "
    "photographed ninety such walls every month for a decade, and traced each cushion by hand. "
    "Growth follows the seepage of water far more closely than it follows light, and a simple "
    "model reproduces the patterns that we observed on every wall but two."
)
BYLINE, PEOPLE = "Greta Olmsted and Ivo Kranjc", ["Greta Olmsted", "Ivo Kranjc"]


def plain(title, footer=""):
    return first_page(title, BYLINE, ABSTRACT.replace("mosses", title.lower()), footer)


def marked(name, left, mark_left):
    return text(name, 12, left, 150) + text("1,2", 7, mark_left, 150, rise=5)


TWO_COLUMNS = (
    text("arXiv:2101.00010v3 [cs.LG] 5 Mar 2023", 20, 30, 600, turned=True)
    + lines(["Ef\x0ccient Counting of Newts", "in Two Columns"], 17, 150, 90)
    + marked("Greta Olmsted", 150, 220)
    + marked("Ivo Kranjc", 330, 382)
    + text("Abstract", 11, 72, 200, bold=True)
    + lines(["We count the newts of small ponds by an ef\x0ccient esti-", "mation that is quick, and that needs no trained or self-", "appointed observer to stand in the water for"], 10, 72, 640 - 425)
    + text("*This work was paid for by the friends of the pond.", 7, 72, 730)
    + lines(["days on end, which nobody has ever liked to do."], 10, 320, 200)
    + text("Keywords: newts, mark and recapture, ponds", 10, 320, 225)
    + text("1 Introduction", 12, 320, 260, bold=True)
    + paragraph(BODY, 10, 320, 280, 55)
)  # fmt: skip
COVER = (
    text("Journal of Fen Studies", 20, top=80)
    + text("To cite this article: Greta Olmsted & Ivo Kranjc (2019) Behind a Cover Sheet", top=200)
    + text("To link to this article: https://doi.org/10.1000/cover", top=230)
)
MANUSCRIPT = [
    text("Moss on walls 1", 12, 420, 50)
    + text("A manuscript that is set in one size", 12, 210, 200, bold=True)
    + text(BYLINE, 12, 225, 260)
    + text("Department of Botany, Fen University", 12, 205, 284),
    text("Moss on walls 2", 12, 420, 50)
    + text("Abstract", 12, 280, 90)
    + paragraph(ABSTRACT.replace("ninety", "eighty"), 12, top=120, width=80),
]
REFERENCES = text("References", 12, top=600, bold=True) + text("[1] Birch, B. Mud. doi:10.1000/cited", 9, top=620)  # fmt: skip
JSTOR = [
    "Author(s): " + BYLINE,
    "Source: Fens, Bogs and Mires (1901-) , Jul., 1945, Vol. 7, No. 3 (Jul., 1945), pp. 306-315",
    "Published by: Fen Press",
    "Stable URL: https://www.jstor.org/stable/1",
    "JSTOR is a not-for-profit service",
]
CITATION = {"year": 1945, "venue": "Fens, Bogs and Mires (1901-)", "volume": "7", "issue": "3", "pages": "306-315", "url": "https://www.jstor.org/stable/1"}  # fmt: skip
ADDRESSES = ["94 Heron Place, Fenwick NY 11215", "Los Juncos, CA 94304", "Upper Fenwick CB3 0FD", "Alte Moorgasse 5, 69120 Bad Fenn"]  # fmt: skip
CASES = {
    "jstor": (pdf(lines(["Peat in Wartime", *JSTOR]), paragraph(BODY)), {"title": "Peat in Wartime", **CITATION}),
    "review": (
        pdf(lines(["Review: Many Books", "Reviewed Work(s): Mud", *["and More Mud"] * 20, *JSTOR[:3], JSTOR[3] + "2"]), paragraph(BODY)),
        {"title": "Many Books", "year": 1945, "url": "https://www.jstor.org/stable/12"},
    ),
    **{
        f"address{at}": (pdf(first_page(f"Letter {at} from the Fens", f"{BYLINE}, {address}", "")), {})
        for at, address in enumerate(ADDRESSES)
    },
    "columns": (
        pdf(TWO_COLUMNS),
        {
            "title": "Efficient Counting of Newts in Two Columns",
            "abstract": "We count the newts of small ponds by an efficient estimation that is quick, and that needs no trained or self-appointed observer to stand in the water for days on end, which nobody has ever liked to do.",
            "keywords": ["newts", "mark and recapture", "ponds"],
            "arxiv": "2101.00010",
            "year": 2021,
        },
    ),
    "imprint": (
        pdf(plain("Its Own Imprint", "\xa9 2018 Fen Press. doi:10.1000/Own")),
        {"title": "Its Own Imprint", "doi": "10.1000/own", "year": 2018},
    ),
    "cited": (pdf(plain("Citing Others") + REFERENCES), {"title": "Citing Others", "doi": None, "year": None}),
    "template": (
        pdf(plain("Not the Template"), info={"Title": "Microsoft Word - draft", "Author": "Jo Typist", "Subject": "doi:10.1000/template"}),
        {"title": "Not the Template", "doi": None},
    ),
    "cover": (pdf(COVER, plain("Behind a Cover Sheet")), {"title": "Behind a Cover Sheet", "doi": "10.1000/cover"}),
    "masthead": (pdf(text("Fenland Botany", 24, top=50) + plain("Under a Larger Masthead")), {"title": "Under a Larger Masthead"}),
    "capitals": (pdf(plain("THE GROWTH OF LICHEN ON SLATE")), {"title": "The Growth of Lichen on Slate"}),
    "manuscript": (
        pdf(*MANUSCRIPT),
        {"title": "A manuscript that is set in one size", "abstract": ABSTRACT.replace("ninety", "eighty")},
    ),
    "markup": (pdf(plain("Why <b>Tags</b> Cost $5 or $6")), {"title": "Why <b>Tags</b> Cost $5 or $6"}),
}  # fmt: skip


@pytest.fixture(scope="module")
def papers(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("pages"))
    for name, (content, _) in CASES.items():
        project.write(f"pile/{name}.pdf", content)
    project.run("add", "pile")
    exported = {paper["sources"][0]["file"]: paper for paper in project.export()}
    return {
        name: paper
        for name in CASES
        for file, paper in exported.items()
        if f"pile/{name}.pdf" in (project.root / file).read_text("utf-8")
    }


@pytest.mark.parametrize("name", CASES)
def test_the_facts_of_a_page(papers, name):
    paper, expected = papers[name], CASES[name][1]
    paper |= {"title": parse_text(paper["title"]).plain}
    assert {key: paper[key] for key in expected} == expected
    assert [f"{one['given']} {one['family']}" for one in paper["authors"]] == PEOPLE


def test_a_title_page_with_only_an_address_is_added_and_doubted(project):
    front = text("The New Reed Beds", 36, top=190) + text(ADDRESSES[0], 9, top=600)
    project.write("report.pdf", pdf(front, paragraph(BODY)))
    assert "the authors may be wrong or missing" in project.run("add", "report.pdf").output
    (paper,) = project.export()
    assert (paper["title"], paper["authors"]) == ("The New Reed Beds", [])
