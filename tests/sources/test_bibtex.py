import json

import pytest
from support import CASES

from papershelf.text import Name


def test_the_quirks(project):
    expected = json.loads((CASES / "quirks-expected.json").read_bytes())
    project.write("quirks.bib", (CASES / "quirks.bib").read_bytes())
    papers = {paper["title"]: paper for paper in project.export("quirks.bib")}
    assert len(papers) == len(expected["papers"])
    for wanted in expected["papers"]:
        paper = papers[wanted["title"]]
        paper["families"] = [author["family"] for author in paper["authors"]]
        assert {key: paper[key] for key in wanted} == wanted
    stderr = project.run("export", "quirks.bib", "--format", "csv").stderr
    assert f"{expected['warning_at']}: warning" in stderr


@pytest.mark.parametrize(
    "month", ["sep", "SEP", "{Sept.}", '"September"', "9", "{09}", 'sep # "~4"', "{4--6 Sep}"]
)
def test_every_spelling_of_a_month(read, month):
    (record,) = read("a.bib", f"@misc{{k, title={{Nets}}, year=2020, month={month}}}").records
    assert (record.year, record.month) == (2020, 9)


@pytest.mark.parametrize(
    "entry",
    [
        '@Article(k, title = "Nets", year = 2020)',
        "@article{title = {Nets}, year = 2020}",
        "@article{k,\n title = {Nets}\n year = {2020}\n}",
        "@article{k,\n % year = 1999,\n title = {Nets},, year = {2020},\n}",
        "@article{k, file = {C:\\papers\\}, title = {Nets}, year = 2020}",
        "@article{k, title = {Nets}, note = {cite as\n@misc{x, title={No}}\n}, year = 2020}",
        '@string{n = "Ne"}@string{N2 = n # {ts}}@article{k, title = n2, year = "20" # "20"}',
        "@comment{@article{x, title={No}}}\nme@example.org\n@book{k, title={Nets}, year=2020}",
        "---\nlayout: none\n---\n@article{k, title={Nets}, year=2020}",
    ],
)
def test_loose_syntax(read, entry):
    assert [(r.title.plain, r.year) for r in read("a.bib", entry).records] == [("Nets", 2020)]


@pytest.mark.parametrize(
    "entry",
    [
        "@article{b,\n title = {Open,\n year = 2020\n}",
        '@article{b,\n title = "Open,\n year = 2020\n}',
        "@article{b,\n title = {Shut}},\n year = 2020\n}",
        "@article{b,\n title {Nets}\n}",
        "article{b,\ntitle = {Nets}\n}",
        "@article{b,\n year = 2020\n}",
    ],
)
def test_a_broken_entry_costs_only_itself(read, entry):
    text = f"@misc{{a, title={{One}}}}\n{entry}\n@misc{{c, title={{Two}}}}"
    reading = read("a.bib", text, warnings=1)
    assert [record.title.plain for record in reading.records] == ["One", "Two"]
    assert (reading.skipped, reading.problems[0].where.line in (2, 3)) == (1, True)


def test_a_paper_inherits_its_volume_but_not_its_doi(read):
    text = """
    @inproceedings{a, title={Nets}, crossref={Conf}}
    @proceedings{conf, title={Examples 2020}, year=2020, doi={10.1000/volume}}
    """
    (record,) = read("a.bib", text).records
    assert (record.venue, record.year, record.doi) == ("Examples 2020", 2020, "")


def test_a_proceedings_header_describes_the_papers_below(read):
    text = "@Proceedings{v, booktitle={Examples}, year=2020}\n@InProceedings{a, title={Nets}}"
    assert [(r.venue, r.year) for r in read("a.bib", text).records] == [("Examples", 2020)]


def test_an_undefined_string_is_shown_and_reported(read):
    reading = read("a.bib", "@article{a, title={Nets}, journal=jmlr}", warnings=1)
    assert reading.records[0].venue == "jmlr"


def test_names(read):
    names = r"Fran\c cois~de~la Tour AND {Barnes and Noble, Inc.} and {\v{S}}ef, J.~K. and others"
    (record,) = read("a.bib", f"@misc{{a, title={{Nets}}, author={{{names}}}}}").records
    assert record.authors == (
        Name("François", "de la Tour"),
        Name("", "Barnes and Noble, Inc."),
        Name("J. K.", "Šef"),
    )


def test_nothing_private_reaches_the_site(project):
    project.write(
        "content/a.bib",
        r"""@article{a, title={Nets}, author={Ann One <secret@example.org>},
        abstract={We raise pass@10. Write to secret\_one@example.org or {secret,b}@example.org.
          See /home/secret/my nets.pdf for more.},
        keywords={nets, C:\Users\secret\nets}, note={secret}, annote={secret}, comment={secret},
        file={/secret/a.pdf}, pdf={/home/secret/a.pdf}, url={file:///secret}, groups={secret}}""",
    )
    (paper,) = project.export()
    assert "secret" not in json.dumps(paper)
    assert paper["abstract"] == (
        "We raise pass@10. Write to [removed] or [removed]. See [removed] for more."
    )


@pytest.mark.parametrize(
    ("written", "plain", "kinds"),
    [
        (r"In \${\textbackslash}mathbb\{R\}{\textasciicircum}n\$", r"In $\mathbb{R}^n$", ["math"]),
        (r"From \$5 to \$10, or US\$3", "From $5 to $10, or US$3", []),
        ("{``}Odd{''} pairs, 1{--}2", "“Odd” pairs, 1–2", []),
        ("CO<sub>2</sub> in <i>E. coli</i>, <unk>", "CO2 in E. coli, <unk>", ["sub", "em"]),
        ("<inline-formula><tex-math>$k$ </tex-math></inline-formula>-means", "$k$-means", ["math"]),
        (r"As in \citep[p. 3]{dam}", "As in citep[p. 3]dam", []),
    ],
)
def test_text_as_exporters_write_it(read, written, plain, kinds):
    (record,) = read("a.bib", f"@article{{a, title = {{{written}}}}}").records
    assert (record.title.plain, [mark.kind for mark in record.title.marks]) == (plain, kinds)


@pytest.mark.parametrize(
    "written",
    [
        "family=Dam, given=Piet, prefix=van, useprefix=true and Li, Bo and Cy Three",
        "Piet van Dam, Bo Li, Cy Three",
        "Piet van Dam, Bo Li, and Cy Three",
    ],
)
def test_other_ways_to_list_authors(read, written):
    (record,) = read("a.bib", f"@article{{a, title = {{T}}, author = {{{written}}}}}").records
    assert record.authors == (Name("Piet", "van Dam"), Name("Bo", "Li"), Name("Cy", "Three"))


def test_web_of_science_doubles_its_braces(read):
    entry = "@article{ WOS:1,\nTitle = {{T}},\nYear = {{2020}},\nKeywords = {{Tides; Moss}},\n}"
    assert read("a.bib", entry).records[0].keywords == ("Tides", "Moss")
