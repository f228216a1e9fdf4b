import csv
import datetime
import io

import openpyxl
import pytest

ROWS = [
    ["Title", "Authors", "Abstract", "Date", "Keywords"],
    ["Größe, “quoted”", "José Müller; Bo Li", 'It says "no";\nthen – yes.', "2021-07-24", "a; b"],
    ["Graphs", "Cy Three", "Words.", "2020-02-03", ""],
]


def table(rows=ROWS, **options):
    text = io.StringIO()
    csv.writer(text, **options).writerows(rows)
    return text.getvalue()


def workbook(*sheets):
    book = openpyxl.Workbook()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()


def respelled(*dates):
    return [ROWS[0], *([*r[:3], date, r[4]] for r, date in zip(ROWS[1:], dates, strict=True))]


SAVED = {
    "clean.csv": table(),
    "semicolons.csv": table(delimiter=";"),
    "hint.csv": "sep=;\n" + table(delimiter=";"),
    "tabs.txt": table(delimiter="\t").encode("utf-16"),
    "no-bom.tsv": table(delimiter="\t").encode("utf-16-le"),
    "windows.csv": table().encode("cp1252"),
    "mac.csv": table(lineterminator="\r").encode("utf-8-sig"),
    "shouting.csv": table([[f" {name.upper()} " for name in ROWS[0]], *ROWS[1:]]),
    "titled.csv": table([["Abstracts"], ["Saved on Monday", ""], [], *ROWS]),
    "gaps.csv": table([ROWS[0], [], ROWS[1], [""] * 5, ROWS[0], ROWS[2]]),
    "ragged.csv": table([ROWS[0], [*ROWS[1], "", ""], ROWS[2][:4]]),
    "day-first.csv": table(respelled("24/07/2021", "03/02/2020")),
    "month-first.csv": table(respelled("7/24/2021", "2/3/2020")),
    "book.xlsx": workbook([["Our papers"], [], *respelled(datetime.date(2021, 7, 24), 43864)]),
    "sheets.xlsx": workbook(ROWS[:2], ROWS[::2]),
}


@pytest.mark.parametrize("name", SAVED)
def test_a_table_as_people_save_it(read, name):
    first, second = read(name, SAVED[name]).records
    assert (first.title.plain, first.keywords) == ("Größe, “quoted”", ("a", "b"))
    assert first.abstract.plain == 'It says "no"; then – yes.'
    assert [str(author) for author in first.authors] == ["José Müller", "Bo Li"]
    assert [(r.year, r.month, r.day) for r in (first, second)] == [(2021, 7, 24), (2020, 2, 3)]


@pytest.mark.parametrize(
    ("encoding", "title"),
    [
        ("Windows-1252", "Søren’s “café” nets à Genève"),
        ("Windows-1250", "Łukasz Wałęsa and Jiří Dvořák"),
        ("GB18030", "基于深度学习的图像分割方法研究综述"),
        ("Windows-1251", "Разреженные нейронные сети и их применение в задачах распознавания речи"),
        ("CP932", "疎なニューラルネットワークと音声認識への応用についての研究"),
    ],
)
def test_a_legacy_encoding_is_named_in_a_notice(project, encoding, title):
    project.write("content/a.csv", f"title,year\n{title},2020\n".encode(encoding))
    stderr = project.build("--strict").stderr
    assert f"content/a.csv:1: notice: not UTF-8, so read as {encoding}" in stderr
    assert project.export()[0]["title"] == title


def test_the_only_accent_may_come_late(read):
    text = "title,abstract\n" + "".join(f"Nets {n},{'word ' * 999}\n" for n in range(50))
    text += "Caf\xe9 nets,Words.\n"
    assert read("a.csv", text.encode("cp1252")).records[-1].title.plain == "Café nets"


def test_valid_text_is_never_repaired(project):
    project.write("content/a.csv", "title\nA Film of 1200 Å²\n")
    (paper,) = project.export()
    assert (paper["title"], paper["id"][:17]) == ("A Film of 1200 Å²", "a-film-of-1200-a2")


def test_an_ambiguous_date_keeps_its_year_and_says_why(read):
    reading = read("a.csv", table(respelled("01/02/2021", "03/02/2020")), warnings=1)
    assert [(r.year, r.month) for r in reading.records] == [(2021, None), (2020, None)]
    assert "day or the month first" in reading.problems[0].cause


def test_an_unclosed_quote_costs_one_row(read):
    reading = read("a.csv", 'title,year\n"Open,2020\nNets,2021\n"Graphs",2022\n', warnings=1)
    assert [record.title.plain for record in reading.records] == ["Nets", "Graphs"]
    assert (reading.skipped, reading.problems[0].where.line) == (1, 2)


def test_a_tsv_title_may_start_with_a_quote(read):
    (record,) = read("a.tsv", 'title\tyear\n"Why" we ask\t2020\n').records
    assert record.title.plain == '"Why" we ask'


def test_surplus_cells_are_reported(read):
    reading = read("a.csv", "title,venue\nNets, and graphs,ICML\n", warnings=1)
    assert "3 cells under a header of 2" in reading.problems[0].cause


def test_a_conference_download(read):
    text = (
        "type,name,virtualsite_url,speakers/authors,abstract\n"
        'Poster,Nets,https://example.org/1,"Ann One, Bo Two",Words.\n'
    )
    (record,) = read("a.csv", text).records
    assert (record.title.plain, record.url) == ("Nets", "https://example.org/1")
    assert [name.family for name in record.authors] == ["One", "Two"]


def test_zotero_has_one_author_a_comma_and_private_notes(read):
    text = 'id,Item Type,Author,Title,Notes\nk1,book,"Ruiz Luna, Ana Maria",<i>E. coli</i>,secret\n'
    (record,) = read("a.csv", text).records
    assert (record.authors[0].family, record.title.plain) == ("Ruiz Luna", "E. coli")
    assert (record.id, record.notes, record.kind) == ("", "", "book")


def test_scopus_rows_with_a_second_funding_text(read):
    (record,) = read("a.csv", "Title,Funding Text 1,Publisher\nNets,One,Two,Press\n").records
    assert record.publisher == "Press"


def test_miniconf_spells_line_breaks(read):
    (record,) = read("a.csv", "UID,title,abstract\n1,Nets,So.\\n\\nWe\\nuse $\\nu$.\n").records
    assert record.abstract.plain == "So. We use $\\nu$."


def test_other_column_names_are_mapped_in_the_configuration(project):
    project.write("content/a.csv", "Werk;Jahrgang;Kommentar\nNetze;2020;Lesenswert\n")
    assert "[columns]" in project.build(status=1).stderr
    project.write(
        "papershelf.toml", '[columns]\ntitle = "Werk"\nyear = "jahrgang"\nnotes = "Kommentar"'
    )
    (paper,) = project.export()
    assert (paper["title"], paper["year"], paper["notes"]) == ("Netze", 2020, "Lesenswert")
    project.write("papershelf.toml", '[columns]\nTitel = "title"\n')
    assert "papershelf.toml:2: error: `Titel` is not a field" in project.build(status=1).stderr


def test_a_workbook_keeps_the_zeros_of_an_arxiv_id(read):
    (record,) = read("a.xlsx", workbook([["title", "arxiv"], [1984, 2101.0001]])).records
    assert (record.title.plain, record.arxiv, record.source.line) == ("1984", "2101.00010", 2)


def names(record):
    return [(name.given, name.family) for name in record.authors]


def test_pubmed_puts_initials_last(read):
    text = (
        'PMID,Title,Authors,Journal/Book\n1,A,"Doe JA, van Dam P Jr; Moss Group.",J\n2,B,Li AE.,J'
    )
    one, two = read("a.csv", text).records
    assert names(one) == [("JA", "Doe"), ("P", "van Dam"), ("", "Moss Group")]
    assert names(two) == [("AE", "Li")]


def test_a_comma_parts_two_speakers(read):
    (record,) = read("a.csv", 'name,speakers/authors\nA,"Ann One, Kavya"').records
    assert names(record) == [("Ann", "One"), ("", "Kavya")]


def test_web_of_science_gives_the_year_apart(read):
    rows = (f"Nets of {date},{date},2020,0" for date in ("MAR 15", "15-Mar", "JAN-FEB", "FAL"))
    text = "\n".join(("Article Title,Publication Date,Publication Year,DOI Link", *rows))
    dates = [(r.year, r.month, r.day) for r in read("a.csv", text).records]
    assert dates == [(2020, 3, 15), (2020, 3, 15), (2020, 1, None), (2020, None, None)]


def test_ieee_passes_on_tags(read):
    (record,) = read("a.csv", "Document Title,Authors\nOn CO<sub>2</sub>,A. One").records
    assert record.title.html == "On CO<sub>2</sub>"


def test_a_markdown_table(read):
    text = "| Title | Link |\n|:--|---|\n| Tides | [pdf](https://example.org/a) |"
    (record,) = read("a.md", text).records
    assert (record.title.plain, record.url) == ("Tides", "https://example.org/a")


def test_a_sheet_of_other_things_is_not_published_beside_papers(read):
    papers = [["Title", "Authors"], ["Tides", "Ada Olm"]]
    grants = [["Title", "Sponsor", "Budget"], ["Pond survey", "Fen Trust", 900]]
    unsorted = [["Title"], ["Reeds"]]
    reading = read("a.xlsx", workbook(papers, grants, unsorted), warnings=1)
    assert [record.title.plain for record in reading.records] == ["Tides", "Reeds"]
    assert "does not seem to hold papers" in reading.problems[0].cause
    assert len(read("a.xlsx", workbook(grants, unsorted)).records) == 2


def test_a_row_that_is_no_paper_suggests_no_column(read):
    reading = read("a.csv", "title,year,poster year\nTides,2021,\n,,2018\n", warnings=1)
    assert not any("seems to hold" in problem.cause for problem in reading.problems)
