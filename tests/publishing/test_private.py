"""After `init`, `build` and `git add .`, nothing private is staged."""

import json
import re
import tomllib

import pytest
from support import Project, differing, png, tree
from workflows import commit_all, git

FROM = ("--from", "https://example.org/p")
TABLE = """UID,Title,Authors,Abstract,Decision,Contact Email,Score,Review,Track,Paper PDF
1,Tides in Ponds,Ada Olm (secret@example.org),Ponds have tides.,Accept,secret@example.org,secret-8,secret praise,Water,
2,Secret Newts,Ed Secret,Secret newts were refused.,Reject,secret@example.org,secret-2,secret scorn,Mud,2.pdf
"""
BIB = """@article{olm20, title = {Tides in Ponds}, author = {Olm, Ada}, year = 2020,
  annote = {secret thoughts}, file = {:/home/secret/olm.pdf:PDF}}
"""
NOTES = [
    {"id": "a", "forum": "a", "readers": ["everyone"], "content": {"title": {"value": "Tides in Ponds"}, "venue": {"value": "Pond 2024 poster"}, "authors": {"value": ["Ed Secret"], "readers": ["Pond/Chairs"]}, "authorids": {"value": ["secret@example.org"]}}},
]  # fmt: skip


def staged(catalog):
    """A clone of what `git add .` takes, checked to build the same site."""
    catalog.build()
    commit_all(catalog.root)
    git(catalog.root, "clone", ".", "../clone")
    clone = Project(catalog.root.parent / "clone")
    files = {name: content for name, content in tree(clone.root).items() if name[:5] != ".git/"}
    clone.build("--locked")
    assert differing(tree(catalog.site), tree(clone.site)) == []
    assert [paper["title"] for paper in clone.export()] == ["Tides in Ponds"]
    return files


@pytest.mark.parametrize("place", ["", "shelf/", "shelf/content/"])
@pytest.mark.parametrize(
    ("name", "content"), [("p.csv", TABLE), ("p.bib", BIB), ("p.json", json.dumps(NOTES))]
)
def test_only_what_the_site_shows_is_staged(project, place, name, content):
    original = project.write(place + name, content)
    project.write(f"{place}2.pdf", "%PDF secret")
    project.run("init", "shelf", place + name, *FROM)
    files = staged(Project(project.root / "shelf"))
    assert [name for name in files if b"secret" in files[name].lower()] == []
    assert original.read_text() == content


def test_a_build_says_how_to_keep_a_file_that_came_later_out_of_git(project):
    catalog = Project(project.root / "shelf")
    project.run("init", "shelf", *FROM)
    (catalog.root / "content/example.md").unlink()
    catalog.write("content/p.csv", TABLE)
    assert "run `papershelf init . FILE` before you commit" in catalog.build().stdout
    catalog.run("init", ".", "content/p.csv")
    assert "before you commit" not in catalog.build().stdout
    assert not any(b"secret" in content.lower() for content in staged(catalog).values())


def test_one_command_takes_in_a_newer_export_and_another_column(project):
    project.write("p.csv", TABLE)
    project.run("init", "shelf", "p.csv", *FROM)
    catalog = Project(project.root / "shelf")
    catalog.write("papershelf.toml", "[fields.track]")
    assert "run `papershelf init . FILE`" in catalog.build("--strict", status=1).stderr
    project.write("p.csv", TABLE.replace("Reject", "Accept").replace("2.pdf", ""))
    catalog.run("init", ".", "../p.csv")
    catalog.build("--strict")
    assert [paper["fields"]["track"] for paper in catalog.export()] == [["Mud"], ["Water"]]


@pytest.mark.parametrize(
    ("skipped", "is_copied"),
    [("year = 2001", False), ("annote = {secret}", True), ("owner = {secret}", True)],
)
def test_a_skipped_record_needs_a_copy_only_if_it_holds_more(project, skipped, is_copied):
    catalog = Project(project.root / "shelf")
    catalog.write("content/p.bib", f"@misc{{a, {skipped}}}\n@misc{{b, title = {{Tides in Ponds}}}}")
    catalog.run("init", *FROM)
    files = staged(catalog)
    assert ("content/p.bib" not in files) == is_copied
    assert [name for name in files if b"secret" in files[name]] == []


def test_an_original_with_nothing_private_left_is_read_and_staged_again(project):
    catalog = Project(project.root / "shelf")
    catalog.write("content/p.bib", BIB.replace("Tides", "Waves"))
    catalog.run("init", *FROM)
    catalog.write("content/p.bib", BIB.splitlines()[0] + "}")
    catalog.run("init", ".", "content/p.bib")
    assert [name for name in staged(catalog) if name.startswith("content/")] == ["content/p.bib"]


def test_a_copy_that_the_owner_has_edited_is_not_replaced(project):
    project.write("p.csv", TABLE)
    project.run("init", "shelf", "p.csv", *FROM)
    [copy] = (project.root / "shelf/content").iterdir()
    copy.write_text(edited := copy.read_text().replace("Tides", "Waves"))
    assert "has been edited" in project.run("init", "shelf", "p.csv", status=1).stderr
    assert copy.read_text() == edited


def test_a_hugo_site_keeps_its_name_its_members_its_pictures_and_its_addresses(project):
    page = "---\ntitle: Tides in Ponds\nauthors: [admin, Bo Birch]\npublication_types: ['2']\n---"
    profile = "---\ntitle: Ada Olm\nuser_groups: [Professors]\nemail: secret@example.org\n---\n"
    project.write("old/config/_default/hugo.yaml", "title: The Pond Lab\npermalinks: {authors: '/author/:slug/'}")  # fmt: skip
    project.write("old/content/publication/olm-2020/index.md", page)
    project.write("old/content/publication/olm-2020/featured.png", png(4, 3))
    project.write("old/content/authors/admin/_index.md", profile + "Counts **newts**.")
    project.write("old/content/authors/admin/avatar.png", png(3, 3))
    project.run("init", "shelf", "old", *FROM)
    catalog = Project(project.root / "shelf")
    files = staged(catalog)
    assert b"secret" not in b"".join(files.values())
    assert tomllib.loads(files["papershelf.toml"].decode())["title"] == "The Pond Lab"
    assert re.search("Professors.*<img.*Ada Olm.*<strong>newts", catalog.page("people"), re.S)
    assert "thumbnail" in catalog.page("authors/ada-olm")
    assert "papers/tides-in-ponds-" in catalog.page("publication/olm-2020")
    assert "url=../../authors/ada-olm/" in catalog.page("author/ada-olm")


def test_members_are_those_that_the_old_site_listed_in_its_order(project):
    project.write("old/hugo.yaml", "title: The Pond Lab")
    project.write("old/content/publication/a/index.md", "---\ntitle: Tides in Ponds\nauthors: [Wei Li, cy]\npublication_types: ['2']\n---")  # fmt: skip
    project.write("old/content/people/index.md", "---\nsections: [{content: {user_groups: [Staff, Alumni]}}]\n---")  # fmt: skip
    for slug, name, group, bio in (
        ("al", "Al Ash", "Alumni", "Left.<br/>Came back."),
        ("wei", "Wei Li (李伟)", "Staff", ""),
        ("cy", "Cy Ng", "Visitors", "A secret."),
    ):
        project.write(f"old/content/authors/{slug}/_index.md", f"---\ntitle: {name}\nuser_groups: [{group}]\n---\n{bio}")  # fmt: skip
    project.run("init", "shelf", "old", *FROM)
    catalog = Project(project.root / "shelf")
    files = staged(catalog)
    assert b"secret" not in b"".join(files.values())
    people = tomllib.loads(files["papershelf.toml"].decode())["people"]
    bios = [(one["name"], one["bio"]) for one in people]
    assert bios == [("Wei Li", "李伟"), ("Al Ash", "Left.\nCame back.")]
    assert re.search("Tides in Ponds.*Cy Ng", catalog.page("authors/wei-li"), re.S)


def test_a_newer_export_that_the_browser_has_numbered_replaces_the_older(project):
    def take(name, rows):
        project.write(
            name, "title,start,email\n" + "".join(f"{row},a@example.org\n" for row in rows)
        )
        project.run("init", "shelf", name, *FROM)
        return {one["title"]: len(one["slots"]) for one in Project(project.root / "shelf").export()}

    take("talks.csv", ["Tides,2025-06-02T09:00Z", "Ice,2025-06-02T10:00Z", "Mud,"])
    newer = take("talks (1).csv", ["Tides,2025-06-02T11:00Z", "Ice,2025-06-02T10:00Z"])
    assert newer == {"Tides": 1, "Ice": 1}
    assert take("talks-2026.csv", ["Sand,"]) == newer | {"Sand": 0}


def test_academicpages_keeps_its_permalinks(project):
    page = (
        "---\ntitle: Tides in Ponds\ncollection: publications\npermalink: /publication/tides\n---"
    )
    project.write("old/_publications/2020-01-01-tides.md", page)
    project.run("init", "shelf", "old/_publications", *FROM)
    catalog = Project(project.root / "shelf")
    catalog.build("--strict")
    assert "papers/tides-in-ponds-" in catalog.page("publication/tides")
