"""`export --format markdown` and `html`, `--where`, `--into` and `--check`."""

import json
import re

import pytest
from markdown_it import MarkdownIt
from support import Project

CONFIG = """
base_url = "https://example.org/lab/"
find_topics = false
[fields.session]
[[people]]
name = "Ada Olm"
aliases = ["A. Olm"]
[[topics]]
name = "Water & Mud"
[[topics]]
name = "Ponds"
parent = "Water & Mud"
[[topics]]
name = "Frogs [all]"
"""
AWKWARD = r"A | B [draft](x) <b>not bold</b> <!-- papershelf:end --> 2*3*4 &amp;amp; #1 a_b \textbackslash{}"
PAPERS = [
    {"id": "tides", "title": r"Tides in $[0,1)^*$ and \emph{E. coli}", "authors": ["A. Olm*", "Ben Birch*", "et al."], "year": 2021, "venue": "Pond Letters", "kind": "article", "volume": "7", "pages": "1-10", "url": "https://example.org/tides_(1)", "pdf": "tides.pdf", "labelled_links": [{"label": "Code", "url": "https://example.org/code"}], "session": "3", "pin_topics": ["Ponds", "Frogs [all]"]},
    {"id": "mud", "title": AWKWARD, "authors": [{"given": "Ana", "family": "Ruiz Luna"}, {"family": "Barnes and Noble, Limited"}], "year": 2020, "kind": "conference", "venue": "Fen*Con", "arxiv": "2001.00020", "pin_topics": ["Water & Mud"]},
    {"id": "frogs", "title": "Counting Frogs from the Air", "authors": ["Ada Olm"], "year": 2021, "kind": "conference", "doi": "10.1234/fr.2", "session": "4", "pin_topics": ["Frogs [all]"]},
    {"id": "notes", "title": "Undated Notes on Newts"},
]  # fmt: skip
START, END = b"<!-- papershelf:start -->", b"<!-- papershelf:end -->"


def fill(project, config=CONFIG):
    project.write("papershelf.toml", config)
    project.write("content/tides.pdf", "%PDF-1.4")
    project.write_papers(PAPERS)
    return project


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    return fill(Project(tmp_path_factory.mktemp("lab")))


def written(project, format, *args):
    return project.run("export", "--format", format, *args).stdout


def test_a_readme_list_is_grouped_by_topic_under_its_contents(lab):
    text = written(lab, "markdown")
    assert text.startswith(
        "## Contents\n\n- [Water & Mud](#water--mud)\n  - [Ponds](#ponds)\n"
        "- [Frogs \\[all\\]](#frogs-all)\n- [Other](#other)\n\n## Water & Mud\n\n"
    )
    assert (
        "### Ponds\n\n"
        "- **[Tides in $`[0,1)^*`$ and <em>E. coli</em>](<https://example.org/tides_(1)>)**<br>\n"
        "  Ada Olm\\*, Ben Birch\\*, et al.<br>\n"
        "  *Pond Letters*, 2021 · [PDF](https://example.org/lab/papers/tides/tides.pdf)"
        " · [Code](https://example.org/code)\n\n"
    ) in text
    assert text.endswith("## Other\n\n- **Undated Notes on Newts**\n")


def test_the_markdown_reads_back_as_the_same_papers(lab, project):
    def facts(papers):
        keys = ("title", "authors", "more_authors", "year", "venue", "doi", "arxiv")
        return sorted(json.dumps([*map(p.get, keys), sorted(p["topics"])]) for p in papers)

    project.write("papershelf.toml", "find_topics = false")
    project.write("content/list.md", written(lab, "markdown"))
    assert facts(project.export()) == facts(lab.export())


@pytest.mark.parametrize("format", ["markdown", "html"])
def test_a_title_is_text(lab, page, format):
    text = written(lab, format, "--where", "year=2020")
    page.set_content(MarkdownIt("commonmark").enable("table").render(text))
    title = "A | B [draft](x) <b>not bold</b> <!-- papershelf:end --> 2*3*4 & #1 a_b \\"
    assert title in page.locator("li").last.inner_text()


def test_a_cv_is_grouped_by_year_and_stresses_its_owner(lab):
    text = written(lab, "markdown", "--where", "author=olm, a.")
    assert re.findall("(?m)^#.*", text) == ["## 2021"]
    assert text.count("**Olm, A.**") == 2
    assert "*Pond Letters*, *7*, 1–10." in text
    assert "- A. Olm, “Counting Frogs" in written(lab, "markdown", "--style", "ieee")
    assert re.findall("<h2>(.*)</h2>", written(lab, "html")) == ["2021", "2020", "Undated"]


def test_a_cv_follows_the_lists_table(project):
    fill(project, CONFIG + '[lists]\ngroup_by = ["kind", "session"]\n')
    assert re.findall("<h(.)>(.*)</h", written(project, "html")) == [
        ("2", "Journal articles"),
        ("3", "Session 3"),
        ("2", "Conference papers"),
        ("3", "Session 4"),
        ("3", "Other"),
        ("2", "Other"),
    ]


@pytest.mark.parametrize(
    ("conditions", "ids"),
    [
        (["author=A. Olm"], "frogs tides"),
        (["year=2020", "year=2021", "kind=conference"], "frogs mud"),
        (["venue=pond letters"], "tides"),
        (["topic=Water & Mud"], "mud tides"),
        (["Session=4"], "frogs"),
    ],
)
def test_where_narrows_any_format(lab, conditions, ids):
    papers = lab.export(*(f"--where={condition}" for condition in conditions))
    assert " ".join(paper["id"] for paper in papers) == ids


@pytest.mark.parametrize(
    ("condition", "said"), [("autor=Olm", "did you mean `author`?"), ("2021", "not NAME=VALUE")]
)
def test_a_condition_that_cannot_be_understood_is_an_error(lab, condition, said):
    assert said in lab.run("export", "--format", "csv", "--where", condition, status=1).stderr


def test_a_template_can_be_overridden(project):
    override = '{% extends "export.md" %}{% block paper %}1. {{ paper.title }} {{ paper.page }}\n{% endblock %}'
    fill(project).write("templates/export.md", override)
    assert written(project, "markdown", "--where", "session=4").endswith(
        "\n1. Counting Frogs from the Air https://example.org/lab/papers/frogs/\n"
    )


def test_into_changes_only_what_lies_between_the_markers(project):
    before = b"\xef\xbb\xbf# Caf\xe9 `" + START + b"`\n  " + START
    after = END + b" \r\n\nmore\rno line end"
    readme = fill(project).write("README.md", before + b"\r\nold\r\n" + after)
    into = ("export", "--format", "markdown", "--into", "README.md")
    assert "out of date" in project.run(*into, "--check", status=1).stderr
    assert readme.read_bytes() == before + b"\r\nold\r\n" + after
    assert project.run(*into).stdout == ""
    listed = f"\n\n{written(project, 'markdown')}\n".replace("\n", "\r\n").encode()
    assert readme.read_bytes() == before + listed + after
    project.run(*into, "--check")
    assert "no paper has" in project.run(*into, "--where", "year=1999", status=1).stderr
    assert readme.read_bytes() == before + listed + after


@pytest.mark.parametrize(
    ("content", "line"),
    [(b"none", 1), (b"\n" + START, 2), (END + b"\n" + START, 1), (START + END + b"\n\n" + END, 3)],
)
def test_into_needs_one_pair_of_markers(lab, content, line):
    file = lab.write("cv.html", content)
    result = lab.run("export", "--format", "html", "--into", "cv.html", status=1)
    assert f"cv.html:{line}: error" in result.stderr
    assert file.read_bytes() == content
