"""Which files are read, which are refused, and what is read twice."""

import gzip
import io
import json

import openpyxl
import pytest

from papershelf.build.cache import DiskCache
from papershelf.build.runner import CachingRunner
from papershelf.core.config import Config
from papershelf.sources import decoding, find_files, read_sources, reading

PAPER = '{"title": "Nets"}\n'


def test_what_lies_beside_the_papers_is_left_alone(project):
    project.write("content/nets/index.md", "---\ntitle: Nets\npublication_types: ['2']\n---\n")
    project.write("content/nets/cite.bib", "@misc{k, title={Nets, again}}")
    project.write("content/about.md", "We are a reading group.")
    project.write("papershelf.toml", 'pages = ["content/about.md"]')
    project.write("content/_index.md", "---\ntitle: Publications\n---\n")
    ignored = ".a.json .git/a.json a.json~ a.json.bak #a.json# ~$a.xlsx a.swp Thumbs.db README.md"
    for name in (*ignored.split(), "nets/featured.PNG", "nets/paper.pdf", "nets/code.zip"):
        project.write(f"content/{name}", '{"title": "Not a paper"}')
    assert [paper["title"] for paper in project.export()] == ["Nets"]


def test_a_file_is_read_once_however_it_is_reached(project):
    project.write("content/a.json", PAPER)
    (project.root / "content/loop").symlink_to(project.root / "content")
    (paper,) = project.export("content", "content/../content/a.json")
    assert paper["sources"] == [{"file": "content/a.json", "line": 1}]


def far_flung_workbook():
    book, content = openpyxl.Workbook(), io.BytesIO()
    book.active["A1"], book.active["XFD1048576"] = "title", "far"
    book.save(content)
    return content.getvalue()


def doubling(first, step):
    return first + "".join(step.format(new=n + 1, old=n) for n in range(40))


UNREADABLE = {
    "cut.json": ('[\n{"title": "Nets"},\n{"title": ', ":3: error: not JSON"),
    "reply.json": ('{"message": "Too many requests"}', "Too many requests"),
    "prose.jsonl": ("Not JSON at all.", "not JSON"),
    "prose.bib": ("Not BibTeX at all.", "no BibTeX entry"),
    "prose.ris": ("Not RIS at all.", "no tagged record"),
    "colon.yaml": ("- title: Nets\n- title: Nets: a study\n", ":2: error: not YAML"),
    "dashless.yaml": ("title: One\ntitle: Two\n", "two titles"),
    "open.md": ("---\ntitle: Nets\n", "front matter never ends"),
    "tab.md": ("---\ntitle: Nets\nyear: [\n---\n", ":4: error: not YAML"),
    "headless.csv": ("Nets,2020\n", "no title or abstract column"),
    "endnote.xml": ("<?xml version='1.0'?><xml><records/></xml>", "not an Atom feed"),
    "login.bib": ("<!DOCTYPE html><html>Sign in", "a web page"),
    "noise.txt": (bytes(range(256)) * 4, "not text"),
    "script.rb": ("print(1)", "not in a format"),
    "cut.bib.gz": (gzip.compress(b"@misc{k, title={Nets}}")[:-6], "cut short"),
    "cut.xlsx": (far_flung_workbook()[:999], "damaged workbook"),
    "far.xlsx": (far_flung_workbook(), "20,000,000 cells"),
    "deep.json": ("[" * 100_000, "100 levels"),
    "nested.json": ('{"title": "Nets", "x": ' + "[" * 100 + "]" * 100 + "}", "100 levels"),
    "deep.yaml": ("title: " + "[" * 100_000, "100 levels"),
    "deep.xml": ("<feed>" * 1000, "100 levels"),
    "aliases.yaml": (doubling("a0: &a0 x\n", "a{new}: &a{new} [*a{old}, *a{old}]\n"), "10 MB"),
    "strings.bib": (doubling('@string{a0="x"}', "@string{{a{new} = a{old} # a{old}}}"), "10 MB"),
    "entities.xml": ('<!DOCTYPE feed [<!ENTITY a "aaaa">]><feed>&a;</feed>', "entity"),
}


@pytest.mark.parametrize("name", UNREADABLE)
def test_a_file_that_cannot_be_read_is_an_error(project, name):
    content, message = UNREADABLE[name]
    project.write("content/good.json", PAPER)
    project.write(f"content/{name}", content)
    stderr = project.build(status=1).stderr
    assert f"content/{name}:" in stderr
    assert message in stderr
    assert not project.site.exists()


def test_the_size_limit_counts_what_is_unpacked(project, monkeypatch):
    monkeypatch.setattr(decoding, "MAX_FILE_BYTES", 10_000)
    project.write("content/a.jsonl.gz", gzip.compress(PAPER.encode() * 1000))
    assert "a.jsonl.gz:1: error: holds more than the limit" in project.build(status=1).stderr


def test_a_record_over_the_limit_is_skipped(read):
    found = read("a.jsonl", json.dumps({"abstract": "word " * 300_000}) + "\n" + PAPER, warnings=1)
    assert (len(found.records), found.skipped) == (1, 1)
    assert "limit of 1 MB" in found.problems[0].cause


def test_a_new_first_line_and_a_new_file_name_clean_one_batch_again(project, monkeypatch):
    papers = [{"title": f"Paper {number}"} for number in range(3000)]
    runner, cleaned, clean = CachingRunner(DiskCache(project.root / "cache")), [], reading.normalise
    old = project.write_papers(papers, "old.jsonl")
    read_sources(find_files([old], project.root), Config(), runner)
    monkeypatch.setattr(reading, "normalise", lambda *args: cleaned.append(1) or clean(*args))
    new = project.write_papers([{"title": "First"}, *papers], "new.jsonl")
    records = read_sources(find_files([new], project.root), Config(), runner).records
    assert 0 < len(cleaned) < 1000
    assert (records[-1].title.plain, str(records[-1].source)) == ("Paper 2999", "new.jsonl:3001")
