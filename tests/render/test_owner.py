"""What the owner can change: Markdown, pages, templates and static files."""

import re

import pytest
from support import REPOSITORY, tree


@pytest.fixture
def catalog(project):
    project.write_papers([{"id": "one", "title": "One", "abstract": "We count to one."}])
    return project


def document(catalog, markdown):
    catalog.write("papershelf.toml", 'pages = ["docs"]')
    catalog.write("docs/a.md", markdown)
    catalog.result = catalog.build()
    return catalog.page("pages/a/").split('<article class="prose">')[1].split("</article>")[0]


def test_the_configuration_reaches_every_page(built):
    page = built.page("papers/p0/")
    assert "· Test &amp; Shelf</title>" in page
    assert '<a href="https://example.org/lab/">Lab</a>' in page
    assert '<a href="../../pages/">Docs</a>' in page
    assert 'Kept by <em>us</em>. See <a href="../../topics/">' in page


@pytest.mark.parametrize(
    ("markdown", "html"),
    [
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
        ("Pros:\n- a\n  - b\n- c", "</p>\n<ul>\n<li>a<ul>\n<li>b</li>\n</ul>\n</li>\n<li>c</li>"),
        ("1. a\n   ```sh\n   - <b>\n   ```\n2. c", "<code>- &lt;b&gt;\n</code></pre>\n</li>\n<li>"),
        ("1. a\n- b", "</ol>\n<ul>\n<li>b</li>"),
        ("It was\n2020. Then $a\n+ b$", "<p>It was\n2020. Then <math><mi>a</mi><mo>+</mo>"),
        ("## What's `new`?", '<h2 id="whats-new">'),
        ("---\ntitle: Named\n---\nText", "<h1>Named</h1>\n<p>Text</p>"),
        ("# A & `B`\n\nText", "<h1>A &amp; B</h1>\n<p>Text</p>"),
        (">" * 2000 + " deep", "deep"),
    ],
    ids=lambda value: value[:20],
)
def test_markdown(catalog, markdown, html):
    assert html in document(catalog, markdown)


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


@pytest.mark.parametrize(
    "setting",
    [
        'pages = ["missing"]',
        'pages = ["../other"]',
        'logo = "missing.png"',
        'logo = "../papershelf.toml"',
        'navigation = [{ label = "x", url = "javascript:alert(1)" }]',
    ],
)
def test_a_setting_that_cannot_be_honoured_names_its_line(catalog, setting):
    catalog.write("papershelf.toml", f'title = "T"\n{setting}\n')
    assert "papershelf.toml:2: error:" in catalog.build(status=1).stderr


def test_static_files_add_to_the_theme_and_replace_its_own(catalog):
    for name in ("my logo.png", "icon.svg", ".secret", "notes.txt~", ".git/config"):
        catalog.write(f"static/{name}", "mine")
    catalog.write("static/css/custom.css", ":root { --measure: 30rem }")
    catalog.write("papershelf.toml", 'logo = "my logo.png"\nlanguage = "pt-BR"')
    catalog.build()
    static = tree(catalog.site / "static")
    assert sorted(name for name in static if static[name] == b"mine") == ["icon.svg", "my logo.png"]
    assert static["css/site.css"].endswith(b":root { --measure: 30rem }")
    assert '<img src="static/my%20logo.png" alt="">' in catalog.page("")
    assert '<html lang="pt-BR"' in catalog.page("")


def test_only_the_built_in_scripts_lose_their_comments(catalog):
    script = "// Mine.\n/** Kept. */\n"
    catalog.write("static/js/row.js", script)
    catalog.build()
    scripts = tree(catalog.site / "static/js")
    assert scripts["row.js"] == script.encode()
    assert scripts["search/rank.js"].startswith(b"import{")


def test_a_link_in_static_that_leaves_the_catalog_is_not_published(catalog, tmp_path_factory):
    outside = tmp_path_factory.mktemp("outside") / "x.png"
    outside.write_bytes(b"private")
    (catalog.root / "static").mkdir()
    (catalog.root / "static/x.png").symlink_to(outside)
    assert "static/x.png:1: warning: not published" in catalog.build().stderr
    assert not (catalog.site / "static/x.png").exists()


def test_an_override_extends_the_template_that_it_replaces(catalog):
    block = '{%% extends "%s" %%}{%% block %s %%}%s{{ super() }}{%% endblock %%}'
    catalog.write("templates/paper.html", block % ("paper.html", "abstract", "[{{ paper.id }}]"))
    catalog.write("templates/base.html", block % ("base.html", "footer", "[footer]"))
    catalog.build()
    assert re.search(r"\[one\].*We count to one.*\[footer\]", catalog.page("papers/one/"), re.S)
    assert "[footer]" in catalog.page("")


def test_what_the_owner_adds_to_the_head_is_on_every_page(catalog):
    block = '{% extends "base.html" %}{% block head %}<meta name="mine">{% endblock %}'
    catalog.write("templates/base.html", block)
    catalog.build()
    pages = catalog.site.rglob("index.html")
    assert [page for page in pages if b'<meta name="mine">' not in page.read_bytes()] == []


@pytest.mark.parametrize(
    ("mistake", "cause"),
    [
        (b"{% if %}", "Expected an expression"),
        (b"{{ paper.titel }}", "the value has no `titel` (did you mean `title`?)"),
        (b"{{ 1 / 0 }}", "division by zero"),
        (b'{% include "gone.html" %}', "there is no template gone.html"),
        (b'{{ asset("gone.css") }}', "there is no static/gone.css"),
        (b"{{ paper.id|nosuch }}", "nosuch"),
        (b"\xff", "not UTF-8"),
    ],
)
def test_a_template_error_names_its_file_and_line(catalog, mistake, cause):
    source = b'{% extends "paper.html" %}\n{% block notes %}\n' + mistake + b"\n{% endblock %}"
    catalog.write("templates/paper.html", source)
    message = catalog.build(status=1).stderr.splitlines()[-1]
    assert message.startswith("templates/paper.html:3: error:")
    assert cause in message


def test_the_manual_names_every_template_block_and_property():
    manual = (REPOSITORY / "docs/theming.md").read_text("utf-8")
    templates = tree(REPOSITORY / "templates")
    blocks = re.findall(r"{% block (\w+)", b"".join(templates.values()).decode())
    tokens = (REPOSITORY / "static/css/tokens.css").read_text("utf-8")
    names = {*templates, *blocks, *re.findall(r"(--[\w-]+):", tokens)}
    assert sorted(name for name in names if f"`{name}`" not in manual) == []


def test_an_edit_to_a_single_page_or_to_its_image_is_noticed(catalog):
    catalog.write("papershelf.toml", 'pages = ["about.md"]')
    for version in ("first", "second"):
        catalog.write("about.md", f"The {version} text. ![x](x.png)")
        for image in (b"old", b"new"):
            catalog.write("x.png", image)
            catalog.build()
            assert f"The {version} text." in catalog.page("pages/about/")
            assert (catalog.site / "media/x.png").read_bytes() == image
