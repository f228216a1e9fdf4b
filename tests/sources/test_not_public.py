"""Each format's own way of saying that something is not public."""

import json

import pytest
from support import tree


@pytest.mark.parametrize(
    "mark",
    [
        "published: false",
        "published: No",
        "published: false\ncollection: publications",
        "draft: true",
        "draft: true\npublication_types: ['2']",
        "publishDate: 2020-01-01\nbuild: {render: never}",
    ],
)
def test_a_page_that_its_own_site_leaves_out(project, mark):
    project.write("content/a.md", f"---\ntitle: Zqxhid Newts\n{mark}\n---\n")
    project.write("content/b.md", "---\ntitle: Tides\npublished: true\ndraft: false\n---\n")
    built = project.build("--strict")
    assert "content/a.md:1: notice: left out as not public" in built.stderr
    assert "1 excluded: 1 paper" in built.stdout
    assert not any(b"Zqxhid" in content for content in tree(project.site).values())


def test_a_page_waits_for_its_publish_date(project):
    project.write("content/a.md", "---\ntitle: Newts\npublishDate: 2999-01-01T00:00:00Z\n---\n")
    project.write("content/b.md", "---\ntitle: Tides\npublishDate: 2020-01-01T00:00:00Z\n---\n")
    assert "content/a.md:1: notice: 1 paper is left out: 1 not yet public" in project.build().stderr
    assert [paper["title"] for paper in project.export()] == ["Tides"]


def test_openreview_shows_only_what_everyone_may_read(project):
    def note(title, **more):
        content = {
            "title": {"value": title},
            "authors": {"value": ["Zqxhid Olm"], "readers": ["PC/2024/Authors"]},
            "pdf": {"value": "/pdf/zqxhid.pdf", "readers": ["PC/2024"]},
            "abstract": {"value": "The wind moves ponds.", "readers": ["everyone"]},
        }
        return {"id": title[:3], "content": content, "readers": ["everyone"]} | more

    notes = [note("Tides"), note("Zqxhid Newts", readers=["PC/2024"]), note("Zqxhid Mud", ddate=1)]
    project.write("content/notes.json", json.dumps({"notes": notes}))
    said = project.build("--strict").stderr
    assert "`authors` is left out, as its `readers` are not everyone" in said
    assert [paper["abstract"] for paper in project.export()] == ["The wind moves ponds."]
    assert not any(b"qxhid" in content for content in tree(project.site).values())
