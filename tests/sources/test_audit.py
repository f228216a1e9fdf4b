"""What a reading says of itself: the audit's warnings, and `build --explain`."""

import json
import re

import pytest

from papershelf.sources import read_bytes

TITLES = ("Tides in Small Ponds", "Mud and Memory in Fens", "Counting Frogs from the Air")
LIST = "".join(
    f"- [{t}](https://arxiv.org/abs/2101.0001{n}), ICML 2021\n" for n, t in enumerate(TITLES)
)


def said(name, text):
    return [(p.where.line, p.severity, p.cause) for p in read_bytes(name, text.encode()).problems]


@pytest.mark.parametrize(
    ("rows", "fault"),
    [
        ("Python,\nC++,\n3K,\n", "3 papers have a label, a number, a venue or a language"),
        ("PDF,\nCode,\nICML 2021,\n", "3 papers have a label, a number, a venue or a language"),
        ("Our Ponds,Ada Olm\n" * 4, "4 papers share one title"),
        ("".join(f"{t} [paper],\n" for t in TITLES), "3 papers have authors, a venue or a link in"),
        ("".join(f"{t},Code\n" for t in TITLES), "3 papers have a link's label as their author"),
        (
            "".join(f"{t},2021: Ada Olm\n" for t in TITLES),
            "3 papers have an author that is no name",
        ),
    ],
)
def test_implausible_papers_get_a_warning(rows, fault):
    ((line, severity, cause),) = said("a.csv", f"title,authors\n{rows}")
    assert (line, severity, cause[: len(fault)]) == (2, "warning", fault)


def test_a_sound_file_is_quiet():
    rows = (*TITLES, "Go", "1984", *["Editorial"] * 9, *(f"Newts of Pond {n}" for n in range(9)))
    assert said("a.csv", "title\n" + "\n".join(rows)) == []
    own = json.dumps({"id": "J11", "title": "Tides", "url": "#", "mood": "calm"})
    assert said("a.json", own) == [(1, "notice", "keys not used: `mood`")]
    assert said("a.md", f"# Ponds\n\n{LIST}\n<!-- https://arxiv.org/abs/2101.00099 -->\n") == []


@pytest.mark.parametrize(
    ("key", "value"), [("Source page", "https://doi.org/10.1234/a"), ("Print year", "2021")]
)
def test_an_unused_column_that_has_what_the_papers_lack(read_catalog, key, value):
    files = {"content/a.csv": f"title,{key}\nTides,{value}\n"}
    (warning,) = (one for one in read_catalog("", files).problems if one.severity == "warning")
    setting = re.search(r"add (.*) under \[columns\]", warning.remedy)[1]
    reading = read_catalog(f"[columns]\n{setting}", files)
    assert (reading.records[0].doi or reading.records[0].year, reading.problems) in (
        ("10.1234/a", ()),
        (2021, ()),
    )


def test_a_column_of_venues_that_may_be_private_is_only_asked_about(read_catalog):
    files = {"content/a.csv": "title,Target\n" + "".join(f"{title},ICML\n" for title in TITLES)}
    reading = read_catalog("", files)
    assert [record.venue for record in reading.records] == [""] * 3
    assert reading.problems[0].cause == "papers have no venue, though `Target` seems to hold it"
    assert read_catalog("[fields.target]", files).problems == ()


def test_a_vague_column_is_read_with_a_notice_unless_it_is_a_field(read_catalog):
    files = {"content/a.csv": "title,info\nTides,ICML\n"}
    reading = read_catalog("", files)
    assert (reading.records[0].venue, [p.severity for p in reading.problems]) == (
        "ICML",
        ["notice"],
    )
    assert read_catalog("[fields.info]", files).records[0].venue == ""


def test_another_sites_ids_notes_and_link_words_are_no_warnings():
    papers = [{"id": f"Olm{n}", "title": title} for n, title in enumerate(TITLES)]
    papers[0] |= {"note": "To appear", "links": [{"type": "bibtex", "url": "olm-2021"}]}
    assert [severity for _, severity, _ in said("a.json", json.dumps(papers))] == ["notice"] * 2


def test_pages_are_audited_together(read_catalog):
    pages = {f"content/{t}.md": f"---\ntitle: {t}\nauthors: [ada_olm]\n---\n" for t in TITLES}
    (notice,) = read_catalog("", pages).problems
    assert notice.cause == "3 papers have a key as their author, such as `ada_olm`"


def test_a_paper_that_a_list_names_and_no_entry_holds():
    remark = "See also our survey, https://arxiv.org/abs/2101.00099, if you like it.\n"
    assert said("a.md", f"{remark}\n{LIST}") == [(1, "notice", "`arXiv:2101.00099` is in no paper")]
    deep = (
        "".join(f"{'  ' * n}- Ponds\n" for n in range(70))
        + f"{'  ' * 70}- [Deep Newts](https://doi.org/10.1234/a)\n"
    )
    assert (74, "warning", "`10.1234/a` is in no paper") in said("a.md", LIST + deep)


def test_explain_says_what_became_of_each_column(project):
    project.write(
        "content/a.csv",
        "Paper Title,authors_full,Size,GitHub,Mood,Abstract\nTides,Ada Olm,9,https://github.com/a/b,\x1b]0;calm,Wet.\n",
    )
    project.write("papershelf.toml", "[fields.size]")
    shown = project.build("--explain", "content/a.csv").stdout
    assert shown.startswith("Read as a table: 1 record, 0 skipped")
    rows = [re.split(r"\s{2,}", line) for line in shown.split("\n\n")[1].split("\n")[1:]]
    assert rows == [
        ["Paper Title", "title", "2", "Tides"],
        ["authors_full", "authors", "2", "Ada Olm"],
        ["Size", "field `size`", "2", "9"],
        ["GitHub", "link `Code`", "2", "https://github.com/a/b"],
        ["Mood", "not used", "2", "]0;calm"],
        ["Abstract", "abstract", "2", "Wet."],
    ]
    assert not project.site.exists()


def test_explain_counts_the_patterns_of_a_list_and_reads_json_lines(project):
    project.write("a.md", f"{LIST}- **Newts at Night in the Fen**, Ada Olm and Ben Birch, 2020\n")
    shown = re.sub(" +", " ", project.build("--explain", "a.md").stdout)
    assert "3 × item, title as a link title, venue, date, link 1 Tides" in shown
    assert "1 × item, title in bold title, authors, date 4 Newts" in shown
    project.write("a.jsonl", json.dumps({"title": "Tides", "year": 2020}))
    assert "year year 1 2020" in re.sub(" +", " ", project.build("--explain", "a.jsonl").stdout)
    assert "cannot be opened" in project.build("--explain", "none.bib", status=1).stderr


def test_papers_that_hide_below_an_unused_key():
    page = {"title": "My papers", "mine": {"title1": "Tides", "doi1": "10.1234/a"}}
    warning, notice = said("a.json", json.dumps(page))
    assert warning == (1, "warning", "papers have no doi, though `mine.doi1` seems to hold it")
    assert notice == (1, "notice", "keys not used: `mine`")
