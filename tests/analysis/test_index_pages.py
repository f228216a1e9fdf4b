"""The topic index and a topic's page, as readers see them."""

import itertools
import re

import pytest
from support import Project, hosted, violations

KINDS = ("polar", "tropical", "volcanic", "coastal", "alpine", "lunar")
THINGS = ("basalt flows", "moss beds", "salt lakes", "dust storms", "ice caves", "sand dunes")


@pytest.fixture(scope="module")
def many(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("many"))
    project.write_papers(
        {
            "title": f"On {kind} {thing}, part {number}",
        }
        for kind, thing, number in itertools.product(KINDS, THINGS, range(4))
    )
    project.write("papershelf.toml", '[[topics]]\nname = "Yardangs"\nphrases = ["lunar sand"]\n')
    project.build()
    return project


def test_the_box_narrows_the_a_to_z_and_enter_opens_the_one_topic_left(many, page):
    with hosted(many.site) as url:
        page.goto(f"{url}topics/")
        shown = page.locator(".a-to-z li:visible")
        everything = shown.count()
        assert violations(page) == []
        page.get_by_label("Find a topic").fill("CAVE pol")
        assert shown.locator("a").all_inner_texts() == ["Polar Ice Caves"]
        assert page.get_by_role("status").inner_text() == "1 topic"
        assert page.locator(".topics").is_hidden()
        page.get_by_label("Find a topic").fill("olar")
        assert page.get_by_role("status").inner_text().startswith("No topic")
        page.get_by_label("Find a topic").fill("")
        assert shown.count() == everything > 30
        page.get_by_label("Find a topic").fill("lunar sand")
        assert "lunar sand see Yardangs" in shown.all_inner_texts()
        page.get_by_label("Find a topic").fill("yard")
        page.keyboard.press("Enter")
        page.wait_for_url("**/topics/yardangs/")


def test_a_few_topics_have_no_a_to_z_and_other_is_not_counted(library):
    library.add({"id": "stray", "title": "Tariffs and inflation"})
    library.project.build()
    assert "a-to-z" not in library.project.page("topics")
    assert "4 topics" in " ".join(re.sub("<[^>]*>", " ", library.project.page("")).split())


def test_a_nearby_paper_is_marked_and_not_counted(library):
    [paper] = library.invent("Bird Migration", 1)
    library.add(*library.invent("Bird Migration", 4, 1), paper | {"pin_topics": ["Coral Reefs"]})
    library.project.build()
    listed, _, nearby = library.project.page("topics/bird-migration").partition("Nearby papers")
    assert "4 papers" in listed
    assert ("papers/bird-0/" in listed, "papers/bird-0/" in nearby) == (False, True)
