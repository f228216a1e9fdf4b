"""Markdown paper lists and pasted references."""

import json
import re

import pytest
from support import SHARED, needs_shared

from papershelf.core.problems import BuildError
from papershelf.sources import read_bytes

PAPERS = [
    ("Tides in Small Ponds: A Survey", ("Ada Olm", "Ben Birch"), "ICML", 2021, "2101.00010"),
    ("Is mud memory, or is it more?", ("Cy van Cedar",), "Pond Letters", 2020, "2001.00020"),
    ("Deep Frogs", ("Di Dunn", "Will Price", "Ed Elm"), "CVPR", 2019, "1901.00030"),
]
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


def read(text, name="README.md"):
    return read_bytes(name, text.encode())


def entries(template, gap="\n"):
    def filled(number, title, authors, venue, year, arxiv):
        inverted = [name.split(" ", 1)[::-1] for name in authors]
        return template.format(
            n=number,
            t=title,
            stop="" if title.endswith("?") else ".",
            a=", ".join(authors),
            apa=", ".join(f"{family}, {given[0]}." for family, given in inverted),
            ieee=" and ".join(f"{given[0]}. {family}" for family, given in inverted),
            nlm=", ".join(f"{family} {given[0]}" for family, given in inverted),
            chicago=", and ".join([", ".join(inverted[0]), *authors[1:]]),
            v=venue,
            y=year,
            u=f"https://arxiv.org/abs/{arxiv}",
        )

    return gap.join(filled(number, *paper) for number, paper in enumerate(PAPERS, 1))


def facts(record):
    families = [name.family for name in record.authors]
    return record.title.plain, families, record.venue, record.year, record.arxiv


EXPECTED = [
    (title, [name.split(" ", 1)[1] for name in authors], *rest) for title, authors, *rest in PAPERS
]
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


def paper(name):
    return f"- **{name} in Small Ponds**, A. Olm et al. [[pdf]](https://example.org/{name}.pdf)\n"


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


A, B, C = (f"https://arxiv.org/abs/2101.0001{n}" for n in range(3))
HABITS = {
    "a short name links to the paper": (
        f"- [Tides]({A}): rising water in small ponds | ICML' 21\n- [Mud:]({B}) What the Fens Keep | ICML' 21",
        ["Tides: rising water in small ponds", "Mud: What the Fens Keep"],
    ),
    "bars between the parts": (
        f"- 2021 | Tides in Small Ponds | R´emi Olm, et al. | PONDS | [PDF]({A})\n- What the Fens Keep AAAI 2022",
        ["Tides in Small Ponds", "What the Fens Keep"],
    ),
    "labelled links below a paper": (
        f"- [Tides in Small Ponds]({A})\n  - Ada Olm, Ben Birch\n  - Tried on: [a pond control suite](https://github.com/a/b)",
        ["Tides in Small Ponds"],
    ),
    "sentence case": (
        f"* Tides in small ponds and what moves them, in *Pond Letters* 2021. [\\[paper\\]]({A})",
        ["Tides in small ponds and what moves them"],
    ),
    "the date leads": (
        f"* 2021-ICML - Tides in Small Ponds [[Paper]]({A})\n* 2021-Arxiv- Mud and Memory [[Paper]]({B})",
        ["Tides in Small Ponds", "Mud and Memory"],
    ),
    "a link above the papers": (
        f"[**All our other lists**](https://github.com/a/b)\n\n- Tides in Very Small Ponds [[paper]]({A})\n  - Ada Olm, Ben Birch",
        ["Tides in Very Small Ponds"],
    ),
    "a table of results": (
        f"|Method|Where|\n|-|-|\n|Tides|ICML'21|\n\n## All\n\n- [Tides in Ponds]({A}), 2021\n- [Mud and Memory]({B}), 2021",
        ["Tides in Ponds", "Mud and Memory"],
    ),
    "workshops": (
        f"- [Tides in Ponds]({A}), 2021\n\n## Workshops\n\n- [All About Small Ponds (ICML 2022)](https://example.org)",
        ["Tides in Ponds"],
    ),
    "no authors anywhere": (
        "".join(f"- Tides in Pond {n} (ICML 2021) [[paper]]({A}{n})\n" for n in range(24))
        + f"- Mud: Memory, Hazel Thickets and Willow Carr (ICML 2021) [[paper]]({C})",
        [*(f"Tides in Pond {n}" for n in range(24)), "Mud: Memory, Hazel Thickets and Willow Carr"],
    ),
}


@pytest.mark.parametrize("habit", HABITS)
def test_a_list_is_read_by_its_own_habits(habit):
    text, titles = HABITS[habit]
    reading = read(f"# Ponds\n\n{text}\n")
    assert [record.title.plain for record in reading.records] == titles
    assert not any(problem.severity == "warning" for problem in reading.problems)


@pytest.mark.parametrize(
    ("byline", "families"),
    [
        ("Ada Olm, ben birch, Cy Cedar, and Mausam. ICML, 2021", "Olm birch Cedar Mausam"),
        ("Olm A M, Birch B C. Pond Letters, 2021", "Olm Birch"),
        ("Ada Olm and Ben Birch ICML 2021", "Olm Birch"),
    ],
)
def test_a_byline_as_people_type_it(byline, families):
    (record,) = read(f"- [Tides in Small Ponds]({A})\n  - {byline}").records
    assert [name.family for name in record.authors] == families.split()


def test_badges_give_the_venue_and_tags():
    badges = (f"![](https://img.shields.io/badge/{b}-red)" for b in ("ICML2022", "Pond_Life"))
    (record,) = read(f"- **Tides in Small Ponds** [[pdf]({A})], 2021.01 {' '.join(badges)}").records
    assert (record.venue, record.year, record.keywords) == ("ICML", 2022, ("Pond Life",))


def test_a_short_name_before_a_title_is_a_tag():
    (record,) = read(
        f'- **Hazel Net**: "Tides in Small Ponds", *arXiv, Mar 2021* [[Paper]({A})]'
    ).records
    assert (record.keywords, record.authors, record.notes) == (("Hazel Net",), (), "")


def titles(reading):
    return [record.title.plain for record in reading.records]


REFERENCES = entries("- {apa} ({y}). {t}{stop} *{v}*. {u}")


def test_a_websites_page_of_publications_is_a_list():
    matter = "---\nlayout: page\ntitle: Publications\n---\n"
    reading = read(f"{matter}<div>\n{REFERENCES}{{:target='_blank'}}\n</div>\n")
    assert [facts(record) for record in reading.records] == EXPECTED
    assert [record.source.line for record in reading.records] == [6, 7, 8]
    assert not reading.problems


@pytest.mark.parametrize("matter", ["title: Tides in Fens", "title: Papers\nauthors: [Ada Olm]"])
def test_a_papers_page_that_cites_others_is_one_paper(matter):
    assert len(read(f"---\n{matter}\n---\n{REFERENCES}\n").records) == 1


def test_talks_are_left_out_and_papers_on_videos_are_kept():
    talk = "- Ada Olm. How We Count Newts at Night. Fen University, May 2021.\n"
    reading = read(f"## Videos\n{REFERENCES}\n\n##Invited talks\n{talk}")
    assert titles(reading) == [paper[0] for paper in PAPERS]
    (notice,) = reading.problems
    assert (notice.where.line, notice.severity) == (7, "notice")
    assert notice.cause == "an entry under `Invited talks` is left out as not papers"


def test_an_entry_that_is_unlike_the_papers_is_pointed_out():
    reading = read(f"{REFERENCES}\n- [Our Guide to Pond Dipping](https://example.org/guide)\n")
    (notice,) = reading.problems
    assert notice.where.line == 4
    assert notice.cause.startswith("`Our Guide to Pond Dipping` has no link to a paper")


def test_bare_titles_that_are_left_out_are_counted():
    text = entries("- {t} ({v} {y})") + "\n\n## Later\n\n- Counting Frogs from the Air\n"
    reading = read(text)
    assert len(reading.records) == 3
    assert [(one.where.line, one.severity) for one in reading.problems] == [(7, "notice")]


def test_a_short_name_above_a_reference_gives_it_its_links():
    text = entries("- PondNet{n} [[Paper]]({u})\n  - {a}, {t}, {v}, {y}.")
    assert [facts(record) for record in read(text).records] == EXPECTED


def test_a_remark_after_the_details_is_the_summary():
    remark = "shows that the water of small ponds rises twice a day."
    (record,) = read(
        f"- [Tides in Small Ponds](https://a.org/t) (Olm et al. 2021) {remark}"
    ).records
    assert facts(record)[:4] == ("Tides in Small Ponds", ["Olm"], "", 2021)
    assert record.summary.plain == remark


def test_a_column_of_dates_gives_no_venue():
    rows = entries("| {t} | _14 jun {y}_ | [arxiv]({u}) |")
    records = read(f"| Title | Date | Paper |\n|-|-|-|\n{rows}").records
    assert [(one.year, one.month, one.venue) for one in records] == [(p[3], 6, "") for p in PAPERS]


def test_names_that_are_not_read_as_authors_get_a_warning():
    text = entries("- Title: {t}\n  - Venue: Ada Olm, Ben Birch, Cy Cedar\n  - [Paper]({u})")
    (warning,) = read(text).problems
    assert (warning.where.line, warning.severity) == (1, "warning")
    assert warning.cause == "3 papers have no authors, though their lines seem to give some"


def test_one_odd_byline_does_not_turn_the_others_round():
    bylines = ["Olm, A.; Birch, B.", *["Ada Olm, Ben Birch"] * 12]
    text = "".join(f"- [Tides in Fen {n}]({A}{n}), {a}, 2021\n" for n, a in enumerate(bylines))
    assert {tuple(facts(record)[1]) for record in read(text).records} == {("Olm", "Birch")}


def test_a_year_heads_the_headings_of_its_own_level_below_it():
    text = f"### 2021\n### Tides\n{paper('Tides')}### Mud\n{paper('Mud')}"
    records = read(f"{text}### 2020\n### Tides\n{paper('Waves')}").records
    found = [(one.year, *one.source_topics) for one in records]
    assert found == [(2021, ("Tides",)), (2021, ("Mud",)), (2020, ("Tides",))]


def test_a_few_orals_do_not_hide_the_other_papers_of_one_conference():
    text = f"- [Tides in Small Ponds]({A}) (CVPR 2023 Oral)\n- [Mud and Memory]({B}) (CVPR 2023)\n"
    reading = read(text)
    assert [one.fields for one in reading.records] == [{"decision": ("Oral",)}, {}]
    assert not reading.problems


def test_a_column_of_decisions_still_hides_undecided_papers():
    rows = f"| [Tides in Small Ponds]({A}) | Oral |\n| [Mud and Memory]({B}) | |\n"
    assert titles(read(f"| Title | decision |\n|-|-|\n{rows}")) == ["Tides in Small Ponds"]


def test_titles_beside_tags_and_venues_keep_their_own_words():
    text = (
        f"- 2016 arXiv[Tides in Small Ponds]({A})\n"
        f"- [To Be Wet or to Be Dry: The Life of Fens]({B}), 2020\n"
        f"- [[CVPR]({C})] Counting Frogs from the Air. [__`cls.`__ __`seg.`__]\n"
    )
    reading = read(text)
    assert titles(reading) == [
        "Tides in Small Ponds",
        "To Be Wet or to Be Dry: The Life of Fens",
        "Counting Frogs from the Air",
    ]
    assert not any(one.authors for one in reading.records)


@pytest.mark.parametrize(
    "said", ["ICLR 2023 Wet and Dry Ponds workshop", "ICLR 2023 (Wet and Dry Ponds workshop)"]
)
def test_a_workshops_paper_is_not_the_conferences(said):
    [record] = read(f"- [Tides in Small Ponds]({A})\n  - Ada Olm\n  - Publisher: {said}\n").records
    assert (record.venue, record.year) == ("ICLR Wet and Dry Ponds workshop", 2023)


def test_a_title_keeps_the_symbol_that_it_starts_with():
    text = f"- ∆-Frog: Tides in Small Ponds [[pdf]({A})]\n- ∞-former: Mud and Memory [[pdf]({B})]\n"
    assert titles(read(text)) == ["∆-Frog: Tides in Small Ponds", "∞-former: Mud and Memory"]


def test_values_are_not_split_inside_brackets():
    [record] = read(
        f"- [Tides in Small Ponds]({A})\n  - Keywords: Fens (east, west), Moor\n"
    ).records
    assert record.keywords == ("Fens (east, west)", "Moor")


def test_exported_data_keeps_the_order_of_the_headings(project):
    names = ["ICML 2021", "Arxiv", "Zebras", "CVPR 2024", "Ants"]
    project.write("README.md", "".join(f"## {name}\n{paper(name[:3] + 'x')}" for name in names))
    project.write_papers(project.export("README.md"))
    listed = project.run("export", "--format", "markdown").stdout
    assert re.findall(r"(?m)^#+ (.+)", listed) == ["Contents", *names]


def notices(reading):
    return [(one.where.line, one.cause) for one in reading.problems]


LINKED = entries("- {t} [[paper]]({u})")


@pytest.mark.parametrize(
    "entry",
    [
        "[Why I Gave Up on Small Ponds](https://example.org/2021/03/ponds/)",
        "[All You Need to Know of Frogs](https://www.youtube.com/watch?v=frogs)",
        "[PondKit](https://github.com/olm/kit)",
        "[Third Workshop on Wet Places](https://example.org/wet)",
    ],
)
@pytest.mark.parametrize("papers", [LINKED, entries("- [{t}]({u})")])
def test_a_post_talk_or_tool_among_papers_is_pointed_out(papers, entry):
    ((line, cause),) = notices(read(f"{papers}\n- {entry}\n"))
    assert line == 4
    assert re.search("may be a talk, a post or a tool|is left out", cause)


def test_posts_under_a_neutral_heading_are_left_out():
    posts = "- [Why I Gave Up on Ponds](https://example.org/2021/03/ponds/)\n"
    posts += "- [A Better Way to Count Frogs](https://news.example.org/frogs)\n"
    reading = read(f"## Ponds\n\n{LINKED}\n\n## Assorted\n\n{posts}")
    assert len(reading.records) == 3
    assert notices(reading) == [(9, "2 entries under `Assorted` are left out as not papers")]


@pytest.mark.parametrize(
    "entry",
    [
        "[Counting Frogs from the Air](https://example.org/journals/frogs/17)",
        "Counting Frogs from the Air at Night [[code]](https://github.com/olm/air)",
        "[Counting Frogs](https://github.com/olm/air), ICML 2021",
        "[Counting Frogs](https://doi.org/10.1234/a) [[preprint]](https://doi.org/10.1101/123456)",
    ],
)
def test_a_paper_with_unusual_links_gets_no_notice(entry):
    reading = read(f"{LINKED}\n- {entry}\n")
    assert (len(reading.records), notices(reading)) == (4, [])


def test_linked_titles_that_share_a_line_are_a_paper_each():
    both = "[Counting Frogs by Air](https://example.org/a.pdf) (2003) and "
    both += "[Counting Toads by Ear](https://example.org/b.pdf) (2006): two ways that still work."
    reading = read(f"{LINKED}\n- {both}\n")
    assert [(one.title.plain, one.year, one.pdf) for one in reading.records[3:]] == [
        ("Counting Frogs by Air", 2003, "https://example.org/a.pdf"),
        ("Counting Toads by Ear", 2006, "https://example.org/b.pdf"),
    ]
    assert not reading.problems


@pytest.mark.parametrize("address", ["https://arxiv.org/abs/2201.0000", "https://doi.org/10.1234/"])
def test_one_title_with_the_links_of_two_papers_is_pointed_out(address):
    entry = f"- Counting Frogs by Air [[paper]]({address}1) [[paper 2]]({address}2)"
    assert notices(read(f"{LINKED}\n{entry}\n")) == [
        (4, "`Counting Frogs by Air` is read as one paper, but links to several")
    ]


def test_a_column_of_stars_or_ticks_is_a_field(project):
    cells = ["⭐️⭐️ | ✓ | ⚠️", ":star: | ✗ | [code](https://github.com/olm/mud)", "- | ✓ | ⚠️"]
    rows = "".join(
        f"| [{one[0]}](https://arxiv.org/abs/{one[4]}) | {marks} |\n"
        for one, marks in zip(PAPERS, cells, strict=True)
    )
    project.write("README.md", f"| Title | Recom | Data | Code |\n|-|-|-|-|\n{rows}")
    project.write("papershelf.toml", '[[sources]]\npath="README.md"\n[fields.recom]\nfrom="Recom"')
    fields = {paper["title"]: paper["fields"] for paper in project.export()}
    assert [fields[one[0]] for one in PAPERS] == [
        {"recom": ["⭐⭐"], "data": ["✓"]},
        {"recom": ["⭐"], "data": ["✗"]},
        {"data": ["✓"]},
    ]


@pytest.mark.parametrize(
    ("others", "families", "is_told"),
    [
        (["Cedar", "Dunn, Price, Elm"], ["Olm", "Birch"], False),
        (["Cedar, Cy, and Di Dunn", "Elm, E."], ["Olm"], False),
        (["Cy Cedar, Di Dunn", "Ed Elm"], ["Olm"], True),
    ],
)
def test_two_lone_names_are_read_as_the_other_bylines_are(others, families, is_told):
    lines = zip(PAPERS, ["Olm, Birch", *others], strict=True)
    reading = read("".join(f"- **{one[0]}** {names} ({one[3]})\n" for one, names in lines))
    assert [name.family for name in reading.records[0].authors] == families
    assert [line for line, _ in notices(reading)] == [1] * is_told


def test_a_link_to_a_video_is_left_out():
    reading = read(f"{LINKED}\n- [All You Need to Know of Frogs](https://youtu.be/frogs)\n")
    assert len(reading.records) == 3
    assert notices(reading) == [(4, "an entry is left out as not papers")]


def test_institutions_in_brackets_are_no_authors():
    places = ["Fen University, UP", "Marsh Tech", "Bog Institute, Mire Labs", "Reed, Sedge"]
    names = [one[0] for one in PAPERS] + ["Counting Frogs from the Air"]
    lines = (f"- **{name}** ({place})\n" for name, place in zip(names, places, strict=True))
    records = read("# Ponds\n\n## ICML 2021\n\n" + "".join(lines)).records
    assert [(one.title.plain, one.authors, one.venue) for one in records] == [
        (name, (), "ICML") for name in names
    ]
    assert records[3].fields == {"affiliation": ("Reed", "Sedge")}


@pytest.mark.parametrize("aside", ["(UP & Fen Labs) et al.", "(UP and Fen Labs)"])
def test_an_aside_after_a_name_is_no_author(aside):
    text = f'{REFERENCES}\n- **"Counting Frogs from the Air."** *Ada Olm {aside}* ICML 2021.\n'
    assert [str(name) for name in read(text).records[-1].authors] == ["Ada Olm"]


def test_a_journal_comes_before_the_arxiv_id_beside_it():
    text = entries("- **{t}**  \n  {a}  \n  Pond Lett. 81, 577 ({y}) [arXiv:2101.0001{n}]({u})")
    assert {one.venue for one in read(text).records} == {"Pond Lett"}


def test_a_heading_like_those_of_known_venues_is_a_venue():
    venues = ["ICML", "CVPR", "PondConf"]
    text = "".join(f"## 2021 {one}\n\n{paper(f'Tides{n}')}\n" for n, one in enumerate(venues))
    assert [(one.venue, one.year) for one in read(text).records] == [(v, 2021) for v in venues]


def test_a_long_title_above_remarks_or_with_a_labels_word_is_a_paper():
    long = "Efficient Counting of Frogs in Small Ponds Using a Logical Array of Nets"
    named = "HighLight: Efficient and Flexible Counting of Frogs with Lamps"
    remark = "  - *Frog Generator: Basic Building Blocks for Nets and Ponds*"
    text = f"# Ponds\n\n{entries('- **{t}**')}\n- {named}\n- **{long}**\n{remark}\n\n## License\n"
    assert [one.removeprefix("HighLight: ") for one in titles(read(text))[3:]] == [named[11:], long]
