"""`[[sources]]`: which files are read, and what their records are given."""

import pytest


def titles(reading):
    return [record.title.plain for record in reading.records]


def test_files_are_found_outside_content_and_read_once(read_catalog):
    config = """home = { intro = "content/intro.md" }
sources = [{ path = "data/**/*" }, { path = "content/a.json" }, { path = "list/README.md" }]"""
    files = {
        "content/a.json": {"title": "A"},
        "content/intro.md": "Welcome to our lab.",
        "data/deep/b [1].json": {"title": "B"},
        "data/README.md": "Not a paper",
        "data/b.pdf": "Not a paper",
        "data/.old/c.json": {"title": "Not a paper"},
        "list/README.md": "---\ntitle: C\n---\n",
        "list/d.json": {"title": "Not named"},
    }
    reading = read_catalog(config, files)
    assert (titles(reading), reading.problems) == (["A", "B", "C"], ())


def test_defaults_fill_only_what_a_record_lacks(read_catalog):
    config = """[fields.track]
[[sources]]
path = "content/a.json"
defaults = { venue = "PC", year = 2024, kind = "conference", track = "Main", keywords = ["a", "b"] }
"""
    records = [
        {"title": "Bare"},
        {"title": "Full", "venue": "J", "date": "2020-03-04", "Track": "Demo", "keywords": ["c"]},
        {"id": "amended", "notes": "Good."},
    ]
    files = {"content/a.json": records, "content/b.json": {"title": "Elsewhere"}}
    assert [
        (one.venue, one.year, one.fields.get("track"), one.keywords)
        for one in read_catalog(config, files).records
    ] == [
        ("PC", 2024, ("Main",), ("a", "b")),
        ("J", 2020, ("Demo",), ("c",)),
        ("", None, None, ()),
        ("", None, None, ()),
    ]


@pytest.mark.parametrize(
    ("exclude", "kept"),
    [
        ("year = 2020", ["B"]),
        ("journal = 'ponds'", ["B"]),
        ("kind = 'thesis'", ["A"]),
        ("keywords = ['draft', 'other']", ["A"]),
        ("key = 'a', show = false", []),
    ],
)
def test_any_key_excludes(read_catalog, exclude, kept):
    text = """@article{a, title={A}, journal={Ponds}, date={2020-01-02}, show={true}}
    @phdthesis{b, title={B}, year=2021, keywords={frogs, draft}, show={false}}"""
    config = f"[[sources]]\npath = 'content'\nexclude = {{ {exclude} }}"
    reading = read_catalog(config, {"content/a.bib": text})
    assert (titles(reading), reading.excluded) == (kept, 2 - len(kept))


def test_topics_keep_the_files_order(read_catalog):
    files = {"content/a.csv": "Title,Area\nA,Zoology; Botany->Reeds\nB,\nC,Algae\n"}
    reading = read_catalog("[[sources]]\npath = 'content'\ntopics_from = 'area'", files)
    assert reading.outline == (("Zoology",), ("Botany", "Reeds"), ("Algae",))


@pytest.mark.parametrize(
    "profile",
    [
        {"content/authors/admin/_index.md": "---\ntitle: Ada Olm\n---\nHello."},
        {"data/authors/admin.yaml": "name:\n  display: Ada Olm\n"},
    ],
)
def test_hugos_authors_are_named_by_their_profiles(project, profile):
    page = "authors: [admin, Ben Birch]\nauthor_notes: [Equal, Equal]\npublication_types: ['1']"
    project.write("content/publication/tides/index.md", f"---\ntitle: Tides\n{page}\n---\n")
    assert "`admin` has no profile" in project.run("export", "--format", "jsonl").stderr
    project.write(*next(iter(profile.items())))
    for sources in ([], ["content/publication"]):
        (paper,) = project.export(*sources)
        assert [(name["family"], name["marks"]) for name in paper["authors"]] == [
            ("Olm", "*"),
            ("Birch", "*"),
        ]
        assert paper["author_note"] == "* Equal"


def test_folders_nested_without_end_are_an_error(project):
    project.write("content/top/" + "a/" * 101 + "a.json", '{"title": "Nets"}')
    assert "content/top:1: error: holds folders nested" in project.build(status=1).stderr


def test_papercopilots_file_is_one_venue(read_catalog):
    paper = {"title": "T", "author": "A B", "site": "", "bibtex": "@misc{k, booktitle={Long}}"}
    config = "[[sources]]\npath = 'content'\ndefaults = { venue = 'PC' }"
    assert read_catalog(config, {"content/a.json": [paper]}).records[0].venue == "PC"
