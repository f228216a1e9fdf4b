"""The guide "From a folder of PDFs or a Zotero library"."""

import subprocess

import pytest
from guide import follow
from pdfs import facts, paper_pdf
from support import Project, tree
from workflows import git

ITEM = """<bib:Article rdf:about="#{0}"><z:itemType>journalArticle</z:itemType><dc:title>{1}</dc:title>
<bib:authors><rdf:Seq><rdf:li><foaf:Person><foaf:surname>Olmsted</foaf:surname>
<foaf:givenName>Greta</foaf:givenName></foaf:Person></rdf:li></rdf:Seq></bib:authors>
<link:link rdf:resource="#file{0}"/><dcterms:isReferencedBy rdf:resource="#note{0}"/></bib:Article>
<z:Attachment rdf:about="#file{0}"><z:itemType>attachment</z:itemType>
<rdf:resource rdf:resource="files/{0}/Full Text.pdf"/><link:type>application/pdf</link:type></z:Attachment>
<bib:Memo rdf:about="#note{0}"><rdf:value>&lt;p&gt;For &lt;b&gt;chapter{0}&lt;/b&gt;&lt;/p&gt;</rdf:value></bib:Memo>"""
LIBRARY = """<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"
xmlns:z="http://www.zotero.org/namespaces/export#" xmlns:dc="http://purl.org/dc/elements/1.1/"
xmlns:bib="http://purl.org/net/biblio#" xmlns:foaf="http://xmlns.com/foaf/0.1/"
xmlns:link="http://purl.org/rss/1.0/modules/link/" xmlns:dcterms="http://purl.org/dc/terms/">{}</rdf:RDF>"""


@pytest.fixture
def home(project):
    for number in (0, 1):
        project.write(f"Papers/{number}.pdf", paper_pdf(number))
        project.write(f"Library/files/{number + 1}/Full Text.pdf", paper_pdf(number + 1))
    items = (ITEM.format(number, facts(number)["title"]) for number in (1, 2))
    project.write("Library/Library.rdf", LIBRARY.format("".join(items)))
    return project


def test_the_guide_leads_to_a_site_with_files_and_notes(home):
    thesis = follow("pdfs.md", home)
    papers = {paper["title"]: paper for paper in thesis.export()}
    assert len(papers) == 3
    for number in range(3):
        paper = papers[facts(number)["title"]]
        assert (thesis.site / paper["pdf"]).read_bytes() == paper_pdf(number)
        assert (f"<strong>chapter{number}</strong>" in thesis.page(paper["path"])) == bool(number)

    git(thesis.root, "init", "-q"), git(thesis.root, "add", ".")
    clone = Project(home.root / "elsewhere" / "clone")
    subprocess.run(["git", "checkout-index", "-a", f"--prefix={clone.root}/"], cwd=thesis.root, check=True)  # fmt: skip
    clone.build("--strict", "--locked")
    assert tree(clone.site).keys() == tree(thesis.site).keys()


def test_until_then_nothing_of_the_library_is_copied_but_its_facts(home):
    said = home.run("init", "thesis", "Library").stderr
    assert 'path = "content/Library/Library.rdf" and publish = ["attachments", "notes"]' in said
    thesis = Project(home.root / "thesis")
    assert "0 added, 2 attached" in thesis.run("add", "../Library").stdout
    thesis.build("--strict")
    everything = b"".join(tree(thesis.root).values())
    assert (b"%PDF-1.4" in everything, b"chapter1" in everything) == (False, False)


def test_an_attachment_from_another_folder_is_copied_in_without_its_path(home):
    file = home.root / "Papers/0.pdf"
    home.write(
        "mine.bib", f"@article{{a, title = {{Tides}}, file = {{PDF:{file}:application/pdf}}}}"
    )
    thesis = Project(home.root / "thesis")
    thesis.write("papershelf.toml", '[[sources]]\npath = "content/mine.bib"\npublish = ["attachments"]')  # fmt: skip
    home.run("init", "thesis", "mine.bib")
    thesis.build("--strict")
    assert (thesis.site / thesis.export()[0]["pdf"]).read_bytes() == paper_pdf(0)
    assert b"Papers/" not in b"".join(tree(thesis.root / "content").values())
