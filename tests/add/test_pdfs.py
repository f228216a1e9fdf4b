"""`add PATH` and `init NEW PATH`: what becomes of PDFs, and who gets to see them."""

import multiprocessing
import os
import signal
import subprocess
import sys
import urllib.request

import pytest
from pdfs import BODY, facts, paper_pdf, paragraph, pdf, text
from support import Project, command, tree
from workflows import git

from papershelf.pdf import workers

PUBLISH = '[[sources]]\npath = "content"\npublish = ["attachments"]\n'


@pytest.fixture
def shelf(project):
    """A catalog, beside a folder of two PDFs."""
    for number in range(2):
        project.write(f"pile/{number}.pdf", paper_pdf(number))
    (project.root / "shelf").mkdir()
    return Project(project.root / "shelf")


def pdfs_in(folder):
    return sorted(content for content in tree(folder).values() if content.startswith(b"%PDF"))


def staged(folder):
    git(folder, "init", "-q"), git(folder, "add", ".")
    listed = subprocess.check_output(["git", "ls-files"], cwd=folder, text=True)
    return [name for name in listed.splitlines() if name.endswith(".pdf") and name[:5] != "site/"]


def test_each_unreadable_file_is_named_with_its_cause_and_the_rest_go_on(project, shelf):
    lock = f"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{'ab' * 32}>/U<{'cd' * 32}>>>/ID[<00><00>]"
    slide = text("Our Results So Far, Which Are Many and Varied", 30)
    unreadable = {
        "a scan with no text": pdf("0 0 99 99 re f"),
        "encrypted": paper_pdf(5, trailer=lock),
        "damaged": paper_pdf(6)[:200],
        "like slides": pdf(slide, slide, size=(720, 540)),
        "which letters": pdf(paragraph("!#$ %&' *+A ;<=B ?@[ " * 30)),
    }
    for number, content in enumerate(unreadable.values()):
        project.write(f"pile/bad{number}.pdf", content)
    project.write("pile/plain.pdf", pdf(text("Notes on Mud", 16) + paragraph(BODY, top=140)))
    result = shelf.run("add", "../pile")
    assert result.stdout.endswith("look: 6\n3 added, 0 already there, 0 not found, 5 not read\n")
    *refused, doubted = result.stderr.splitlines()[-6:]
    assert all(f"bad{at}.pdf" in refused[at] and why in refused[at] for at, why in enumerate(unreadable))  # fmt: skip
    assert "authors may be wrong or missing; check content/added/pdf-notes-on-mud.yaml" in doubted
    assert (shelf.root / "content/added/pdf-notes-on-mud.yaml").read_text().startswith("# Check")


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
@pytest.mark.parametrize("failure", ["hangs", "crashes"])
def test_a_file_that_stops_the_parser_costs_only_itself(project, shelf, monkeypatch, failure):
    others, file = set(multiprocessing.active_children()), project.root / "pile/0.pdf"

    def files():
        yield file
        # The worker is still starting, with its first file waiting for it.
        (worker,) = set(multiprocessing.active_children()) - others
        os.kill(worker.pid, signal.SIGSTOP if failure == "hangs" else signal.SIGKILL)
        with monkeypatch.context() as patch:
            patch.setattr(workers, "SECONDS_A_FILE", 0.2 if failure == "hangs" else 20)
            yield file

    read = [document for _, document in workers.read_documents(files(), 1)]
    assert [(one.failure, len(one.pages)) for one in read] == [(failure, 0), ("", 1)]


def test_a_second_run_knows_each_file_again_and_keeps_a_correction(project, shelf):
    shelf.run("add", "../pile")
    (record,) = (one for one in (shelf.root / "content/added").iterdir() if "/0.pdf" in one.read_text())  # fmt: skip
    record.write_text("# Mine.\ntitle: Corrected\n" + record.read_text().split("\n", 1)[1])
    (project.root / "pile/0.pdf").rename(project.root / "pile/renamed.pdf")
    project.write("pile/copy.pdf", paper_pdf(1))
    project.write("pile/annotated.pdf", paper_pdf(1, info={"Producer": "A highlighter"}))
    project.write("pile/new.pdf", paper_pdf(2))
    said = shelf.run("add", "../pile").stdout
    assert "1 added, 4 already there" in said
    assert (said.count("a copy of ../pile/1.pdf"), said.count("moved from ../pile/0.pdf")) == (2, 1)
    assert record.read_text().startswith("# Mine.\ntitle: Corrected\n")
    assert '["../pile/renamed.pdf"]' in record.read_text()
    titles = {paper["title"] for paper in shelf.export()}
    assert titles == {"Corrected", facts(1)["title"], facts(2)["title"]}


def test_a_pdf_joins_its_paper_and_overrules_nothing(project, shelf):
    project.write("pile/2.pdf", paper_pdf(2, "doi:10.1000/two"))
    project.write("pile/3.pdf", paper_pdf(3))
    mine = [
        {"title": facts(0)["title"].lower(), "authors": ["Greta Olmsted"], "year": 1999},
        {"abstract": facts(1)["abstract"]},
        {"title": "As It Was Published", "doi": "10.1000/two", "abstract": "Short, and mine."},
        facts(3) | {"hidden": True},
    ]
    shelf.write_papers(mine)
    shelf.write("papershelf.toml", PUBLISH)
    shelf.build()
    before = {paper["path"]: paper for paper in shelf.export()}
    assert "0 added, 4 attached" in shelf.run("add", "../pile").stdout
    assert not shelf.build("--strict").stderr
    after = {paper["path"]: paper for paper in shelf.export()}
    assert after.keys() == before.keys()
    for path, old in before.items():
        kept = ("year", "abstract", "authors") + ("title",) * (not old["title_derived"])
        assert all(after[path][key] == old[key] for key in kept if old[key])
        assert after[path]["abstract"]
    assert pdfs_in(shelf.site) == pdfs_in(shelf.root / "content") == sorted(
        [paper_pdf(0), paper_pdf(1), paper_pdf(2, "doi:10.1000/two")]
    )  # fmt: skip


def test_identify_completes_such_a_record(shelf, arxiv):
    arxiv.searches = True
    arxiv.publish(1, **facts(0))
    assert "2 added, 1 identified" in shelf.run("add", "../pile", "--identify").stdout
    assert sorted(str(paper["arxiv"]) for paper in shelf.export()) == ["2606.00001", "None"]


@pytest.mark.parametrize("pile", ["pile", "shelf/content/pile"])
def test_pdfs_are_neither_copied_staged_nor_published_until_asked(project, shelf, pile):
    (project.root / pile).parent.mkdir(exist_ok=True)
    (project.root / "pile").rename(project.root / pile)
    assert "PDFs: 2 added" in project.run("init", "shelf", pile).stdout
    assert not shelf.build("--strict").stderr
    assert (len(pdfs_in(project.root)), staged(shelf.root)) == (2, [])
    published = b"".join(tree(shelf.site).values()) + (shelf.root / "papershelf.lock").read_bytes()
    assert b"0.pdf" not in published

    shelf.write("papershelf.toml", PUBLISH)
    assert ("a workflow will lack" in shelf.build().stderr) == (pile == "pile")
    assert pdfs_in(shelf.site) == pdfs_in(project.root / pile)
    shelf.run("add", project.root / pile)
    assert not shelf.build("--strict", "--locked").stderr
    assert len(staged(shelf.root)) == len(pdfs_in(shelf.site)) == 2

    shelf.write("papershelf.toml", "")
    shelf.build()
    assert pdfs_in(shelf.site) == []


def test_only_documents_in_the_catalog_are_published_for_a_written_record(shelf):
    names = ["mine.pdf", "../pile/0.pdf", "papershelf.toml", "gone.pdf"]
    shelf.write_papers([{"title": "Mine", "attachments": names}])
    shelf.write("content/mine.pdf", paper_pdf(7)), shelf.write("papershelf.toml", PUBLISH)
    said = shelf.build().stderr
    assert [why in said for why in ("outside the catalog", "no document", "missing")] == [True] * 3
    assert pdfs_in(shelf.site) == [paper_pdf(7)]


def test_a_preview_on_this_machine_opens_the_file(shelf):
    shelf.run("add", "../pile")
    shelf.build()
    path = next(paper["path"] for paper in shelf.export() if paper["title"] == facts(0)["title"])
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    arguments = command("serve", "--port", 0)
    with subprocess.Popen(arguments, cwd=shelf.root, stdout=subprocess.PIPE, text=True) as server:
        try:
            url = next(line for line in server.stdout if "Previewing" in line).split()[2] + path
            assert b'0.pdf"' in opener.open(url).read()
            assert opener.open(f"{url}0.pdf").read() == paper_pdf(0)
        finally:
            server.terminate()
    assert pdfs_in(shelf.root) == []


def test_unread_pdfs_get_one_notice_with_the_command(shelf):
    shelf.write_papers([{"title": "Mine", "pdf": "linked.pdf"}])
    shelf.write("content/linked.pdf", paper_pdf(0))
    assert not shelf.build().stderr
    shelf.write("content/a.pdf", paper_pdf(1)), shelf.write("content/more/b.PDF", paper_pdf(2))
    (notice,) = shelf.build("--strict").stderr.splitlines()
    assert notice.endswith("1 more belong to no paper, and a build reads no PDF; run `papershelf add content`")  # fmt: skip
    assert "2 added, 1 already there" in shelf.run("add", "content").stdout
    assert not shelf.build().stderr
    assert staged(shelf.root) == ["content/linked.pdf"]


def test_init_leaves_the_pdfs_beside_a_table_unread(project, shelf):
    project.write("pile/accepted.csv", "Title,Authors\nThe Accepted One,Ada Olm\n")
    project.run("init", "shelf", "pile")
    assert [paper["title"] for paper in shelf.export()] == ["The Accepted One"]


def test_a_path_without_a_pdf_is_wrong_usage(shelf):
    assert "has no PDF" in shelf.run("add", ".", status=2).stderr
    assert "nor a file or folder" in shelf.run("add", "gone.pdf", status=2).stderr
