"""What the owner can change: settings, templates and static files."""

import re

import pytest
from support import REPOSITORY, tree


@pytest.fixture
def catalog(project):
    project.write_papers([{"id": "one", "title": "One", "abstract": "We count to one."}])
    return project


def test_the_configuration_reaches_every_page(built):
    page = built.page("papers/p0/")
    assert "· Test &amp; Shelf</title>" in page
    assert '<a href="https://example.org/lab/">Lab</a>' in page
    assert '<a href="../../pages/">Docs</a>' in page
    assert 'Kept by <em>us</em>. See <a href="../../topics/">' in page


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
