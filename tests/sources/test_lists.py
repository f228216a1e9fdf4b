"""Markdown paper lists and pasted references."""

import json
import re

import pytest
from made_up_lists import EXPECTED, entries, facts, paper, read
from support import SHARED, needs_shared

from papershelf.core.problems import BuildError

INTRODUCTION = """# Awesome Ponds [![Awesome](https://example.org/badge.svg)](https://example.org)

A list of papers about ponds. See also [our blog](https://example.org/blog), and please add more.

- From small ponds to large ones
- **Up to date**: we look at every pull request within the week.

## News

- [2021-01-01] We added [Tides in Large Ponds](https://arxiv.org/abs/2101.00099).

## Contents

- [Wet Places](#wet-places)

## Wet Places

"""
CLOSING = """

## Contributors

- [Fay Fir](https://example.org/fir)

## License

Free for all.
"""


STYLES = [
    "- **{t}** ({v} {y}), {a} [[pdf]]({u})",
    "- [{t}]({u}), {ieee}, {v} {y} | [code](https://example.org/{n})",
    '* {a}. "{t}" *{v}*, {y}. [[paper]({u})] ![](https://example.org/stars.svg) ⭐ 1.2k',
    "- 🔥[**Nickname of Paper {n}**] {t}(@Fen Lab) | {a} | {v} {y} [[pdf]]({u})",
    "* {a}. {y}. [{t}]({u}). In *{v}*.",
    "- [{v} {y}] {t}{stop} {a}. [paper]({u})",
    "- `{v} {y}` **{t}**, {a}. [![arXiv](https://example.org/badge/arXiv-1-red)]({u})",
    "- [{y}/10] **{t}** *{a}. {v}.* [[paper]({u})]\n  - This work shows that ponds are often wet.",
    "{n}. **{t}{stop}** {v} {y}. [paper]({u})\n\n    *{a}.*\n",
    "- **{t} ({v} {y})**\n  - {a}\n  - [[Paper]]({u})",
    "- {t}{stop}\n  [\\[pdf\\]]({u})\n  - {a}. *{v} {y}*",
    "- Title: {t}\n  - Authors: {a}\n  - Venue: {v}\n  - Year: {y}\n  - Paper: {u}",
    "**{t}** \\\n*{a}* \\\n{v} {y}. [[Paper]({u})]\n",
    "{t}  \n{a}  \n{v} {y} ([preprint]({u}))\n",
    "**{t}**\n\n- Authors: {a}\n- {v} {y}\n- 论文：{u}\n",
    '**[{n}]** {chicago}. "**{t}{stop}**" {v} ({y}). [[pdf]]({u}) **(A classic)** :star:\n',
    "### {n}. {t}\n**Authors**: {a}\n\n*{v} {y}*\n\n[📄 Paper]({u})\n",
    "<li><a href='{u}'><b>{t}</b></a><br>{a}<br><i>{v}</i>, {y}</li>",
]
TABLES = [
    ("| Title | Authors | Venue | Year |\n|--|--|--|--|\n", "| [{t}]({u}) | {a} | {v} | {y} |"),
    (
        "| Date | Model | Paper | Links |\n|--|--|--|--|\n",
        "| {y}-06 | Pond{n} | **{t}** <br> {a} <br> *{v}* | [Paper]({u}) |",
    ),
    ("| No. | Name | By | Pub. |\n|--|--|--|--|\n", "| {n} | {t} | {a} | [{v} {y}]({u}) |"),
    ("<table>\n", "<tr><td><img src=a.png><td><b>{t}</b><br>{a}<br>{v} {y} {u}</td></tr>"),
]


@pytest.mark.parametrize(("header", "style"), [*(("", style) for style in STYLES), *TABLES])
def test_a_list_reads_alike_in_every_style(header, style):
    text = INTRODUCTION + header + entries(style) + CLOSING
    reading = read(text)
    assert [facts(record) for record in reading.records] == EXPECTED
    (news,) = reading.problems
    assert (news.severity, news.cause) == ("notice", "`arXiv:2101.00099` is in no paper")
    for record in reading.records:
        assert (record.source_topics, record.collections) == ((("Wet Places",),), ())
        assert not record.abstract
        assert record.title.plain in text.split("\n")[record.source.line - 1]


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
@pytest.mark.parametrize(
    "style",
    [
        "{apa} ({y}). {t}{stop} {v}, 15(5), 1005-1018. {u}",
        "{n}. {apa} ({y}). {t}{stop} *{v}*, *15*(5), 1005–1018.\n    {u}",
        "[{n}] {ieee}, “{t},” {v}, vol. 15, no. 5,\npp. 1005–1018, May {y}. Available: {u}",
        "{chicago}. “{t}{stop}” {v} 15, no. 5 ({y}): 1005–18. {u}.",
        "{n}. {nlm}. {t}{stop} {v}. {y};15(5):1005-18. {u}",
    ],
)
def test_pasted_references(style, gap):
    reading = read("References\n\n" + entries(style, gap), "references.txt")
    assert [facts(record) for record in reading.records] == EXPECTED
    assert {(r.volume, r.issue, r.pages) for r in reading.records} == {("15", "5", "1005-1018")}
    assert not reading.problems


def test_references_of_books_bodies_and_the_same_authors():
    text = (
        "Olm, Ada. 2020. “Mud.” Fen Reviews 2 (1): 1–20.\n\n"
        "———. 2022. “More Mud.” Fen Reviews 4 (2): 5–9.\n\n"
        "Pond Research Council. (2020). Counting frogs. Fen Press.\n\n"
        "Elm, E. (2018). Eels. In H. Holly & I. Ivy (Eds.), Wet places (pp. 3–19). Fen Press.\n"
    )
    records = read(text, "references.txt").records
    assert [facts(record)[:4] for record in records] == [
        ("Mud", ["Olm"], "Fen Reviews", 2020),
        ("More Mud", ["Olm"], "Fen Reviews", 2022),
        ("Counting frogs", ["Pond Research Council"], "Fen Press", 2020),
        ("Eels", ["Elm"], "Wet places", 2018),
    ]
    assert [name.family for name in records[3].editors] == ["Holly", "Ivy"]


def test_headings_are_topics_of_any_depth_or_years(project):
    project.write(
        "README.md",
        f"# Ponds\n## Papers\n### 1. Water 🌊\n#### 1.1 Tides\n##### Spring\n{paper('Tides')}"
        f"#### 2021\n{paper('Waves')}### 2. Animals\n{paper('Tides')}"
        f"<details><summary>more</summary>\n\n{paper('Eels')}</details>\n\n"
        f"- Frogs\n  {paper('Toads')}\n## 2019 and before\n{paper('Moss')}"
        f"## CVPR 2020\n{paper('Reeds')}",
    )
    found = {
        p["title"].split()[0]: (p.get("source_topics", []), p["year"])
        for p in project.export("README.md")
    }
    assert found == {
        "Tides": ([["Water", "Tides", "Spring"], ["Animals"]], None),
        "Waves": ([["Water"]], 2021),
        "Eels": ([["Animals"]], None),
        "Toads": ([["Animals", "Frogs"]], None),
        "Moss": ([], None),
        "Reeds": ([["CVPR 2020"]], 2020),
    }


def test_a_short_or_label_like_title_is_a_title():
    text = "## Contents\n### Sea\n" + "".join(
        f"- {title} (2021), A. Olm [[pdf]](https://example.org/{n}.pdf)\n"
        for n, title in enumerate(["Caffe: Tides in a Cup", "Time: Why Tides Are Late", "Eels"])
    )
    text += "\n### Land\n- [Moss](https://example.org/moss.pdf)\n  - Ada Olm, Ben Birch, et al.\n"
    assert [(r.title.plain, *r.source_topics) for r in read(text).records] == [
        ("Caffe: Tides in a Cup", ("Sea",)),
        ("Time: Why Tides Are Late", ("Sea",)),
        ("Eels", ("Sea",)),
        ("Moss", ("Land",)),
    ]


def test_papers_on_copyright_are_papers_and_an_oral_journal_is_no_decision():
    text = f"## Copyright\n{paper('Tides')}\n## Teeth\n- **Gums of Frogs**. *Oral Oncology*, 2020\n"
    tides, gums = read(text).records
    assert tides.source_topics == (("Copyright",),)
    assert (gums.venue, gums.fields) == ("Oral Oncology", {})


def test_labels_give_links_keywords_and_fields():
    (record,) = read(
        "- [Tides in Small Ponds](https://doi.org/10.1234/pl.1) (ICLR 2021 Oral)"
        " [[slides]](https://example.org/s)\n"
        "  - Ada Olm, Ben Birch, et al.\n"
        "  - Keyword: tides, small ponds\n"
        "  - Code: [Official](https://github.com/olm/tides)\n"
        "  - Dataset: [Fens](https://arxiv.org/abs/1901.00030), Bogs\n"
        "  - TL;DR: Ponds rise.\n"
    ).records
    assert (record.doi, record.arxiv, record.more_authors) == ("10.1234/pl.1", "", True)
    assert [link.label for link in record.labelled_links] == ["Slides", "Code", "Fens"]
    assert record.keywords == ("tides", "small ponds")
    assert record.fields == {"decision": ("Oral",), "dataset": ("Fens", "Bogs")}
    assert record.summary.plain == "Ponds rise."


def test_a_tables_other_columns_are_fields_that_the_configuration_can_use(project):
    rows = "".join(
        f"| [{title}](https://example.org/{n}) | `{kind}` | - | 12 |\n"
        for n, (title, kind) in enumerate([("Tides in Ponds", "W"), ("Mud in Fens", "F")])
    )
    project.write("README.md", f"| Title | Pruning Type | Code | Stars |\n|-|-|-|-|\n{rows}")
    project.write("papershelf.toml", '[[sources]]\npath="README.md"\nexclude={"Pruning Type"="F"}')
    assert [paper["fields"] for paper in project.export()] == [{"pruning_type": ["W"]}]


def test_what_is_left_out_is_reported_with_its_line():
    tools = "## Tools\n\n- [PondKit](https://github.com/olm/kit) - Simulates a pond.\n"
    reading = read(f"{paper('Tides')}- https://arxiv.org/abs/2101.00010\n{paper('Mud')}\n{tools}")
    assert (len(reading.records), reading.skipped) == (2, 1)
    warning, notice = map(str, reading.problems)
    assert warning.startswith("README.md:2: warning: record skipped: no title in `https://arxiv")
    assert notice.startswith("README.md:7: notice: an entry under `Tools` is left out")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (paper("Tides") + "- [[pdf]](https://example.org/a.pdf)\n" * 3, "3 of its 4 entries"),
        (INTRODUCTION + "```sh\npip install ponds\n```" + CLOSING, "no list of papers"),
        ("# Sizes\n\n| Pond | Depth |\n|-|-|\n| 1 | 2 m |\n", "no list of papers"),
    ],
)
def test_a_file_that_is_mostly_unreadable_is_an_error(text, cause):
    with pytest.raises(BuildError) as failure:
        read(text)
    assert cause in str(failure.value.problems[0])


def test_a_list_that_is_built_alone_names_its_site(project):
    project.write("README.md", INTRODUCTION + paper("Tides"))
    project.build("README.md")
    assert "<title>Awesome Ponds</title>" in project.page("")


def test_a_plain_list_of_links_keeps_its_collections_and_gains_topics():
    text = "# All\n\n## Sea\n\n- [Tides](https://example.org/t)\n## Land\n- Moss\n"
    found = [(r.title.plain, r.collections, r.source_topics) for r in read(text).records]
    assert found == [
        ("Tides", ("All", "Sea"), (("Sea",),)),
        ("Moss", ("All", "Land"), (("Land",),)),
    ]


def test_a_listing_with_links_in_its_abstracts_is_still_a_listing():
    abstract = "Olm et al. (2021) showed that ponds rise. " + "We show that they also fall. " * 9
    text = "Group\n\n" + "\n\n".join(f"{abstract}See [{n}](https://example.org/)." for n in "abc")
    records = read(text).records
    assert [(r.title.plain, r.collections) for r in records] == [("", ("Group",))] * 3


EXPECTED_LISTS = SHARED / "lists-expected.json"


@needs_shared
@pytest.mark.parametrize(
    "real",
    json.loads(EXPECTED_LISTS.read_bytes()) if EXPECTED_LISTS.exists() else [],
    ids=lambda real: real["file"],
)
def test_a_real_list(real):
    text = (SHARED / "lists" / real["file"]).read_text("utf-8")
    reading = read(text)
    if real["records"]:
        first = reading.records[0]
        assert len(reading.records) == pytest.approx(real["records"], rel=0.05)
        assert (first.title.plain, first.year) == (real["first"]["title"], real["first"]["year"])
    lines = text.split("\n")
    linked = (
        re.search(r"arxiv.org/\w+/(\d+\.\d+)", lines[r.source.line - 1]) for r in reading.records
    )
    pairs = [(link[1], r.arxiv) for link, r in zip(linked, reading.records, strict=True) if link]
    assert sum(written == kept for written, kept in pairs) >= 0.95 * len(pairs) > 0
    assert not reading.skipped


def test_the_repositorys_own_files_are_published_or_reported(project):
    project.write("papers/a.pdf", "%PDF a"), project.write("talks/b b.pptx", "slides")
    project.write(
        "README.md",
        "- **Tides in Small Ponds**, Ada Olm, 2021 [pdf](papers/a.pdf#page=2) [notes](a.md)\n"
        "- **Deep Frogs in the Mud**, Di Dunn, 2019 [slides](talks/b%20b.pptx) [code](src/)\n"
        "- [Is Mud a Kind of Memory](papers/lost.pdf), Ed Elm, 2020\n",
    )
    said = project.build("README.md").stderr
    published = {file.name for file in project.root.glob("*/papers/*/*.p*")}
    assert published == {"a.pdf", "b-b.pptx"}
    assert "README.md:1: notice: the link `a.md` and 1 more like it are left out" in said
    assert "README.md:3: warning: `papers/lost.pdf` is missing" in said
