"""A Zotero library in each of its exports: collections, attachments, notes and stray files."""

import json

import pytest

NOTE = '<p>Read <b>twice</b>.</p><ul><li>Wind</li></ul><script>alert(1)</script><p><a href="javascript:alert(1)">Go</a> <img src=x onerror=alert(1)></p>'
FILE = "files/1/tides.pdf"
ESCAPED = NOTE.replace("<", "&lt;")
RDF = f"""<rdf:RDF xmlns:rdf="r" xmlns:z="z" xmlns:dc="d" xmlns:bib="b" xmlns:link="l" xmlns:dcterms="t">
<bib:Article rdf:about="#1"><z:itemType>journalArticle</z:itemType><dc:title>Tides in Ponds</dc:title>
<link:link rdf:resource="#2"/><dcterms:isReferencedBy rdf:resource="#3"/></bib:Article>
<z:Attachment rdf:about="#2"><z:itemType>attachment</z:itemType><rdf:resource rdf:resource="{FILE}"/></z:Attachment>
<bib:Memo rdf:about="#3"><rdf:value>{ESCAPED}</rdf:value></bib:Memo>
<z:Attachment rdf:about="#4"><z:itemType>attachment</z:itemType><dc:title>stray.pdf</dc:title></z:Attachment>
<z:Collection rdf:about="#a"><dc:title>Water</dc:title><dcterms:hasPart rdf:resource="#b"/></z:Collection>
<z:Collection rdf:about="#b"><dc:title>Ponds</dc:title><dcterms:hasPart rdf:resource="#1"/></z:Collection>
</rdf:RDF>"""
API = [
    {"key": "A", "name": "Water", "parentCollection": False},
    {"key": "B", "name": "Ponds", "parentCollection": "A"},
    {"key": "P", "itemType": "journalArticle", "title": "Tides in Ponds", "collections": ["B"]},
    {"key": "F", "itemType": "attachment", "parentItem": "P", "path": f"attachments:{FILE}"},
    {"key": "N", "itemType": "note", "parentItem": "P", "note": NOTE},
    {"key": "D", "itemType": "note", "parentItem": "P", "note": "<p>Binned</p>", "deleted": 1},
    {"key": "S", "itemType": "attachment", "title": "stray.pdf"},
]
BETTER = {
    "collections": {
        "A": {"key": "A", "name": "Water", "collections": ["B"], "items": []},
        "B": {"key": "B", "name": "Ponds", "collections": [], "items": [7]},
    },
    "items": [
        {"itemID": 7, "itemType": "book", "title": "Tides in Ponds", "notes": [{"note": NOTE}]}
        | {"attachments": [{"path": FILE}, {"url": "https://example.org/snapshot"}]}
    ],
}
BIBTEX = f"""@article{{a, title = {{Tides in Ponds}}, groups = {{Ponds}}, annote = {{Read twice.}},
  file = {{Full Text:{FILE}:application/pdf;Snapshot:files/2/a.html:text/html}}}}
@comment{{jabref-meta: groupstree:
0 AllEntriesGroup:;
1 ExplicitGroup:Water\\;0\\;;
2 ExplicitGroup:Ponds\\;0\\;;
}}"""
QUOTED = NOTE.replace('"', '""')
# Each with whether it has collections, and how many stray files.
LIBRARIES = {
    "a.rdf": (RDF, True, 1),
    "api.json": (json.dumps([{"key": one["key"], "data": one} for one in API]), True, 1),
    "better.json": (json.dumps(BETTER), True, 0),
    "a.bib": (BIBTEX, True, 0),
    "a.ris": (f"TY  - JOUR\nTI  - Tides in Ponds\nL1  - {FILE}\nN1  - {NOTE}\nER  - \n", False, 0),
    "a.csv": (
        f'Item Type,Title,Notes,File Attachments\nbook,Tides in Ponds,"{QUOTED}",{FILE}; a.html\nattachment,stray.pdf,,\n',
        False,
        1,
    ),
}


@pytest.mark.parametrize("name", LIBRARIES)
def test_only_the_facts_are_published_unless_the_owner_asks(read_catalog, name):
    text, has_collections, strays = LIBRARIES[name]
    reading = read_catalog("", {f"content/{name}": text})
    (record,) = reading.records
    assert (record.notes, record.attachments, record.pdf) == ("", (FILE,), "")
    assert record.collections == ("Water > Ponds",) * has_collections
    said = [problem.cause for problem in reading.problems]
    stray = ["the file `stray.pdf` belongs to no item, and is left out"] * strays
    assert said == [*stray, "1 attached file and 1 note are held back from the site"]
    assert reading.skipped == strays

    config = f'[[sources]]\npath = "content/{name}"\npublish = ["attachments", "notes"]'
    reading = read_catalog(config, {})
    assert "twice" in reading.records[0].notes
    assert "Binned" not in reading.records[0].notes
    assert [problem.cause for problem in reading.problems] == stray


def test_a_note_keeps_its_formatting_and_can_run_nothing(project):
    project.write("content/a.rdf", RDF)
    project.write("papershelf.toml", '[[sources]]\npath = "content"\npublish = ["notes"]')
    project.build()
    page = project.page(project.export()[0]["path"])
    assert "Read <strong>twice</strong>." in page
    assert "<li>Wind</li>" in page
    assert "alert(1)" not in page


def test_a_collection_has_the_papers_of_those_inside_it(project):
    filed = {"Tides in Ponds": "Water > Ponds > Small", "Deep Lakes": "Water", "Dry Moss": "Land"}
    project.write_papers({"title": title, "collections": [name]} for title, name in filed.items())
    project.build()
    water, ponds = project.page("collections/water"), project.page("collections/water-ponds")
    assert ("Tides in Ponds" in water, "Dry Moss" in water, "Deep Lakes" in ponds) == (
        True,
        False,
        False,
    )
    assert 'collections/water-ponds/">Ponds</a>' in water
    assert 'collections/water/">Water</a>' in ponds
    assert len(project.export("--where", "collection=Water")) == 2


def test_init_leaves_no_path_of_the_owners_disk_in_the_catalog(project):
    project.write("a.bib", "@book{a, title={Tides}, annote={Dull.}, file={/home/ada/tides.pdf}}")
    project.run("init", "new", "a.bib")
    copy = (project.root / "new/content/a.bib").read_text()
    assert ("Tides" in copy, "/home/ada" in copy, "Dull" in copy) == (True, False, False)
