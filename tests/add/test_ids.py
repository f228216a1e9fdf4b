"""`add ID...`"""

import json
import os
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import REPOSITORY, SHARED, needs_shared, tree

from papershelf.commands.add.identifiers import parse_identifier


def test_adds_ids_and_dois_once(project, arxiv, crossref):
    arxiv.publish(1)
    crossref.publish("10.1000/XYZ")
    result = project.run("add", "2606.00001", "https://doi.org/10.1000/xyz", "arXiv:2606.00001v1")
    assert result.stdout.splitlines() == [
        "Added: 2606.00001 Bandits of Kind 1",
        "Added: 10.1000/xyz Moss Number 1",
        "2 added, 0 already there, 0 not found",
    ]
    found = [(p["title"], p["arxiv"], p["doi"], p["year"]) for p in project.export()]
    assert found == [
        ("Bandits of Kind 1", "2606.00001", None, 2026),
        ("Moss Number 1", None, "10.1000/xyz", 2020),
    ]

    before = tree(project.root / "content")
    result = project.run("add", "2606.00001", "10.1000/XYZ")
    assert "Already there: 10.1000/xyz Moss Number 1" in result.stdout
    assert result.stdout.endswith("0 added, 2 already there, 0 not found\n")
    assert tree(project.root / "content") == before
    assert len(arxiv.requests) == len(crossref.requests) == 1


def test_the_file_is_plain_yaml_without_an_id(project, arxiv):
    arxiv.publish(10, abstract="Write to ada@example.org about this invented and short abstract.")
    project.run("add", "2606.00010")
    assert tree(project.root / "content") == {
        "added/arxiv-2606.00010.yaml": b"""\
title: Bandits of Kind 10
authors: [Ada Example, Bo van Sample]
abstract: Write to [removed] about this invented and short abstract.
kind: preprint
year: 2026
date: '2026-06-10'
arxiv: '2606.00010'
url: https://arxiv.org/abs/2606.00010v2
keywords: [cs.LG]
"""
    }


@pytest.mark.parametrize(
    ("typed", "key"),
    [
        ("2509.23135v3", "arxiv:2509.23135"),
        (" arXiv:0704.0001 ", "arxiv:0704.0001"),
        ("hep-th/9901001v2", "arxiv:hep-th/9901001"),
        ("math.GT/0309136", "arxiv:math/0309136"),
        ("https://arxiv.org/abs/2509.23135?context=cs", "arxiv:2509.23135"),
        ("arxiv.org/pdf/2509.23135v1.pdf", "arxiv:2509.23135"),
        ("http://export.arxiv.org/abs/cs/0112017", "arxiv:cs/0112017"),
        ("https://arxiv.org/html/2509.23135v2#S3", "arxiv:2509.23135"),
        ("10.48550/arXiv.2509.23135", "arxiv:2509.23135"),
        ("https://doi.org/10.48550/arXiv.hep-th/9901001", "arxiv:hep-th/9901001"),
        ("https://huggingface.co/papers/2509.23135", "arxiv:2509.23135"),
        ("hf.co/papers/2509.23135", "arxiv:2509.23135"),
        ("doi:10.1000/XYZ", "doi:10.1000/xyz"),
        ("doi.org/10.1000/xyz", "doi:10.1000/xyz"),
        ("http://dx.doi.org/10.1000%2Fa%3Cb%3E%23", "doi:10.1000/a<b>#"),
        ("https://dl.acm.org/doi/pdf/10.1145/123.456?download=true", "doi:10.1145/123.456"),
        ("10.1000/2509.23135", "doi:10.1000/2509.23135"),
    ],
)
def test_spellings(typed, key):
    assert ":".join(parse_identifier(typed)) == key


@given(st.text() | st.from_regex(r"(10\.\d{4}/|arxiv:|https://doi\.org/10\.1000/|\d{4}\.).*"))
def test_any_text_is_an_identifier_or_refused(typed):
    try:
        identifier = parse_identifier(typed)
    except ValueError as refusal:
        assert "neither an arXiv id" in str(refusal)  # noqa: PT017
    else:
        assert identifier.value.isprintable()
        assert not set(identifier.value) & set(' "')


@pytest.mark.parametrize(
    "args",
    [
        ["2509.231"],
        ["2509.2313"],
        ["2509.231350"],
        ["2513.00001"],
        ["2509.23135,2509.23136"],
        ["2509.23135.7"],
        ["10.1000/"],
        ["10.1000/a b"],
        ["10.48550/nonsense"],
        ["https://example.org/paper"],
        [""],
        ["--arxiv", ""],
        ["--arxiv", "ti:a) OR (ti:b"],
        ["--arxiv", 'ti:"open'],
        ["--arxiv", "ti:a", "--since", "last week"],
        ["--since", "2026-06-01"],
        ["--daily", "2026-02-30"],
        ["--daily", "2031-01-01"],
        ["--daily", "2026-06-10", "--since", "2026-06-01"],
    ],
)
def test_wrong_usage_comes_before_any_request(project, services, args):
    assert "Error: " in project.run("add", "2606.00001", *args, status=2).stderr
    assert not any(service.requests for service in vars(services).values())
    assert tree(project.root) == {}


@pytest.mark.parametrize(
    "doi",
    [
        "10.1002/(sici)1099-1425(199806)1:1<55::aid-jos2>3.0.co;2-#",
        "10.1000/a?b=c&d+e",
        "10.1000/../../up",
        "10.1000/50%off",
        "10.1000/ünï",
        "10.1000/" + "long" * 100,
    ],
)
def test_odd_dois_reach_crossref_whole_and_make_safe_names(project, crossref, doi):
    crossref.publish(doi)
    project.run("add", doi)
    assert [paper["doi"] for paper in project.export()] == [doi]
    assert [path.parent.name for path in project.root.rglob("*.yaml")] == ["added"]
    assert "1 already there" in project.run("add", doi).stdout


def test_what_is_not_found_fails_and_the_rest_is_kept(project, arxiv):
    arxiv.publish(1)
    result = project.run("add", "2606.00001", "2606.00002", "10.1000/none", status=1)
    assert result.stdout.splitlines()[1:] == [
        "Not found: 2606.00002",
        "Not found: 10.1000/none",
        "1 added, 0 already there, 2 not found",
    ]
    assert "Crossref:1: error: no paper has the id 10.1000/none; " in result.stderr
    assert len(project.export()) == 1


def test_an_id_that_arxiv_refuses_does_not_spoil_the_others(project, arxiv):
    arxiv.publish(1)
    arxiv.script = [(400, arxiv.error("incorrect id format for no-such/9901001"))]
    result = project.run("add", "no-such/9901001", "2606.00001", status=1)
    assert result.stdout.endswith("1 added, 0 already there, 1 not found\n")


def test_the_rest_of_a_short_reply_is_asked_for_again(project, arxiv):
    first, _ = arxiv.publish(1), arxiv.publish(2)
    arxiv.script = [(200, arxiv.feed([first], total=2))]
    assert "2 added" in project.run("add", "2606.00001", "2606.00002").stdout
    assert arxiv.requests[1].query["id_list"] == "2606.00002"


def test_an_alias_of_a_doi_is_added_once(project, crossref):
    crossref.publish("10.1000/main")
    for expected in ("1 added", "1 already there"):
        crossref.script = [(301, "", {"Location": "/works/10.1000/main"})]
        assert expected in project.run("add", "10.1000/alias").stdout


def test_a_preprint_and_its_doi_in_one_command_are_one_paper(project, arxiv, crossref):
    arxiv.publish(1, doi="10.1000/xyz")
    crossref.publish("10.1000/xyz")
    assert "1 added, 1 already there" in project.run("add", "2606.00001", "10.1000/xyz").stdout
    assert len(project.export()) == 1


def test_a_bare_abstract_gains_its_title_and_keeps_its_url(project, arxiv):
    project.write("content/list.txt", arxiv.publish(1)["abstract"])
    project.build()
    [before] = project.export()
    assert "(gained its arXiv id)" in project.run("add", "2606.00001").stdout
    [after] = project.export()
    assert (after["path"], after["title"]) == (before["path"], "Bandits of Kind 1")


def test_a_namesake_with_another_doi_is_a_new_paper(project, crossref):
    crossref.publish("10.1000/b")
    project.write_papers(
        [{"title": "Moss Number 1", "authors": ["Cy Placeholder"], "doi": "10.1000/a"}]
    )
    assert "1 added" in project.run("add", "10.1000/b").stdout
    assert len(project.export()) == 2


def test_the_preprint_of_two_published_versions_makes_no_third_page(project, arxiv):
    preprint = arxiv.publish(1)
    about = {"title": preprint["title"], "authors": preprint["authors"]}
    project.write_papers([about | {"doi": "10.1000/a"}, about | {"doi": "10.1000/b"}])
    assert "1 already there" in project.run("add", "2606.00001").stdout
    assert len(project.export()) == 2


def test_hidden_papers_count_as_there(project, arxiv):
    arxiv.publish(1), arxiv.publish(2)
    project.write_papers(
        [
            {"id": "one", "hidden": True, "arxiv": "2606.00001"},
            {"title": "Bandits of kind 2", "authors": ["A. Example"], "hidden": True},
        ]
    )
    before = tree(project.root / "content")
    assert project.run("add", "2606.00001", "2606.00002").stdout.count("(hidden)") == 2
    assert tree(project.root / "content") == before


def test_a_paper_hidden_by_its_id_stays_out_after_its_file_is_deleted(project, arxiv):
    arxiv.publish(1), arxiv.publish(2)
    project.run("add", "2606.00001", "2606.00002")
    project.build()
    project.write_papers([{"id": project.export()[0]["id"], "hidden": True}])
    assert "(hidden)" in project.run("add", "2606.00001").stdout
    (project.root / "content/added/arxiv-2606.00001.yaml").unlink()
    assert "(hidden)" in project.run("add", "2606.00001").stdout


def test_a_file_with_the_wanted_name_is_left_alone(project, arxiv):
    arxiv.publish(1)
    mine = project.write("content/added/arxiv-2606.00001.yaml", "title:   Another  # mine\n")
    project.run("add", "2606.00001")
    assert mine.read_text("utf-8") == "title:   Another  # mine\n"
    assert [paper["title"] for paper in project.export()] == ["Another", "Bandits of Kind 1"]


def test_unreadable_content_stops_it_before_any_request(project, arxiv):
    project.write("content/a.json", '[{"title": ')
    assert "content/a.json:1: error" in project.run("add", "2606.00001", status=1).stderr
    assert not arxiv.requests


def test_awkward_text_reads_back_the_same(project, arxiv):
    texts = [
        "null",
        "No: #1 - [a] {b} *c",
        "1e3",
        "'q' \"r\" $a_1<b$ 50% \\x",
        "日本語 😀",
        "--- ! &a",
    ]
    for number, text in enumerate(texts):
        abstract = f"{number} @article{{x, title: {text}, TY  - JOUR " * 9
        arxiv.publish(
            number, title=f"{text} {number}"[: 4 if not number else 99], abstract=abstract
        )
    project.write("reply.xml", arxiv.feed(arxiv.papers, len(texts)))
    project.run("add", *(paper["id"] for paper in arxiv.papers))
    assert facts(project.export()) == facts(project.export("reply.xml"))


def facts(papers):
    return [paper | {"sources": None} for paper in papers]


@needs_shared
@pytest.mark.parametrize(
    ("name", "service", "args"),
    [
        ("arxiv-api-2026.xml", "arxiv", ["--arxiv", "all:testing"]),
        ("arxiv-api-old.xml", "arxiv", ["--arxiv", "all:nlp"]),
        ("hf-daily-papers-june.json", "huggingface", ["--daily", "2026-06-12"]),
        ("crossref-bare-message.json", "crossref", ["10.7554/elife.01567"]),
    ],
)
def test_real_replies_give_the_papers_that_their_files_do(project, services, name, service, args):
    file = SHARED / "exports" / name
    getattr(services, service).outage = (200, file.read_bytes())
    project.run("add", *args)
    stored = [paper | {"collections": []} for paper in facts(project.export())]
    assert stored == facts(project.export(file))
    assert b"redacted" not in b"".join(tree(project.root / "content").values())


def test_a_title_survives_a_narrow_terminal_encoding(project, arxiv):
    arxiv.publish(1, title="On β-Bandits")
    command = [sys.executable, REPOSITORY / "build.py", "add", "2606.00001"]
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    done = subprocess.run(
        command, cwd=project.root, env=environment, capture_output=True, check=True
    )
    assert b"Added: 2606.00001 On ?-Bandits" in done.stdout


def test_a_build_imports_nothing_that_fetches(project, services):
    project.write_papers([{"title": "No Abstract", "arxiv": "2606.00001"}])
    project.write("papershelf.toml", "[[feeds]]\ndaily = true\n")
    script = (
        "import json, sys; from papershelf.cli import main;"
        "main(['build', '--jobs', '1'], standalone_mode=False); print(json.dumps([*sys.modules]))"
    )
    output = subprocess.check_output([sys.executable, "-c", script], cwd=project.root)
    modules = set(json.loads(output.splitlines()[-1]))
    assert "papershelf.render" in modules
    assert not modules & {"papershelf.commands.add", "httpx"}
    assert not any(service.requests for service in vars(services).values())
