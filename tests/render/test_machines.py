"""What Scholar, Zotero, feed readers and crawlers read."""

import json
import re
from html.parser import HTMLParser
from xml.etree import ElementTree

import feedparser

BASE_URL = "https://example.org/lab/papers/"
ATOM = "{http://www.w3.org/2005/Atom}"


class Head(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.meta, self.tags = {}, []
        self.feed(html)
        self.json_ld = json.loads(re.search(r'ld\+json">(.*?)</script>', html)[1])

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        self.tags.append(tag)
        if name := attributes.get("property") or attributes.get("name") or attributes.get("rel"):
            value = attributes.get("content") or attributes.get("href")
            self.meta.setdefault(name, []).append(value)


def entries(path):
    feed = feedparser.parse(path.read_bytes())
    assert not feed.bozo
    return {entry.link.split("/")[-2]: entry for entry in feed.entries}


def locations(path):
    return [element.text for element in ElementTree.parse(path).iterfind(".//{*}loc")]


def test_a_paper_page_describes_its_paper(built):
    head = Head(built.page("papers/full/"))
    assert {name: values for name, values in head.meta.items() if "citation" in name} == {
        "citation_title": ["Tides in $O(n^2)$ Time with GPUs"],
        "citation_author": ["Example, Ada", "The Tide and Wave Consortium"],
        "citation_publication_date": ["2024"],
        "citation_journal_title": ["Journal of Tests"],
        "citation_firstpage": ["10"],
        "citation_lastpage": ["20"],
        "citation_doi": ["10.1000/xyz_1"],
        "citation_arxiv_id": ["2403.00001"],
        "citation_abstract": [built.papers["full"]["abstract"]],
    }
    assert head.meta["canonical"] == head.meta["og:url"] == [f"{BASE_URL}papers/full/"]
    assert head.json_ld["@type"] == "ScholarlyArticle"
    assert head.json_ld["datePublished"] == "2024-03"


def test_an_awkward_title_stays_text_everywhere(built):
    title = built.papers["awkward"]["title"]
    assert title.startswith('</script><img src=x> ]]> "Quoted" & {{ 7*7 }}')
    head = Head(built.page("papers/awkward/"))
    assert head.meta["citation_title"] == head.meta["og:title"] == [title]
    assert head.json_ld["name"] == title
    assert "img" not in head.tags
    feed = ElementTree.parse(built.site / "feed.xml")
    assert title in [element.text for element in feed.iter(f"{ATOM}title")]


def test_control_characters_in_the_configuration_do_not_break_a_feed(project):
    project.write("papershelf.toml", 'title = "A\\u0001B\\uFFFF"')
    project.write_papers([{"title": "One"}])
    project.build("--base-url", BASE_URL)
    assert ElementTree.parse(project.site / "feed.xml").findtext(f"{ATOM}title") == "AB"


def test_a_derived_title_is_never_given_as_the_real_one(project):
    project.write("content/bare.txt", "We propose Kite Weighing (KW) for clouds. " * 5)
    project.build("--base-url", BASE_URL)
    [bare] = project.export()
    page = project.page(bare["path"])
    head = Head(page)
    assert not [name for name in head.meta if name.startswith("citation")]
    assert head.meta["og:title"] == ["Untitled paper"]
    assert "name" not in head.json_ld
    assert "@misc" not in page
    assert (
        entries(project.site / "feed.xml")[bare["id"]].title == f"{bare['title']} (derived title)"
    )


def test_feeds_have_what_atom_requires(built):
    for path in built.site.rglob("feed.xml"):
        feed = ElementTree.parse(path).getroot()
        assert feed.findtext(f"{ATOM}author/{ATOM}name")
        assert feed.find(f"{ATOM}link[@rel='self']").get("href").endswith(path.name)
        for part in (feed, *feed.iter(f"{ATOM}entry")):
            assert [len(part.findall(ATOM + name)) for name in ("id", "title", "updated")] == [
                1
            ] * 3
            assert re.fullmatch(r"\d{4}-\d\d-\d\dT00:00:00Z", part.findtext(f"{ATOM}updated"))
            assert part.find(f"{ATOM}link[@rel='alternate']").get("href").startswith(BASE_URL)
    assert entries(built.site / "feed.xml")["full"].updated == "2024-03-09T00:00:00Z"
    assert set(entries(built.site / "topics/bird-song/feed.xml")) == {
        f"p{n}" for n in range(1, 66, 3)
    }


def test_a_feeds_ids_outlive_a_new_title_and_a_new_address(project):
    ids, feed_ids = [], set()
    for title, address in (("One", BASE_URL), ("Won", "https://example.com/")):
        project.write_papers([{"id": "one", "title": title}])
        project.build("--base-url", address)
        ids.append(entries(project.site / "feed.xml")["one"].id)
        feed_ids.add(ElementTree.parse(project.site / "feed.xml").findtext(f"{ATOM}id"))
    assert len(feed_ids) == 1
    assert ids == ["urn:uuid:5ddebb73-95d3-55af-b4d2-9fa3c853337f"] * 2


def test_the_sitemap_lists_pages_but_not_redirects(built):
    listed = locations(built.site / "sitemap.xml")
    assert {BASE_URL, *(f"{BASE_URL}papers/{id}/" for id in built.papers)} <= set(listed)
    assert f"{BASE_URL}papers/old-full/" not in listed
    assert all((built.site / url.removeprefix(BASE_URL) / "index.html").exists() for url in listed)


def test_a_long_sitemap_is_split(project, papers, monkeypatch):
    monkeypatch.setattr("papershelf.render.feeds.URLS_A_SITEMAP", 10)
    project.write_papers(papers(12))
    project.build("--base-url", BASE_URL)
    assert ElementTree.parse(project.site / "sitemap.xml").getroot().tag.endswith("sitemapindex")
    names = [url.removeprefix(BASE_URL) for url in locations(project.site / "sitemap.xml")]
    parts = [locations(project.site / name) for name in names]
    assert max(map(len, parts)) == 10
    assert len([url for part in parts for url in part if "/papers/papers/p" in url]) == 12


def test_without_a_base_url_the_build_says_once_what_is_left_out(project):
    project.write_papers([{"id": "one", "title": "One"}])
    assert project.build("--strict").output.count("sitemap") == 1
    assert not list(project.site.rglob("*.xml"))
    assert "canonical" not in project.page("papers/one/")
    assert "href" not in (project.site / "404.html").read_text("utf-8")


def test_a_gone_topics_feed_says_where_it_went(project):
    rule = '[[topics]]\nname = "%s"\nphrases = ["tide"]\nreplaces = %s\n'
    project.write_papers([{"title": "A Tide"}, {"title": "Bread"}])
    for name, replaces in (("Tides", []), ("Seas", ["tides"])):
        project.write("papershelf.toml", rule % (name, replaces))
        project.build("--base-url", BASE_URL)
    [notice] = entries(project.site / "topics/tides/feed.xml").values()
    assert notice.link == f"{BASE_URL}topics/seas/"
    assert f"{BASE_URL}topics/seas/feed.xml" in notice.summary


def test_robots_txt_is_written_only_at_a_hosts_root_and_the_owners_wins(project, built):
    assert not (built.site / "robots.txt").exists()
    project.write_papers([{"title": "One"}])
    project.build("--base-url", "https://example.com")
    assert "Sitemap: https://example.com/sitemap.xml\n" in (project.site / "robots.txt").read_text()
    project.write("static/robots.txt", "Mine")
    project.build("--base-url", "https://example.com")
    assert (project.site / "robots.txt").read_text() == "Mine"
