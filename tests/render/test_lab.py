"""A lab's or a conference's own site: fields, links, pictures, people, lists and the home page."""

import re
import struct
import zlib
from html import unescape

import pytest
from playwright.sync_api import expect
from support import REPOSITORY, Project, hosted

CONFIG = """
edit_url = "https://git.example.org/lab/edit/main/"
map = false
find_topics = false
[[topics]]
name = "Zoology"
[[topics]]
name = "Algae"
[fields.session]
filter = true
badge = true
order = ["Opening"]
[fields.track]
badge = true
[fields.room]
[[people]]
name = "Olm, Ada"
highlight = true
url = "https://example.org/olm/"
[[people]]
name = "New Member"
highlight = true
[lists]
group_by = ["year", "kind"]
"""
CROWD = [f"Bo Crowd{letter}" for letter in "abcdefghijklmn"]
LONG_VENUE = "Proceedings of the Twelfth International Workshop on " + "Very " * 12 + "Long Names"
PAPERS = [
    {
        "id": "crowded",
        "authors": [*CROWD[:11], "Ada Olm", *CROWD[11:]],
        "venue": LONG_VENUE,
        "fields": {"session": ["10", "Opening"], "room": ["<Hall> A"]},
        "selected": True,
    },
    {
        "id": "linked",
        "authors": ["Cy Ng*", "Di Wu*", "Ed Yu"],
        "abstract": "Our code is at https://github.com/Lab/tool.git and our data at https://example.org/d.",
        "venue": LONG_VENUE,
        "arxiv": "2401.00001",
        "url": "http://arxiv.org/abs/2401.00001v2",
        "pdf": "paper.pdf",
        "image": "figure.png",
        "labelled_links": [
            {"label": "Source", "url": "https://www.github.com/lab/tool/"},
            {"label": "Slides", "url": "https://example.org/s1"},
            {"label": "Slides", "url": "https://example.org/s2"},
        ],
        "fields": {"session": ["2"], "abbr": ["VLN"], "award": ["Best Paper"]},
        "kind": "conference",
    },
    {"id": "edited", "editors": ["Cy Ng", "Di Wu"], "kind": "book", "year": 2022},
    {
        "id": "partial",
        "authors": ["Cy Ng"],
        "more_authors": True,
        "year": 2021,
        "editors": ["Fay Vo"],
    },
    {"id": "retracted", "retraction": "retracted", "pin_topics": ["Zoology"]},
    {"id": "remote", "image": "https://example.org/figure.png", "year": None},
]


def png(width, height):
    def chunk(data):
        return struct.pack(">I", len(data) - 4) + data + struct.pack(">I", zlib.crc32(data))

    header = b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 0, 0, 0, 0)
    pixels = b"IDAT" + zlib.compress(bytes((width + 1) * height))
    return b"\x89PNG\r\n\x1a\n" + chunk(header) + chunk(pixels) + chunk(b"IEND")


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("lab"))
    project.write("papershelf.toml", CONFIG)
    project.write("content/paper.pdf", b"%PDF-1.4")
    project.write("content/figure.png", png(300, 200))
    common = {"year": 2024, "kind": "article", "venue": "Tests", "pin_topics": ["Algae"]}
    project.write_papers(
        common
        | paper
        | {"title": paper["id"].title(), "fields": {"track": ["Main"], **paper.get("fields", {})}}
        for paper in PAPERS
    )
    project.build()
    return project


def text(html):
    return unescape(re.sub(r"<[^>]+>", "", html))


def part(html, class_name, tag="p"):
    return re.search(rf'<{tag} class="{class_name}"[^>]*>(.*?)</{tag}>', html, re.S)[1]


def row(project, id_):
    return re.search(rf'data-id="{id_}">(.*?)</li>', project.page("papers/"))[1]


def links(html):
    return [(text(label), url) for url, label in re.findall(r'href="([^"]*)"[^>]*>(.*?)</a>', html)]


def outline(html):
    """A list's headings and the ids under them."""
    return [a or b for a, b in re.findall(r'id="in_[^>]*>([^<]*) <small|data-id="([^"]+)"', html)]


@pytest.mark.parametrize(
    ("id_", "shown"),
    [
        (
            "crowded",
            f"{', '.join(CROWD[:9])}, …, Ada Olm, …, Bo Crowdn {LONG_VENUE} 2024 Session 10 Opening",
        ),
        (
            "linked",
            "Cy Ng*, Di Wu*, Ed Yu VLN 2024 Session 2 Best Paper PDF Source Slides",
        ),
        ("edited", "Cy Ng, Di Wu (eds.) Tests 2022"),
        ("partial", "Cy Ng et al. Tests 2021"),
        ("retracted", " Tests 2024 Retracted"),
    ],
)
def test_a_row_says(lab, id_, shown):
    assert text(part(row(lab, id_), "row-meta")) == shown


def test_search_draws_the_same_rows(lab, page):
    page.route("https://example.org/**", lambda route: route.fulfill(body=png(3, 2)))
    parts = """rows => Object.fromEntries(rows.map(row => [row.dataset.id,
      [...row.querySelectorAll(":is(.row-meta, .chips) *, img")]
        .map(part => [part.localName, part.className, part.textContent, part.href ?? part.src])]))"""
    with hosted(lab.site) as url:
        page.goto(url + "papers/")
        listed = page.locator(".row").evaluate_all(parts)
        page.goto(url + "search/")
        expect(page.locator(".row")).to_have_count(len(PAPERS))
        assert page.locator(".row").evaluate_all(parts) == listed
    page.errors[:] = set(page.errors) - {"request to https://example.org/figure.png"}


def test_no_two_buttons_lead_to_one_place(lab):
    assert links(part(lab.page("papers/linked/"), "actions")) == [
        ("PDF", "../../papers/linked/paper.pdf"),
        ("arXiv", "https://arxiv.org/abs/2401.00001"),
        ("Source", "https://www.github.com/lab/tool/"),
        ("Slides", "https://example.org/s1"),
        ("Slides (s2)", "https://example.org/s2"),
    ]
    assert ("PDF", "../papers/linked/paper.pdf") in links(row(lab, "linked"))


@pytest.mark.parametrize(
    ("id_", "expected"),
    [
        ("crowded", '<a href="../../authors/ada-olm/"><b>Ada Olm</b></a>'),
        ("crowded", '<dt>Session</dt><dd><a href="../../by/session/10/">10</a>, <a'),
        ("crowded", "<dt>Room</dt><dd>&lt;Hall&gt; A</dd>"),
        ("crowded", "<dt>Track</dt><dd>Main</dd>"),
        ("linked", "Di Wu</a>*, "),
        ("linked", "* Equal contribution."),
        ("linked", 'figure.png" alt="" width="300" height="200">'),
        ("linked", '"https://git.example.org/lab/edit/main/content/papers.jsonl#L2"'),
        ("edited", "Di Wu</a> (eds.)</p>"),
        ("partial", "Cy Ng</a> et al.</p>"),
        ("partial", "<dt>Edited by</dt><dd>Fay Vo</dd>"),
        ("retracted", "This paper has been retracted."),
    ],
)
def test_a_paper_page_shows(lab, id_, expected):
    assert expected in lab.page(f"papers/{id_}/")


def test_a_filter_has_pages_in_its_order(lab):
    assert links(part(lab.page("by/session/"), "counts", "ul")) == [
        ("Opening", "../../by/session/opening/"),
        ("Session 2", "../../by/session/2/"),
        ("Session 10", "../../by/session/10/"),
    ]
    assert outline(lab.page("by/session/10/"))[-1:] == ["crowded"]
    assert [folder.name for folder in (lab.site / "by").iterdir()] == ["session"]


def test_a_highlighted_person_is_bold_and_always_has_a_page(lab):
    assert "<b>Ada Olm</b>" in row(lab, "crowded")
    assert ("Home page", "https://example.org/olm/") in links(lab.page("authors/ada-olm/"))
    assert "No paper is here yet" in lab.page("authors/new-member/")
    assert "Fay Vo" not in lab.page("authors/")


def test_lists_have_headings_but_not_of_their_own_kind(lab):
    assert outline(lab.page("papers/")) == [
        *("2024", "Journal articles", "crowded", "retracted", "Conference papers", "linked"),
        *("2022", "Books", "edited", "2021", "Journal articles", "partial"),
        *("Undated", "Journal articles", "remote"),
    ]
    assert outline(lab.page("years/2022/")) == ["Books", "edited"]


def test_a_small_catalog_leads_with_its_papers_and_keeps_the_owners_topics_in_order(lab):
    home = lab.page("")
    assert outline(home) == ["crowded", *outline(lab.page("papers/"))]
    assert home.index(">Zoology</a> 1") < home.index(">Algae</a> 5")
    assert lab.page("topics/").index("Zoology") < lab.page("topics/").index("Algae")


def test_the_map_can_be_left_out(lab, built):
    assert not (lab.site / "map").exists()
    assert not any("map/" in lab.page(path) for path in ("", "topics/algae/"))
    assert '"../../map/?topic=bird-song"' in built.page("topics/bird-song/")


@pytest.mark.parametrize(
    ("path", "section"),
    [
        ("papers/linked/", "Papers"),
        ("venues/tests/", "Papers"),
        ("by/session/2/", "Session"),
        ("topics/algae/", "Topics"),
        ("authors/ada-olm/", "Authors"),
    ],
)
def test_the_navigation_marks_the_section(lab, path, section):
    assert re.findall(r'aria-current="true">([^<]*)', lab.page(path)) == [section]


@pytest.mark.parametrize("path", ["papers/", "papers/linked/", "papers/remote/"])
def test_pictures_move_nothing_and_a_phone_cuts_nothing(lab, page, path):
    page.set_viewport_size({"width": 360, "height": 2000})
    held = []
    page.route(re.compile("figure.png|thumbnail"), lambda route: held.append(route))
    with hosted(lab.site) as url:
        page.goto(url + path, wait_until="domcontentloaded")
        for _ in range(500):
            if len(held) == page.locator("img").count():
                break
            page.wait_for_timeout(20)
        expect(page.locator(".star").first).to_be_visible()
        before = page.locator("main").bounding_box()
        for route in held:
            route.fulfill(body=png(300, 200), content_type="image/png")
        for image in page.locator("img").all():
            expect(image).to_have_js_property("naturalWidth", 300)
        assert page.locator("main").bounding_box() == before
        page.evaluate((REPOSITORY / "node_modules/axe-core/axe.min.js").read_text("utf-8"))
        assert (
            page.evaluate("axe.run({preload: false}).then(all => all.violations.map(v => v.id))")
            == []
        )
        cut = "parts => parts.filter(p => p.scrollWidth > p.clientWidth).length"
        assert page.locator("html, .row-meta > *").evaluate_all(cut) == 0
    page.errors[:] = set(page.errors) - {"request to https://example.org/figure.png"}


def test_a_venue_leads_to_each_of_its_years(project, monkeypatch):
    monkeypatch.setattr("papershelf.render.lists.ROWS_A_PAGE", 2)
    project.write_papers(paper | {"venue": "Tests"} for paper in FEW)
    project.build()
    assert links(part(project.page("venues/tests/"), "jumps", "nav")) == [
        ("2022", "../../venues/tests/#in_2022"),
        ("2021", "../../venues/tests/#in_2021"),
        ("2020", "../../venues/tests/page/2/#in_2020"),
    ]
    assert 'id="in_2020"' in project.page("venues/tests/page/2/")


def test_only_a_site_with_remote_pictures_may_load_them(lab, built):
    assert "img-src" in lab.page("search/")
    assert "img-src" not in built.page("search/")


FEW = [
    {
        "id": "b",
        "title": "Part 10",
        "year": 2020,
        "fields": {"slot": ["9", "11"]},
        "authors": CROWD[:3],
    },
    {"id": "c", "title": "part 9", "year": 2021},
    {"id": "a", "title": "Zeta", "year": 2022, "fields": {"slot": ["10"]}},
]


@pytest.mark.parametrize(
    ("lists", "expected"),
    [
        ("", ["2022", "a", "2021", "c", "2020", "b"]),
        ('sort = "title"', ["c", "b", "a"]),
        ('sort = "source"', ["b", "c", "a"]),
        ('sort = "slot"', ["b", "a", "c"]),
        ('group_by = "slot"', ["Slot 9", "b", "Slot 10", "a", "Slot 11", "b", "Other", "c"]),
    ],
)
def test_the_order_of_a_list(project, lists, expected):
    project.write("papershelf.toml", f"[fields.slot]\n[lists]\nauthors = 2\n{lists}")
    project.write_papers(FEW)
    project.build()
    assert outline(project.page("papers/")) == expected
    assert "3 papers" in project.page("papers/")
    assert "Bo Crowda, Bo Crowdb et al." in row(project, "b")


def test_the_owner_chooses_the_home_page_and_templates_get_the_fields(project):
    project.write("intro.md", "We study *tides*. See [the topics](/topics/).")
    config = 'edit_url = "https://example.org/{path}?at={line}"\n[fields.slot]\n'
    project.write(
        "papershelf.toml", config + '[home]\nintro = "intro.md"\nsections = ["selected", "newest"]'
    )
    project.write("templates/paper.html", "{{ paper.fields.slot|join('+') }}|{{ paper.edit_url }}")
    project.write_papers(FEW)
    assert "papershelf.toml:5: notice: no paper is selected" in project.build("--strict").stderr
    assert 'We study <em>tides</em>. See <a href="topics/">' in project.page("")
    assert outline(project.page("")) == ["a", "c", "b"]
    assert project.page("papers/b/").startswith("9+11|")
    assert project.page("papers/c/") == "|https://example.org/content/papers.jsonl?at=2"


@pytest.mark.parametrize(
    "setting",
    [
        '[lists]\ngroup_by = ["year", "sesion"]',
        '[lists]\nsort = "newest"',
        "[lists]\nauthors = 0",
        '[home]\nsections = ["latest"]',
        '[[people]]\nurl = "javascript:alert(1)"\nname = "Ada Olm"',
        '\nedit_url = "github.com/o/r"',
    ],
)
def test_a_bad_value_is_reported_with_its_line(project, setting):
    project.write("papershelf.toml", setting)
    project.write_papers(FEW)
    assert "papershelf.toml:2: error:" in project.build(status=1).stderr
