"""What is made of each entry of a Markdown list, and which entries are no papers."""

import re

import pytest
from made_up_lists import EXPECTED, PAPERS, entries, facts, paper, read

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
