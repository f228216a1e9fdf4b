import textwrap

import pytest

ABSTRACTS = [
    "Large Language Models (LLMs) forget the middle of long documents. We show that a "
    "state-of-the-art reader forgets less when it is asked to take notes, and we release "
    "the notes that it took while reading nine thousand novels. Is that enough? We think so.",
    "Graph colouring is hard, but graphs from timetables are easy. We explain why in two "
    "steps: 1. such graphs have few triangles, and 2. greedy search exploits this. Pre- and "
    "post-processing matter little. Code is at https://example.org/colouring",
    "Robots drop cups. We attach a microphone to each finger, listen for the first sound of "
    "a slip, and tighten the grasp within five milliseconds, which saves most of the cups "
    "and all of the saucers in our kitchen.",
]
TITLES = [
    "Taking Notes Helps Readers of Very Long Documents to Remember What They Read",
    "Why are timetables easy?",
    "SlipEar: listening for slips",
]


def wrapped(width, indent=""):
    return lambda text: textwrap.fill(text, width, subsequent_indent=indent)


def items(template, wrap=str):
    rows = enumerate(zip(TITLES, ABSTRACTS, strict=True), 1)
    return [
        "\n".join(wrap(line) for line in template.format(n=n, t=t, a=a).split("\n"))
        for n, (t, a) in rows
    ]


HEADINGS = ["", "Reading group\n\n", "Reading group\n", "# Reading group\n", "Reading group\n===\n"]
WRAPS = [str, wrapped(60), wrapped(72), wrapped(80, "   "), wrapped(100)]


def check(records, heading, titles):
    assert [record.abstract.plain for record in records] == ABSTRACTS
    assert [record.title.plain for record in records] == titles
    assert {record.collections for record in records} == {("Reading group",) if heading else ()}


@pytest.mark.parametrize("heading", HEADINGS)
@pytest.mark.parametrize("wrap", WRAPS)
@pytest.mark.parametrize("template", ["{a}", "{n}. {a}", "[{n}] {a}", "- {a}"])
def test_bare_abstracts(read, heading, wrap, template):
    text = heading + "\n\n".join(items(template, wrap))
    check(read("list.txt", text).records, heading, [""] * 3)


@pytest.mark.parametrize("heading", HEADINGS)
@pytest.mark.parametrize("wrap", WRAPS)
@pytest.mark.parametrize(
    "template", ["{t}\n{a}", "{t}\n\n{a}", "{n}. {t}\n{a}", "Title: {t}\nAbstract: {a}"]
)
def test_a_title_above_each_abstract(read, heading, wrap, template):
    text = heading + "\n\n".join(items(template, wrap))
    check(read("list.txt", text).records, heading, TITLES)


@pytest.mark.parametrize("heading", HEADINGS)
@pytest.mark.parametrize(
    ("template", "wrap"),
    [
        ("{a}", str),
        ("{n}) {a}", str),
        ("{n}. {a}", wrapped(72, "   ")),
        ("{t}\n{a}", str),
        ("## {t}\n{a}", str),
        ("**{t}**\n{a}", str),
    ],
)
def test_no_blank_lines(read, heading, template, wrap):
    records = read("list.md", heading + "\n".join(items(template, wrap))).records
    check(records, heading, TITLES if "{t}" in template else [""] * 3)


def test_a_bom_and_windows_line_ends(read):
    text = "\ufeffReading group\r\n \r\n" + "\r\n\r\n\r\n".join(ABSTRACTS)
    records = read("list", text).records
    check(records, True, [""] * 3)
    assert [record.source.line for record in records] == [3, 6, 9]


def test_a_heading_above_one_abstract_is_no_title(read):
    (record,) = read("list.txt", f"Reading group\n\n{ABSTRACTS[0]}\n").records
    assert (record.title.plain, record.collections) == ("", ("Reading group",))


def test_only_some_abstracts_have_a_title(read):
    text = f"Reading group\n\n{ABSTRACTS[0]}\n\n{TITLES[1]}\n{ABSTRACTS[1]}\n\n{ABSTRACTS[2]}"
    check(read("list.txt", text).records, True, ["", TITLES[1], ""])


def test_each_heading_names_the_abstracts_below_it(read):
    a, b, c = ABSTRACTS
    records = read("list.txt", f"Monday\n\n{a}\n\n{b}\n\nTuesday\n\n{c}\n\n{a}").records
    assert [r.collections for r in records] == [("Monday",)] * 2 + [("Tuesday",)] * 2


def test_authors_between_a_title_and_its_abstract(read):
    records = read("list.txt", "\n\n".join(items("{t}\nAnn One, Bo van Two\n{a}"))).records
    check(records, False, TITLES)
    assert [name.family for name in records[0].authors] == ["One", "van Two"]


def test_line_breaks_inside_an_abstract_do_not_part_it(read):
    a, b, c = ABSTRACTS
    text = f"Reading group\n\n{a.replace('. ', '.' + chr(10))}\n\n{b}\n\n{c}"
    check(read("list.txt", text).records, True, [""] * 3)


def test_a_line_that_heads_nothing_is_reported(read):
    reading = read("list.txt", "\n\n".join([*ABSTRACTS, "To be continued"]), warnings=1)
    assert str(reading.problems[0]).startswith("list.txt:7: warning: record skipped: `To be")


def test_a_list_of_titles(read):
    records = read("list.txt", "To read\n\n" + "\n".join(TITLES)).records
    assert [(r.title.plain, r.collections) for r in records] == [(t, ("To read",)) for t in TITLES]


def test_wrapped_abstracts_without_blank_lines_are_parted_with_a_warning(read):
    reading = read("list.txt", "\n".join(items("{a}", wrapped(72))), warnings=1)
    check(reading.records, False, [""] * 3)


@pytest.mark.parametrize("wrap", [str, wrapped(80)])
@pytest.mark.parametrize(
    "template",
    [
        "{t}\nAnn One\n{a}",
        "{t}\n\nAnn One, Bo Two\n\n{a}",
        "**{t}**\n\n*Ann One and Bo Two*\n\n{a}",
    ],
)
def test_names_below_every_title_are_its_authors(read, template, wrap):
    records = read("list.md", "# Reading group\n\n" + "\n\n".join(items(template, wrap))).records
    check(records, True, TITLES)
    assert {record.authors[0].family for record in records} == {"One"}


@pytest.mark.parametrize(
    "template",
    [
        "{t}\nhttps://arxiv.org/abs/2101.0001{n}\n{a}",
        "{t}\n\n{a}\n\nhttps://arxiv.org/abs/2101.0001{n}",
        "[{n}] arXiv:2101.0001{n} [pdf]\n{t}\nAnn One, Bo Two\nSubjects: cs.LG\n{a}",
        "Title: {t}\nYear: 2021\nAbstract: {a}\nURL: https://arxiv.org/abs/2101.0001{n}",
        "## [{t}](https://arxiv.org/abs/2101.0001{n})\n\n> {a}\n\nKeywords: a, b",
    ],
)
def test_links_and_labelled_lines_belong_to_their_paper(read, template):
    records = read("list.md", "# Reading group\n\n" + "\n\n".join(items(template))).records
    check(records, True, TITLES)
    assert [record.arxiv for record in records] == ["2101.00011", "2101.00012", "2101.00013"]


@pytest.mark.parametrize("start", ["Link: https://example.org", "> 5 cups", "2.Then"])
def test_wrapping_makes_no_markup(read, start):
    lines = wrapped(72)(ABSTRACTS[0]).split("\n")
    lines.insert(2, f"{start} of all that we tried".ljust(72, "!"))
    (record,) = read("list.txt", "\n".join(lines)).records
    assert record.abstract.plain == " ".join(lines)


@pytest.mark.parametrize("template", ["{n}.{a}", "{n}\t{a}", "Abstract {n}:\n{a}", "> {a}"])
@pytest.mark.parametrize("gap", ["\n\n", "\u2029"])
def test_other_numbers_and_paragraph_ends(read, template, gap):
    text = gap.join(["<!-- to read -->", "=== Reading group ===", *items(template)])
    check(read("list.txt", text).records, True, [""] * 3)


def test_headings_in_a_list_of_titles(read):
    records = read(
        "list.md", "# All\n\n## Sea\n\n- Tides\n- Try-on\n- Eels\n## Land\n- Moss"
    ).records
    assert [(r.title.plain, r.collections[1]) for r in records] == [
        ("Tides", "Sea"),
        ("Try-on", "Sea"),
        ("Eels", "Sea"),
        ("Moss", "Land"),
    ]


def test_a_list_of_ids_is_sent_to_add(read):
    reading = read("ids.txt", "2101.00010\n10.1000/a\nhttps://example.org/a\n", warnings=3)
    assert (reading.records, reading.skipped) == ((), 3)
    assert "papershelf add" in str(reading.problems[0])


def test_a_heading_alone_is_reported(read):
    assert not read("list.txt", "Reading group\n", warnings=1).records


@pytest.mark.parametrize("name", ["LINK", "TAG", "PDF", "DATE"])
def test_a_title_may_start_like_a_label(read, name):
    titles = [f"{name}: {title}" for title in TITLES]
    check(read("list.txt", "\n\n".join(items(name + ": {t}\n{a}"))).records, False, titles)
