"""PDFs, slides and pictures that records name by a relative path."""

import pytest
from support import png, tree


def svg(inside):
    return f'<svg xmlns="http://www.w3.org/2000/svg" width="4" height="3">{inside}</svg>'


def beside_page(project, id_="one"):
    return {
        name: content
        for name, content in tree(project.site / "papers" / id_).items()
        if name != "index.html" and not name.startswith("thumbnail.")
    }


def test_files_are_found_and_published_beside_the_page(project):
    project.write("papershelf.toml", 'files = ["assets/pdf", "assets/img"]')
    project.write("assets/pdf/main.pdf", "paper")
    project.write("assets/img/teaser.png", png(40, 30))
    project.write("content/talks/main.pdf", "slides")
    project.write("files/a poster.pdf", "poster")
    project.write("assets/pdf/unused.pdf", "unused")
    links = [
        {"label": "Slides", "url": "talks/main.pdf"},
        {"label": "Poster", "url": "/files/a%20poster.pdf"},
    ]
    project.write_papers(
        [
            {
                "id": "one",
                "title": "One",
                "pdf": "main.pdf",
                "image": "teaser.png",
                "labelled_links": links,
            }
        ]
    )
    project.build("--strict")
    assert beside_page(project) == {
        "main.pdf": b"paper",
        "2-main.pdf": b"slides",
        "a-poster.pdf": b"poster",
        "teaser.png": png(40, 30),
    }
    page = project.page("papers/one")
    assert all(name in page for name in beside_page(project))
    assert 'width="40" height="30"' in page
    project.run("check")

    [paper] = project.export()
    assert (paper["pdf"], paper["image"]) == ("papers/one/main.pdf", "papers/one/teaser.png")
    assert paper["labelled_links"][0] == {"label": "Slides", "url": "papers/one/2-main.pdf"}

    (project.site / "papers/one/main.pdf").unlink()
    assert "papers/one/main.pdf" in project.run("check", status=1).stderr


def test_a_build_follows_a_file_that_appears_changes_and_goes(project):
    project.write_papers([{"id": "one", "title": "One", "pdf": "one.pdf"}])
    assert "content/papers.jsonl:1: warning: `one.pdf` is missing" in project.build().stderr
    assert "one.pdf" not in project.page("papers/one")
    for content in (b"draft", b"final version"):
        path = project.write("content/one.pdf", content)
        project.build("--strict")
        assert beside_page(project) == {"one.pdf": content}
    path.unlink()
    project.build()
    assert beside_page(project) == {}


def test_a_hugo_bundle_brings_its_picture_and_pdf(project):
    project.write("content/tides/index.md", "---\ntitle: Tides\npublication_types: ['1']\n---\n")
    project.write("content/tides/featured.png", png(4, 3))
    project.write("content/tides/tides.pdf", "paper")
    project.build()
    assert sorted(beside_page(project, project.export()[0]["id"])) == ["featured.png", "tides.pdf"]


def test_only_documents_and_pictures_inside_the_catalog_are_published(project, tmp_path_factory):
    outside = tmp_path_factory.mktemp("outside") / "private.pdf"
    outside.write_text("private")
    files = {
        "notes.html": "<script></script>",
        ".drafts/review.pdf": "private",
        "script.svg": svg("<script>1</script>"),
        "handler.svg": svg('<g onload="1"/>'),
        "link.svg": svg('<a href="&#106;avascript:1"/>'),
    }
    for name, content in files.items():
        project.write(name, content)
    (project.root / "linked.pdf").symlink_to(outside)
    (project.root / "settings.pdf").symlink_to(project.write("papershelf.toml", ""))
    links = [*files, "linked.pdf", "settings.pdf", f"../{outside.parent.name}/private.pdf"]
    labelled = [{"label": f"File {at}", "url": link} for at, link in enumerate(links)]
    project.write("broken.png", "not a picture")
    project.write_papers(
        [{"id": "one", "title": "One", "labelled_links": labelled, "image": "broken.png"}]
    )
    said = project.build().stderr
    assert beside_page(project) == {}
    assert [link for link in [*links, "broken.png"] if f"`{link}`" not in said] == []


@pytest.mark.parametrize(
    ("name", "content"), [("a.svg", svg("<g/>")), ("a.png", png(4, 3))], ids=["svg", "png"]
)
def test_a_source_that_stands_alone_brings_its_pictures(project, name, content):
    project.write(f"mine/{name}", content)
    project.write_papers([{"id": "one", "title": "One", "image": name}], "mine/papers.jsonl")
    project.build("mine/papers.jsonl", "--strict")
    assert list(beside_page(project)) == [name]
