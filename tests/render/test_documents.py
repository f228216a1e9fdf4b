"""The owner's Markdown pages."""

import re
from unittest import mock

import pytest
from support import tree

from papershelf.render import converter


@pytest.fixture
def catalog(project):
    project.write_papers([{"id": "one", "title": "One", "abstract": "We count to one."}])
    return project


def document(catalog, markdown):
    catalog.write("papershelf.toml", 'pages = ["docs"]')
    catalog.write("docs/a.md", markdown)
    catalog.result = catalog.build()
    return catalog.page("pages/a/").split('<article class="prose">')[1].split("</article>")[0]


CASES = [
    ("<script>x</script>", "&lt;script&gt;x&lt;/script&gt;"),
    ("a <b onclick=x>b</b>", "&lt;b onclick=x&gt;"),
    ("{{ 7*7 }}", "{{ 7*7 }}"),
    ("[x](javascript:alert(1))", "<span>x</span>"),
    ("[x](JAVA&#115;cript:alert(1))", "<span>x</span>"),
    ("[x](java&Tab;script:alert(1))", "<span>x</span>"),
    ("[x][r]\n\n[r]: data:text/html,x", "<span>x</span>"),
    ("[x](https://example.org/?a=1&copy=2)", 'href="https://example.org/?a=1&amp;copy=2"'),
    ("<me@example.org>", 'href="mailto:me@example.org"'),
    ("![chart](https://example.org/c.png)", '<a href="https://example.org/c.png">chart</a>'),
    ("[![CI](https://example.org/b.svg)](https://example.org/)", "<span>CI</span></a>"),
    ("[t](/topics/)", 'href="../../topics/"'),
    ("$a*b*c$ and *d*", "<mi>c</mi></math> and <em>d</em>"),
    ("`$a_1$` costs $5 or $6", "<code>$a_1$</code> costs $5 or $6"),
    ("```\n$a_1$ <b>\n```", "<code>$a_1$ &lt;b&gt;\n</code>"),
    ('[x](#y "$a$ and $$b$$")', 'title="$a$ and $$b$$"'),
    ("| a |\n|--:|\n| b |", '<td align="right">b</td>'),
    ("| a |\n|--|\n| `b\\|c` |", "<code>b|c</code>"),
    ("Pros:\n- a\n  - b\n- c", "</p>\n<ul>\n<li>a\n<ul>\n<li>b</li>\n</ul>\n</li>\n<li>c</li>"),
    ("1. a\n   ```sh\n   - <b>\n   ```\n2. c", 'sh">- &lt;b&gt;\n</code></pre>\n</li>\n<li>'),
    ("1. a\n- b", "</ol>\n<ul>\n<li>b</li>"),
    ("It was\n2020. Then $a\n+ b$", "<p>It was\n2020. Then <math><mi>a</mi><mo>+</mo>"),
    ("## What's `new`?", '<h2 id="whats-new">'),
    ("---\ntitle: Named\n---\nText", "<h1>Named</h1>\n<p>Text</p>"),
    ("# A & `B`\n\nText", ">A &amp; B</h1>\n<p>Text</p>"),
    (">" * 2000 + " deep", "deep"),
    ("$$\na\n- b\n$$", "<mi>a</mi><mo>−</mo><mi>b</mi>"),
    ("## Same\n\n## Same", '<h2 id="same-1">'),
]


def test_markdown(catalog):
    for number, (markdown, _) in enumerate(CASES):
        catalog.write(f"docs/{number}.md", markdown)
    document(catalog, "Text")
    assert [
        case for number, case in enumerate(CASES) if case[1] not in catalog.page(f"pages/{number}")
    ] == []


def test_a_paragraph_is_searched_for_formulas_twice_however_many_dollars_it_has(catalog):
    with mock.patch.object(converter, "find_formulas", wraps=converter.find_formulas) as search:
        converter.convert("costs $5 and \\ " * 200, str, is_page=False)
    assert search.call_count == 2


def test_pages_have_an_order_a_first_page_and_neighbours(catalog):
    catalog.write("papershelf.toml", 'pages = ["start.md", "docs"]')
    catalog.write("start.md", "# Start Here\n\nSee [this](#start-here) and [that](docs/10.md#ten).")
    for name, title in (("10", "Ten"), ("2", "Two"), ("README", "About")):
        catalog.write(f"docs/{name}.md", f"# {title}")
    catalog.build()
    catalog.run("check")
    assert re.findall(r'<li><a href="../pages/\w+/">(.*?)<', catalog.page("pages")) == [
        "Start Here",
        "About",
        "Two",
        "Ten",
    ]
    assert '<a href="pages/start/">Docs</a>' in catalog.page("")
    assert re.findall(r'rel="(prev|next)" href="../../pages/(\w+)/', catalog.page("pages/2")) == [
        ("prev", "readme"),
        ("next", "10"),
    ]
    assert 'rel="prev"' not in catalog.page("pages/start")


def test_pages_link_to_each_other_and_to_their_images(catalog):
    catalog.write("docs/more/b c.md", "[back](../a.md)")
    catalog.write("docs/images/x.png", b"image")
    catalog.write("docs/images/unused.png", b"unused")
    html = document(catalog, "[b](more/b%20c.md#part) ![x](images/x.png)")
    assert 'href="../../pages/more-b-c/#part"' in html
    assert 'src="../../media/docs/images/x.png"' in html
    assert 'href="../../pages/a/"' in catalog.page("pages/more-b-c/")
    assert tree(catalog.site / "media") == {"docs/images/x.png": b"image"}


def test_a_link_that_leaves_the_pages_keeps_only_its_text(catalog, tmp_path_factory):
    outside = tmp_path_factory.mktemp("outside") / "x.png"
    outside.write_bytes(b"private")
    catalog.write("README.md", "Hello")
    catalog.write("docs/.env", "private")
    (catalog.root / "docs/linked.png").symlink_to(outside)
    links = ["../README.md", f"../../{outside.parent.name}/x.png", "linked.png", ".env"]
    html = document(catalog, " ".join(f"[text]({link})" for link in links))
    assert html.count("<span>text</span>") == len(links)
    assert not (catalog.site / "media").exists()
    assert "warning" not in catalog.result.stderr


def test_a_link_to_no_file_gets_a_warning(catalog):
    document(catalog, "# A\n\nSee [b](b.md).")
    assert "docs/a.md:3: warning: there is no file docs/b.md" in catalog.result.stderr
