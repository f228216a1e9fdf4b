"""The address of every kind of list lasts, and never passes to something else."""

import html
import json
import random
import re

import pytest
from support import RELEASES

CONFIG = "find_topics = false\nmap = false\n[fields.habitat]\nfilter = true\n"
SPELLINGS = {
    "authors": [
        ["Ada Olm", "Adda Olm", "Ada M. Olm"],
        ["Ada-Olm", "Ada-Ölmm"],
        ["Ben Birch", "Benjamin Birch"],
        ["Cy Cedar", "Cy Ceder"],
    ],
    "venue": [["Pond Letters", "Pond Leters"], ["Pond: Letters", "Fen Congress"]],
    "collections": [["To read", "Unread"], ["C++", "C plus plus"], ["C#", "C sharp"]],
    "habitat": [["Marsh", "Swamp", "Fen"], ["Open water", "Lake"]],
    "year": [[2019, 2018], [2021, 2022]],
    "pin_topics": [["Newts", "Salamanders"], ["Frogs", "Anurans"]],
}
"""For each key, some things, each with the names that it may be given."""
INDEXES = ("authors", "venues", "collections", "by/habitat", "years", "topics")


def paper(number, **facts):
    return {"id": f"p{number}", "title": f"Paper {number}"} | facts


def build(project, papers, config=CONFIG):
    project.write("papershelf.toml", config)
    project.write_papers(papers)
    said = project.build("--prune").stdout
    lock = (project.root / "papershelf.lock").read_bytes()
    project.write("papershelf.toml", config + "\n# Again.\n")
    project.build()
    assert (project.root / "papershelf.lock").read_bytes() == lock
    return said


def shown_at(project, path):
    """The heading of the page that a visitor ends up on, or None."""
    if not (project.site / path / "index.html").exists():
        return None
    page = project.page(path)
    if moved := re.search(r'refresh" content="0; url=[./]*([^"]+)"', page):
        return shown_at(project, moved[1])
    return html.unescape(re.search(r"<h1[^>]*>(.*?)</h1>", page)[1])


@pytest.mark.parametrize("seed", [5, 9, 17])
def test_over_random_edits_an_address_stays_with_its_owner(project, seed):
    draw = random.Random(seed)
    things = [(key, at) for key in SPELLINGS for at in range(len(SPELLINGS[key]))]
    names = {(key, at): SPELLINGS[key][at][0] for key, at in things}
    facts = [[(key, draw.randrange(len(SPELLINGS[key]))) for key in SPELLINGS] for _ in range(14)]
    present, owners, had = set(range(8)), {}, {}
    for _ in range(9):
        topics = (f'[[topics]]\nname = "{names["pin_topics", at]}"\n' for at in range(2))
        papers = [
            paper(n, **{k: names[k, at] if k in ("venue", "year") else [names[k, at]] for k, at in facts[n]})
            for n in sorted(present)
        ]  # fmt: skip
        build(project, papers, CONFIG + "".join(topics))
        by_name = {str(name): thing for thing, name in names.items()}
        for index in INDEXES:
            for folder in (project.site / index).glob("*/"):
                path = f"{index}/{folder.name}"
                if thing := by_name.get(shown_at(project, path)):
                    assert owners.setdefault(path, thing) == thing, path
        for path, thing in owners.items():
            now = {n for n in present if thing in facts[n]}
            if now & had.get(path, now):
                assert shown_at(project, path) == str(names[thing]), path
                had[path] = now
        if draw.random() < 0.6:
            for key, at in draw.sample(things, 4):
                names[key, at] = draw.choice(SPELLINGS[key][at])
        else:
            present ^= set(draw.sample(range(1, 14), 4))
    project.run("check")


def test_an_alias_redirects_and_the_build_says_so(project):
    papers = [paper(n, authors=[name]) for n, name in enumerate(["A. Olm", "Ada Olm"] * 2)]
    build(project, papers)
    said = build(project, papers[:3], CONFIG + '[[people]]\nname = "Ada Olm"\naliases = ["A. Olm"]')
    assert shown_at(project, "authors/a-olm") == "Ada Olm"
    assert "Moved: authors/a-olm/ redirects to authors/ada-olm/" in said
    assert "Gone: papers/p3/" in said


def test_a_plainer_name_does_not_take_a_page(project):
    first = [paper(n, authors=["Wei Lü"]) for n in range(2)]
    build(project, first)
    build(project, [*first, *(paper(n, authors=["Wei Lu"]) for n in range(2, 5))])
    assert shown_at(project, "authors/wei-lu") == "Wei Lü"
    assert len(list((project.site / "authors").glob("wei-lu*"))) == 2


def test_a_co_author_does_not_inherit_a_page(project):
    build(project, [paper(n, authors=["Ada Olm", "Ben Birch"]) for n in range(2)])
    build(project, [paper(n, authors=["Ben Birch"]) for n in range(2)])
    assert shown_at(project, "authors/ada-olm") == "Authors"


ENTRY = "@article{{olm20, title = {{{}}}, author = {{{}}}, journal = {{Pond Letters}}, {}}}\n"


def test_the_owners_key_follows_a_new_title_but_not_another_work(project):
    def id_of(*facts):
        project.write("content/own.bib", ENTRY.format(*facts))
        project.build()
        return project.export()[0]["id"]

    first = id_of("Tides in Small Ponds", "Ada Olm", "year = 2020, pages = {1--9}")
    assert id_of("Why Water Moves", "Ada Olm", "year = 2020, pages = {1--9}") == first
    assert id_of("Why Water Moves", "Ada Ulm", "year = 2020, journal = {Pnods}") == first
    assert id_of("Why Water Moves", "Ada Holm", "year = 2020, journal = {Lakes}") == first
    assert id_of("Owls at Night", "Hal Holly", "year = 2011, pages = {30--41}") != first


SECRET = {"title": "Quokkas under Embargo", "authors": ["Zed Zephyr"], "venue": "Xeric Review", "year": 2020}  # fmt: skip


def test_a_hidden_paper_stays_hidden_when_retitled_and_the_lock_has_none_of_it(project):
    build(project, [SECRET, paper(1)])
    [id_] = {one["id"] for one in project.export()} - {"p1"}
    project.write("content/hide.yaml", f"- {{id: {id_}, hidden: true}}")
    for title in (SECRET["title"], "Marsupials We Cannot Name"):
        build(project, [SECRET | {"title": title}, paper(1)])
        assert [one["id"] for one in project.export()] == ["p1"]
        lock = (project.root / "papershelf.lock").read_text().lower()
        assert not re.search("quokka|marsupial|zephyr|xeric", lock)
    (project.root / "content/hide.yaml").unlink()
    project.build()
    assert shown_at(project, f"papers/{id_}") == "Marsupials We Cannot Name"


def test_an_upgrade_seals_the_papers_that_had_left(project):
    project.copy(RELEASES / "6f7bf8f" / "catalog")
    assert "that-left" in (project.root / "papershelf.lock").read_text()
    project.build()
    lock = (project.root / "papershelf.lock").read_text()
    assert "that-left" not in lock
    assert json.loads(lock)["sealed"]


def test_a_curators_id_on_an_unrelated_paper_stops_the_build(project):
    build(project, [SECRET])
    [old] = project.export()
    project.write("content/own.yaml", f"id: {old['id']}\ntitle: On Moss\nauthors: [Cy Cedar]")
    said = project.build(status=1).stderr
    assert "content/own.yaml:1: error: " in said
    assert "“On Moss”" in said
    assert "“Quokkas under Embargo” (content/papers.jsonl:1)" in said


def test_one_title_by_two_people_of_one_family_name_is_two_papers(project):
    project.write_papers({"title": "Tides in Small Ponds", "authors": [name]} for name in ("Wei Wang", "Li Wang", "W. Wang"))  # fmt: skip
    assert len(project.export()) == 2


def old_site(project, template):
    for folder, title in (("Olm 2020", "Tides"), ("birch-2021", "Frogs")):
        page = f"---\ntitle: {title}\npermalink: /pub/{title}.html\n---\n"
        project.write(f"content/{folder}/index.md", page)
    project.write("papershelf.toml", f'[[sources]]\npath = "content"\nredirect_from = "{template}"')


def test_the_old_sites_addresses_redirect_for_good(project):
    old_site(project, "publication/{folder}/")
    project.build("--strict")
    old_site(project, "{permalink}")
    project.build("--strict")
    assert shown_at(project, "publication/olm-2020") == "Tides"
    assert "url=../papers/frogs-" in (project.site / "pub/Frogs.html").read_text()
    project.run("check")


@pytest.mark.parametrize(
    ("template", "cause"),
    [
        ("../{folder}/", "is not that of a page inside the site"),
        ("https://example.org/{folder}/", "is not that of a page inside the site"),
        ("old/", "has the old address old/ too"),
        ("{title}/", "is that of another page"),
    ],
)
def test_an_old_address_that_collides_or_leaves_the_site_is_an_error(project, template, cause):
    old_site(project, template)
    project.write("content/third/index.md", "---\ntitle: search\n---\n")
    assert re.search(f"index.md:1: error: .*{cause}", project.build(status=1).stderr)


@pytest.mark.parametrize("record", ["id: p1x\nhidden: true", "id: p1\nhiden: true"])
def test_a_slip_in_hiding_a_paper_stops_the_build(project, record):
    project.write_papers([paper(2)])
    project.write("content/a.yaml", "title: Secret\nid: p1" if "p1x" in record else "title: Other")
    project.write("content/hide.yaml", record)
    assert re.search("hide.yaml:1: error: .*did you mean", project.build(status=1).stderr)


def test_an_unclear_value_hides_the_paper(project):
    project.write_papers([paper(1, hidden="until June"), paper(2)])
    assert [one["id"] for one in project.export()] == ["p2"]


@pytest.mark.parametrize(
    ("address", "cause"), [("../ada/", "inside the site"), ("search", "that of another page")]
)
def test_a_persons_old_address_stays_in_the_site_and_takes_no_page(project, address, cause):
    project.write_papers([{"title": "Tides in Ponds", "authors": ["Ada Olm"]}])
    project.write("papershelf.toml", f'[[people]]\nname = "Ada Olm"\nredirect_from = "{address}"')
    said = project.build(status=1).stderr
    assert "papershelf.toml:3" in said
    assert cause in said
